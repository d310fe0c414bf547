// The calls on worlds, bodies and parts: lifetimes, refused input, user data and mass.
#include "support/props.h"
#include "support/stage.h"

// Checks the world's latest failure, and clears it.
#define assert_reported(s, expected)                                                                                   \
  do {                                                                                                                 \
    assert_int_equal(lam_world_error((s).world)->status, expected);                                                    \
    assert_true(lam_world_error((s).world)->message[0] != 0);                                                          \
    lam_world_clear_error((s).world);                                                                                  \
  } while (0)

#define assert_refused(s, call, expected)                                                                              \
  do {                                                                                                                 \
    assert_int_equal(call, expected);                                                                                  \
    assert_reported(s, expected);                                                                                      \
  } while (0)

static lam_part first_part(stage *s, lam_body body) {
  lam_part part = {0};
  lam_body_parts(s->world, body, &part, 1);
  return part;
}

static void stale_ids_stay_stale_when_their_slots_are_reused(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body gone = stage_add(&s, prop_disc(1), 1, 2, 0);
  lam_part gone_part = first_part(&s, gone);
  assert_int_equal(lam_body_destroy(s.world, gone), LAM_OK);
  lam_body heir = stage_add(&s, prop_disc(1), 3, 4, 0);
  const lam_body bodies[] = {gone, {0, 0}, {1000, 1}, {UINT32_MAX, UINT32_MAX}};
  const lam_part parts[] = {gone_part, {0, 0}, {1000, 1}, {UINT32_MAX, UINT32_MAX}};
  for (int i = 0; i < STAGE_COUNT(bodies); i++) {
    assert_false(lam_body_exists(s.world, bodies[i]));
    assert_false(lam_part_exists(s.world, parts[i]));
    assert_refused(s, lam_body_destroy(s.world, bodies[i]), LAM_ERROR_STALE);
    assert_refused(s, lam_body_set_spin(s.world, bodies[i], 1), LAM_ERROR_STALE);
    assert_refused(s, lam_body_apply_torque(s.world, bodies[i], 1), LAM_ERROR_STALE);
    assert_refused(s, lam_part_destroy(s.world, parts[i]), LAM_ERROR_STALE);
    assert_near(lam_body_pose(s.world, bodies[i]).position.x, 0, 0);
    assert_reported(s, LAM_ERROR_STALE);
    assert_null(lam_part_shape(s.world, parts[i]));
    assert_reported(s, LAM_ERROR_STALE);
  }
  assert_true(lam_body_exists(s.world, heir));
  assert_int_equal(lam_world_bodies(s.world, NULL, 0), 1);
  stage_close(&s);
}

static void numbers_that_are_not_finite_change_nothing(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body body = stage_add(&s, prop_disc(1), 1, 2, 0);
  uint64_t hash = lam_world_hash(s.world);
  const double values[] = {NAN, INFINITY, -INFINITY};
  for (int i = 0; i < STAGE_COUNT(values); i++) {
    double bad = values[i];
    lam_vec2 vector = {0, bad};
    assert_refused(s, lam_world_step(s.world, bad), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_world_set_gravity(s.world, vector), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_set_pose(s.world, body, (lam_pose){.angle = bad}), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_set_velocity(s.world, body, vector), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_set_spin(s.world, body, bad), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_apply_force(s.world, body, vector), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_apply_impulse_at(s.world, body, (lam_vec2){1, 0}, vector), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_set_linear_damping(s.world, body, bad), LAM_ERROR_ARGUMENT);
    assert_refused(s, lam_body_set_gravity_scale(s.world, body, bad), LAM_ERROR_ARGUMENT);
    lam_material material = {.density = 1, .friction = bad};
    assert_refused(s, lam_part_set_material(s.world, first_part(&s, body), material), LAM_ERROR_ARGUMENT);
    lam_body_def def = lam_body_defaults();
    def.position = vector;
    assert_false(lam_body_exists(s.world, lam_body_create(s.world, &def)));
    assert_reported(s, LAM_ERROR_ARGUMENT);
  }
  assert_int_equal(lam_world_step(s.world, 0), LAM_OK);
  assert_int_equal(lam_world_hash(s.world), hash);
  stage_run(&s, 1);
  assert_near(stage_centre(&s, body).y, -3, 1e-9);
  stage_close(&s);
}

