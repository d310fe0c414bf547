// Bodies that are taken out of the simulation and put back, and bodies that may not sleep.
#include "support/stage.h"

static lam_body crate(stage *s, double x, double y) {
  lam_shape *shape;
  assert_int_equal(lam_shape_box(1, 1, &shape, NULL), LAM_OK);
  return stage_add(s, shape, x, y, 0);
}

static void enable(stage *s, lam_body body, bool enabled) {
  assert_int_equal(lam_body_set_enabled(s->world, body, enabled), LAM_OK);
  assert_int_equal(lam_body_enabled(s->world, body), enabled);
}

static void what_rests_on_a_disabled_body_falls_through_it(void **state) {
  (void)state;
  for (lam_body_type type = LAM_DYNAMIC; type <= LAM_STATIC; type++) {
    stage s = stage_on_earth();
    stage_name(&s, "type %d", type);
    stage_floor(&s);
    lam_body lower = crate(&s, 0, 0.5), upper = crate(&s, 0, 1.5);
    lam_body_set_type(s.world, lower, type);
    lam_part part;
    lam_body_parts(s.world, lower, &part, 1);
    lam_part_set_contact_events(s.world, part, true);
    stage_run(&s, 2);
    assert_false(lam_body_awake(s.world, upper));
    enable(&s, lower, false);
    assert_int_equal(lam_world_query_point(s.world, (lam_vec2){0, 0.5}, NULL, NULL, 0), 0);
    stage_step(&s);
    assert_int_equal(lam_world_contact_events(s.world).end_count, type == LAM_DYNAMIC ? 2 : 1);
    stage_run(&s, 1);
    assert_within(&s, stage_centre(&s, upper).y, 0.5, 0.01);
    assert_within(&s, stage_centre(&s, lower).y, 0.5, 0.01);
    enable(&s, lower, true);
    stage_run(&s, 3);
    assert_at_most(&s, stage_overlap(&s, lower, upper), 0.01);
    stage_close(&s);
  }
}

static void a_disabled_body_keeps_its_velocity_and_takes_no_push(void **state) {
  (void)state;
  stage s = stage_in_space();
  s.def.enabled = false;
  lam_body body = stage_throw(&s, crate(&s, 0, 0), 2, 0, 0);
  lam_body_apply_impulse(s.world, body, (lam_vec2){0, 5});
  lam_body_apply_force(s.world, body, (lam_vec2){0, 5});
  stage_run(&s, 1);
  assert_int_equal(lam_world_stats(s.world).awake_bodies, 0);
  assert_near(stage_centre(&s, body).x, 0, 0);
  enable(&s, body, true);
  stage_run(&s, 1);
  assert_near(stage_centre(&s, body).x, 2, 1e-9);
  assert_near(stage_centre(&s, body).y, 0, 0);
  stage_close(&s);
}

static void a_joint_holds_only_while_both_bodies_are_enabled(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body hook = crate(&s, 0, 5), load = crate(&s, 0, 3);
  lam_body_set_type(s.world, hook, LAM_STATIC);
  lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
  def.bodies[0] = hook, def.bodies[1] = load, def.anchor = (lam_vec2){0, 4};
  assert_true(lam_joint_exists(s.world, lam_joint_create(s.world, &def)));
  stage_run(&s, 2);
  enable(&s, hook, false);
  stage_run(&s, 0.5);
  assert_near(stage_centre(&s, load).y, 3 - 1.25, 0.01);
  enable(&s, hook, true);
  stage_run(&s, 3);
  assert_near(stage_centre(&s, load).y, 3, 0.01);
  stage_close(&s);
}

static void a_disabled_fluid_neither_lifts_nor_senses(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body swimmer = crate(&s, 0, 0);
  lam_shape *pool;
  assert_int_equal(lam_shape_box(10, 10, &pool, NULL), LAM_OK);
  s.def.fluid.density = 2;
  lam_body water = stage_fix(&s, pool, 0, -5, 0);
  stage_run(&s, 3);
  assert_false(lam_body_awake(s.world, swimmer));
  enable(&s, water, false);
  stage_step(&s);
  assert_int_equal(lam_world_sensor_events(s.world).end_count, 1);
  stage_run(&s, 0.5);
  assert_near(stage_velocity(&s, swimmer).y, -10 * (0.5 + STAGE_DT), 1e-6);
  stage_close(&s);
}

static void a_body_that_cannot_sleep_keeps_only_its_own_stack_awake(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  lam_body lower = crate(&s, 0, 0.5), apart = crate(&s, 5, 0.5);
  s.def.can_sleep = false;
  lam_body upper = crate(&s, 0, 1.5);
  stage_run(&s, 2);
  assert_true(lam_body_awake(s.world, lower) && !lam_body_awake(s.world, apart));
  assert_false(lam_body_can_sleep(s.world, upper));
  assert_int_equal(lam_body_set_can_sleep(s.world, upper, true), LAM_OK);
  stage_run(&s, 2);
  assert_false(lam_body_awake(s.world, lower));
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(what_rests_on_a_disabled_body_falls_through_it),
      cmocka_unit_test(a_disabled_body_keeps_its_velocity_and_takes_no_push),
      cmocka_unit_test(a_joint_holds_only_while_both_bodies_are_enabled),
      cmocka_unit_test(a_disabled_fluid_neither_lifts_nor_senses),
      cmocka_unit_test(a_body_that_cannot_sleep_keeps_only_its_own_stack_awake),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
