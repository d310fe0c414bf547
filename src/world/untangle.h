// The last line of defence: no step ends with two bodies deep in each other, or through each other.
#ifndef LAM_WORLD_UNTANGLE_H
#define LAM_WORLD_UNTANGLE_H

#include "world/state.h"

// Up to this many moving bodies, no effort is spared.
enum { LAM_FEW_BODIES = 64 };

// Moves the bodies of the pairs that strayed from their clear poses, until none does. False if memory runs out.
bool lam_untangle(lam_world *world);

// Whether a pair's bodies have been made to end this step as they began it, with respect to each other.
static inline bool lam_ride_together(const lam_world *world, const lam_pair_key *key) {
  const lam_hold *a = &world->holds.items[key->body[0]];
  const lam_hold *b = &world->holds.items[key->body[1]];
  return a->step == world->step_count && b->step == world->step_count && a->leader == b->leader;
}

#endif
