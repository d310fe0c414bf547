// Outlines for what has none of its own: masks, filters, patterns and images.
#include <math.h>
#include <stdlib.h>

#include "lamina/trace.h"
#include "svg/renderer.h"

enum { SEARCH_PIXELS = 256, TRACE_PIXELS = 1024 };

static const uint8_t *pixel_at(const lam_look *look, int x, int y) {
  return look->pixels + 4 * ((size_t)y * (size_t)look->width + (size_t)x);
}

static double pixel_size(const lam_look *look) { return (look->bounds.upper.x - look->bounds.lower.x) / look->width; }

// Narrows `bounds` to what is painted, with a margin. Returns false if nothing is.
static bool narrow(const lam_look *look, lam_bounds *bounds) {
  int left = look->width, right = -1, top = look->height, bottom = -1;
  for (int y = 0; y < look->height; y++) {
    for (int x = 0; x < look->width; x++) {
      if (pixel_at(look, x, y)[3]) {
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y;
      }
    }
  }
  double size = pixel_size(look);
  lam_vec2 corner = {look->bounds.lower.x, look->bounds.upper.y};
  *bounds = (lam_bounds){
      {fmax(bounds->lower.x, corner.x + (left - 2) * size), fmax(bounds->lower.y, corner.y - (bottom + 3) * size)},
      {fmin(bounds->upper.x, corner.x + (right + 3) * size), fmin(bounds->upper.y, corner.y - (top - 2) * size)}};
  return right >= 0;
}

// Half the greatest opacity, so that what is translucent throughout is solid, and a soft shadow is not.
static int threshold_of(const lam_look *look) {
  int most = 1;
  for (int y = 0; y < look->height; y++)
    for (int x = 0; x < look->width; x++)
      most = pixel_at(look, x, y)[3] > most ? pixel_at(look, x, y)[3] : most;
  return (most + 1) / 2;
}

static lam_colour mean_colour(const lam_look *look, int threshold) {
  uint64_t sums[3] = {0}, count = 0;
  for (int y = 0; y < look->height; y++) {
    for (int x = 0; x < look->width; x++) {
      const uint8_t *pixel = pixel_at(look, x, y);
      count += pixel[3] >= threshold;
      for (int i = 0; i < 3 && pixel[3] >= threshold; i++)
        sums[i] += pixel[i];
    }
  }
  return count ? (lam_colour)(sums[0] / count << 16 | sums[1] / count << 8 | sums[2] / count) : LAM_COLOUR_DEFAULT;
}

static lam_status trace(const lam_look *look, double least_opacity, lam_painted *painted, lam_error *error) {
  lam_mask mask = {.alpha = look->pixels + 3,
                   .width = look->width,
                   .height = look->height,
                   .pixel_stride = 4,
                   .threshold = threshold_of(look),
                   .speck_area = 2};
  painted->faint = 2 * mask.threshold < 255 * least_opacity;
  if (painted->faint)
    return LAM_OK;
  painted->colour = mean_colour(look, mask.threshold);
  lam_shape *in_pixels;
  lam_error cause;
  lam_status status = lam_shape_from_mask(&mask, &in_pixels, &cause);
  double size = pixel_size(look);
  if (status == LAM_OK)
    status = lam_shape_transform(in_pixels, lam_matrix(size, 0, 0, size, look->bounds.lower.x, look->bounds.lower.y),
                                 &painted->shape, &cause);
  lam_shape_release(in_pixels);
  if (status == LAM_OK || status == LAM_ERROR_EMPTY)
    return LAM_OK;
  if (error)
    *error = cause;
  return status;
}

lam_status lam_svg_trace(const lam_svg_renderer *renderer, int item, double least_opacity, lam_painted *painted,
                         lam_error *error) {
  *painted = (lam_painted){.colour = LAM_COLOUR_DEFAULT, .varied = true};
  lam_bounds bounds = lam_svg_page(renderer);
  lam_look look;
  lam_status status = lam_svg_draw_pixels(renderer, item, bounds, SEARCH_PIXELS, &look, error);
  bool found = status == LAM_OK && narrow(&look, &bounds);
  free((uint8_t *)look.pixels);
  if (!found)
    return status;
  status = lam_svg_draw_pixels(renderer, item, bounds, TRACE_PIXELS, &look, error);
  if (status == LAM_OK)
    status = trace(&look, least_opacity, painted, error);
  free((uint8_t *)look.pixels);
  return status;
}
