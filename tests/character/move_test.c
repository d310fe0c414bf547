// Each course is run by a box, a disc and a capsule, all 1 tall.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

typedef struct course {
  stage s;
  lam_character_def def;
  lam_character hero;
  int airborne; // Moves that ended off the ground.
} course;

static void run(course *c, double speed, int steps) {
  for (int i = 0; i < steps; i++) {
    stage_step(&c->s);
    c->hero.velocity = vec(speed, c->hero.velocity.y - 10 * STAGE_DT);
    assert_int_equal(lam_character_move(c->s.world, &c->def, &c->hero, STAGE_DT), LAM_OK);
    assert_false(c->hero.stuck);
    c->airborne += !c->hero.grounded;
  }
}

static void start(course *c, double x, double y) {
  c->hero = (lam_character){.pose.position = {x, y}};
  run(c, 0, 20);
  c->airborne = 0;
}

static void crosses_seams(course *c) {
  for (int i = -2; i < 30; i++)
    stage_fix(&c->s, prop_box(0.5, 0.5), 0.5 * i, -0.25, 0);
  c->def.step_height = 0;
  const double heights[] = {0.6, 0.5, 0.4};
  for (int i = 0; i < 3; i++) {
    start(c, 0.04, heights[i]);
    run(c, 3, 200);
    assert_within(&c->s, c->hero.pose.position.x, 10.04, 2e-3);
    assert_between(&c->s, c->hero.pose.position.y, 0.5, 0.51);
    assert_int_equal(c->airborne, 0);
  }
}

static void climbs_low_steps_only(course *c) {
  stage_floor(&c->s);
  stage_fix(&c->s, prop_box(10, 0.48), 7, 0, 0);
  stage_fix(&c->s, prop_box(4, 1.04), 7, 0, 0);
  const double speeds[] = {0.5, 3, 20};
  for (int i = 0; i < 3; i++) {
    start(c, 0, 0.6);
    run(c, speeds[i], 700);
    assert_between(&c->s, c->hero.pose.position.x, 4.4, 4.9);
    assert_within(&c->s, c->hero.pose.position.y, 0.745, 0.01);
    assert_true(c->hero.hit_wall);
    assert_at_most(&c->s, c->airborne, 0);
  }
}

static void keeps_to_slopes_within_the_limit(course *c) {
  const lam_vec2 hill[] = {{-9, -1}, {20, -1}, {20, 8}, {16, 8}, {12, 0}, {9, 0}, {6, 3}, {5, 3}, {2, 0}, {-9, 0}};
  stage_fix(&c->s, prop_polygon(hill, STAGE_COUNT(hill)), 0, 0, 0);
  start(c, 0, 0.6);
  run(c, 5, 300);
  assert_between(&c->s, c->hero.pose.position.x, 11.4, 12);
  assert_at_most(&c->s, c->hero.pose.position.y, 0.52);
  assert_at_most(&c->s, c->airborne, 0);
  start(c, 15, 8);
  assert_false(c->hero.grounded);
  run(c, 0, 200);
  assert_at_most(&c->s, c->hero.pose.position.y, 0.52);
}

static void stands_in_a_crevice(course *c) {
  const lam_vec2 notch[] = {{-3, -1}, {3, -1}, {3, 6}, {2, 6}, {0, 0}, {-2, 6}, {-3, 6}};
  stage_fix(&c->s, prop_polygon(notch, STAGE_COUNT(notch)), 0, 0, 0);
  start(c, 0.7, 5);
  run(c, 0, 120);
  c->airborne = 0;
  run(c, 0, 30);
  run(c, 2, 30);
  assert_at_most(&c->s, c->airborne, 0);
}

static void is_lifted_by_a_rising_one_way_platform(course *c) {
  stage_floor(&c->s);
  c->s.def.one_way = vec(0, 1);
  stage_drive(&c->s, stage_add(&c->s, prop_box(4, 0.2), 0, -2, 0), 0, 3, 0);
  start(c, 0, 0.6);
  run(c, 0, 100);
  assert_within(&c->s, c->hero.pose.position.y, 4.6, 0.02);
}

