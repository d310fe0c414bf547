// Turning the pass's rows that lie between arcs, before each sub-step.
#include "base/vec.h"
#include "solver/lanes.h"

typedef lanes real;
#define REAL(name) lanes_##name
#include "solver/arcs.h"

// By the series for a quarter of the angle, and two doublings.
INLINE arc_body body_of(lanes4 shift, lanes4 velocity) {
  const float whole = 0x1.8p23F; // Adding this rounds to a whole number.
  lanes angle = 0.25F * (shift.z - (float)(2 * LAM_PI) * ((shift.z * (float)(0.5 / LAM_PI) + whole) - whole));
  lanes square = angle * angle;
  lanes sine = angle * (1 - square * (1.0F / 6 - square * (1.0F / 120 - square * (1.0F / 5040))));
  lanes less = square * (square * (1.0F / 24 - square * (1.0F / 720 - square * (1.0F / 40320))) - 0.5F);
  for (int i = 0; i < 2; i++) {
    lanes doubled = 2 * sine * (1 + less);
    less = -2 * sine * sine;
    sine = doubled;
  }
  return (arc_body){shift.x, shift.y, less, sine, velocity.x, velocity.y, velocity.z};
}

INLINE void turn_chunk(const lam_pass *pass, int index, int lane, float ahead) {
  lam_block *block = &pass->schedule->blocks.items[index];
  lanes4 normal = gather_rows(pass, index, lane, ROW_NORMAL), tangent = gather_rows(pass, index, lane, ROW_TANGENT),
         curve = gather_rows(pass, index, lane, ROW_CURVE);
  ends shift = gather_ends(pass->slots.shift, block, lane), velocity = gather_ends(pass->slots.velocity, block, lane);
  arc_row row = {normal.x, normal.y, {normal.z, normal.w}, {tangent.y, tangent.z}, curve.x, curve.y,
                 curve.z,  curve.w,  COLUMN(skin)};
  turned_row now = turn_row(&row, (arc_body[]){body_of(shift.a, velocity.a), body_of(shift.b, velocity.b)}, pass->h);

  lane_mask turns = (curve.x != 0) & (now.strain <= 1);
  if (any_lane((curve.x != 0) & ~turns))
    scatter_part(pass, index, lane, (quad *)pass->problem->rows + ROW_CURVE,
                 (lanes4){lanes_select(turns, curve.x, lanes_all(0)), curve.y, curve.z, curve.w});
  jacobian old = normal_of(block, lane), old_tangent = tangent_of(block, lane);
#define TURN_COLUMN(name, value) SET_COLUMN(name, lanes_select(turns, value, COLUMN(name)))
  TURN_COLUMN(normal_x, now.normal_x), TURN_COLUMN(normal_y, now.normal_y);
  TURN_COLUMN(arm_a, now.arm[0]), TURN_COLUMN(arm_b, now.arm[1]);
  TURN_COLUMN(tangent_arm_a, now.tangent_arm[0]), TURN_COLUMN(tangent_arm_b, now.tangent_arm[1]);
  // The pass is given the gap for which it allows the speed that this row may have.
  float relaxation = pass->h + (float)pass->problem->pace.relaxation;
  lanes gap = gather_rows(pass, index, lane, ROW_GAPS).x + now.opened;
  lanes allowed = lanes_max(gap * (1 / pass->h), gap * (1 / relaxation)) + ahead * now.curving;
  jacobian j = normal_of(block, lane), t = tangent_of(block, lane);
  TURN_COLUMN(gap[0], lanes_min(allowed * pass->h, allowed * relaxation) - opening(j, shift));

  // The warm start turns with it.
  inverse_masses m = masses_of(velocity, shift);
  ends gain = gather_ends(pass->slots.gain, block, lane);
  gain = push(gain, m, (jacobian){j.x - old.x, j.y - old.y, j.arm_a - old.arm_a, j.arm_b - old.arm_b},
              COLUMN(impulse[0]), lanes_all(0));
  gain = push(gain, m, (jacobian){j.y - old.y, old.x - j.x, t.arm_a - old_tangent.arm_a, t.arm_b - old_tangent.arm_b},
              COLUMN(tangent_impulse), lanes_all(0));
  scatter_ends(pass->slots.gain, block, lane, gain);
  set_masses(pass, index, lane, m);
}

void LAM_KERNEL(lam_turn)(const lam_pass *pass, const lam_group *group, bool last) {
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS]) {
    if (pass->schedule->sources.items[index].flags & LAM_LINK_CURVED)
      turn_chunk(pass, index, lane, last ? 0 : 1);
  }
}
