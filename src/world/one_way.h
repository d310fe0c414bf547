// One-way parts. A pair with one is judged when it first touches, and is an ordinary pair for as long as it then does.
//
// A pair that is passing has no clear pose, like one that has just been placed, and is tried again in every step.
#ifndef LAM_WORLD_ONE_WAY_H
#define LAM_WORLD_ONE_WAY_H

#include "overlap/walk.h"
#include "world/state.h"

// A pair that is passing turns solid no deeper than this many skins.
#define LAM_ONE_WAY_DEPTH 2.0

// Whether the walker has patches, and none of them is on the solid side.
bool lam_meets_open_side(const lam_world *world, const lam_pair_key *key, const lam_walker *walker);
// Whether another part of the same body is passing through the one-way part. It overwrites the prober's patches.
bool lam_sibling_is_passing(const lam_world *world, const lam_pair_key *key, lam_prober *prober);
void lam_let_pass(lam_world *world, int index);

#endif
