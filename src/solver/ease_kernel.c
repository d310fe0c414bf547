// Easing the pass's deep contacts open after the last sub-step, by moving their bodies.
#include "solver/lanes.h"

// How far each row is past where easing would have it.
INLINE two excess_of(const lam_block *block, int lane, ends shift) {
  two opened = open_both(normal_of(block, lane), COLUMN(lever), shift);
  return (two){opened.first + COLUMN(room[0]), opened.second + COLUMN(room[1])};
}

INLINE lanes lack_of(two excess) { return lanes_max(-lanes_min(excess.first, excess.second), lanes_all(0)); }

// A row that eases two moving bodies apart takes only a share of its correction at a time, like a spring. Those that
// cannot all be opened then share their overlap evenly, and come to rest.
void LAM_KERNEL(lam_prepare_easing)(const lam_pass *pass, const lam_group *group) {
  lanes zero = lanes_all(0), one = lanes_all(1);
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS]) {
    lam_block *block = &pass->schedule->blocks.items[index];
    prefetch_rows(pass, group, index + 2, lane, ROW_GAPS, ROW_BOUNCE);
    ends shift = gather_ends(pass->slots.predicted, block, lane), fall = gather_ends(pass->slots.fall, block, lane);
    lanes asked = gather_rows(pass, index, lane, ROW_BOUNCE).w;
    lanes4 first_gaps = gather_rows(pass, index, lane, ROW_GAPS);
    lanes least = lanes_min(first_gaps.x, first_gaps.y);
    // A row between moving bodies may sink by a skin while others are eased open.
    lanes both_move = fall.a.w * fall.b.w;
    lanes goal = lanes_select(asked > 0, least + asked, lanes_min(least, zero) - both_move * COLUMN(skin));
    lane_mask eased = fall.a.w + fall.b.w > 0, springy = (asked > 0) & (both_move > 0);
    for (int k = 0; k < 2; k++)
      SET_COLUMN(room[k], lanes_select(eased, COLUMN(gap[k]) - goal, lanes_all(LAM_NO_ROW)));
    SET_COLUMN(share, lanes_select(springy, lanes_all(EASE_SHARE), one));
    inverse_masses m = masses_of(gather_ends(pass->slots.velocity, block, lane), shift);
    set_normal_masses(block, lane, patch_masses(m, normal_of(block, lane), COLUMN(lever), EASE_SOFTNESS));
    SET_COLUMN(inverse_mass[0], m.mass_a), SET_COLUMN(inverse_mass[1], m.mass_b);
    lane_mask counts = eased;
    if (pass->schedule->sources.items[index].flags & LAM_LINK_CURVED)
      counts &= gather_rows(pass, index, lane, ROW_CURVE).x == 0;
    SET_COLUMN(lack, lanes_select(counts, lack_of(excess_of(block, lane, shift)), -one));
  }
}

void LAM_KERNEL(lam_ease)(const lam_pass *pass, const lam_group *group, bool last) {
  lanes zero = lanes_all(0);
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS]) {
    const lam_block *block = &pass->schedule->blocks.items[index];
    ends shift = gather_ends(pass->slots.shift, block, lane);
    two excess = excess_of(block, lane, shift);
    // A lane must do the same whether or not its neighbours have work.
    lane_mask closed = lanes_min(excess.first, excess.second) <= zero;
    if (!any_lane(closed))
      continue;
    two change = solve_two(normal_masses_of(block, lane), excess, (two){zero, zero});
    lanes taken = lanes_select(COLUMN(share) < 1, lanes_all(last ? 0 : EASE_SHARE), lanes_all(1));
    change = (two){lanes_select(closed, taken * change.first, zero), lanes_select(closed, taken * change.second, zero)};
    inverse_masses m = {COLUMN(inverse_mass[0]), COLUMN(inverse_mass[1]), shift.a.w, shift.b.w};
    scatter_ends(pass->slots.shift, block, lane, push_both(shift, m, normal_of(block, lane), COLUMN(lever), change));
  }
}

void LAM_KERNEL(lam_judge_easing)(const lam_pass *pass, const lam_group *group) {
  EACH_CHUNK(group->first[LAM_ROWS], group->end[LAM_ROWS]) {
    const lam_block *block = &pass->schedule->blocks.items[index];
    lanes before = COLUMN(lack), after = lack_of(excess_of(block, lane, gather_ends(pass->slots.shift, block, lane)));
    lanes relief = LAM_RELIEF(1 / (COLUMN(inverse_mass[0]) + COLUMN(inverse_mass[1])), before, after);
    unsigned counted = ~lanes_at_most(lanes_select(before < 0, before, before + after), lanes_all(0));
    for (counted &= (1U << LAM_LANES) - 1; counted; counted &= counted - 1) {
      int k = __builtin_ctz(counted);
      uint32_t place = (block->inverse_mass[0][lane + k] > 0 ? block->a : block->b)[lane + k];
      lam_island_of(pass->partition, pass->schedule->slot_bodies.items[lam_quad_index(place)])->relief += relief[k];
    }
  }
}
