#include "solver/passes.h"

enum { MOST_BOUNCE_ROUNDS = 32, MOST_STOPPING_PASSES = 40, LONE_STOPPING_PASSES = 6 };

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

// The speed of the rows after a share of this sub-step's fall. The present instant is half-way through that, and
// reflecting its velocity makes an elastic bounce the exact reverse of the way down.
INLINE two falling_speed(const lam_pass *pass, const lam_block *block, int lane, float share) {
  two speed = open_both(normal_of(block, lane), COLUMN(lever), gather_ends(pass->slots.velocity, block, lane));
  two fall = open_both(normal_of(block, lane), COLUMN(lever), gather_ends(pass->slots.fall, block, lane));
  return (two){speed.first + share * fall.first, speed.second + share * fall.second};
}

INLINE bool any_lane(lane_mask mask) {
  return lanes_at_most(lanes_select(mask, lanes_all(0), lanes_all(1)), lanes_all(0));
}

// Marks the rows that are about to close fast enough to bounce, and returns whether there are any.
static bool mark_hits(const lam_pass *pass, int index, int lane) {
  lam_block *block = &pass->schedule->blocks.items[index];
  jacobian normal = normal_of(block, lane);
  two next = falling_speed(pass, block, lane, 1);
  lanes4 material = gather_rows(pass, index, lane, ROW_BOUNCE);
  lane_mask hit[2] = {used_lanes(pass, index, lane) & (material.x > 0) &
                      (lanes_min(next.first, next.second) < -material.y)};
  if (any_lane(hit[0])) {
    two speed = falling_speed(pass, block, lane, 0.5F);
    two gap = open_both(normal, COLUMN(lever), gather_ends(pass->slots.shift, block, lane));
    hit[1] = hit[0] & (speed.second < -material.y) & (gap.second + COLUMN(gap[1]) + pass->h * next.second < 0);
    hit[0] &= (speed.first < -material.y) & (gap.first + COLUMN(gap[0]) + pass->h * next.first < 0);
  }
  for (int k = 0; k < 2; k++)
    SET_COLUMN(kick[k], lanes_select(hit[k], lanes_all(0), lanes_all(-1)));
  return any_lane(hit[0] | hit[1]);
}

static void kick(const lam_pass *pass, const lam_block *block, int lane, jacobian way, two impulse) {
  ends velocity = gather_ends(pass->slots.velocity, block, lane);
  inverse_masses m = masses_of(velocity, gather_ends(pass->slots.shift, block, lane));
  scatter_ends(pass->slots.velocity, block, lane, push_both(velocity, m, way, COLUMN(lever), impulse));
}

// Returns whether any lane is still far from stopped.
static bool stop_hits(const lam_pass *pass, lam_block *block, int lane) {
  lanes zero = lanes_all(0);
  lanes never = lanes_all(-LAM_NO_ROW);
  lane_mask hit[2] = {COLUMN(kick[0]) >= zero, COLUMN(kick[1]) >= zero};
  two sum = {lanes_max(COLUMN(kick[0]), zero), lanes_max(COLUMN(kick[1]), zero)};
  jacobian normal = normal_of(block, lane);
  two speed = falling_speed(pass, block, lane, 0.5F);
  two change = solve_two(block, lane,
                         (two){lanes_select(hit[0], -speed.first, never), lanes_select(hit[1], -speed.second, never)},
                         (two){-sum.first, -sum.second});
  change = (two){lanes_select(hit[0], change.first, zero), lanes_select(hit[1], change.second, zero)};
  SET_COLUMN(kick[0], COLUMN(kick[0]) + change.first);
  SET_COLUMN(kick[1], COLUMN(kick[1]) + change.second);
  kick(pass, block, lane, normal, change);
  return any_lane(lanes_abs(change.first) + lanes_abs(change.second) > 2e-6F * (sum.first + sum.second));
}

// Applies the stopping impulses again, times the restitution; or else takes them back.
static void rebound(const lam_pass *pass, int index, int lane, bool undo) {
  lam_block *block = &pass->schedule->blocks.items[index];
  lanes restitution = undo ? lanes_all(-1) : gather_rows(pass, index, lane, ROW_BOUNCE).x;
  two sum = {lanes_max(COLUMN(kick[0]), lanes_all(0)), lanes_max(COLUMN(kick[1]), lanes_all(0))};
  kick(pass, block, lane, normal_of(block, lane), (two){restitution * sum.first, restitution * sum.second});
}

