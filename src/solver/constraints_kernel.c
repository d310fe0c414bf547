// The passes over the constraints of joints.
//
// A body's `gain` repeats what its constraints did in the last sub-step. So each pass first turns a constraint with its
// bodies, and applies the difference that this makes to its old impulse.
#include "solver/lanes.h"

enum { CONSTRAINT_QUADS = sizeof(lam_constraint) / sizeof(quad) };

_Static_assert(offsetof(lam_constraint_block, lever) == (2 + 4 * CONSTRAINT_QUADS) * sizeof(lam_column),
               "a column for each number");

typedef struct vector {
  lanes x, y;
} vector;

// NOLINTBEGIN(bugprone-macro-parentheses): the name is a member's.
#define VECTOR(name) ((vector){COLUMN(name[0]), COLUMN(name[1])})
#define SET_VECTOR(name, v) (SET_COLUMN(name[0], (v).x), SET_COLUMN(name[1], (v).y))
// NOLINTEND(bugprone-macro-parentheses)

INLINE lanes cross(vector a, vector b) { return a.x * b.y - a.y * b.x; }
INLINE lanes dot(vector a, vector b) { return a.x * b.x + a.y * b.y; }

// For the angle of a sub-step, which is under a radian.
INLINE vector turned(vector v, lanes angle) {
  lanes square = angle * angle;
  lanes sine = angle * (1 - square * (1.0F / 6 - square * (1.0F / 120 - square * (1.0F / 5040))));
  lanes versine = square * (0.5F - square * (1.0F / 24 - square * (1.0F / 720)));
  return (vector){v.x - (versine * v.x + sine * v.y), v.y + (sine * v.x - versine * v.y)};
}

// Applies an impulse to a and its opposite to b, and a torque to each.
INLINE ends shove(ends e, inverse_masses m, vector impulse, lanes torque_a, lanes torque_b) {
  return (ends){{e.a.x + m.mass_a * impulse.x, e.a.y + m.mass_a * impulse.y, e.a.z + m.inertia_a * torque_a, e.a.w},
                {e.b.x - m.mass_b * impulse.x, e.b.y - m.mass_b * impulse.y, e.b.z - m.inertia_b * torque_b, e.b.w}};
}

// A constraint's anchors in this sub-step.
typedef struct anchors {
  vector a, b, apart;
  lanes turn_b; // Since the last.
} anchors;

INLINE anchors follow_bodies(lam_constraint_block *block, int lane, ends shift) {
  lanes most = lanes_all(1);
  lanes turn_a = lanes_max(lanes_min(shift.a.z - COLUMN(turn[0]), most), -most);
  anchors now = {.turn_b = lanes_max(lanes_min(shift.b.z - COLUMN(turn[1]), most), -most)};
  now.a = turned(VECTOR(arm_a), turn_a);
  now.b = turned(VECTOR(arm_b), now.turn_b);
  now.apart = (vector){(COLUMN(apart[0]) + (now.a.x - now.b.x)) + (shift.a.x - shift.b.x),
                       (COLUMN(apart[1]) + (now.a.y - now.b.y)) + (shift.a.y - shift.b.y)};
  SET_VECTOR(arm_a, now.a);
  SET_VECTOR(arm_b, now.b);
  SET_VECTOR(turn, ((vector){shift.a.z, shift.b.z}));
  return now;
}

INLINE vector slip_of(anchors at, ends v) {
  return (vector){(v.a.x - v.b.x) - (v.a.z * at.a.y - v.b.z * at.b.y),
                  (v.a.y - v.b.y) + (v.a.z * at.a.x - v.b.z * at.b.x)};
}

// Anchors move on arcs. Holding them to the tangents would bleed energy from everything that swings.
INLINE vector bend_of(anchors at, ends v, float h) {
  lanes a = 0.5F * h * v.a.z * v.a.z;
  lanes b = 0.5F * h * v.b.z * v.b.z;
  return (vector){b * at.b.x - a * at.a.x, b * at.b.y - a * at.a.y};
}

