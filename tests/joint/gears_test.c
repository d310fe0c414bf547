// Gears, racks, local frames, filter joints, separate springs, and locks on x and y.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

static lam_joint_def between(lam_joint_type type, lam_body first, lam_body second, double x, double y) {
  lam_joint_def def = lam_joint_defaults(type);
  def.bodies[0] = first, def.bodies[1] = second, def.anchor = vec(x, y);
  return def;
}

static lam_joint join(stage *s, lam_joint_def def) {
  lam_joint joint = lam_joint_create(s->world, &def);
  assert_true(lam_joint_exists(s->world, joint));
  return joint;
}

static lam_body wheel_on(stage *s, lam_body carrier, double radius, double x, double y) {
  lam_body wheel = stage_add(s, prop_disc(radius), x, y, 0);
  join(s, between(LAM_REVOLUTE, carrier, wheel, x, y));
  return wheel;
}

static lam_joint gear(stage *s, lam_body first, lam_body second, double ratio) {
  lam_joint_def def = between(LAM_GEAR, first, second, stage_centre(s, first).x, stage_centre(s, first).y);
  def.second_anchor = stage_centre(s, second), def.ratio = ratio;
  return join(s, def);
}

static double inertia_of(stage *s, lam_body body) { return lam_body_mass(s->world, body).inertia; }

static void gears_and_belts_share_a_torque_by_their_ratio(void **state) {
  (void)state;
  const double ratios[] = {2, 0.25, -1, -3, 100};
  for (int i = 0; i < 2 * STAGE_COUNT(ratios); i++) {
    stage s = stage_in_space();
    double ratio = ratios[i / 2];
    stage_name(&s, "ratio %g, coaxial %d", ratio, i % 2);
    lam_body first = wheel_on(&s, (lam_body){0}, 1, 0, 0), second = wheel_on(&s, (lam_body){0}, 0.5, i % 2 ? 0 : 3, 0);
    lam_joint mesh = gear(&s, first, second, ratio);
    for (int step = 0; step < 300; step++)
      lam_body_apply_torque(s.world, first, 5), stage_step(&s);
    double gain = 5 / (inertia_of(&s, first) + ratio * ratio * inertia_of(&s, second));
    assert_within(&s, stage_spin(&s, first) / (5 * gain), 1, 2e-3);
    assert_within(&s, stage_angle(&s, second), -ratio * stage_angle(&s, first), 2e-3);
    assert_within(&s, lam_joint_read(s.world, mesh).torque / (-ratio * gain * inertia_of(&s, second)), 1, 0.01);
    stage_close(&s);
  }
}

static void a_gearbox_on_a_tumbling_carrier_keeps_its_ratio_and_its_momentum(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body carrier = stage_add(&s, prop_box(4, 0.5), 0, 0, 0);
  lam_body first = wheel_on(&s, carrier, 1, -1, 0), second = wheel_on(&s, carrier, 0.5, 1.5, 0);
  gear(&s, first, second, 2);
  lam_body_apply_angular_impulse(s.world, carrier, 20), lam_body_apply_angular_impulse(s.world, first, -9);
  stage_run(&s, 1);
  double energy = stage_sum(&s).energy;
  stage_run(&s, 9);
  double turned = stage_angle(&s, carrier);
  assert_at_least(&s, fabs(turned), 4 * STAGE_PI);
  assert_within(&s, stage_angle(&s, second) - turned, -2 * (stage_angle(&s, first) - turned), 0.01);
  assert_within(&s, stage_sum(&s).angular_momentum, 11, 0.05);
  assert_within(&s, stage_sum(&s).energy / energy, 1, 0.02);
  stage_close(&s);
}

