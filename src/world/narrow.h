// The narrow phase: keeping each pair's clear pose and contacts up with its motion.
#ifndef LAM_WORLD_NARROW_H
#define LAM_WORLD_NARROW_H

#include "world/state.h"

// Before the solver: finds what the active pairs from `first` on will meet on their predicted paths, and writes their
// rows. Both return false if memory runs out.
bool lam_look_ahead(lam_world *world, int first);
// After it: takes the clear pose along the real path of each pair that went elsewhere, and flags those that strayed.
bool lam_follow_up(lam_world *world);
// The same for one pair, after one of its bodies has been moved.
bool lam_check_end(lam_world *world, int pair);
// Gives every thread's prober more room. False if memory runs out.
bool lam_grow_probers(lam_world *world);

#endif
