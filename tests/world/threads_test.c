// One pile gives the same bits however the work is shared out, and steps without allocating once it is warm.
#include "support/props.h"
#include "support/stage.h"

enum { COLUMNS = 35, ROWS = 14, STEPS = 90 };

static void build_pile(stage *s) {
  test_random random = {5};
  stage_fix(s, prop_cup(COLUMNS + 0.5, 30, 1), 0, 0, 0);
  stage_drive(s, stage_add(s, prop_box(1.6, 0.2), 0, 0.9, 0), 0, 0, 2);
  lam_shape *shapes[PROP_KINDS];
  for (int kind = 0; kind < PROP_KINDS; kind++)
    shapes[kind] = prop_of_kind(kind, 0.98);
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++) {
      lam_shape *shape = lam_shape_retain(shapes[random_below(&random, PROP_KINDS)]);
      s->def.material.restitution = column % 5 ? 0 : 0.5;
      lam_body body = stage_add(s, shape, column - (COLUMNS - 1) / 2.0, 2.3 + row, random_between(&random, -3, 3));
      stage_throw(s, body, random_between(&random, -1, 1), -6, 0);
      if (column == row)
        stage_attach(s, body, prop_disc(0.15), 0.3, 0);
    }
  // Born inside the others.
  for (int kind = 0; kind < PROP_KINDS; kind++)
    stage_add(s, shapes[kind], 4 * kind - 12, 3.4, 0);
}

static uint64_t hash_of_pile(int threads, int lanes, lam_parallel_for *parallel_for, void *user) {
  lam_world_def def = lam_world_defaults();
  def.threads = threads;
  def.max_lanes = lanes;
  def.parallel_for = parallel_for;
  def.parallel_user = user;
  stage s = stage_open(&def);
  build_pile(&s);
  uint64_t start = lam_world_hash(s.world);
  stage_run(&s, STEPS * STAGE_DT);
  assert_in_range(lam_world_stats(s.world).lanes, 4, lanes);
  assert_true(lam_world_stats(s.world).patches > COLUMNS * ROWS);
  uint64_t hash = lam_world_hash(s.world);
  assert_int_not_equal(hash, start);
  stage_close(&s);
  return hash;
}

static uint64_t plain_hash(void) {
  static uint64_t hash;
  if (!hash)
    hash = hash_of_pile(1, 16, NULL, NULL);
  return hash;
}

static void thread_count_changes_nothing(void **state) {
  (void)state;
  assert_int_equal(hash_of_pile(2, 16, NULL, NULL), plain_hash());
  assert_int_equal(hash_of_pile(3, 16, NULL, NULL), plain_hash());
  assert_int_equal(hash_of_pile(8, 16, NULL, NULL), plain_hash());
}

static void run_backwards(void *user, int count, void (*task)(void *context, int index), void *context) {
  *(int *)user += count > 1;
  while (count-- > 0)
    task(context, count);
}

static void the_order_of_a_hosts_tasks_changes_nothing(void **state) {
  (void)state;
  int shared_out = 0;
  assert_int_equal(hash_of_pile(4, 16, run_backwards, &shared_out), plain_hash());
  assert_true(shared_out > 0);
}

static void a_warm_step_allocates_nothing(void **state) {
  (void)state;
  for (int threads = 1; threads <= 2; threads++) {
    test_memory memory = {0};
    lam_world_def def = lam_world_defaults();
    def.threads = threads;
    def.sleep = false;
    def.allocator = test_allocator(&memory);
    stage s = stage_open(&def);
    build_pile(&s);
    stage_run(&s, 4); // Until then the pile is still gaining contacts.
    int warm = memory.allocations;
    stage_run(&s, 2);
    assert_at_most(&s, memory.allocations - warm, 0);
    stage_close(&s);
    assert_int_equal(memory.live, 0);
  }
}

static void lane_count_changes_nothing(void **state) {
  (void)state;
  assert_int_equal(hash_of_pile(1, 4, NULL, NULL), plain_hash());
  assert_int_equal(hash_of_pile(1, 8, NULL, NULL), plain_hash());
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(thread_count_changes_nothing),
      cmocka_unit_test(the_order_of_a_hosts_tasks_changes_nothing),
      cmocka_unit_test(a_warm_step_allocates_nothing),
      cmocka_unit_test(lane_count_changes_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
