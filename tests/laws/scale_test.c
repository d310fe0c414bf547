// Units, distance from the origin and ratios of size make no difference.
#include "support/props.h"
#include "support/stage.h"

enum { CRATES = 5 };

// Drops a leaning column of crates, and writes where each ends, in crate widths.
static void drop_column(double scale, lam_vec2 origin, lam_vec2 *ends) {
  stage s = stage_on_earth();
  stage_name(&s, "scale %g at %g", scale, origin.x);
  s.frame.position = origin;
  lam_world_set_gravity(s.world, (lam_vec2){0, -10 * scale});
  stage_fix(&s, prop_box(30 * scale, 2 * scale), 0, -scale, 0);
  lam_body crates[CRATES];
  for (int i = 0; i < CRATES; i++)
    crates[i] = stage_add(&s, prop_box(scale, scale), 0.04 * i * scale, (2.5 + 1.6 * i) * scale, 0);
  stage_run(&s, 6);
  for (int i = 0; i < CRATES; i++) {
    lam_vec2 end = stage_centre(&s, crates[i]);
    ends[i] = (lam_vec2){end.x / scale, end.y / scale};
    assert_within(&s, ends[i].y, i + 0.5, 0.03);
    assert_false(lam_body_awake(s.world, crates[i]));
  }
  stage_close(&s);
}

static void check_column(double scale, lam_vec2 origin) {
  lam_vec2 plain[CRATES];
  lam_vec2 ends[CRATES];
  drop_column(1, (lam_vec2){0, 0}, plain);
  drop_column(scale, origin, ends);
  for (int i = 0; i < CRATES; i++) {
    assert_near(ends[i].x, plain[i].x, 0.01);
    assert_near(ends[i].y, plain[i].y, 0.001);
  }
}

static void any_unit_of_length_works(void **state) {
  (void)state;
  const double scales[] = {1e-4, 0.01, 100, 1e4};
  for (int i = 0; i < STAGE_COUNT(scales); i++)
    check_column(scales[i], (lam_vec2){0, 0});
}

static void a_scene_far_from_the_origin_behaves_the_same(void **state) {
  (void)state;
  check_column(1, (lam_vec2){1e4, -3e4});
  check_column(1, (lam_vec2){-1e7, 2e6});
  check_column(1, (lam_vec2){1e9, 1e9});
}

static void an_outline_far_from_its_own_origin_is_a_good_floor(void **state) {
  (void)state;
  const double far = 5e6;
  stage s = stage_on_earth();
  lam_vec2 corners[] = {{far - 9, far - 1}, {far + 9, far - 1}, {far + 9, far}, {far - 9, far}};
  stage_fix(&s, prop_polygon(corners, 4), 0, 0, 0);
  lam_body ell = stage_add(&s, prop_of_kind(PROP_ELL, 1), far, far + 1, 0.1);
  stage_run(&s, 3);
  assert_near(stage_bottom(&s, ell), far, 0.005);
  assert_near(stage_speed(&s, ell), 0, 1e-3);
  stage_close(&s);
}

static void drop_on_giant(lam_body_type type, double size) {
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s of %g on type %d", prop_name(kind), size, type);
    double giant_size = 1000 * size;
    stage_fix(&s, prop_box(3 * giant_size, giant_size), 0, -1.5 * giant_size, 0);
    lam_body giant = stage_add(&s, prop_box(giant_size, giant_size), 0, -giant_size / 2, 0);
    lam_body_set_type(s.world, giant, type);
    lam_body speck = stage_add(&s, prop_of_kind(kind, size), 0.3 * giant_size, 2 * size, 0.1);
    stage_run(&s, 3);
    double gap = stage_bottom(&s, speck) - (stage_bottom(&s, giant) + giant_size);
    assert_within(&s, gap / size, 0, 0.02);
    stage_close(&s);
  }
}

static void a_speck_rests_on_a_static_giant(void **state) {
  (void)state;
  drop_on_giant(LAM_STATIC, 1);
  drop_on_giant(LAM_STATIC, 0.02);
}

static void a_speck_rests_on_a_loose_giant(void **state) {
  (void)state;
  drop_on_giant(LAM_DYNAMIC, 1);
  drop_on_giant(LAM_DYNAMIC, 0.02);
}

static void a_giant_rests_on_static_specks(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_ROD; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s", prop_name(kind));
    lam_shape *speck = prop_of_kind(kind, 0.1);
    double top = lam_shape_bounds(speck, (lam_pose){0}).upper.y;
    stage_fix(&s, lam_shape_retain(speck), -30, 0, 0);
    stage_fix(&s, speck, 30, 0, 0);
    lam_body giant = stage_add(&s, prop_box(100, 20), 0, 10.5, 0);
    stage_run(&s, 3);
    assert_within(&s, stage_bottom(&s, giant), top, 0.005);
    assert_at_most(&s, stage_speed(&s, giant), 1e-3);
    stage_close(&s);
  }
}

static void a_speck_bounces_off_a_round_giant(void **state) {
  (void)state;
  stage s = stage_in_space();
  s.def.material = (lam_material){.density = 1, .restitution = 1};
  stage_add(&s, prop_disc(50), 0, 0, 0);
  // It meets the surface where that slopes at 45 degrees.
  lam_body speck = stage_throw(&s, stage_add(&s, prop_disc(0.05), -37, 50.05 * sqrt(0.5), 0), 4, 0, 0);
  stage_run(&s, 1);
  assert_near(stage_velocity(&s, speck).x, 0, 0.02);
  assert_near(stage_velocity(&s, speck).y, 4, 0.02);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_unit_of_length_works),
      cmocka_unit_test(a_scene_far_from_the_origin_behaves_the_same),
      cmocka_unit_test(an_outline_far_from_its_own_origin_is_a_good_floor),
      cmocka_unit_test(a_speck_rests_on_a_static_giant),
      cmocka_unit_test(a_speck_rests_on_a_loose_giant),
      cmocka_unit_test(a_giant_rests_on_static_specks),
      cmocka_unit_test(a_speck_bounces_off_a_round_giant),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