INLINE void solve_points(const lam_pass *pass, lam_constraint_block *block, int lane) {
  ends velocity = gather_ends(pass->slots.velocity, block, lane);
  ends shift = gather_ends(pass->slots.shift, block, lane);
  inverse_masses m = masses_of(velocity, shift);
  vector old = VECTOR(impulse);
  lanes torque_a = cross(VECTOR(arm_a), old);
  lanes torque_b = cross(VECTOR(arm_b), old);
  anchors at = follow_bodies(block, lane, shift);
  velocity.a.z += m.inertia_a * (cross(at.a, old) - torque_a);
  velocity.b.z -= m.inertia_b * (cross(at.b, old) - torque_b);

  vector bend = bend_of(at, velocity, pass->h);
  vector slip = slip_of(at, velocity);
  lanes damping = COLUMN(damping);
  vector excess = {old.x + COLUMN(stiffness[0]) * at.apart.x + damping * (slip.x + bend.x - COLUMN(axis[0])),
                   old.y + COLUMN(stiffness[0]) * at.apart.y + damping * (slip.y + bend.y - COLUMN(axis[1]))};
  lanes mass = m.mass_a + m.mass_b;
  lanes xx = 1 + damping * (mass + m.inertia_a * at.a.y * at.a.y + m.inertia_b * at.b.y * at.b.y);
  lanes yy = 1 + damping * (mass + m.inertia_a * at.a.x * at.a.x + m.inertia_b * at.b.x * at.b.x);
  lanes xy = damping * (m.inertia_a * at.a.x * at.a.y + m.inertia_b * at.b.x * at.b.y);
  lanes scale = 1 / lanes_max(xx * yy - xy * xy, 1e-6F * xx * yy);
  vector impulse = {old.x - scale * (yy * excess.x + xy * excess.y), old.y - scale * (xx * excess.y + xy * excess.x)};
  lanes most = COLUMN(most);
  if (lanes_at_most(most, lanes_abs(impulse.x) + lanes_abs(impulse.y))) {
    lanes size = lanes_root(dot(impulse, impulse));
    lane_mask over = (most <= lanes_abs(impulse.x) + lanes_abs(impulse.y)) & (size > most);
    lanes share = lanes_select(over, most / size, lanes_all(1));
    impulse = (vector){share * impulse.x, share * impulse.y};
  }
  SET_VECTOR(impulse, impulse);
  SET_VECTOR(total, ((vector){COLUMN(total[0]) + impulse.x, COLUMN(total[1]) + impulse.y}));
  vector change = {impulse.x - old.x, impulse.y - old.y};
  scatter_ends(pass->slots.velocity, block, lane, shove(velocity, m, change, cross(at.a, change), cross(at.b, change)));
}

// Sets a line constraint's axis and levers for where its anchors are.
INLINE jacobian aim_line(lam_constraint_block *block, int lane, anchors at, lanes *length) {
  lane_mask straight = COLUMN(twist) == 0;
  vector axis = turned(VECTOR(axis), lanes_select(straight, at.turn_b, lanes_all(0)));
  *length = lanes_root(dot(at.apart, at.apart));
  lane_mask radial = straight & (COLUMN(radial) != 0) & (*length > 0);
  lanes scale = COLUMN(radial) / *length;
  axis = (vector){lanes_select(radial, scale * at.apart.x, axis.x), lanes_select(radial, scale * at.apart.y, axis.y)};
  jacobian line = {axis.x, axis.y, cross(at.a, axis) + COLUMN(twist),
                   lanes_select(straight, cross(at.b, axis) + cross(at.apart, axis), COLUMN(radial))};
  SET_VECTOR(axis, axis);
  SET_VECTOR(lever, ((vector){line.arm_a, line.arm_b}));
  return line;
}

