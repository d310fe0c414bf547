// The part of cmocka's interface that the core's tests use, for cross builds.
#ifndef LAM_TESTS_CROSS_CMOCKA_H
#define LAM_TESTS_CROSS_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int test_fixture(void **state);

struct CMUnitTest {
  const char *name;
  void (*test_func)(void **state);
  test_fixture *setup_func, *teardown_func;
  void *initial_state;
};

#define cmocka_unit_test(function) cmocka_unit_test_setup_teardown(function, NULL, NULL)
#define cmocka_unit_test_setup_teardown(function, setup, teardown)                                                     \
  ((struct CMUnitTest){#function, function, setup, teardown, NULL})
#define cmocka_run_group_tests(tests, setup, teardown)                                                                 \
  run_group(tests, sizeof(tests) / sizeof *(tests), setup, teardown)
// Returns how many failed.
int run_group(const struct CMUnitTest *tests, size_t count, test_fixture *setup, test_fixture *teardown);

void print_error(const char *format, ...);
#define print_message print_error

#define test_malloc malloc
#define test_calloc calloc
#define test_free free

// Ends the current test.
void _fail(const char *file, int line);
#define fail() _fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())

void check_that(bool holds, const char *text, const char *file, int line);
void check_range(uintmax_t value, uintmax_t low, uintmax_t high, const char *text, const char *file, int line);
void check_equal(uintmax_t actual, uintmax_t expected, const char *text, const char *file, int line);

#define assert_true(value) check_that((value) ? true : false, #value, __FILE__, __LINE__)
#define assert_false(value) assert_true(!(value))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) assert_true((const void *)(a) != (const void *)(b))
#define assert_int_equal(a, b) check_equal((uintmax_t)(a), (uintmax_t)(b), #a, __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, low, high)                                                                              \
  check_range((uintmax_t)(value), (uintmax_t)(low), (uintmax_t)(high), #value, __FILE__, __LINE__)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

#endif
