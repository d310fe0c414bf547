// Each border is walked along the sides of its solid pixels. A smooth outline takes a point for each side, between the
// centres of the two pixels that share it, which gives the contours of marching squares already joined up.
#include "geometry/contour.h"

#include "geometry/combine.h"
#include "geometry/stairs.h"

#include <string.h>

// A pixel, or a step between pixels, with y upward.
typedef struct cell {
  int x, y;
} cell;

// A side of a solid pixel, walked with that pixel on the left and a clear one on the right.
typedef struct side {
  cell pixel, heading;
} side;

typedef struct tracer {
  lam_heap *heap;
  const lam_mask *mask;
  lam_region *rings;
  uint8_t *walked;                 // A bit for each pixel: whether its left side has been.
  int length;                      // Sides walked so far.
  LAM_ARRAY(lam_pixel_side) sides; // One for each point of the present ring, if that is smooth.
} tracer;

static cell step(cell from, cell by) { return (cell){from.x + by.x, from.y + by.y}; }
static cell left_of(cell heading) { return (cell){-heading.y, heading.x}; }
static cell right_of(cell heading) { return (cell){heading.y, -heading.x}; }
static bool same_cell(cell a, cell b) { return a.x == b.x && a.y == b.y; }

static bool is_in_picture(const lam_mask *mask, cell pixel) {
  return pixel.x >= 0 && pixel.x < mask->width && pixel.y >= 0 && pixel.y < mask->height;
}

static const uint8_t *row_at(const lam_mask *mask, int y) {
  return mask->alpha + (ptrdiff_t)(mask->height - 1 - y) * mask->row_stride;
}

static int alpha_at(const lam_mask *mask, cell pixel) {
  return is_in_picture(mask, pixel) ? row_at(mask, pixel.y)[(ptrdiff_t)pixel.x * mask->pixel_stride] : 0;
}

static side next_side(const lam_mask *mask, side here) {
  cell right = right_of(here.heading), ahead = step(here.pixel, here.heading), across = step(ahead, right);
  bool turns_right = alpha_at(mask, across) >= mask->threshold, goes_on = alpha_at(mask, ahead) >= mask->threshold;
  // Where solid pixels meet only at a corner, the mean of the four says whether they are joined.
  if (turns_right && !goes_on && mask->tracing == LAM_TRACE_SMOOTH) {
    int sum = alpha_at(mask, here.pixel) + alpha_at(mask, step(here.pixel, right)) + alpha_at(mask, ahead) +
              alpha_at(mask, across);
    turns_right = sum >= 4 * mask->threshold - 2;
  }
  if (turns_right)
    return (side){across, right};
  return goes_on ? (side){ahead, here.heading} : (side){here.pixel, left_of(here.heading)};
}

static lam_vec2 end_of(side here) {
  cell corner = step(here.heading, right_of(here.heading));
  return vec(here.pixel.x + 0.5 + 0.5 * corner.x, here.pixel.y + 0.5 + 0.5 * corner.y);
}

static bool is_on_frame(const lam_mask *mask, side here) {
  return !is_in_picture(mask, step(here.pixel, right_of(here.heading)));
}

// The level lies between two whole values of alpha, so the point is never at a centre, where contours could meet.
static lam_vec2 level_point(const lam_mask *mask, side here) {
  cell right = right_of(here.heading);
  int solid = alpha_at(mask, here.pixel), clear = alpha_at(mask, step(here.pixel, right));
  double share = is_on_frame(mask, here) ? 0.5 : (solid - mask->threshold + 0.5) / (solid - clear);
  return vec(here.pixel.x + 0.5 + share * right.x, here.pixel.y + 0.5 + share * right.y);
}

