// Shapes traced from masks.
#include "oracle.h"

#include "lamina/trace.h"

#include <string.h>

static lam_shape *made(lam_mask mask) {
  lam_shape *shape;
  lam_error error;
  if (lam_shape_from_mask(&mask, &shape, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return shape;
}

static void check_shape(lam_shape *shape, double area, int pieces, int holes) {
  assert_near(lam_shape_area(shape), area, 1e-12);
  assert_int_equal(lam_shape_piece_count(shape), pieces);
  assert_int_equal(lam_shape_hole_count(shape), holes);
  lam_shape_release(shape);
}

static void pixels_that_meet_at_corners_keep_their_area(void **state) {
  (void)state;
  const uint8_t rows[] = {1, 1, 0, 1, 0, 1, 0, 1, 1};
  check_shape(made((lam_mask){.alpha = rows, .width = 3, .height = 3, .threshold = 1, .tracing = LAM_TRACE_PIXELS}), 6,
              2, 0);
}

static void strides_reach_the_alpha_and_the_top_row_is_on_top(void **state) {
  (void)state;
  const uint8_t pixels[2][10] = {{0, 0, 0, 200, 255, 255, 255, 99, 255, 255}, {255, 255, 255, 0, 255, 255, 255, 0}};
  for (int flipped = 0; flipped < 2; flipped++) {
    lam_mask mask = {.alpha = &pixels[flipped][3],
                     .width = 2,
                     .height = 2,
                     .pixel_stride = 4,
                     .row_stride = flipped ? -10 : 10,
                     .tracing = LAM_TRACE_PIXELS};
    lam_shape *shape = made(mask);
    assert_near(lam_shape_centroid(shape).x, 0.5, 1e-15);
    assert_near(lam_shape_centroid(shape).y, flipped ? 0.5 : 1.5, 1e-15);
    check_shape(shape, 1, 1, 0);
    mask.threshold = 99;
    check_shape(made(mask), 2, 1, 0);
  }
}

static void specks_and_pinholes_go(void **state) {
  (void)state;
  lam_mask mask = {.alpha = (const uint8_t *)"###  # # ####  ",
                   .width = 5,
                   .height = 3,
                   .threshold = '#',
                   .tracing = LAM_TRACE_PIXELS};
  check_shape(made(mask), 9, 2, 1);
  mask.speck_area = 1.5;
  check_shape(made(mask), 9, 1, 0);
  mask.speck_area = 10;
  lam_shape *shape;
  assert_int_equal(lam_shape_from_mask(&mask, &shape, NULL), LAM_ERROR_EMPTY);
}

static void a_smooth_ring_is_true_to_a_fraction_of_a_pixel(void **state) {
  (void)state;
  enum { SIZE = 1000 };
  static uint8_t alpha[SIZE][SIZE];
  const lam_vec2 centre = {500.3, 490.6};
  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++) {
      double radius = vec_length(vec_sub(vec(x + 0.5, SIZE - y - 0.5), centre));
      alpha[y][x] = (uint8_t)lround(255 * lam_clamp(100.5 - fabs(radius - 350), 0, 1));
    }
  lam_shape *shape = made((lam_mask){.alpha = alpha[0], .width = SIZE, .height = SIZE});
  assert_int_equal(lam_shape_hole_count(shape), 1);
  assert_near(lam_shape_area(shape), 140000 * LAM_PI, 500);
  lam_rings rings = lam_shape_rings(shape);
  assert_in_range(rings.sizes[0] + rings.sizes[1], 100, 200);
  for (int i = 0; i < rings.sizes[0] + rings.sizes[1]; i++)
    assert_near(fabs(vec_length(vec_sub(rings.points[i], centre)) - 350), 100, 0.1);
  lam_shape_release(shape);
  memset(alpha, 255, sizeof alpha);
  check_shape(made((lam_mask){.alpha = alpha[0], .width = 7, .height = 5, .threshold = 9}), 35, 1, 0);
}

static void random_tiles_are_the_union_that_geos_finds(void **state) {
  (void)state;
  test_random random = {3};
  for (int trial = 0; trial < test_trials(100); trial++) {
    uint8_t solid[7][9];
    GEOSGeometry *boxes[7 * 9];
    unsigned count = 0;
    for (int y = 0; y < 7; y++)
      for (int x = 0; x < 9; x++) {
        solid[6 - y][x] = (uint8_t)random_below(&random, 2 + trial % 3);
        if (solid[6 - y][x])
          boxes[count++] = GEOSGeom_createRectangle_r(geos, 2 * x, 0.5 * y, 2 * x + 2, 0.5 * y + 0.5);
      }
    lam_tiles tiles = {.solid = solid[0], .columns = 9, .rows = 7, .tile_width = 2, .tile_height = 0.5};
    lam_shape *shape;
    assert_int_equal(lam_shape_from_tiles(&tiles, &shape, NULL), LAM_OK);
    GEOSGeometry *all = GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, boxes, count);
    GEOSGeometry *expected = GEOSUnaryUnion_r(geos, all), *actual = shape_geometry(shape);
    assert_int_equal(GEOSEquals_r(geos, actual, expected), 1);
    GEOSGeom_destroy_r(geos, all);
    GEOSGeom_destroy_r(geos, expected);
    GEOSGeom_destroy_r(geos, actual);
    lam_shape_release(shape);
  }
}

