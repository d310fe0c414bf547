// The library's own trigonometry, against the C library's.
#include "base/vec.h"
#include "support/check.h"

#include <float.h>
#include <string.h>

// MinGW's sine is the x87's, which is no reference near a multiple of pi. The test of the bits covers Windows.
#ifdef _WIN32
enum { HAS_TRUE_SINE = false };
#else
enum { HAS_TRUE_SINE = true };
#endif

static double last_place(double x) { return nextafter(fabs(x), INFINITY) - fabs(x); }

// The references are rounded too, so one unit here is up to one and a half from the truth.
static void check_direction(double angle) {
  lam_vec2 direction = lam_direction(angle);
  assert_near(direction.x, (double)cosl(angle), last_place(cos(angle)));
  assert_near(direction.y, (double)sinl(angle), last_place(sin(angle)));
}

static void direction_is_right_to_the_last_place(void **state) {
  (void)state;
  if (!HAS_TRUE_SINE)
    return;
  test_random random = {1};
  const double ranges[] = {1e-200, 1e-6, 0.8, 7, 1e3, 1e6, 1e9};
  for (size_t range = 0; range < sizeof ranges / sizeof *ranges; range++)
    for (int i = 0; i < 20000; i++)
      check_direction(random_between(&random, -ranges[range], ranges[range]));
}

static void direction_keeps_its_precision_beside_the_axes(void **state) {
  (void)state;
  if (!HAS_TRUE_SINE)
    return;
  test_random random = {2};
  for (int i = -1000; i < 1000; i++) {
    check_direction(i * (LAM_PI / 4));
    check_direction(random_below(&random, 600000000) * (LAM_PI / 2));
  }
  assert_near(lam_direction(0).x, 1, 0);
  assert_near(lam_direction(0).y, 0, 0);
}

static void any_finite_angle_gives_a_unit_vector(void **state) {
  (void)state;
  for (int exponent = 29; exponent < DBL_MAX_EXP; exponent++) {
    double angle = ldexp(exponent % 2 ? 1.9 : -1.3, exponent);
    assert_near(vec_length(lam_direction(angle)), 1, 2 * DBL_EPSILON);
    assert_near(lam_direction(angle).y, sin(angle), last_place(angle));
  }
  assert_true(isnan(lam_direction(INFINITY).x));
  assert_true(isnan(lam_direction(NAN).y));
}

static void angle_is_right_to_the_last_place(void **state) {
  (void)state;
  test_random random = {3};
  for (int i = 0; i < 100000; i++) {
    double x = random_between(&random, -1, 1), y = random_between(&random, -1, 1);
    if (i % 4 == 0)
      y = ldexp(y, random_below(&random, 200) - 100);
    double expected = (double)atan2l(y, x);
    assert_near(lam_angle_of(vec(x, y)), expected, last_place(expected));
  }
}

static void angle_of_special_vectors(void **state) {
  (void)state;
  const double values[] = {0, 1, -1, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, INFINITY, -INFINITY};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++)
    for (size_t j = 0; j < sizeof values / sizeof *values; j++)
      assert_near(lam_angle_of(vec(values[i], values[j])), atan2(values[j], values[i]), 0);
  assert_true(isnan(lam_angle_of(vec(1, NAN))));
}

// A change here changes the outcome of every simulation.
static void bits_are_the_same_on_every_platform(void **state) {
  (void)state;
  test_random random = {4};
  uint64_t digest = 0;
  for (int i = 0; i < 10000; i++) {
    lam_vec2 direction = lam_direction(random_between(&random, -100, 100));
    double results[3] = {direction.x, direction.y, lam_angle_of(direction)};
    uint64_t bits[3];
    memcpy(bits, results, sizeof bits);
    digest = ((digest * 31 + bits[0]) * 31 + bits[1]) * 31 + bits[2];
  }
  assert_int_equal(digest, 0xf8defac2b00b01bdU);
}

static void poses_map_points_both_ways(void **state) {
  (void)state;
  lam_pose pose = {{3, 4}, LAM_PI / 2};
  lam_vec2 world = lam_pose_to_world(pose, vec(2, 1)), local = lam_pose_to_local(pose, vec(2, 6));
  assert_near(world.x, 2, 1e-15);
  assert_near(world.y, 6, 1e-15);
  assert_near(local.x, 2, 1e-15);
  assert_near(local.y, 1, 1e-15);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(direction_is_right_to_the_last_place),
      cmocka_unit_test(direction_keeps_its_precision_beside_the_axes),
      cmocka_unit_test(any_finite_angle_gives_a_unit_vector),
      cmocka_unit_test(angle_is_right_to_the_last_place),
      cmocka_unit_test(angle_of_special_vectors),
      cmocka_unit_test(bits_are_the_same_on_every_platform),
      cmocka_unit_test(poses_map_points_both_ways),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
