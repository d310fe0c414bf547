// Asked for more than it can solve exactly, the engine gets softer, and never explodes.
#include "support/mechanism.h"

static mechanism m;

static void steps_of_1e9_stay_finite(void **state) {
  (void)state;
  mechanism_builder *const builders[] = {build_bridge,       build_chain, build_rope,     build_loop,    build_net,
                                         build_cantilever,   build_truss, build_four_bar, build_ragdoll, build_car,
                                         build_slider_crank, build_stack, build_assembly};
  for (int seed = 0; seed < test_trials(STAGE_COUNT(builders)); seed++) {
    mechanism_open(&m, "huge steps", seed);
    builders[seed % STAGE_COUNT(builders)](&m);
    mechanism_run(&m, 0.2);
    for (int i = 0; i < 3; i++)
      mechanism_step(&m, 1e9);
    mechanism_run(&m, 0.1);
    // Each step has checked places and velocities.
    for (int i = 0; i < m.body_count; i++)
      assert_at_most(&m.s, fabs(stage_angle(&m.s, m.bodies[i])), 1e300);
    for (int i = 0; i < m.joint_count; i++) {
      lam_joint_reading now = lam_joint_read(m.s.world, m.joints[i]);
      assert_at_most(&m.s, hypot(now.force.x, now.force.y) + fabs(now.torque), 1e300);
    }
    mechanism_close(&m);
  }
}

// The link may draw the rest toward it, but gives them no more energy than lifting them all that far would.
static void a_teleported_link_rejoins_its_chain(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(6); seed++) {
    mechanism_open(&m, "teleport", seed);
    build_plumb_line(&m);
    double away = m.fall = mechanism_between(&m, 8, 25);
    mechanism_run(&m, 0.5);
    lam_body link = m.bodies[random_below(&m.random, m.body_count)];
    lam_vec2 way = lam_direction(mechanism_between(&m, -STAGE_PI, STAGE_PI));
    lam_pose pose = lam_body_pose(m.s.world, link);
    pose.position = (lam_vec2){pose.position.x + away * way.x, pose.position.y + away * way.y};
    lam_body_set_pose(m.s.world, link, pose);
    while (mechanism_error(&m).gap > 0.005 && m.time < 5 + 2 * away)
      mechanism_step(&m, m.dt);
    mechanism_run(&m, 1);
    assert_at_most(&m.s, m.gain, 1.1);
    assert_at_most(&m.s, mechanism_error(&m).gap, 0.01);
    mechanism_close(&m);
  }
}

static void a_net_of_900_knots_stays_whole(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(2); seed++) {
    mechanism_open(&m, "large net", seed);
    lam_body knot = mechanism_mesh(&m, 30, 30, seed % 2);
    lam_vec2 at = mechanism_centre(&m, knot);
    lam_body load = mechanism_disc(&m, 0.3, at, mechanism_ratio(&m, 30, 300));
    mechanism_join(&m, mechanism_joint(LAM_REVOLUTE, knot, load, at));
    stage_throw(&m.s, load, 5, 0, 0);
    mechanism_run(&m, 2);
    assert_at_most(&m.s, m.gain, 0.01);
    // Half a mesh.
    assert_at_most(&m.s, fmax(m.worst.gap, m.worst.past_length), 0.25);
    mechanism_close(&m);
  }
}

static void a_bridge_bears_a_pile_of_400_crates(void **state) {
  (void)state;
  enum { PLANKS = 24, COLUMNS = 20, CRATES = 400 };
  for (int seed = 0; seed < test_trials(2); seed++) {
    mechanism_open(&m, "pile on a bridge", seed);
    double span = mechanism_deck(&m, PLANKS, mechanism_between(&m, 0.2, 0.5)).x, pitch = span / COLUMNS;
    for (int side = 0; side < 2; side++)
      mechanism_wall(&m, 1, 30, (lam_vec2){side ? span + 0.55 : -0.55, 15});
    double mass = mechanism_ratio(&m, 1, 10);
    for (int i = 0; i < CRATES; i++) {
      int column = i % COLUMNS, row = i / COLUMNS;
      double x = pitch * (column + 0.5) + mechanism_between(&m, -0.04, 0.04);
      mechanism_box(&m, 0.45, 0.45, (lam_vec2){x, 0.4 + 0.5 * row}, mass);
    }
    m.fall = 2;
    mechanism_run(&m, 3);
    assert_at_most(&m.s, m.gain, 0.01);
    // Half a plank's thickness.
    assert_at_most(&m.s, m.worst.gap, 0.05);
    // Pulled into a V, the deck would reach no lower than this. A crate below it has gone through.
    double lowest = -sqrt(pow(0.5 * PLANKS, 2) - span * span) / 2 - 0.5;
    for (int i = 0; i < m.body_count; i++)
      assert_at_least(&m.s, mechanism_centre(&m, m.bodies[i]).y, lowest);
    mechanism_close(&m);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(steps_of_1e9_stay_finite),
      cmocka_unit_test(a_teleported_link_rejoins_its_chain),
      cmocka_unit_test(a_net_of_900_knots_stays_whole),
      cmocka_unit_test(a_bridge_bears_a_pile_of_400_crates),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
