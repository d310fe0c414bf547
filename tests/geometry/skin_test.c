// The outlines that collisions use: the details and the skin.
#include "oracle.h"

static double distance_to(const lam_outline *outline, lam_vec2 point) {
  return vec_length(vec_sub(lam_outline_nearest(outline, point, NULL), point));
}

static void check_details(const lam_shape *shape) {
  const lam_outline *truth = lam_true_outline(shape);
  assert_near(shape->details[shape->detail_count - 1].tolerance, 0, 0);
  GEOSGeom_destroy_r(geos, outline_geometry(truth));
  for (int i = 0; i + 1 < shape->detail_count; i++) {
    const lam_detail *detail = &shape->details[i];
    assert_true(detail->tolerance <= (i ? detail[-1].tolerance / 4 : shape->skin_width / 10));
    assert_true(detail->outline.count <= (i ? 0.5 : 0.75) * truth->count);
    assert_int_equal(detail->outline.ring_count, truth->ring_count);
    assert_int_equal(detail->outline.hole_count, truth->hole_count);
    GEOSGeom_destroy_r(geos, outline_geometry(&detail->outline));
    for (int j = 0; j < truth->count; j++)
      assert_true(distance_to(&detail->outline, truth->points[j]) <= detail->tolerance + 1e-14 * shape->radius);
  }
}

static void check_skin(const lam_shape *shape) {
  const lam_outline *core = &shape->details[0].outline, *skin = &shape->skin;
  double width = shape->skin_width, gap = NAN;
  GEOSGeometry *inner = outline_geometry(core), *outer = outline_geometry(skin), *rim = GEOSBoundary_r(geos, outer);
  assert_int_equal(GEOSContains_r(geos, outer, inner), 1);
  assert_true(GEOSDistanceIndexed_r(geos, rim, inner, &gap));
  assert_true(gap >= 0.989 * width);
  for (int i = 0; i < skin->count; i++) {
    lam_vec2 point = skin->points[i], next = skin->points[skin->next[i]];
    // The longest mitre reaches 1 / cos(50 degrees).
    assert_near(vec_length(vec_sub(shape->cores[i], point)), 1.28 * width, 0.3 * width);
    assert_near(vec_length(vec_sub(shape->cores[i], point)), distance_to(core, point), 1e-9 * width);
    assert_near(distance_to(core, shape->cores[i]), 0, 1e-9 * width);
    assert_true(distance_to(core, vec_lerp(point, next, 0.5)) <= 1.58 * width);
    assert_true(vec_length(vec_sub(next, point)) > 1e-5 * width);
    assert_int_not_equal(lam_orientation(point, next, skin->points[skin->next[skin->next[i]]]), 0);
  }
  GEOSGeom_destroy_r(geos, inner);
  GEOSGeom_destroy_r(geos, outer);
  GEOSGeom_destroy_r(geos, rim);
}

// Uses up the rings.
static lam_shape *checked_shape(lam_region *rings, lam_fill fill) {
  lam_shape *shape = shape_of(rings, fill);
  lam_region_release(&heap, rings);
  check_details(shape);
  check_skin(shape);
  return shape;
}

static void corners_are_mitred_or_cut_square(void **state) {
  (void)state;
  lam_shape *shape;
  assert_int_equal(lam_shape_box(2, 1, &shape, NULL), LAM_OK);
  assert_int_equal(shape->detail_count, 1);
  assert_int_equal(shape->skin.count, 4);
  assert_near(shape->skin_width, 0.005 * sqrt(2), 1e-17);
  for (int i = 0; i < 4; i++) {
    assert_near(fabs(shape->skin.points[i].x), 1 + shape->skin_width, 1e-15);
    assert_near(fabs(shape->skin.points[i].y), 0.5 + shape->skin_width, 1e-15);
    assert_near(fabs(shape->cores[i].x), 1, 0);
  }
  lam_shape_release(shape);

  // The base turns by 96 degrees at each end, and the tip by 169.
  assert_int_equal(lam_shape_polygon((lam_vec2[]){{0, -1}, {10, 0}, {0, 1}}, 3, &shape, NULL), LAM_OK);
  assert_int_equal(shape->skin.count, 4);
  assert_near(shape->skin.bounds.upper.x, shape->bounds.upper.x + shape->skin_width, 1e-14);
  check_skin(shape);
  lam_shape_release(shape);
}

