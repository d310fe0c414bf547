// The solver's passes over one group, at each SIMD width.
#ifndef LAM_SOLVER_PASSES_H
#define LAM_SOLVER_PASSES_H

#include "solver/schedule.h"

// The bodies during a step, by slot.
//
// Most rows keep their directions through the step, so a warm start would add to a body just what the last sub-step
// did. `gain` keeps that sum, and no sub-step but the first needs a pass to warm start.
typedef struct lam_slots {
  quad *velocity;  // x, y, spin, inverse mass
  quad *shift;     // Since the start of the step: x, y, angle; and inverse inertia.
  quad *gain;      // The change of velocity in one sub-step.
  quad *fall;      // The part of that which forces give; and 1 if its island is to be eased.
  quad *predicted; // The velocity before this sub-step's pass. At the end, the shift before easing.
} lam_slots;

typedef struct lam_pass {
  const lam_problem *problem;
  const lam_partition *partition;
  const lam_systems *systems;
  lam_schedule *schedule;
  lam_slots slots;
  double *numbers; // For the task's batches.
  float h;         // The sub-step.
  float softness;  // Of a contact, over its response.
} lam_pass;

typedef void lam_group_pass(const lam_pass *pass, const lam_group *group);

// After the `last` sub-step there is none to look ahead to.
typedef void lam_turn_pass(const lam_pass *pass, const lam_group *group, bool last);

// What easing has gained on a row, past the least that counts. Where there is no room to open the overlaps, it only
// pushes them about, and would keep the island awake for ever. So an island keeps it only if the sum of this is no
// loss.
#define LAM_RELIEF(mass, lack_before, lack_after)                                                                      \
  ((mass) * ((float)(1 - LEAST_RELIEF) * (lack_before) * (lack_before) - (lack_after) * (lack_after)))

typedef struct lam_passes {
  lam_group_pass *prepare; // Fills the blocks, and adds their warm start to `gain`.
  lam_turn_pass *turn;     // Brings the rows between arcs up to date.
  lam_group_pass *predict; // Starts a sub-step.
  lam_group_pass *bounce;  // The bounce formula, on each row that is about to close, until none is.
  lam_group_pass *solve;
  lam_group_pass *advance; // Ends a sub-step.
  lam_group_pass *prepare_easing;
  lam_turn_pass *ease;          // The correction formula, on positions alone.
  lam_group_pass *judge_easing; // Adds to the islands' relief.
  lam_group_pass *store;        // Returns the gaps and forces to the rows.
  lam_group_pass *prepare_constraints, *solve_constraints, *store_constraints;
} lam_passes;

extern const lam_passes lam_passes_x4, lam_passes_x8;

// The same for a batch of systems. The narrowest copy takes a batch of one, and the others the rest.
typedef void lam_batch_pass(const lam_pass *pass, const lam_batch *batch);

typedef struct lam_direct_passes {
  lam_batch_pass *prepare, *bounce, *solve, *ease, *judge_easing, *store;
} lam_direct_passes;

extern const lam_direct_passes lam_direct_passes_x4, lam_direct_passes_x8;

#endif
