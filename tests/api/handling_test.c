// Bounds, velocities at a point, moving to a target, and explosions.
#include "support/stage.h"

static lam_shape *slab(double width, double height) {
  lam_shape *shape;
  assert_int_equal(lam_shape_box(width, height, &shape, NULL), LAM_OK);
  return shape;
}

static void bounds_and_point_velocity(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_add(&s, slab(2, 2), 5, 0, STAGE_PI / 2);
  stage_attach(&s, body, slab(2, 2), 4, 0);
  lam_bounds box = lam_body_bounds(s.world, body);
  assert_near(box.lower.x, 4, 1e-6);
  assert_near(box.upper.y, 5, 1e-6);
  stage_throw(&s, body, 1, 0, 3);
  lam_vec2 velocity = lam_body_velocity_at(s.world, body, (lam_vec2){6, 4});
  assert_near(velocity.x, -5, 1e-9);
  assert_near(velocity.y, 3, 1e-9);
  assert_true(lam_body_equal(body, body) && !lam_body_equal(body, (lam_body){0}));
  stage_close(&s);
}

static void a_body_reaches_its_target_the_shorter_way(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body body = stage_add(&s, slab(1, 1), 0, 0, 0);
  stage_attach(&s, body, slab(1, 1), 3, 0);
  stage_drive(&s, body, 0, 0, 0);
  assert_int_equal(lam_body_move_to(s.world, body, (lam_pose){{1, 2}, 2 * STAGE_PI - 0.5}, STAGE_DT), LAM_OK);
  stage_step(&s);
  lam_pose pose = lam_body_pose(s.world, body);
  assert_near(pose.position.x, 1, 1e-5);
  assert_near(pose.position.y, 2, 1e-5);
  assert_near(pose.angle, -0.5, 1e-5);
  stage_close(&s);
}

static void mass_scales_inertia_and_keeps_the_centre(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_add(&s, slab(1, 1), 0, 0, 0);
  stage_attach(&s, body, slab(2, 1), 3, 0);
  lam_mass before = lam_body_mass(s.world, body);
  assert_int_equal(lam_body_set_mass(s.world, body, 12), LAM_OK);
  lam_mass after = lam_body_mass(s.world, body);
  assert_near(after.mass, 12, 1e-9);
  assert_near(after.inertia, 4 * before.inertia, 1e-9);
  assert_near(after.centre.x, before.centre.x, 1e-9);
  stage_close(&s);
}

static void a_given_mass_outlasts_changes_to_the_parts(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_add(&s, slab(2, 2), 5, 0, 0);
  assert_int_equal(lam_body_override_mass(s.world, body, &(lam_mass){10, {0, -1}, 4}), LAM_OK);
  stage_attach(&s, body, slab(2, 2), 2, 0);
  assert_true(lam_body_mass_overridden(s.world, body));
  assert_near(lam_body_pose(s.world, body).position.y, 0, 1e-12);
  assert_near(stage_centre(&s, body).y, -1, 1e-12);
  assert_int_equal(lam_body_set_mass(s.world, body, 20), LAM_OK);
  lam_body_apply_impulse_at(s.world, body, (lam_vec2){20, 0}, (lam_vec2){5, 0});
  assert_near(stage_velocity(&s, body).x, 1, 1e-12);
  assert_near(stage_spin(&s, body), -2.5, 1e-12);
  assert_int_equal(lam_body_override_mass(s.world, body, &(lam_mass){1, {0, 0}, 0}), LAM_ERROR_ARGUMENT);
  lam_world_clear_error(s.world);
  assert_int_equal(lam_body_override_mass(s.world, body, NULL), LAM_OK);
  assert_near(lam_body_mass(s.world, body).mass, 8, 1e-12);
  assert_near(stage_centre(&s, body).x, 6, 1e-12);
  stage_close(&s);
}

static void a_weighted_disc_rolls_its_heavy_side_down(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  lam_shape *disc;
  assert_int_equal(lam_shape_circle(1, &disc, NULL), LAM_OK);
  s.def.angular_damping = 4;
  lam_body body = stage_add(&s, disc, 0, 1, 1);
  assert_int_equal(lam_body_override_mass(s.world, body, &(lam_mass){1, {0, -0.5}, 0.5}), LAM_OK);
  stage_run(&s, 10);
  assert_near(stage_angle(&s, body), 0, 0.02);
  assert_near(lam_body_pose(s.world, body).position.x, 1, 0.03);
  stage_close(&s);
}

static void an_explosion_follows_width_distance_and_mask(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body facing = stage_add(&s, slab(1, 2), 5, 0, 0), edge_on = stage_add(&s, slab(1, 2), 0, -5, 0);
  lam_body distant = stage_add(&s, slab(1, 2), -11, 0, 0);
  s.def.filter.category = 2;
  lam_body masked = stage_add(&s, slab(1, 2), 0, 5, 0);
  assert_int_equal(lam_world_explode(s.world, (lam_vec2){0, 0}, 10, 8, 1), LAM_OK);
  assert_near(stage_velocity(&s, facing).x, 4, 1e-6);
  assert_near(stage_velocity(&s, edge_on).y, -2, 1e-6);
  assert_near(stage_speed(&s, distant) + stage_speed(&s, masked), 0, 0);
  stage_close(&s);
}

static void bad_input_is_refused(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body floor = stage_floor(&s);
  s.def.material.density = 0;
  lam_body body = stage_add(&s, slab(1, 1), 0, 5, 0);
  assert_int_equal(lam_body_move_to(s.world, floor, (lam_pose){0}, 1), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_body_move_to(s.world, body, (lam_pose){0}, 0), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_body_set_mass(s.world, body, 1), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_body_set_mass(s.world, (lam_body){0}, 1), LAM_ERROR_STALE);
  assert_int_equal(lam_world_explode(s.world, (lam_vec2){NAN, 0}, 1, 1, 1), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_world_explode(NULL, (lam_vec2){0, 0}, 1, 1, 1), LAM_ERROR_ARGUMENT);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bounds_and_point_velocity),
      cmocka_unit_test(a_body_reaches_its_target_the_shorter_way),
      cmocka_unit_test(mass_scales_inertia_and_keeps_the_centre),
      cmocka_unit_test(a_given_mass_outlasts_changes_to_the_parts),
      cmocka_unit_test(a_weighted_disc_rolls_its_heavy_side_down),
      cmocka_unit_test(an_explosion_follows_width_distance_and_mask),
      cmocka_unit_test(bad_input_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
