// Changing settings, y down, mixing, accuracy, starting asleep, drifting and reading poses.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

static void set(stage *s, lam_world_def def) { assert_int_equal(lam_world_set_settings(s->world, &def), LAM_OK); }

static void with_y_down_art_gravity_conveyors_and_characters_agree_with_the_screen(void **state) {
  (void)state;
  lam_world_def def = lam_world_defaults();
  def.y_down = true;
  stage s = stage_open(&def);
  const uint8_t map[] = {1, 0, 0, 0, 1, 1, 1, 1};
  lam_tiles tiles = {.solid = map, .columns = 4, .rows = 2, .tile_width = 10, .tile_height = 2};
  lam_shape *shape, *scaled;
  lam_shape_from_tiles(&tiles, &shape, NULL);
  lam_shape_transform(shape, (lam_affine){.x = {2, 0}, .y = {0, 2}}, &scaled, NULL);
  s.def.shape = scaled;
  assert_false(lam_body_exists(s.world, lam_body_create(s.world, &s.def)));
  assert_string_equal(
      lam_world_error(s.world)->message,
      "lam_body_create: the world has y down, and would show this shape upside down; trace it with y_down");
  lam_world_clear_error(s.world);
  lam_shape_release(shape), lam_shape_release(scaled);

  tiles.y_down = true;
  lam_shape_from_tiles(&tiles, &shape, NULL);
  s.def.material.surface_speed = 1;
  stage_fix(&s, shape, 0, 0, 0);
  s.def.material.surface_speed = 0;
  lam_body crate = stage_add(&s, prop_box(1, 1), 30, 1, 0);
  lam_character_def walker = lam_character_defaults();
  walker.shape = shape = prop_box(1, 1);
  lam_character heroes[2] = {{.pose.position = {15, 1}}, {.pose.position = {20, 1}}};
  for (int i = 0; i < 240; i++) {
    if (i % 2 == 0)
      stage_step(&s);
    walker.mass = i % 2;
    heroes[i % 2].velocity = vec(2, heroes[i % 2].velocity.y + 10 * STAGE_DT);
    assert_int_equal(lam_character_move(s.world, &walker, &heroes[i % 2], STAGE_DT), LAM_OK);
  }
  assert_within(&s, stage_centre(&s, crate).y, 1.5, 0.002);
  assert_within(&s, stage_velocity(&s, crate).x, 1, 1e-3);
  for (int i = 0; i < 2; i++) {
    assert_true(heroes[i].grounded);
    assert_within(&s, heroes[i].pose.position.x, 15 + 5 * i + 4 + 1.68, 0.07);
  }
  lam_shape_release(shape);
  lam_shape_from_path(&(lam_path_data){.text = "M0 1h3v3z", .y_down = true}, &shape, NULL);
  assert_within(&s, lam_shape_centroid(shape).y, 2, 1e-12);
  lam_shape_release(shape);
  stage_close(&s);
}

static void mixing_rules_take_effect_on_contacts_that_exist(void **state) {
  (void)state;
  const double frictions[] = {0.4, 0.4, 0.5, 0.16, 0.2, 0.8};
  for (int rule = LAM_MIX_USUAL; rule <= LAM_MIX_GREATEST; rule++) {
    stage s = stage_on_earth();
    s.def.material.friction = s.def.material.restitution = 0.8;
    stage_floor(&s);
    s.def.material.friction = s.def.material.restitution = 0.2;
    lam_body sled = stage_add(&s, prop_box(3, 0.5), 0, 0.25, 0);
    stage_run(&s, 1);
    lam_world_def def = lam_world_settings(s.world);
    def.friction_mixing = def.restitution_mixing = (lam_mixing)rule;
    set(&s, def);
    stage_throw(&s, sled, 10, 0, 0);
    s.def.gravity_scale = 0;
    lam_body ball = stage_throw(&s, stage_add(&s, prop_disc(0.5), -20, 1, 0), 0, -10, 0);
    stage_run(&s, 1);
    assert_within(&s, stage_velocity(&s, sled).x, 10 - 10 * frictions[rule], 0.03);
    assert_within(&s, stage_velocity(&s, ball).y, 10 * (rule ? frictions[rule] : 0.8), 0.03);
    stage_close(&s);
  }
}

static stage pile(double accuracy) {
  lam_world_def def = lam_world_defaults();
  def.accuracy = accuracy;
  stage s = stage_open(&def);
  stage_floor(&s);
  for (int row = 0; row < 20; row++)
    for (int i = row; i < 20; i++)
      stage_add(&s, prop_box(1, 1), i - row / 2.0, row + 0.5, 0);
  return s;
}

