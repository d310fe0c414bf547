// Measuring overlaps with GEOS.
#include "stress/solid.h"

// GEOS is not asked about an overlap with less area than this, in squares of the thinner piece's thickness. A deep
// one has at least 0.19, and a stab by a whisker a five-hundredth as wide as that thickness has 0.001.
#define LEAST_AREA 0.001

static GEOSGeometry *checked(GEOSGeometry *geometry) {
  if (!geometry)
    give_up("GEOS failed");
  return geometry;
}

static double area_of(GEOSContextHandle_t geos, const GEOSGeometry *geometry) {
  double area = 0;
  GEOSArea_r(geos, geometry, &area);
  return area;
}

static double thickness_of(GEOSContextHandle_t geos, const GEOSGeometry *geometry) {
  double perimeter = 0;
  GEOSLength_r(geos, geometry, &perimeter);
  return perimeter > 0 ? 2 * area_of(geos, geometry) / perimeter : 0;
}

static GEOSGeometry *ring_polygon(GEOSContextHandle_t geos, const lam_vec2 *points, int count) {
  GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, (unsigned)count + 1, 2);
  for (int i = 0; i <= count; i++)
    GEOSCoordSeq_setXY_r(geos, sequence, (unsigned)i, points[i < count ? i : 0].x, points[i < count ? i : 0].y);
  return checked(GEOSGeom_createPolygon_r(geos, checked(GEOSGeom_createLinearRing_r(geos, sequence)), NULL, 0));
}

static GEOSGeometry *shape_geometry(GEOSContextHandle_t geos, const lam_shape *shape) {
  lam_rings rings = lam_shape_rings(shape);
  GEOSGeometry *whole = checked(GEOSGeom_createEmptyPolygon_r(geos));
  for (int i = 0; i < rings.count; rings.points += rings.sizes[i++]) {
    GEOSGeometry *before = whole, *ring = ring_polygon(geos, rings.points, rings.sizes[i]);
    whole = checked(GEOSSymDifference_r(geos, before, ring));
    GEOSGeom_destroy_r(geos, before);
    GEOSGeom_destroy_r(geos, ring);
  }
  return whole;
}

stress_solid solid_create(GEOSContextHandle_t geos, const lam_shape *shape) {
  GEOSGeometry *whole = shape_geometry(geos, shape);
  stress_solid made = {
      .geos = geos, .shape = shape, .thickness = INFINITY, .count = GEOSGetNumGeometries_r(geos, whole)};
  if (made.count > MAX_RINGS)
    give_up("a shape has too many pieces");
  for (int i = 0; i < made.count; i++) {
    solid_piece *piece = &made.pieces[i];
    piece->polygon = checked(GEOSGeom_clone_r(geos, GEOSGetGeometryN_r(geos, whole, i)));
    piece->area = area_of(geos, piece->polygon);
    piece->thickness = thickness_of(geos, piece->polygon);
    made.thickness = lam_min(made.thickness, piece->thickness);
    GEOSGeometry *middle = checked(GEOSPointOnSurface_r(geos, piece->polygon));
    GEOSGeomGetX_r(geos, middle, &piece->middle.x);
    GEOSGeomGetY_r(geos, middle, &piece->middle.y);
    GEOSGeom_destroy_r(geos, middle);
  }
  GEOSGeom_destroy_r(geos, whole);
  return made;
}

void solid_destroy(stress_solid *solid) {
  for (int i = 0; i < solid->count; i++)
    GEOSGeom_destroy_r(solid->geos, solid->pieces[i].polygon);
}

// How far the farthest corner of a polygon is from the outline of another.
static double reach_from(GEOSContextHandle_t geos, const GEOSGeometry *polygon, const GEOSGeometry *other) {
  if (area_of(geos, polygon) == 0)
    return 0;
  GEOSGeometry *outline = checked(GEOSBoundary_r(geos, other));
  const GEOSCoordSequence *corners = GEOSGeom_getCoordSeq_r(geos, GEOSGetExteriorRing_r(geos, polygon));
  unsigned count = 0;
  GEOSCoordSeq_getSize_r(geos, corners, &count);
  double reach = 0;
  for (unsigned i = 1; i < count; i++) {
    double x = 0, y = 0, distance = 0;
    GEOSCoordSeq_getXY_r(geos, corners, i, &x, &y);
    GEOSGeometry *corner = checked(GEOSGeom_createPointFromXY_r(geos, x, y));
    GEOSDistance_r(geos, corner, outline, &distance);
    GEOSGeom_destroy_r(geos, corner);
    reach = lam_max(reach, distance);
  }
  GEOSGeom_destroy_r(geos, outline);
  return reach;
}

