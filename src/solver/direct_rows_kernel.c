// From a system's contacts and constraints to its rows, in each sub-step.
#include "overlap/formulas.h"
#include "solver/direct.h"
#include "solver/tuning.h"

static void load_contact(const direct_item *item, int lane, const lam_row *from, double h) {
  direct_link *link = item->link;
  for (int k = 0; k < 3; k++) {
    direct_row *row = &item->rows[k];
    double lever = k ? from->lever : 0;
    WIDE_LANE(row->j.x, lane) = k < 2 ? from->normal_x : from->normal_y;
    WIDE_LANE(row->j.y, lane) = k < 2 ? from->normal_y : -from->normal_x;
    WIDE_LANE(row->j.arm_a, lane) = k < 2 ? from->arm_a + lever : from->tangent_arm_a;
    WIDE_LANE(row->j.arm_b, lane) = k < 2 ? from->arm_b + lever : from->tangent_arm_b;
    WIDE_LANE(row->impulse, lane) = h * (k < 2 ? from->force[k] : from->tangent_force);
  }
#define TAKE(field) WIDE_LANE(link->field, lane) = from->field
  TAKE(gap[0]), TAKE(gap[1]), TAKE(skin), TAKE(friction), TAKE(surface_speed);
  TAKE(restitution), TAKE(bounce_threshold), TAKE(skew), TAKE(ease);
  WIDE_LANE(link->first_gap, lane) = from->gap[0];
  if (!(item->flags & LAM_LINK_CURVED))
    return;
#define TAKE_CURVE(to, field) WIDE_LANE(link->curve.to, lane) = from->field
  TAKE_CURVE(normal_x, normal_x), TAKE_CURVE(normal_y, normal_y), TAKE_CURVE(arm[0], arm_a), TAKE_CURVE(arm[1], arm_b);
  TAKE_CURVE(tangent_arm[0], tangent_arm_a), TAKE_CURVE(tangent_arm[1], tangent_arm_b);
  TAKE_CURVE(centre, centre), TAKE_CURVE(bend, bend), TAKE_CURVE(bow, bow), TAKE_CURVE(inverse_span, inverse_span);
  TAKE_CURVE(skin, skin);
}

static void load_constraint(const direct_item *item, int lane, const lam_constraint *from, double h) {
  direct_link *link = item->link;
#define TAKE_VECTOR(field)                                                                                             \
  WIDE_LANE(link->field.x, lane) = from->field[0], WIDE_LANE(link->field.y, lane) = from->field[1]
  TAKE_VECTOR(arm_a), TAKE_VECTOR(arm_b), TAKE_VECTOR(apart), TAKE_VECTOR(axis);
  TAKE(damping), TAKE(rest), TAKE(least), TAKE(most), TAKE(speed), TAKE(size);
  WIDE_LANE(link->stiffness, lane) = from->stiffness[0];
  WIDE_LANE(link->sense, lane) = item->flags & LAM_LINK_ANGLE ? from->twist : from->radial;
  WIDE_LANE(link->lever_b, lane) = from->radial;
  WIDE_LANE(item->rows[0].impulse, lane) = h * from->force[0];
  if (item->flags & LAM_LINK_POINT)
    WIDE_LANE(item->rows[1].impulse, lane) = h * from->force[1];
}

// A row is as stiff as its whole island needs, since any of that may come to bear on it.
static void weigh_link(const direct_batch *d, const direct_item *item, wide mass, wide span) {
  const direct_node *a = item->a, *b = item->b;
  bool angular = item->flags & LAM_LINK_ANGLE;
  wide give = angular ? a->inverse_inertia + b->inverse_inertia : a->inverse_mass + b->inverse_mass;
  wide size = angular ? wide_all(1) : item->flags & LAM_LINK_JOINT ? item->link->size : SKINS_ACROSS * item->link->skin;
  wide own = wide_select(give > 0, 1 / give, WIDE_ZERO);
  item->link->mass = wide_min(angular ? mass * span : mass, HEAVIEST_ROW * own);
  for (int k = 0; k < lam_rows_of_link(item->flags); k++)
    item->rows[k].tolerance = TOLERANCE / d->pass->problem->pace.grain * size * own;
}