static void check_refused(lam_mask mask, lam_status status, const char *text) {
  lam_error error;
  lam_shape *shape;
  assert_int_equal(lam_shape_from_mask(&mask, &shape, &error), status);
  if (!strstr(error.message, text))
    fail_msg("\"%s\" lacks \"%s\"", error.message, text);
}

static void bad_masks_are_explained(void **state) {
  (void)state;
  enum { SIZE = 4000 };
  static uint8_t stripes[2 * SIZE];
  for (int i = 0; i < 2 * SIZE; i += 2)
    stripes[i] = 255;
  // A row stride of one byte shifts the stripes into a chequerboard.
  check_refused((lam_mask){.alpha = stripes, .width = SIZE, .height = SIZE, .row_stride = 1}, LAM_ERROR_LIMIT,
                "points");
  check_refused(
      (lam_mask){.alpha = stripes, .width = SIZE, .height = SIZE, .row_stride = 1, .tracing = LAM_TRACE_PIXELS},
      LAM_ERROR_LIMIT, "points");
  check_refused((lam_mask){.alpha = stripes, .width = 9000, .height = 9000}, LAM_ERROR_LIMIT, "9000 by 9000");
  check_refused((lam_mask){.alpha = stripes + 1, .width = 1, .height = 1}, LAM_ERROR_EMPTY, "128 or more");
  check_refused((lam_mask){.alpha = stripes, .width = 1}, LAM_ERROR_ARGUMENT, "1 by 0");
  check_refused((lam_mask){.width = 1, .height = 1}, LAM_ERROR_ARGUMENT, "NULL");
  check_refused((lam_mask){.threshold = 256}, LAM_ERROR_ARGUMENT, "threshold");
}

static void failed_allocations_leak_nothing(void **state) {
  (void)state;
  lam_status status = LAM_ERROR_MEMORY;
  for (int call = 1; status == LAM_ERROR_MEMORY; call++) {
    test_memory memory = {.fail_from = call};
    lam_mask mask = {.alpha = (const uint8_t *)"###  # # ####  ",
                     .width = 5,
                     .height = 3,
                     .threshold = '"',
                     .allocator = test_allocator(&memory)};
    lam_shape *shape;
    status = lam_shape_from_mask(&mask, &shape, NULL);
    lam_shape_release(shape);
    assert_int_equal(memory.live, 0);
  }
  assert_int_equal(status, LAM_OK);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(pixels_that_meet_at_corners_keep_their_area),
      cmocka_unit_test(strides_reach_the_alpha_and_the_top_row_is_on_top),
      cmocka_unit_test(specks_and_pinholes_go),
      cmocka_unit_test(a_smooth_ring_is_true_to_a_fraction_of_a_pixel),
      cmocka_unit_test(random_tiles_are_the_union_that_geos_finds),
      cmocka_unit_test(bad_masks_are_explained),
      cmocka_unit_test(failed_allocations_leak_nothing),
  };
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