static void values_out_of_range_are_refused(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body ground = stage_floor(&s);
  lam_part part = first_part(&s, ground);
  assert_refused(s, lam_world_step(s.world, -1), LAM_ERROR_ARGUMENT);
  assert_refused(s, lam_body_set_velocity(s.world, ground, (lam_vec2){1, 0}), LAM_ERROR_ARGUMENT);
  assert_refused(s, lam_body_set_angular_damping(s.world, ground, -1), LAM_ERROR_ARGUMENT);
  assert_refused(s, lam_part_set_material(s.world, part, (lam_material){.density = -1}), LAM_ERROR_ARGUMENT);
  assert_refused(s, lam_part_set_material(s.world, part, (lam_material){.restitution = 1.1}), LAM_ERROR_ARGUMENT);
  assert_refused(s, lam_part_set_shape(s.world, part, NULL), LAM_ERROR_ARGUMENT);
  stage_close(&s);
  lam_world_def def = lam_world_defaults();
  def.threads = LAM_MAX_THREADS + 1;
  assert_int_equal(lam_world_def_check(&def, NULL), LAM_ERROR_ARGUMENT);
  assert_null(lam_world_create(&def));
  lam_world_destroy(NULL);
}

static void user_data_is_kept(void **state) {
  (void)state;
  int tags[3];
  stage s = stage_on_earth();
  s.def.user_data = &tags[0];
  lam_body body = stage_add(&s, prop_disc(1), 0, 0, 0);
  lam_part part = stage_attach(&s, body, prop_disc(1), 2, 0);
  lam_part_set_user_data(s.world, part, &tags[1]);
  stage_step(&s);
  assert_ptr_equal(lam_body_user_data(s.world, body), &tags[0]);
  lam_body_set_user_data(s.world, body, &tags[2]);
  assert_ptr_equal(lam_body_user_data(s.world, lam_part_body(s.world, part)), &tags[2]);
  assert_ptr_equal(lam_part_user_data(s.world, part), &tags[1]);
  stage_close(&s);
}

static void assert_mass(stage *s, lam_body body, double mass, double centre_x, double inertia) {
  lam_mass actual = lam_body_mass(s->world, body);
  assert_near(actual.mass, mass, 1e-12);
  assert_near(actual.centre.x, centre_x, 1e-12);
  assert_near(actual.inertia, inertia, 1e-12);
  assert_near(lam_body_pose(s->world, body).position.x, 7, 1e-12);
  assert_near(lam_body_pose(s->world, body).position.y, 8, 1e-12);
}

static void mass_follows_the_parts_and_the_origin_stays(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_add(&s, prop_box(3, 1), 7, 8, 0.5);
  assert_mass(&s, body, 3, 0, 2.5);
  s.def.material.density = 6;
  lam_part head = stage_attach(&s, body, prop_box(1, 1), 3, 0);
  assert_mass(&s, body, 9, 2, 2.5 + 3 * 4 + 1 + 6 * 1);
  lam_part_set_material(s.world, head, (lam_material){.density = 3});
  assert_mass(&s, body, 6, 1.5, 2.5 + 0.5 + 6 * 2.25);
  lam_part_destroy(s.world, first_part(&s, body));
  assert_mass(&s, body, 3, 3, 0.5);
  stage_close(&s);
}

static void a_body_turns_about_its_centre_and_reports_its_origin(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_add(&s, prop_polygon((lam_vec2[]){{9, -1}, {11, -1}, {11, 1}, {9, 1}}, 4), 1, 2, 0);
  stage_throw(&s, body, 0, 0, 3 * STAGE_PI);
  stage_run(&s, 1);
  lam_pose pose = lam_body_pose(s.world, body);
  assert_near(stage_centre(&s, body).x, 11, 1e-9);
  assert_near(pose.position.x, 21, 1e-9);
  assert_near(pose.position.y, 2, 1e-8);
  assert_near(pose.angle, 3 * STAGE_PI, 1e-9);
  stage_close(&s);
}

