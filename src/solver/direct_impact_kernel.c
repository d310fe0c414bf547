// What a system does in an instant: a bounce of its velocities, and the easing of its positions.
//
// Both are the same minimisation as a sub-step's, with rows that all but cannot give.
#include "overlap/formulas.h"
#include "solver/direct.h"
#include "solver/tuning.h"

// Has a row ask for a speed, within bounds, in the lanes of the mask. In the others it does nothing.
static void set_row(direct_row *row, wide_mask mask, wide weight, wide speed, wide least, wide most) {
  row->weight = weight;
  row->raw = row->base = wide_select(mask, weight * speed, WIDE_ZERO);
  row->least = wide_select(mask, least, WIDE_ZERO);
  row->most = wide_select(mask, most, WIDE_ZERO);
  row->side = wide_select(row->least < row->most, WIDE_ZERO, wide_all(-1));
}

static void switch_off(direct_row *row) { set_row(row, WIDE_NO, WIDE_ZERO, WIDE_ZERO, WIDE_ZERO, WIDE_ZERO); }

// What is rigid stays so, and a limit holds if it is bearing a load. A motor keeps its speed, as far as its strength
// allows in a sub-step. Springs have no time to act.
static void hold_constraint(const direct_item *item) {
  const direct_link *link = item->link;
  for (int k = 0; k < lam_rows_of_link(item->flags); k++) {
    direct_row *row = &item->rows[k];
    wide speed = item->flags & LAM_LINK_MOTOR ? direct_speed(&row->j, item->a->aim, item->b->aim) : WIDE_ZERO;
    if (item->flags & (LAM_LINK_RIGID | LAM_LINK_MOTOR) && (!k || item->flags & LAM_LINK_POINT))
      set_row(row, (link->least < 0) | (row->impulse > 0), link->mass / BOUNCE_SOFTNESS, speed, link->least,
              link->most);
    else
      switch_off(row);
  }
}

// Geometric stiffness has no time to act.
static void write_instant_rows(const direct_batch *d) {
  LAM_KERNEL(lam_write_direct_rows)(d);
  EACH_NODE { node->bend = WIDE_ZERO; }
}

// Minimises from `aim`, with the rows as they have been set.
static wide_mask correct(const direct_batch *d, wide_mask mask) {
  EACH_NODE EACH_AXIS { node->u[k] = node->aim[k]; }
  d->state->factored = WIDE_ZERO;
  mask = LAM_KERNEL(lam_minimise)(d, mask, &d->state->bounce_steps);
  d->state->factored = WIDE_ZERO;
  return mask;
}

// A row's arms are those of one instant of the step. A bounce at another would change the angular momentum.
static wide skew_of(const direct_item *item) {
  if (item->flags & LAM_LINK_CURVED)
    return WIDE_ZERO;
  const wide *a = item->a->shift, *b = item->b->shift;
  wide skew = item->link->skew + ((a[0] - b[0]) * item->rows->j.y - (a[1] - b[1]) * item->rows->j.x);
  return wide_select(item->b->inverse_mass > 0, skew, WIDE_ZERO);
}

// A contact's normal row in the sub-step that is about to begin. Each node's `step` holds its fall in that.
typedef struct approach {
  wide fall;    // What gravity and forces add to its speed.
  wide speed;   // At the present instant, which is half-way through that.
  wide end_gap; // In skins.
} approach;

static approach approach_of(const direct_batch *d, const direct_item *item, int k) {
  const direct_jacobian *j = &item->rows[k].j;
  wide fall = direct_speed(j, item->a->step, item->b->step);
  wide speed = direct_speed(j, item->a->aim, item->b->aim) - skew_of(item) * item->b->aim[2];
  wide gap = direct_gap(item, k, item->a->shift, item->b->shift) + d->pass->problem->pace.substep * (speed + fall);
  return (approach){fall, speed + fall / 2, gap / item->link->skin};
}

