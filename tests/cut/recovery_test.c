// Cuts and fluids survive snapshots and saved worlds, and a cut that fails changes nothing.
#include "support/props.h"
#include "support/stage.h"
#include "support/yard.h"

#include <stdlib.h>
#include <string.h>

enum { TERRAIN_POINTS = LAM_TILE_POINTS + 60, CUTS = 5 };

typedef struct site {
  stage s;
  lam_body terrain, plank, pond;
  lam_shape *tool;
} site;

// Rough ground that is large enough to be tiled, under a pond in which a plank drifts.
static site open_site(const lam_world_def *def) {
  site here = {.s = stage_open(def), .tool = prop_box(1, 6)};
  lam_vec2 points[TERRAIN_POINTS] = {{-10, -2}, {10, -2}};
  for (int i = 2; i < TERRAIN_POINTS; i++)
    points[i] = (lam_vec2){10 - 20.0 * (i - 2) / (TERRAIN_POINTS - 3), 0.02 * (i % 3)};
  lam_shape *ground;
  assert_int_equal(lam_shape_polygon(points, TERRAIN_POINTS, &ground, NULL), LAM_OK);
  here.terrain = stage_fix(&here.s, ground, 0, 0, 0);
  here.plank = stage_add(&here.s, prop_box(3, 0.4), 0, 2, 0.3);
  stage_add(&here.s, prop_disc(0.3), -6, 0.4, 0);
  here.s.def.fluid = (lam_fluid){.density = 2, .drag = 3, .current = {0.5, 0}};
  here.pond = stage_fix(&here.s, prop_box(8, 2), 0, 1, 0);
  stage_run(&here.s, 0.1);
  return here;
}

static void close_site(site *here) {
  lam_shape_release(here->tool);
  stage_close(&here->s);
}

static lam_status cut(site *here, int which) {
  lam_world *world = here->s.world;
  switch (which) {
  case 0:
    return lam_body_subtract(world, here->terrain, here->tool, (lam_pose){{-6, 2}, 0.1}, NULL);
  case 1:
    return lam_body_slice(world, here->plank, (lam_vec2){0.5, -5}, (lam_vec2){0.5, 5}, NULL);
  case 2:
    return lam_body_add(world, here->terrain, here->tool, (lam_pose){{6, 2}, 0});
  case 3: // Frees the end of the ground.
    return lam_body_subtract(world, here->terrain, here->tool, (lam_pose){{8, 0}, 0}, NULL);
  default:
    return lam_body_subtract(world, here->pond, here->tool, (lam_pose){{-4, 0}, 0}, NULL);
  }
}

static uint64_t play(site *here, int first, int end) {
  uint64_t digest = 0;
  for (int i = first; i < end; i++) {
    stage_run(&here->s, 0.1);
    assert_int_equal(cut(here, i), LAM_OK);
    digest = 31 * digest + yard_state(here->s.world);
  }
  return digest;
}

static uint64_t finish(site *here, int first) {
  uint64_t digest = play(here, first, CUTS);
  stage_run(&here->s, 0.5);
  return digest ^ yard_digest(here->s.world);
}

static void cuts_and_fluids_go_on_alike_after_a_restore_or_a_load(void **state) {
  (void)state;
  lam_world_def def = lam_world_defaults();
  for (int done = 0; done <= CUTS; done++) {
    site here = open_site(&def);
    play(&here, 0, done);
    lam_snapshot *snapshot = lam_snapshot_create(NULL);
    assert_int_equal(lam_world_snapshot(here.s.world, snapshot), LAM_OK);
    yard_bytes saved = yard_save(here.s.world);
    uint64_t expected = finish(&here, done);
    assert_true(stage_centre(&here.s, here.plank).y > 1.5);

    lam_part water;
    lam_body_parts(here.s.world, here.pond, &water, 1);
    assert_int_equal(lam_part_set_fluid(here.s.world, water, (lam_fluid){0}), LAM_OK);
    assert_int_equal(lam_world_restore(here.s.world, snapshot), LAM_OK);
    assert_int_equal(finish(&here, done), expected);

    lam_world_destroy(here.s.world);
    here.s.world = lam_world_create(NULL);
    assert_int_equal(lam_world_load(here.s.world, saved.bytes, saved.size), LAM_OK);
    assert_near(lam_part_fluid(here.s.world, water).current.x, 0.5, 0);
    assert_int_equal(finish(&here, done), expected);
    free(saved.bytes);
    lam_snapshot_destroy(snapshot);
    close_site(&here);
  }
}

static void a_cut_that_runs_out_of_memory_changes_nothing(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_world_def def = lam_world_defaults();
  def.allocator = test_allocator(&memory);
  site here = open_site(&def), control = open_site(&def);
  for (int which = 0; which < CUTS; which++) {
    yard_bytes before = yard_save(here.s.world);
    for (int failing = 1;; failing++) {
      memory.fail_from = memory.allocations + failing;
      lam_status status = cut(&here, which);
      memory.fail_from = 0;
      if (status == LAM_OK)
        break;
      assert_int_equal(status, LAM_ERROR_MEMORY);
      lam_world_clear_error(here.s.world);
      yard_bytes after = yard_save(here.s.world);
      if (after.size != before.size || memcmp(after.bytes, before.bytes, before.size) != 0)
        fail_msg("cut %d changed the world when allocation %d failed", which, failing);
      free(after.bytes);
    }
    free(before.bytes);
    assert_int_equal(cut(&control, which), LAM_OK);
  }
  assert_int_equal(finish(&here, CUTS), finish(&control, CUTS));
  close_site(&here);
  close_site(&control);
  assert_int_equal(memory.live, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(cuts_and_fluids_go_on_alike_after_a_restore_or_a_load),
                                     cmocka_unit_test(a_cut_that_runs_out_of_memory_changes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
