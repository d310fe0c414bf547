// Shapes from shapes: booleans, offsets, transformed copies and separate pieces.
#include "geometry/build.h"
#include "geometry/offset.h"
#include "geometry/shape.h"

static lam_status check_source(const lam_shape *source, lam_shape **shape, lam_error *error) {
  lam_status status = lam_check_shape_arguments(&(lam_allocator){0}, shape, error);
  if (status == LAM_OK && !source)
    lam_fail(error, LAM_ERROR_ARGUMENT, "the shape to start from is NULL");
  return source ? status : LAM_ERROR_ARGUMENT;
}

// Shapes are shared between threads, so work is never counted on their own heaps.
static lam_heap heap_like(const lam_shape *source) { return (lam_heap){.allocator = source->heap.allocator}; }

static lam_operand operand_of(const lam_shape *source) {
  return (lam_operand){source->rings.points, source->rings.sizes, source->rings.count, LAM_WIND_POSITIVE};
}

static lam_affine affine_of(lam_pose pose) {
  lam_vec2 axis = lam_direction(pose.angle);
  // A quarter turn is not quite one as a double, which would leave hairs between tiles that should meet.
  if (fabs(axis.x) < 1e-15)
    axis.x = 0;
  if (fabs(axis.y) < 1e-15)
    axis.y = 0;
  return (lam_affine){axis, vec_left(axis), pose.position};
}

// Appends the rings, backwards if `reversed`.
static lam_status add_mapped(lam_heap *heap, const lam_shape *source, lam_affine map, bool reversed, lam_region *result,
                             lam_error *error) {
  const lam_vec2 *points = source->rings.points;
  for (int ring = 0; ring < source->rings.count; points += source->rings.sizes[ring++]) {
    int size = source->rings.sizes[ring];
    if (!lam_reserve(heap, result->points, result->points.count + size) || !lam_push(heap, result->sizes, size))
      return lam_geometry_out_of_memory(error);
    for (int i = 0; i < size; i++) {
      lam_vec2 point = lam_affine_apply(map, points[reversed ? size - 1 - i : i]);
      if (!(fabs(point.x) <= LAM_MAX_COORDINATE && fabs(point.y) <= LAM_MAX_COORDINATE))
        return lam_fail(error, LAM_ERROR_LIMIT, "the shape would pass the limit of %g on coordinates",
                        LAM_MAX_COORDINATE);
      result->points.items[result->points.count++] = point;
    }
  }
  return LAM_OK;
}

// Makes a shape of the result of lam_combine, if it is within the limits.
static lam_status finish(const lam_heap *heap, const lam_region *region, const char *if_empty, lam_shape **shape,
                         lam_error *error) {
  if (region->sizes.count == 0)
    return lam_fail(error, LAM_ERROR_EMPTY, "nothing is left: %s", if_empty);
  if (region->points.count > LAM_MAX_POINTS)
    return lam_fail(error, LAM_ERROR_LIMIT, "the result passes the limit of %d points in a shape", LAM_MAX_POINTS);
  double size = lam_bounds_size(lam_points_bounds(region->points.items, region->points.count));
  if (size < LAM_MIN_SIZE)
    return lam_fail(error, LAM_ERROR_LIMIT, "the result is %g across, under the limit of %g", size, LAM_MIN_SIZE);
  return lam_shape_from_region(heap, region, shape, error);
}

static lam_status combine(const lam_shape *a, lam_pose pose_a, lam_operation operation, const lam_shape *b,
                          lam_pose pose_b, lam_shape **shape, lam_error *error) {
  static const char *const if_empty[] = {[LAM_UNION] = "the shapes are lost in rounding so far from the origin",
                                         [LAM_DIFFERENCE] = "the second shape covers the first",
                                         [LAM_INTERSECTION] = "the shapes do not overlap"};
  lam_status status = check_source(b ? a : NULL, shape, error);
  if (status != LAM_OK)
    return status;
  if (!vec_finite(pose_a.position) || !vec_finite(pose_b.position) || !vec_finite(vec(pose_a.angle, pose_b.angle)))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "a pose is not finite");
  lam_heap heap = heap_like(a);
  lam_region first = {0}, second = {0}, result = {0};
  status = add_mapped(&heap, a, affine_of(pose_a), false, &first, error);
  if (status == LAM_OK)
    status = add_mapped(&heap, b, affine_of(pose_b), false, &second, error);
  if (status == LAM_OK)
    status = lam_combine(&heap, lam_region_operand(&first), operation, lam_region_operand(&second), LAM_MAX_CROSSINGS,
                         &result, error);
  lam_region_release(&heap, &first);
  lam_region_release(&heap, &second);
  if (status == LAM_OK)
    status = finish(&heap, &result, if_empty[operation], shape, error);
  lam_region_release(&heap, &result);
  return status;
}

lam_status lam_shape_union(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b, lam_shape **shape,
                           lam_error *error) {
  return combine(a, pose_a, LAM_UNION, b, pose_b, shape, error);
}

lam_status lam_shape_difference(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b,
                                lam_shape **shape, lam_error *error) {
  return combine(a, pose_a, LAM_DIFFERENCE, b, pose_b, shape, error);
}

lam_status lam_shape_intersection(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b,
                                  lam_shape **shape, lam_error *error) {
  return combine(a, pose_a, LAM_INTERSECTION, b, pose_b, shape, error);
}

