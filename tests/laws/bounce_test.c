// Impacts: how high bodies rebound, and what collisions conserve.
#include "support/props.h"
#include "support/stage.h"

static const lam_material elastic = {.density = 1, .restitution = 1};

// Runs until the body has bounced, and returns the height that its energy of flight would take it to.
static double next_peak(stage *s, lam_body body) {
  for (int i = 0; i < 300; i++) {
    double before = stage_velocity(s, body).y;
    stage_step(s);
    double after = stage_velocity(s, body).y;
    if (before > 0 && after <= 0)
      return stage_bottom(s, body) + after * after / 20;
  }
  return 0;
}

static void rebound_height_goes_as_restitution_squared(void **state) {
  (void)state;
  for (int kind = PROP_CRATE; kind <= PROP_DISC; kind++)
    for (int tenths = 4; tenths <= 8; tenths += 2) {
      double restitution = tenths / 10.0;
      stage s = stage_on_earth();
      stage_name(&s, "%s, restitution %g", prop_name(kind), restitution);
      stage_floor(&s);
      s.def.material.restitution = restitution;
      lam_body body = stage_add(&s, prop_of_kind(kind, 1.2), 0, 5, 0);
      double expected = stage_bottom(&s, body) * restitution * restitution;
      assert_within(&s, next_peak(&s, body) / expected, 1, 0.03);
      stage_close(&s);
    }
}

// Each of these falls ends exactly with a step.
static void a_level_crate_bounces_level(void **state) {
  (void)state;
  for (int i = 0; i < 24; i++) {
    double size = 0.3 + 0.37 * i, seconds = 0.5 + 0.25 * (i % 3), tilt = i % 2 ? 0.3 * i : 0;
    lam_world_def def = lam_world_defaults();
    def.gravity = (lam_vec2){10 * size * sin(tilt), -10 * size * cos(tilt)};
    stage s = stage_open(&def);
    stage_name(&s, "size %g", size);
    s.frame.angle = tilt;
    stage_floor(&s);
    s.def.material.restitution = 0.7;
    lam_body crate = stage_add(&s, prop_box(size, size), 0, size * (0.5 + 5 * seconds * seconds), 0);
    stage_run(&s, seconds + 0.1);
    assert_at_least(&s, stage_velocity(&s, crate).y, 2 * size);
    assert_within(&s, stage_spin(&s, crate), 0, 0.01);
    stage_close(&s);
  }
}

static void an_elastic_ball_keeps_its_height(void **state) {
  (void)state;
  const double cases[][2] = {{0.5, 4}, {0.5, 0.7}, {0.05, 2.3}, {2, 11}};
  for (int i = 0; i < STAGE_COUNT(cases); i++) {
    double radius = cases[i][0];
    double height = cases[i][1];
    stage s = stage_on_earth();
    stage_name(&s, "radius %g from %g", radius, height);
    stage_floor(&s);
    s.def.material.restitution = 1;
    lam_body ball = stage_add(&s, prop_disc(radius), 0, radius + height, 0);
    double change = 0;
    for (int bounce = 0; bounce < 50; bounce++)
      change = fmax(change, fabs(next_peak(&s, ball) / height - 1));
    assert_at_most(&s, change, 0.01);
    stage_close(&s);
  }
}

static void nothing_bounces_below_the_threshold(void **state) {
  (void)state;
  for (int speed = 2; speed <= 4; speed += 2) {
    lam_world_def def = lam_world_defaults();
    def.gravity.y = 0;
    def.bounce_threshold = 3;
    stage s = stage_open(&def);
    s.def.material = elastic;
    stage_floor(&s);
    lam_body ball = stage_throw(&s, stage_add(&s, prop_disc(0.5), 0, 1.3, 0), 0, -speed, 0);
    stage_run(&s, 1);
    assert_within(&s, stage_velocity(&s, ball).y, speed < 3 ? 0 : speed, 0.01);
    stage_close(&s);
  }
}

