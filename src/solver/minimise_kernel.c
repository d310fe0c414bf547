// The least-action correction for many rows at once: Newton's method, with a sparse Cholesky factor in blocks of 3.
//
// The cost is half of sum m (u - aim)^2, plus a parabola for each row that goes on straight past the row's bounds. It
// is convex, and quadratic for as long as no row crosses a bound. So a step that leaves every row on its side is exact.
#include "solver/direct.h"
#include "solver/tuning.h"

#define EACH_BOND for (const lam_bond *bond = d->bonds; bond < d->bonds + d->pattern->bonds; bond++)
#define EACH_ROW_OF_BOND for (direct_row *row = d->rows + bond->first_row; row < d->rows + bond->end_row; row++)

// Adds sum weight J^T J over a bond's rows.
static void add_bond(const direct_batch *d, const lam_bond *bond) {
  wide xx = WIDE_ZERO, xy = xx, yy = xx, xa = xx, ya = xx, aa = xx, xb = xx, yb = xx, bb = xx, ab = xx;
  EACH_ROW_OF_BOND {
    direct_jacobian j = row->j;
    wide x = row->factored * j.x, y = row->factored * j.y, a = row->factored * j.arm_a;
    xx += x * j.x, xy += x * j.y, yy += y * j.y;
    xa += x * j.arm_a, ya += y * j.arm_a, aa += a * j.arm_a;
    xb += x * j.arm_b, yb += y * j.arm_b, bb += row->factored * j.arm_b * j.arm_b;
    ab += a * j.arm_b;
  }
  direct_node *a = &d->nodes[bond->a], *b = &d->nodes[bond->b];
  a->pivot[0] += xx, a->pivot[1] += yy, a->pivot[2] += aa, a->lower[0] += xy, a->lower[1] += xa, a->lower[2] += ya;
  b->pivot[0] += xx, b->pivot[1] += yy, b->pivot[2] += bb, b->lower[0] += xy, b->lower[1] += xb, b->lower[2] += yb;
  if (bond->edge == LAM_NONE)
    return;
  wide(*at)[3] = d->edges[bond->edge].at;
  at[0][0] -= xx, at[0][1] -= xy, at[1][0] -= xy, at[1][1] -= yy, at[2][2] -= ab;
  if (bond->a > bond->b)
    at[2][0] -= xa, at[2][1] -= ya, at[0][2] -= xb, at[1][2] -= yb;
  else
    at[2][0] -= xb, at[2][1] -= yb, at[0][2] -= xa, at[1][2] -= ya;
}

// Turns a node's block into L D L^T. No true pivot is below its mass, so rounding is not allowed to put one there.
static void factor_node(direct_node *node) {
  wide *lower = node->lower, *pivot = node->pivot;
  wide xy = lower[0], xz = lower[1];
  pivot[0] = 1 / wide_max(pivot[0], node->mass[0]);
  lower[0] = xy * pivot[0];
  lower[1] = xz * pivot[0];
  pivot[1] = 1 / wide_max(pivot[1] - lower[0] * xy, node->mass[1]);
  wide yz = lower[2] - lower[1] * xy;
  lower[2] = yz * pivot[1];
  pivot[2] = 1 / wide_max(pivot[2] - lower[1] * xz - lower[2] * yz, node->mass[2]);
}

static inline void solve_lower(const direct_node *node, wide x[3]) {
  x[1] -= node->lower[0] * x[0];
  x[2] -= node->lower[1] * x[0] + node->lower[2] * x[1];
}

