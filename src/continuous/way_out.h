// Searching for the nearest pose at which a buried body is clear.
#ifndef LAM_CONTINUOUS_WAY_OUT_H
#define LAM_CONTINUOUS_WAY_OUT_H

#include "continuous/continuous.h"

// Each sets `way` to the move, and returns whether there is one. It adds the poses that it tried to `trials`.

// Out of every body that cannot move. `index` is a pair in which it is buried in one.
bool lam_find_way_from_fixed(lam_continuous *continuous, int index, int body, lam_vec2 *way, int *trials);
// For the body of a pair's side 0, out of that of side 1. `first` is the direction that wins ties.
bool lam_find_way_apart(lam_continuous *continuous, int index, lam_vec2 first, lam_vec2 *way);

#endif
