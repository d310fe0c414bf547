// Cutting live bodies.
#include "support/props.h"
#include "support/stage.h"

#include <geos_c.h>
#include <math.h>
#include <stdlib.h>

static void take(stage *s, lam_body body, lam_shape *shape, double x, double y, lam_cut *cut) {
  assert_int_equal(lam_body_subtract(s->world, body, shape, (lam_pose){{x, y}, 0}, cut), LAM_OK);
  lam_shape_release(shape);
}

static void check_shape(stage *s, lam_body body, double area, int pieces, int holes) {
  lam_shape *shape;
  assert_int_equal(lam_shape_from_body(s->world, body, &shape), LAM_OK);
  assert_near(lam_shape_area(shape), area, 1e-7 * area);
  assert_near(lam_body_mass(s->world, body).mass, area, 1e-7 * area);
  assert_int_equal(lam_shape_piece_count(shape), pieces);
  assert_int_equal(lam_shape_hole_count(shape), holes);
  lam_shape_release(shape);
}

static void a_sleeper_falls_into_the_pit_that_is_dug_under_it(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body terrain = stage_fix(&s, prop_box(10, 4), 5, -2, 0);
  lam_body disc = stage_add(&s, prop_disc(0.25), 5, 0.25, 0);
  stage_run(&s, 1);
  take(&s, terrain, prop_box(2, 2), 5, -2, NULL);
  check_shape(&s, terrain, 36, 1, 1);
  stage_run(&s, 1);
  assert_false(lam_body_awake(s.world, disc));
  take(&s, terrain, prop_box(1, 1), 5, -0.5, NULL);
  check_shape(&s, terrain, 35, 1, 0);
  stage_run(&s, 2);
  assert_within(&s, stage_centre(&s, disc).y, -2.75, 0.002);
  stage_close(&s);
}

static void slices_keep_mass_and_both_momenta(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    lam_body body = stage_throw(&s, stage_add(&s, prop_of_kind(kind, 2), 7, 3, 0.4), 1, -2, 3);
    stage_totals before = stage_sum(&s);
    lam_body made[4];
    lam_cut cut = {.release = true, .bodies = made, .capacity = 4};
    assert_int_equal(lam_body_slice(s.world, body, (lam_vec2){7.1, -1e6}, (lam_vec2){7.1, 1e6}, &cut), LAM_OK);
    assert_in_range(cut.count, 1, 3);
    assert_at_least(&s, lam_body_mass(s.world, body).mass, lam_body_mass(s.world, made[0]).mass);
    stage_totals after = stage_sum(&s);
    // A circle becomes a polygon.
    double tolerance = kind == PROP_DISC ? 2e-3 : 1e-6;
    assert_within(&s, after.momentum.y / before.momentum.y, 1, tolerance);
    assert_within(&s, after.angular_momentum / before.angular_momentum, 1, tolerance);
    assert_within(&s, after.energy / before.energy, 1, 2 * tolerance);
    stage_run(&s, 1);
    assert_at_most(&s, stage_sum(&s).energy / before.energy, 1.001);
    assert_at_most(&s, stage_overlap(&s, body, made[0]), 0.001);
    stage_close(&s);
  }
}

static void only_what_was_joined_comes_loose(void **state) {
  (void)state;
  stage s = stage_on_earth();
  const lam_vec2 points[] = {{0, 0}, {9, 0}, {9, 1}, {0, 1}, {0, 2}, {2, 2}, {2, 3}, {0, 3}};
  lam_shape *islands;
  lam_shape_from_rings(&(lam_rings){.points = points, .sizes = (int[]){4, 4}, .count = 2}, &islands, NULL);
  lam_body terrain = stage_fix(&s, islands, 0, 0, 0);
  lam_cut cut = lam_cut_defaults();
  take(&s, terrain, prop_box(1, 9), 0, 0, &cut);
  assert_int_equal(cut.count, 0);
  assert_near(cut.area, 1, 1e-12);
  cut.release = false;
  take(&s, terrain, prop_box(1, 3), 8, 0, &cut);
  check_shape(&s, terrain, 9, 3, 0);
  cut = (lam_cut){.release = true, .least_area = 0.3};
  take(&s, terrain, prop_box(1, 3), 6, 0, &cut);
  assert_int_equal(cut.count, 1);
  take(&s, terrain, prop_box(1, 3), 4.75, 0, &cut);
  assert_int_equal(cut.count, 0);
  assert_near(cut.area, 1.25, 1e-12);
  take(&s, terrain, prop_box(99, 99), 0, 0, NULL);
  assert_int_equal(lam_body_parts(s.world, terrain, NULL, 0), 0);
  stage_run(&s, 0.1);
  stage_close(&s);
}

static void adding_moves_the_centre_and_counts_no_mass_twice(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_throw(&s, stage_add(&s, prop_box(2, 2), 0, 0, 0), 0, 0, 1);
  lam_shape *box = prop_box(2, 2);
  assert_int_equal(lam_body_add(s.world, body, box, (lam_pose){{1, 0}, 0}), LAM_OK);
  check_shape(&s, body, 6, 1, 0);
  assert_within(&s, stage_velocity(&s, body).y, 0.5, 1e-12);
  lam_body_add(s.world, body, box, (lam_pose){{4, 0}, 0});
  check_shape(&s, body, 10, 2, 0);
  lam_body_add(s.world, body, box, (lam_pose){{2.2, 0}, 0});
  check_shape(&s, body, 12, 1, 0);
  assert_int_equal(lam_body_add(s.world, body, NULL, (lam_pose){0}), LAM_ERROR_ARGUMENT);
  lam_world_clear_error(s.world);
  lam_shape_release(box);
  stage_close(&s);
}

