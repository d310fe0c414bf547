// A joint takes no energy from a swing, or from an elastic blow.
#include "support/mechanism.h"

static const lam_body ground;
static mechanism m;

static void a_pendulum_neither_climbs_nor_dies_down(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(18); seed++) {
    mechanism_open(&m, "pendulum", seed);
    double length = mechanism_ratio(&m, 0.3, 4), radius = mechanism_ratio(&m, 0.03, 0.25);
    lam_vec2 way = lam_direction(mechanism_between(&m, -1, 0.3)), at = {length * way.x, length * way.y};
    lam_joint_type type = random_below(&m.random, 2) ? LAM_REVOLUTE : LAM_DISTANCE;
    lam_joint_def def = mechanism_joint(type, ground, mechanism_disc(&m, radius, at, 1), (lam_vec2){0, 0});
    def.second_anchor = at;
    mechanism_join(&m, def);
    m.fall = length + at.y;
    mechanism_run(&m, 30);
    assert_lawful(&m);
    double loss = (m.start_energy - mechanism_energy(&m)) / m.stake;
    assert_at_most(&m.s, loss, 0.1);
    mechanism_close(&m);
  }
}

// The bar meets the ball as a free mass would that is its inertia about the pin, over the square of the arm.
static void an_elastic_ball_rebounds_from_a_pinned_bar(void **state) {
  (void)state;
  for (int seed = 0; seed < test_trials(60); seed++) {
    mechanism_open(&m, "struck bar", seed);
    lam_world_set_gravity(m.s.world, (lam_vec2){0, 0});
    m.s.def.material = (lam_material){.restitution = 1};
    double mass = mechanism_ratio(&m, 0.3, 100), pivot = mechanism_between(&m, -1.4, 0);
    double arm = seed % 5 ? mechanism_between(&m, 0.6, 1.3) : 0, speed = mechanism_between(&m, 3, 5);
    lam_body bar = mechanism_box(&m, 3, 0.1, (lam_vec2){0, 0}, mass);
    mechanism_join(&m, mechanism_joint(LAM_REVOLUTE, ground, bar, (lam_vec2){pivot, 0}));
    lam_body ball = stage_throw(&m.s, mechanism_disc(&m, 0.15, (lam_vec2){pivot + arm, 0.3}, 1), 0, -speed, 0);
    mechanism_run(&m, 0.1);
    assert_within(&m.s, stage_sum(&m.s).energy / (speed * speed / 2), 1, 0.02);
    double inertia = lam_body_mass(m.s.world, bar).inertia + mass * pivot * pivot;
    assert_within(&m.s, stage_velocity(&m.s, ball).y / speed, (inertia - arm * arm) / (inertia + arm * arm), 0.02);
    assert_at_most(&m.s, m.worst.gap, 0.01);
    mechanism_close(&m);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pendulum_neither_climbs_nor_dies_down),
      cmocka_unit_test(an_elastic_ball_rebounds_from_a_pinned_bar),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
