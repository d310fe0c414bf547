// Mechanisms that lose energy come to rest, and stay there. Nothing sleeps, so it is the solver that keeps them still.
#include "support/mechanism.h"

#define STILL 0.01 // Metres a second.

static mechanism m;

// Runs until all has been still for half a second, which is longer than any swing lingers at its end.
static void await_rest(void) {
  double deadline = m.time + 25, moved = m.time, speed = 0;
  while (m.time < moved + 0.5 && m.time < deadline) {
    mechanism_step(&m, m.dt);
    double now = mechanism_top_speed(&m);
    if (now > STILL) {
      moved = m.time;
      speed = now;
    }
  }
  double speed_at_the_deadline = m.time < deadline ? 0 : speed;
  assert_at_most(&m.s, speed_at_the_deadline, STILL);
}

// Pins have no friction, so after a second the air thickens. Swings then decay by a factor of e in each second.
static void rest_in_thick_air(const char *name, mechanism_builder *build) {
  for (int seed = 0; seed < test_trials(3); seed++) {
    mechanism_open(&m, name, seed);
    build(&m);
    mechanism_run(&m, 1);
    for (int i = 0; i < m.body_count; i++) {
      lam_body_set_linear_damping(m.s.world, m.bodies[i], 2);
      lam_body_set_angular_damping(m.s.world, m.bodies[i], 2);
    }
    await_rest();
    assert_lawful(&m);
    mechanism_close(&m);
  }
}

static void rest_without_creep(const char *name, mechanism_builder *build, int trials) {
  for (int seed = 0; seed < test_trials(trials); seed++) {
    mechanism_open(&m, name, seed);
    build(&m);
    await_rest();
    mechanism_run(&m, 1);
    lam_vec2 before = mechanism_centre(&m, mechanism_load(&m));
    mechanism_run(&m, 4);
    lam_vec2 after = mechanism_centre(&m, mechanism_load(&m));
    double creep = hypot(after.x - before.x, after.y - before.y);
    assert_at_most(&m.s, creep, 0.002);
    assert_at_most(&m.s, mechanism_top_speed(&m), STILL);
    mechanism_close(&m);
  }
}

static void a_laden_bridge_comes_to_rest(void **state) {
  (void)state;
  rest_in_thick_air("bridge", build_bridge);
}

static void hanging_loads_come_to_rest(void **state) {
  (void)state;
  rest_in_thick_air("chain", build_chain);
  rest_in_thick_air("rope", build_rope);
  rest_in_thick_air("loop", build_loop);
  rest_in_thick_air("net", build_net);
}

static void linkages_come_to_rest(void **state) {
  (void)state;
  rest_in_thick_air("four-bar", build_four_bar);
  rest_in_thick_air("slider-crank", build_slider_crank);
}

static void a_ragdoll_comes_to_rest(void **state) {
  (void)state;
  rest_in_thick_air("ragdoll", build_ragdoll);
}

static void an_assembly_comes_to_rest(void **state) {
  (void)state;
  rest_in_thick_air("assembly", build_assembly);
}

static void a_parked_car_stays_on_its_slope(void **state) {
  (void)state;
  rest_without_creep("car", build_car, 12);
}

static void a_cantilever_does_not_creep(void **state) {
  (void)state;
  rest_without_creep("cantilever", build_cantilever, 9);
}

static void a_truss_does_not_creep(void **state) {
  (void)state;
  rest_without_creep("truss", build_truss, 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_laden_bridge_comes_to_rest), cmocka_unit_test(hanging_loads_come_to_rest),
      cmocka_unit_test(linkages_come_to_rest),        cmocka_unit_test(a_ragdoll_comes_to_rest),
      cmocka_unit_test(an_assembly_comes_to_rest),    cmocka_unit_test(a_parked_car_stays_on_its_slope),
      cmocka_unit_test(a_cantilever_does_not_creep),  cmocka_unit_test(a_truss_does_not_creep),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
