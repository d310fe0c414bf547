// What the solver's kernels share: rows and bodies, a chunk of lanes at a time.
#ifndef LAM_SOLVER_LANES_H
#define LAM_SOLVER_LANES_H

#include "overlap/formulas.h"
#include "solver/passes.h"
#include "solver/tuning.h"

// A row's quads.
enum { ROW_NORMAL, ROW_TANGENT, ROW_GAPS, ROW_FORCES, ROW_BOUNCE, ROW_CURVE };

#define INLINE static inline __attribute__((always_inline))
#define COLUMN(name) lanes_load(block->name + lane)
#define SET_COLUMN(name, value) lanes_store(block->name + lane, value)
#define EACH_CHUNK(first, end)                                                                                         \
  for (int index = (first); index < (end); index++)                                                                    \
    for (int lane = 0; lane < (LAM_LANES == LAM_GROUP ? 1 : pass->schedule->sources.items[index].count);               \
         lane += LAM_LANES)

// A direction of push between two bodies.
typedef struct jacobian {
  lanes x, y, arm_a, arm_b;
} jacobian;

INLINE jacobian normal_of(const lam_block *block, int lane) {
  return (jacobian){COLUMN(normal_x), COLUMN(normal_y), COLUMN(arm_a), COLUMN(arm_b)};
}

INLINE jacobian tangent_of(const lam_block *block, int lane) {
  return (jacobian){COLUMN(normal_y), -COLUMN(normal_x), COLUMN(tangent_arm_a), COLUMN(tangent_arm_b)};
}

// Two bodies' velocities, or shifts.
typedef struct ends {
  lanes4 a, b;
} ends;

// For a block of either kind.
#define gather_ends(table, block, lane)                                                                                \
  ((ends){lanes_gather(table, (block)->a + (lane)), lanes_gather(table, (block)->b + (lane))})
#define scatter_ends(table, block, lane, e) scatter_both(table, (block)->a + (lane), (block)->b + (lane), e)

INLINE void scatter_both(quad *table, const uint32_t *a, const uint32_t *b, ends e) {
  lanes_scatter(table, a, e.a);
  lanes_scatter(table, b, e.b);
}

INLINE lanes opening(jacobian j, ends e) {
  return (j.x * (e.a.x - e.b.x) + j.y * (e.a.y - e.b.y)) + (j.arm_a * e.a.z - j.arm_b * e.b.z);
}

typedef struct inverse_masses {
  lanes mass_a, mass_b, inertia_a, inertia_b;
} inverse_masses;

INLINE inverse_masses masses_of(ends velocity, ends shift) {
  return (inverse_masses){velocity.a.w, velocity.b.w, shift.a.w, shift.b.w};
}

// Applies an impulse along j, and a torque besides.
INLINE ends push(ends e, inverse_masses m, jacobian j, lanes impulse, lanes torque) {
  lanes x = j.x * impulse;
  lanes y = j.y * impulse;
  e.a = (lanes4){e.a.x + m.mass_a * x, e.a.y + m.mass_a * y, e.a.z + m.inertia_a * (j.arm_a * impulse + torque), e.a.w};
  e.b = (lanes4){e.b.x - m.mass_b * x, e.b.y - m.mass_b * y, e.b.z - m.inertia_b * (j.arm_b * impulse + torque), e.b.w};
  return e;
}

// How fast one row opens for a unit impulse on another at right angles to it.
INLINE lanes turning_response(inverse_masses m, jacobian j, jacobian k) {
  return m.inertia_a * j.arm_a * k.arm_a + m.inertia_b * j.arm_b * k.arm_b;
}

// The same, on another with the same direction.
INLINE lanes response(inverse_masses m, jacobian j, jacobian k) {
  return m.mass_a + m.mass_b + turning_response(m, j, k);
}

INLINE jacobian levered(jacobian j, lanes lever) { return (jacobian){j.x, j.y, j.arm_a + lever, j.arm_b + lever}; }

typedef struct two {
  lanes first, second;
} two;

// The masses that a patch's two rows meet: each alone, and the first with the second free to follow.
typedef struct two_masses {
  lanes softness; // The speed that a row gives up for each unit of impulse.
  lanes own[2], coupling, joint[2];
} two_masses;

// `share` is the softness over a row's response, to which a second row adds its coupling. A lone row has no lever.
INLINE two_masses patch_masses(inverse_masses m, jacobian first, lanes lever, float share) {
  jacobian second = levered(first, lever);
  lanes own = response(m, first, first), other = response(m, second, second), coupling = response(m, first, second);
  lanes softness = share * (0.5F * (own + other) + lanes_select(lever != 0, lanes_abs(coupling), lanes_all(0)));
  own += softness;
  lanes mass = 1 / (other + softness);
  lanes joint = 1 / lanes_max(own - coupling * (coupling * mass), 1e-5F * own);
  return (two_masses){softness, {1 / own, mass}, coupling, {joint, joint * (coupling * mass)}};
}

// The correction formula for both rows: the impulses, no less than `least`, that take away their excess speeds. Solving
// for the first as if both were free and then for each in turn covers all four cases of which rows press.
INLINE two solve_two(two_masses m, two excess, two least) {
  lanes first = lanes_max(m.joint[1] * excess.second + LAM_CORRECTION(excess.first, m.joint[0]), least.first);
  lanes second = lanes_max(LAM_CORRECTION(excess.second + m.coupling * first, m.own[1]), least.second);
  return (two){lanes_max(LAM_CORRECTION(excess.first + m.coupling * second, m.own[0]), least.first), second};
}

