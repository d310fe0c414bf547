// Listing the bodies that rigid joints hold together, which untangling must move as one.
#include "continuous/mechanism.h"

static bool add_member(lam_continuous *continuous, lam_member member) {
  if (!lam_push(continuous->context->heap, continuous->members, member))
    return false;
  continuous->holds.items[member.body].listed = true;
  return true;
}

bool lam_list_mechanism(lam_continuous *continuous, int body, int other, lam_freedom *freedom) {
  const lam_joints *joints = continuous->contacts->joints;
  continuous->members.count = 0;
  bool listed = add_member(continuous, (lam_member){.body = body, .parent = LAM_NONE});
  *freedom = LAM_LOOSE;
  for (int i = 0; listed && i < continuous->members.count; i++)
    LAM_EACH_JOINT_END(joints, continuous->members.items[i].body, end) {
      int next = joints->keys.items[end / 2].body[!(end % 2)];
      if (!lam_rigid_measures(joints, end / 2) || (i && end / 2 == continuous->members.items[i].end / 2))
        continue;
      bool fixed = lam_joined_body(continuous->bodies, next)->type != LAM_DYNAMIC;
      bool seen = !fixed && continuous->holds.items[next].listed;
      lam_freedom own = fixed ? LAM_ANCHORED : seen || next == other ? LAM_CLOSED : LAM_JOINTED;
      *freedom = own > *freedom ? own : *freedom;
      if (!fixed && !seen)
        listed = listed && add_member(continuous, (lam_member){.body = next, .parent = i, .end = end});
    }
  for (int i = 0; i < continuous->members.count; i++) {
    int member = continuous->members.items[i].body;
    const bool *locks = lam_body_at(continuous->bodies, member)->lock_axis;
    *freedom = locks[0] || locks[1] ? LAM_ANCHORED : *freedom;
    continuous->holds.items[member].listed = false;
  }
  return listed;
}

void lam_follow_first(lam_continuous *continuous, lam_pose first) {
  const lam_joints *joints = continuous->contacts->joints;
  lam_member *members = continuous->members.items;
  members[0].goal = first;
  for (lam_member *member = members + 1; member < members + continuous->members.count; member++) {
    const lam_member *parent = &members[member->parent];
    const lam_body_state *own = lam_body_at(continuous->bodies, member->body),
                         *leader = lam_body_at(continuous->bodies, parent->body);
    lam_vec2 arm = lam_arm_to(leader, joints->states.items[member->end / 2].anchor[member->end % 2]);
    double turn = parent->goal.angle - leader->angle;
    lam_vec2 anchor = vec_add(parent->goal.position, vec_rotate(lam_direction(turn), arm));
    if (!(lam_rigid_measures(joints, member->end / 2) & (LAM_LINK_ANGLE | LAM_LINK_SLIDE)) || own->inverse_inertia == 0)
      turn = 0;
    lam_vec2 onward = vec_sub(own->centre, vec_add(leader->centre, arm));
    member->goal = (lam_pose){vec_add(anchor, vec_rotate(lam_direction(turn), onward)), own->angle + turn};
  }
}
