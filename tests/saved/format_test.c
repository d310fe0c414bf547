// Saved worlds that are old, cut short or damaged.
#include "support/stage.h"
#include "support/yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Release 0.1 saved these from the scenes beside them. They stand for the files that users have, so the test
// release/frozen pins their bytes.
#define VERSION_1 LAMINA_SOURCE_DIR "/tests/saved/version1.lam"
#define VERSION_1_LOADED LAMINA_SOURCE_DIR "/tests/saved/version1_loaded.lam"

static yard_bytes read_saved(const char *path) {
  yard_bytes file = {malloc(1 << 16), 0};
  FILE *stream = fopen(path, "rb");
  assert_non_null(stream);
  file.size = fread(file.bytes, 1, 1 << 16, stream);
  fclose(stream);
  return file;
}

static void expect_settings(lam_world *world, const lam_body *bodies, lam_joint wheel) {
  lam_part parts[2];
  lam_body_parts(world, bodies[8], parts, 1);
  assert_near(lam_part_fluid(world, parts[0]).drag, 3, 0);
  assert_int_equal(lam_part_filter(world, parts[0]).mask, 1 | (uint64_t)1 << 63);
  assert_false(lam_body_enabled(world, bodies[9]) || lam_body_can_sleep(world, bodies[9]));
  assert_near(lam_body_mass(world, bodies[9]).inertia, 0.5, 0);
  assert_near(lam_body_centre(world, bodies[9]).x, 0.25, 0);
  assert_near(lam_body_velocity(world, bodies[9]).y, 4, 0);
  assert_near(lam_body_angular_damping(world, bodies[9]), 0.375, 0);
  assert_int_equal(lam_body_parts(world, bodies[10], parts, 2), 2);
  assert_near(lam_part_material(world, parts[0]).surface_speed, 2, 0);
  assert_near(lam_part_one_way(world, parts[0]).y, 1, 0);
  assert_near(lam_part_pose(world, parts[1]).angle, 0.5, 0);
  lam_joint_def def = lam_joint_settings(world, wheel);
  assert_true(def.type == LAM_WHEEL && def.collide && def.limit.upper == 0.25 && def.break_force == 1000);
  assert_near(lam_joint_read(world, wheel).spin, 3, 0.01);
}

static void expect_version_1(yard_bytes file) {
  lam_world *world = lam_world_create(NULL);
  lam_body bodies[12];
  lam_joint joints[3];
  assert_int_equal(lam_world_load(world, file.bytes, file.size), LAM_OK);
  assert_int_equal(lam_world_bodies(world, bodies, 12), 12);
  assert_int_equal(lam_world_joints(world, joints, 3), 3);
  assert_false(lam_body_awake(world, bodies[2]));
  assert_true(lam_body_awake(world, bodies[6]));
  assert_near(lam_body_mass(world, bodies[2]).mass, 0.84, 1e-12);
  for (int step = 0; step < 120; step++) {
    assert_int_equal(lam_world_step(world, STAGE_DT), LAM_OK);
    assert_int_equal(lam_world_sensor_events(world).current_count, 2);
    assert_int_equal(lam_world_sensor_events(world).begin_count, 0);
    assert_near(lam_joint_read(world, joints[1]).translation, 0, 0.02);
    assert_near(lam_body_centre(world, bodies[2]).y, 1.5, 0.02);
  }
  assert_near(lam_body_velocity(world, bodies[7]).x, 2.0 / 3, 0.05);
  expect_settings(world, bodies, joints[2]);
  lam_world_destroy(world);
}

static void version_1_opens_whole_with_its_warm_state_or_without(void **state) {
  (void)state;
  yard_bytes file = read_saved(VERSION_1);
  expect_version_1(file);
  size_t warm = 0;
  while (memcmp(file.bytes + warm, "WARM", 4) != 0)
    warm++;
  file.bytes[warm + 12] = 0;
  yard_seal(file.bytes, file.size);
  expect_version_1(file);
  free(file.bytes);
}

// A stack, a heavy crate on a light one, and a rope that the release's softer joints left stretched.
static void what_rested_in_version_1_goes_on_without_a_jolt(void **state) {
  (void)state;
  yard_bytes file = read_saved(VERSION_1_LOADED);
  stage s = stage_on_earth();
  lam_joint joints[10];
  assert_int_equal(lam_world_load(s.world, file.bytes, file.size), LAM_OK);
  assert_int_equal(lam_world_joints(s.world, joints, 10), 10);
  assert_at_least(&s, lam_joint_read(s.world, joints[0]).translation, 0.51);
  for (int step = 0; step < 1200; step++) {
    stage_step(&s);
    assert_at_most(&s, stage_sum(&s).top_speed, 0.05);
  }
  assert_within(&s, lam_joint_read(s.world, joints[0]).translation, 0.5, 1e-4);
  stage_close(&s);
  free(file.bytes);
}

static void damage_is_refused_and_changes_nothing(void **state) {
  (void)state;
  yard_bytes file = read_saved(VERSION_1);
  lam_world *world = lam_world_create(NULL);
  lam_world_load(world, file.bytes, file.size);
  yard_bytes saved = yard_save(world);
  lam_world_step(world, STAGE_DT);
  uint64_t before = yard_digest(world);
  for (size_t i = 0; i < saved.size; i++) {
    assert_int_equal(lam_world_load(world, saved.bytes, i), LAM_ERROR_FORMAT);
    assert_non_null(strstr(lam_world_error(world)->message, "cut short"));
    saved.bytes[i] ^= 1 << i % 8;
    assert_int_equal(lam_world_load(world, saved.bytes, saved.size), LAM_ERROR_FORMAT);
    saved.bytes[i] ^= 1 << i % 8;
  }
  saved.bytes[8] = 99;
  assert_int_equal(lam_world_load(world, saved.bytes, saved.size), LAM_ERROR_FORMAT);
  assert_non_null(strstr(lam_world_error(world)->message, "newer Lamina"));
  assert_int_equal(yard_digest(world), before);
  lam_world_destroy(world);
  free(saved.bytes);
  free(file.bytes);
}

static void damage_under_a_right_checksum_is_refused_or_harmless(void **state) {
  (void)state;
  lam_world *world = lam_world_create(NULL);
  yard_fill(world, 8);
  for (int step = 0; step < 50; step++)
    lam_world_step(world, STAGE_DT);
  yard_bytes saved = yard_save(world);
  test_random random = {1};
  for (int trial = 0; trial < test_trials(3000); trial++) {
    uint8_t *byte = saved.bytes + 20 + random_below(&random, (int)saved.size - 28), old = *byte;
    *byte = (uint8_t)(trial % 2 ? random_below(&random, 256) : old ^ 1 << random_below(&random, 8));
    yard_seal(saved.bytes, saved.size);
    lam_status status = lam_world_load(world, saved.bytes, saved.size);
    assert_true(status == LAM_OK || status == LAM_ERROR_FORMAT);
    for (int step = 0; status == LAM_OK && step < 3; step++)
      assert_int_equal(lam_world_step(world, STAGE_DT), LAM_OK);
    *byte = old;
  }
  lam_world_destroy(world);
  free(saved.bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(version_1_opens_whole_with_its_warm_state_or_without),
                                     cmocka_unit_test(what_rested_in_version_1_goes_on_without_a_jolt),
                                     cmocka_unit_test(damage_is_refused_and_changes_nothing),
                                     cmocka_unit_test(damage_under_a_right_checksum_is_refused_or_harmless)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
