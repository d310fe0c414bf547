// Circles, boxes, rounded boxes, capsules and ellipses.
#include "base/error.h"
#include "geometry/build.h"
#include "geometry/combine.h"
#include "geometry/tuning.h"

// Every primitive is a box with a quarter of an ellipse at each corner.
typedef struct profile {
  lam_vec2 half, corner;
} profile;

static lam_status check_length(const char *name, double length, lam_error *error) {
  if (!isfinite(length) || length <= 0)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the %s must be positive and finite, not %g", name, length);
  if (length < LAM_MIN_SIZE || length > LAM_MAX_COORDINATE)
    return lam_fail(error, LAM_ERROR_LIMIT, "the %s is %g, outside the limits of %g to %g", name, length, LAM_MIN_SIZE,
                    LAM_MAX_COORDINATE);
  return LAM_OK;
}

static lam_status find_profile(const lam_primitive *primitive, profile *form, lam_error *error) {
  double radius = primitive->radius;
  if (primitive->type == LAM_CIRCLE) {
    *form = (profile){{radius, radius}, {radius, radius}};
    return check_length("radius", radius, error);
  }
  *form = (profile){.half = {primitive->width / 2, primitive->height / 2}};
  double shorter = lam_min(form->half.x, form->half.y);
  if (primitive->type == LAM_ROUNDED_BOX)
    form->corner = vec(radius, radius);
  else if (primitive->type == LAM_CAPSULE)
    form->corner = vec(shorter, shorter);
  else if (primitive->type == LAM_ELLIPSE)
    form->corner = form->half;
  else if (primitive->type != LAM_BOX)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "%d is not a type of primitive", (int)primitive->type);

  lam_status status = check_length("width", primitive->width, error);
  if (status == LAM_OK)
    status = check_length("height", primitive->height, error);
  if (status == LAM_OK && primitive->type == LAM_ROUNDED_BOX && !(radius >= 0 && radius <= shorter))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the radius must be from 0 to half the shorter side (%g), not %g",
                    shorter, radius);
  return status;
}

static bool flatten(lam_heap *heap, profile form, lam_region *region) {
  // Small corners hold little of the mass, so they need fewer edges.
  double share = lam_max(form.corner.x / form.half.x, form.corner.y / form.half.y);
  int steps = share > 0 ? 4 * (int)ceil(QUARTER_STEPS * sqrt(share) / 4) : 0;
  if (!lam_reserve(heap, region->points, 4 * (QUARTER_STEPS + 1)))
    return false;
  // One quarter is mirrored, so the outline is exactly symmetric.
  const lam_vec2 signs[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
  lam_vec2 *points = region->points.items;
  int count = 0;
  for (int quarter = 0; quarter < 4; quarter++)
    for (int i = 0; i <= steps; i++) {
      int step = quarter % 2 ? steps - i : i;
      lam_vec2 along = step == steps ? vec(0, 1) : lam_direction(LAM_PI / 2 * step / steps);
      lam_vec2 point = {signs[quarter].x * (form.half.x - form.corner.x * (1 - along.x)),
                        signs[quarter].y * (form.half.y - form.corner.y * (1 - along.y))};
      if (count == 0 || !(lam_same_point(point, points[count - 1]) || lam_same_point(point, points[0])))
        points[count++] = point;
    }
  region->points.count = count;
  return lam_push(heap, region->sizes, count);
}

lam_status lam_shape_from_primitive(const lam_primitive *primitive, lam_shape **shape, lam_error *error) {
  lam_status status = lam_check_shape_arguments(primitive ? &primitive->allocator : NULL, shape, error);
  if (status != LAM_OK || !primitive)
    return status;
  profile form;
  status = find_profile(primitive, &form, error);
  if (status != LAM_OK)
    return status;
  lam_heap heap = {.allocator = primitive->allocator};
  lam_region region = {0};
  if (!flatten(&heap, form, &region)) {
    status = lam_geometry_out_of_memory(error);
  } else if (form.half.x == form.half.y && lam_same_point(form.half, form.corner)) {
    status = lam_shape_from_circle(&heap, form.half.x, &region, shape, error);
  } else {
    lam_rings rings = {region.points.items, region.sizes.items, 1, LAM_FILL_NONZERO, primitive->allocator};
    status = lam_shape_from_rings(&rings, shape, error);
  }
  lam_region_release(&heap, &region);
  return status;
}

lam_status lam_shape_circle(double radius, lam_shape **shape, lam_error *error) {
  return lam_shape_from_primitive(&(lam_primitive){.type = LAM_CIRCLE, .radius = radius}, shape, error);
}

lam_status lam_shape_box(double width, double height, lam_shape **shape, lam_error *error) {
  return lam_shape_from_primitive(&(lam_primitive){.type = LAM_BOX, .width = width, .height = height}, shape, error);
}

lam_status lam_shape_rounded_box(double width, double height, double radius, lam_shape **shape, lam_error *error) {
  lam_primitive primitive = {.type = LAM_ROUNDED_BOX, .width = width, .height = height, .radius = radius};
  return lam_shape_from_primitive(&primitive, shape, error);
}

lam_status lam_shape_capsule(double width, double height, lam_shape **shape, lam_error *error) {
  lam_primitive primitive = {.type = LAM_CAPSULE, .width = width, .height = height};
  return lam_shape_from_primitive(&primitive, shape, error);
}

lam_status lam_shape_ellipse(double width, double height, lam_shape **shape, lam_error *error) {
  lam_primitive primitive = {.type = LAM_ELLIPSE, .width = width, .height = height};
  return lam_shape_from_primitive(&primitive, shape, error);
}
