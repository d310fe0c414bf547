// Going back, by a snapshot or a saved world, gives the same bits as never having stopped.
#include "support/stage.h"
#include "support/yard.h"

#include <stdlib.h>
#include <time.h>

static lam_world *open_world(int threads, test_memory *memory) {
  lam_world_def def = lam_world_defaults();
  def.threads = threads;
  if (memory)
    def.allocator = test_allocator(memory);
  return lam_world_create(&def);
}

// Steps, and now and then makes and destroys things.
static uint64_t play(lam_world *world, int step) {
  if (step % 23 == 22) {
    lam_body bodies[64];
    lam_world_bodies(world, bodies, 64);
    lam_body_destroy(world, bodies[17 + step % 11]);
    lam_body_def def = lam_body_defaults();
    def.position = (lam_vec2){1, 1};
    lam_joint_def joint = lam_joint_defaults(LAM_DISTANCE);
    joint.bodies[1] = lam_body_create(world, &def);
    joint.second_anchor = def.position;
    lam_part_def part = lam_part_defaults();
    lam_shape *shape;
    assert_int_equal(lam_shape_ellipse(0.8, 0.5, &shape, NULL), LAM_OK);
    part.shape = shape;
    lam_part_create(world, joint.bodies[1], &part);
    lam_shape_release(shape);
    lam_joint_create(world, &joint);
  }
  assert_int_equal(lam_world_step(world, STAGE_DT), LAM_OK);
  return yard_digest(world);
}

static void go_back(int bodies, int steps) {
  enum { AHEAD = 25 };
  lam_world *world = open_world(1, NULL), *other = open_world(3, NULL);
  uint64_t *expected = calloc((size_t)steps + AHEAD, sizeof *expected);
  yard_fill(other, bodies);
  for (int step = 0; step < steps + AHEAD; step++)
    expected[step] = play(other, step);
  lam_snapshot *snapshot = lam_snapshot_create(NULL);
  yard_fill(world, bodies);
  for (int step = 0; step < steps; step++) {
    if (step % 19 == 0) {
      yard_bytes saved = yard_save(world);
      assert_int_equal(lam_world_snapshot(world, snapshot), LAM_OK);
      for (int way = 0; way < 3; way++) {
        lam_world *target = way ? other : world;
        if (way)
          assert_int_equal(
              way == 1 ? lam_world_restore(other, snapshot) : lam_world_load(other, saved.bytes, saved.size), LAM_OK);
        for (int ahead = step; ahead < step + AHEAD; ahead++)
          if (play(target, ahead) != expected[ahead])
            fail_msg("way %d from step %d differs at step %d", way, step, ahead);
      }
      assert_int_equal(lam_world_restore(world, snapshot), LAM_OK);
      free(saved.bytes);
    }
    assert_int_equal(play(world, step), expected[step]);
  }
  lam_world_destroy(world);
  lam_world_destroy(other);
  lam_snapshot_destroy(snapshot);
  free(expected);
}

static void a_small_world_goes_back(void **state) {
  (void)state;
  go_back(24, test_trials(400));
}

static void a_world_of_several_strips_goes_back(void **state) {
  (void)state;
  go_back(400, 20 + test_trials(60));
}

static void a_snapshot_costs_less_than_a_step_and_allocates_once(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_allocator allocator = test_allocator(&memory);
  lam_world *world = open_world(1, &memory);
  lam_snapshot *snapshot = lam_snapshot_create(&allocator);
  yard_fill(world, 1000);
  for (int step = 0; step < 120; step++)
    lam_world_step(world, STAGE_DT);
  lam_world_snapshot(world, snapshot);
  double least[3] = {INFINITY, INFINITY, INFINITY};
  for (int round = 0, allocations = 0; round < 30; round++) {
    for (int i = 0; i < 3; i++) {
      clock_t start = clock();
      lam_status status = i == 0   ? lam_world_snapshot(world, snapshot)
                          : i == 1 ? lam_world_step(world, STAGE_DT)
                                   : lam_world_restore(world, snapshot);
      least[i] = fmin(least[i], 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC);
      assert_int_equal(status, LAM_OK);
    }
    allocations = round ? allocations : memory.allocations;
    assert_int_equal(memory.allocations, allocations);
  }
  print_message("snapshot %.3f ms, step %.3f ms, restore %.3f ms; %zu bytes saved\n", least[0], least[1], least[2],
                lam_world_save(world, NULL, 0));
  assert_true(least[0] <= least[1]);
  lam_world_destroy(world);
  lam_snapshot_destroy(snapshot);
  assert_int_equal(memory.live, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_small_world_goes_back),
                                     cmocka_unit_test(a_world_of_several_strips_goes_back),
                                     cmocka_unit_test(a_snapshot_costs_less_than_a_step_and_allocates_once)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
