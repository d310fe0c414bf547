// Mechanisms: the dynamic bodies that rigid joints hold together.
#ifndef LAM_CONTINUOUS_MECHANISM_H
#define LAM_CONTINUOUS_MECHANISM_H

#include "continuous/continuous.h"

// How readily a body can be moved out of another, from the most to the least.
typedef enum lam_freedom {
  LAM_LOOSE,
  LAM_JOINTED,  // Its mechanism is a tree, which can follow it.
  LAM_CLOSED,   // Its mechanism has a loop, or holds the other body too.
  LAM_ANCHORED, // Its mechanism is joined to something that is not dynamic.
  LAM_FIXED
} lam_freedom;

// Lists a body's mechanism in `members`, outward from it. False if memory runs out.
bool lam_list_mechanism(lam_continuous *continuous, int body, int other, lam_freedom *freedom);
// Gives each member the centre and angle that keep its joint as it is, if the first takes these.
void lam_follow_first(lam_continuous *continuous, lam_pose first);

#endif
