// The bounce of contacts in the pass, one patch at a time.
#include "solver/lanes.h"

// Returns whether any lane bounced.
static bool bounce_chunk(const lam_pass *pass, int index, int lane, int round) {
  lam_block *block = &pass->schedule->blocks.items[index];
  lanes zero = lanes_all(0), lever = COLUMN(lever);
  jacobian normal = normal_of(block, lane), line = normal;
  ends velocity = gather_ends(pass->slots.velocity, block, lane), shift = gather_ends(pass->slots.shift, block, lane);
  lanes restitution = COLUMN(restitution), threshold = COLUMN(bounce_threshold);
  // A row's arms are those of one instant of the step. A bounce at another would change the angular momentum.
  lanes skew = COLUMN(skew) + ((shift.a.x - shift.b.x) * normal.y - (shift.a.y - shift.b.y) * normal.x);
  if (pass->schedule->sources.items[index].flags & LAM_LINK_CURVED)
    skew = lanes_select(gather_rows(pass, index, lane, ROW_CURVE).x != 0, zero, skew);
  line.arm_b += lanes_select(shift.b.w > 0, skew, zero);
  two speed = open_both(line, lever, velocity),
      fall = open_both(line, lever, gather_ends(pass->slots.fall, block, lane));
  two gap = open_both(normal, lever, shift);
  gap = (two){gap.first + COLUMN(gap[0]) + pass->h * (speed.first + fall.first),
              gap.second + COLUMN(gap[1]) + pass->h * (speed.second + fall.second)};
  // The present instant is half-way through the sub-step's fall. Reflecting its velocity makes an elastic bounce the
  // exact reverse of the way down.
  speed = (two){speed.first + 0.5F * fall.first, speed.second + 0.5F * fall.second};
  lane_mask hit[2] = {(speed.first < -threshold) & (gap.first < LEVEL_GAP * COLUMN(skin)),
                      (speed.second < -threshold) & (gap.second < LEVEL_GAP * COLUMN(skin))};
  lane_mask hits = used_lanes(pass, index, lane) & (restitution > 0) &
                   (MOST_BOUNCE_ROUNDS * restitution * restitution >= (float)round) &
                   ((hit[0] & (gap.first < HIT_GAP * COLUMN(skin))) | (hit[1] & (gap.second < HIT_GAP * COLUMN(skin))));
  if (!any_lane(hits))
    return false;

  inverse_masses m = masses_of(velocity, shift);
  lanes never = lanes_all(LAM_NO_ROW);
  two stop = solve_two(patch_masses(m, line, lever, BOUNCE_SOFTNESS),
                       (two){lanes_select(hit[0], speed.first, never), lanes_select(hit[1], speed.second, never)},
                       (two){zero, zero});
  two kick = {lanes_select(hits, LAM_BOUNCE(stop.first, restitution), zero),
              lanes_select(hits, LAM_BOUNCE(stop.second, restitution), zero)};
  velocity = push_both(velocity, m, line, lever, kick);
  jacobian tangent = tangent_of(block, lane);
  lanes grip = COLUMN(friction) * (kick.first + kick.second);
  lanes drag = LAM_CORRECTION(opening(tangent, velocity) - COLUMN(surface_speed), COLUMN(tangent_mass));
  scatter_ends(pass->slots.velocity, block, lane,
               push(velocity, m, tangent, lanes_max(lanes_min(drag, grip), -grip), zero));
  SET_COLUMN(total, COLUMN(total) + (kick.first + kick.second));
  return true;
}

// Rows that begin to approach because of a bounce have the next round. What the last round leaves, the pass stops dead.
// That costs a row the square of its restitution in energy, so it gets rounds in proportion.
void LAM_KERNEL(lam_bounce)(const lam_pass *pass, const lam_group *group) {
  bool again = group->flags & LAM_LINK_BOUNCY;
  for (int round = 0; again && round < MOST_BOUNCE_ROUNDS; round++) {
    again = false;
    EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS])
    again |= pass->schedule->sources.items[index].flags & LAM_LINK_BOUNCY && bounce_chunk(pass, index, lane, round);
  }
}
