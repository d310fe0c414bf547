// What moves a body: gravity, forces, impulses, damping, locks, kinematic bodies and the materials of its parts.
#include "support/props.h"
#include "support/stage.h"

static void free_fall_is_exact(void **state) {
  (void)state;
  const double scales[] = {1, 0, -0.5, 3};
  for (int i = 0; i < STAGE_COUNT(scales); i++) {
    stage s = stage_on_earth();
    s.def.gravity_scale = scales[i];
    lam_body body = stage_throw(&s, stage_add(&s, prop_of_kind(PROP_ELL, 1), 1, 2, 0), 3, 7, 5);
    lam_vec2 start = stage_centre(&s, body);
    stage_run(&s, 2);
    assert_near(stage_centre(&s, body).x, start.x + 6, 1e-9);
    assert_near(stage_centre(&s, body).y, start.y + 14 - 20 * scales[i], 1e-9);
    assert_near(stage_velocity(&s, body).y, 7 - 20 * scales[i], 1e-9);
    assert_near(stage_angle(&s, body), 10, 1e-9);
    stage_close(&s);
  }
}

// Mass 6 and inertia 5, centred on (4, 1).
static lam_body add_slab(stage *s) {
  s->def.material.density = 2;
  return stage_add(s, prop_box(3, 1), 4, 1, 0);
}

static void assert_motion(stage *s, lam_body body, double vx, double vy, double spin) {
  assert_near(stage_velocity(s, body).x, vx, 1e-9);
  assert_near(stage_velocity(s, body).y, vy, 1e-9);
  assert_near(stage_spin(s, body), spin, 1e-9);
}

static void forces_add_up_and_last_one_step(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = add_slab(&s);
  lam_body_apply_force(s.world, body, (lam_vec2){360, 0});
  lam_body_apply_force_at(s.world, body, (lam_vec2){0, 720}, (lam_vec2){5, 1});
  lam_body_apply_torque(s.world, body, -120);
  assert_motion(&s, body, 0, 0, 0);
  for (int i = 0; i < 3; i++) {
    stage_step(&s);
    assert_motion(&s, body, 1, 2, 2);
  }
  stage_close(&s);
}

static void impulses_act_at_once(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = add_slab(&s);
  lam_body_apply_impulse(s.world, body, (lam_vec2){6, -12});
  assert_motion(&s, body, 1, -2, 0);
  lam_body_apply_impulse_at(s.world, body, (lam_vec2){30, 0}, (lam_vec2){4, 1.5});
  assert_motion(&s, body, 6, -2, -3);
  lam_body_apply_angular_impulse(s.world, body, 20);
  assert_motion(&s, body, 6, -2, 1);
  stage_close(&s);
}

static void damping_decays_exponentially(void **state) {
  (void)state;
  stage s = stage_on_earth();
  s.def.linear_damping = 2;
  s.def.angular_damping = 0.5;
  lam_body body = stage_throw(&s, add_slab(&s), 8, 0, 3);
  stage_run(&s, 1);
  assert_near(stage_velocity(&s, body).x, 8 * exp(-2), 1e-5);
  assert_near(stage_velocity(&s, body).y, -5 * (1 - exp(-2)), 1e-5);
  assert_near(stage_spin(&s, body), 3 * exp(-0.5), 1e-5);
  lam_body_set_linear_damping(s.world, body, 1e4);
  stage_step(&s);
  assert_near(stage_velocity(&s, body).x, 0, 1e-5);
  stage_close(&s);
}

static void a_locked_body_balances_on_its_corner_until_unlocked(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  s.def.lock_rotation = true;
  lam_body crate = stage_add(&s, prop_box(1, 1), 0, 2, 0.4);
  lam_body_apply_angular_impulse(s.world, crate, 5);
  stage_run(&s, 3);
  assert_near(stage_angle(&s, crate), 0.4, 0);
  assert_near(stage_bottom(&s, crate), 0, 0.005);
  lam_body_set_rotation_locked(s.world, crate, false);
  stage_run(&s, 3);
  assert_near(stage_angle(&s, crate), 0, 0.005);
  stage_close(&s);
}

