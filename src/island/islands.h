// Islands: bodies that touch or are joined. One sleeps when all of it has been still for a while, and wakes whole.
#ifndef LAM_ISLAND_ISLANDS_H
#define LAM_ISLAND_ISLANDS_H

#include "body/bodies.h"

typedef LAM_OF_ISLAND struct lam_sleeper {
  float rest;    // How long the body has been all but still.
  int next;      // Round the ring of bodies that fell asleep with it.
  int root;      // While loading: the first body of its ring.
  bool restless; // While settling, for the first body of an island: whether any of that has not rested,
  bool held;     // and whether it has a link to something that is not dynamic.
} lam_sleeper;

typedef LAM_OF_ISLAND struct lam_islands {
  const lam_context *context;
  lam_bodies *bodies;
  bool sleep;
  LAM_ARRAY(lam_sleeper) sleepers; // One for each body.
} lam_islands;

void lam_start_islands(lam_islands *islands, lam_bodies *bodies);
void lam_allow_sleep(lam_islands *islands, bool sleep);
void lam_release_islands(lam_heap *heap, lam_islands *islands);
void lam_copy_islands(lam_copy *copy, lam_islands *to, const lam_islands *from);
bool lam_reserve_sleepers(lam_islands *islands, int limit);
// Makes a body an island of its own. One that is new must be the next.
void lam_isolate_body(lam_islands *islands, int body);

void lam_keep_awake(lam_islands *islands, int body);
// The same, and wakes the body's ring if that sleeps. Returns whether it did. See lam_wake, which wakes the pairs too.
bool lam_wake_island(lam_islands *islands, int first);
// If `body` is dynamic and awake, puts it to sleep after `before` in that one's ring, or alone if they are the same.
// Returns whether it was. See lam_lull, which finds the whole island.
bool lam_lull_body(lam_islands *islands, int body, int before);
// Times the movers' rest, and puts to sleep the islands that have had enough. Returns whether there were any.
bool lam_settle(lam_islands *islands, const lam_link *links, int count);

// saving.c
void lam_code_sleep_setting(lam_codec *codec, lam_islands *islands);
// Appends the sleeper when reading.
void lam_code_sleeper(lam_codec *codec, lam_islands *islands, int body);
// Leaves the first body of each ring in its sleepers' `root`, and LAM_NONE in the others'.
void lam_finish_islands(lam_codec *codec, lam_islands *islands);
void lam_code_rest(lam_codec *codec, lam_islands *islands, int body);

#endif
