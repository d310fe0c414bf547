// lamina overlap, on shapes whose answers are known.
#include "program.h"

static double element(const json_t *object, const char *key, size_t index) {
  json_t *value = json_array_get(json_object_get(object, key), index);
  assert_true(json_is_number(value));
  return json_number_value(value);
}

static void two_ells_are_corrected_by_their_whole_area(void **state) {
  (void)state;
  json_t *found = shell_json("cd \"$SCENES/shapes\" && lamina overlap ell.json ell.json --b 0.5,0.5,0 --json");
  assert_near(number_in(found, "area"), 2.25, 1e-12);
  assert_near(element(found, "gradient", 3), -2.5, 1e-12);
  assert_near(element(found, "gradient", 4), -2.5, 1e-12);
  assert_near(element(found, "correction", 0), -0.225, 1e-12);
  assert_near(element(found, "correction", 4), 0.225, 1e-12);
  json_decref(found);
}

static void discs_are_exact(void **state) {
  (void)state;
  outcome table = shell("cd \"$SCENES/shapes\" && lamina overlap --a -1,0,0 disc.json disc.json");
  assert_contains(table.out, "area        1.22837\n");
  assert_contains(table.out, "centroid    -0.5, ");
}

static void a_buried_shape_has_no_correction(void **state) {
  (void)state;
  write_file("speck.json", "{\"box\": [0.5, 0.5]}");
  json_t *found = shell_json("lamina overlap speck.json \"$SCENES/shapes/disc.json\" --json");
  assert_near(number_in(found, "area"), 0.25, 1e-12);
  assert_true(json_is_true(json_object_get(found, "zero_gradient")));
  assert_near(element(found, "correction", 5), 0, 0);
  json_decref(found);
  assert_contains(shell("lamina overlap speck.json speck.json --b=9,0,0").out, "do not overlap");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(two_ells_are_corrected_by_their_whole_area),
      program_test(discs_are_exact),
      program_test(a_buried_shape_has_no_correction),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
