// Driven mechanisms reach their motors' speeds, and gain no more energy than the motors' work.
#include "support/mechanism.h"

static const lam_body ground;
static mechanism m;

static void turn_crank(const char *name, mechanism_builder *build) {
  for (int seed = 0; seed < test_trials(12); seed++) {
    mechanism_open(&m, name, seed);
    build(&m);
    double speed = mechanism_between(&m, 2, 8) * (seed % 2 ? -1 : 1);
    // Twenty times what it takes to lift the whole mass at the crank's tip, and to swing it round.
    mechanism_drive(&m, speed, 20 * mechanism_mass(&m) * m.size * (MECHANISM_GRAVITY + speed * speed * m.size));
    mechanism_run(&m, 0.5);
    double start = lam_joint_read(m.s.world, m.drives[0]).angle, since = m.time;
    while (m.time < 3.5) {
      mechanism_step(&m, m.dt);
      assert_within(&m.s, lam_joint_read(m.s.world, m.drives[0]).spin / speed, 1, 0.02);
    }
    double turned = lam_joint_read(m.s.world, m.drives[0]).angle - start;
    assert_within(&m.s, turned / (speed * (m.time - since)), 1, 0.005);
    assert_lawful(&m);
    mechanism_close(&m);
  }
}

static void a_motor_turns_a_four_bar_linkage(void **state) {
  (void)state;
  turn_crank("four-bar", build_four_bar);
}

static void a_motor_turns_a_slider_crank(void **state) {
  (void)state;
  turn_crank("slider-crank", build_slider_crank);
}

// The two wheels can push with 0.6 of the weight, and the steepest slope takes 0.35 of it.
static void a_car_reaches_the_speed_of_its_wheels(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(12); seed++) {
    mechanism_open(&m, "car", seed);
    build_car(&m);
    double speed = mechanism_between(&m, 2, 5);
    mechanism_drive(&m, -speed / m.size, 0.3 * mechanism_mass(&m) * MECHANISM_GRAVITY * m.size);
    mechanism_run(&m, 5);
    double start = mechanism_centre(&m, mechanism_load(&m)).x;
    mechanism_run(&m, 1);
    assert_within(&m.s, (mechanism_centre(&m, mechanism_load(&m)).x - start) / speed, 1, 0.02);
    assert_lawful(&m);
    mechanism_close(&m);
  }
}

// The winch pulls on a light chain, from which the load hangs.
static void a_winch_lifts_a_heavy_load(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(12); seed++) {
    mechanism_open(&m, "winch", seed);
    int links = 1 + random_below(&m.random, 6);
    lam_vec2 top = {0, -4}, bottom = {0, top.y - 0.5 * links};
    lam_joint_def cable = mechanism_joint(LAM_DISTANCE, ground, mechanism_disc(&m, 0.1, top, 1), (lam_vec2){0, 0});
    cable.second_anchor = top;
    m.drives[m.drive_count++] = mechanism_join(&m, cable);
    lam_body last = mechanism_links(&m, cable.bodies[1], top, (lam_vec2){0, -0.5}, links);
    lam_body load = mechanism_disc(&m, 0.3, bottom, mechanism_ratio(&m, 10, 1000));
    mechanism_join(&m, mechanism_joint(LAM_REVOLUTE, last, load, bottom));
    double speed = mechanism_between(&m, 0.2, 1), weight = mechanism_mass(&m) * MECHANISM_GRAVITY;
    m.fall = 0.5;
    mechanism_drive(&m, -speed, 2 * weight);
    mechanism_run(&m, 2);
    // Twice the weight speeds it up at the rate of gravity.
    double lift = 2 * speed - speed * speed / (2 * MECHANISM_GRAVITY);
    assert_within(&m.s, mechanism_centre(&m, load).y - bottom.y, lift, 0.01);
    assert_within(&m.s, lam_joint_read(m.s.world, m.drives[0]).force.y / weight, 1, 0.01);
    assert_lawful(&m);
    mechanism_close(&m);
  }
}

// At a steady speed, the target's spring and damper together pull as hard as the floor's friction.
static void a_target_drags_a_chain_over_a_floor(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(6); seed++) {
    mechanism_open(&m, "target", seed);
    mechanism_wall(&m, 60, 2, (lam_vec2){0, -1});
    int links = 5 + random_below(&m.random, 10);
    lam_vec2 start = {0, 0.05}, end = {-0.5 * links, 0.05};
    lam_body head = mechanism_box(&m, 0.5, 0.1, (lam_vec2){0.25, 0.05}, 1);
    lam_body last = mechanism_links(&m, head, start, (lam_vec2){-0.5, 0}, links);
    lam_body sledge = mechanism_box(&m, 1, 0.1, (lam_vec2){end.x - 0.5, end.y}, mechanism_ratio(&m, 1, 30));
    mechanism_join(&m, mechanism_joint(LAM_REVOLUTE, last, sledge, end));
    lam_joint_def def = mechanism_joint(LAM_TARGET, ground, head, (lam_vec2){0.5, 0.05});
    lam_joint hand = mechanism_join(&m, def);
    double speed = mechanism_between(&m, 1, 3);
    m.fall = 0.5;
    while (m.time < 5) {
      lam_joint_set_target(m.s.world, hand, (lam_vec2){def.anchor.x + speed * (m.time + m.dt), def.anchor.y});
      mechanism_step(&m, m.dt);
    }
    double friction = m.s.def.material.friction * mechanism_mass(&m) * MECHANISM_GRAVITY;
    double rate = 2 * STAGE_PI * def.spring.hertz;
    double lag = speed * m.time - (mechanism_centre(&m, sledge).x - (end.x - 0.5));
    // The target leads by up to a step.
    assert_within(&m.s, lag, (friction + 2 * def.spring.damping_ratio * rate * speed) / (rate * rate),
                  0.02 + speed * m.dt);
    assert_within(&m.s, lam_joint_read(m.s.world, hand).force.x / friction, 1, 0.05);
    assert_at_most(&m.s, m.worst.gap, 0.01);
    mechanism_close(&m);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_motor_turns_a_four_bar_linkage),      cmocka_unit_test(a_motor_turns_a_slider_crank),
      cmocka_unit_test(a_car_reaches_the_speed_of_its_wheels), cmocka_unit_test(a_winch_lifts_a_heavy_load),
      cmocka_unit_test(a_target_drags_a_chain_over_a_floor),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
