// Making the arrays of events. The calls that return bool are false if memory runs out.
#ifndef LAM_WORLD_EVENTS_H
#define LAM_WORLD_EVENTS_H

#include "world/state.h"

// Forgets the last step's events, and lists the parts that make any.
bool lam_begin_events(lam_world *world);
// Straight after the bodies have advanced, while the rows are still those that were solved.
bool lam_report_contacts(lam_world *world);
// Once the bodies are where they end the step, and before any falls asleep. The overlaps that it leaves in the world
// are those that the next step starts with.
bool lam_report_sensors(lam_world *world);
// Last of all.
bool lam_report_moves(lam_world *world);
void lam_release_events(lam_world *world);

// Orders ids by index, then generation: negative, zero or positive.
static inline int lam_compare_parts(lam_part a, lam_part b) {
  if (a.index != b.index)
    return a.index < b.index ? -1 : 1;
  return (a.generation > b.generation) - (a.generation < b.generation);
}

// Shell's sort of an array's items from `first` on, by the part id at `field`. qsort may allocate.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a field cannot have them.
#define LAM_SORT_BY_PART(type, array, first, field)                                                                    \
  for (int gap = (array).count - (first); gap > 1;) {                                                                  \
    gap = gap / 3 + 1;                                                                                                 \
    for (int next = (first) + gap; next < (array).count; next++) {                                                     \
      type item = (array).items[next];                                                                                 \
      int hole = next;                                                                                                 \
      for (; hole - gap >= (first) && (array).items[hole - gap].field.index > item.field.index; hole -= gap)           \
        (array).items[hole] = (array).items[hole - gap];                                                               \
      (array).items[hole] = item;                                                                                      \
    }                                                                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif
