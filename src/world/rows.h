// From a pair's contacts to the solver's rows.
#ifndef LAM_WORLD_ROWS_H
#define LAM_WORLD_ROWS_H

#include "world/state.h"

// An overlap of more than this many skins is eased out without velocity, by at least this many skins a second.
#define LAM_MOST_SINK 4.0
#define LAM_EASE_SPEED 600.0

// Writes the rows of a pair that is expected to go from `start` to `end`, and its link flags.
void lam_write_rows(lam_world *world, int index, lam_pose start, lam_pose end);

#endif