static wide_mask strikes(const direct_item *item, approach now, double gap) {
  return (item->link->restitution > 0) & (now.speed < -item->link->bounce_threshold) & (now.end_gap < gap);
}

// Reads the falls and the velocities, and returns the lanes in which a row hits.
static wide_mask find_hits(const direct_batch *d) {
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.fall);
  EACH_NODE EACH_AXIS { node->step[k] = node->aim[k]; }
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.velocity);
  for (int i = d->pattern->movers; i < d->pattern->nodes; i++)
    EACH_AXIS { d->nodes[i].aim[k] = d->nodes[i].velocity[k]; }
  wide_mask hits = WIDE_NO;
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    for (int k = 0; k < 2 && item.flags & LAM_LINK_BOUNCY; k++)
      hits |= strikes(&item, approach_of(d, &item, k), HIT_GAP);
  }
  return hits;
}

// Stops the rows that strike, through the joints and the closed contacts that do not bounce.
static wide_mask stop_hits(const direct_batch *d, wide_mask mask) {
  write_instant_rows(d);
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    if (item.flags & LAM_LINK_JOINT) {
      hold_constraint(&item);
      continue;
    }
    for (int k = 0; k < 2; k++) {
      approach now = approach_of(d, &item, k);
      wide_mask hit = strikes(&item, now, LEVEL_GAP);
      wide_mask dead = (item.link->restitution == 0) & (now.end_gap < LEVEL_GAP);
      set_row(&item.rows[k], hit | dead, item.link->mass / BOUNCE_SOFTNESS, wide_select(hit, -now.fall / 2, WIDE_ZERO),
              WIDE_ZERO, wide_all(LAM_UNBOUNDED));
      item.link->arm[k] = item.rows[k].j.arm_b;
      item.rows[k].j.arm_b += skew_of(&item);
    }
    switch_off(&item.rows[2]);
  }
  return correct(d, mask);
}

// The bounce formula, with the mean of the rows' restitutions, weighted by the energy that each took. One factor for
// the whole change keeps the joints whole, and adds no energy.
static void rebound(const direct_batch *d, wide_mask mask) {
  wide taken = WIDE_ZERO, returned = WIDE_ZERO;
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    for (int k = 0; k < 2 && !(item.flags & LAM_LINK_JOINT); k++) {
      direct_row *row = &item.rows[k];
      wide energy = wide_max(-direct_impulse(row) * direct_speed(&row->j, item.a->aim, item.b->aim), WIDE_ZERO);
      taken += energy;
      returned += energy * item.link->restitution;
      row->j.arm_b = item.link->arm[k];
    }
  }
  wide restitution = wide_select(taken > 0, returned / taken, WIDE_ZERO);
  EACH_MOVER EACH_AXIS { node->aim[k] += LAM_BOUNCE(node->u[k] - node->aim[k], restitution); }
  // Friction follows, bounded by the impulses of the bounce.
  wide_mask rubs = WIDE_NO;
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    direct_row *rows = item.rows;
    if (item.flags & LAM_LINK_JOINT) {
      hold_constraint(&item);
      continue;
    }
    wide kick =
        wide_select(mask, LAM_BOUNCE(direct_impulse(&rows[0]) + direct_impulse(&rows[1]), restitution), WIDE_ZERO);
    wide grip = item.link->friction * kick;
    item.link->total[0] += kick;
    rubs |= grip > 0;
    switch_off(&rows[0]);
    switch_off(&rows[1]);
    set_row(&rows[2], grip > 0, item.link->mass / BOUNCE_SOFTNESS, item.link->surface_speed, -grip, grip);
  }
  rubs = correct(d, rubs);
  EACH_MOVER EACH_AXIS {
    node->u[k] = wide_select(rubs, node->u[k], node->aim[k]);
    node->velocity[k] = wide_select(mask, node->u[k], node->velocity[k]);
  }
  LAM_KERNEL(lam_write_slots)(d, d->pass->slots.velocity, mask);
  LAM_KERNEL(lam_set_arcs)(d);
}

