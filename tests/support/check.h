// What every test includes: cmocka, a comparison of doubles, seeded random numbers and a watched allocator.
#ifndef LAM_TESTS_CHECK_H
#define LAM_TESTS_CHECK_H

#include "lamina/base.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

// This needs the headers above.
#include <cmocka.h>

// cmocka's own assert_float_equal passes NaN and compares in single precision.
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *text, const char *file, int line);

// Start from any seed, as in `test_random random = {7};`.
typedef struct test_random {
  uint64_t state;
} test_random;

uint64_t random_bits(test_random *random);
// Uniform from `low` to `high`.
double random_between(test_random *random, double low, double high);
// Uniform from 0 to limit - 1.
int random_below(test_random *random, int limit);

// How many trials to make, and at least one. The variable LAMINA_EFFORT scales `usual`: below 1 under emulators and
// sanitizers, and above it for a longer search.
int test_trials(int usual);

// Counts what passes through an allocator, and makes it fail on request. Zeroed, it never fails.
typedef struct test_memory {
  int allocations; // Calls to allocate so far, failed ones included.
  int live;        // Blocks that have not been released.
  int fail_from;   // If not 0, the call with this number, counting from 1, fails, and so does every later one.
} test_memory;

lam_allocator test_allocator(test_memory *memory);

#endif