void LAM_KERNEL(lam_load_links)(const direct_batch *d) {
  const lam_problem *problem = d->pass->problem;
  wide mass = WIDE_ZERO, span = WIDE_ZERO;
  EACH_LANE {
    const lam_system *system = &d->pass->systems->systems.items[d->batch->systems[lane < d->batch->count ? lane : 0]];
    WIDE_LANE(mass, lane) = d->pass->partition->islands.items[system->island].mass;
    WIDE_LANE(span, lane) = d->pass->partition->islands.items[system->island].span;
  }
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    EACH_LANE {
      int row = problem->links[d->link_indices[lane][i]].row;
      if (item.flags & LAM_LINK_JOINT)
        load_constraint(&item, lane, &problem->constraints[row], problem->pace.substep);
      else
        load_contact(&item, lane, &problem->rows[row], problem->pace.substep);
    }
    if (item.flags & LAM_LINK_JOINT && !(item.flags & LAM_LINK_ANGLE))
      span += wide2_dot(item.link->apart, item.link->apart);
  }
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    weigh_link(d, &item, mass, span);
  }
}

// What follows from the pace. A row that holds has a weight of `damping` masses, and `spring` for one that grips.
typedef struct rates {
  double h, closing, recovery;
  double damping, spring;
  double most_error;
} rates;

// The speed that a row with this error asks for. An open gap may close within the sub-step.
static inline wide wanted_speed(const rates *r, wide error, wide_mask open) {
  return LAM_CORRECTION(error, wide_select(open, wide_all(r->closing), wide_all(r->recovery)));
}

static inline arc_body body_of(const direct_node *node) {
  return (arc_body){node->shift[0],    node->shift[1],    node->rotation.x - 1, node->rotation.y,
                    node->velocity[0], node->velocity[1], node->velocity[2]};
}

static void turn_contact(const rates *r, const direct_item *item) {
  direct_row *rows = item->rows;
  turned_row now = turn_row(&item->link->curve, (arc_body[]){body_of(item->a), body_of(item->b)}, (float)r->h);
  wide_mask turns = (item->link->curve.centre != 0) & (now.strain <= 1);
#define TURN(field, value) (field) = wide_select(turns, value, field)
  TURN(rows[0].j.x, now.normal_x), TURN(rows[0].j.y, now.normal_y);
  TURN(rows[0].j.arm_a, now.arm[0]), TURN(rows[0].j.arm_b, now.arm[1]);
  TURN(rows[2].j.x, now.normal_y), TURN(rows[2].j.y, -now.normal_x);
  TURN(rows[2].j.arm_a, now.tangent_arm[0]), TURN(rows[2].j.arm_b, now.tangent_arm[1]);
  TURN(item->link->gap[0],
       item->link->first_gap + now.opened - direct_speed(&rows[0].j, item->a->shift, item->b->shift));
  rows[0].curving = wide_select(turns, now.curving, WIDE_ZERO);
  item->link->curve.centre = wide_select(turns, item->link->curve.centre, WIDE_ZERO);
}

static void write_contact(const rates *r, const direct_item *item) {
  if (item->flags & LAM_LINK_CURVED)
    turn_contact(r, item);
  const direct_link *link = item->link;
  direct_row *rows = item->rows;
  for (int k = 0; k < 2; k++) {
    wide gap = direct_gap(item, k, item->a->shift, item->b->shift);
    rows[k].weight = DIRECT_CONTACT_STIFFNESS * r->damping * link->mass;
    rows[k].base = rows[k].weight * (wanted_speed(r, gap, gap > 0) - rows[k].curving);
    rows[k].least = WIDE_ZERO;
    rows[k].most = wide_all(LAM_UNBOUNDED);
  }
  // A row with no error to remember starts from its last impulse, or it would creep.
  rows[2].weight = DIRECT_CONTACT_STIFFNESS * r->spring * link->mass;
  rows[2].base = rows[2].impulse + rows[2].weight * link->surface_speed;
  rows[2].most = link->friction * (rows[0].impulse + rows[1].impulse);
  rows[2].least = -rows[2].most;
}