static bool add_points(tracer *t, side here, side next) {
  bool smooth = t->mask->tracing == LAM_TRACE_SMOOTH;
  lam_pixel_side source = {.heading = {(int8_t)here.heading.x, (int8_t)here.heading.y},
                           .solid = (uint8_t)alpha_at(t->mask, here.pixel),
                           .clear = (uint8_t)alpha_at(t->mask, step(here.pixel, right_of(here.heading)))};
  if (smooth &&
      !(lam_push(t->heap, t->rings->points, level_point(t->mask, here)) && lam_push(t->heap, t->sides, source)))
    return false;
  // What the picture's frame cuts off keeps its corners.
  bool corner =
      !same_cell(here.heading, next.heading) && (!smooth || (is_on_frame(t->mask, here) && is_on_frame(t->mask, next)));
  return !corner || (lam_push(t->heap, t->rings->points, end_of(here)) &&
                     (!smooth || lam_push(t->heap, t->sides, (lam_pixel_side){0})));
}

static lam_status walk(tracer *t, side start, lam_error *error) {
  lam_region *rings = t->rings;
  int first = rings->points.count;
  side here = start;
  t->sides.count = 0;
  do {
    if (++t->length > LAM_MAX_BORDER)
      return lam_fail(error, LAM_ERROR_LIMIT, "the outlines are longer than the limit of %d pixels", LAM_MAX_BORDER);
    if (here.heading.y < 0) {
      unsigned index = (unsigned)(here.pixel.y * t->mask->width + here.pixel.x);
      t->walked[index / 8] |= (uint8_t)(1U << index % 8);
    }
    side next = next_side(t->mask, here);
    if (!add_points(t, here, next))
      return lam_geometry_out_of_memory(error);
    if (rings->points.count > LAM_MAX_POINTS)
      return lam_fail(error, LAM_ERROR_LIMIT, "the outlines pass the limit of %d points in a shape", LAM_MAX_POINTS);
    here = next;
  } while (!same_cell(here.pixel, start.pixel) || !same_cell(here.heading, start.heading));
  if (t->sides.count)
    rings->points.count = first + lam_remove_stairs(rings->points.items + first, t->sides.items, t->sides.count);

  // Whatever lies inside a speck is smaller still, so it goes too.
  const lam_vec2 *points = rings->points.items + first;
  int count = rings->points.count - first;
  if (t->mask->speck_area > 0 && fabs(lam_ring_mass(points, count, points[0]).area) < t->mask->speck_area)
    rings->points.count = first;
  else if (!lam_push(t->heap, rings->sizes, count))
    return lam_geometry_out_of_memory(error);
  return LAM_OK;
}

// Every border runs down the left side of some solid pixel.
static lam_status scan_row(tracer *t, int y, lam_error *error) {
  const uint8_t *row = row_at(t->mask, y);
  const int width = t->mask->width, threshold = t->mask->threshold;
  const ptrdiff_t stride = t->mask->pixel_stride;
  for (int x = 0; x < width; x++) {
    if (row[x * stride] < threshold)
      continue;
    unsigned index = (unsigned)(y * width + x);
    lam_status status = t->walked[index / 8] & 1U << index % 8 ? LAM_OK : walk(t, (side){{x, y}, {0, -1}}, error);
    if (status != LAM_OK)
      return status;
    while (x < width && row[x * stride] >= threshold)
      x++;
  }
  return LAM_OK;
}

lam_status lam_trace_contours(lam_heap *heap, const lam_mask *mask, lam_region *rings, lam_error *error) {
  size_t bytes = (size_t)mask->width * (size_t)mask->height / 8 + 1;
  tracer t = {.heap = heap, .mask = mask, .rings = rings, .walked = lam_allocate(heap, bytes, 1)};
  if (!t.walked)
    return lam_geometry_out_of_memory(error);
  memset(t.walked, 0, bytes);
  lam_status status = LAM_OK;
  for (int y = 0; y < mask->height && status == LAM_OK; y++)
    status = scan_row(&t, y, error);
  lam_release_all(heap, t.walked, t.sides.items);
  return status;
}
