// Walking a clear pose toward a goal, and correcting it against its patches.
#include "patch/walk.h"
#include "overlap/formulas.h"
#include "patch/tuning.h"

// Corners that have not yet sunk into each other may still pass.
static bool only_grazes(const lam_patch *patch) { return patch->flags & LAM_PATCH_CORNER && patch->gap[0] > 0; }

// The least move that takes a patch's rows out of these depths. One row after the other would leave a flat face tilted,
// and the next probe would find only a part of it.
static lam_pose clear_rows(const lam_patch *patch, const double excess[2], double give, lam_pose goal) {
  int deep = excess[1] > excess[0];
  double arm = patch->along[deep], span = patch->along[!deep] - arm;
  double push = LAM_CORRECTION(-excess[deep], 1 / (1 + arm * arm * give)), turn = push * arm * give;
  if (push + turn * (arm + span) < excess[!deep]) {
    // Both rows push, unless the shallower alone would clear the deeper too.
    double other = arm + span, alone = LAM_CORRECTION(-excess[!deep], 1 / (1 + other * other * give));
    bool enough = alone * (1 + other * arm * give) >= excess[deep];
    turn = enough ? alone * other * give : (excess[!deep] - excess[deep]) / span;
    push = enough ? alone : excess[deep] - turn * arm;
  }
  return (lam_pose){vec_step(goal.position, push, lam_patch_normal(patch)), goal.angle + turn};
}

lam_pose lam_walker_correct(const lam_walker *walker, lam_pose goal, double depth) {
  double tolerance = 0.05 * walker->pairing->skin;
  double give = 1 / (walker->lever * walker->lever);
  for (int round = 0, moves = 1; round < CORRECTION_ROUNDS && moves; round++) {
    moves = 0;
    for (const lam_patch *patch = walker->patches; patch < walker->patches + walker->count; patch++) {
      double shift = vec_dot(lam_patch_normal(patch), vec_sub(goal.position, walker->pose.position));
      double excess[2] = {0, -INFINITY};
      for (int k = 0; k <= (patch->flags & LAM_PATCH_TWO_ROWS); k++)
        excess[k] = -depth - patch->gap[k] - shift - patch->along[k] * (goal.angle - walker->pose.angle);
      if (lam_max(excess[0], excess[1]) > tolerance && !only_grazes(patch)) {
        goal = clear_rows(patch, excess, give, goal);
        moves++;
      }
    }
  }
  return goal;
}

// Probes into whichever of the prober's two lists the walker is not using.
static void probe_at(const lam_walker *walker, lam_pose pose, double horizon, bool thorough, lam_probe *probe) {
  lam_prober *prober = walker->prober;
  probe->pairing = walker->pairing;
  probe->prober = prober;
  probe->pose.position.x = pose.position.x;
  probe->pose.position.y = pose.position.y;
  probe->pose.angle = pose.angle;
  probe->horizon = horizon;
  probe->thorough = thorough;
  probe->patches = prober->patches[walker->patches == prober->patches[0]];
  lam_run_probe(probe);
}

static void accept(lam_walker *walker, const lam_probe *probe) {
  walker->pose = probe->pose;
  walker->patches = probe->patches;
  walker->count = probe->count;
  walker->clearance = probe->clearance;
  walker->hidden = probe->hidden;
  walker->probed = true;
}

bool lam_walker_jump(lam_walker *walker, lam_pose pose, double most_depth) {
  lam_probe probe;
  probe_at(walker, pose, 0, true, &probe);
  if (probe.depth > most_depth)
    return false;
  accept(walker, &probe);
  return true;
}

static bool is_in_the_way(const lam_walker *walker, lam_pose goal) {
  lam_vec2 shift = vec_sub(goal.position, walker->pose.position);
  for (int i = 0; i < walker->count; i++)
    if (!only_grazes(&walker->patches[i]) &&
        lam_patch_gap(&walker->patches[i], shift, goal.angle - walker->pose.angle) < -walker->pairing->stride / 2)
      return true;
  return false;
}

// Whether a patch points a way by which the shapes cannot have met, since it would have been deep before the stride
// too. A peg a little wider than its slot would otherwise be pushed from the sides, and slip in.
static bool came_another_way(const lam_walker *walker, const lam_probe *probe) {
  const lam_pairing *pairing = walker->pairing;
  if (probe->depth < 2 * pairing->skin ||
      lam_pose_distance(walker->pose, probe->pose, pairing->shape[0]->radius) < 2 * pairing->skin)
    return false;
  // A first meeting that a seam hides may have begun on an open face, which a shorter stride will find.
  if (probe->hidden && !probe->count && !walker->hidden && !walker->count)
    return true;
  double before = 0;
  for (int i = 0; i < walker->count; i++)
    before = lam_min(before, lam_patch_gap(&walker->patches[i], vec(0, 0), 0));
  lam_vec2 back = vec_sub(walker->pose.position, probe->pose.position);
  for (int i = 0; i < probe->count; i++) {
    const lam_patch *patch = &probe->patches[i];
    double gap =
        lam_max(lam_patch_gap(patch, back, walker->pose.angle - probe->pose.angle), lam_patch_gap(patch, vec(0, 0), 0));
    if (gap < before - 2 * pairing->skin && gap < 0.8 * lam_patch_gap(patch, vec(0, 0), 0))
      return true;
  }
  return false;
}

lam_walk_end lam_walk(lam_walker *walker, lam_pose goal, bool stop_at_meeting) {
  const lam_pairing *pairing = walker->pairing;
  double radius = pairing->shape[0]->radius;
  double stride = pairing->stride;
  double nearest = INFINITY;
  for (int stalls = 0; walker->budget > 0 && !walker->prober->starved; walker->budget--) {
    lam_pose aim = lam_walker_correct(walker, goal, pairing->offset);
    // A goal far behind a surface stays on this side of it. Going round the end would lead through a wall of tiles.
    if (lam_pose_distance(aim, goal, radius) > pairing->stride)
      goal = aim;
    double distance = lam_pose_distance(walker->pose, aim, radius);
    if (walker->probed && distance < (walker->hidden ? 0.01 : 0.25) * pairing->skin)
      return LAM_WALK_ARRIVED;
    double reach = walker->clearance + stride;
    bool last = distance <= reach;
    // Looking further than the pair is going pays off in the steps that follow.
    double horizon = walker->count ? 0 : lam_min(2 * distance, radius);
    lam_probe probe;
    probe_at(walker, last ? aim : lam_pose_between(walker->pose, aim, reach / distance), horizon, false, &probe);
    if (probe.depth > lam_clear_depth(pairing) || came_another_way(walker, &probe)) {
      if (!walker->probed) {
        probe_at(walker, walker->pose, 0, false, &probe);
        accept(walker, &probe);
      }
      stride = lam_min(stride, distance - walker->clearance) / 2;
      if (stride < 0.05 * pairing->offset)
        break;
      continue;
    }
    accept(walker, &probe);
    if (last)
      return LAM_WALK_ARRIVED;
    if (stop_at_meeting && is_in_the_way(walker, aim))
      return LAM_WALK_MET;
    double left = lam_pose_distance(walker->pose, goal, radius);
    if (left > nearest - 0.1 * reach && ++stalls > 2)
      break;
    nearest = lam_min(nearest, left);
    stride = lam_min(pairing->stride, 1.5 * stride);
  }
  return LAM_WALK_STUCK;
}
