#include "raster.h"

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

static void draw_figure(cairo_t *context, const lam_shot *shot, const lam_figure *figure, lam_pose pose) {
  lam_vec2 turn = lam_direction(pose.angle);
  lam_rings rings = lam_shape_rings(figure->shape);
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++) {
    shot->cairo->new_sub_path(context);
    for (int i = 0; i < rings.sizes[ring]; i++)
      line_to(context, shot, pose.position, turn, *point++);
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
