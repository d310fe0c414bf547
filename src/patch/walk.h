// The clear pose: a pose of a pair at which the overlap is shallow, so that its gradient can be trusted.
//
// It follows the real pose in strides too short to pass through anything, and slides along whatever it meets. Its
// patches therefore always point back along the way by which the shapes met.
#ifndef LAM_PATCH_WALK_H
#define LAM_PATCH_WALK_H

#include "patch/probe.h"

typedef struct lam_walker {
  const lam_pairing *pairing;
  lam_prober *prober;
  double lever; // In the correction, turning by an angle costs what moving by this times the angle does.
  lam_pose pose;
  bool probed; // Whether the rest describes `pose`.
  lam_patch *patches;
  int count;
  double clearance;
  bool hidden;
  int budget; // Strides left.
} lam_walker;

typedef enum lam_walk_end {
  LAM_WALK_ARRIVED, // At the goal, or as near to it as the patches allow.
  LAM_WALK_MET,     // At the first new overlap that is in the way.
  LAM_WALK_STUCK    // Short of the goal, with no clear way on.
} lam_walk_end;

// Gives a walker a pose, and no patches yet. Its patches live in the prober.
static inline void lam_start_walker(lam_walker *walker, const lam_pairing *pairing, lam_prober *prober,
                                    const lam_pose *pose, double lever) {
  enum { MOST_STRIDES = 1000 };
  walker->pairing = pairing;
  walker->prober = prober;
  walker->lever = lever;
  walker->pose = *pose;
  walker->patches = prober->patches[0];
  walker->count = 0;
  walker->clearance = 0;
  walker->probed = walker->hidden = false;
  walker->budget = MOST_STRIDES;
}

lam_walk_end lam_walk(lam_walker *walker, lam_pose goal, bool stop_at_meeting);
// Moves the walker straight to `pose`, if the overlap there is shallow and neither shape is inside the other.
bool lam_walker_jump(lam_walker *walker, lam_pose pose, double most_depth);
// The nearest pose to `goal` at which the walker's patches are no deeper than `depth`: the correction formula.
lam_pose lam_walker_correct(const lam_walker *walker, lam_pose goal, double depth);

#endif