static lam_status circle_like(const lam_shape *source, double radius, lam_shape **shape, lam_error *error) {
  lam_primitive circle = {.type = LAM_CIRCLE, .radius = radius, .allocator = source->heap.allocator};
  return lam_shape_from_primitive(&circle, shape, error);
}

static lam_status add_frame(lam_heap *heap, lam_bounds bounds, double margin, lam_region *region, lam_error *error) {
  lam_vec2 low = vec_sub(bounds.lower, vec(margin, margin)), high = vec_add(bounds.upper, vec(margin, margin));
  bool done = lam_push(heap, region->points, low) && lam_push(heap, region->points, vec(high.x, low.y)) &&
              lam_push(heap, region->points, high) && lam_push(heap, region->points, vec(low.x, high.y)) &&
              lam_push(heap, region->sizes, 4);
  return done ? LAM_OK : lam_geometry_out_of_memory(error);
}

// Shrinking is growing what surrounds the shape, and taking that away.
static lam_status shrink(lam_heap *heap, const lam_shape *source, double distance, lam_region *result,
                         lam_error *error) {
  lam_bounds bounds = lam_shape_bounds(source, (lam_pose){0});
  if (2 * distance >= lam_min(bounds.upper.x - bounds.lower.x, bounds.upper.y - bounds.lower.y))
    return LAM_OK;
  lam_region frame = {0}, outside = {0}, grown = {0};
  lam_status status = add_frame(heap, bounds, lam_bounds_size(bounds) / 2, &frame, error);
  if (status == LAM_OK)
    status = lam_combine(heap, lam_region_operand(&frame), LAM_DIFFERENCE, operand_of(source), LAM_MAX_CROSSINGS,
                         &outside, error);
  if (status == LAM_OK)
    status = lam_offset(heap, lam_region_operand(&outside), distance, &grown, error);
  if (status == LAM_OK)
    status = lam_combine(heap, operand_of(source), LAM_DIFFERENCE, lam_region_operand(&grown), LAM_MAX_CROSSINGS,
                         result, error);
  lam_region_release(heap, &frame);
  lam_region_release(heap, &outside);
  lam_region_release(heap, &grown);
  return status;
}

static lam_status grow(lam_heap *heap, const lam_shape *source, double distance, lam_region *result, lam_error *error) {
  lam_bounds bounds = lam_shape_bounds(source, (lam_pose){0});
  double reach = lam_max(lam_max(-bounds.lower.x, -bounds.lower.y), lam_max(bounds.upper.x, bounds.upper.y));
  if (reach + 2 * distance > LAM_MAX_COORDINATE)
    return lam_fail(error, LAM_ERROR_LIMIT, "the shape would pass the limit of %g on coordinates", LAM_MAX_COORDINATE);
  lam_region grown = {0};
  lam_status status = lam_offset(heap, operand_of(source), distance, &grown, error);
  if (status == LAM_OK)
    status = lam_clean(heap, lam_region_operand(&grown), LAM_MAX_CROSSINGS, result, error);
  lam_region_release(heap, &grown);
  return status;
}

lam_status lam_shape_offset(const lam_shape *source, double distance, lam_shape **shape, lam_error *error) {
  lam_status status = check_source(source, shape, error);
  if (status != LAM_OK)
    return status;
  if (!isfinite(distance))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the distance is not finite");
  if (distance == 0) {
    *shape = lam_shape_retain(source);
    return LAM_OK;
  }
  if (source->circle > 0 && source->circle + distance > 0)
    return circle_like(source, source->circle + distance, shape, error);
  lam_heap heap = heap_like(source);
  lam_region result = {0};
  status = (distance > 0 ? grow : shrink)(&heap, source, fabs(distance), &result, error);
  if (status == LAM_OK)
    status = finish(&heap, &result, "no part of the shape is more than twice the distance thick", shape, error);
  if (status == LAM_OK)
    (*shape)->turned_over = source->turned_over;
  lam_region_release(&heap, &result);
  return status;
}

static bool keeps_circles(lam_affine map) {
  double x = vec_dot(map.x, map.x), y = vec_dot(map.y, map.y);
  return lam_same_point(map.origin, vec(0, 0)) && fabs(x - y) + fabs(vec_dot(map.x, map.y)) < 1e-14 * x;
}

lam_status lam_shape_transform(const lam_shape *source, lam_affine transform, lam_shape **shape, lam_error *error) {
  lam_status status = check_source(source, shape, error);
  if (status != LAM_OK)
    return status;
  if (!lam_affine_finite(transform))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the transform is not finite");
  if (source->circle > 0 && keeps_circles(transform))
    return circle_like(source, source->circle * vec_length(transform.x), shape, error);
  lam_heap heap = heap_like(source);
  lam_region mapped = {0}, result = {0};
  double determinant = vec_cross(transform.x, transform.y);
  status = add_mapped(&heap, source, transform, determinant < 0, &mapped, error);
  if (status == LAM_OK && determinant != 0)
    status = lam_clean(&heap, lam_region_operand(&mapped), LAM_MAX_CROSSINGS, &result, error);
  lam_region_release(&heap, &mapped);
  if (status == LAM_OK)
    status = finish(&heap, &result, "the transform flattens the shape", shape, error);
  if (status == LAM_OK)
    (*shape)->turned_over = source->turned_over && determinant > 0;
  lam_region_release(&heap, &result);
  return status;
}