// `speed` is that which a motor or a damper works toward. The row pushes along its direction at the start of the
// sub-step, but is told how its coordinate really changes, which is by `curving` more. As in the SHAKE method, that
// turns a velocity without shortening it.
static inline void write_law(const rates *r, const direct_item *item, direct_row *row, wide error, wide curving,
                             wide speed) {
  const direct_link *link = item->link;
  row->curving = curving;
  // A point's bound is a circle, which is seen to afterwards.
  row->least = item->flags & LAM_LINK_POINT ? wide_all(-LAM_UNBOUNDED) : link->least;
  row->most = item->flags & LAM_LINK_POINT ? wide_all(LAM_UNBOUNDED) : link->most;
  row->weight = item->flags & (LAM_LINK_RIGID | LAM_LINK_MOTOR) ? DIRECT_JOINT_STIFFNESS * r->damping * link->mass
                                                                : link->damping;
  if (item->flags & LAM_LINK_RIGID) {
    wide most = r->most_error * (item->flags & LAM_LINK_ANGLE ? wide_all(1) : link->size);
    wide_mask open = (link->least == 0) & (error > 0);
    row->base =
        row->weight * (wanted_speed(r, wide_select(open, error, wide_clamp(error, -most, most)), open) - curving);
  } else {
    row->base =
        row->weight * (speed - curving) + (item->flags & LAM_LINK_MOTOR ? row->impulse : -link->stiffness * error);
  }
}

// A pull on an arm resists the body's turning, as gravity does a pendulum's.
static inline void add_bend(const rates *r, const direct_item *item, wide2 impulse, wide2 arm_a, wide2 arm_b) {
  item->a->bend += r->h * wide2_dot(impulse, arm_a);
  item->b->bend -= r->h * wide2_dot(impulse, arm_b);
}

static inline direct_jacobian along(wide2 axis, wide2 arm_a, wide2 arm_b) {
  return (direct_jacobian){axis.x, axis.y, wide2_cross(arm_a, axis), wide2_cross(arm_b, axis)};
}

// A constraint's anchors at the start of a sub-step, and how the one moves from the other in it.
typedef struct anchors {
  wide2 a, b, apart;
  wide2 curving; // What their arcs add to the speeds along their tangents.
} anchors;

static inline wide2 slip_of(const direct_item *item, const anchors *at) {
  const wide *a = item->a->velocity, *b = item->b->velocity;
  return (wide2){(a[0] - b[0]) - (a[2] * at->a.y - b[2] * at->b.y), (a[1] - b[1]) + (a[2] * at->a.x - b[2] * at->b.x)};
}

static void write_slide(const rates *r, const direct_item *item, const anchors *at) {
  wide2 axis = wide2_rotate(item->b->rotation, item->link->axis), arc = item->b->arc;
  wide2 arm_b = wide2_add(at->b, at->apart), chord = wide2_add(slip_of(item, at), at->curving);
  wide curving = wide2_dot(axis, at->curving) + wide2_dot(wide2_rotate(arc, axis), at->apart) +
                 r->h * wide2_dot(wide2_rotate((wide2){arc.x, arc.y + item->b->velocity[2]}, axis), chord);
  item->rows->j = along(axis, at->a, arm_b);
  write_law(r, item, item->rows, wide2_dot(axis, at->apart) - item->link->rest, curving, item->link->speed);
  add_bend(r, item, wide2_scale(item->rows->impulse, axis), at->a, arm_b);
}

static void write_length(const rates *r, const direct_item *item, const anchors *at) {
  const direct_link *link = item->link;
  wide2 slip = slip_of(item, at), chord = wide2_add(slip, at->curving);
  wide2 next = wide2_add(at->apart, wide2_scale(wide_all(r->h), chord));
  wide length = wide_root(wide2_dot(at->apart, at->apart));
  wide_mask long_enough = length > 1e-9 * link->size;
  wide inverse = wide_select(long_enough, 1 / length, WIDE_ZERO);
  wide2 axis = wide2_scale(link->sense * inverse, at->apart);
  axis = (wide2){wide_select(long_enough, axis.x, link->axis.x), wide_select(long_enough, axis.y, link->axis.y)};
  wide growth = wide2_dot(wide2_add(at->apart, next), chord) / (length + wide_root(wide2_dot(next, next)));
  wide curving = wide_select(long_enough, link->sense * growth - wide2_dot(axis, slip), WIDE_ZERO);
  direct_row *row = item->rows, *sway = row + 1;
  row->j = along(axis, at->a, at->b);
  write_law(r, item, row, link->sense * length - link->rest, curving, link->speed);
  add_bend(r, item, wide2_scale(row->impulse, axis), at->a, at->b);
  // A taut rope resists a sideways move in the same way.
  sway->j = along((wide2){-axis.y, axis.x}, at->a, at->b);
  sway->weight = wide_max(-r->h * link->sense * row->impulse * inverse -
                              EXPLICIT_SHARE / (item->a->inverse_mass + item->b->inverse_mass),
                          WIDE_ZERO);
  sway->base = WIDE_ZERO;
  sway->least = -(sway->most = wide_all(LAM_UNBOUNDED));
}