static void rides_platforms(course *c) {
  lam_body lift = stage_add(&c->s, prop_box(4, 1), 0, -0.5, 0);
  stage_drive(&c->s, lift, 0, 0, 0);
  start(c, 0, 0.6);
  for (int leg = 0; leg < 2; leg++) {
    stage_throw(&c->s, lift, 2, leg ? -30 : 30, 0);
    run(c, 0, 60);
    assert_within(&c->s, c->hero.pose.position.x, 2 + 2 * leg, 1e-4);
    assert_within(&c->s, c->hero.ground_velocity.x, 2, 1e-6);
  }
  assert_int_equal(c->airborne, 0);
  lam_body_destroy(c->s.world, lift);
  run(c, 0, 1);
  assert_false(c->hero.grounded);
}

static void jumps_through_one_way_platforms(course *c) {
  stage_floor(&c->s);
  c->s.def.one_way = vec(0, 1);
  stage_fix(&c->s, prop_box(4, 0.2), 0, 1.9, 0);
  start(c, 0, 0.6);
  for (int high = 0; high < 2; high++) {
    c->hero.velocity.y = high ? 8 : 6;
    run(c, 0, 120);
    assert_within(&c->s, c->hero.pose.position.y, 0.5 + 2 * high, 0.01);
  }
  c->def.drop_through = true;
  run(c, 0, 60);
  assert_within(&c->s, c->hero.pose.position.y, 0.5, 0.01);
}

static void stays_out_of_rough_ground(course *c) {
  test_random random = {5};
  stage_fix(&c->s, prop_room(12, 8, 1), 0, 0, 0);
  for (int i = 0; i < 14; i++)
    stage_fix(&c->s, prop_of_kind(i % PROP_KINDS, 2), i - 7, random_between(&random, -4, -1), i);
  start(c, 0, 3);
  for (int turn = 0; turn < 2000 && turn < test_trials(8000); turn++) {
    if (turn % 5 == 0)
      c->hero.velocity.y = random_between(&random, -40, 12);
    run(c, random_between(&random, -20, 20), 4);
    assert_int_equal(lam_world_query_shape(c->s.world, c->def.shape, c->hero.pose, NULL, NULL, 0), 0);
    assert_at_most(&c->s, fabs(c->hero.pose.position.y), 4);
  }
}

static void refuses_bad_input(course *c) {
  c->hero.velocity.x = NAN;
  assert_int_equal(lam_character_move(c->s.world, &c->def, &c->hero, 1), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_character_move(c->s.world, NULL, &c->hero, 1), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_character_move(c->s.world, &c->def, NULL, 1), LAM_ERROR_ARGUMENT);
  lam_world_clear_error(c->s.world);
}

typedef struct trial {
  void (*body)(course *c);
} trial;

static void with_each_shape(void **state) {
  lam_shape *shapes[] = {prop_box(0.6, 1), prop_disc(0.5), NULL};
  assert_int_equal(lam_shape_capsule(0.5, 1, &shapes[2], NULL), LAM_OK);
  for (int i = 0; i < 3; i++) {
    course c = {.s = stage_on_earth(), .def = lam_character_defaults()};
    c.def.shape = shapes[i];
    stage_name(&c.s, "shape %d", i);
    ((const trial *)*state)->body(&c);
    stage_close(&c.s);
    lam_shape_release(shapes[i]);
  }
}

#define COURSE(body)                                                                                                   \
  {                                                                                                                    \
#body, with_each_shape, NULL, NULL, &(trial) { body }                                                              \
  }

int main(void) {
  const struct CMUnitTest tests[] = {COURSE(crosses_seams),
                                     COURSE(climbs_low_steps_only),
                                     COURSE(keeps_to_slopes_within_the_limit),
                                     COURSE(stands_in_a_crevice),
                                     COURSE(is_lifted_by_a_rising_one_way_platform),
                                     COURSE(rides_platforms),
                                     COURSE(jumps_through_one_way_platforms),
                                     COURSE(stays_out_of_rough_ground),
                                     COURSE(refuses_bad_input)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
