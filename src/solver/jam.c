// Judging each island's easing. Where there is no room to open the overlaps, it only pushes them about, and would keep
// the island awake for ever. So it counts only if it lessens the sum of m lack^2 over its straight rows.
#include "solver/passes.h"
#include "solver/tuning.h"

// How far a row is from where easing would have it, if its bodies have these shifts.
static float lack_of(const lam_pass *pass, const lam_link *link, const quad *shifts) {
  const lam_row *row = &pass->problem->rows[link->row];
  quad moves[2];
  double slack = row->skin;
  for (int side = 0; side < 2; side++) {
    const lam_motion *motion = &pass->problem->motions[side ? link->b : link->a];
    moves[side] = motion->velocity * pass->problem->dt;
    if (motion->velocity[3] > 0)
      moves[side] = shifts[motion->slot];
    else
      slack = 0;
  }
  quad apart = moves[0] - moves[1];
  double opened =
      row->normal_x * apart[0] + row->normal_y * apart[1] + row->arm_a * moves[0][2] - row->arm_b * moves[1][2];
  double least = lam_min(row->gap[0], row->gap[1]),
         goal = row->ease > 0 ? least + row->ease : lam_min(least, 0) - slack;
  return (float)lam_max(goal - opened - lam_min(row->gap[0], row->gap[1] + row->lever * apart[2]), 0);
}

void lam_undo_jams(const lam_pass *pass, lam_partition *partition) {
  const lam_problem *problem = pass->problem;
  for (const lam_link *link = problem->links; link < problem->links + problem->link_count; link++) {
    lam_island *island = lam_island_of(partition, lam_massive_end(problem, link));
    if (!(island->flags & LAM_LINK_EASED) || link->flags & (LAM_LINK_JOINT | LAM_LINK_CURVED))
      continue;
    double before = lack_of(pass, link, pass->slots.predicted), after = lack_of(pass, link, pass->slots.shift);
    island->relief += ((1 - LEAST_RELIEF) * before * before - after * after) /
                      (problem->motions[link->a].velocity[3] + problem->motions[link->b].velocity[3]);
  }
  LAM_EACH_ISLAND(partition, island) {
    for (int i = 0; island->relief < 0 && i < island->bodies; i++) {
      int slot = problem->motions[partition->members.items[island->first_body + i]].slot;
      pass->slots.shift[slot] = pass->slots.predicted[slot];
    }
    island->relief = 0;
  }
}