static lam_shape *hills(int count, double width) {
  lam_vec2 *points = malloc((size_t)count * sizeof *points);
  for (int i = 2; i < count; i++) {
    double x = width * (count - 1 - i) / (count - 3);
    points[i] = (lam_vec2){x, 2 * sin(x / 3) + 0.05 * sin(9 * x)};
  }
  points[0] = (lam_vec2){0, -20};
  points[1] = (lam_vec2){width, -20};
  lam_shape *shape = prop_polygon(points, count);
  free(points);
  return shape;
}

static GEOSGeometry *to_geos(GEOSContextHandle_t geos, const lam_shape *shape, lam_pose pose) {
  lam_rings rings = lam_shape_rings(shape);
  GEOSGeometry *whole = GEOSGeom_createEmptyPolygon_r(geos);
  for (int ring = 0; ring < rings.count; rings.points += rings.sizes[ring++]) {
    GEOSCoordSequence *line = GEOSCoordSeq_create_r(geos, (unsigned)rings.sizes[ring] + 1, 2);
    for (int i = 0; i <= rings.sizes[ring]; i++) {
      lam_vec2 point = lam_pose_to_world(pose, rings.points[i % rings.sizes[ring]]);
      GEOSCoordSeq_setXY_r(geos, line, (unsigned)i, point.x, point.y);
    }
    GEOSGeometry *polygon = GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, line), NULL, 0);
    assert_int_equal(GEOSisValid_r(geos, polygon), 1);
    GEOSGeometry *next = GEOSSymDifference_r(geos, whole, polygon);
    GEOSGeom_destroy_r(geos, whole);
    GEOSGeom_destroy_r(geos, polygon);
    whole = next;
  }
  return whole;
}

static void random_craters_in_tiled_terrain_agree_with_geos(void **state) {
  (void)state;
  enum { CRATERS = 400 };
  GEOSContextHandle_t geos = GEOS_init_r();
  stage s = stage_on_earth();
  lam_shape *shape = hills(3000, 60);
  GEOSGeometry *ground = to_geos(geos, shape, (lam_pose){0}), *craters[CRATERS];
  lam_body terrain = stage_fix(&s, shape, 0, 0, 0);
  test_random random = {8};
  for (int i = 0; i < CRATERS; i++) {
    lam_shape *crater = i % 2 ? prop_star(5, 0.4, 0.9) : prop_box(1, 1);
    lam_pose pose = {{random_between(&random, 0, 60), random_between(&random, -8, 2)}, 0};
    // Every other one is on a grid, so that edges coincide.
    pose.position = i % 2 ? pose.position : (lam_vec2){round(pose.position.x), round(pose.position.y)};
    craters[i] = to_geos(geos, crater, pose);
    take(&s, terrain, crater, pose.position.x, pose.position.y, &(lam_cut){.release = false});
  }
  assert_in_range(lam_body_parts(s.world, terrain, NULL, 0), 20, 400);
  assert_int_equal(lam_shape_from_body(s.world, terrain, &shape), LAM_OK);
  GEOSGeometry *list = GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, craters, CRATERS);
  GEOSGeometry *all = GEOSUnaryUnion_r(geos, list), *expected = GEOSDifference_r(geos, ground, all);
  GEOSGeometry *found = to_geos(geos, shape, (lam_pose){0}), *wrong = GEOSSymDifference_r(geos, expected, found);
  double error = 1, length = 0, found_length = 1;
  GEOSArea_r(geos, wrong, &error);
  GEOSLength_r(geos, expected, &length);
  GEOSLength_r(geos, found, &found_length);
  assert_near(error, 0, 1e-8);
  // No seam is left as a crack.
  assert_near(found_length, length, 1e-6);
  GEOSGeometry *geometries[6] = {ground, list, all, expected, found, wrong};
  for (int i = 0; i < 6; i++)
    GEOSGeom_destroy_r(geos, geometries[i]);
  GEOS_finish_r(geos);
  lam_shape_release(shape);
  stage_close(&s);
}

static void a_slab_of_many_tiles_comes_loose_as_one_body(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body terrain = stage_fix(&s, hills(3000, 60), 0, 0, 0), slab;
  double area = lam_body_mass(s.world, terrain).mass;
  assert_int_equal(lam_body_tile(s.world, terrain), LAM_OK);
  check_shape(&s, terrain, area, 1, 0);
  lam_cut cut = {.release = true, .bodies = &slab, .capacity = 1};
  take(&s, terrain, prop_box(0.5, 15), 40, 0, &cut);
  assert_int_equal(cut.count, 0);
  area -= cut.area;
  take(&s, terrain, prop_box(22, 1), 50, -7.5, &cut);
  assert_int_equal(cut.count, 1);
  assert_at_least(&s, lam_body_parts(s.world, slab, NULL, 0), 4);
  assert_near(lam_body_mass(s.world, slab).mass + lam_body_mass(s.world, terrain).mass, area - cut.area, 1e-8);
  double height = stage_centre(&s, slab).y;
  stage_run(&s, 2);
  assert_within(&s, height - stage_centre(&s, slab).y, 1, 0.01);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_sleeper_falls_into_the_pit_that_is_dug_under_it),
      cmocka_unit_test(slices_keep_mass_and_both_momenta),
      cmocka_unit_test(only_what_was_joined_comes_loose),
      cmocka_unit_test(adding_moves_the_centre_and_counts_no_mass_twice),
      cmocka_unit_test(random_craters_in_tiled_terrain_agree_with_geos),
      cmocka_unit_test(a_slab_of_many_tiles_comes_loose_as_one_body),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
