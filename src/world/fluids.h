// Fluids: Archimedes' force at the centroid of an overlap, and drag.
#ifndef LAM_WORLD_FLUIDS_H
#define LAM_WORLD_FLUIDS_H

#include "world/state.h"

// If a part is a fluid, wakes what is in its box.
void lam_wake_swimmers(lam_world *world, int part);
// Lists the step's fluids, and wakes what is in those that move. Both return false if memory runs out.
bool lam_list_fluids(lam_world *world);
// Adds the fluids' push to the forces on the movers from `first` on.
bool lam_float_movers(lam_world *world, int first);

#endif
