// Crushes, jams and crowds: what has no room shares its overlap and rests, and what has room parts.
#include "support/props.h"
#include "support/stage.h"
#include "support/yard.h"

#include <stdlib.h>

static double worst_overlap(stage *s, const lam_body *bodies, int count) {
  double worst = 0;
  for (int i = 0; i < count; i++)
    for (int k = 0; k < i; k++)
      worst = fmax(worst, stage_overlap(s, bodies[i], bodies[k]));
  return worst;
}

// Returns the overlap that is left, and the slab's height.
static lam_vec2 crush_hooks(int bystanders) {
  enum { HOOKS = 24 };
  test_random random = {5};
  stage s = stage_on_earth();
  stage_fix(&s, prop_cup(4.4, 20, 1), 0, 0, 0);
  lam_body hooks[HOOKS];
  for (int i = 0, row = 0; i < HOOKS; row = ++i / 4)
    hooks[i] =
        stage_add(&s, prop_of_kind(PROP_HOOK, 1), 1.05 * (i % 4 - 1.5), 1 + 1.1 * row, random_between(&random, 0, 6));
  s.def.material.density = 40;
  lam_body slab = stage_throw(&s, stage_add(&s, prop_box(4.2, 2), 0, 9, 0), 0, -15, 0);
  for (int i = 0; i < bystanders; i++)
    stage_add(&s, prop_disc(0.5), 5000 + 3 * i, 5000, 0);
  stage_run(&s, 2);
  lam_vec2 result = {worst_overlap(&s, hooks, HOOKS), stage_centre(&s, slab).y};
  stage_close(&s);
  return result;
}

static void a_crush_ends_the_same_whatever_is_far_away(void **state) {
  (void)state;
  lam_vec2 alone = crush_hooks(0), watched = crush_hooks(100);
  assert_near(alone.x, 0, 0.05);
  assert_near(watched.x, alone.x, 0);
  assert_near(watched.y, alone.y, 0);
}

static void a_slow_ram_does_not_push_a_body_through_a_wall(void **state) {
  (void)state;
  for (int i = 0; i < 48; i++) {
    double speed = i < 6 ? 0.4 + 0.3 * i : 0.8 + 0.025 * i, dt = i < 6 ? STAGE_DT : 0.001, farthest = 0, fastest = 0;
    stage s = stage_on_earth();
    stage_name(&s, "variant %d", i);
    stage_floor(&s);
    stage_fix(&s, prop_box(1, 5), 2.5, 2.5, 0);
    stage_drive(&s, stage_add(&s, prop_box(3, 4), -1.5, 2.01, 0), speed, 0, 0);
    lam_body body = stage_add(&s, i % 2 ? prop_disc(0.5) : prop_box(1, 1), 0.5, 0.5, 0);
    for (int step = 0; step * dt * speed < 1.75; step++) {
      assert_int_equal(lam_world_step(s.world, dt), LAM_OK);
      farthest = fmax(farthest, stage_centre(&s, body).x);
      fastest = fmax(fastest, stage_speed(&s, body));
    }
    assert_at_most(&s, farthest, 2);
    assert_at_most(&s, fastest, 5);
    stage_close(&s);
  }
}

static void more_discs_than_fit_share_their_overlap_and_sleep(void **state) {
  (void)state;
  enum { SIDE = 8 };
  for (int jitter = 0; jitter < 2; jitter++) {
    test_random random = {2};
    stage s = stage_in_space();
    stage_name(&s, "jitter %d", jitter);
    stage_fix(&s, prop_room(0.8 * SIDE + 0.2, 0.8 * SIDE + 0.2, 1), 0, 0, 0);
    lam_body discs[SIDE * SIDE];
    for (int i = 0, row = 0; i < SIDE * SIDE; row = ++i / SIDE)
      discs[i] = stage_add(&s, prop_disc(0.5), 0.8 * (i % SIDE - 3.5) + jitter * random_between(&random, -0.02, 0.02),
                           0.8 * (row - 3.5) + jitter * random_between(&random, -0.02, 0.02), 0);
    stage_run(&s, 5);
    // Discs that are 0.74 apart share this much.
    assert_at_most(&s, worst_overlap(&s, discs, SIDE * SIDE), 0.153);
    assert_false(lam_body_awake(s.world, discs[0]));
    stage_close(&s);
  }
}

static void a_disc_leaves_a_block_of_two_parts(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  lam_body block = stage_add(&s, prop_box(2, 3), -1, 1.5, 0);
  stage_attach(&s, block, prop_box(2, 3), 2, 0);
  lam_body disc = stage_add(&s, prop_disc(0.4), 0.2, 1.8, 0);
  stage_run(&s, 3);
  lam_vec2 place = stage_centre(&s, disc);
  assert_at_least(&s, fmax(fabs(place.x) - 2, place.y - 3), 0.38);
  assert_at_most(&s, stage_speed(&s, disc), 3);
  assert_within(&s, stage_centre(&s, block).x, 0, 0.1);
  stage_close(&s);
}

