// Solving a tree of joints exactly, in time that grows with its size alone.
//
// One pass a sub-step cannot carry a heavy load up a long chain without stretch. Here the constraints of a tree are
// stiff springs between its bodies, whose equations have the shape of the tree and are eliminated from the leaves
// inward.
#ifndef LAM_SOLVER_EXACT_H
#define LAM_SOLVER_EXACT_H

#include "solver/passes.h"

// The equations of one branch: own * change + toward_parent * the parent's change = load.
// `own` is symmetric, and only its upper half is kept.
typedef struct lam_equations {
  double own[3][3], toward_parent[3][3], load[3];
} lam_equations;

// One direction of a tree link.
typedef struct lam_tree_row {
  double way[2][3];          // How fast it opens for each speed of each body.
  double damping, shortfall; // Its impulse grows by shortfall - damping * the change in that opening.
} lam_tree_row;

typedef struct lam_tree_link_view {
  const lam_tree_link *tree_link;
  lam_constraint_block *block;
  int lane, slots[2], count;
  lam_tree_row tree_rows[2];
} lam_tree_link_view;

// Solves the problem's tree links for this sub-step. There is room in `equations` for every branch, and in `views` for
// every tree link.
void lam_solve_exactly(const lam_pass *pass, lam_equations *equations, lam_tree_link_view *views);

#endif
