// A batch of systems through a step, between the bodies' slots and the minimisation.
#include "solver/direct.h"
#include "solver/tuning.h"

#include <string.h>

// The inertia of a body that cannot turn.
#define LOCKED 1e100

static direct_batch open_batch(const lam_pass *pass, const lam_batch *batch) {
  const lam_systems *s = pass->systems;
  const lam_pattern *p = &s->patterns.items[batch->pattern];
  direct_batch d = {.pass = pass,
                    .batch = batch,
                    .pattern = p,
                    .most_error = MOST_RECOVERY,
                    .terms = s->terms.items + p->first_term,
                    .bonds = s->bonds.items + p->first_bond,
                    .columns = s->words.items + p->first_word};
  d.below = d.columns + p->movers + 1;
  d.targets = d.below + p->edges;
  EACH_LANE {
    const lam_system *system = &s->systems.items[batch->systems[lane < batch->count ? lane : 0]];
    d.bodies[lane] = s->bodies.items + system->first_node;
    d.link_indices[lane] = s->links.items + system->first_link;
  }
  d.state = (direct_state *)(pass->numbers + batch->memory);
  d.nodes = (direct_node *)(d.state + 1);
  d.rows = (direct_row *)(d.nodes + p->nodes);
  d.edges = (direct_edge *)(d.rows + p->rows);
  d.links = (direct_link *)(d.edges + p->edges);
  return d;
}

static int slot_of(const direct_batch *d, int lane, int node) {
  return d->pass->problem->motions[d->bodies[lane][node]].slot;
}

void LAM_KERNEL(lam_read_slots)(const direct_batch *d, const quad *table) {
  for (int i = 0; i < d->pattern->movers; i++) {
    quad values[WIDE_LANES];
    EACH_LANE { values[lane] = table[slot_of(d, lane, i)]; }
    EACH_AXIS {
      wide value = WIDE_ZERO;
      EACH_LANE { WIDE_LANE(value, lane) = values[lane][k]; }
      d->nodes[i].aim[k] = value;
    }
  }
  for (int i = d->pattern->movers; i < d->pattern->nodes; i++)
    EACH_AXIS { d->nodes[i].aim[k] = WIDE_ZERO; }
}

void LAM_KERNEL(lam_write_slots)(const direct_batch *d, quad *table, wide_mask mask) {
  for (int lane = 0; lane < d->batch->count; lane++)
    for (int i = 0; WIDE_LANE(mask, lane) && i < d->pattern->movers; i++) {
      quad *slot = &table[slot_of(d, lane, i)];
      const wide *u = d->nodes[i].u;
      *slot =
          (quad){(float)WIDE_LANE(u[0], lane), (float)WIDE_LANE(u[1], lane), (float)WIDE_LANE(u[2], lane), (*slot)[3]};
    }
}

// The rotation is made from the series for the tangent of half the angle, which leaves it of length 1 for any angle.
void LAM_KERNEL(lam_set_arcs)(const direct_batch *d) {
  double h = d->pass->problem->pace.substep;
  EACH_NODE {
    wide spin = node->velocity[2], half = h / 2 * spin, square = half * half;
    wide rate = spin * (1 + square * (1.0 / 3 + square * (2.0 / 15 + square * (17.0 / 315)))), tangent = h / 2 * rate;
    rate /= 1 + tangent * tangent;
    node->arc = (wide2){-tangent * rate, rate - spin};
  }
}

static void load_node(const direct_batch *d, int index) {
  direct_node *node = &d->nodes[index];
  EACH_LANE {
    if (d->bodies[lane][index] < 0)
      continue;
    const lam_motion *motion = &d->pass->problem->motions[d->bodies[lane][index]];
    EACH_AXIS { WIDE_LANE(node->velocity[k], lane) = motion->velocity[k]; }
    WIDE_LANE(node->inverse_mass, lane) = motion->velocity[3];
    WIDE_LANE(node->inverse_inertia, lane) = motion->acceleration[3];
  }
  node->rotation.x = wide_all(1);
  if (index >= d->pattern->movers)
    return;
  node->mass[0] = node->mass[1] = 1 / node->inverse_mass;
  node->mass[2] = wide_select(node->inverse_inertia > 0, 1 / node->inverse_inertia, wide_all(LOCKED));
}

