// Flattens curves into the points of rings.
#include "support/pen.h"

#include <math.h>
#include <stdlib.h>

#include "support/failure.h"

enum { MAX_POINTS = 1 << 21, MAX_CHORDS = 256 };

// There are never more rings than points, so one capacity serves both.
static bool make_room(lam_pen *pen) {
  if (pen->point_count == MAX_POINTS)
    pen->status = LAM_ERROR_LIMIT;
  if (pen->status == LAM_OK && pen->point_count == pen->capacity) {
    pen->capacity = pen->capacity ? 2 * pen->capacity : 256;
    lam_vec2 *points = realloc(pen->points, (size_t)pen->capacity * sizeof *points);
    pen->points = points ? points : pen->points;
    int *sizes = realloc(pen->sizes, (size_t)pen->capacity * sizeof *sizes);
    pen->sizes = sizes ? sizes : pen->sizes;
    pen->status = points && sizes ? LAM_OK : LAM_ERROR_MEMORY;
  }
  return pen->status == LAM_OK;
}

void lam_pen_move(lam_pen *pen, lam_vec2 point) {
  if (!make_room(pen))
    return;
  pen->sizes[pen->ring_count++] = 1;
  pen->points[pen->point_count++] = point;
}

void lam_pen_line(lam_pen *pen, lam_vec2 end) {
  if (!make_room(pen))
    return;
  pen->sizes[pen->ring_count - 1]++;
  pen->points[pen->point_count++] = end;
}

static lam_vec2 between(lam_vec2 a, lam_vec2 b, double t) {
  return (lam_vec2){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
}

static double bend(lam_vec2 a, lam_vec2 b, lam_vec2 c) {
  double x = a.x - 2 * b.x + c.x, y = a.y - 2 * b.y + c.y;
  return sqrt(x * x + y * y);
}

void lam_pen_cubic(lam_pen *pen, lam_vec2 first, lam_vec2 second, lam_vec2 end) {
  if (pen->status != LAM_OK)
    return;
  lam_vec2 start = pen->points[pen->point_count - 1];
  // n equal steps stray by at most an eighth of the largest second derivative, over n squared.
  double second_derivative = 6 * fmax(bend(start, first, second), bend(first, second, end));
  int chords = (int)fmin(ceil(sqrt(second_derivative / (8 * pen->tolerance))), MAX_CHORDS);
  for (int i = 1; i < chords; i++) {
    double t = (double)i / chords;
    lam_vec2 a = between(start, first, t), b = between(first, second, t), c = between(second, end, t);
    lam_pen_line(pen, between(between(a, b, t), between(b, c, t), t));
  }
  lam_pen_line(pen, end);
}

void lam_pen_quadratic(lam_pen *pen, lam_vec2 control, lam_vec2 end) {
  if (pen->status != LAM_OK)
    return;
  lam_vec2 start = pen->points[pen->point_count - 1];
  lam_pen_cubic(pen, between(start, control, 2.0 / 3), between(end, control, 2.0 / 3), end);
}

lam_status lam_pen_check(const lam_pen *pen, lam_error *error) {
  if (pen->status == LAM_ERROR_LIMIT)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the outline is over the limit of %d points", MAX_POINTS);
  return pen->status == LAM_OK ? LAM_OK : lam_io_out_of_memory(error);
}

void lam_pen_close(lam_pen *pen) {
  free(pen->points);
  free(pen->sizes);
}
