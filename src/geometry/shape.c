// Shapes from rings, their lifetime, and what can be asked of them.
#include "geometry/shape.h"

#include "base/error.h"
#include "geometry/build.h"
#include "geometry/combine.h"

static lam_status check_sizes(const lam_rings *rings, int *total, lam_error *error) {
  if (rings->fill != LAM_FILL_EVEN_ODD && rings->fill != LAM_FILL_NONZERO)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "%d is not a fill rule", (int)rings->fill);
  if (rings->count < 0)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the number of rings is negative (%d)", rings->count);
  if (rings->count > 0 && !rings->sizes)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the sizes of the rings are NULL");
  for (int ring = 0; ring < rings->count; ring++) {
    int size = rings->sizes[ring];
    if (size < 0)
      return lam_fail(error, LAM_ERROR_ARGUMENT, "ring %d has a negative number of points (%d)", ring, size);
    if (size > LAM_MAX_POINTS - *total)
      return lam_fail(error, LAM_ERROR_LIMIT, "ring %d passes the limit of %d points in a shape", ring, LAM_MAX_POINTS);
    *total += size;
  }
  if (*total == 0)
    return lam_fail(error, LAM_ERROR_EMPTY, "the rings enclose no area: they have no points");
  if (!rings->points)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the points of the rings are NULL");
  return LAM_OK;
}

static lam_status check_points(const lam_rings *rings, lam_error *error) {
  const lam_vec2 *point = rings->points;
  for (int ring = 0; ring < rings->count; ring++)
    for (int i = 0; i < rings->sizes[ring]; i++, point++) {
      if (!vec_finite(*point))
        return lam_fail(error, LAM_ERROR_ARGUMENT, "ring %d, point %d is not finite: (%g, %g)", ring, i, point->x,
                        point->y);
      if (lam_max(fabs(point->x), fabs(point->y)) > LAM_MAX_COORDINATE)
        return lam_fail(error, LAM_ERROR_LIMIT, "ring %d, point %d is past the limit of %g on coordinates: (%g, %g)",
                        ring, i, LAM_MAX_COORDINATE, point->x, point->y);
    }
  return LAM_OK;
}

static lam_status explain_emptiness(const lam_vec2 *points, int count, lam_error *error) {
  lam_vec2 longest = {0, 0};
  for (int i = 1; i < count; i++) {
    lam_vec2 reach = vec_sub(points[i], points[0]);
    if (vec_dot(reach, reach) > vec_dot(longest, longest))
      longest = reach;
  }
  for (int i = 1; i < count; i++)
    if (fabs(vec_cross(longest, vec_sub(points[i], points[0]))) > 1e-9 * vec_dot(longest, longest))
      return lam_fail(error, LAM_ERROR_EMPTY, "the rings enclose no area: they are flat or cancel each other out");
  return lam_fail(error, LAM_ERROR_EMPTY, "the rings enclose no area: all their points lie on one line");
}

lam_status lam_shape_from_rings(const lam_rings *rings, lam_shape **shape, lam_error *error) {
  int total = 0;
  lam_status status = lam_check_shape_arguments(rings ? &rings->allocator : NULL, shape, error);
  if (status != LAM_OK || !rings)
    return status;
  status = check_sizes(rings, &total, error);
  if (status == LAM_OK)
    status = check_points(rings, error);
  if (status != LAM_OK)
    return status;
  double size = lam_bounds_size(lam_points_bounds(rings->points, total));
  if (size > 0 && size < LAM_MIN_SIZE)
    return lam_fail(error, LAM_ERROR_LIMIT, "the rings are %g across, under the limit of %g", size, LAM_MIN_SIZE);

  lam_heap heap = {.allocator = rings->allocator};
  lam_region region = {0};
  lam_operand operand = {rings->points, rings->sizes, rings->count,
                         rings->fill == LAM_FILL_EVEN_ODD ? LAM_WIND_ODD : LAM_WIND_NONZERO};
  status = lam_clean(&heap, operand, LAM_MAX_CROSSINGS, &region, error);
  if (status == LAM_OK)
    status = region.sizes.count > 0 ? lam_shape_from_region(&heap, &region, shape, error)
                                    : explain_emptiness(rings->points, total, error);
  lam_region_release(&heap, &region);
  return status;
}