static void curves_get_few_and_even_edges(void **state) {
  (void)state;
  test_random random = {1};
  lam_region rings = {0};
  add_star(&rings, &random, vec(0, 0), 1, 1, 20000);
  lam_shape *shape = checked_shape(&rings, LAM_FILL_EVEN_ODD);
  const lam_outline *coarse = &shape->details[0].outline;
  assert_true(shape->detail_count >= 4);
  assert_in_range(coarse->count, 75, 76); // A chord over an angle a strays by a^2 / 8.
  assert_int_equal(shape->skin.count, coarse->count);
  for (int i = 0; i < coarse->count; i++) {
    double length = vec_length(vec_sub(coarse->points[coarse->next[i]], coarse->points[i]));
    assert_near(length * coarse->count / (2 * LAM_PI), 1, 0.2);
  }
  lam_shape_release(shape);
}

static void sharp_corners_are_kept(void **state) {
  (void)state;
  for (int sides = 3; sides <= 10; sides++) {
    lam_region rings = {0};
    start_ring(&rings);
    for (int i = 137; i < sides * 400 + 137; i++) {
      int side = i / 400;
      lam_vec2 from = lam_direction(2 * LAM_PI * side / sides), to = lam_direction(2 * LAM_PI * (side + 1) / sides);
      double along = i % 400 / 400.0;
      add_point(&rings, vec_scale(1 - 0.05 * along * (1 - along), vec_lerp(from, to, along)));
    }
    lam_shape *shape = checked_shape(&rings, LAM_FILL_EVEN_ODD);
    int corners = 0;
    for (int i = 0; i < shape->details[0].outline.count; i++)
      corners += vec_length(shape->details[0].outline.points[i]) > 1 - 1e-12;
    assert_int_equal(corners, sides);
    lam_shape_release(shape);
  }
}

static void inlets_and_small_holes_close_and_hairs_are_covered(void **state) {
  (void)state;
  lam_region rings = {0};
  add_box(&rings, 0, 0, 10, 10);
  add_box(&rings, 2, 5, 2.05, 10);
  add_box(&rings, 5, 5, 5.06, 5.06);
  add_box(&rings, 10, 3, 15, 3 + 1e-9);
  lam_shape *shape = checked_shape(&rings, LAM_FILL_EVEN_ODD);
  assert_int_equal(shape->skin.ring_count, 1);
  assert_int_equal(shape->skin.count, 8);
  lam_shape_release(shape);
}

// Chords of the coast would pass over the specks on both its sides, and through the far side of the thin hoop.
static void details_keep_clear_of_near_rings(void **state) {
  (void)state;
  test_random random = {2};
  lam_region rings = {0};
  add_star(&rings, &random, vec(0, 0), 1, 1, 5000);
  for (int i = 0; i < 30; i++)
    add_star(&rings, &random, vec_scale(i % 2 ? 0.9999 : 1.0001, lam_direction(i)), 1e-5, 2e-5, 5);
  add_star(&rings, &random, vec(0, 0), 0.3, 0.3, 3000);
  add_star(&rings, &random, vec(0, 0), 0.30002, 0.30002, 2900);
  lam_shape *shape = checked_shape(&rings, LAM_FILL_EVEN_ODD);
  assert_in_range(shape->details[0].outline.count, 100, 2000);
  lam_shape_release(shape);
}