static void a_kinematic_body_keeps_its_course(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_fix(&s, prop_box(1, 3), 2, 0, 0);
  lam_body body = stage_drive(&s, stage_add(&s, prop_box(1, 1), 0, 0, 0), 2, 0, 1);
  s.def.material.density = 100;
  stage_add(&s, prop_disc(0.5), 0, 1.2, 0);
  lam_body_apply_impulse(s.world, body, (lam_vec2){0, 50});
  stage_run(&s, 2);
  assert_motion(&s, body, 2, 0, 1);
  assert_near(stage_centre(&s, body).x, 4, 1e-9);
  assert_near(stage_centre(&s, body).y, 0, 1e-9);
  stage_close(&s);
}

static void a_platform_wakes_and_carries_its_load(void **state) {
  (void)state;
  const lam_vec2 velocities[] = {{1.5, 0}, {0, 2}, {-1, -1}, {0.01, 0}};
  for (int i = 0; i < STAGE_COUNT(velocities); i++) {
    stage s = stage_on_earth();
    stage_name(&s, "velocity %d", i);
    lam_body platform = stage_drive(&s, stage_add(&s, prop_box(6, 0.4), 0, -0.2, 0), 0, 0, 0);
    lam_body crate = stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
    stage_run(&s, 2);
    stage_throw(&s, platform, velocities[i].x, velocities[i].y, 0);
    stage_run(&s, 3);
    assert_within(&s, stage_velocity(&s, crate).x, velocities[i].x, 1e-3);
    assert_within(&s, stage_velocity(&s, crate).y, velocities[i].y, 1e-3);
    assert_within(&s, stage_centre(&s, crate).y - stage_centre(&s, platform).y, 0.7, 0.005);
    stage_close(&s);
  }
}

static void each_part_has_its_own_material(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body ground = stage_fix(&s, NULL, 0, -0.5, 0);
  s.def.material.friction = 0;
  stage_attach(&s, ground, prop_box(20, 1), -20, 0);
  s.def.material.friction = 0.6;
  stage_attach(&s, ground, prop_box(20, 1), 0, 0);
  s.def.material.restitution = 1;
  stage_attach(&s, ground, prop_box(20, 1), 20, 0);
  s.def = lam_body_defaults();
  lam_body on_ice = stage_throw(&s, stage_add(&s, prop_box(1, 0.4), -25, 0.2, 0), 3, 0, 0);
  lam_body on_stone = stage_throw(&s, stage_add(&s, prop_box(1, 0.4), 0, 0.2, 0), 3, 0, 0);
  lam_body on_rubber = stage_add(&s, prop_disc(0.5), 20, 5.5, 0);
  stage_run(&s, 2);
  assert_near(stage_velocity(&s, on_ice).x, 3, 0.003);
  assert_near(stage_centre(&s, on_stone).x, 3.0 * 3 / (2 * 0.6 * 10), 0.015);
  assert_near(stage_bottom(&s, on_rubber), 5, 0.05);
  stage_close(&s);
}

static void a_dense_part_decides_whether_a_body_tips(void **state) {
  (void)state;
  for (int side = -1; side <= 1; side += 2) {
    stage s = stage_on_earth();
    stage_fix(&s, prop_box(10, 2), -5, -1, 0);
    lam_body plank = stage_add(&s, prop_box(4, 0.2), -0.5 * side, 0.1, 0);
    s.def.material.density = 20;
    stage_attach(&s, plank, prop_disc(0.25), 1.5 * side, 0.35);
    stage_run(&s, 3);
    if (side < 0)
      assert_within(&s, stage_angle(&s, plank), 0, 0.01);
    else
      assert_at_most(&s, stage_centre(&s, plank).y, -1);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(free_fall_is_exact),
      cmocka_unit_test(forces_add_up_and_last_one_step),
      cmocka_unit_test(impulses_act_at_once),
      cmocka_unit_test(damping_decays_exponentially),
      cmocka_unit_test(a_locked_body_balances_on_its_corner_until_unlocked),
      cmocka_unit_test(a_kinematic_body_keeps_its_course),
      cmocka_unit_test(a_platform_wakes_and_carries_its_load),
      cmocka_unit_test(each_part_has_its_own_material),
      cmocka_unit_test(a_dense_part_decides_whether_a_body_tips),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
