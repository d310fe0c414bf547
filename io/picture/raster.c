// Draws a frame's figures with cairo.
#include "picture/raster.h"

#include <math.h>

// cairo's coordinates are fixed-point, and wrap round beyond twice this.
#define FAR_PIXELS 4e6

static void set_colour(cairo_t *context, const lam_shot *shot, lam_colour colour, double opacity) {
  shot->cairo->set_source_rgba(context, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0, (colour & 0xFF) / 255.0,
                               opacity);
}

// With no current point, as at the start of a ring, this is a move.
static void line_to(cairo_t *context, const lam_shot *shot, lam_vec2 origin, lam_vec2 turn, lam_vec2 point) {
  lam_vec2 world = {origin.x + turn.x * point.x - turn.y * point.y, origin.y + turn.y * point.x + turn.x * point.y};
  lam_vec2 pixel = lam_shot_pixel(shot, world);
  shot->cairo->line_to(context, fmax(-FAR_PIXELS, fmin(pixel.x, FAR_PIXELS)),
                       fmax(-FAR_PIXELS, fmin(pixel.y, FAR_PIXELS)));
}

static void fill_with_texture(cairo_t *context, const lam_shot *shot, const lam_texture *texture, lam_pose pose) {
  const lam_cairo *cairo = shot->cairo;
  lam_bounds box = texture->bounds;
  lam_vec2 corner = lam_shot_pixel(shot, lam_pose_to_world(pose, (lam_vec2){box.lower.x, lam_shot_top(shot, box)}));
  lam_vec2 turn = lam_direction(lam_shot_down(shot, pose.angle));
  double across = shot->scale * (box.upper.x - box.lower.x) / texture->width;
  double down = shot->scale * (box.upper.y - box.lower.y) / texture->height;
  cairo_matrix_t matrix = {across * turn.x, across * turn.y, -down * turn.y, down * turn.x, corner.x, corner.y};
  cairo_surface_t *source = cairo->image_surface_create_for_data((unsigned char *)texture->pixels, CAIRO_FORMAT_ARGB32,
                                                                 texture->width, texture->height, 4 * texture->width);
  cairo->save(context);
  cairo->transform(context, &matrix);
  cairo->set_source_surface(context, source, 0, 0);
  cairo->pattern_set_filter(cairo->get_source(context), CAIRO_FILTER_BILINEAR);
  cairo->pattern_set_extend(cairo->get_source(context), CAIRO_EXTEND_PAD);
  cairo->fill(context);
  cairo->restore(context);
  cairo->surface_destroy(source);
}

// cairo fails for good on an image that is mapped from very far away, or onto next to nothing.
static bool shows_texture(const lam_shot *shot, const lam_figure *figure, lam_pose pose) {
  lam_bounds box = lam_shape_bounds(figure->shape, pose), view = shot->view;
  double side = shot->scale * fmax(box.upper.x - box.lower.x, box.upper.y - box.lower.y);
  return side > 1 && side < FAR_PIXELS && box.lower.x < view.upper.x && box.upper.x > view.lower.x &&
         box.lower.y < view.upper.y && box.upper.y > view.lower.y;
}

static void draw_figure(cairo_t *context, const lam_shot *shot, const lam_figure *figure, lam_pose pose) {
  lam_vec2 turn = lam_direction(pose.angle);
  lam_rings rings = lam_shape_rings(figure->shape);
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++) {
    shot->cairo->new_sub_path(context);
    for (int i = 0; i < rings.sizes[ring]; i++)
      line_to(context, shot, pose.position, turn, *point++);
  }
  if (figure->look && shows_texture(shot, figure, pose)) {
    fill_with_texture(context, shot, lam_shot_texture(shot, figure), pose);
    return;
  }
  set_colour(context, shot, figure->colour, 1);
  shot->cairo->fill(context);

  double radius = lam_shape_circle_radius(figure->shape);
  if (radius > 0 && !figure->scenery) {
    line_to(context, shot, pose.position, turn, (lam_vec2){0, 0});
    line_to(context, shot, pose.position, turn, (lam_vec2){radius, 0});
    shot->cairo->set_line_width(context, fmin(LAM_SPOKE_WIDTH * radius * shot->scale, FAR_PIXELS));
    set_colour(context, shot, shot->background, 0.5);
    shot->cairo->stroke(context);
  }
}

cairo_surface_t *lam_raster_create(const lam_shot *shot) {
  return shot->cairo->image_surface_create(CAIRO_FORMAT_RGB24, shot->width, shot->height);
}

bool lam_raster_draw(cairo_surface_t *surface, const lam_shot *shot, int frame) {
  const lam_picture *picture = shot->picture;
  cairo_t *context = shot->cairo->create(surface);
  set_colour(context, shot, shot->background, 1);
  shot->cairo->paint(context);
  for (int layer = 0; layer < 2; layer++)
    for (int i = 0; i < picture->count; i++)
      if (picture->figures[i].scenery == (layer == 0))
        draw_figure(context, shot, &picture->figures[i], lam_picture_pose(picture, frame, i));
  bool drawn = shot->cairo->status(context) == CAIRO_STATUS_SUCCESS;
  shot->cairo->destroy(context);
  shot->cairo->surface_flush(surface);
  return drawn;
}
