// The bounce pass.
#include "solver/lanes.h"
#include "solver/tuning.h"

// A row's arms are those of one instant of the step. A bounce at another would change the angular momentum.
INLINE jacobian line_of(const lam_block *block, int lane) {
  jacobian line = normal_of(block, lane);
  line.arm_b += COLUMN(skew);
  return line;
}

// The speed of the rows after a share of this sub-step's fall. The present instant is half-way through that, and
// reflecting its velocity makes an elastic bounce the exact reverse of the way down.
INLINE two falling_speed(const lam_pass *pass, const lam_block *block, int lane, float share) {
  two speed = open_both(line_of(block, lane), COLUMN(lever), gather_ends(pass->slots.velocity, block, lane));
  two fall = open_both(line_of(block, lane), COLUMN(lever), gather_ends(pass->slots.fall, block, lane));
  return (two){speed.first + share * fall.first, speed.second + share * fall.second};
}

INLINE bool any_lane(lane_mask mask) {
  return lanes_at_most(lanes_select(mask, lanes_all(0), lanes_all(1)), lanes_all(0));
}

// Marks the rows that are about to close fast enough to bounce, and returns whether there are any.
static bool mark_hits(const lam_pass *pass, int index, int lane) {
  lam_block *block = &pass->schedule->blocks.items[index];
  jacobian normal = normal_of(block, lane);
  ends shift = gather_ends(pass->slots.shift, block, lane);
  lanes skew = gather_rows(pass, index, lane, ROW_SKEW).x +
               ((shift.a.x - shift.b.x) * normal.y - (shift.a.y - shift.b.y) * normal.x);
  // The row's masses are those of its own arms, and must stay near enough for the passes to converge.
  lanes most = 0.1F / lanes_root(lanes_max(lanes_max(COLUMN(mass[0]), COLUMN(mass[1])) * shift.b.w, lanes_all(1e-36F)));
  SET_COLUMN(skew, lanes_select(shift.b.w > 0, lanes_max(lanes_min(skew, most), -most), lanes_all(0)));
  two next = falling_speed(pass, block, lane, 1);
  lanes4 material = gather_rows(pass, index, lane, ROW_BOUNCE);
  lane_mask hit[2] = {used_lanes(pass, index, lane) & (material.x > 0) &
                      (lanes_min(next.first, next.second) < -material.y)};
  if (any_lane(hit[0])) {
    two speed = falling_speed(pass, block, lane, 0.5F);
    two gap = open_both(normal, COLUMN(lever), shift);
    gap = (two){gap.first + COLUMN(gap[0]) + pass->h * next.first, gap.second + COLUMN(gap[1]) + pass->h * next.second};
    lane_mask approaches[2] = {speed.first < -material.y, speed.second < -material.y};
    hit[0] &=
        (approaches[0] & (gap.first < HIT_GAP * material.z)) | (approaches[1] & (gap.second < HIT_GAP * material.z));
    hit[1] = hit[0] & approaches[1] & (gap.second < LEVEL_GAP * material.z);
    hit[0] &= approaches[0] & (gap.first < LEVEL_GAP * material.z);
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
  jacobian normal = line_of(block, lane);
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
  kick(pass, block, lane, line_of(block, lane), (two){restitution * sum.first, restitution * sum.second});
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
  EACH_CHUNK((group)->first[LAM_ROWS], (group)->end[LAM_FIRM_ROWS])                                                    \
  if (pass->schedule->sources.items[index].hits >> lane & 1)

// Rows that wedge against each other are slow to stop, and impulses that are not quite right would add energy. One
// patch at a time never does.
static void bounce_in_turn(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_FIRM_ROWS]) {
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
void LAM_KERNEL(lam_bounce)(const lam_pass *pass, const lam_group *group) {
  bool again = group->flags & LAM_LINK_BOUNCY;
  for (int round = 0; again && round < MOST_BOUNCE_ROUNDS; round++) {
    again = false;
    EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_FIRM_ROWS]) {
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
