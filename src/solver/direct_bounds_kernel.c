// The bound on a point's pull is a circle, which no pair of rows can state. So this is Newton's method on its
// direction. The rows are turned along the pull and across it. The first takes the bound, and the second is as much
// softer as the bound has shortened the pull. Each still resists its own speed, so a brake adds no energy however few
// the rounds.
#include "solver/direct.h"
#include "solver/tuning.h"

static bool has_circle(int flags) { return (flags & (LAM_LINK_POINT | LAM_LINK_RIGID)) == LAM_LINK_POINT; }

static wide_mask is_turned(const direct_row rows[2]) { return rows[0].most < LAM_UNBOUNDED; }

static void turn_pair(wide *first, wide *second, wide_mask mask, wide2 to) {
  wide along = to.x * *first + to.y * *second, across = to.x * *second - to.y * *first;
  *first = wide_select(mask, along, *first), *second = wide_select(mask, across, *second);
}

// `to` is a unit vector in the rows' present axes.
static void turn_rows(direct_row rows[2], wide_mask mask, wide2 to) {
#define TURN(field) turn_pair(&rows[0].field, &rows[1].field, mask, to)
  TURN(j.x), TURN(j.y), TURN(j.arm_a), TURN(j.arm_b), TURN(base), TURN(raw);
}

static void scale_row(direct_row *row, wide_mask mask, wide scale) {
  scale = wide_select(mask, scale, wide_all(1));
  row->weight *= scale, row->base *= scale, row->raw *= scale;
}

// Aims the rows again in the lanes where their impulse is not yet the pull cut down to the circle, and returns those.
static wide_mask aim_rows(direct_row rows[2], wide most, wide_mask mask) {
  wide_mask turned = is_turned(rows);
  wide hardening = wide_select(turned, rows[0].weight / rows[1].weight, wide_all(1));
  wide2 pull = {rows[0].raw, rows[1].raw * hardening};
  wide size = wide_root(wide2_dot(pull, pull)), share = wide_select(size > most, most / size, wide_all(1));
  wide miss = wide_abs(direct_impulse(&rows[0]) - share * pull.x) + wide_abs(rows[1].raw - share * pull.y);
  mask &= (size > 0) & (miss > wide_select(turned, BOUND_TOLERANCE * most + rows[0].tolerance, WIDE_ZERO));
  if (!wide_any(mask))
    return mask;
  scale_row(&rows[1], mask, hardening);
  turn_rows(rows, mask, wide2_scale(1 / size, pull));
  scale_row(&rows[1], mask, wide_max(share, wide_all(LEAST_BOUND_SHARE)));
  rows[0].least = wide_select(mask, -most, rows[0].least), rows[0].most = wide_select(mask, most, rows[0].most);
  rows[0].side = wide_select(mask, direct_side(&rows[0], rows[0].raw), rows[0].side);
  return mask;
}

// Turns the rows back to x and y, with the impulse that they have found.
static void settle_rows(direct_row rows[2]) {
  wide_mask turned = is_turned(rows);
  rows[0].raw = direct_impulse(&rows[0]);
  turn_rows(rows, turned, (wide2){rows[0].j.x, -rows[0].j.y});
  rows[0].least = -(rows[0].most = wide_all(LAM_UNBOUNDED));
}

wide_mask LAM_KERNEL(lam_bound_points)(const direct_batch *d, wide_mask finished) {
  int round = 0;
  for (; round < BOUND_ROUNDS; round++) {
    wide_mask again = WIDE_NO;
    for (int i = 0; i < d->pattern->terms; i++) {
      direct_item item = direct_item_at(d, i);
      if (has_circle(item.flags))
        again |= aim_rows(item.rows, item.link->most, finished);
    }
    if (!wide_any(again))
      break;
    d->state->factored = WIDE_ZERO;
    finished = (finished & wide_not(again)) | LAM_KERNEL(lam_minimise)(d, again, &d->state->newton_steps);
  }
  for (int i = 0; round && i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    if (has_circle(item.flags))
      settle_rows(item.rows);
  }
  return finished;
}
