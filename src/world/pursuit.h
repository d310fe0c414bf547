// Keeping one pair's clear pose and contacts up with its motion.
//
// Both calls are safe for different pairs at once. They return false if the prober or the store ran short, and can then
// be made again.
#ifndef LAM_WORLD_PURSUIT_H
#define LAM_WORLD_PURSUIT_H

#include "world/state.h"

// Before the solver: finds what the pair will meet on its predicted way, and writes its rows.
bool lam_pursue_ahead(lam_world *world, int index, lam_prober *prober);
// After it: takes the clear pose along the real way, and flags the pair if it has strayed from that.
bool lam_pursue_end(lam_world *world, int index, lam_prober *prober);

static inline double lam_pair_odometer(const lam_world *world, const lam_pair_key *key) {
  return world->gauges.items[key->part[0]].odometer + world->gauges.items[key->part[1]].odometer;
}
// Drops a pair's contacts and its clear pose; or lets it pass, if it is one-way.
void lam_bury_pair(lam_world *world, int index);

#endif