INLINE void solve_lines(const lam_pass *pass, lam_constraint_block *block, int lane) {
  ends velocity = gather_ends(pass->slots.velocity, block, lane);
  ends shift = gather_ends(pass->slots.shift, block, lane);
  inverse_masses m = masses_of(velocity, shift);
  lanes old = COLUMN(impulse[0]);
  jacobian was = {COLUMN(axis[0]), COLUMN(axis[1]), COLUMN(lever[0]), COLUMN(lever[1])};
  anchors at = follow_bodies(block, lane, shift);
  lanes length;
  jacobian line = aim_line(block, lane, at, &length);
  velocity =
      push(velocity, m, (jacobian){line.x - was.x, line.y - was.y, line.arm_a - was.arm_a, line.arm_b - was.arm_b}, old,
           lanes_all(0));

  vector axis = {line.x, line.y};
  lanes place = dot(at.apart, axis);
  lanes across = cross(axis, slip_of(at, velocity));
  // The axis turns too: with the line between the anchors, or else with b.
  lanes rate = lanes_select((COLUMN(radial) != 0) & (pass->h * lanes_abs(across) < length), across / place,
                            lanes_select(COLUMN(radial) != 0, lanes_all(0), velocity.b.z));
  lanes bend = dot(bend_of(at, velocity, pass->h), axis) + pass->h * rate * (across - 0.5F * rate * place);
  lane_mask straight = COLUMN(twist) == 0;
  bend = lanes_select(straight, bend, lanes_all(0));
  lanes error = lanes_select(straight, place, place + (line.arm_a * shift.a.z - line.arm_b * shift.b.z)) - COLUMN(rest);
  lanes excess = old + lanes_select(error > 0, COLUMN(stiffness[1]), COLUMN(stiffness[0])) * error +
                 COLUMN(damping) * (opening(line, velocity) + bend - COLUMN(speed));
  lanes give = (m.mass_a + m.mass_b) * dot(axis, axis) + m.inertia_a * line.arm_a * line.arm_a +
               m.inertia_b * line.arm_b * line.arm_b;
  lanes impulse = old + LAM_CORRECTION(excess, 1 / (1 + COLUMN(damping) * give));
  impulse = lanes_max(lanes_min(impulse, COLUMN(most)), COLUMN(least));
  SET_COLUMN(impulse[0], impulse);
  SET_VECTOR(total, ((vector){COLUMN(total[0]) + impulse * lanes_select(straight, axis.x, COLUMN(twist)),
                              COLUMN(total[1]) + impulse * axis.y}));
  scatter_ends(pass->slots.velocity, block, lane, push(velocity, m, line, impulse - old, lanes_all(0)));
}

void LAM_KERNEL(lam_prepare_constraints)(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first[LAM_LINE_CONSTRAINTS], group->end[LAM_POINT_CONSTRAINTS]) {
    lam_constraint_block *block = lam_constraint_block_at(pass->schedule, index);
    lam_column *column = columns_of(block);
    for (int part = 0; part < CONSTRAINT_QUADS; part++, column += 4)
      set_columns(column, lane,
                  lanes_gather((const quad *)pass->problem->constraints + part,
                               pass->schedule->sources.items[index].row + lane));
    ends shift = gather_ends(pass->slots.shift, block, lane);
    inverse_masses m = masses_of(gather_ends(pass->slots.velocity, block, lane), shift);
    anchors at = follow_bodies(block, lane, shift);
    ends gain = gather_ends(pass->slots.gain, block, lane);
    vector impulse = {pass->h * COLUMN(impulse[0]), pass->h * COLUMN(impulse[1])};
    SET_VECTOR(impulse, impulse);
    lanes length;
    gain = index < group->end[LAM_LINE_CONSTRAINTS]
               ? push(gain, m, aim_line(block, lane, at, &length), impulse.x, lanes_all(0))
               : shove(gain, m, impulse, cross(at.a, impulse), cross(at.b, impulse));
    scatter_ends(pass->slots.gain, block, lane, gain);
  }
}

void LAM_KERNEL(lam_solve_constraints)(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first[LAM_LINE_CONSTRAINTS], group->end[LAM_LINE_CONSTRAINTS])
  solve_lines(pass, lam_constraint_block_at(pass->schedule, index), lane);
  EACH_CHUNK(group->first[LAM_POINT_CONSTRAINTS], group->end[LAM_POINT_CONSTRAINTS])
  solve_points(pass, lam_constraint_block_at(pass->schedule, index), lane);
}

void LAM_KERNEL(lam_store_constraints)(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first[LAM_LINE_CONSTRAINTS], group->end[LAM_POINT_CONSTRAINTS]) {
    const lam_constraint_block *block = lam_constraint_block_at(pass->schedule, index);
    quad *part = (quad *)pass->problem->constraints + CONSTRAINT_QUADS - 1;
    lanes4 forces = as_forces(pass, index, lane, part,
                              (lanes4){COLUMN(impulse[0]), COLUMN(impulse[1]), lanes_all(0), COLUMN(total[1])});
    forces.z = COLUMN(total[0]);
    scatter_part(pass, index, lane, part, forces);
  }
}
