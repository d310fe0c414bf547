// Pairs that overlap too deeply for the gradient to show a way out: one shape inside the other, or crossing it.
//
// The nearest clear pose is searched for, and one row eases the pair toward it without giving it any velocity.
#ifndef LAM_WORLD_BURIED_H
#define LAM_WORLD_BURIED_H

#include "world/state.h"

// Writes the rows of the world's `buried_pairs`, and counts their bodies. False if memory runs out.
bool lam_unbury(lam_world *world);

#endif
