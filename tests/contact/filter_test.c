// Filters, one-way parts, conveyors and rolling resistance.
#include "support/props.h"
#include "support/stage.h"

static lam_part part_of(stage *s, lam_body body) {
  lam_part part = {0};
  lam_body_parts(s->world, body, &part, 1);
  return part;
}

static void filters_decide_what_meets(void **state) {
  (void)state;
  const struct {
    lam_filter floor, crate;
    bool meet;
  } cases[] = {{{1, 2, 0}, {2, 1, 0}, true}, {{1, 2, 0}, {2, 2, 0}, false},   {{1, 1, 0}, {2, 1, 0}, false},
               {{1, 0, 3}, {1, 0, 3}, true}, {{1, 1, -3}, {1, 1, -3}, false}, {{1, 1, -3}, {1, 1, -4}, true}};
  for (int i = 0; i < STAGE_COUNT(cases); i++) {
    stage s = stage_on_earth();
    s.def.filter = cases[i].floor;
    stage_floor(&s);
    s.def.filter = cases[i].crate;
    lam_body crate = stage_add(&s, prop_box(1, 1), 0, 1, 0);
    stage_run(&s, 2);
    assert_int_equal(stage_centre(&s, crate).y > 0, cases[i].meet);
    stage_close(&s);
  }
}

static void a_new_filter_drops_a_sleeper(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body floor = stage_floor(&s);
  lam_body crate = stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  stage_run(&s, 2);
  assert_false(lam_body_awake(s.world, crate));
  lam_part_set_filter(s.world, part_of(&s, floor), (lam_filter){0});
  stage_run(&s, 1);
  assert_at_most(&s, stage_centre(&s, crate).y, -4);
  stage_close(&s);
}

static bool refuse(void *user, lam_part first, lam_part second) {
  (void)second;
  assert_int_equal(lam_part_destroy(user, first), LAM_ERROR_BUSY);
  lam_world_clear_error(user);
  return false;
}

static void the_callback_refuses_pairs_and_cannot_change_the_world(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  lam_body crate = stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  stage_run(&s, 2);
  lam_world_set_filter_callback(s.world, refuse, s.world);
  stage_run(&s, 1);
  assert_at_most(&s, stage_centre(&s, crate).y, -4);
  stage_close(&s);
}

static stage with_platform(lam_shape *shape) {
  stage s = stage_on_earth();
  s.def.one_way = (lam_vec2){0, 1};
  stage_fix(&s, shape, 0, 0, 0);
  s.def = lam_body_defaults();
  return s;
}

static void one_way_parts_let_bodies_up_and_not_down(void **state) {
  (void)state;
  const double speeds[] = {10, 40, 300};
  for (int i = 0; i < PROP_KINDS * 6; i++) {
    stage s = with_platform(i % 2 ? prop_cup(30, 3, 0.2) : prop_box(30, 0.1));
    double speed = speeds[i / 2 % 3];
    stage_name(&s, "%s at %g, platform %d", prop_name(i / 6), speed, i % 2);
    lam_body body = stage_throw(&s, stage_add(&s, prop_of_kind(i / 6, 1), 0, -2, 0.3), 0, speed, 0);
    for (int k = 1; stage_centre(&s, body).y < 2; k++) {
      stage_step(&s);
      assert_within(&s, stage_velocity(&s, body).y, speed - 10 * k * STAGE_DT, 1e-3);
      assert_int_equal(lam_world_stats(s.world).buried, 0);
    }
    stage_throw(&s, body, 0, -speed, 0);
    for (int k = 0; k < 30 && fabs(stage_centre(&s, body).x) < 10; k++) {
      stage_step(&s);
      assert_at_least(&s, stage_centre(&s, body).y, -0.05);
    }
    stage_close(&s);
  }
}

static void a_short_jump_falls_back(void **state) {
  (void)state;
  for (int i = 0; i < PROP_KINDS; i++) {
    stage s = with_platform(prop_box(10, 0.1));
    stage_name(&s, "%s", prop_name(i));
    lam_body body = stage_throw(&s, stage_add(&s, prop_of_kind(i, 1), 0, -2, 0.8), 0, sqrt(2 * 10 * 2.1), 0);
    if (i == PROP_CRATE) // A head that gets clear is not to hang it.
      stage_attach(&s, body, prop_disc(0.2), 0.5, 0.5);
    stage_run(&s, 2);
    assert_within(&s, stage_velocity(&s, body).y, sqrt(42) - 20, 1e-3);
    stage_close(&s);
  }
}