INLINE two open_both(jacobian normal, lanes lever, ends e) {
  lanes first = opening(normal, e);
  return (two){first, first + lever * (e.a.z - e.b.z)};
}

INLINE ends push_both(ends e, inverse_masses m, jacobian normal, lanes lever, two impulse) {
  return push(e, m, normal, impulse.first + impulse.second, lever * impulse.second);
}

INLINE lanes4 gather_rows(const lam_pass *pass, int index, int lane, int part) {
  return lanes_gather((const quad *)pass->problem->rows + part, pass->schedule->sources.items[index].row + lane);
}

// In a large world a block's rows lie far apart, and have left the cache since they were written.
INLINE void prefetch_rows(const lam_pass *pass, const lam_group *group, int index, int lane, int first_part,
                          int last_part) {
  if (index >= group->end[LAM_ROWS])
    return;
  const quad *rows = (const quad *)pass->problem->rows;
  const uint32_t *places = pass->schedule->sources.items[index].row + lane;
  for (int i = 0; i < LAM_LANES; i++) {
    __builtin_prefetch(&LAM_QUAD_AT(rows + first_part, places[i]));
    __builtin_prefetch(&LAM_QUAD_AT(rows + last_part, places[i]));
  }
}

static const lane_mask lane_numbers = {
    0, 1, 2, 3,
#if LAM_LANES == 8
    4, 5, 6, 7,
#endif
};

INLINE bool any_lane(lane_mask mask) {
  return lanes_at_most(lanes_select(mask, lanes_all(0), lanes_all(1)), lanes_all(0));
}

INLINE lane_mask used_lanes(const lam_pass *pass, int index, int lane) {
  return lane_numbers + lane < pass->schedule->sources.items[index].count;
}

INLINE void set_normal_masses(lam_block *block, int lane, two_masses masses) {
  SET_COLUMN(softness, masses.softness);
  SET_COLUMN(coupling, masses.coupling);
  for (int k = 0; k < 2; k++) {
    SET_COLUMN(mass[k], masses.own[k]);
    SET_COLUMN(joint_mass[k], masses.joint[k]);
  }
}

INLINE two_masses normal_masses_of(const lam_block *block, int lane) {
  return (two_masses){COLUMN(softness),
                      {COLUMN(mass[0]), COLUMN(mass[1])},
                      COLUMN(coupling),
                      {COLUMN(joint_mass[0]), COLUMN(joint_mass[1])}};
}

// Works out the masses that a chunk's rows meet.
INLINE void set_masses(const lam_pass *pass, int index, int lane, inverse_masses m) {
  lam_block *block = &pass->schedule->blocks.items[index];
  jacobian first = normal_of(block, lane), tangent = tangent_of(block, lane);
  set_normal_masses(block, lane, patch_masses(m, first, COLUMN(lever), pass->softness));
  lanes tangent_mass = lanes_select(used_lanes(pass, index, lane), 1 / response(m, tangent, tangent), lanes_all(0));
  SET_COLUMN(tangent_mass, tangent_mass);
  SET_COLUMN(tangent_coupling[0], tangent_mass * turning_response(m, tangent, first));
  SET_COLUMN(tangent_coupling[1], tangent_mass * turning_response(m, tangent, levered(first, COLUMN(lever))));
}

// Those that follow the slots, in a block of either kind.
INLINE lam_column *columns_of(void *block) { return (lam_column *)block + 2; }

INLINE void set_columns(lam_column *columns, int lane, lanes4 values) {
  lanes_store(columns[0] + lane, values.x);
  lanes_store(columns[1] + lane, values.y);
  lanes_store(columns[2] + lane, values.z);
  lanes_store(columns[3] + lane, values.w);
}

// Writes one quad of each used lane's row or constraint.
INLINE void scatter_part(const lam_pass *pass, int index, int lane, quad *rows, lanes4 values) {
  const lam_block_source *source = &pass->schedule->sources.items[index];
  if (lane + LAM_LANES <= source->count) {
    lanes_scatter(rows, source->row + lane, values);
    return;
  }
  lanes4 turned = lanes_transpose(values);
  lanes quads[4] = {turned.x, turned.y, turned.z, turned.w};
  for (int k = 0; lane + k < source->count; k++)
    LAM_QUAD_AT(rows, source->row[lane + k]) = ((const quad *)&quads[k % 4])[k / 4];
}

// The first three of a quad of a row or constraint, from impulses back to forces.
INLINE lanes4 as_forces(const lam_pass *pass, int index, int lane, const quad *part, lanes4 values) {
  values = (lanes4){values.x / pass->h, values.y / pass->h, values.z / pass->h, values.w};
  float share = lam_force_share(&pass->problem->pace);
  if (share == 1)
    return values;
  lanes4 old = lanes_gather(part, pass->schedule->sources.items[index].row + lane);
  return (lanes4){old.x + share * (values.x - old.x), old.y + share * (values.y - old.y),
                  old.z + share * (values.z - old.z), values.w};
}

lam_turn_pass LAM_KERNEL(lam_turn), LAM_KERNEL(lam_ease);
lam_group_pass LAM_KERNEL(lam_prepare_easing), LAM_KERNEL(lam_judge_easing);
lam_group_pass LAM_KERNEL(lam_bounce), LAM_KERNEL(lam_prepare_constraints), LAM_KERNEL(lam_solve_constraints),
    LAM_KERNEL(lam_store_constraints);

#endif