static void write_constraint(const rates *r, const direct_item *item) {
  const direct_link *link = item->link;
  const direct_node *a = item->a, *b = item->b;
  direct_row *rows = item->rows;
  if (item->flags & LAM_LINK_ANGLE) {
    rows->j = (direct_jacobian){link->axis.x, link->axis.y, link->sense, link->lever_b};
    write_law(r, item, rows, direct_speed(&rows->j, a->shift, b->shift) - link->rest, WIDE_ZERO, link->speed);
    return;
  }
  anchors at = {.a = wide2_rotate(a->rotation, link->arm_a), .b = wide2_rotate(b->rotation, link->arm_b)};
  at.apart = wide2_add(wide2_add(link->apart, wide2_sub(at.a, at.b)),
                       (wide2){a->shift[0] - b->shift[0], a->shift[1] - b->shift[1]});
  at.curving = wide2_sub(wide2_rotate(a->arc, at.a), wide2_rotate(b->arc, at.b));
  if (item->flags & LAM_LINK_SLIDE) {
    write_slide(r, item, &at);
  } else if (item->flags & LAM_LINK_LENGTH) {
    write_length(r, item, &at);
  } else {
    rows[0].j = (direct_jacobian){wide_all(1), WIDE_ZERO, -at.a.y, -at.b.y};
    rows[1].j = (direct_jacobian){WIDE_ZERO, wide_all(1), at.a.x, at.b.x};
    write_law(r, item, &rows[0], at.apart.x, at.curving.x, link->axis.x);
    write_law(r, item, &rows[1], at.apart.y, at.curving.y, link->axis.y);
    add_bend(r, item, (wide2){rows[0].impulse, rows[1].impulse}, at.a, at.b);
  }
}

void LAM_KERNEL(lam_write_direct_rows)(const direct_batch *d) {
  double h = d->pass->problem->pace.substep, grain = d->pass->problem->pace.grain,
         relaxation = h + d->pass->problem->pace.relaxation;
  rates r = {h, 1 / h, 1 / relaxation, h * relaxation / (grain * grain), h * h / (grain * grain), d->most_error};
  EACH_NODE { node->bend = WIDE_ZERO; }
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    if (item.flags & LAM_LINK_JOINT)
      write_constraint(&r, &item);
    else
      write_contact(&r, &item);
  }
  if (d->pattern->flags & (LAM_LINK_JOINT | LAM_LINK_CURVED))
    d->state->factored = WIDE_ZERO;
  if (!(d->pattern->flags & LAM_LINK_JOINT))
    return;
  EACH_MOVER {
    wide excess = wide_max(wide_abs(node->velocity[2]) * (h / FASTEST_TURN) - 1, WIDE_ZERO);
    node->bend = wide_max(node->bend - EXPLICIT_SHARE * node->mass[2], excess * node->mass[2]);
  }
}

static void store_force(const lam_pace *pace, float *force, double impulse) {
  float share = lam_force_share(pace);
  *force = (1 - share) * *force + share * (float)(impulse / pace->substep);
}

void LAM_KERNEL(lam_store_links)(const direct_batch *d) {
  const lam_problem *problem = d->pass->problem;
  for (int i = 0; i < d->pattern->terms; i++) {
    direct_item item = direct_item_at(d, i);
    for (int lane = 0; lane < d->batch->count; lane++) {
      int index = problem->links[d->link_indices[lane][i]].row;
      if (item.flags & LAM_LINK_JOINT) {
        lam_constraint *to = &problem->constraints[index];
        for (int k = 0; k < 2; k++) {
          if (!k || item.flags & LAM_LINK_POINT)
            store_force(&problem->pace, &to->force[k], WIDE_LANE(item.rows[k].impulse, lane));
          to->total[k] = (float)WIDE_LANE(item.link->total[k], lane);
        }
        continue;
      }
      lam_row *to = &problem->rows[index];
      for (int k = 0; k < 2; k++) {
        wide gap = direct_gap(&item, k, item.a->shift, item.b->shift);
        to->gap[k] = (float)WIDE_LANE(gap, lane);
        store_force(&problem->pace, &to->force[k], WIDE_LANE(item.rows[k].impulse, lane));
      }
      store_force(&problem->pace, &to->tangent_force, WIDE_LANE(item.rows[2].impulse, lane));
      to->total = (float)WIDE_LANE(item.link->total[0], lane);
    }
  }
}