static void bodies_cross_the_seams_of_one_way_tiles(void **state) {
  (void)state;
  for (int kind = PROP_CRATE; kind <= PROP_DISC; kind++) {
    stage s = stage_on_earth();
    s.def.one_way = (lam_vec2){0, 1};
    for (int i = 0; i < 30; i++)
      stage_fix(&s, prop_box(1, 0.2), i, -0.1, 0);
    s.def = lam_body_defaults();
    s.def.material.friction = 0;
    lam_body body =
        stage_throw(&s, stage_add(&s, kind == PROP_DISC ? prop_disc(0.5) : prop_box(1, 1), 0, 0.5, 0), 5, 0, 0);
    stage_run(&s, 4);
    assert_within(&s, stage_bottom(&s, body), 0, 0.01);
    assert_within(&s, stage_velocity(&s, body).x, 5, 0.05);
    stage_close(&s);
  }
}

static void a_one_way_platform_holds_a_falling_pile(void **state) {
  (void)state;
  for (int trial = 0; trial < 4 && trial < test_trials(16); trial++) {
    int speed = 60 - 20 * trial;
    stage s = with_platform(prop_box(2000, 0.2));
    stage_name(&s, "at %d", speed);
    lam_body bodies[120];
    for (int i = 0, row = 0; i < STAGE_COUNT(bodies); i++, row = i / 10)
      bodies[i] = stage_throw(&s, stage_add(&s, prop_of_kind(i % PROP_KINDS, 1), 1.2 * (i % 10), 1 + 1.2 * row, i), 0,
                              -speed, 0);
    stage_run(&s, 4);
    for (int i = 0; i < STAGE_COUNT(bodies); i++)
      assert_at_least(&s, stage_centre(&s, bodies[i]).y, 0);
    stage_close(&s);
  }
}

static void a_conveyor_carries_a_crate(void **state) {
  (void)state;
  stage s = stage_on_earth();
  s.def.material.surface_speed = 2;
  stage_floor(&s);
  s.def = lam_body_defaults();
  lam_body crate = stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  stage_run(&s, 0.2);
  assert_within(&s, stage_velocity(&s, crate).x, 0.6 * 10 * 0.2, 0.05);
  stage_run(&s, 2);
  assert_within(&s, stage_velocity(&s, crate).x, 2, 0.01);
  stage_close(&s);
}

// A disc slows at 2/3 g length / radius.
static void rolling_resistance_stops_a_ball(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  s.def.material.rolling_resistance = 0.05;
  lam_body ball = stage_throw(&s, stage_add(&s, prop_disc(0.5), 0, 0.5, 0), 4, 0, -8);
  stage_run(&s, 3);
  assert_within(&s, stage_velocity(&s, ball).x, 2, 0.02);
  stage_run(&s, 4.5);
  assert_false(lam_body_awake(s.world, ball));
  assert_within(&s, stage_centre(&s, ball).x, 12, 0.12);
  stage_close(&s);
}

// It holds while the slope is below length / radius.
static void rolling_resistance_holds_a_ball_on_a_slope(void **state) {
  (void)state;
  for (int steep = 0; steep < 2; steep++) {
    stage s = stage_on_earth();
    s.frame.angle = steep ? 0.12 : 0.08;
    stage_floor(&s);
    s.def.material.rolling_resistance = 0.05;
    lam_body ball = stage_add(&s, prop_disc(0.5), 0, 0.5, 0);
    stage_run(&s, 3);
    assert_int_equal(lam_body_awake(s.world, ball), steep);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(filters_decide_what_meets),
                                     cmocka_unit_test(a_new_filter_drops_a_sleeper),
                                     cmocka_unit_test(the_callback_refuses_pairs_and_cannot_change_the_world),
                                     cmocka_unit_test(one_way_parts_let_bodies_up_and_not_down),
                                     cmocka_unit_test(a_short_jump_falls_back),
                                     cmocka_unit_test(bodies_cross_the_seams_of_one_way_tiles),
                                     cmocka_unit_test(a_one_way_platform_holds_a_falling_pile),
                                     cmocka_unit_test(a_conveyor_carries_a_crate),
                                     cmocka_unit_test(rolling_resistance_stops_a_ball),
                                     cmocka_unit_test(rolling_resistance_holds_a_ball_on_a_slope)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
