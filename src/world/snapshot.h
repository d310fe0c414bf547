// Replacing all the lasting state of a world.
#ifndef LAM_WORLD_SNAPSHOT_H
#define LAM_WORLD_SNAPSHOT_H

#include "world/state.h"

// `from` needs only what a snapshot holds. False, with nothing changed, if memory runs out.
bool lam_adopt_state(lam_world *world, const lam_world *from);

#endif
