// Islands at rest fall asleep, cost nothing, and wake when anything could move them.
#include "support/props.h"
#include "support/stage.h"

enum { HEIGHT = 3, TOP = HEIGHT - 1 };

typedef struct stack {
  lam_body crates[HEIGHT];
} stack;

static stack add_stack(stage *s, double x) {
  stack added;
  for (int i = 0; i < HEIGHT; i++)
    added.crates[i] = stage_add(s, prop_box(1, 1), x, i + 0.5, 0);
  return added;
}

static int count_awake(stage *s, const stack *pile) {
  int awake = 0;
  for (int i = 0; i < HEIGHT; i++)
    awake += lam_body_awake(s->world, pile->crates[i]);
  return awake;
}

// A stack asleep at x = 0, and a bystander on the same floor that nothing should wake.
typedef struct yard {
  stage s;
  lam_body floor;
  stack pile, bystander;
} yard;

static yard open_yard(void) {
  yard y = {.s = stage_on_earth()};
  y.floor = stage_floor(&y.s);
  y.pile = add_stack(&y.s, 0);
  y.bystander = add_stack(&y.s, -90);
  stage_run(&y.s, 3);
  assert_int_equal(lam_world_stats(y.s.world).awake_bodies, 0);
  return y;
}

// Checks that the whole stack, and not the bystander, wakes within so many steps.
static void check_wakes(yard *y, int steps) {
  for (int i = 0; i < steps && count_awake(&y->s, &y->pile) == 0; i++)
    stage_step(&y->s);
  assert_within(&y->s, count_awake(&y->s, &y->pile), HEIGHT, 0);
  assert_within(&y->s, count_awake(&y->s, &y->bystander), 0, 0);
}

static void an_island_falls_asleep_as_one(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  stack pile = add_stack(&s, 0);
  assert_int_equal(count_awake(&s, &pile), HEIGHT);
  for (int i = 0; i < 180; i++) {
    stage_step(&s);
    assert_int_equal(count_awake(&s, &pile) % HEIGHT, 0);
  }
  assert_int_equal(count_awake(&s, &pile), 0);
  assert_at_most(&s, stage_sum(&s).top_speed, 0);
  stage_close(&s);
}

static void separate_islands_sleep_separately(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  stack calm = add_stack(&s, 0);
  stack busy = add_stack(&s, 2);
  for (int i = 0; i < 180; i++) {
    lam_body_wake(s.world, busy.crates[TOP]);
    stage_step(&s);
  }
  assert_int_equal(count_awake(&s, &calm), 0);
  assert_int_equal(count_awake(&s, &busy), HEIGHT);
  assert_int_equal(lam_world_stats(s.world).awake_bodies, HEIGHT);
  stage_run(&s, 3);
  assert_int_equal(count_awake(&s, &busy), 0);
  stage_close(&s);
}

static void an_island_sleeps_once_its_restless_member_has_left(void **state) {
  (void)state;
  yard y = open_yard();
  y.s.def.material.friction = 0;
  lam_body puck = stage_throw(&y.s, stage_add(&y.s, prop_box(1, 1), 0, HEIGHT + 0.5, 0), 4, 0, 0);
  check_wakes(&y, 5);
  stage_run(&y.s, 4);
  assert_true(lam_body_awake(y.s.world, puck));
  assert_int_equal(count_awake(&y.s, &y.pile), 0);
  stage_close(&y.s);
}

static void a_touch_wakes_the_island(void **state) {
  (void)state;
  yard y = open_yard();
  lam_body dropped = stage_add(&y.s, prop_box(1, 1), 0, HEIGHT + 2.5, 0);
  stage_run(&y.s, 0.3);
  assert_int_equal(count_awake(&y.s, &y.pile), 0);
  check_wakes(&y, 25);
  stage_run(&y.s, 4);
  assert_within(&y.s, stage_bottom(&y.s, dropped), HEIGHT, 0.02);
  assert_int_equal(lam_world_stats(y.s.world).awake_bodies, 0);
  stage_close(&y.s);
}

static void a_bullet_wakes_what_it_hits_and_hands_over_its_momentum(void **state) {
  (void)state;
  yard y = open_yard();
  y.s.def.material.density = 10;
  lam_body bullet = stage_throw(&y.s, stage_add(&y.s, prop_disc(0.05), -13, TOP + 0.5, 0), 500, 0, 0);
  double momentum = stage_sum(&y.s).momentum.x;
  check_wakes(&y, 2);
  stage_run(&y.s, 2 * STAGE_DT);
  assert_at_most(&y.s, stage_centre(&y.s, bullet).x, stage_centre(&y.s, y.pile.crates[TOP]).x);
  assert_within(&y.s, stage_sum(&y.s).momentum.x / momentum, 1, 0.05);
  stage_close(&y.s);
}

