// Masks with no antialiasing.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

enum { SIDE = 300 };
static uint8_t alpha[SIDE * SIDE];

static lam_shape *trace(void) {
  lam_shape *shape;
  assert_int_equal(lam_shape_from_mask(&(lam_mask){.alpha = alpha, .width = SIDE, .height = SIDE}, &shape, NULL),
                   LAM_OK);
  return shape;
}

static void a_ball_rolls_down_a_traced_slope_as_down_a_true_one(void **state) {
  (void)state;
  const double degrees[] = {2, 5, 10, 17, 26.565, 35, 41, 45, 52, 60};
  for (int k = 0; k < STAGE_COUNT(degrees); k++) {
    lam_vec2 way = lam_direction(degrees[k] * STAGE_PI / 180);
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++)
        alpha[(SIDE - 1 - y) * SIDE + x] = vec_cross(way, vec(x + 0.5, y + 0.5 - 10.2)) < 0 ? 255 : 0;
    lam_world_def def = lam_world_defaults();
    def.gravity.y = -600;
    stage s = stage_open(&def);
    stage_name(&s, "%g degrees", degrees[k]);
    s.def.material.friction = 1;
    stage_fix(&s, trace(), 0, 0, 0);
    lam_vec2 start = vec_add(vec(0, 10.2), vec_rotate(way, vec(250, 4.5)));
    lam_body ball = stage_add(&s, prop_disc(4), start.x, start.y, 0);
    int steps = (int)(60 * sqrt(150 / (200 * way.y)));
    for (int i = 0; i < steps; i++)
      stage_step(&s);
    double expected = 200 * way.y * steps * steps / 3600;
    assert_within(&s, vec_dot(vec_sub(start, stage_centre(&s, ball)), way) / expected, 1, 0.08);
    stage_close(&s);
  }
}

static void a_disc_stays_round_and_a_floor_flat(void **state) {
  (void)state;
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      alpha[y * SIDE + x] = hypot(x - 149.7, y - 119.2) < 100 || y > 260 + (x > 100) ? 255 : 0;
  lam_shape *shape = trace(), *pieces[2];
  assert_int_equal(lam_shape_split(shape, pieces, 2, NULL), LAM_OK);
  int disc = lam_shape_area(pieces[1]) > lam_shape_area(pieces[0]);
  lam_rings rings = lam_shape_rings(pieces[disc]);
  double length = 0;
  for (int i = 0; i < rings.sizes[0]; i++)
    length += vec_length(vec_sub(rings.points[(i + 1) % rings.sizes[0]], rings.points[i]));
  // Stairs are 5% longer.
  assert_near(length / (200 * STAGE_PI), 1, 0.005);
  assert_near(lam_shape_area(pieces[disc]) / (1e4 * STAGE_PI), 1, 0.005);
  assert_near(lam_shape_area(pieces[!disc]), 38 * SIDE + 101, 0.5);
  lam_shape_release(shape), lam_shape_release(pieces[0]), lam_shape_release(pieces[1]);
}

// Every pixel's centre stays on its own side, whatever the picture.
static void no_pixel_changes_sides(void **state) {
  (void)state;
  test_random random = {8};
  for (int trial = 0; trial < test_trials(20); trial++) {
    double a = random_between(&random, 0.02, 0.9), b = random_between(&random, 0.02, 0.9);
    for (int y = 0; y < 60; y++)
      for (int x = 0; x < 60; x++)
        alpha[y * 60 + x] = sin(a * x + b * y / 3) + sin(b * y - a * x / 2) > 0.3 ? 255 : 0;
    stage s = stage_in_space();
    lam_shape *shape;
    lam_mask mask = {.alpha = alpha, .width = 60, .height = 60, .tolerance = 1e-9, .y_down = true};
    assert_int_equal(lam_shape_from_mask(&mask, &shape, NULL), LAM_OK);
    stage_fix(&s, shape, 0, 0, 0);
    for (int y = 0; y < 60; y++)
      for (int x = 0; x < 60; x++)
        assert_int_equal(lam_world_query_point(s.world, vec(x + 0.5, y + 0.5), NULL, NULL, 0), alpha[y * 60 + x] > 0);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_ball_rolls_down_a_traced_slope_as_down_a_true_one),
      cmocka_unit_test(a_disc_stays_round_and_a_floor_flat),
      cmocka_unit_test(no_pixel_changes_sides),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