static inline wide dot3(const wide a[3], const wide b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void factor(const direct_batch *d) {
  wide_mask changed = d->state->factored == 0;
  EACH_ROW {
    wide weight = wide_select(row->side == 0, row->weight, WIDE_ZERO);
    changed |= weight != row->factored;
    row->factored = weight;
  }
  if (!wide_any(changed))
    return;
  d->state->factored = wide_all(1);
  EACH_NODE {
    EACH_AXIS { node->lower[k] = WIDE_ZERO, node->pivot[k] = node->mass[k]; }
    node->pivot[2] += node->bend;
  }
  for (int i = 0; i < d->pattern->edges; i++)
    EACH_AXIS { d->edges[i].at[k][0] = d->edges[i].at[k][1] = d->edges[i].at[k][2] = WIDE_ZERO; }
  EACH_BOND { add_bond(d, bond); }
  const int *target = d->targets;
  for (int i = 0; i < d->pattern->movers; i++) {
    direct_node *node = &d->nodes[i];
    factor_node(node);
    for (int p = d->columns[i]; p < d->columns[i + 1]; p++) {
      wide y[3][3], (*z)[3] = d->edges[p].at;
      EACH_AXIS {
        y[k][0] = z[k][0], y[k][1] = z[k][1], y[k][2] = z[k][2];
        solve_lower(node, y[k]);
        z[k][0] = y[k][0] * node->pivot[0], z[k][1] = y[k][1] * node->pivot[1], z[k][2] = y[k][2] * node->pivot[2];
      }
      direct_node *later = &d->nodes[d->below[p]];
      EACH_AXIS { later->pivot[k] -= dot3(y[k], z[k]); }
      later->lower[0] -= dot3(y[1], z[0]), later->lower[1] -= dot3(y[2], z[0]), later->lower[2] -= dot3(y[2], z[1]);
      for (int q = d->columns[i]; q < p; q++) {
        wide(*to)[3] = d->edges[*target++].at, (*other)[3] = d->edges[q].at;
        EACH_AXIS {
          to[k][0] -= dot3(y[k], other[0]), to[k][1] -= dot3(y[k], other[1]), to[k][2] -= dot3(y[k], other[2]);
        }
      }
    }
  }
}

// Turns each mover's `step` from a force into the change of velocity that the factor gives for it.
static void substitute(const direct_batch *d) {
  for (int i = 0; i < d->pattern->movers; i++) {
    wide *x = d->nodes[i].step;
    solve_lower(&d->nodes[i], x);
    for (int p = d->columns[i]; p < d->columns[i + 1]; p++)
      EACH_AXIS { d->nodes[d->below[p]].step[k] -= dot3(d->edges[p].at[k], x); }
  }
  for (int i = d->pattern->movers - 1; i >= 0; i--) {
    direct_node *node = &d->nodes[i];
    wide x[3] = {node->step[0] * node->pivot[0], node->step[1] * node->pivot[1], node->step[2] * node->pivot[2]};
    for (int p = d->columns[i]; p < d->columns[i + 1]; p++) {
      const wide *later = d->nodes[d->below[p]].step;
      wide(*z)[3] = d->edges[p].at;
      EACH_AXIS { x[k] -= z[0][k] * later[0] + z[1][k] * later[1] + z[2][k] * later[2]; }
    }
    x[1] -= node->lower[2] * x[2];
    x[0] -= node->lower[0] * x[1] + node->lower[1] * x[2];
    EACH_AXIS { node->step[k] = x[k]; }
  }
}

// The bodies' part of the cost's gradient.
static inline wide pull_of(const direct_node *node, int k) {
  wide pull = node->mass[k] * (node->u[k] - node->aim[k]);
  return k == 2 ? pull + node->bend * node->u[2] : pull;
}

// A row's impulse if it is on the side that it is taken to be.
static inline wide assumed(const direct_row *row, wide raw) {
  return wide_select(row->side < 0, row->least, wide_select(row->side > 0, row->most, raw));
}

// Finds the Newton step, and returns the lanes in which it takes some row to another side.
static wide_mask find_step(const direct_batch *d) {
  factor(d);
  EACH_NODE EACH_AXIS { node->step[k] = -pull_of(node, k); }
  EACH_BOND {
    direct_jacobian sum = {WIDE_ZERO, WIDE_ZERO, WIDE_ZERO, WIDE_ZERO};
    EACH_ROW_OF_BOND {
      wide impulse = assumed(row, row->raw);
      sum.x += impulse * row->j.x, sum.y += impulse * row->j.y;
      sum.arm_a += impulse * row->j.arm_a, sum.arm_b += impulse * row->j.arm_b;
    }
    wide *a = d->nodes[bond->a].step, *b = d->nodes[bond->b].step;
    a[0] += sum.x, a[1] += sum.y, a[2] += sum.arm_a;
    b[0] -= sum.x, b[1] -= sum.y, b[2] -= sum.arm_b;
  }
  for (int i = d->pattern->movers; i < d->pattern->nodes; i++)
    EACH_AXIS { d->nodes[i].step[k] = WIDE_ZERO; }
  substitute(d);
  wide_mask crosses = WIDE_NO;
  EACH_BOND EACH_ROW_OF_BOND {
    row->slope = direct_speed(&row->j, d->nodes[bond->a].step, d->nodes[bond->b].step);
    wide raw = row->raw - row->weight * row->slope;
    crosses |= wide_abs(wide_clamp(raw, row->least, row->most) - assumed(row, raw)) > row->tolerance;
  }
  return crosses;
}

// The share of the step at which the cost is least. The cost's slope along it is piecewise linear, and rises.
static wide search_line(const direct_batch *d, wide_mask mask) {
  wide first = WIDE_ZERO, second = WIDE_ZERO, low = WIDE_ZERO, high = wide_all(__builtin_inf()), t = wide_all(1);
  EACH_MOVER {
    EACH_AXIS { first += node->step[k] * pull_of(node, k), second += node->step[k] * node->step[k] * node->mass[k]; }
    second += node->step[2] * node->step[2] * node->bend;
  }
  for (int round = 0; round < MOST_SEARCH_ROUNDS && wide_any(mask); round++) {
    wide slope = first + t * second, curve = second;
    EACH_ROW {
      wide rate = row->weight * row->slope, raw = row->raw - t * rate;
      slope -= row->slope * wide_clamp(raw, row->least, row->most);
      curve += wide_select((raw > row->least) & (raw < row->most), rate * row->slope, WIDE_ZERO);
    }
    mask &= (wide_abs(slope) > 1e-9 * t * curve) & ((t > 0) | (slope < 0));
    low = wide_select(slope < 0, t, low);
    high = wide_select(slope < 0, high, t);
    wide next = t - slope / curve;
    next = wide_select((next > low) & (next < high), next, round ? (low + high) / 2 : WIDE_ZERO);
    t = wide_select(mask & (next < high), next, t);
  }
  return t;
}

// The line search stops at the first stiff row that leaves a bound, so the true sides change about one at a time. Those
// that the whole step would reach are a better guess. A row is free before it goes from one bound to the other.
static inline wide next_side(const direct_row *row) {
  wide side = direct_side(row, row->raw - row->weight * row->slope);
  return wide_select((side * row->side < 0) & (row->least < row->most), WIDE_ZERO, side);
}

wide_mask LAM_KERNEL(lam_minimise)(const direct_batch *d, wide_mask mask, wide *budget) {
  EACH_BOND EACH_ROW_OF_BOND {
    row->raw = wide_select(
        mask, row->base - row->weight * direct_speed(&row->j, d->nodes[bond->a].u, d->nodes[bond->b].u), row->raw);
  }
  wide_mask finished = WIDE_NO;
  for (int round = 0; wide_any(mask &= *budget > 0); round++) {
    *budget -= wide_select(mask, wide_all(1), WIDE_ZERO);
    wide_mask crosses = mask & find_step(d);
    wide t = wide_any(crosses) ? search_line(d, crosses) : wide_all(1);
    EACH_MOVER EACH_AXIS { node->u[k] = wide_select(mask, node->u[k] + t * node->step[k], node->u[k]); }
    EACH_ROW {
      wide guess = next_side(row);
      row->raw = wide_select(mask, row->raw - t * (row->weight * row->slope), row->raw);
      row->side = wide_select(crosses, round % GUESSES == GUESSES - 1 ? direct_side(row, row->raw) : guess, row->side);
    }
    finished |= mask & wide_not(crosses);
    mask = crosses;
  }
  return finished;
}