static void warm_start(const direct_batch *d) {
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    for (direct_row *row = item.rows; row < item.rows + lam_rows_of_link(item.flags); row++) {
      // A force that was at its bound has been rounded since.
      row->last_side = direct_side(row, 1.000001 * row->impulse);
      wide *a = item.a->pushed, *b = item.b->pushed;
      a[0] += row->impulse * row->j.x, a[1] += row->impulse * row->j.y, a[2] += row->impulse * row->j.arm_a;
      b[0] -= row->impulse * row->j.x, b[1] -= row->impulse * row->j.y, b[2] -= row->impulse * row->j.arm_b;
    }
  }
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.gain);
  EACH_NODE EACH_AXIS {
    node->pushed[k] *= k < 2 ? node->inverse_mass : node->inverse_inertia;
    node->u[k] = node->aim[k] + node->pushed[k];
  }
  LAM_KERNEL(lam_write_slots)(d, d->pass->slots.gain, wide_not(WIDE_NO));
}

static void prepare(const lam_pass *pass, const lam_batch *batch) {
  direct_batch view = open_batch(pass, batch), *d = &view;
  memset(d->state, 0, lam_direct_size(d->pattern) * sizeof(wide));
  d->state->newton_steps = wide_all(SPARE_NEWTON_STEPS);
  d->state->bounce_steps = wide_all(SPARE_BOUNCE_STEPS);
  for (int i = 0; i < d->pattern->nodes; i++)
    load_node(d, i);
  LAM_KERNEL(lam_set_arcs)(d);
  LAM_KERNEL(lam_load_links)(d);
  LAM_KERNEL(lam_write_direct_rows)(d);
  warm_start(d);
}

// Of a correction that was not finished, takes only as much as adds no kinetic energy.
static void shorten(const direct_batch *d, wide_mask mask) {
  wide first = WIDE_ZERO, second = WIDE_ZERO;
  EACH_MOVER EACH_AXIS {
    wide change = node->u[k] - node->aim[k];
    first += node->mass[k] * node->aim[k] * change;
    second += node->mass[k] * change * change;
  }
  wide share = wide_select((first < 0) & (second > 0), wide_min(-2 * first / second, wide_all(1)), WIDE_ZERO);
  EACH_MOVER EACH_AXIS {
    node->u[k] = wide_select(mask, node->aim[k] + share * (node->u[k] - node->aim[k]), node->u[k]);
  }
}

// Stopping what its rows forbid takes half of sum m dv^2 from a system, and leading its anchors round their arcs gives
// that back. But the arcs are those of the last velocities, and after a jerk could give any amount.
static wide_mask arcs_add_energy(const direct_batch *d) {
  wide allowed = WIDE_ZERO, given = WIDE_ZERO;
  EACH_MOVER EACH_AXIS {
    wide change = node->u[k] - node->aim[k];
    allowed += node->mass[k] * (change * change + CURVING_MARGIN * node->aim[k] * node->aim[k]);
  }
  EACH_ROW { given -= direct_impulse(row) * row->curving; }
  return 2 * given > allowed;
}

// Whether a body's spin has changed so much that its anchors would miss their arcs.
static wide_mask arcs_are_stale(const direct_batch *d) {
  double h = d->pass->problem->pace.substep;
  wide most = WIDE_ZERO;
  EACH_MOVER { most = wide_max(most, wide_abs(node->u[2] * node->u[2] - node->velocity[2] * node->velocity[2])); }
  return h * h / 2 * most > ARC_TOLERANCE;
}

// Minimises again with the arcs of the velocities that were found. If they add energy to the last, it does without.
static wide_mask correct_arcs(const direct_batch *d, wide_mask finished) {
  wide_mask again = finished;
  for (int round = 0; round <= ARC_ROUNDS; round++) {
    wide_mask gains = arcs_add_energy(d);
    if (!wide_any(again &= finished & (round < ARC_ROUNDS ? gains | arcs_are_stale(d) : gains)))
      break;
    if (round == ARC_ROUNDS - 1)
      d->state->missed = wide_select(again, wide_all(1), d->state->missed);
    // Arcs that add energy slow their own bodies, and the rounds would swing between too much and too little.
    EACH_MOVER EACH_AXIS {
      node->velocity[k] =
          round < ARC_ROUNDS ? wide_select(gains, (node->velocity[k] + node->u[k]) / 2, node->u[k]) : WIDE_ZERO;
    }
    LAM_KERNEL(lam_set_arcs)(d);
    LAM_KERNEL(lam_write_direct_rows)(d);
    finished = (finished & wide_not(again)) | LAM_KERNEL(lam_minimise)(d, again, &d->state->newton_steps);
  }
  return finished;
}