lam_status lam_shape_from_art(const lam_heap *heap, lam_region *region, lam_fill fill, bool y_down, double top,
                              lam_shape **shape, lam_error *error) {
  for (int i = 0; y_down && i < region->points.count; i++)
    region->points.items[i].y = top - region->points.items[i].y;
  lam_status status = lam_shape_from_loose(heap, region, fill, shape, error);
  if (*shape)
    (*shape)->turned_over = !y_down;
  return status;
}

lam_status lam_shape_polygon(const lam_vec2 *points, int count, lam_shape **shape, lam_error *error) {
  return lam_shape_from_rings(&(lam_rings){.points = points, .sizes = &count, .count = 1}, shape, error);
}

lam_shape *lam_shape_retain(const lam_shape *shape) {
  lam_shape *shared = (lam_shape *)shape;
  if (shared)
    atomic_fetch_add_explicit(&shared->references, 1, memory_order_relaxed);
  return shared;
}

void lam_shape_release(const lam_shape *shape) {
  lam_shape *shared = (lam_shape *)shape;
  if (!shared || atomic_fetch_sub_explicit(&shared->references, 1, memory_order_acq_rel) != 1)
    return;
  lam_heap heap = shared->heap;
  for (int i = 0; i < shared->detail_count; i++) {
    lam_outline_destroy(&heap, &shared->details[i].outline);
    lam_release(&heap, shared->details[i].curve);
  }
  lam_outline_destroy(&heap, &shared->skin);
  lam_release(&heap, shared->cores);
  lam_release(&heap, shared->core_edges);
  lam_release(&heap, (void *)shared->rings.points);
  lam_release(&heap, (void *)shared->rings.sizes);
  lam_release(&heap, shared);
}

double lam_shape_area(const lam_shape *shape) { return shape ? shape->area : 0; }
lam_vec2 lam_shape_centroid(const lam_shape *shape) { return shape ? shape->centroid : vec(0, 0); }
double lam_shape_inertia(const lam_shape *shape) { return shape ? shape->inertia : 0; }
double lam_shape_circle_radius(const lam_shape *shape) { return shape ? shape->circle : 0; }
lam_rings lam_shape_rings(const lam_shape *shape) { return shape ? shape->rings : (lam_rings){0}; }

int lam_shape_hole_count(const lam_shape *shape) {
  return !shape || shape->circle > 0 ? 0 : lam_true_outline(shape)->hole_count;
}

int lam_shape_piece_count(const lam_shape *shape) {
  if (!shape)
    return 0;
  return shape->circle > 0 ? 1 : lam_true_outline(shape)->ring_count - lam_shape_hole_count(shape);
}

lam_bounds lam_shape_bounds(const lam_shape *shape, lam_pose pose) {
  if (!shape)
    return (lam_bounds){pose.position, pose.position};
  lam_bounds bounds = shape->bounds;
  if (shape->circle == 0) {
    bounds = (lam_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    lam_vec2 rotation = lam_direction(pose.angle);
    const lam_vec2 *point = shape->rings.points;
    for (int ring = 0; ring < shape->rings.count; ring++)
      for (int i = 0; i < shape->rings.sizes[ring]; i++) {
        lam_vec2 turned = vec_rotate(rotation, *point++);
        bounds.lower = vec(lam_min(bounds.lower.x, turned.x), lam_min(bounds.lower.y, turned.y));
        bounds.upper = vec(lam_max(bounds.upper.x, turned.x), lam_max(bounds.upper.y, turned.y));
      }
  }
  return (lam_bounds){vec_add(bounds.lower, pose.position), vec_add(bounds.upper, pose.position)};
}
