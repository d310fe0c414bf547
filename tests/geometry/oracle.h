// GEOS as a second opinion on regions, and the rings that the tests of this folder share.
#ifndef LAM_TESTS_GEOMETRY_ORACLE_H
#define LAM_TESTS_GEOMETRY_ORACLE_H

#include "support/check.h"

#include "geometry/combine.h"
#include "geometry/predicates.h"
#include "geometry/shape.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>
#include <stdlib.h>

static GEOSContextHandle_t geos;
static lam_heap heap;

static inline int start_oracle(void **state) {
  (void)state;
  geos = GEOS_init_r();
  return geos == NULL;
}

static inline int finish_oracle(void **state) {
  (void)state;
  GEOS_finish_r(geos);
  return heap.bytes != 0;
}

static inline void start_ring(lam_region *region) { assert_true(lam_push(&heap, region->sizes, 0)); }

static inline void add_point(lam_region *region, lam_vec2 point) {
  assert_true(lam_push(&heap, region->points, point));
  region->sizes.items[region->sizes.count - 1]++;
}

static inline void add_box(lam_region *region, double left, double bottom, double right, double top) {
  start_ring(region);
  add_point(region, vec(left, bottom));
  add_point(region, vec(right, bottom));
  add_point(region, vec(right, top));
  add_point(region, vec(left, top));
}

// A simple ring whose radius is random from `inner` to `outer`.
static inline void add_star(lam_region *region, test_random *random, lam_vec2 centre, double inner, double outer,
                            int count) {
  start_ring(region);
  for (int i = 0; i < count; i++)
    add_point(region, vec_step(centre, random_between(random, inner, outer), lam_direction(2 * LAM_PI * i / count)));
}

static inline lam_shape *shape_of(const lam_region *region, lam_fill fill) {
  lam_rings rings = {
      .points = region->points.items, .sizes = region->sizes.items, .count = region->sizes.count, .fill = fill};
  lam_shape *shape;
  lam_error error;
  if (lam_shape_from_rings(&rings, &shape, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return shape;
}

static inline GEOSCoordSequence *closed_sequence(const lam_vec2 *points, int count) {
  GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, (unsigned)count + 1, 2);
  for (int i = 0; i <= count; i++)
    GEOSCoordSeq_setXY_r(geos, sequence, (unsigned)i, points[i < count ? i : 0].x, points[i < count ? i : 0].y);
  return sequence;
}

static inline double area_of(const GEOSGeometry *geometry) {
  double area = NAN;
  assert_non_null(geometry);
  assert_true(GEOSArea_r(geos, geometry, &area));
  return area;
}

// Fails unless the rings run the right way, and GEOS finds them valid with each hole in the piece that owns it.
static inline GEOSGeometry *valid_geometry(const lam_region *region) {
  int count = region->sizes.count, piece_count = 0;
  GEOSGeometry **rings = calloc(3 * (size_t)count + 1, sizeof(GEOSGeometry *));
  GEOSGeometry **holes = rings + count, **pieces = holes + count;
  for (int i = 0, first = 0; i < count; first += region->sizes.items[i++]) {
    GEOSCoordSequence *sequence = closed_sequence(region->points.items + first, region->sizes.items[i]);
    char counter_clockwise = 0;
    assert_true(GEOSCoordSeq_isCCW_r(geos, sequence, &counter_clockwise));
    assert_int_equal(counter_clockwise, region->owners.items[i] == i);
    rings[i] = GEOSGeom_createLinearRing_r(geos, sequence);
  }
  for (int i = 0; i < count; i++) {
    unsigned hole_count = 0;
    for (int j = i + 1; j < count; j++)
      if (region->owners.items[j] == i)
        holes[hole_count++] = rings[j];
    if (region->owners.items[i] == i)
      pieces[piece_count++] = GEOSGeom_createPolygon_r(geos, rings[i], holes, hole_count);
  }
  GEOSGeometry *geometry = GEOSGeom_createCollection_r(geos, GEOS_MULTIPOLYGON, pieces, (unsigned)piece_count);
  free(rings);
  if (GEOSisValid_r(geos, geometry) != 1)
    fail_msg("%s", GEOSisValidReason_r(geos, geometry));
  return geometry;
}

// Of a shape's public rings, which must not cross. NULL gives an empty geometry.
static inline GEOSGeometry *shape_geometry(const lam_shape *shape) {
  lam_rings rings = lam_shape_rings(shape);
  lam_operand operand = {rings.points, rings.sizes, rings.count, LAM_WIND_POSITIVE};
  lam_region clean = {0};
  assert_int_equal(lam_clean(&heap, operand, 0, &clean, NULL), LAM_OK);
  GEOSGeometry *geometry = valid_geometry(&clean);
  lam_region_release(&heap, &clean);
  return geometry;
}

// Fails unless the outline is clean as it stands, which is so if repair changes neither its length nor its area.
static inline GEOSGeometry *outline_geometry(const lam_outline *outline) {
  lam_region rings = {0}, clean = {0};
  for (int i = 0; i < outline->count; i++) {
    if (i == outline->rings[outline->ring_of[i]].first)
      start_ring(&rings);
    add_point(&rings, outline->points[i]);
  }
  assert_int_equal(lam_clean(&heap, lam_region_operand(&rings), 0, &clean, NULL), LAM_OK);
  lam_moments before = lam_region_mass(&rings), after = lam_region_mass(&clean);
  assert_near(after.area, before.area, 1e-11 * before.area);
  assert_near(after.perimeter, before.perimeter, 1e-11 * before.perimeter);
  GEOSGeometry *geometry = valid_geometry(&clean);
  lam_region_release(&heap, &rings);
  lam_region_release(&heap, &clean);
  return geometry;
}

#endif
