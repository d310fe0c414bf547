// Solids from lines.
#include "geometry/build.h"
#include "geometry/combine.h"
#include "geometry/tuning.h"

static lam_status check_polyline(const lam_polyline *line, lam_error *error) {
  if (!line->points || line->count < 2)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "a polyline needs at least 2 points");
  if (line->count > LAM_MAX_POINTS / 4)
    return lam_fail(error, LAM_ERROR_LIMIT, "a polyline has at most %d points, not %d", LAM_MAX_POINTS / 4,
                    line->count);
  for (int i = 0; i < line->count; i++)
    if (!(fabs(line->points[i].x) <= LAM_MAX_COORDINATE && fabs(line->points[i].y) <= LAM_MAX_COORDINATE))
      return lam_fail(error, LAM_ERROR_ARGUMENT, "point %d is (%g, %g), and must be within %g", i, line->points[i].x,
                      line->points[i].y, LAM_MAX_COORDINATE);
  if (!(line->thickness >= 0 && line->thickness + vec_length(line->depth) <= LAM_MAX_COORDINATE))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the thickness and the depth must be from 0 to %g", LAM_MAX_COORDINATE);
  if ((line->thickness > 0) == (vec_length(line->depth) > 0))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "a polyline needs either a thickness or a depth");
  return LAM_OK;
}

// A parallelogram for each edge, all turning the same way.
static bool sweep_line(lam_heap *heap, const lam_polyline *line, lam_region *rings) {
  int edges = line->count - !line->closed;
  if (!lam_reserve(heap, rings->points, 4 * edges) || !lam_reserve(heap, rings->sizes, edges))
    return false;
  for (int i = 0; i < edges; i++) {
    lam_vec2 ends[2] = {line->points[i], line->points[(i + 1) % line->count]};
    int first = vec_cross(vec_sub(ends[1], ends[0]), line->depth) < 0;
    for (int k = 0; k < 4; k++)
      rings->points.items[rings->points.count++] = vec_step(ends[first ^ (k == 1 || k == 2)], k >= 2, line->depth);
    rings->sizes.items[rings->sizes.count++] = 4;
  }
  return true;
}

// The right side of a bend from one unit direction to another. On the inside it goes by way of the point itself, which
// leaves a loop that is wound the same way as the rest.
static bool add_bend(lam_heap *heap, lam_region *rings, lam_vec2 point, lam_vec2 in, lam_vec2 out, double radius) {
  lam_vec2 turn = vec_unrotate(in, out), arm = vec_scale(radius, vec_right(in));
  double angle = turn.y == 0 && turn.x < 0 ? LAM_PI : lam_angle_of(turn);
  int steps = (int)ceil(angle * (BEND_STEPS / LAM_PI));
  bool done =
      lam_push(heap, rings->points, vec_add(point, arm)) && (angle >= 0 || lam_push(heap, rings->points, point));
  for (int i = 1; done && i < steps; i++)
    done = lam_push(heap, rings->points, vec_add(point, vec_rotate(lam_direction(angle * i / steps), arm)));
  return done && lam_push(heap, rings->points, vec_step(point, radius, vec_right(out)));
}

// One ring, out along the right of the line and back along its left.
static bool stroke_line(lam_heap *heap, const lam_polyline *line, lam_region *rings) {
  int edges = line->count - !line->closed;
  lam_vec2 in = {0, 0}, first = {0, 0};
  for (int i = 0; i < 2 * edges && rings->points.count <= LAM_MAX_POINTS; i++) {
    int from = i < edges ? i : 2 * edges - i, to = i < edges ? from + 1 : from - 1;
    lam_vec2 point = line->points[from % line->count], out = vec_sub(line->points[to % line->count], point);
    if (vec_length(out) == 0)
      continue;
    out = vec_scale(1 / vec_length(out), out);
    if (vec_length(in) == 0)
      first = out;
    else if (!add_bend(heap, rings, point, in, out, line->thickness / 2))
      return false;
    in = out;
  }
  return add_bend(heap, rings, line->points[0], in, first, line->thickness / 2) &&
         lam_push(heap, rings->sizes, rings->points.count);
}

lam_status lam_shape_from_polyline(const lam_polyline *polyline, lam_shape **shape, lam_error *error) {
  lam_status status = lam_check_shape_arguments(polyline ? &polyline->allocator : NULL, shape, error);
  if (status != LAM_OK || !polyline)
    return status;
  status = check_polyline(polyline, error);
  if (status != LAM_OK)
    return status;
  lam_heap heap = {.allocator = polyline->allocator};
  lam_region rings = {0};
  status = (polyline->thickness > 0 ? stroke_line : sweep_line)(&heap, polyline, &rings)
               ? lam_shape_from_loose(&heap, &rings, LAM_FILL_NONZERO, shape, error)
               : lam_geometry_out_of_memory(error);
  lam_region_release(&heap, &rings);
  return status;
}