static void a_sleeper_falls_when_its_support_goes(void **state) {
  (void)state;
  for (int way = 0; way < 5; way++) {
    stage s = stage_on_earth();
    stage_name(&s, "way %d", way);
    lam_body shelf = stage_fix(&s, prop_box(4, 1), 0, -0.5, 0);
    stage_add(&s, prop_box(1, 1), 1, 0.5, 0);
    lam_body top = stage_add(&s, prop_box(1, 1), 1, 1.5, 0);
    stage_run(&s, 2);
    assert_false(lam_body_awake(s.world, top));
    lam_shape *small = prop_disc(0.1);
    if (way == 0)
      lam_body_destroy(s.world, shelf);
    else if (way == 1)
      lam_part_destroy(s.world, first_part(&s, shelf));
    else if (way == 2)
      lam_body_set_pose(s.world, shelf, (lam_pose){{50, 0}, 0});
    else if (way == 3)
      lam_body_set_type(s.world, shelf, LAM_DYNAMIC);
    else
      lam_part_set_shape(s.world, first_part(&s, shelf), small);
    lam_shape_release(small);
    stage_run(&s, 1);
    assert_within(&s, stage_centre(&s, top).y, -3.5, 0.2);
    stage_close(&s);
  }
}

static void bodies_come_and_go_between_any_two_steps(void **state) {
  (void)state;
  enum { SLOTS = 40 };
  test_memory memory = {0};
  test_random random = {3};
  lam_world_def def = lam_world_defaults();
  def.allocator = test_allocator(&memory);
  stage s = stage_open(&def);
  stage_fix(&s, prop_room(8, 8, 20), 0, 0, 0);
  lam_body bodies[SLOTS] = {{0}};
  int count = 1;
  for (int i = 0; i < 600; i++) {
    lam_body *body = &bodies[random_below(&random, SLOTS)];
    int kind = random_below(&random, PROP_KINDS);
    if (!lam_body_exists(s.world, *body)) {
      *body = stage_add(&s, prop_of_kind(kind, 1), random_between(&random, -3, 3), random_between(&random, -3, 3), i);
      count++;
    } else if (i % 4 == 0) {
      stage_attach(&s, *body, prop_of_kind(kind, 0.5), 0.3, 0);
    } else if (i % 4 == 1) {
      lam_body_set_type(s.world, *body, kind % 2 ? LAM_STATIC : LAM_DYNAMIC);
    } else {
      lam_body_destroy(s.world, *body);
      count--;
    }
    stage_step(&s);
    assert_int_equal(lam_world_stats(s.world).bodies, count);
    assert_at_most(&s, stage_sum(&s).top_speed, 30);
  }
  stage_close(&s);
  assert_int_equal(memory.live, 0);
}

static void a_step_that_runs_out_of_memory_can_be_repeated(void **state) {
  (void)state;
  for (int spare = 0; spare < 30; spare++) {
    test_memory memory = {0};
    lam_world_def def = lam_world_defaults();
    def.allocator = test_allocator(&memory);
    stage s = stage_open(&def);
    stage_floor(&s);
    lam_body top = {0};
    for (int i = 0; i < 4; i++)
      top = stage_add(&s, prop_box(1, 1), 0, i + 0.5, 0);
    memory.fail_from = memory.allocations + 1 + spare;
    if (lam_world_step(s.world, STAGE_DT) != LAM_OK)
      assert_reported(s, LAM_ERROR_MEMORY);
    memory.fail_from = 0;
    stage_run(&s, 0.5);
    assert_near(stage_centre(&s, top).y, 3.5, 0.01);
    stage_close(&s);
    assert_int_equal(memory.live, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(stale_ids_stay_stale_when_their_slots_are_reused),
      cmocka_unit_test(numbers_that_are_not_finite_change_nothing),
      cmocka_unit_test(values_out_of_range_are_refused),
      cmocka_unit_test(user_data_is_kept),
      cmocka_unit_test(mass_follows_the_parts_and_the_origin_stays),
      cmocka_unit_test(a_body_turns_about_its_centre_and_reports_its_origin),
      cmocka_unit_test(a_sleeper_falls_when_its_support_goes),
      cmocka_unit_test(bodies_come_and_go_between_any_two_steps),
      cmocka_unit_test(a_step_that_runs_out_of_memory_can_be_repeated),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
