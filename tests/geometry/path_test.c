// Shapes from path data.
#include "oracle.h"

#include "geometry/decimal.h"
#include "lamina/trace.h"

#include <stdio.h>
#include <string.h>

static lam_shape *made(lam_path_data path) {
  lam_shape *shape;
  lam_error error;
  if (lam_shape_from_path(&path, &shape, &error) != LAM_OK)
    fail_msg("%s: %s", path.text, error.message);
  return shape;
}

static void check_area(const char *text, double area, double share) {
  lam_shape *shape = made((lam_path_data){.text = text});
  assert_near(lam_shape_area(shape), area, share * area);
  lam_shape_release(shape);
}

static void check_same(const char *text, const char *other) {
  lam_shape *a = made((lam_path_data){.text = text}), *b = made((lam_path_data){.text = other});
  assert_near(lam_shape_area(a), lam_shape_area(b), 1e-12);
  assert_near(vec_length(vec_sub(lam_shape_centroid(a), lam_shape_centroid(b))), 0, 1e-12);
  lam_shape_release(a);
  lam_shape_release(b);
}

static void check_refused(lam_path_data path, lam_status status, const char *text) {
  lam_error error;
  lam_shape *shape = (lam_shape *)&error;
  assert_int_equal(lam_shape_from_path(&path, &shape, &error), status);
  assert_null(shape);
  if (!strstr(error.message, text))
    fail_msg("\"%s\" lacks \"%s\"", error.message, text);
}

static void numbers_agree_with_the_c_library(void **state) {
  (void)state;
  test_random random = {1};
  for (int i = 0; i < 20000; i++) {
    char text[64];
    int places = random_below(&random, 30), power = places < 15 ? 7 : 290;
    snprintf(text, sizeof text, "%.*e", places, random_between(&random, 1, 9) * pow(10, power - i % (2 * power)));
    double value = NAN, truth = strtod(text, NULL);
    assert_int_equal(*lam_read_decimal(text, &value), 0);
    assert_near(value, truth, places < 15 ? 0 : 2e-15 * truth);
  }
}

static void every_spelling_gives_the_same_shape(void **state) {
  (void)state;
  check_same("M1 1 L3 1 L3 2 L1 2 Z", "\t\r\nm1,1 2,0\f0 , 1-2-0");
  check_same("M1 1 L3 1 L3 2 L1 2 Z", "M+1.+1e0H2 .3E+1V20e-1h-1-1v-.5-.5zz");
  check_same("M0.5 0.5 L2 0.25 L1 3", "M.5.5 2 .25 1 3M900 900");
  check_same("M1 1H2V2Z M1 1H0V0Z M3 3H4V4Z", "M1 1h1v1zh-1v-1zm2 2h1v1");
  check_same("M1 0C1 1 2 1 3 1C4 1 5 2 5 0", "m1 0c0 1 1 1 2 1s2 1 2-1");
  check_same("M1 0Q2 1 3 1Q4 1 5 2Q6 3 7 0", "m1 0q1 1 2 1t2 1 2-2");
  check_same("M0 0Q1 1 2 0C2 0 3 3 4 0Q4 0 5 -1", "M0 0Q1 1 2 0S3 3 4 0T5 -1");
  check_same("M1 0A1 1 0 1 1 0 -1L0 0", "M1 0a-1 1 0 11-1-1V0");
  check_same("M0 0L2 0L2 2", "M0 0A0 5 0 0 0 2 0A1 1 0 1 1 2 0V2");
}

static void curves_have_their_true_area_at_any_size(void **state) {
  (void)state;
  check_area("M0 0Q1 2 2 0", 4.0 / 3, 5e-4);
  check_area("M0 0C0 1e-9 1e-9 1e-9 1e-9 0", 0.6e-18, 5e-4);
  check_area("M0 0A1 1 0 0 0 2e9 0A1 1 0 0 0 0 0", LAM_PI * 1e18, 5e-4);
  check_area("M1 0A1 1 0 0 1 0 1L0 0", LAM_PI / 4, 5e-4);
  check_area("M1 0A1 1 0 1 1 0 -1L0 0", 3 * LAM_PI / 4, 5e-4);
  check_area("M1 0A1 1 0 0 0 0 1L0 0", 1 - LAM_PI / 4, 1e-3);
  check_area("M0 1A1 1 0 1 1 1 0L0 0", 3 * LAM_PI / 4, 5e-4);
  check_area("M-4 -3A5 1 36.86989764584402 0 0 4 3", 2.5 * LAM_PI, 5e-4);
}