static void a_glancing_blow_conserves_energy_and_both_momenta(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    s.def.material = elastic;
    lam_body thrown = stage_throw(&s, stage_add(&s, prop_of_kind(kind, 1.4), -2, 0.35, 0), 3, 0, 1.2);
    s.def.material.density = 5;
    stage_throw(&s, stage_add(&s, prop_of_kind(PROP_HOOK, 1.2), 1, 0, 0.4), -1, 0, -0.6);
    stage_totals before = stage_sum(&s);
    stage_run(&s, 3);
    stage_totals after = stage_sum(&s);
    assert_at_most(&s, stage_velocity(&s, thrown).x, 2.9);
    assert_within(&s, after.energy / before.energy, 1, 0.001);
    assert_at_most(&s, hypot(after.momentum.x - before.momentum.x, after.momentum.y - before.momentum.y), 1e-4);
    assert_within(&s, after.angular_momentum, before.angular_momentum, 1e-3);
    stage_close(&s);
  }
}

static void an_elastic_gas_keeps_its_energy(void **state) {
  (void)state;
  test_random random = {11};
  stage s = stage_in_space();
  s.def.material = elastic;
  stage_fix(&s, prop_room(18, 18, 2), 0, 0, 0);
  for (int row = 0; row < 6; row++)
    for (int column = 0; column < 6; column++) {
      lam_shape *shape = prop_of_kind((6 * row + column) % PROP_KINDS, 1.4);
      lam_vec2 heading = lam_direction(random_between(&random, -STAGE_PI, STAGE_PI));
      stage_throw(&s, stage_add(&s, shape, 2.8 * column - 7, 2.8 * row - 7, row), 3 * heading.x, 3 * heading.y, 0);
    }
  double energy = stage_sum(&s).energy;
  stage_run(&s, 30);
  assert_within(&s, stage_sum(&s).energy / energy, 1, 0.02);
  stage_close(&s);
}

static void a_cradle_sends_off_as_many_balls_as_arrive(void **state) {
  (void)state;
  enum { BALLS = 6 };
  for (int arriving = 1; arriving <= 2; arriving++) {
    stage s = stage_in_space();
    s.def.material = elastic;
    lam_body balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
      bool moves = i < arriving;
      balls[i] = stage_throw(&s, stage_add(&s, prop_disc(0.4), 0.8 * i - 1.73 * moves, 0, 0), 2.5 * moves, 0, 0);
    }
    stage_run(&s, 2);
    for (int i = 0; i < BALLS; i++) {
      stage_name(&s, "%d arriving, ball %d", arriving, i);
      assert_within(&s, stage_velocity(&s, balls[i]).x / 2.5, i >= BALLS - arriving, 0.02);
    }
    stage_close(&s);
  }
}

static void an_inelastic_blow_leaves_one_velocity(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body light = stage_throw(&s, stage_add(&s, prop_box(1, 1), -2.1, 0, 0), 4, 0, 0);
  s.def.material.density = 3;
  lam_body heavy = stage_add(&s, prop_box(1, 1), 0, 0, 0);
  stage_run(&s, 1);
  assert_within(&s, stage_velocity(&s, light).x, 1, 0.01);
  assert_within(&s, stage_velocity(&s, heavy).x, 1, 0.01);
  stage_close(&s);
}

static void a_blow_through_a_resting_crate_does_not_bounce(void **state) {
  (void)state;
  const double ratios[] = {0.3, 1, 4, 20}, speeds[] = {2, 10, 100};
  for (int i = 0; i < 12; i++) {
    stage s = stage_on_earth();
    stage_name(&s, "%g times the mass at %g", ratios[i % 4], speeds[i / 4]);
    stage_floor(&s);
    stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
    s.def.material.density = ratios[i % 4];
    lam_body hammer = stage_throw(&s, stage_add(&s, prop_box(1, 1), 0, 2.03, 0), 0, -speeds[i / 4], 0);
    for (int step = 0; step < 40; step++) {
      stage_step(&s);
      assert_at_most(&s, stage_velocity(&s, hammer).y, 0.005 * speeds[i / 4]);
    }
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rebound_height_goes_as_restitution_squared),
      cmocka_unit_test(a_level_crate_bounces_level),
      cmocka_unit_test(an_elastic_ball_keeps_its_height),
      cmocka_unit_test(nothing_bounces_below_the_threshold),
      cmocka_unit_test(a_glancing_blow_conserves_energy_and_both_momenta),
      cmocka_unit_test(an_elastic_gas_keeps_its_energy),
      cmocka_unit_test(a_cradle_sends_off_as_many_balls_as_arrive),
      cmocka_unit_test(an_inelastic_blow_leaves_one_velocity),
      cmocka_unit_test(a_blow_through_a_resting_crate_does_not_bounce),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
