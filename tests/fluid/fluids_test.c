// Fluids, against Archimedes.
#include "support/props.h"
#include "support/stage.h"

#include <math.h>

// Water up to y = 0.
static lam_body flood(stage *s, lam_fluid fluid) {
  lam_body_def dry = s->def;
  s->def.fluid = fluid;
  lam_body pool = stage_fix(s, prop_box(200, 100), 0, -50, 0);
  s->def = dry;
  return pool;
}

static const lam_fluid water = {.density = 1, .drag = 2};

static void shapes_float_by_their_density_and_fall_asleep(void **state) {
  (void)state;
  const double densities[] = {0.05, 0.4, 0.9};
  for (int i = 0; i < 3 * PROP_KINDS; i++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s of density %g", prop_name(i / 3), densities[i % 3]);
    lam_body pool = flood(&s, water);
    s.def.material.density = densities[i % 3];
    lam_body body = stage_add(&s, prop_of_kind(i / 3, 1), 0, 1.5, 0.3);
    stage_run(&s, 30);
    assert_within(&s, stage_overlap(&s, pool, body) / densities[i % 3], 1, 0.005);
    assert_within(&s, lam_body_awake(s.world, body), 0, 0);
    stage_close(&s);
  }
}

static void a_plank_rights_itself_and_a_scrap_of_foam_is_not_thrown_out(void **state) {
  (void)state;
  for (int foam = 0; foam < 2; foam++) {
    stage s = stage_on_earth();
    flood(&s, water);
    s.def.material.density = foam ? 0.01 : 0.5;
    lam_body plank = stage_add(&s, foam ? prop_box(0.3, 0.02) : prop_box(4, 0.3), 0, 0, 1.4);
    stage_run(&s, 15);
    assert_within(&s, sin(stage_angle(&s, plank)), 0, 0.002);
    assert_within(&s, stage_centre(&s, plank).y, foam ? 0.0098 : 0, 0.001);
    stage_close(&s);
  }
}

static void a_hollow_floods_unless_a_weightless_part_fills_it(void **state) {
  (void)state;
  for (int sealed = 0; sealed < 2; sealed++) {
    stage s = stage_on_earth();
    flood(&s, water);
    s.def.material.density = 2;
    lam_body hull = stage_add(&s, prop_room(3.8, 0.8, 0.1), 0, 0, 0);
    s.def.material.density = 0;
    if (sealed)
      stage_attach(&s, hull, prop_box(3.8, 0.8), 0, 0);
    stage_run(&s, 10);
    if (sealed)
      assert_within(&s, stage_bottom(&s, hull), -2 * 0.96 / 4, 0.002);
    else
      assert_within(&s, stage_velocity(&s, hull).y, -10.0 / 2, 0.002);
    stage_close(&s);
  }
}

static void a_raft_bears_its_load_and_drifts_with_the_current(void **state) {
  (void)state;
  stage s = stage_on_earth();
  flood(&s, (lam_fluid){1, 2, {1.5, 0}});
  s.def.material.density = 0.2;
  lam_body raft = stage_add(&s, prop_box(5, 1), 0, 0.2, 0);
  s.def.material.density = 1;
  stage_add(&s, prop_box(1, 1), 0, 1.2, 0);
  stage_run(&s, 12);
  assert_within(&s, stage_bottom(&s, raft), -0.4, 0.002);
  assert_within(&s, stage_velocity(&s, raft).x, 1.5, 0.002);
  stage_close(&s);
}

static void sleepers_follow_a_fluid_that_moves_or_goes(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body pool = flood(&s, water);
  s.def.material.density = 0.5;
  lam_body plank = stage_add(&s, prop_box(3, 0.5), 0, 0, 0);
  stage_run(&s, 2);
  assert_false(lam_body_awake(s.world, plank));
  stage_drive(&s, pool, 0, 0.2, 0);
  stage_run(&s, 10);
  assert_within(&s, stage_centre(&s, plank).y, 2, 0.005);
  lam_body_set_velocity(s.world, pool, (lam_vec2){0, 0});
  stage_run(&s, 8);
  assert_false(lam_body_awake(s.world, plank));
  lam_body_destroy(s.world, pool);
  stage_run(&s, 1);
  assert_within(&s, stage_velocity(&s, plank).y, -10, 1e-6);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shapes_float_by_their_density_and_fall_asleep),
      cmocka_unit_test(a_plank_rights_itself_and_a_scrap_of_foam_is_not_thrown_out),
      cmocka_unit_test(a_hollow_floods_unless_a_weightless_part_fills_it),
      cmocka_unit_test(a_raft_bears_its_load_and_drifts_with_the_current),
      cmocka_unit_test(sleepers_follow_a_fluid_that_moves_or_goes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
