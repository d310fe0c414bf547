// The mass of a body, and what follows from it.
#ifndef LAM_WORLD_MASS_H
#define LAM_WORLD_MASS_H

#include "world/state.h"

// Works out what follows from a body's parts, and neither moves nor wakes it.
void lam_weigh_body(lam_world *world, int index);
// The same, after a change. The body's origin stays where it is, and its parts keep their velocities.
void lam_refresh_mass(lam_world *world, int index);

#endif
