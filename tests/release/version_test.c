// The header, the library, the CMake project and the npm package all give one version.
#include "support/check.h"

#include <stdio.h>

#include "lamina/base.h"

static void every_statement_of_the_version_agrees(void **state) {
  (void)state;
  char numbers[40];
  snprintf(numbers, sizeof numbers, "%d.%d.%d", LAM_VERSION_MAJOR, LAM_VERSION_MINOR, LAM_VERSION_PATCH);
  assert_string_equal(lam_version(), numbers);
  assert_string_equal(lam_version(), LAM_VERSION);
  assert_string_equal(lam_version(), PROJECT_VERSION);
  assert_string_equal(lam_version(), NPM_VERSION);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_statement_of_the_version_agrees)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
