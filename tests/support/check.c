// Seeded random numbers, the effort setting and the watched allocator.
#include "support/check.h"

#include <stdlib.h>

void check_near(double actual, double expected, double tolerance, const char *text, const char *file, int line) {
  if (actual == expected || fabs(actual - expected) <= tolerance)
    return;
  print_error("%s is %.17g, not %.17g within %g\n", text, actual, expected, tolerance);
  _fail(file, line);
}

// A linear congruential generator. Its low bits have short periods, so the high ones are mixed down over them.
uint64_t random_bits(test_random *random) {
  const uint64_t multiplier = 6364136223846793005U;
  random->state = random->state * multiplier + 1442695040888963407U;
  uint64_t mixed = (random->state ^ random->state >> 32) * multiplier;
  return mixed ^ mixed >> 29;
}

double random_between(test_random *random, double low, double high) {
  return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

int random_below(test_random *random, int limit) { return (int)((random_bits(random) >> 32) * (uint64_t)limit >> 32); }

int test_trials(int usual) {
  const char *effort = getenv("LAMINA_EFFORT");
  return (int)fmax(1, fmin(1e9, ceil(usual * (effort ? strtod(effort, NULL) : 1))));
}

static void *allocate(void *user, size_t size) {
  test_memory *memory = user;
  memory->allocations++;
  if (memory->fail_from && memory->allocations >= memory->fail_from)
    return NULL;
  memory->live++;
  return malloc(size);
}

static void release(void *user, void *block) {
  test_memory *memory = user;
  memory->live--;
  free(block);
}

lam_allocator test_allocator(test_memory *memory) { return (lam_allocator){allocate, release, memory}; }
