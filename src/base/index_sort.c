// Sorting integers.
#include "base/index_sort.h"

#include <stddef.h>

static bool is_less(const void *context, int first, int second) {
  (void)context;
  return first < second;
}

void lam_sort_ints(int *items, int count) { lam_sort_indices(items, count, is_less, NULL); }
