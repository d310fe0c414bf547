// Exact signs, against 128-bit integers.
#include "geometry/predicates.h"
#include "support/check.h"

static void check_turn(lam_vec2 a, lam_vec2 b, lam_vec2 c) {
  __int128 turn = ((__int128)b.x - (__int128)a.x) * ((__int128)c.y - (__int128)a.y) -
                  ((__int128)b.y - (__int128)a.y) * ((__int128)c.x - (__int128)a.x);
  assert_int_equal(lam_orientation(a, b, c), (turn > 0) - (turn < 0));
  assert_near(lam_turn(a, b, c), (double)turn, 1e-10 * fabs((double)turn));
  assert_near(lam_exact_turn(a, b, c), (double)turn, 1e-15 * fabs((double)turn));
}

// Of mixed sizes, so that differences are inexact too.
static double random_whole(test_random *random) {
  return floor(random_between(random, -1, 1) * (double)(1LL << (20 + random_below(random, 41))));
}

static void nearly_collinear_points(void **state) {
  (void)state;
  test_random random = {1};
  for (int trial = 0; trial < 100000; trial++) {
    lam_vec2 a = {random_whole(&random), random_whole(&random)}, b = {random_whole(&random), random_whole(&random)};
    lam_vec2 between = vec_lerp(a, b, random_between(&random, 0, 1)), c = {floor(between.x), floor(between.y)};
    check_turn(a, b, c);
    check_turn(c, b, a);
    check_turn(a, b, b);
    check_turn(vec(a.x, a.x), vec(b.x, b.x), vec(c.x, c.x));
    check_turn(a, vec(b.x, a.y), vec(c.x, a.y));
  }
}

static void ties_agree_with_a_small_move(void **state) {
  (void)state;
  for (int x = -2; x <= 2; x++)
    for (int y = -2; y <= 2; y++)
      assert_int_equal(lam_tie_is_left(vec(0, 0), vec(x, y)),
                       lam_orientation(vec(0, 0), vec(x, y), vec(1e-3, 1e-6)) > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(nearly_collinear_points),
                                     cmocka_unit_test(ties_agree_with_a_small_move)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
