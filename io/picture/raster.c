// Draws a frame's figures with cairo.
#include "picture/raster.h"

#include <math.h>

#include "art/look.h"

// cairo's coordinates are fixed-point, and wrap round beyond twice this.
#define FAR_PIXELS 4e6

enum { FEW_INKS = 100 };

typedef struct canvas {
  const lam_shot *shot;
  const lam_cairo *cairo;
  cairo_t *context;
} canvas;

static double channel(lam_colour colour, int which) { return (colour >> (16 - 8 * which) & 0xFF) / 255.0; }

static void set_colour(const canvas *c, lam_colour colour, double opacity) {
  c->cairo->set_source_rgba(c->context, channel(colour, 0), channel(colour, 1), channel(colour, 2), opacity);
}

// With no current point, as at the start of a ring, this is a move.
static void line_to(const canvas *c, lam_affine map, lam_vec2 point) {
  lam_vec2 pixel = lam_matrix_apply(map, point);
  c->cairo->line_to(c->context, fmax(-FAR_PIXELS, fmin(pixel.x, FAR_PIXELS)),
                    fmax(-FAR_PIXELS, fmin(pixel.y, FAR_PIXELS)));
}

static void add_outline(const canvas *c, const lam_shape *shape, lam_affine map) {
  lam_rings rings = lam_shape_rings(shape);
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++) {
    c->cairo->new_sub_path(c->context);
    for (int i = 0; i < rings.sizes[ring]; i++)
      line_to(c, map, *point++);
  }
}

static void fill_with_texture(const canvas *c, const lam_figure *figure, lam_affine map) {
  const lam_cairo *cairo = c->cairo;
  const lam_texture *texture = lam_shot_texture(c->shot, figure);
  lam_bounds box = texture->bounds;
  lam_affine to_shape = lam_matrix((box.upper.x - box.lower.x) / texture->width, 0, 0,
                                   lam_shot_down(c->shot, box.upper.y - box.lower.y) / texture->height, box.lower.x,
                                   lam_shot_top(c->shot, box));
  cairo_surface_t *source = cairo->image_surface_create_for_data((unsigned char *)texture->pixels, CAIRO_FORMAT_ARGB32,
                                                                 texture->width, texture->height, 4 * texture->width);
  add_outline(c, figure->shape, map);
  cairo->save(c->context);
  lam_cairo_transform(cairo, c->context, lam_matrix_product(map, to_shape));
  cairo->set_source_surface(c->context, source, 0, 0);
  cairo->pattern_set_filter(cairo->get_source(c->context), CAIRO_FILTER_BILINEAR);
  cairo->pattern_set_extend(cairo->get_source(c->context),
                            figure->look->over_colour ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_PAD);
  cairo->fill(c->context);
  cairo->restore(c->context);
  cairo->surface_destroy(source);
}

static void fill_with_gradient(const canvas *c, const lam_ink *ink, lam_affine map) {
  const lam_cairo *cairo = c->cairo;
  cairo_pattern_t *pattern =
      ink->kind == LAM_INK_LINEAR
          ? cairo->pattern_create_linear(ink->from.x, ink->from.y, ink->to.x, ink->to.y)
          : cairo->pattern_create_radial(ink->from.x, ink->from.y, 0, ink->to.x, ink->to.y, ink->radius);
  for (guint i = 0; i < ink->stops->len; i++) {
    lam_stop stop = g_array_index(ink->stops, lam_stop, i);
    cairo->pattern_add_color_stop_rgba(pattern, stop.offset, channel(stop.colour, 0), channel(stop.colour, 1),
                                       channel(stop.colour, 2), stop.opacity * ink->opacity);
  }
  cairo->save(c->context);
  lam_cairo_transform(cairo, c->context, lam_matrix_product(map, ink->frame));
  cairo->set_source(c->context, pattern);
  cairo->fill(c->context);
  cairo->restore(c->context);
  cairo->pattern_destroy(pattern);
}

static void draw_inks(const canvas *c, const lam_inks *inks, lam_affine map) {
  for (guint i = 0; i < inks->list->len; i++) {
    const lam_ink *ink = lam_inks_at(inks, i);
    if (ink->shape)
      add_outline(c, ink->shape, map);
    if (ink->kind == LAM_INK_BEGIN) {
      c->cairo->push_group(c->context);
    } else if (ink->kind == LAM_INK_END) {
      c->cairo->pop_group_to_source(c->context);
      c->cairo->paint_with_alpha(c->context, ink->opacity);
    } else if (ink->kind == LAM_INK_SOLID) {
      set_colour(c, ink->colour, ink->opacity);
      c->cairo->fill(c->context);
    } else {
      fill_with_gradient(c, ink, map);
    }
  }
}

