// Putting back the bodies that ended a step past their clear poses, before the caller sees them.
#ifndef LAM_WORLD_UNTANGLE_H
#define LAM_WORLD_UNTANGLE_H

#include "world/state.h"

// Moves bodies back, each at most once; with `fixed_only`, just out of static and kinematic bodies. Returns how many
// pairs had strayed. The bodies that moved are left with a surprise on their paths, and all others with none.
int lam_put_back(lam_world *world, bool fixed_only);
// Counts another step for the pairs that still stray, and buries those that have done so for long.
void lam_age_strays(lam_world *world);

#endif