// If a region of overlap with `other` cuts the polygon apart, how far the second farthest of the remains stands out.
// Only what is `near` the region counts, since a hoop that is cut once is still one piece.
static double poke_length(GEOSContextHandle_t geos, const GEOSGeometry *polygon, const GEOSGeometry *other,
                          const GEOSGeometry *region, double near) {
  GEOSGeometry *window = checked(GEOSBuffer_r(geos, region, near, 2));
  GEOSGeometry *outside = checked(GEOSDifference_r(geos, polygon, other));
  GEOSGeometry *remains = checked(GEOSIntersection_r(geos, outside, window));
  int count = GEOSGetNumGeometries_r(geos, remains);
  double farthest = 0, second = 0;
  for (int i = 0; count > 1 && i < count; i++) {
    const GEOSGeometry *remain = GEOSGetGeometryN_r(geos, remains, i);
    if (GEOSDistanceWithin_r(geos, remain, region, 1e-6 * near) != 1)
      continue;
    double reach = reach_from(geos, remain, other);
    second = lam_max(second, lam_min(reach, farthest));
    farthest = lam_max(farthest, reach);
  }
  GEOSGeom_destroy_r(geos, remains);
  GEOSGeom_destroy_r(geos, outside);
  GEOSGeom_destroy_r(geos, window);
  return second;
}

static void weigh(fault *worst, fault_kind kind, double figure, double limit) {
  if (figure > limit)
    *worst = worse_fault(*worst, make_fault(kind, figure, limit));
}

static fault judge_pieces(GEOSContextHandle_t geos, const solid_piece *first, const solid_piece *second) {
  fault worst = no_fault();
  GEOSGeometry *shared = checked(GEOSIntersection_r(geos, first->polygon, second->polygon));
  double thinner = lam_min(first->thickness, second->thickness), area = area_of(geos, shared);
  if (area >= LEAST_AREA * thinner * thinner) {
    weigh(&worst, FAULT_SWALLOWED, area / lam_min(first->area, second->area), SWALLOWED_LIMIT);
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, shared); i++) {
      const GEOSGeometry *region = GEOSGetGeometryN_r(geos, shared, i);
      // The shorter way out counts: a corner that sinks a hair's breadth into a whisker already cuts that apart.
      double poke = lam_min(poke_length(geos, first->polygon, second->polygon, region, thinner),
                            poke_length(geos, second->polygon, first->polygon, region, thinner));
      weigh(&worst, FAULT_POKED, poke / thinner, POKED_LIMIT);
      double depth = lam_max(reach_from(geos, region, first->polygon), reach_from(geos, region, second->polygon));
      weigh(&worst, FAULT_DEEP, thickness_of(geos, region) / thinner, DEEP_LIMIT);
      weigh(&worst, FAULT_STABBED, depth / thinner, STABBED_LIMIT);
    }
  }
  GEOSGeom_destroy_r(geos, shared);
  return worst;
}

static int move_point(double *x, double *y, void *transform) {
  lam_vec2 moved = transform_apply(*(const lam_transform *)transform, vec(*x, *y));
  *x = moved.x;
  *y = moved.y;
  return 1;
}

fault judge_overlap(const stress_solid *first, lam_pose first_pose, const stress_solid *second, lam_pose second_pose) {
  fault worst = no_fault();
  lam_overlap overlap;
  lam_error error;
  if (lam_shape_overlap(first->shape, first_pose, second->shape, second_pose, &overlap, &error) != LAM_OK)
    give_up(error.message);
  double thinner = lam_min(first->thickness, second->thickness);
  if (overlap.area < LEAST_AREA * thinner * thinner)
    return worst;
  // In the second shape's coordinates, distance from the origin costs no precision.
  lam_transform relative = transform_relative((lam_transform){first_pose.position, lam_direction(first_pose.angle)},
                                              (lam_transform){second_pose.position, lam_direction(second_pose.angle)});
  for (int i = 0; i < first->count; i++) {
    solid_piece moved = first->pieces[i];
    moved.polygon = checked(GEOSGeom_transformXY_r(first->geos, moved.polygon, move_point, &relative));
    for (int j = 0; j < second->count; j++)
      worst = worse_fault(worst, judge_pieces(first->geos, &moved, &second->pieces[j]));
    GEOSGeom_destroy_r(first->geos, moved.polygon);
  }
  return worst;
}