static void draw_plain(const canvas *c, const lam_figure *figure, lam_affine map) {
  add_outline(c, figure->shape, map);
  set_colour(c, figure->colour, 1);
  c->cairo->fill(c->context);
  double radius = lam_shape_circle_radius(figure->shape);
  if (radius > 0 && !figure->scenery) {
    line_to(c, map, (lam_vec2){0, 0});
    line_to(c, map, (lam_vec2){radius, 0});
    c->cairo->set_line_width(c->context, fmin(LAM_SPOKE_WIDTH * radius * c->shot->scale, FAR_PIXELS));
    set_colour(c, c->shot->background, 0.5);
    c->cairo->stroke(c->context);
  }
}

// Inks are sharper. The pixels cost the same however intricate the art is, so they serve for that unless enlarged.
static bool needs_inks(const lam_shot *shot, const lam_look *look) {
  return look->inks && (look->inks->list->len <= FEW_INKS ||
                        shot->scale * (look->bounds.upper.x - look->bounds.lower.x) > look->width);
}

static void draw_figure(const canvas *c, const lam_figure *figure, lam_pose pose, lam_vec2 size) {
  lam_bounds box = lam_shape_bounds(figure->shape, (lam_pose){{0, 0}, 0});
  double reach = c->shot->scale * hypot(box.upper.x - box.lower.x, box.upper.y - box.lower.y);
  lam_vec2 at = pose.position;
  if (at.x < -reach || at.y < -reach || at.x > size.x + reach || at.y > size.y + reach)
    return;
  lam_affine placed = lam_matrix_of_pose(pose);
  lam_affine map = lam_matrix_product(placed, lam_shot_local(c->shot, figure));
  // cairo fails for good on an image that is mapped from very far away, or onto next to nothing.
  const lam_look *look = reach > 1 && reach < FAR_PIXELS ? figure->look : NULL;
  if (!look || look->over_colour)
    draw_plain(c, figure, map);
  if (look && needs_inks(c->shot, look))
    draw_inks(c, look->inks, lam_matrix_product(placed, lam_shot_ink_local(c->shot, figure)));
  else if (look)
    fill_with_texture(c, figure, map);
}

static bool finish(const canvas *c, cairo_surface_t *surface) {
  bool drawn = c->cairo->status(c->context) == CAIRO_STATUS_SUCCESS;
  c->cairo->destroy(c->context);
  c->cairo->surface_flush(surface);
  return drawn;
}

cairo_surface_t *lam_raster_create(const lam_shot *shot) {
  return shot->cairo->image_surface_create(CAIRO_FORMAT_ARGB32, shot->width, shot->height);
}

bool lam_raster_draw(cairo_surface_t *surface, const lam_shot *shot, int frame) {
  const lam_picture *picture = shot->picture;
  canvas c = {shot, shot->cairo, shot->cairo->create(surface)};
  c.cairo->set_operator(c.context, CAIRO_OPERATOR_SOURCE);
  set_colour(&c, shot->background, !shot->transparent);
  c.cairo->paint(c.context);
  c.cairo->set_operator(c.context, CAIRO_OPERATOR_OVER);
  for (int layer = 0; layer < 2; layer++)
    for (int i = 0; i < picture->count; i++)
      if (picture->figures[i].scenery == (layer == 0) && frame >= lam_shot_entrance(shot, i))
        draw_figure(&c, &picture->figures[i], lam_shot_pose(shot, frame, i), (lam_vec2){shot->width, shot->height});
  return finish(&c, surface);
}

bool lam_raster_cut_out(const lam_shot *shot, const lam_figure *figure, lam_vec2 centre, const lam_texture *target) {
  cairo_surface_t *surface = shot->cairo->image_surface_create_for_data(
      (unsigned char *)target->pixels, CAIRO_FORMAT_ARGB32, target->width, target->height, 4 * target->width);
  canvas c = {shot, shot->cairo, shot->cairo->create(surface)};
  draw_figure(&c, figure, (lam_pose){centre, 0}, (lam_vec2){target->width, target->height});
  bool drawn = finish(&c, surface);
  shot->cairo->surface_destroy(surface);
  return drawn;
}
