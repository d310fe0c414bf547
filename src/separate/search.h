// The search for a better place for one item, which serves both separating and nesting.
//
// Overlaps that last count for more and more, until another place is better. This is guided local search, as Umetani
// and others used it for nesting, with the sampling and the schedule of Gardeyn and others' sparrow.
#ifndef LAM_SEPARATE_SEARCH_H
#define LAM_SEPARATE_SEARCH_H

#include "separate/layout.h"

typedef struct lam_search {
  int near, far; // How many places to sample: within reach, and anywhere on the sheets.
  double reach;
  int keep, steps;  // How many of the best to refine, up to 3, and for how long.
  double move_cost; // Of a unit of distance from home, beside an overlap whose area is a square unit.
} lam_search;

// Raises the penalties of an item's overlaps and lets its others fade, once in a round. Returns what they cost
// without the penalties, and leaves in `neighbours` just those that it overlaps.
double lam_penalise(lam_layout *layout, int item);
// Moves an item to the best place that it finds, if that is better than its own.
void lam_search_place(lam_layout *layout, int item, const lam_search *search);
// A place for an item at `centre`, at a random angle of those that it may have.
lam_place lam_place_turned(lam_layout *layout, int item, lam_vec2 centre);

#endif