static void a_kinematic_body_wakes_and_pushes_what_it_reaches(void **state) {
  (void)state;
  const double speeds[] = {0.01, 1, 100};
  for (int i = 0; i < STAGE_COUNT(speeds); i++) {
    yard y = open_yard();
    stage_name(&y.s, "speed %g", speeds[i]);
    lam_body ram = stage_add(&y.s, prop_box(1, 20), -1 - 0.5 * speeds[i], 0, 0);
    stage_drive(&y.s, ram, speeds[i], 0, 0);
    check_wakes(&y, 32);
    stage_run(&y.s, speeds[i] < 1 ? 5 : 0.5);
    assert_at_least(&y.s, stage_centre(&y.s, y.pile.crates[0]).x - stage_centre(&y.s, ram).x, 0.98);
    stage_close(&y.s);
  }
}

static void sleepers_fall_when_a_support_is_removed_or_teleported(void **state) {
  (void)state;
  for (int teleport = 0; teleport < 2; teleport++)
    for (int type = LAM_DYNAMIC; type <= LAM_STATIC; type++) {
      yard y = open_yard();
      stage_name(&y.s, "type %d, teleport %d", type, teleport);
      lam_body support = y.pile.crates[0];
      lam_body_set_type(y.s.world, support, type);
      stage_run(&y.s, 3);
      assert_false(lam_body_awake(y.s.world, y.pile.crates[TOP]));
      if (teleport)
        lam_body_set_pose(y.s.world, support, (lam_pose){{20, 0.5}, 0});
      else
        lam_body_destroy(y.s.world, support);
      stage_step(&y.s);
      assert_at_most(&y.s, stage_velocity(&y.s, y.pile.crates[TOP]).y, -0.05);
      assert_int_equal(count_awake(&y.s, &y.bystander), 0);
      stage_run(&y.s, 2);
      assert_within(&y.s, stage_bottom(&y.s, y.pile.crates[TOP]), TOP - 1, 0.02);
      stage_close(&y.s);
    }
}

static void every_island_on_a_floor_falls_when_it_goes(void **state) {
  (void)state;
  yard y = open_yard();
  lam_body_destroy(y.s.world, y.floor);
  stage_run(&y.s, 1);
  assert_within(&y.s, stage_velocity(&y.s, y.pile.crates[TOP]).y, -10, 0.2);
  assert_within(&y.s, stage_velocity(&y.s, y.bystander.crates[TOP]).y, -10, 0.2);
  stage_close(&y.s);
}

static void a_teleported_sleeper_wakes_and_falls(void **state) {
  (void)state;
  yard y = open_yard();
  lam_body_set_pose(y.s.world, y.pile.crates[TOP], (lam_pose){{20, 4}, 0});
  check_wakes(&y, 1);
  stage_run(&y.s, 2);
  assert_within(&y.s, stage_bottom(&y.s, y.pile.crates[TOP]), 0, 0.01);
  stage_close(&y.s);
}

static void a_body_teleported_into_a_sleeper_wakes_it(void **state) {
  (void)state;
  for (int type = LAM_DYNAMIC; type <= LAM_STATIC; type++) {
    yard y = open_yard();
    stage_name(&y.s, "type %d", type);
    lam_body intruder = stage_add(&y.s, prop_box(1, 1), 20, 0.5, 0);
    lam_body_set_type(y.s.world, intruder, type);
    stage_run(&y.s, 3);
    lam_body_set_pose(y.s.world, intruder, (lam_pose){{0.8, TOP + 0.6}, 0});
    check_wakes(&y, 1);
    stage_run(&y.s, 2);
    assert_at_most(&y.s, stage_overlap(&y.s, intruder, y.pile.crates[TOP]), 0.01);
    stage_close(&y.s);
  }
}

static void an_impulse_wakes_the_island_and_is_not_lost(void **state) {
  (void)state;
  yard y = open_yard();
  lam_body_apply_impulse(y.s.world, y.pile.crates[TOP], (lam_vec2){0, 5});
  check_wakes(&y, 1);
  stage_run(&y.s, 0.2);
  assert_within(&y.s, stage_velocity(&y.s, y.pile.crates[TOP]).y, 3, 0.2);
  stage_close(&y.s);
}

static void nothing_sleeps_with_sleeping_off(void **state) {
  (void)state;
  lam_world_def def = lam_world_defaults();
  def.sleep = false;
  stage s = stage_open(&def);
  stage_floor(&s);
  stack pile = add_stack(&s, 0);
  stage_run(&s, 10);
  assert_int_equal(count_awake(&s, &pile), HEIGHT);
  assert_int_equal(lam_world_stats(s.world).awake_bodies, HEIGHT);
  assert_at_least(&s, lam_world_stats(s.world).patches, HEIGHT);
  stage_close(&s);
}

