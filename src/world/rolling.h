// Rolling resistance, as a torque that is chosen before the solver runs.
//
// A normal row moved ahead of the contact would give the same torque, but would also lift a fast wheel off the ground.
#ifndef LAM_WORLD_ROLLING_H
#define LAM_WORLD_ROLLING_H

#include "world/state.h"

// Adds the torques to the movers' accelerations.
void lam_resist_rolling(lam_world *world);

#endif
