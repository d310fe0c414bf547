// Random mechanisms that nothing drives gain no energy, and their joints and limits hold.
#include "support/mechanism.h"
#include "support/props.h"

static mechanism m;

static void hold_to_laws(const char *name, mechanism_builder *build, int trials) {
  for (int seed = 0; seed < test_trials(trials); seed++) {
    mechanism_open(&m, name, seed);
    build(&m);
    mechanism_run(&m, 2.5);
    assert_lawful(&m);
    mechanism_close(&m);
  }
}

// `share` bounds how far the load strays from its place, over the mechanism's size.
static void hold_in_place(const char *name, mechanism_builder *build, int trials, double share) {
  for (int seed = 0; seed < test_trials(trials); seed++) {
    mechanism_open(&m, name, seed);
    build(&m);
    lam_vec2 start = mechanism_centre(&m, mechanism_load(&m));
    double sag = 0;
    while (m.time < 1.5) {
      mechanism_step(&m, m.dt);
      lam_vec2 now = mechanism_centre(&m, mechanism_load(&m));
      sag = fmax(sag, hypot(now.x - start.x, now.y - start.y));
    }
    assert_at_most(&m.s, sag / m.size, share);
    assert_lawful(&m);
    mechanism_close(&m);
  }
}

// The gaps of all its joints together let a line grow by half a percent at most, even as it snaps taut.
static void hold_to_length(const char *name, mechanism_builder *build) {
  for (int seed = 0; seed < test_trials(6); seed++) {
    mechanism_open(&m, name, seed);
    build(&m);
    double stretch = 0;
    while (m.time < 2.5) {
      mechanism_step(&m, m.dt);
      lam_vec2 end = mechanism_centre(&m, mechanism_load(&m));
      stretch = fmax(stretch, hypot(end.x, end.y) / m.size - 1);
    }
    assert_lawful(&m);
    assert_at_most(&m.s, stretch, 0.005);
    mechanism_close(&m);
  }
}

static void a_bridge_catches_a_load(void **state) {
  (void)state;
  hold_to_laws("bridge", build_bridge, 9);
}

// Closing a straight deck's gaps by its straight rows would take a very long move.
static void a_taut_bridge_keeps_its_joints_under_a_blow(void **state) {
  (void)state;
  for (int planks = 28; planks < 40; planks++) {
    stage s = stage_on_earth();
    stage_name(&s, "%d planks", planks);
    lam_body deck[40];
    for (int i = 0; i <= planks; i++) {
      lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
      if (i < planks)
        def.bodies[1] = deck[i] = stage_add(&s, prop_box(0.5, 0.1), 0.5 * i + 0.25, 0, 0);
      if (i > 0)
        def.bodies[i == planks] = deck[i - 1];
      def.anchor = (lam_vec2){0.5 * i, 0};
      lam_joint_create(s.world, &def);
    }
    s.def.material.density = planks - 26;
    stage_add(&s, prop_box(1, 1), 7, 3.7, 0);
    for (int step = 0; step < 120; step++) {
      stage_step(&s);
      for (int i = 1; i < planks; i++) {
        lam_vec2 a = lam_pose_to_world(lam_body_pose(s.world, deck[i - 1]), (lam_vec2){0.25, 0});
        lam_vec2 b = lam_pose_to_world(lam_body_pose(s.world, deck[i]), (lam_vec2){-0.25, 0});
        assert_at_most(&s, hypot(a.x - b.x, a.y - b.y), 0.01);
      }
    }
    stage_close(&s);
  }
}

static void a_taut_bridge_comes_to_rest_under_a_row_of_crates(void **state) {
  (void)state;
  enum { PLANKS = 40 };
  stage s = stage_on_earth();
  lam_body last = {0};
  for (int i = 0; i <= PLANKS; i++) {
    lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
    def.bodies[i == PLANKS] = last;
    if (i < PLANKS)
      def.bodies[1] = last = stage_add(&s, prop_box(1, 0.25), i, 0, 0);
    def.anchor = (lam_vec2){i - 0.5, 0};
    lam_joint_create(s.world, &def);
  }
  for (int i = 4; i < PLANKS; i += 4)
    stage_add(&s, prop_box(0.8, 0.8), i, 1.5, 0);
  // Its pins have no friction, so it swings for long. One moment could catch it at the end of a swing.
  double most_energy = INFINITY;
  for (int period = 0; period < 6; period++) {
    double energy = 0, speed = 0;
    for (int step = 0; step < 180; step++) {
      stage_step(&s);
      energy = fmax(energy, stage_sum(&s).energy), speed = fmax(speed, stage_sum(&s).top_speed);
    }
    assert_at_most(&s, energy, most_energy);
    assert_at_most(&s, speed, period == 5 ? 0.1 : INFINITY);
    most_energy = energy;
  }
  stage_close(&s);
}

