// The passes over contacts and bodies.
#include "solver/lanes.h"

static void prepare(const lam_pass *pass, const lam_group *group) {
  const lam_pace *pace = &pass->problem->pace;
  float preload = (float)(1 / (pace->substep + pace->relaxation));
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS]) {
    lam_block *block = &pass->schedule->blocks.items[index];
    prefetch_rows(pass, group, index + 2, lane, ROW_NORMAL, ROW_FORCES);
    lam_column *column = columns_of(block);
    for (int part = ROW_NORMAL; part <= ROW_FORCES; part++, column += 4)
      set_columns(column, lane, gather_rows(pass, index, lane, part));
    SET_COLUMN(total, lanes_all(0));
    if (pass->schedule->sources.items[index].flags & LAM_LINK_BOUNCY) {
      lanes4 material = gather_rows(pass, index, lane, ROW_BOUNCE);
      SET_COLUMN(restitution, material.x), SET_COLUMN(bounce_threshold, material.y), SET_COLUMN(skew, material.z);
    }
    inverse_masses m =
        masses_of(gather_ends(pass->slots.velocity, block, lane), gather_ends(pass->slots.shift, block, lane));
    set_masses(pass, index, lane, m);
    lanes load = lanes_max(COLUMN(impulse[0]), COLUMN(impulse[1]));
    lanes sink = lanes_max(MOST_PRELOAD * COLUMN(skin), -2 * lanes_min(COLUMN(gap[0]), COLUMN(gap[1])));
    lanes most = preload * sink / COLUMN(softness);
    lanes h = lanes_select(load * pass->h > most, most / load, lanes_all(pass->h));
    for (int k = 0; k < 2; k++)
      SET_COLUMN(impulse[k], h * COLUMN(impulse[k]));
    SET_COLUMN(tangent_impulse, h * COLUMN(tangent_impulse));

    jacobian first = normal_of(block, lane), tangent = tangent_of(block, lane);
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

// A chunk of rows on its way through a pass.
typedef struct chunk {
  ends velocity;
  lanes inertia_a, inertia_b;
  two normal;    // The rows' excess speeds, and then the change in their impulses.
  lanes tangent; // Likewise.
} chunk;

// How fast the rows' gaps let them close in this sub-step. An open gap may close within it, and an overlap is pushed
// out slowly.
INLINE two read_gaps(const lam_pass *pass, const lam_block *block, int lane, float closing_rate, float opening_rate,
                     chunk *c) {
  ends shift = gather_ends(pass->slots.shift, block, lane);
  c->inertia_a = shift.a.w;
  c->inertia_b = shift.b.w;
  two gap = open_both(normal_of(block, lane), COLUMN(lever), shift);
  gap = (two){gap.first + COLUMN(gap[0]), gap.second + COLUMN(gap[1])};
  return (two){lanes_max(gap.first * closing_rate, gap.first * opening_rate),
               lanes_max(gap.second * closing_rate, gap.second * opening_rate)};
}

INLINE void read_speeds(const quad *velocities, const lam_block *block, int lane, two allowed, chunk *c) {
  c->velocity = gather_ends(velocities, block, lane);
  two speed = open_both(normal_of(block, lane), COLUMN(lever), c->velocity);
  c->normal = (two){(allowed.first + COLUMN(softness) * COLUMN(impulse[0])) + speed.first,
                    (allowed.second + COLUMN(softness) * COLUMN(impulse[1])) + speed.second};
  c->tangent = opening(tangent_of(block, lane), c->velocity) - COLUMN(surface_speed);
}

INLINE void solve_chunk(lam_block *block, int lane, chunk *c) {
  two impulse = {COLUMN(impulse[0]), COLUMN(impulse[1])};
  two change = c->normal = solve_two(normal_masses_of(block, lane), c->normal, (two){-impulse.first, -impulse.second});
  impulse = (two){impulse.first + change.first, impulse.second + change.second};
  SET_COLUMN(impulse[0], impulse.first);
  SET_COLUMN(impulse[1], impulse.second);
  lanes load = impulse.first + impulse.second;
  SET_COLUMN(total, COLUMN(total) + load);

  lanes grip = COLUMN(friction) * load;
  lanes drag = COLUMN(tangent_impulse);
  lanes wanted = (drag + LAM_CORRECTION(c->tangent, COLUMN(tangent_mass))) -
                 (COLUMN(tangent_coupling[0]) * change.first + COLUMN(tangent_coupling[1]) * change.second);
  wanted = lanes_max(lanes_min(wanted, grip), -grip);
  SET_COLUMN(tangent_impulse, wanted);
  c->tangent = wanted - drag;
}

INLINE void write_chunk(quad *velocities, const lam_block *block, int lane, const chunk *c) {
  lanes normal = c->normal.first + c->normal.second;
  lanes x = COLUMN(normal_x) * normal + COLUMN(normal_y) * c->tangent;
  lanes y = COLUMN(normal_y) * normal - COLUMN(normal_x) * c->tangent;
  lanes torque = COLUMN(lever) * c->normal.second;
  lanes torque_a = (COLUMN(arm_a) * normal + torque) + COLUMN(tangent_arm_a) * c->tangent;
  lanes torque_b = (COLUMN(arm_b) * normal + torque) + COLUMN(tangent_arm_b) * c->tangent;
  lanes4 a = c->velocity.a, b = c->velocity.b;
  ends pushed = {{a.x + a.w * x, a.y + a.w * y, a.z + c->inertia_a * torque_a, a.w},
                 {b.x - b.w * x, b.y - b.w * y, b.z - c->inertia_b * torque_b, b.w}};
  scatter_ends(velocities, block, lane, pushed);
}

// A row is one long chain of operations, each of which waits for the last. The rows of a block share no body, so it is
// taken in three stages, and the processor works on several of its chunks at once.
static void solve(const lam_pass *pass, const lam_group *group) {
  quad *velocities = pass->slots.velocity;
  lam_block *blocks = pass->schedule->blocks.items;
  float closing_rate = 1 / pass->h, opening_rate = (float)(1 / (pass->h + pass->problem->pace.relaxation));
  for (int index = group->first[LAM_ROWS], end = group->end[LAM_ROWS]; index < end; index++) {
    lam_block *block = &blocks[index];
    int count = LAM_LANES == LAM_GROUP ? 1 : (pass->schedule->sources.items[index].count + LAM_LANES - 1) / LAM_LANES;
    chunk chunks[LAM_GROUP / LAM_LANES];
    for (int i = 0; i < count; i++) {
      int lane = i * LAM_LANES;
      two allowed = read_gaps(pass, block, lane, closing_rate, opening_rate, &chunks[i]);
      read_speeds(velocities, block, lane, allowed, &chunks[i]);
    }
    for (int i = 0; i < count; i++)
      solve_chunk(block, i * LAM_LANES, &chunks[i]);
    for (int i = 0; i < count; i++)
      write_chunk(velocities, block, i * LAM_LANES, &chunks[i]);
  }
}

static void store(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS]) {
    const lam_block *block = &pass->schedule->blocks.items[index];
    two opened = open_both(normal_of(block, lane), COLUMN(lever), gather_ends(pass->slots.shift, block, lane));
    scatter_part(
        pass, index, lane, (quad *)pass->problem->rows + ROW_GAPS,
        (lanes4){COLUMN(gap[0]) + opened.first, COLUMN(gap[1]) + opened.second, COLUMN(skin), COLUMN(surface_speed)});
    quad *forces = (quad *)pass->problem->rows + ROW_FORCES;
    scatter_part(pass, index, lane, forces,
                 as_forces(pass, index, lane, forces,
                           (lanes4){COLUMN(impulse[0]), COLUMN(impulse[1]), COLUMN(tangent_impulse), COLUMN(total)}));
  }
}

const lam_passes LAM_KERNEL(lam_passes) = {prepare,
                                           LAM_KERNEL(lam_turn),
                                           predict,
                                           LAM_KERNEL(lam_bounce),
                                           solve,
                                           advance,
                                           LAM_KERNEL(lam_prepare_easing),
                                           LAM_KERNEL(lam_ease),
                                           LAM_KERNEL(lam_judge_easing),
                                           store,
                                           LAM_KERNEL(lam_prepare_constraints),
                                           LAM_KERNEL(lam_solve_constraints),
                                           LAM_KERNEL(lam_store_constraints)};