static void a_pinion_slows_the_fall_of_its_rack(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body pinion = wheel_on(&s, (lam_body){0}, 1, 0, 0), rack = stage_add(&s, prop_box(0.2, 10), 1, 0, 0);
  lam_joint_def slide = between(LAM_PRISMATIC, (lam_body){0}, rack, 1, 0), mesh = between(LAM_RACK, rack, pinion, 0, 3);
  slide.axis = mesh.axis = vec(0, 1);
  join(&s, slide);
  assert_false(lam_joint_exists(s.world, lam_joint_create(s.world, &mesh)));
  assert_string_equal(lam_world_error(s.world)->message,
                      "lam_joint_create: the second anchor of a rack joint is on its line");
  lam_world_clear_error(s.world);
  mesh.anchor.x = 1;
  join(&s, mesh);
  stage_run(&s, 1);
  assert_within(&s, stage_velocity(&s, rack).y, -20 / (2 + STAGE_PI / 2), 0.02);
  assert_within(&s, stage_angle(&s, pinion), stage_centre(&s, rack).y, 1e-3);
  stage_close(&s);
}

static void frames_are_drawn_together_wherever_the_bodies_stand(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body post = stage_fix(&s, prop_box(1, 1), 5, 5, 1),
           arm = stage_add(&s, prop_box(2, 0.2), 6, 7, 1.5 + 6 * STAGE_PI);
  lam_joint_def def = between(LAM_WELD, post, arm, 0, 0);
  def.local = true, def.frames[0] = (lam_pose){{0.5, 0}, 0.5}, def.frames[1] = (lam_pose){{-1, 0}, 0.25};
  lam_joint weld = join(&s, def);
  assert_within(&s, lam_joint_read(s.world, weld).angle, 0.25, 1e-12);
  for (int turn = 0; turn < 2; turn++) {
    stage_run(&s, 2);
    assert_within(&s, stage_angle(&s, arm), 1.25 + turn + 6 * STAGE_PI, 1e-3);
    lam_vec2 end = lam_pose_to_world(lam_body_pose(s.world, arm), vec(-1, 0));
    assert_at_most(&s, vec_length(vec_sub(end, vec_step(vec(5, 5), 0.5 + turn, lam_direction(1)))), 1e-3);
    def = lam_joint_settings(s.world, weld);
    assert_int_equal(lam_joint_set_frames(s.world, weld, (lam_pose){{1.5, 0}, 1.5}, def.frames[1]), LAM_OK);
  }
  lam_joint_destroy(s.world, weld);
  def = between(LAM_PRISMATIC, (lam_body){0}, stage_add(&s, prop_box(1, 1), 0, -3, STAGE_PI / 2), 0, 0);
  def.local = true, def.frames[0].angle = STAGE_PI / 2;
  assert_within(&s, lam_joint_read(s.world, join(&s, def)).translation, -3, 1e-12);
  stage_close(&s);
}

static void a_filter_joint_only_keeps_two_bodies_from_meeting(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  lam_body lower = stage_add(&s, prop_box(1, 1), 0, 0.5, 0), upper = stage_add(&s, prop_box(1, 1), 0.2, 1.5, 0);
  stage_run(&s, 1);
  lam_joint_def def = between(LAM_FILTER, lower, upper, 0, 0);
  join(&s, def);
  stage_run(&s, 2);
  assert_within(&s, stage_centre(&s, upper).y, 0.5, 0.003);
  assert_within(&s, stage_centre(&s, upper).x, 0.2, 0.003);
  assert_false(lam_body_awake(s.world, upper));
  static char bytes[1 << 15];
  assert_int_equal(lam_world_load(s.world, bytes, lam_world_save(s.world, bytes, sizeof bytes)), LAM_OK);
  def.spring.hertz = 1;
  assert_false(lam_joint_exists(s.world, lam_joint_create(s.world, &def)));
  lam_world_clear_error(s.world);
  stage_close(&s);
}

