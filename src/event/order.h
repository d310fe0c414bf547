// The order of the lists whose differences are events.
#ifndef LAM_EVENT_ORDER_H
#define LAM_EVENT_ORDER_H

#include "lamina/body.h"

// Orders ids by index, then generation: negative, zero or positive.
static inline int lam_compare_parts(lam_part a, lam_part b) {
  if (a.index != b.index)
    return a.index < b.index ? -1 : 1;
  return (a.generation > b.generation) - (a.generation < b.generation);
}

// Shell's sort of an array's items from `first` on, by the number at `field`. qsort may allocate.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a field cannot have them.
#define LAM_SORT_BY(type, array, first, field)                                                                         \
  for (int gap = (array).count - (first); gap > 1;) {                                                                  \
    gap = gap / 3 + 1;                                                                                                 \
    for (int next = (first) + gap; next < (array).count; next++) {                                                     \
      type item = (array).items[next];                                                                                 \
      int hole = next;                                                                                                 \
      for (; hole - gap >= (first) && (array).items[hole - gap].field > item.field; hole -= gap)                       \
        (array).items[hole] = (array).items[hole - gap];                                                               \
      (array).items[hole] = item;                                                                                      \
    }                                                                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif
