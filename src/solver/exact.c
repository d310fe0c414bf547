// Eliminating a tree of joints from its leaves inward.
#include "solver/exact.h"

static double dot3(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void view_tree_link(const lam_pass *pass, const lam_tree_link *tree_link, lam_tree_link_view *view) {
  int place = pass->schedule->placements.items[tree_link->link].bin;
  lam_constraint_block *block = view->block = lam_constraint_block_at(pass->schedule, place / LAM_GROUP);
  int i = view->lane = place % LAM_GROUP;
  bool point = pass->problem->links[tree_link->link].flags & LAM_LINK_POINT;
  view->tree_link = tree_link;
  view->slots[0] = lam_quad_index(block->a[i]);
  view->slots[1] = lam_quad_index(block->b[i]);
  view->count = 1 + point;
  if (!point)
    view->tree_rows[1] = (lam_tree_row){0};
  for (int k = 0; k < view->count; k++) {
    lam_tree_row *s = &view->tree_rows[k];
    double x = point ? (double)!k : block->axis[0][i];
    double y = point ? (double)k : block->axis[1][i];
    double speed = block->bend[k][i];
    for (int side = 0; side < 2; side++) {
      lam_column *arm = side ? block->arm_b : block->arm_a;
      double sign = 1 - 2 * side;
      quad velocity = pass->slots.velocity[view->slots[side]];
      double lever = sign * (point ? arm[0][i] * y - arm[1][i] * x : block->lever[side][i]);
      speed += sign * (x * velocity[0] + y * velocity[1]) + lever * velocity[2];
      s->way[side][0] = sign * x;
      s->way[side][1] = sign * y;
      s->way[side][2] = pass->slots.shift[view->slots[side]][3] > 0 ? lever : 0;
    }
    s->damping = block->damping[i];
    s->shortfall = -(block->impulse[k][i] + (double)block->stiffness[0][i] * block->error[k][i] + s->damping * speed);
  }
}

static void add_tree_link(const lam_problem *problem, const lam_tree_link_view *view, lam_equations *equations) {
  const lam_tree_row *s = &view->tree_rows[0];
  const lam_tree_row *t = &view->tree_rows[1];
  for (int side = 0; side < 2; side++) {
    int branch = view->tree_link->branch[side];
    if (branch < 0)
      continue;
    lam_equations *e = &equations[branch];
    int other = view->tree_link->branch[!side];
    bool to_parent = other >= 0 && problem->branches[branch].parent == other;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
      double weights[2] = {s->damping * s->way[side][row], t->damping * t->way[side][row]};
      e->load[row] += s->shortfall * s->way[side][row] + t->shortfall * t->way[side][row];
      for (int k = row; k < 3; k++)
        e->own[row][k] += weights[0] * s->way[side][k] + weights[1] * t->way[side][k];
      for (int k = 0; k < 3 && to_parent; k++)
        e->toward_parent[row][k] += weights[0] * s->way[!side][k] + weights[1] * t->way[!side][k];
    }
  }
}

// Makes a branch's equations triangular, with inverses on the diagonal, and takes it out of its parent's.
static void eliminate(lam_equations *e, lam_equations *parent) {
#pragma GCC unroll 3
  for (int pivot = 0; pivot < 3; pivot++) {
    double inverse = e->own[pivot][pivot] = 1 / e->own[pivot][pivot];
#pragma GCC unroll 3
    for (int row = pivot + 1; row < 3; row++) {
      double factor = e->own[pivot][row] * inverse;
      e->load[row] -= factor * e->load[pivot];
      for (int k = row; k < 3; k++)
        e->own[row][k] -= factor * e->own[pivot][k];
      for (int k = 0; k < 3; k++)
        e->toward_parent[row][k] -= factor * e->toward_parent[pivot][k];
    }
    if (!parent)
      continue;
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
      double factor = e->toward_parent[pivot][row] * inverse;
      parent->load[row] -= factor * e->load[pivot];
      for (int k = row; k < 3; k++)
        parent->own[row][k] -= factor * e->toward_parent[pivot][k];
    }
  }
}

// Turns `load` into the branch's change of velocity, given its parent's.
static void substitute(lam_equations *e, const lam_equations *parent) {
#pragma GCC unroll 3
  for (int row = 2; row >= 0; row--) {
    double sum = e->load[row] - (parent ? dot3(e->toward_parent[row], parent->load) : 0);
    for (int k = row + 1; k < 3; k++)
      sum -= e->own[row][k] * e->load[k];
    e->load[row] = sum * e->own[row][row];
  }
}

static void take_impulses(const lam_tree_link_view *view, const lam_equations *equations) {
  lam_constraint_block *block = view->block;
  for (int k = 0; k < view->count; k++) {
    const lam_tree_row *s = &view->tree_rows[k];
    double change = s->shortfall;
    for (int side = 0; side < 2; side++)
      if (view->tree_link->branch[side] >= 0)
        change -= s->damping * dot3(s->way[side], equations[view->tree_link->branch[side]].load);
    block->impulse[k][view->lane] += (float)change;
    block->total[0][view->lane] += (float)(change * (s->way[0][0] + block->twist[view->lane]));
    block->total[1][view->lane] += (float)(change * s->way[0][1]);
  }
}

void lam_solve_exactly(const lam_pass *pass, lam_equations *equations, lam_tree_link_view *views) {
  const lam_problem *problem = pass->problem;
  const lam_branch *branches = problem->branches;
  for (int i = 0; i < problem->branch_count; i++) {
    int slot = problem->motions[branches[i].body].slot;
    double mass = 1.0 / pass->slots.velocity[slot][3];
    double inverse_inertia = pass->slots.shift[slot][3];
    static const lam_equations none;
    equations[i] = none;
    equations[i].own[0][0] = equations[i].own[1][1] = mass;
    equations[i].own[2][2] = inverse_inertia > 0 ? 1 / inverse_inertia : 1;
  }

  for (int i = 0; i < problem->tree_link_count; i++) {
    view_tree_link(pass, &problem->tree_links[i], &views[i]);
    add_tree_link(problem, &views[i], equations);
  }
  for (int i = problem->branch_count - 1; i >= 0; i--)
    eliminate(&equations[i], branches[i].parent < 0 ? NULL : &equations[branches[i].parent]);
  for (int i = 0; i < problem->branch_count; i++)
    substitute(&equations[i], branches[i].parent < 0 ? NULL : &equations[branches[i].parent]);
  for (int i = 0; i < problem->tree_link_count; i++)
    take_impulses(&views[i], equations);
  for (int i = 0; i < problem->branch_count; i++) {
    const double *change = equations[i].load;
    pass->slots.velocity[problem->motions[branches[i].body].slot] +=
        (quad){(float)change[0], (float)change[1], (float)change[2], 0};
  }
}