static void a_weld_gives_along_and_about_by_springs_of_their_own(void **state) {
  (void)state;
  for (int i = 0; i < 3; i++) {
    stage s = stage_on_earth();
    lam_body block = stage_add(&s, prop_box(1, 1), 0, 0, 0);
    lam_joint_def def = between(LAM_WELD, (lam_body){0}, block, 0, 0);
    def.separate_springs = i == 0;
    def.spring = (lam_spring){i == 1 ? 0 : 1, 1, 0}, def.angular_spring = (lam_spring){i == 0 ? 0 : 2, 1, 0};
    join(&s, def);
    for (int step = 0; step < 240; step++)
      lam_body_apply_torque(s.world, block, 2), stage_step(&s);
    assert_within(&s, stage_centre(&s, block).y, i == 1 ? 0 : -10 / (4 * STAGE_PI * STAGE_PI), 1e-3);
    assert_within(&s, stage_angle(&s, block), i == 0 ? 0 : 12 / (16 * STAGE_PI * STAGE_PI), 1e-3);
    stage_close(&s);
  }
}

// The end of a rod gives far more easily across it than along it, so the force that would stop it points elsewhere.
static void a_slipping_brake_pulls_straight_against_the_slip(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body rod = stage_throw(&s, stage_add(&s, prop_box(4, 0.25), 0, 0, 0), 3, 4, 0);
  lam_joint_def def = between(LAM_MOTOR, (lam_body){0}, rod, 2, 0);
  def.max_force = 0.1, def.motor.strength = 0;
  lam_joint brake = join(&s, def);
  stage_step(&s);
  lam_vec2 force = lam_joint_read(s.world, brake).force;
  assert_within(&s, force.x, -0.06, 0.001);
  assert_within(&s, force.y, -0.08, 0.001);
  stage_close(&s);
}

static void a_locked_axis_holds_exactly_under_load_and_blows(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_fix(&s, prop_box(20, 1), 0, -3, 0.5);
  s.def.lock_x = true;
  lam_body piston = stage_add(&s, prop_disc(0.5), 0.3, 0, 0);
  s.def.lock_x = false, s.def.lock_y = s.def.lock_rotation = true;
  lam_body shelf = stage_add(&s, prop_box(4, 0.2), 30, 1, 0);
  s.def.lock_y = s.def.lock_rotation = false, s.def.material.density = 100;
  lam_body load = stage_throw(&s, stage_add(&s, prop_box(1, 1), 30, 3, 0), 1, -20, 0);
  stage_run(&s, 1.5);
  stage_throw(&s, stage_add(&s, prop_star(5, 0.1, 0.2), 0.1, stage_centre(&s, piston).y + 3, 0), 0, -100, 3);
  stage_run(&s, 2);
  assert_true(stage_centre(&s, piston).x == 0.3 && stage_centre(&s, shelf).y == 1);
  assert_within(&s, stage_centre(&s, piston).y, -3 + 0.3 * tan(0.5) + 1 / cos(0.5), 0.005);
  assert_within(&s, stage_centre(&s, load).y, 1.6, 0.005);
  assert_within(&s, stage_velocity(&s, shelf).x, 100 / 100.8, 0.002);
  assert_true(lam_body_x_locked(s.world, piston) && !lam_body_y_locked(s.world, piston));
  lam_body_set_x_locked(s.world, piston, false);
  stage_run(&s, 1);
  assert_at_most(&s, stage_centre(&s, piston).x, -0.5);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_slipping_brake_pulls_straight_against_the_slip),
      cmocka_unit_test(gears_and_belts_share_a_torque_by_their_ratio),
      cmocka_unit_test(a_gearbox_on_a_tumbling_carrier_keeps_its_ratio_and_its_momentum),
      cmocka_unit_test(a_pinion_slows_the_fall_of_its_rack),
      cmocka_unit_test(frames_are_drawn_together_wherever_the_bodies_stand),
      cmocka_unit_test(a_filter_joint_only_keeps_two_bodies_from_meeting),
      cmocka_unit_test(a_weld_gives_along_and_about_by_springs_of_their_own),
      cmocka_unit_test(a_locked_axis_holds_exactly_under_load_and_blows),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
