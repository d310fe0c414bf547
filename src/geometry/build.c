// Making a shape from clean rings: its mass, levels of detail and skin.
#include "geometry/build.h"

#include "base/error.h"
#include "geometry/combine.h"
#include "geometry/nearest.h"
#include "geometry/offset.h"
#include "geometry/shape.h"
#include "geometry/simplify.h"
#include "geometry/tuning.h"
#include <string.h>

lam_status lam_check_shape_arguments(const lam_allocator *allocator, lam_shape **shape, lam_error *error) {
  if (!shape)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the place to store the shape is NULL");
  *shape = NULL;
  if (!allocator)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the description of the shape is NULL");
  if (allocator->release && !allocator->allocate)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the allocator has a release function but no allocate function");
  return LAM_OK;
}

// A shape with its mass and its rings, and no outlines yet.
static lam_shape *start_shape(lam_allocator allocator, const lam_region *region, lam_moments mass) {
  lam_heap heap = {.allocator = allocator};
  lam_shape *shape = lam_allocate(&heap, 1, sizeof *shape);
  if (!shape)
    return NULL;
  memset(shape, 0, sizeof *shape);
  shape->heap = heap;
  atomic_init(&shape->references, 1);
  shape->area = mass.area;
  shape->inertia = mass.inertia;
  shape->perimeter = mass.perimeter;
  shape->centroid = mass.centroid;
  shape->thickness = lam_thickness(mass);
  shape->skin_width = lam_min(0.005 * sqrt(mass.area), 0.04 * shape->thickness);

  lam_vec2 *points = lam_allocate(&shape->heap, (size_t)region->points.count, sizeof *points);
  int *sizes = lam_allocate(&shape->heap, (size_t)region->sizes.count, sizeof *sizes);
  shape->rings = (lam_rings){points, sizes, region->sizes.count, LAM_FILL_NONZERO, allocator};
  if (!points || !sizes) {
    lam_shape_release(shape);
    return NULL;
  }
  memcpy(points, region->points.items, (size_t)region->points.count * sizeof *points);
  memcpy(sizes, region->sizes.items, (size_t)region->sizes.count * sizeof *sizes);
  return shape;
}

static bool find_thickness(lam_shape *shape, const lam_region *region) {
  int count = region->sizes.count;
  lam_moments *pieces = lam_allocate(&shape->heap, (size_t)count, sizeof *pieces);
  if (!pieces)
    return false;
  memset(pieces, 0, (size_t)count * sizeof *pieces);
  const lam_vec2 *points = region->points.items;
  for (int ring = 0; ring < count; points += region->sizes.items[ring++]) {
    lam_moments mass = lam_ring_mass(points, region->sizes.items[ring], points[0]);
    pieces[region->owners.items[ring]].area += mass.area;
    pieces[region->owners.items[ring]].perimeter += mass.perimeter;
  }
  for (int ring = 0; ring < count; ring++)
    if (pieces[ring].area > 0)
      shape->thickness = lam_min(shape->thickness, lam_thickness(pieces[ring]));
  // The thinnest piece sets the skin, up to a point: a speck of dust must not make the whole shape slow.
  shape->skin_width = lam_clamp(0.04 * shape->thickness, shape->skin_width / 16, shape->skin_width);
  lam_release(&shape->heap, pieces);
  return true;
}

// Moving the origin rounds the points, which can join them or push one over an edge, so the rings are cleaned again.
static lam_status centre_region(lam_shape *shape, const lam_region *region, lam_region *centred, lam_error *error) {
  lam_vec2 *points = lam_allocate(&shape->heap, (size_t)region->points.count, sizeof *points);
  if (!points)
    return lam_geometry_out_of_memory(error);
  for (int i = 0; i < region->points.count; i++)
    points[i] = vec_sub(region->points.items[i], shape->centroid);
  lam_operand moved = {points, region->sizes.items, region->sizes.count, LAM_WIND_POSITIVE};
  lam_status status = lam_clean(&shape->heap, moved, LAM_MAX_CROSSINGS, centred, error);
  lam_release(&shape->heap, points);
  if (status == LAM_OK && centred->sizes.count == 0)
    return lam_fail(error, LAM_ERROR_EMPTY, "the rings enclose no area beyond rounding error");
  return status;
}

static bool create_outline(lam_shape *shape, lam_outline *outline, const lam_region *region) {
  if (lam_outline_create(&shape->heap, outline, region->points.items, region->sizes.items, region->sizes.count,
                         vec(0, 0)))
    return true;
  *outline = (lam_outline){0};
  return false;
}

static bool add_detail(lam_shape *shape, const lam_region *region, double tolerance) {
  lam_detail *detail = &shape->details[shape->detail_count++];
  detail->tolerance = tolerance;
  return create_outline(shape, &detail->outline, region) &&
         lam_fit_curve(&shape->heap, &detail->outline, CURVE_TOLERANCE * shape->skin_width, &detail->curve);
}