static void a_dense_crowd_parts_in_two_seconds(void **state) {
  (void)state;
  enum { SIDE = 12 };
  for (int rate = 30; rate <= 60; rate *= 2) {
    stage s = stage_on_earth();
    stage_name(&s, "%d Hz", rate);
    s.def.material.friction = 0.1;
    stage_floor(&s);
    lam_body crowd[SIDE * SIDE];
    for (int i = 0, row = 0; i < SIDE * SIDE; row = ++i / SIDE)
      crowd[i] = stage_add(&s, prop_star(5, 0.3, 0.7), 0.3 * (i % SIDE), 2 + 0.3 * row, 0);
    double fastest = 0;
    for (int i = 0; i < 2 * rate; i++) {
      assert_int_equal(lam_world_step(s.world, 1.0 / rate), LAM_OK);
      fastest = fmax(fastest, stage_sum(&s).top_speed);
    }
    assert_at_most(&s, worst_overlap(&s, crowd, SIDE * SIDE), 0.05);
    assert_at_most(&s, fastest, 20);
    stage_close(&s);
  }
}

static void a_whipping_twig_does_not_shift_a_boulder(void **state) {
  (void)state;
  test_random random = {7};
  for (int i = 0; i < 40; i++) {
    stage s = stage_in_space();
    stage_name(&s, "variant %d", i);
    s.def.material = (lam_material){.density = 1, .restitution = 1};
    stage_fix(&s, prop_room(4.5, 4.5, 1), 0, 0, 0);
    lam_body twig = stage_add(&s, prop_box(3, 0.01), 0, -1.5, 0);
    stage_throw(&s, twig, random_between(&random, -30, 30), 30, random_between(&random, 50, 150));
    s.def.material.density = 1e6;
    lam_body boulder = stage_add(&s, prop_box(1.5, 1.5), 0, 0, random_between(&random, 0, 1));
    stage_run(&s, 1);
    assert_at_most(&s, hypot(stage_centre(&s, boulder).x, stage_centre(&s, boulder).y), 0.05);
    stage_close(&s);
  }
}

static void a_blow_at_one_corner_does_not_stall_a_whole_cloud(void **state) {
  (void)state;
  enum { SIDE = 50 };
  stage s = stage_in_space();
  stage_fix(&s, prop_box(3, 3), -1.6, -1.6, 0.5);
  lam_body last = {0};
  for (int i = 0, row = 0; i < SIDE * SIDE; row = ++i / SIDE)
    last = stage_throw(&s, stage_add(&s, prop_box(0.2, 0.2), 0.21 * (i % SIDE) - 1, 1 + 0.21 * row, 0), 0, -8, 0);
  double start = stage_centre(&s, last).y;
  stage_run(&s, 0.15);
  assert_within(&s, stage_centre(&s, last).y, start - 8 * 0.15, 0.01);
  stage_close(&s);
}

static void a_heap_at_one_point_takes_bounded_memory_and_gives_it_back(void **state) {
  (void)state;
  enum { COUNT = 600 };
  stage s = stage_in_space();
  s.def.contact_events = true;
  for (int i = 0; i < COUNT; i++)
    stage_add(&s, prop_box(1, 1), 0, 0, i);
  int touching = 0;
  for (int step = 0; step < 240; step++) {
    stage_step(&s);
    assert_at_most(&s, lam_world_stats(s.world).pairs, 80 * COUNT);
    assert_at_most(&s, (double)lam_world_stats(s.world).bytes, 70e6);
    touching += lam_world_contact_events(s.world).begin_count - lam_world_contact_events(s.world).end_count;
  }
  assert_between(&s, touching, 0, 3 * COUNT);
  assert_at_most(&s, (double)lam_world_stats(s.world).bytes, 5e6);
  lam_body bodies[COUNT];
  lam_world_bodies(s.world, bodies, COUNT);
  assert_at_most(&s, worst_overlap(&s, bodies, COUNT), 0.05);
  stage_close(&s);
}

static void a_heap_resumes_exactly_from_any_stage_of_its_spreading(void **state) {
  (void)state;
  stage s = stage_in_space(), copy = stage_in_space();
  for (int i = 0; i < 250; i++)
    stage_add(&s, prop_box(1, 1), 0, 0, i);
  for (int round = 0; round < 8; round++) {
    stage_step(&s);
    yard_bytes saved = yard_save(s.world);
    assert_int_equal(lam_world_load(copy.world, saved.bytes, saved.size), LAM_OK);
    free(saved.bytes);
    stage_run(&s, 0.2);
    stage_run(&copy, 0.2);
    assert_int_equal(lam_world_hash(copy.world), lam_world_hash(s.world));
  }
  stage_close(&s);
  stage_close(&copy);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_crush_ends_the_same_whatever_is_far_away),
      cmocka_unit_test(a_slow_ram_does_not_push_a_body_through_a_wall),
      cmocka_unit_test(more_discs_than_fit_share_their_overlap_and_sleep),
      cmocka_unit_test(a_disc_leaves_a_block_of_two_parts),
      cmocka_unit_test(a_dense_crowd_parts_in_two_seconds),
      cmocka_unit_test(a_whipping_twig_does_not_shift_a_boulder),
      cmocka_unit_test(a_blow_at_one_corner_does_not_stall_a_whole_cloud),
      cmocka_unit_test(a_heap_at_one_point_takes_bounded_memory_and_gives_it_back),
      cmocka_unit_test(a_heap_resumes_exactly_from_any_stage_of_its_spreading),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
