// Sleeping. Bodies that touch form an island, which sleeps when all of it has been still for a while and wakes whole.
#ifndef LAM_WORLD_SLEEP_H
#define LAM_WORLD_SLEEP_H

#include "world/state.h"

// Wakes a body's island, unless the body is static. During a step, what wakes joins the lists of movers and pairs.
void lam_wake(lam_world *world, int first);
void lam_activate_pair(lam_world *world, int pair);
// Times the movers' rest, and puts to sleep the islands that have had enough.
void lam_settle(lam_world *world);

#endif