static void a_sleeping_world_does_no_work(void **state) {
  (void)state;
  yard y = open_yard();
  uint64_t hash = lam_world_hash(y.s.world);
  for (int i = 0; i < 60; i++) {
    stage_step(&y.s);
    lam_stats stats = lam_world_stats(y.s.world);
    assert_int_equal(stats.bodies, 2 * HEIGHT + 1);
    assert_int_equal(stats.awake_bodies, 0);
    assert_int_equal(stats.pairs, 0);
    assert_int_equal(stats.patches, 0);
    assert_int_equal(stats.probes, 0);
  }
  assert_int_equal(lam_world_hash(y.s.world), hash);
  stage_close(&y.s);
}

static void a_stack_that_starts_asleep_waits_to_be_disturbed(void **state) {
  (void)state;
  for (int way = 0; way < 3; way++) {
    stage s = stage_on_earth();
    stage_name(&s, "way %d", way);
    lam_body floor = stage_floor(&s);
    stack pile = add_stack(&s, 0);
    for (int i = 0; i < HEIGHT; i++)
      assert_int_equal(lam_body_sleep(s.world, pile.crates[i]), LAM_OK);
    stage_run(&s, 1);
    assert_int_equal(count_awake(&s, &pile), 0);
    assert_within(&s, stage_centre(&s, pile.crates[TOP]).y, 2.5, 0);
    if (way < 2)
      lam_body_destroy(s.world, way ? floor : pile.crates[0]);
    else
      stage_throw(&s, stage_add(&s, prop_box(9, 0.9), -6, 0.45, 0), 40, 0, 0);
    stage_run(&s, 1);
    assert_at_most(&s, stage_centre(&s, pile.crates[TOP]).y, 2.47);
    stage_close(&s);
  }
}

static void a_body_is_put_to_sleep_with_all_that_it_holds(void **state) {
  (void)state;
  yard y = open_yard();
  lam_joint_def def = lam_joint_defaults(LAM_WELD);
  def.bodies[0] = y.pile.crates[0];
  def.bodies[1] = stage_add(&y.s, prop_box(0.2, 0.2), 2, 1, 0);
  lam_joint_create(y.s.world, &def);
  lam_body_wake(y.s.world, y.bystander.crates[0]);
  stage_step(&y.s);
  assert_int_equal(lam_body_sleep(y.s.world, y.pile.crates[TOP]), LAM_OK);
  stage_step(&y.s);
  assert_int_equal(lam_world_stats(y.s.world).awake_bodies, HEIGHT);
  assert_int_equal(count_awake(&y.s, &y.bystander), HEIGHT);
  lam_body_wake(y.s.world, def.bodies[1]);
  assert_int_equal(count_awake(&y.s, &y.pile), HEIGHT);

  lam_body_set_can_sleep(y.s.world, y.pile.crates[1], false);
  assert_int_equal(lam_body_sleep(y.s.world, y.pile.crates[TOP]), LAM_OK);
  assert_int_equal(count_awake(&y.s, &y.pile), HEIGHT);
  assert_int_equal(lam_body_sleep(y.s.world, y.floor), LAM_ERROR_ARGUMENT);
  lam_world_clear_error(y.s.world);
  stage_close(&y.s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_island_falls_asleep_as_one),
      cmocka_unit_test(separate_islands_sleep_separately),
      cmocka_unit_test(an_island_sleeps_once_its_restless_member_has_left),
      cmocka_unit_test(a_touch_wakes_the_island),
      cmocka_unit_test(a_bullet_wakes_what_it_hits_and_hands_over_its_momentum),
      cmocka_unit_test(a_kinematic_body_wakes_and_pushes_what_it_reaches),
      cmocka_unit_test(sleepers_fall_when_a_support_is_removed_or_teleported),
      cmocka_unit_test(every_island_on_a_floor_falls_when_it_goes),
      cmocka_unit_test(a_teleported_sleeper_wakes_and_falls),
      cmocka_unit_test(a_body_teleported_into_a_sleeper_wakes_it),
      cmocka_unit_test(an_impulse_wakes_the_island_and_is_not_lost),
      cmocka_unit_test(nothing_sleeps_with_sleeping_off),
      cmocka_unit_test(a_sleeping_world_does_no_work),
      cmocka_unit_test(a_stack_that_starts_asleep_waits_to_be_disturbed),
      cmocka_unit_test(a_body_is_put_to_sleep_with_all_that_it_holds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