// The impulses of a solve that did not finish can be far too large, so then the last ones stand.
static void take_impulses(const direct_batch *d, wide_mask finished) {
  EACH_ROW {
    row->impulse = wide_select(finished, direct_impulse(row), row->impulse);
    row->last_side = direct_side(row, row->raw);
  }
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    direct_row *row = item.rows;
    wide *total = item.link->total;
    if (item.flags & LAM_LINK_POINT)
      total[0] += row[0].impulse, total[1] += row[1].impulse, row[0].last_side = row[1].last_side = WIDE_ZERO;
    else if (item.flags & LAM_LINK_ANGLE)
      total[0] += row->impulse * row->j.arm_a;
    else if (item.flags & LAM_LINK_JOINT)
      total[0] += row->impulse * row->j.x, total[1] += row->impulse * row->j.y;
    else
      total[0] += row[0].impulse + row[1].impulse;
  }
}

static void move_nodes(const direct_batch *d) {
  double h = d->pass->problem->pace.substep;
  EACH_NODE EACH_AXIS {
    // As the slot has it, or the difference would act as a force for the rest of the step.
    node->pushed[k] = wide_rounded(node->u[k]) - node->aim[k];
    node->velocity[k] = node->u[k];
    node->shift[k] += h * node->u[k];
  }
  if (!(d->pattern->flags & (LAM_LINK_JOINT | LAM_LINK_CURVED)))
    return;
  LAM_KERNEL(lam_set_arcs)(d);
  EACH_NODE {
    node->rotation = wide2_rotate((wide2){1 + h * node->arc.x, h * (node->arc.y + node->u[2])}, node->rotation);
  }
}

// The slots hold a prediction that repeats the system's last push, which the pass has since corrected for other rows.
static void solve(const lam_pass *pass, const lam_batch *batch) {
  direct_batch view = open_batch(pass, batch), *d = &view;
  wide_mask all = wide_not(WIDE_NO);
  LAM_KERNEL(lam_read_slots)(d, pass->slots.velocity);
  EACH_NODE EACH_AXIS {
    node->aim[k] -= node->pushed[k];
    node->u[k] = node->velocity[k];
  }
  LAM_KERNEL(lam_write_direct_rows)(d);
  EACH_ROW { row->side = wide_select(row->least < row->most, row->last_side, wide_all(-1)); }
  d->state->newton_steps += NEWTON_STEPS;
  wide_mask finished = LAM_KERNEL(lam_minimise)(d, all, &d->state->newton_steps);
  if (d->pattern->flags & (LAM_LINK_JOINT | LAM_LINK_CURVED))
    finished = LAM_KERNEL(lam_bound_points)(d, correct_arcs(d, finished));
  if (wide_any(wide_not(finished))) {
    shorten(d, wide_not(finished));
    d->state->missed = wide_select(finished, d->state->missed, wide_all(1));
  }
  take_impulses(d, finished);
  LAM_KERNEL(lam_write_slots)(d, pass->slots.velocity, all);
  move_nodes(d);
}

static void bounce(const lam_pass *pass, const lam_batch *batch) {
  direct_batch d = open_batch(pass, batch);
  if (d.pattern->flags & LAM_LINK_BOUNCY)
    LAM_KERNEL(lam_bounce_system)(&d);
}

static void ease(const lam_pass *pass, const lam_batch *batch) {
  direct_batch d = open_batch(pass, batch);
  LAM_KERNEL(lam_ease_system)(&d);
}

static void judge_easing(const lam_pass *pass, const lam_batch *batch) {
  direct_batch d = open_batch(pass, batch);
  LAM_KERNEL(lam_judge_system)(&d);
}

static void store(const lam_pass *pass, const lam_batch *batch) {
  direct_batch view = open_batch(pass, batch), *d = &view;
  if (d->pattern->flags & LAM_LINK_RIGID && wide_any(d->state->missed > 0)) {
    d->most_error = LAM_UNBOUNDED;
    LAM_KERNEL(lam_mend_system)(d);
  }
  LAM_KERNEL(lam_read_slots)(d, pass->slots.shift);
  EACH_MOVER EACH_AXIS { node->shift[k] = node->aim[k]; }
  LAM_KERNEL(lam_store_links)(d);
}

const lam_direct_passes LAM_KERNEL(lam_direct_passes) = {prepare, bounce, solve, ease, judge_easing, store};