// The bead's arm is thirty times its own size, so the least move that would close its joint is nearly all a turn.
static void a_bead_on_a_long_arm_stays_on_its_pin(void **state) {
  (void)state;
  test_random random = {3};
  for (int i = 0; i < 30; i++) {
    stage s = stage_in_space();
    stage_name(&s, "variant %d", i);
    s.def.material = (lam_material){.density = 1, .restitution = 1};
    stage_fix(&s, prop_room(8, 8, 1), 0, 0, 0);
    lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
    def.bodies[0] =
        stage_throw(&s, stage_add(&s, prop_box(0.5, 0.5), -1, 0, 0), 200, 150, random_between(&random, 100, 600));
    def.bodies[1] = stage_add(&s, prop_box(0.05, 0.05), 0, 1, 0);
    lam_joint_create(s.world, &def);
    for (int step = 0; step < 30; step++) {
      stage_step(&s);
      lam_vec2 a = lam_pose_to_world(lam_body_pose(s.world, def.bodies[0]), (lam_vec2){1, 0});
      lam_vec2 b = lam_pose_to_world(lam_body_pose(s.world, def.bodies[1]), (lam_vec2){0, -1});
      assert_at_most(&s, hypot(a.x - b.x, a.y - b.y), 0.1);
    }
    stage_close(&s);
  }
}

static void a_chain_swings_a_load(void **state) {
  (void)state;
  hold_to_length("chain", build_chain);
}

static void a_rope_swings_a_load(void **state) {
  (void)state;
  hold_to_length("rope", build_rope);
}

static void a_closed_loop_swings_a_load(void **state) {
  (void)state;
  hold_to_laws("loop", build_loop, 6);
}

static void a_small_net_swings_a_load(void **state) {
  (void)state;
  hold_to_laws("net", build_net, 6);
}

static void a_cantilever_stays_level(void **state) {
  (void)state;
  hold_in_place("cantilever", build_cantilever, 15, 0.005);
}

static void a_truss_keeps_its_shape(void **state) {
  (void)state;
  hold_in_place("truss", build_truss, 6, 0.002);
}

static void a_ragdoll_keeps_to_its_limits(void **state) {
  (void)state;
  hold_to_laws("ragdoll", build_ragdoll, 6);
}

static void a_four_bar_linkage_swings(void **state) {
  (void)state;
  hold_to_laws("four-bar", build_four_bar, 12);
}

static void a_slider_crank_swings(void **state) {
  (void)state;
  hold_to_laws("slider-crank", build_slider_crank, 12);
}

static void a_car_settles_on_its_suspension(void **state) {
  (void)state;
  hold_to_laws("car", build_car, 12);
}

static void an_assembly_survives_a_fall(void **state) {
  (void)state;
  hold_to_laws("assembly", build_assembly, 9);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_bridge_catches_a_load),
      cmocka_unit_test(a_taut_bridge_keeps_its_joints_under_a_blow),
      cmocka_unit_test(a_chain_swings_a_load),
      cmocka_unit_test(a_taut_bridge_comes_to_rest_under_a_row_of_crates),
      cmocka_unit_test(a_rope_swings_a_load),
      cmocka_unit_test(a_closed_loop_swings_a_load),
      cmocka_unit_test(a_small_net_swings_a_load),
      cmocka_unit_test(a_cantilever_stays_level),
      cmocka_unit_test(a_truss_keeps_its_shape),
      cmocka_unit_test(a_ragdoll_keeps_to_its_limits),
      cmocka_unit_test(a_four_bar_linkage_swings),
      cmocka_unit_test(a_slider_crank_swings),
      cmocka_unit_test(a_car_settles_on_its_suspension),
      cmocka_unit_test(an_assembly_survives_a_fall),
      cmocka_unit_test(a_bead_on_a_long_arm_stays_on_its_pin),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
