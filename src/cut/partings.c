// Finding the joints that a cut takes from a body.
//
// An anchor need not be in the material: it may be in a wheel's bore, or between two planks. So it is held by whatever
// is nearest.
#include "cut/fragments.h"
#include "cut/tuning.h"

// Lowers `*distance` to that from a point to a fragment, if that is less.
static bool is_nearer(const lam_plan *plan, const lam_fragment *fragment, lam_vec2 point, double *distance) {
  lam_solid solid = lam_fragment_solid(plan->world, fragment), anchor = lam_solid_at(NULL, (lam_pose){point, 0});
  lam_closest closest;
  if (vec_length(vec_sub(solid.frame.position, point)) > solid.shape->radius + *distance ||
      !lam_solid_closest(&anchor, &solid, *distance, &closest) || closest.distance >= *distance)
    return false;
  *distance = closest.distance;
  return true;
}

// The fragment that takes over the hold on a point, or LAM_NONE.
static int find_holder(const lam_plan *plan, lam_vec2 point) {
  const lam_bodies *bodies = &plan->world->bodies;
  double distance = INFINITY;
  LAM_EACH_PART(bodies, plan->body, part) {
    lam_fragment whole = lam_whole_part(plan, part);
    is_nearer(plan, &whole, point, &distance);
  }
  distance = LOOSENING * distance + lam_body_at(bodies, plan->body)->skin;
  int holder = LAM_NONE;
  for (int loose = 0; loose < 2; loose++)
    for (int i = 0; i < plan->fragments.count; i++)
      if (plan->fragments.items[i].loose == loose && is_nearer(plan, &plan->fragments.items[i], point, &distance))
        holder = i;
  return holder;
}

void lam_find_partings(lam_plan *plan) {
  const lam_joints *joints = &plan->world->joints;
  LAM_EACH_JOINT_END(joints, plan->body, end) {
    const lam_joint_state *joint = &joints->states.items[end / 2];
    // A target is a place to go to, and no hold.
    if (joint->type == LAM_FILTER || (end % 2 == 0 && (joint->type == LAM_MOTOR || joint->type == LAM_TARGET)))
      continue;
    int holder = find_holder(plan, joint->anchor[end % 2]);
    if (holder == LAM_NONE || plan->fragments.items[holder].loose)
      lam_plan_check(plan, lam_push(&plan->world->heap, plan->partings, (lam_parting){end, holder}));
  }
}