// Rows that begin to approach because of a bounce have the next round, so a blow runs along a line of balls. This is
// the generalised reflection of Smith and others.
void LAM_KERNEL(lam_bounce_system)(const direct_batch *d) {
  d->state->bounce_steps += NEWTON_STEPS;
  wide_mask mask = wide_not(WIDE_NO);
  for (int round = 0; round < MOST_BOUNCE_ROUNDS && wide_any(mask &= find_hits(d)); round++) {
    mask = stop_hits(d, mask);
    rebound(d, mask);
  }
}

// Easing keeps what is rigid as it is, and may use up the room that a limit has left. Mending also closes it. A row
// is exact for a shift but not for a turn, so mending makes turning an arm cost as much as shifting the island.
static void keep_joint(const direct_batch *d, const direct_item *item, bool mending) {
  const direct_link *link = item->link;
  const lam_pace *pace = &d->pass->problem->pace;
  if (mending && !(item->flags & LAM_LINK_ANGLE)) {
    item->a->bend += link->mass * wide2_dot(link->arm_a, link->arm_a);
    item->b->bend += link->mass * wide2_dot(link->arm_b, link->arm_b);
  }
  for (int k = 0; k < lam_rows_of_link(item->flags); k++) {
    direct_row *row = &item->rows[k];
    if (!(item->flags & LAM_LINK_RIGID) || (k && !(item->flags & LAM_LINK_POINT))) {
      switch_off(row);
      continue;
    }
    wide speed = row->base / row->weight + row->curving;
    wide lack = mending ? (pace->substep + pace->relaxation) * speed : WIDE_ZERO;
    set_row(row, wide_not(WIDE_NO), link->mass / (mending ? MEND_SOFTNESS : BOUNCE_SOFTNESS),
            wide_select((link->least == 0) & (speed < 0), pace->substep * speed, lack), link->least, link->most);
  }
}

// The gap that easing would give a contact.
static wide goal_of(const direct_item *item) {
  const direct_link *link = item->link;
  wide least = wide_min(link->first_gap, link->gap[1]);
  wide slack = wide_select(item->a->inverse_mass * item->b->inverse_mass > 0, link->skin, WIDE_ZERO);
  return wide_select(link->ease > 0, least + link->ease, wide_min(least, WIDE_ZERO) - slack);
}

static void ease_contact(const direct_item *item) {
  wide goal = goal_of(item);
  for (int k = 0; k < 2; k++) {
    direct_row *row = &item->rows[k];
    wide lack = goal - direct_gap(item, k, item->a->shift, item->b->shift);
    set_row(row, wide_not(WIDE_NO), 1 / (EASE_SOFTNESS * direct_give(&row->j, item->a, item->b)), lack, WIDE_ZERO,
            wide_all(LAM_UNBOUNDED));
    row->side = wide_select(lack > 0, WIDE_ZERO, wide_all(-1));
  }
  switch_off(&item->rows[2]);
}

// The correction formula on positions: the least move from the slots' shifts that the rows allow.
static void correct_shifts(const direct_batch *d, wide_mask mask, bool mending) {
  write_instant_rows(d);
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.shift);
  EACH_MOVER EACH_AXIS { node->aim[k] -= node->shift[k]; }
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    if (item.flags & LAM_LINK_JOINT)
      keep_joint(d, &item, mending);
    else
      ease_contact(&item);
  }
  d->state->bounce_steps = wide_all(NEWTON_STEPS);
  correct(d, mask);
  EACH_MOVER EACH_AXIS { node->u[k] += node->shift[k]; }
  LAM_KERNEL(lam_write_slots)(d, d->pass->slots.shift, mask);
}

