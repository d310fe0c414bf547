// Repair and boolean operations.
#include "oracle.h"

#include <string.h>

typedef void ring_maker(lam_region *region, test_random *random);

static lam_region combined(lam_operand first, lam_operation operation, lam_operand second) {
  lam_region result = {0};
  lam_error error;
  if (lam_combine(&heap, first, operation, second, LAM_MAX_CROSSINGS, &result, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return result;
}

static double region_area(const lam_region *region) { return region->sizes.count ? lam_region_mass(region).area : 0; }

static bool fills(lam_operand rings, lam_vec2 point) {
  int winding = 0;
  for (int ring = 0, first = 0; ring < rings.count; first += rings.sizes[ring++])
    for (int i = 0; i < rings.sizes[ring]; i++) {
      lam_vec2 a = rings.points[first + i], b = rings.points[first + (i + 1) % rings.sizes[ring]];
      if ((a.y > point.y) != (b.y > point.y) && (lam_orientation(a, b, point) > 0) == (b.y > a.y))
        winding += b.y > a.y ? 1 : -1;
    }
  return rings.rule == LAM_WIND_ODD ? winding % 2 != 0 : rings.rule == LAM_WIND_NONZERO ? winding != 0 : winding > 0;
}

static bool holds(lam_operand first, lam_operation operation, lam_operand second, lam_vec2 point) {
  bool a = fills(first, point), b = fills(second, point);
  return operation == LAM_UNION ? a || b : operation == LAM_DIFFERENCE ? a && !b : a && b;
}

// GEOS cuts the plane into faces along every edge, and each face is judged by the winding numbers at a point inside.
static double area_by_faces(lam_operand first, lam_operation operation, lam_operand second) {
  GEOSGeometry *lines[64];
  unsigned count = 0;
  for (int which = 0; which < 2; which++) {
    lam_operand rings = which ? second : first;
    for (int ring = 0, start = 0; ring < rings.count; start += rings.sizes[ring++])
      lines[count++] = GEOSGeom_createLineString_r(geos, closed_sequence(rings.points + start, rings.sizes[ring]));
  }
  GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines, count);
  GEOSGeometry *noded = GEOSUnaryUnion_r(geos, all);
  GEOSGeometry *faces = GEOSPolygonize_r(geos, (const GEOSGeometry *[]){noded}, 1);
  double area = 0;
  for (int i = 0; i < GEOSGetNumGeometries_r(geos, faces); i++) {
    const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
    GEOSGeometry *inside = GEOSPointOnSurface_r(geos, face);
    lam_vec2 point = {0, 0};
    GEOSGeomGetX_r(geos, inside, &point.x);
    GEOSGeomGetY_r(geos, inside, &point.y);
    // The nudge steps off any hair that GEOS has merged into one line.
    if (holds(first, operation, second, vec_add(point, vec(3e-12, 7e-12))))
      area += area_of(face);
    GEOSGeom_destroy_r(geos, inside);
  }
  GEOSGeom_destroy_r(geos, all);
  GEOSGeom_destroy_r(geos, noded);
  GEOSGeom_destroy_r(geos, faces);
  return area;
}

// The union of a result with itself must give it back bit for bit.
static void check_settled(const lam_region *region) {
  lam_region again = combined(lam_region_operand(region), LAM_UNION, lam_region_operand(region));
  assert_near(region_area(&again), region_area(region), 1e-11);
  // Only a point of contact with a sliver that was dropped may go.
  assert_in_range(again.points.count, 0, region->points.count);
  if (again.points.count == region->points.count && again.points.count > 0)
    assert_memory_equal(again.points.items, region->points.items, (size_t)again.points.count * sizeof(lam_vec2));
  lam_region_release(&heap, &again);
}

// Moves every point by a few times `amount`, after a turn that makes whatever was in line miss by rounding error.
static void disturb(lam_region *region, test_random *random, double turn, double amount) {
  for (int i = 0; i < region->points.count; i++) {
    lam_vec2 *point = &region->points.items[i];
    *point = vec_rotate(lam_direction(turn), *point);
    point->x += amount * (random_below(random, 5) - 2);
    point->y += amount * (random_below(random, 5) - 2);
  }
}

// GEOS is asked before the rings are disturbed, which changes no area that counts but makes its faces unreliable.
static void compare_with_geos(ring_maker *make, int cases, double turn, bool shaken) {
  for (int seed = 1; seed <= test_trials(cases); seed++) {
    test_random random = {(uint64_t)seed};
    lam_region a = {0}, b = {0};
    for (int i = random_below(&random, 3); i >= 0; i--)
      make(&a, &random);
    for (int i = random_below(&random, 3); i > 0; i--)
      make(&b, &random);
    lam_operand first = lam_region_operand(&a), second = lam_region_operand(&b);
    first.rule = (lam_winding_rule)random_below(&random, 3);
    second.rule = (lam_winding_rule)random_below(&random, 3);
    lam_operation operation = (lam_operation)random_below(&random, second.count ? 3 : 2);
    double expected = area_by_faces(first, operation, second);
    double amount = shaken ? ldexp(1, -52 + random_below(&random, 14)) : 0;
    disturb(&a, &random, turn, amount);
    disturb(&b, &random, turn, amount);
    lam_region result = combined(first, operation, second);
    GEOSGeom_destroy_r(geos, valid_geometry(&result));
    assert_near(region_area(&result), expected, 1e-9 * lam_max(expected, 1));
    for (int i = 0; i < 20; i++) {
      lam_vec2 point = {random_between(&random, -1, 6), random_between(&random, -1, 6)};
      assert_int_equal(fills(lam_region_operand(&result), point), holds(first, operation, second, point));
    }
    check_settled(&result);
    lam_region_release(&heap, &a);
    lam_region_release(&heap, &b);
    lam_region_release(&heap, &result);
  }
}

static void add_scribble(lam_region *region, test_random *random) {
  start_ring(region);
  for (int i = 3 + random_below(random, 12); i > 0; i--)
    add_point(region, (lam_vec2){random_between(random, 0, 5), random_between(random, 0, 5)});
}

static void add_grid_scribble(lam_region *region, test_random *random) {
  start_ring(region);
  int size = 2 + random_below(random, 5);
  for (int i = 1 + random_below(random, 16); i > 0; i--) {
    int x = random_below(random, size);
    add_point(region, vec(x, random_below(random, size)));
  }
}

// Tenths are not doubles, so only level and upright edges are exactly in line.
static void add_staircase(lam_region *region, test_random *random) {
  start_ring(region);
  lam_vec2 point = {0.7, 0.7};
  for (int i = 4 + random_below(random, 24); i > 0; i--) {
    *(i % 2 ? &point.x : &point.y) = 0.7 * random_below(random, 7);
    add_point(region, point);
  }
}

static void random_rings_match_geos(void **state) {
  (void)state;
  compare_with_geos(add_scribble, 100, 0, false);
}

static void rings_on_a_grid_match_geos(void **state) {
  (void)state;
  compare_with_geos(add_grid_scribble, 500, 0, false);
  compare_with_geos(add_staircase, 300, 0, false);
}

static void nearly_degenerate_rings_match_geos(void **state) {
  (void)state;
  compare_with_geos(add_grid_scribble, 200, 0.3, false);
  compare_with_geos(add_staircase, 100, LAM_PI / 2, false);
  compare_with_geos(add_grid_scribble, 200, 0, true);
  compare_with_geos(add_staircase, 100, 0.3, true);
}

// Dozens of copies of a triangle, or of lines through one point, that differ only in their last bits.
static void knots_come_apart(void **state) {
  (void)state;
  for (int seed = 1; seed <= test_trials(28); seed++) {
    test_random random = {(uint64_t)seed};
    lam_region rings = {0};
    double shake = ldexp(1, -52 + seed % 14), turn = seed % 3 ? random_between(&random, 0, 7) : 0;
    bool fan = random_below(&random, 2);
    for (int copy = 0; copy < 31; copy++) {
      const lam_vec2 triangle[3] = {{-1, 0}, {1, 0}, {1, 1.0 / 64}};
      start_ring(&rings);
      for (int i = 0; i < 3; i++)
        add_point(&rings, vec_add(vec(0.25, 0.75), vec_rotate(lam_direction(fan ? 0.1 * copy : 0), triangle[i])));
    }
    lam_operand operand = {rings.points.items, rings.sizes.items, rings.sizes.count, LAM_WIND_ODD};
    double expected = fan ? area_by_faces(operand, LAM_UNION, (lam_operand){0}) : 1.0 / 64;
    disturb(&rings, &random, turn, shake);
    lam_region result = combined(operand, LAM_UNION, (lam_operand){0});
    GEOSGeom_destroy_r(geos, valid_geometry(&result));
    assert_near(region_area(&result), expected, 1e-9);
    lam_region_release(&heap, &rings);
    lam_region_release(&heap, &result);
  }
}

static void repeated_cuts_match_geos(void **state) {
  (void)state;
  for (int seed = 1; seed <= test_trials(2); seed++) {
    test_random random = {(uint64_t)seed};
    lam_region terrain = {0};
    add_box(&terrain, 0, 0, 10, 4);
    assert_true(lam_push(&heap, terrain.owners, 0));
    GEOSGeometry *expected = valid_geometry(&terrain);
    for (int cut = 0; cut < 200; cut++) {
      // The same crater at a few places meets the rounded edges that it left before.
      lam_region crater = {0};
      int column = random_below(&random, 30);
      add_star(&crater, &random, vec(column / 3.0, random_below(&random, 12) / 3.0), 0.5, seed % 2 ? 0.5 : 0.7, 12);
      assert_true(lam_push(&heap, crater.owners, 0));
      bool fill = cut % 3 == 2;
      lam_region next =
          combined(lam_region_operand(&terrain), fill ? LAM_UNION : LAM_DIFFERENCE, lam_region_operand(&crater));
      GEOSGeometry *tool = valid_geometry(&crater), *before = expected;
      // On a grid, GEOS stays right where its floating overlay can lose a whole face.
      GEOSGeometry *after =
          fill ? GEOSUnionPrec_r(geos, before, tool, 1e-11) : GEOSDifferencePrec_r(geos, before, tool, 1e-11);
      expected = GEOSBuffer_r(geos, after, 0, 1); // Drops the slivers that collapsed to lines.
      GEOSGeom_destroy_r(geos, after);
      GEOSGeom_destroy_r(geos, tool);
      GEOSGeom_destroy_r(geos, before);
      lam_region_release(&heap, &terrain);
      lam_region_release(&heap, &crater);
      terrain = next;
      assert_near(region_area(&terrain), area_of(expected), 1e-9 * area_of(expected));
    }
    GEOSGeom_destroy_r(geos, valid_geometry(&terrain));
    GEOSGeom_destroy_r(geos, expected);
    lam_region_release(&heap, &terrain);
  }
}

static void input_points_keep_their_bits(void **state) {
  (void)state;
  test_random random = {5};
  lam_region star = {0}, box = {0};
  add_star(&star, &random, vec(0.1, 0.2), 0.5, 1, 200);
  add_box(&box, 0.3, -2, 2, 2);
  lam_region result = combined(lam_region_operand(&star), LAM_DIFFERENCE, lam_region_operand(&box));
  int expected = 0, found = 0;
  for (int i = 0; i < star.points.count; i++)
    expected += star.points.items[i].x < 0.3;
  for (int i = 0; i < result.points.count; i++) {
    bool known = false;
    for (int j = 0; j < star.points.count; j++)
      known = known || lam_same_point(result.points.items[i], star.points.items[j]);
    assert_true(known || result.points.items[i].x == 0.3);
    found += known;
  }
  assert_int_equal(found, expected);
  lam_region_release(&heap, &star);
  lam_region_release(&heap, &box);
  lam_region_release(&heap, &result);
}

static void a_hole_opens_when_it_is_reached(void **state) {
  (void)state;
  lam_region ground = {0}, cave = {0}, shaft = {0};
  add_box(&ground, 0, -4, 10, 0);
  add_box(&cave, 4, -3, 6, -1);
  add_box(&shaft, 4.5, -1, 5.5, 0);
  lam_region hollow = combined(lam_region_operand(&ground), LAM_DIFFERENCE, lam_region_operand(&cave));
  lam_region open = combined(lam_region_operand(&hollow), LAM_DIFFERENCE, lam_region_operand(&shaft));
  assert_near(region_area(&hollow), 36, 0);
  assert_int_equal(hollow.sizes.count, 2);
  assert_near(region_area(&open), 35, 0);
  assert_int_equal(open.sizes.count, 1);
  assert_int_equal(open.points.count, 12);
  lam_region *all[] = {&ground, &cave, &shaft, &hollow, &open};
  for (int i = 0; i < 5; i++)
    lam_region_release(&heap, all[i]);
}

static void too_many_crossings_are_refused(void **state) {
  (void)state;
  test_random random = {3};
  lam_region rings = {0}, result = {0};
  for (int i = 0; i < 20; i++)
    add_scribble(&rings, &random);
  lam_error error;
  assert_int_equal(lam_clean(&heap, lam_region_operand(&rings), 100, &result, &error), LAM_ERROR_LIMIT);
  assert_non_null(strstr(error.message, "limit of 100"));
  assert_null(result.points.items);
  lam_region_release(&heap, &rings);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_rings_match_geos),
      cmocka_unit_test(rings_on_a_grid_match_geos),
      cmocka_unit_test(nearly_degenerate_rings_match_geos),
      cmocka_unit_test(knots_come_apart),
      cmocka_unit_test(repeated_cuts_match_geos),
      cmocka_unit_test(input_points_keep_their_bits),
      cmocka_unit_test(a_hole_opens_when_it_is_reached),
      cmocka_unit_test(too_many_crossings_are_refused),
  };
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
