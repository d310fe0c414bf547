// Tight fits: pegs, bearings, corners and gears.
#include "support/props.h"
#include "support/stage.h"

static void a_peg_slides_to_the_bottom_of_its_slot(void **state) {
  (void)state;
  const double clearances[] = {0.02, 0.004, 0.001, 0};
  for (int round = 0; round < 2; round++)
    for (int i = 0; i < STAGE_COUNT(clearances); i++) {
      stage s = stage_on_earth();
      stage_name(&s, "round %d, clearance %g", round, clearances[i]);
      s.def.material.friction = clearances[i] > 0 ? 0.6 : 0;
      stage_fix(&s, prop_cup(1 + clearances[i], 4, 1), 0, 0, 0);
      lam_body peg = stage_add(&s, round ? prop_disc(0.5) : prop_box(1, 2), 0, 5.2, 0);
      stage_run(&s, 1.5);
      assert_within(&s, stage_bottom(&s, peg), 0, 0.005);
      assert_at_most(&s, stage_speed(&s, peg), 1e-3);
      stage_throw(&s, peg, 0, 12, 0);
      stage_run(&s, 1);
      assert_within(&s, stage_bottom(&s, peg), 7, 0.1);
      stage_close(&s);
    }
}

// A shaft with no sides is an exact circle.
static void check_bearing(bool shaft_turns, int sides, double clearance) {
  stage s = stage_on_earth();
  stage_name(&s, "%s turns, %d sides, clearance %g", shaft_turns ? "shaft" : "ring", sides, clearance);
  s.def.material.friction = 0;
  lam_body shaft = stage_add(&s, sides ? prop_star(sides / 2, 0.5, 0.5) : prop_disc(0.5), 0, 0, 0);
  lam_body ring = stage_add(&s, prop_hoop(0.5 + clearance, 1, 256), 0, 0, 0);
  lam_body_set_type(s.world, shaft_turns ? ring : shaft, LAM_STATIC);
  lam_body rotor = stage_throw(&s, shaft_turns ? shaft : ring, 0, 0, 10);
  double play = 0;
  for (int i = 0; i < 180; i++) {
    stage_step(&s);
    play = fmax(play, hypot(stage_centre(&s, rotor).x, stage_centre(&s, rotor).y));
  }
  assert_at_most(&s, play, clearance + 0.005);
  assert_within(&s, stage_spin(&s, rotor), 10, 0.2);
  stage_close(&s);
}

static void a_shaft_spins_freely_in_a_bearing(void **state) {
  (void)state;
  for (int sides = 0; sides <= 96; sides += 48) {
    check_bearing(true, sides, 0.02);
    check_bearing(true, sides, 0.004);
    check_bearing(true, sides, 0.0005);
  }
}

static void a_wheel_spins_freely_on_an_axle(void **state) {
  (void)state;
  for (int sides = 0; sides <= 96; sides += 48) {
    check_bearing(false, sides, 0.02);
    check_bearing(false, sides, 0.004);
    check_bearing(false, sides, 0.0005);
  }
}

static void a_body_settles_square_in_a_corner(void **state) {
  (void)state;
  for (int kind = PROP_CRATE; kind <= PROP_DISC; kind++)
    for (int degrees = 10; degrees <= 70; degrees += 30) {
      stage s = stage_on_earth();
      stage_name(&s, "%s, turned %d", prop_name(kind), degrees);
      s.frame.angle = degrees * STAGE_PI / 180;
      s.def.material.friction = 0.05;
      stage_fix(&s, prop_room(6, 6, 0.5), 3, 3, 0);
      lam_body body = stage_add(&s, kind == PROP_DISC ? prop_disc(0.5) : prop_box(1, 1), 1.1, 0.9, 0.1);
      stage_run(&s, 4);
      assert_within(&s, stage_centre(&s, body).x, 0.5, 0.005);
      assert_within(&s, stage_centre(&s, body).y, 0.5, 0.005);
      assert_at_most(&s, stage_speed(&s, body), 1e-3);
      stage_close(&s);
    }
}

static void check_gears(int teeth, double spin, double friction) {
  enum { PINION_TEETH = 14 };
  const double radius_per_tooth = 0.06;
  stage s = stage_on_earth();
  stage_name(&s, "%d teeth, spin %g, friction %g", teeth, spin, friction);
  s.def.material.friction = friction;
  double distance = radius_per_tooth * (PINION_TEETH + teeth) + 0.005;
  stage_drive(&s, stage_add(&s, prop_gear(PINION_TEETH, radius_per_tooth * PINION_TEETH, 0), 0, 0, 0), 0, 0, spin);
  stage_fix(&s, prop_disc(0.25), distance, 0, 0);
  lam_shape *gear = prop_gear(teeth, radius_per_tooth * teeth, 0.254);
  lam_body wheel = stage_add(&s, gear, distance, 0, STAGE_PI + STAGE_PI / teeth);
  double start = stage_angle(&s, wheel);
  stage_run(&s, 4);
  double teeth_passed = (start - stage_angle(&s, wheel)) * teeth / (2 * STAGE_PI);
  assert_within(&s, teeth_passed - 4 * spin * PINION_TEETH / (2 * STAGE_PI), 0, 0.15);
  assert_at_most(&s, hypot(stage_centre(&s, wheel).x - distance, stage_centre(&s, wheel).y), 0.015);
  stage_close(&s);
}

static void gears_turn_in_the_ratio_of_their_teeth(void **state) {
  (void)state;
  check_gears(28, 2, 0);
  check_gears(14, -3, 0.2);
  check_gears(35, 2, 0.6);
}

static void fast_gears_skip_no_teeth(void **state) {
  (void)state;
  check_gears(28, 12, 0);
}

static void a_peg_too_wide_stays_on_top(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_fix(&s, prop_cup(1, 4, 1), 0, 0, 0);
  lam_body peg = stage_add(&s, prop_box(1.04, 2), 0, 5.5, 0);
  stage_run(&s, 2);
  assert_near(stage_bottom(&s, peg), 4, 0.01);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_peg_slides_to_the_bottom_of_its_slot),
      cmocka_unit_test(a_shaft_spins_freely_in_a_bearing),
      cmocka_unit_test(a_wheel_spins_freely_on_an_axle),
      cmocka_unit_test(a_body_settles_square_in_a_corner),
      cmocka_unit_test(gears_turn_in_the_ratio_of_their_teeth),
      cmocka_unit_test(fast_gears_skip_no_teeth),
      cmocka_unit_test(a_peg_too_wide_stays_on_top),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