// Moves the bodies to open the system's own deep contacts, and so that what the pass has eased keeps its joints whole.
void LAM_KERNEL(lam_ease_system)(const direct_batch *d) {
  wide eased = WIDE_ZERO;
  EACH_LANE { WIDE_LANE(eased, lane) = d->pass->slots.fall[d->pass->problem->motions[d->bodies[lane][0]].slot][3]; }
  if (wide_any(eased > 0))
    correct_shifts(d, eased > 0, false);
}

static wide lack_of(const direct_item *item, const wide a[3], const wide b[3]) {
  return wide_max(goal_of(item) - wide_min(direct_gap(item, 0, a, b), direct_gap(item, 1, a, b)), WIDE_ZERO);
}

// Each node's `step` takes its shift before easing, and its `aim` that after.
void LAM_KERNEL(lam_judge_system)(const direct_batch *d) {
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.predicted);
  EACH_NODE EACH_AXIS { node->step[k] = node < d->nodes + d->pattern->movers ? node->aim[k] : node->shift[k]; }
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.shift);
  for (int i = d->pattern->movers; i < d->pattern->nodes; i++)
    EACH_AXIS { d->nodes[i].aim[k] = d->nodes[i].shift[k]; }
  wide relief = WIDE_ZERO;
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    if (item.flags & (LAM_LINK_JOINT | LAM_LINK_CURVED))
      continue;
    wide before = lack_of(&item, item.a->step, item.b->step), after = lack_of(&item, item.a->aim, item.b->aim);
    relief += LAM_RELIEF(1 / (item.a->inverse_mass + item.b->inverse_mass), before, after);
  }
  for (int lane = 0; lane < d->batch->count; lane++)
    lam_island_of(d->pass->partition, d->bodies[lane][0])->relief += WIDE_LANE(relief, lane);
}

// Puts the movers where the slots have them, and returns the sum of the squares of what the rigid joints then lack.
static wide measure_joints(const direct_batch *d) {
  LAM_KERNEL(lam_read_slots)(d, d->pass->slots.shift);
  EACH_MOVER {
    EACH_AXIS { node->shift[k] = node->aim[k]; }
    EACH_LANE {
      lam_vec2 rotation = lam_direction(WIDE_LANE(node->shift[2], lane));
      WIDE_LANE(node->rotation.x, lane) = rotation.x, WIDE_LANE(node->rotation.y, lane) = rotation.y;
    }
  }
  LAM_KERNEL(lam_write_direct_rows)(d);
  wide sum = WIDE_ZERO;
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    for (int k = 0; item.flags & LAM_LINK_RIGID && k < (item.flags & LAM_LINK_POINT ? 2 : 1); k++) {
      wide speed = item.rows[k].base / item.rows[k].weight + item.rows[k].curving;
      sum += wide_select((item.link->least == 0) & (speed < 0), WIDE_ZERO, item.link->mass * speed * speed);
    }
  }
  return sum;
}

// A sub-step gives up its arcs, or its last Newton steps, rather than add energy. What its joints lost by that is made
// good by moving the bodies, which adds none. Straight rows mislead in a taut mechanism, so a move stands only if it
// leaves the joints better. Each mover's `pushed` keeps where it was.
void LAM_KERNEL(lam_mend_system)(const direct_batch *d) {
  wide_mask mask = d->state->missed > 0;
  wide lack = measure_joints(d);
  for (int round = 0; round < ARC_ROUNDS && wide_any(mask); round++) {
    EACH_MOVER EACH_AXIS { node->pushed[k] = node->shift[k]; }
    correct_shifts(d, mask, true);
    wide left = measure_joints(d);
    EACH_MOVER EACH_AXIS { node->u[k] = node->pushed[k]; }
    LAM_KERNEL(lam_write_slots)(d, d->pass->slots.shift, mask & wide_not(left < lack));
    mask &= left < lack;
    lack = left;
  }
}
