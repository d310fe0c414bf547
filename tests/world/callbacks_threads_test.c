// The pre-solve callback, and queries that ask the filter callback, from several threads.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

#include "base/parallel.h"

static bool only_from_above(void *user, const lam_touch *touch, lam_surface *surface) {
  (void)user, (void)surface;
  return touch->normal.y < -0.5;
}

static void a_callback_makes_a_one_way_platform(void **state) {
  (void)state;
  for (int kind = 0; kind < 3 * PROP_KINDS; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s at speed %d", prop_name(kind % PROP_KINDS), kind / PROP_KINDS);
    lam_world_set_pre_solve_callback(s.world, only_from_above, NULL);
    s.def.pre_solve = true;
    stage_fix(&s, prop_box(40, 0.4), 0, -0.2, 0);
    s.def.pre_solve = false;
    double speed = 9 + 5 * floor((double)kind / PROP_KINDS);
    lam_body body = stage_throw(&s, stage_add(&s, prop_of_kind(kind % PROP_KINDS, 1), 0, -2, 0), 0, speed, 0);
    stage_run(&s, 0.7);
    assert_within(&s, stage_velocity(&s, body).y, speed - 7, 1e-3);
    stage_run(&s, 6);
    assert_within(&s, stage_bottom(&s, body), 0, 0.005);
    stage_close(&s);
  }
}

static bool resurface(void *user, const lam_touch *touch, lam_surface *surface) {
  if (touch->point.x > 0)
    *surface = *(lam_surface *)user;
  return true;
}

static void a_callback_changes_the_surface_for_one_step(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_surface surface = {.friction = 1, .restitution = 0.5, .speed = 2};
  lam_world_set_pre_solve_callback(s.world, resurface, &surface);
  lam_part floor;
  lam_body_parts(s.world, stage_floor(&s), &floor, 1);
  lam_part_set_pre_solve(s.world, floor, true);
  assert_true(lam_part_pre_solve(s.world, floor));
  lam_body left = stage_add(&s, prop_box(2, 1), -5, 0.5, 0), right = stage_add(&s, prop_box(2, 1), 5, 0.5, 0);
  s.def.gravity_scale = 0;
  lam_body ball = stage_throw(&s, stage_add(&s, prop_disc(0.5), 20, 1, 0), 0, -10, 0);
  stage_run(&s, 1);
  assert_within(&s, stage_velocity(&s, left).x, 0, 1e-6);
  assert_within(&s, stage_velocity(&s, right).x, 2, 1e-3);
  assert_within(&s, stage_velocity(&s, ball).y, 5, 0.02);
  surface.friction = NAN;
  for (int i = 0; i < 12; i++)
    assert_int_equal(lam_world_step(s.world, STAGE_DT), LAM_OK);
  assert_string_equal(lam_world_error(s.world)->message,
                      "the pre-solve callback: friction is nan, and must be from 0 to 1e+15");
  assert_within(&s, stage_velocity(&s, right).x, 2 - 1.2, 0.02);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

static bool spares_even_parts(void *user, lam_part first, lam_part second) {
  (void)user, (void)first;
  return second.index % 2;
}

static bool tries_a_change(void *world, lam_part first, lam_part second) {
  (void)first;
  return lam_part_destroy(world, second) == LAM_ERROR_BUSY;
}

enum { ROWS = 400 };

typedef struct survey {
  lam_world *world;
  const lam_shape *probe;
  double found[ROWS];
} survey;

static void ask(void *context, int begin, int end, int worker) {
  (void)worker;
  survey *job = context;
  lam_query_filter filter = lam_query_filter_defaults();
  filter.callback = true;
  for (int i = begin; i < end; i++) {
    lam_pose pose = {{-2, 0.05 * i}, 0.1 * i};
    lam_hit ray, cast;
    lam_nearest nearest;
    lam_world_cast_ray(job->world, pose.position, vec(40, 1), &filter, &ray);
    lam_world_cast_shape(job->world, job->probe, pose, vec(40, 0), &filter, &cast);
    lam_world_query_nearest(job->world, job->probe, pose, INFINITY, &filter, &nearest);
    job->found[i] = ray.fraction + cast.fraction + nearest.closest.distance +
                    lam_world_query_shape(job->world, job->probe, (lam_pose){{3, 0.05 * i}, 0}, &filter, NULL, 0) +
                    lam_world_query_point(job->world, vec(NAN, 0), NULL, NULL, 0);
  }
}

static void many_threads_query_at_once(void **state) {
  (void)state;
  stage s = stage_in_space();
  for (int i = 0; i < 200; i++)
    stage_add(&s, prop_of_kind(i % PROP_KINDS, 0.9), i % 10, floor(i / 10.0), i);
  stage_step(&s);
  lam_world_set_filter_callback(s.world, spares_even_parts, NULL);
  static survey alone, together;
  alone = together = (survey){s.world, prop_star(5, 0.3, 0.8), {0}};
  lam_heap heap = {0};
  lam_pool *pool = lam_pool_create(&heap, 4, NULL, NULL);
  lam_pool_run(pool, ROWS, 4, ask, &together);
  lam_pool_destroy(&heap, pool);
  ask(&alone, 0, ROWS, 0);
  assert_memory_equal(alone.found, together.found, sizeof alone.found);
  lam_shape_release(alone.probe);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

static void a_query_asks_the_callback_and_speaks_for_a_part(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body row[4];
  for (int i = 0; i < 4; i++)
    row[i] = stage_add(&s, prop_box(1, 1), 2 * i, 0, 0);
  lam_world_set_filter_callback(s.world, spares_even_parts, NULL);
  lam_bounds all = {{-9, -9}, {9, 9}};
  lam_query_filter filter = lam_query_filter_defaults();
  assert_int_equal(lam_world_query_box(s.world, all, &filter, NULL, 0), 4);
  filter.callback = true;
  assert_int_equal(lam_world_query_box(s.world, all, &filter, NULL, 0), 2);
  lam_world_set_filter_callback(s.world, tries_a_change, s.world);
  assert_int_equal(lam_world_query_box(s.world, all, &filter, NULL, 0), 4);
  lam_joint_def apart = lam_joint_defaults(LAM_FILTER);
  apart.bodies[0] = row[0], apart.bodies[1] = row[1];
  lam_joint_create(s.world, &apart);
  lam_body_parts(s.world, row[0], &filter.part, 1);
  assert_int_equal(lam_world_query_box(s.world, all, &filter, NULL, 0), 2);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_callback_makes_a_one_way_platform),
      cmocka_unit_test(a_callback_changes_the_surface_for_one_step),
      cmocka_unit_test(many_threads_query_at_once),
      cmocka_unit_test(a_query_asks_the_callback_and_speaks_for_a_part),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