static void y_is_turned_over_after_the_transform(void **state) {
  (void)state;
  lam_affine transform = {{2, 0}, {0, 3}, {10, 20}};
  lam_shape *shape = made((lam_path_data){.text = "M0 0H3L0 3", .transform = &transform});
  assert_near(lam_shape_centroid(shape).x, 12, 1e-13);
  assert_near(lam_shape_centroid(shape).y, -23, 1e-13);
  lam_shape_release(shape);
}

static void the_fill_and_the_tolerance_are_obeyed(void **state) {
  (void)state;
  check_area("M0 0H4V4H0ZM1 1H2V3H1Z", 14, 1e-15);
  lam_shape *shape = made((lam_path_data){.text = "M0 0H4V4H0ZM1 1H2V3H1Z", .fill = LAM_FILL_NONZERO});
  assert_near(lam_shape_area(shape), 16, 0);
  lam_shape_release(shape);
  lam_affine scale = {.x = {100, 0}, .y = {0, 100}};
  shape = made((lam_path_data){.text = "M1 0A1 1 0 0 0-1 0 1 1 0 0 0 1 0", .transform = &scale, .tolerance = 0.01});
  lam_rings rings = lam_shape_rings(shape);
  assert_near(100 - vec_length(vec_lerp(rings.points[0], rings.points[1], 0.5)), 0.0095, 0.0005);
  lam_shape_release(shape);
}

static void errors_name_the_place_and_the_cause(void **state) {
  (void)state;
  const char *const cases[][2] = {{" L1 1", "a move, M or m, at offset 1"},
                                  {"M0 0L1", "a number at offset 6, but ends"},
                                  {"M0 0X", "a command at offset 4, not \"X\""},
                                  {"M0 0z1", "a command at offset 5"},
                                  {"M0,,0", "a number at offset 3"},
                                  {"M0 1e", "a command at offset 4"},
                                  {"M0 \xE2\x88\x92", "offset 3, not the byte 0xE2"},
                                  {"M0 0A1 1 0 2 0 1 1", "flag, 0 or 1, at offset 11"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    check_refused((lam_path_data){.text = cases[i][0]}, LAM_ERROR_FORMAT, cases[i][1]);
  check_refused((lam_path_data){.text = ""}, LAM_ERROR_EMPTY, "no points");
  check_refused((lam_path_data){.text = "M0 0 1 1 2 2"}, LAM_ERROR_EMPTY, "one line");
  check_refused((lam_path_data){.text = "M0 1e99999999999"}, LAM_ERROR_LIMIT, "offset 3");
  check_refused((lam_path_data){.text = "M0 0Q1 1 2 0", .tolerance = 1e-300}, LAM_ERROR_LIMIT, "points");
  check_refused((lam_path_data){.text = "M0 0", .tolerance = NAN}, LAM_ERROR_ARGUMENT, "tolerance");
  check_refused((lam_path_data){0}, LAM_ERROR_ARGUMENT, "NULL");
  char *endless = calloc((1 << 25) + 2, 1);
  assert_non_null(endless);
  memset(endless, ' ', (1 << 25) + 1);
  check_refused((lam_path_data){.text = endless}, LAM_ERROR_LIMIT, "bytes");
  free(endless);
}

static void failed_allocations_leak_nothing(void **state) {
  (void)state;
  lam_status status = LAM_ERROR_MEMORY;
  for (int call = 1; status == LAM_ERROR_MEMORY; call++) {
    test_memory memory = {.fail_from = call};
    lam_path_data path = {.text = "M0 0Q1 2 2 0zM5 5h1v1", .allocator = test_allocator(&memory)};
    lam_shape *shape;
    status = lam_shape_from_path(&path, &shape, NULL);
    lam_shape_release(shape);
    assert_int_equal(memory.live, 0);
  }
  assert_int_equal(status, LAM_OK);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_agree_with_the_c_library),        cmocka_unit_test(every_spelling_gives_the_same_shape),
      cmocka_unit_test(curves_have_their_true_area_at_any_size), cmocka_unit_test(y_is_turned_over_after_the_transform),
      cmocka_unit_test(the_fill_and_the_tolerance_are_obeyed),   cmocka_unit_test(errors_name_the_place_and_the_cause),
      cmocka_unit_test(failed_allocations_leak_nothing),
  };
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