static void jagged_outlines_have_true_skins(void **state) {
  (void)state;
  for (int seed = 1; seed <= test_trials(24); seed++) {
    test_random random = {(uint64_t)seed};
    lam_region rings = {0};
    double depth = ldexp(0.9, -random_below(&random, 13));
    add_star(&rings, &random, vec(0, 0), 1 - depth, 1, 10 + random_below(&random, 1500));
    // A walk that crosses itself and the coast, in steps near the skin's width.
    start_ring(&rings);
    lam_vec2 point = {1, 0};
    double step = ldexp(0.1, -random_below(&random, 8));
    for (int i = random_below(&random, 300); i > 0; i--) {
      point = vec_step(point, step,
                       lam_direction(seed % 2 ? random_between(&random, 0, 7) : LAM_PI / 2 * random_below(&random, 4)));
      add_point(&rings, point);
    }
    lam_shape_release(checked_shape(&rings, seed % 3 ? LAM_FILL_EVEN_ODD : LAM_FILL_NONZERO));
  }
}

static void tiles_that_touch_have_true_skins(void **state) {
  (void)state;
  for (int seed = 1; seed <= test_trials(10); seed++) {
    test_random random = {(uint64_t)seed};
    lam_region rings = {0};
    for (int x = 0; x < 12; x++)
      for (int y = 0; y < 12; y++)
        if (random_below(&random, 5) < 3)
          add_box(&rings, 0.1 * x, 0.1 * y, 0.1 * (x + 1), 0.1 * (y + 1));
    int tiles = rings.sizes.count;
    lam_shape *shape = checked_shape(&rings, LAM_FILL_NONZERO);
    assert_near(shape->area, 0.01 * tiles, 1e-14);
    lam_shape_release(shape);
  }
}

// Grown in one stage, the curves about these specks would cross a million times.
static void a_dense_cloud_is_grown_in_stages(void **state) {
  (void)state;
  test_random random = {4};
  lam_region rings = {0};
  add_box(&rings, 0, 0, 10, 10);
  for (int x = 0; x < 32; x++)
    for (int y = 0; y < 32; y++)
      add_star(&rings, &random, vec(11 + 0.001 * x, 0.001 * y), 1e-4, 4e-4, 3);
  lam_shape *shape = checked_shape(&rings, LAM_FILL_EVEN_ODD);
  assert_int_equal(shape->skin.ring_count, 2);
  assert_in_range(shape->skin.count, 8, 200);
  lam_shape_release(shape);
}

// Every edge is long and lies inside all the outer turns, which is the worst case for a search by boxes.
static void a_long_spiral_keeps_its_turns_apart(void **state) {
  (void)state;
  const int corners = 20000;
  lam_region rings = {0};
  start_ring(&rings);
  for (int i = 0; i < 2 * corners; i++) {
    int corner = i < corners ? i : 2 * corners - 1 - i;
    add_point(&rings,
              vec_scale(corner / 4.0 + (i < corners ? 1.5 : 1), lam_direction(0.3 + LAM_PI / 2 * (corner % 4))));
  }
  lam_shape *shape = shape_of(&rings, LAM_FILL_EVEN_ODD);
  assert_int_equal(shape->skin.ring_count, 1);
  assert_in_range(shape->skin.count, 2 * corners, 2 * corners + 2);
  for (int i = 0; i < shape->skin.count; i++)
    assert_near(vec_length(vec_sub(shape->skin.points[i], shape->cores[i])) / shape->skin_width, 1.28, 0.3);
  lam_shape_release(shape);
  lam_region_release(&heap, &rings);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(corners_are_mitred_or_cut_square),
      cmocka_unit_test(curves_get_few_and_even_edges),
      cmocka_unit_test(sharp_corners_are_kept),
      cmocka_unit_test(inlets_and_small_holes_close_and_hairs_are_covered),
      cmocka_unit_test(details_keep_clear_of_near_rings),
      cmocka_unit_test(jagged_outlines_have_true_skins),
      cmocka_unit_test(tiles_that_touch_have_true_skins),
      cmocka_unit_test(a_dense_cloud_is_grown_in_stages),
      cmocka_unit_test(a_long_spiral_keeps_its_turns_apart),
  };
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