static void rub(const lam_pass *pass, int index, int lane) {
  lam_block *block = &pass->schedule->blocks.items[index];
  lanes zero = lanes_all(0);
  lanes impulse = (1 + gather_rows(pass, index, lane, ROW_BOUNCE).x) *
                  (lanes_max(COLUMN(kick[0]), zero) + lanes_max(COLUMN(kick[1]), zero));
  jacobian tangent = tangent_of(block, lane);
  lanes grip = COLUMN(friction) * impulse;
  lanes drag =
      COLUMN(tangent_mass) * (COLUMN(surface_speed) - opening(tangent, gather_ends(pass->slots.velocity, block, lane)));
  kick(pass, block, lane, tangent, (two){lanes_max(lanes_min(drag, grip), -grip), zero});
  SET_COLUMN(total, COLUMN(total) + impulse);
}

#define EACH_HIT_CHUNK(group)                                                                                          \
  EACH_CHUNK((group)->first_block, (group)->end_block) if (pass->schedule->sources.items[index].hits >> lane & 1)

// Rows that wedge against each other are slow to stop, and impulses that are not quite right would add energy. One
// patch at a time never does.
static void bounce_in_turn(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first_block, group->end_block) {
    if (!(pass->schedule->sources.items[index].flags & LAM_LINK_BOUNCY) || !mark_hits(pass, index, lane))
      continue;
    for (int passes = 0; passes < LONE_STOPPING_PASSES; passes++)
      stop_hits(pass, &pass->schedule->blocks.items[index], lane);
    rebound(pass, index, lane, false);
    rub(pass, index, lane);
  }
}

// The bounce formula for all the rows that approach at once: the least impulses that stop them, and then those again
// times the restitution. A crate that lands on two tiles stays level. Rows that begin to approach because of a bounce
// have the next round, so a blow runs along a row of balls. This is the generalised reflection of Smith and others.
static void bounce(const lam_pass *pass, const lam_group *group) {
  bool again = group->flags & LAM_LINK_BOUNCY;
  for (int round = 0; again && round < MOST_BOUNCE_ROUNDS; round++) {
    again = false;
    EACH_CHUNK(group->first_block, group->end_block) {
      lam_block_source *source = &pass->schedule->sources.items[index];
      bool hit = source->flags & LAM_LINK_BOUNCY && mark_hits(pass, index, lane);
      source->hits = (lane ? source->hits : 0) | hit << lane;
      again |= hit;
    }
    if (!again)
      return;
    bool rough = true;
    for (int passes = 0; rough && passes < MOST_STOPPING_PASSES; passes++) {
      rough = false;
      EACH_HIT_CHUNK(group) rough |= stop_hits(pass, &pass->schedule->blocks.items[index], lane);
    }
    EACH_HIT_CHUNK(group) rebound(pass, index, lane, rough);
    if (rough)
      bounce_in_turn(pass, group);
    else
      EACH_HIT_CHUNK(group) rub(pass, index, lane);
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
    // A lane must do the same whether or not its neighbours have work.
    lane_mask closed = lanes_max(wanted.first, wanted.second) >= zero;
    change = (two){lanes_select(closed, change.first, zero), lanes_select(closed, change.second, zero)};
    scatter_ends(pass->slots.shift, block, lane, push_both(shift, m, normal, COLUMN(lever), change));
  }
}

INLINE void scatter_rows(const lam_pass *pass, int index, int lane, int part, lanes4 values) {
  const lam_block_source *source = &pass->schedule->sources.items[index];
  quad *rows = (quad *)pass->problem->rows + part;
  if (lane + LAM_LANES <= source->count) {
    lanes_scatter(rows, source->row + lane, values);
    return;
  }
  lanes4 turned = lanes_transpose(values);
  lanes quads[4] = {turned.x, turned.y, turned.z, turned.w};
  for (int k = 0; lane + k < source->count; k++)
    rows[source->row[lane + k]] = ((const quad *)&quads[k % 4])[k / 4];
}

static void store(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first_block, group->end_block) {
    const lam_block *block = &pass->schedule->blocks.items[index];
    two opened = open_both(normal_of(block, lane), COLUMN(lever), gather_ends(pass->slots.shift, block, lane));
    scatter_rows(pass, index, lane, ROW_GAPS,
                 (lanes4){COLUMN(gap[0]) + opened.first, COLUMN(gap[1]) + opened.second, COLUMN(softness),
                          COLUMN(surface_speed)});
    scatter_rows(pass, index, lane, ROW_IMPULSES,
                 (lanes4){COLUMN(impulse[0]), COLUMN(impulse[1]), COLUMN(tangent_impulse), COLUMN(total)});
  }
}

const lam_passes LAM_KERNEL(lam_passes) = {prepare, predict, bounce, solve, advance, ease, store};
