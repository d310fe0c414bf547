// Sorting indices in place. qsort may allocate, takes no context, and is slow on the two or three that are usual here.
#ifndef LAM_BASE_INDEX_SORT_H
#define LAM_BASE_INDEX_SORT_H

#include <stdbool.h>

typedef bool lam_precedes(const void *context, int first, int second);

static inline void lam_sift_down(int *items, int count, int hole, int item, lam_precedes *precedes,
                                 const void *context) {
  while (hole < count / 2) {
    int child = 2 * hole + 1;
    child += child + 1 < count && precedes(context, items[child], items[child + 1]);
    if (!precedes(context, item, items[child]))
      break;
    items[hole] = items[child];
    hole = child;
  }
  items[hole] = item;
}

// Gives a permutation of the items even if `precedes` contradicts itself.
static inline void lam_sort_indices(int *items, int count, lam_precedes *precedes, const void *context) {
  if (count <= 24) {
    for (int i = 1; i < count; i++) {
      int item = items[i], hole = i;
      for (; hole > 0 && precedes(context, item, items[hole - 1]); hole--)
        items[hole] = items[hole - 1];
      items[hole] = item;
    }
    return;
  }
  for (int i = count / 2 - 1; i >= 0; i--)
    lam_sift_down(items, count, i, items[i], precedes, context);
  for (int last = count - 1; last > 0; last--) {
    int item = items[last];
    items[last] = items[0];
    lam_sift_down(items, last, 0, item, precedes, context);
  }
}

// Into rising order.
void lam_sort_ints(int *items, int count);

#endif
