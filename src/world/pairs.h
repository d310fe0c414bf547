// The broad phase: a box for each part, with room to move, and a pair for each two boxes that meet.
#ifndef LAM_WORLD_PAIRS_H
#define LAM_WORLD_PAIRS_H

#include "world/state.h"

// Gives a part a new box, which has met no other yet.
void lam_place_proxy(lam_world *world, int part);
// Changes a part's box if its path has left it, or it is far too large. Safe for different parts at once.
void lam_fit_proxy(lam_world *world, int part);
// Notes which of these bodies' boxes have changed.
void lam_list_moved(lam_world *world, const int *bodies, int count);
// Makes the pairs of the boxes that have changed. False if memory runs out, and then the next call makes the rest.
bool lam_find_pairs(lam_world *world);

// Makes the table of pairs afresh, if it is too small for this many. False if memory runs out.
bool lam_reserve_buckets(lam_world *world, int pairs);
void lam_destroy_pair(lam_world *world, int index);
// Destroys a part's pairs, and wakes what it touched.
void lam_forget_pairs(lam_world *world, int part);
// Has a pair take its materials and masses afresh, before it is next used.
static inline void lam_outdate_pair(lam_world *world, int pair) {
  world->keys.items[pair].flags |= LAM_PAIR_STALE;
  world->keys.items[pair].until = -INFINITY;
}

static inline bool lam_bounds_meet(const lam_bounds *a, const lam_bounds *b) {
  return (a->lower.x <= b->upper.x) & (b->lower.x <= a->upper.x) & (a->lower.y <= b->upper.y) &
         (b->lower.y <= a->upper.y);
}

static inline bool lam_boxes_have_parted(const lam_world *world, const lam_pair_key *key) {
  return !lam_bounds_meet(&world->proxies.items[key->part[0]].box, &world->proxies.items[key->part[1]].box);
}

#endif