static bool add_details(lam_shape *shape, const lam_region *region) {
  int count = region->points.count;
  double tolerance = shape->skin_width / 10;
  while (shape->detail_count < LAM_MAX_DETAILS - 1 && tolerance > 0) {
    int most = shape->detail_count == 0 ? count - count / 4 - 1 : count / 2;
    lam_region simple = {0};
    double measured = 0;
    bool done = lam_simplify(&shape->heap, region, tolerance, most, &simple, &measured);
    int kept = simple.points.count;
    done = done && (kept == 0 || add_detail(shape, &simple, measured));
    lam_region_release(&shape->heap, &simple);
    if (!done)
      return false;
    // A quarter of the tolerance doubles the edges of a curve. Longer strides span a very fine outline.
    tolerance = kept == 0 ? 0 : measured / (count / 64 > kept ? 16 : 4);
  }
  return add_detail(shape, region, 0);
}

static bool is_convex(const lam_outline *outline) {
  bool convex = outline->ring_count == 1;
  for (int i = 0; convex && i < outline->count; i++)
    convex = vec_cross(outline->directions[i], outline->directions[outline->next[i]]) >= 0;
  return convex;
}

static lam_status add_skin(lam_shape *shape, lam_error *error) {
  const lam_outline *core = &shape->details[0].outline;
  int *sizes = lam_allocate(&shape->heap, (size_t)core->ring_count, sizeof *sizes);
  if (!sizes)
    return lam_geometry_out_of_memory(error);
  for (int ring = 0; ring < core->ring_count; ring++)
    sizes[ring] = core->rings[ring].count;
  lam_region skin = {0};
  lam_operand rings = {core->points, sizes, core->ring_count, LAM_WIND_POSITIVE};
  lam_status status = lam_offset(&shape->heap, rings, shape->skin_width, &skin, error);
  lam_release(&shape->heap, sizes);
  if (status == LAM_OK && skin.sizes.count == 0)
    status = lam_fail(error, LAM_ERROR_EMPTY, "the rings enclose no area beyond rounding error");
  if (status == LAM_OK && create_outline(shape, &shape->skin, &skin)) {
    shape->cores = lam_allocate(&shape->heap, (size_t)shape->skin.count, sizeof *shape->cores);
    shape->core_edges = lam_allocate(&shape->heap, (size_t)shape->skin.count, sizeof *shape->core_edges);
  }
  lam_region_release(&shape->heap, &skin);
  if (status != LAM_OK)
    return status;
  if (!shape->cores || !shape->core_edges ||
      !lam_find_nearest(&shape->heap, core, shape->skin.points, shape->skin.count, shape->cores, shape->core_edges))
    return lam_geometry_out_of_memory(error);
  for (int i = 0, *edge = shape->core_edges; i < shape->skin.count; i++, edge++)
    if (vec_dot(shape->skin.directions[i], vec_sub(core->directions[core->next[*edge]], core->directions[*edge])) > 0)
      *edge = core->next[*edge];
  return LAM_OK;
}

lam_status lam_shape_from_region(const lam_heap *heap, const lam_region *region, lam_shape **shape, lam_error *error) {
  lam_moments mass = lam_region_mass(region);
  if (!(mass.area > 0) || !vec_finite(mass.centroid))
    return lam_fail(error, LAM_ERROR_EMPTY, "the rings enclose no area beyond rounding error");
  lam_shape *made = start_shape(heap->allocator, region, mass);
  if (!made)
    return lam_geometry_out_of_memory(error);
  lam_region centred = {0};
  lam_status status = centre_region(made, region, &centred, error);
  if (status == LAM_OK && !(find_thickness(made, &centred) && add_details(made, &centred)))
    status = lam_geometry_out_of_memory(error);
  lam_region_release(&made->heap, &centred);
  if (status == LAM_OK)
    status = add_skin(made, error);
  if (status != LAM_OK) {
    lam_shape_release(made);
    return status;
  }
  made->bounds = lam_true_outline(made)->bounds;
  made->radius = lam_true_outline(made)->radius;
  made->convex = is_convex(lam_true_outline(made));
  if (made->convex)
    lam_fit_hull(lam_true_outline(made), made->details[made->detail_count - 1].curve, made->skin_width / 10,
                 &made->hull);
  *shape = made;
  return LAM_OK;
}

lam_status lam_shape_from_circle(const lam_heap *heap, double radius, const lam_region *region, lam_shape **shape,
                                 lam_error *error) {
  double area = LAM_PI * radius * radius;
  lam_moments mass = {.area = area, .perimeter = 2 * LAM_PI * radius, .inertia = area * radius * radius / 2};
  lam_shape *made = start_shape(heap->allocator, region, mass);
  if (!made)
    return lam_geometry_out_of_memory(error);
  made->circle = made->radius = radius;
  made->convex = true;
  made->bounds = (lam_bounds){{-radius, -radius}, {radius, radius}};
  *shape = made;
  return LAM_OK;
}
