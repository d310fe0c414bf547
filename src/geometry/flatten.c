// Flattening curves into the points of rings.
#include "geometry/flatten.h"

#include "geometry/combine.h"
#include "geometry/tuning.h"

void lam_flatten_line(lam_flattener *pen, lam_vec2 end) {
  pen->position = end;
  if (pen->status != LAM_OK)
    return;
  if (!vec_finite(end))
    pen->status = LAM_ERROR_ARGUMENT;
  else if (pen->rings.points.count == LAM_MAX_POINTS)
    pen->status = LAM_ERROR_LIMIT;
  else if (!lam_push(pen->heap, pen->rings.points, end))
    pen->status = LAM_ERROR_MEMORY;
  else
    pen->rings.sizes.items[pen->rings.sizes.count - 1]++;
}

void lam_flatten_finish(lam_flattener *pen) {
  lam_region *rings = &pen->rings;
  // A point that nothing was drawn from must not count towards the drawing's size.
  if (rings->sizes.count > 0 && rings->sizes.items[rings->sizes.count - 1] == 1) {
    rings->sizes.count--;
    rings->points.count--;
  }
}

void lam_flatten_move(lam_flattener *pen, lam_vec2 point) {
  lam_flatten_finish(pen);
  if (pen->status == LAM_OK && !lam_push(pen->heap, pen->rings.sizes, 0))
    pen->status = LAM_ERROR_MEMORY;
  lam_flatten_line(pen, point);
}

// n equal steps of a parameter from 0 to 1 stray by at most an eighth of the largest second derivative, over n squared.
static int count_chords(lam_flattener *pen, double second_derivative, double size) {
  pen->curved = true;
  if (!(second_derivative > 0))
    return 1;
  double tolerance = lam_min(pen->tolerance, COARSEST_SHARE * size);
  return (int)lam_min(ceil(sqrt(second_derivative / (8 * tolerance))), LAM_MAX_POINTS);
}

static double bend(lam_vec2 a, lam_vec2 b, lam_vec2 c) { return vec_length(vec_add(vec_sub(a, b), vec_sub(c, b))); }

void lam_flatten_cubic(lam_flattener *pen, lam_vec2 first, lam_vec2 second, lam_vec2 end) {
  lam_vec2 start = pen->position;
  double size = lam_bounds_size(lam_points_bounds((lam_vec2[]){start, first, second, end}, 4));
  int chords = count_chords(pen, 6 * lam_max(bend(start, first, second), bend(first, second, end)), size);
  for (int i = 1; i < chords && pen->status == LAM_OK; i++) {
    double t = (double)i / chords;
    lam_vec2 a = vec_lerp(start, first, t), b = vec_lerp(first, second, t), c = vec_lerp(second, end, t);
    lam_flatten_line(pen, vec_lerp(vec_lerp(a, b, t), vec_lerp(b, c, t), t));
  }
  lam_flatten_line(pen, end);
}

void lam_flatten_quadratic(lam_flattener *pen, lam_vec2 control, lam_vec2 end) {
  lam_flatten_cubic(pen, vec_lerp(pen->position, control, 2.0 / 3), vec_lerp(end, control, 2.0 / 3), end);
}

// The work is done where the ellipse is a unit circle, with the origin at the middle of the chord.
static void add_inner_points(lam_flattener *pen, lam_arc arc, lam_vec2 end) {
  lam_vec2 axis = lam_direction(arc.angle), radii = {fabs(arc.radii.x), fabs(arc.radii.y)};
  lam_vec2 middle = vec_lerp(pen->position, end, 0.5), start = vec_unrotate(axis, vec_sub(pen->position, middle));
  start = vec(start.x / radii.x, start.y / radii.y);
  double sine = vec_length(start);
  if (sine == 0 || !isfinite(sine))
    return;
  // Near a half turn the root below would magnify rounding a hundred million times.
  if (sine > 1 - 1e-14) {
    radii = vec_scale(sine, radii);
    start = vec(start.x / sine, start.y / sine);
    sine = 1;
  }
  double cosine = sqrt(1 - sine * sine), turn = 2 * lam_angle_of(vec(arc.large ? -cosine : cosine, sine));
  lam_vec2 centre = vec_scale((arc.large != arc.rising ? cosine : -cosine) / sine, vec_right(start));
  double radius = lam_max(radii.x, radii.y);
  int chords = count_chords(pen, radius * turn * turn, radius * lam_min(turn, 2));
  // Halves and quarters of circles then reach their extremes exactly.
  int quarters = 1 + (int)(turn / (LAM_PI / 2 + 1e-6));
  chords = (chords + quarters - 1) / quarters * quarters;
  for (int i = 1; i < chords && pen->status == LAM_OK; i++) {
    lam_vec2 rotation = lam_direction((arc.rising ? turn : -turn) * i / chords);
    lam_vec2 point = vec_add(centre, vec_rotate(rotation, vec_sub(start, centre)));
    lam_flatten_line(pen, vec_add(middle, vec_rotate(axis, vec(radii.x * point.x, radii.y * point.y))));
  }
}

void lam_flatten_arc(lam_flattener *pen, lam_arc arc, lam_vec2 end) {
  if (arc.radii.x != 0 && arc.radii.y != 0)
    add_inner_points(pen, arc, end);
  lam_flatten_line(pen, end);
}
