#include "solver/passes.h"

enum { MOST_BOUNCE_ROUNDS = 32 };

// A row's quads.
enum { ROW_NORMAL, ROW_TANGENT, ROW_GAPS, ROW_IMPULSES, ROW_BOUNCE };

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

INLINE ends gather_ends(const quad *table, const lam_block *block, int lane) {
  return (ends){lanes_gather(table, block->a + lane), lanes_gather(table, block->b + lane)};
}

INLINE void scatter_ends(quad *table, const lam_block *block, int lane, ends e) {
  lanes_scatter(table, block->a + lane, e.a);
  lanes_scatter(table, block->b + lane, e.b);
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

// How fast one row opens for a unit impulse on another with the same direction.
INLINE lanes response(inverse_masses m, jacobian j, jacobian k) {
  return m.mass_a + m.mass_b + m.inertia_a * j.arm_a * k.arm_a + m.inertia_b * j.arm_b * k.arm_b;
}

INLINE jacobian levered(jacobian j, lanes lever) { return (jacobian){j.x, j.y, j.arm_a + lever, j.arm_b + lever}; }

typedef struct two {
  lanes first, second;
} two;

// The impulses, no less than `least`, that open both rows by `wanted`. Solving for the first as if both were free and
// then for each in turn covers all four cases of which rows press.
INLINE two solve_two(const lam_block *block, int lane, two wanted, two least) {
  lanes coupling = COLUMN(coupling);
  lanes first = lanes_max(COLUMN(joint_mass[0]) * wanted.first - COLUMN(joint_mass[1]) * wanted.second, least.first);
  lanes second = lanes_max(COLUMN(mass[1]) * (wanted.second - coupling * first), least.second);
  return (two){lanes_max(COLUMN(mass[0]) * (wanted.first - coupling * second), least.first), second};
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

static const lane_mask lane_numbers = {0,  1,  2,  3,
#if LAM_LANES >= 8
                                       4,  5,  6,  7,
#endif
#if LAM_LANES == 16
                                       8,  9,  10, 11, 12,
                                       13, 14, 15
#endif
};

INLINE lane_mask used_lanes(const lam_pass *pass, int index, int lane) {
  return lane_numbers + lane < pass->schedule->sources.items[index].count;
}

static void prepare(const lam_pass *pass, const lam_group *group) {
  // Empty lanes repeat the first row, between idle slots that nothing can move.
  for (int index = group->first_block; index < group->end_block; index++) {
    lam_block_source *source = &pass->schedule->sources.items[index];
    lam_block *block = &pass->schedule->blocks.items[index];
    for (int lane = source->count; lane < LAM_GROUP; lane++) {
      source->row[lane] = source->row[0];
      block->a[lane] = block->b[lane] = group->first_slot;
    }
  }
  EACH_CHUNK(group->first_block, group->end_block) {
    lam_block *block = &pass->schedule->blocks.items[index];
    lam_column *column = &block->normal_x;
    for (int part = ROW_NORMAL; part <= ROW_IMPULSES; part++, column += 4) {
      lanes4 values = gather_rows(pass, index, lane, part);
      lanes_store(column[0] + lane, values.x);
      lanes_store(column[1] + lane, values.y);
      lanes_store(column[2] + lane, values.z);
      lanes_store(column[3] + lane, values.w);
    }
    SET_COLUMN(total, lanes_all(0));
    inverse_masses m =
        masses_of(gather_ends(pass->slots.velocity, block, lane), gather_ends(pass->slots.shift, block, lane));
    jacobian first = normal_of(block, lane);
    jacobian second = levered(first, COLUMN(lever));
    jacobian tangent = tangent_of(block, lane);
    lanes mass = 1 / (response(m, second, second) + COLUMN(softness));
    lanes own = response(m, first, first) + COLUMN(softness);
    lanes coupling = response(m, first, second);
    lanes joint_mass = 1 / lanes_max(own - coupling * (coupling * mass), 1e-5F * own);
    SET_COLUMN(mass[0], 1 / own);
    SET_COLUMN(mass[1], mass);
    SET_COLUMN(coupling, coupling);
    SET_COLUMN(joint_mass[0], joint_mass);
    SET_COLUMN(joint_mass[1], joint_mass * (coupling * mass));
    SET_COLUMN(tangent_mass,
               lanes_select(used_lanes(pass, index, lane), 1 / response(m, tangent, tangent), lanes_all(0)));

    ends gain = gather_ends(pass->slots.gain, block, lane);
    gain = push_both(gain, m, first, COLUMN(lever), (two){COLUMN(impulse[0]), COLUMN(impulse[1])});
    scatter_ends(pass->slots.gain, block, lane, push(gain, m, tangent, COLUMN(tangent_impulse), lanes_all(0)));
  }
}

static void predict(const lam_pass *pass, const lam_group *group) {
  lam_slots slots = pass->slots;
  for (int i = group->first_slot, end = group->end_slot; i < end; i += LAM_LANES / 4)
    *(lanes *)&slots.predicted[i] = *(lanes *)&slots.velocity[i] += *(lanes *)&slots.gain[i];
}

static void advance(const lam_pass *pass, const lam_group *group) {
  lam_slots slots = pass->slots;
  lanes h = lanes_select((lane_numbers & 3) == 3, lanes_all(0), lanes_all(pass->h));
  for (int i = group->first_slot, end = group->end_slot; i < end; i += LAM_LANES / 4) {
    lanes velocity = *(lanes *)&slots.velocity[i];
    *(lanes *)&slots.gain[i] += velocity - *(lanes *)&slots.predicted[i];
    *(lanes *)&slots.shift[i] += h * velocity;
  }
}

// `tally` is 1 in the last pass of a sub-step, and 0 in the others.
static void solve_blocks(const lam_pass *pass, int first, int end, float tally) {
  quad *velocities = pass->slots.velocity;
  const quad *shifts = pass->slots.shift;
  lam_block *blocks = pass->schedule->blocks.items;
  float closing_rate = 1 / pass->h;
  float opening_rate = closing_rate / (float)(LAM_RELAXATION * LAM_SUBSTEPS);
  EACH_CHUNK(first, end) {
    lam_block *block = &blocks[index];
    ends velocity = gather_ends(velocities, block, lane);
    ends shift = gather_ends(shifts, block, lane);
    inverse_masses m = masses_of(velocity, shift);
    jacobian normal = normal_of(block, lane);
    lanes lever = COLUMN(lever);
    two gap = open_both(normal, lever, shift);
    gap = (two){gap.first + COLUMN(gap[0]), gap.second + COLUMN(gap[1])};
    two impulse = {COLUMN(impulse[0]), COLUMN(impulse[1])};
    // An open gap may close within the sub-step, and an overlap is pushed out slowly.
    two bias = {lanes_max(gap.first * closing_rate, gap.first * opening_rate) + COLUMN(softness) * impulse.first,
                lanes_max(gap.second * closing_rate, gap.second * opening_rate) + COLUMN(softness) * impulse.second};
    two speed = open_both(normal, lever, velocity);
    two change = solve_two(block, lane, (two){-bias.first - speed.first, -bias.second - speed.second},
                           (two){-impulse.first, -impulse.second});
    impulse = (two){impulse.first + change.first, impulse.second + change.second};
    SET_COLUMN(impulse[0], impulse.first);
    SET_COLUMN(impulse[1], impulse.second);
    velocity = push_both(velocity, m, normal, lever, change);

    lanes load = impulse.first + impulse.second;
    SET_COLUMN(total, COLUMN(total) + tally * load);
    jacobian tangent = tangent_of(block, lane);
    lanes grip = COLUMN(friction) * load;
    lanes drag = COLUMN(tangent_impulse);
    lanes wanted = drag + COLUMN(tangent_mass) * (COLUMN(surface_speed) - opening(tangent, velocity));
    wanted = lanes_max(lanes_min(wanted, grip), -grip);
    SET_COLUMN(tangent_impulse, wanted);
    scatter_ends(velocities, block, lane, push(velocity, m, tangent, wanted - drag, lanes_all(0)));
  }
}

static void solve(const lam_pass *pass, const lam_group *group) {
  solve_blocks(pass, group->first_block, group->first_firm_block, 1);
  for (int round = 1; round <= LAM_FIRM_PASSES && group->flags & LAM_LINK_FIRM; round++)
    solve_blocks(pass, group->first_firm_block, group->end_block, round == LAM_FIRM_PASSES);
}

// Returns whether any lane bounced.
static bool bounce_chunk(const lam_pass *pass, int index, int lane) {
  lam_block *block = &pass->schedule->blocks.items[index];
  lanes zero = lanes_all(0);
  ends velocity = gather_ends(pass->slots.velocity, block, lane);
  jacobian normal = normal_of(block, lane);
  lanes lever = COLUMN(lever);
  two next = open_both(normal, lever, velocity);
  lanes4 material = gather_rows(pass, index, lane, ROW_BOUNCE);
  if (!lanes_at_most(lanes_min(next.first, next.second) + material.y, lanes_all(-1e-30F)))
    return false;

  // The velocity at this instant is half a sub-step's gain short of the one that the bodies are about to move with.
  // Reflecting that one makes an elastic bounce the exact reverse of the fall.
  two gain = open_both(normal, lever, gather_ends(pass->slots.gain, block, lane));
  two speed = {next.first - 0.5F * gain.first, next.second - 0.5F * gain.second};
  ends shift = gather_ends(pass->slots.shift, block, lane);
  two gap = open_both(normal, lever, shift);
  lane_mask bouncy = used_lanes(pass, index, lane) & (material.x > 0);
  lane_mask hit[2] = {bouncy & (speed.first < -material.y) & (gap.first + COLUMN(gap[0]) + pass->h * next.first < 0),
                      bouncy & (speed.second < -material.y) &
                          (gap.second + COLUMN(gap[1]) + pass->h * next.second < 0)};
  if (!lanes_at_most(lanes_select(hit[0] | hit[1], zero, lanes_all(1)), zero))
    return false;

  // The correction gives the direction, and the bounce formula its length.
  lanes never = lanes_all(-LAM_NO_ROW);
  two way = solve_two(block, lane,
                      (two){lanes_select(hit[0], -speed.first, never), lanes_select(hit[1], -speed.second, never)},
                      (two){zero, zero});
  lane_mask any = (hit[0] | hit[1]) & (way.first + way.second > 0);
  lanes share = lanes_select(any, way.second / (way.first + way.second), zero);
  jacobian line = levered(normal, share * lever);
  inverse_masses m = masses_of(velocity, shift);
  lanes approach = speed.first + share * (speed.second - speed.first);
  lanes impulse = lanes_select(any, -(1 + material.x) * approach / response(m, line, line), zero);
  ends kick = push((ends){0}, m, line, impulse, zero);
  jacobian tangent = tangent_of(block, lane);
  lanes grip = COLUMN(friction) * impulse;
  lanes drag = COLUMN(tangent_mass) * (COLUMN(surface_speed) - opening(tangent, velocity) - opening(tangent, kick));
  drag = lanes_max(lanes_min(drag, grip), -grip);
  SET_COLUMN(total, COLUMN(total) + impulse);

  // A bounce is no part of the warm start, so the prediction takes it too.
  quad *tables[2] = {pass->slots.velocity, pass->slots.predicted};
  for (int k = 0; k < 2; k++) {
    ends before = gather_ends(tables[k], block, lane);
    scatter_ends(tables[k], block, lane, push(push(before, m, line, impulse, zero), m, tangent, drag, zero));
  }
  return true;
}

static void bounce(const lam_pass *pass, const lam_group *group) {
  bool again = group->flags & LAM_LINK_BOUNCY;
  for (int round = 0; again && round < MOST_BOUNCE_ROUNDS; round++) {
    again = false;
    EACH_CHUNK(group->first_block, group->end_block) {
      if (pass->schedule->sources.items[index].flags & LAM_LINK_BOUNCY)
        again |= bounce_chunk(pass, index, lane);
    }
  }
}

static void ease(const lam_pass *pass, const lam_group *group) {
  lanes zero = lanes_all(0);
  EACH_CHUNK(group->first_block, group->end_block) {
    lam_block *block = &pass->schedule->blocks.items[index];
    ends shift = gather_ends(pass->slots.shift, block, lane);
    lanes4 limits = gather_rows(pass, index, lane, ROW_BOUNCE);
    jacobian normal = normal_of(block, lane);
    two gap = {COLUMN(gap[0]), COLUMN(gap[1])};
    lanes least = lanes_min(gap.first, gap.second);
    lanes goal = lanes_select(limits.w > 0, least + limits.w, lanes_min(least, zero) - limits.z);
    two opened = open_both(normal, COLUMN(lever), shift);
    two wanted = {goal - gap.first - opened.first, goal - gap.second - opened.second};
    if (!lanes_at_most(zero, lanes_max(wanted.first, wanted.second)))
      continue;
    inverse_masses m = masses_of(gather_ends(pass->slots.velocity, block, lane), shift);
    two change = solve_two(block, lane, wanted, (two){zero, zero});
    scatter_ends(pass->slots.shift, block, lane, push_both(shift, m, normal, COLUMN(lever), change));
  }
}

static void store(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first_block, group->end_block) {
    const lam_block *block = &pass->schedule->blocks.items[index];
    const lam_block_source *source = &pass->schedule->sources.items[index];
    lanes4 rows =
        lanes_transpose((lanes4){COLUMN(impulse[0]), COLUMN(impulse[1]), COLUMN(tangent_impulse), COLUMN(total)});
    lanes quads[4] = {rows.x, rows.y, rows.z, rows.w};
    for (int k = 0; k < LAM_LANES && lane + k < source->count; k++)
      ((quad *)pass->problem->rows)[source->row[lane + k] + ROW_IMPULSES] = ((const quad *)&quads[k % 4])[k / 4];
  }
}

const lam_passes LAM_KERNEL(lam_passes) = {prepare, predict, bounce, solve, advance, ease, store};