static void accuracy_sets_how_far_a_pile_sinks(void **state) {
  (void)state;
  double sunk[5];
  for (int i = 0; i < 5; i++) {
    stage s = pile(0.25 * (1 << i));
    stage_run(&s, 4);
    lam_pose poses[211];
    assert_int_equal(lam_world_poses(s.world, NULL, poses, 211), 211);
    sunk[i] = 19.5 - poses[210].position.y;
    stage_name(&s, "accuracy %g", 0.25 * (1 << i));
    assert_within(&s, poses[210].position.x, 9.5, 0.05);
    if (i)
      assert_between(&s, sunk[i - 1] / sunk[i], 3, 5);
    stage_close(&s);
  }
}

static void threads_and_lanes_change_no_bit_and_bad_settings_nothing(void **state) {
  (void)state;
  stage s = pile(1), other = pile(0);
  for (int i = 0; i < 6; i++) {
    lam_world_def def = lam_world_settings(s.world);
    def.threads = 1 + i % 3, def.max_lanes = i % 2 ? 4 : 8;
    set(&s, def);
    def.accuracy = 5, def.gravity.y = 3;
    assert_int_equal(lam_world_set_settings(s.world, &def), LAM_ERROR_ARGUMENT);
    lam_world_clear_error(s.world);
    stage_run(&s, 0.3), stage_run(&other, 0.3);
    assert_true(lam_world_hash(s.world) == lam_world_hash(other.world));
  }
  assert_int_equal(lam_world_stats(s.world).awake_bodies, 0);
  lam_world_def def = lam_world_settings(s.world);
  def.sleep = false;
  set(&s, def);
  stage_run(&s, 1);
  assert_int_equal(lam_world_stats(s.world).awake_bodies, 210);
  stage_close(&s), stage_close(&other);
}

static void bodies_start_asleep_with_their_parts_and_only_movers_are_listed(void **state) {
  (void)state;
  stage s = stage_on_earth();
  s.def.asleep = true;
  lam_body hanging = stage_add(&s, prop_box(1, 1), 0, 0, 0), pushed = stage_add(&s, prop_box(1, 1), 9, 0, 0);
  stage_attach(&s, hanging, prop_disc(0.5), 1, 0);
  lam_body_set_mass(s.world, hanging, 3);
  lam_body_apply_impulse(s.world, pushed, vec(1, 0));
  assert_true(!lam_body_awake(s.world, hanging) && lam_body_awake(s.world, pushed));
  stage_run(&s, 1);
  lam_body bodies[2];
  lam_pose poses[2];
  assert_int_equal(lam_world_moved_poses(s.world, bodies, poses, 2), 1);
  assert_true(lam_body_equal(bodies[0], pushed) && stage_centre(&s, hanging).y == 0);
  assert_within(&s, poses[0].position.y, -5, 1e-9);
  lam_body_destroy(s.world, pushed);
  assert_int_equal(lam_world_moved_poses(s.world, bodies, poses, 2), 0);
  s.def.asleep = false;
  stage_add(&s, prop_disc(0.2), 0, 1, 0);
  stage_run(&s, 1);
  assert_at_most(&s, stage_centre(&s, hanging).y, -1);
  stage_close(&s);
}

static void what_drifts_in_space_drifts_on(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body lone = stage_throw(&s, stage_add(&s, prop_box(1, 1), 0, 0, 0), 0.02, 0, 0);
  lam_body turning = stage_throw(&s, stage_add(&s, prop_box(9, 9), 0, 20, 0), 0, 0, 1e-3);
  lam_body front = stage_throw(&s, stage_add(&s, prop_box(1, 1), 1, 5, 0), 1e-3, 0, 0);
  stage_throw(&s, stage_add(&s, prop_box(1, 1), 0, 5, 0), 1e-3, 0, 0);
  lam_body still = stage_add(&s, prop_box(1, 1), 0, -5, 0);
  s.def.linear_damping = 1;
  lam_body damped = stage_throw(&s, stage_add(&s, prop_box(1, 1), 0, -10, 0), 1, 0, 0);
  stage_run(&s, 10);
  assert_within(&s, stage_centre(&s, lone).x, 0.2, 1e-9);
  assert_within(&s, stage_angle(&s, turning), 0.01, 1e-9);
  assert_within(&s, stage_centre(&s, front).x, 1.01, 1e-4);
  assert_true(!lam_body_awake(s.world, still) && !lam_body_awake(s.world, damped));
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(with_y_down_art_gravity_conveyors_and_characters_agree_with_the_screen),
      cmocka_unit_test(mixing_rules_take_effect_on_contacts_that_exist),
      cmocka_unit_test(accuracy_sets_how_far_a_pile_sinks),
      cmocka_unit_test(threads_and_lanes_change_no_bit_and_bad_settings_nothing),
      cmocka_unit_test(bodies_start_asleep_with_their_parts_and_only_movers_are_listed),
      cmocka_unit_test(what_drifts_in_space_drifts_on),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
