// Runs tests in a cross build, in place of cmocka.
#include "cmocka.h"

#include <setjmp.h>
#include <stdarg.h>

static jmp_buf failure;

void print_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
}

void _fail(const char *file, int line) {
  print_error("%s:%d: failed\n", file, line);
  longjmp(failure, 1);
}

void check_that(bool holds, const char *text, const char *file, int line) {
  if (holds)
    return;
  print_error("%s is false\n", text);
  _fail(file, line);
}

void check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *text, const char *file, int line) {
  if (value >= low && value <= high)
    return;
  print_error("%s is %jd, not from %jd to %jd\n", text, (intmax_t)value, (intmax_t)low, (intmax_t)high);
  _fail(file, line);
}

void check_equal(uintmax_t actual, uintmax_t expected, const char *text, const char *file, int line) {
  check_range(actual, expected, expected, text, file, line);
}

static bool passes(const struct CMUnitTest *test, void *state) {
  if (setjmp(failure))
    return false;
  void *own = state ? state : test->initial_state;
  if (test->setup_func && test->setup_func(&own))
    return false;
  test->test_func(&own);
  return !(test->teardown_func && test->teardown_func(&own));
}

int run_group(const struct CMUnitTest *tests, size_t count, test_fixture *setup, test_fixture *teardown) {
  void *state = NULL;
  if (setup && setup(&state))
    return 1;
  int failed = 0;
  for (size_t i = 0; i < count; i++) {
    bool passed = passes(&tests[i], state);
    print_error("%s %s\n", passed ? "ok    " : "FAILED", tests[i].name);
    failed += !passed;
  }
  return failed + (teardown && teardown(&state));
}
