// The meshes of gears and racks.
//
// Two wheels turn in their ratio against the line between their axles, and not against the world. That is the rolling
// of their pitch circles, so whatever carries the axles takes the reaction through them, and may itself turn.
#include "joint/joints.h"
#include "joint/tuning.h"

lam_mesh lam_mesh_of(const lam_joints *joints, int index) {
  const lam_joint_state *joint = &joints->states.items[index];
  const int *ends = joints->keys.items[index].body;
  const lam_body_state *a = lam_joined_body(joints->bodies, ends[0]), *b = lam_joined_body(joints->bodies, ends[1]);
  lam_vec2 arms[2] = {lam_arm_to(a, joint->anchor[0]), lam_arm_to(b, joint->anchor[1])};
  lam_vec2 apart = vec_sub(vec_add(b->centre, arms[1]), vec_add(a->centre, arms[0]));
  lam_mesh mesh = {.slip = b->angle - joint->phase};
  if (joint->type == LAM_RACK) {
    mesh.axis = vec_scale(joint->ratio, vec_rotate(a->rotation, joint->axis));
    mesh.slip += vec_dot(mesh.axis, apart) - a->angle;
    mesh.levers[0] = 1 + vec_cross(apart, mesh.axis);
  } else {
    mesh.slip += joint->ratio * a->angle;
    mesh.levers[0] = -joint->ratio;
    double sum = 1 + joint->ratio;
    if (sum != 0 && vec_length(apart) > COAXIAL * b->reach) {
      mesh.axis = vec_scale(-sum / vec_dot(apart, apart), vec_left(apart));
      // The line's angle is known but for whole turns.
      double turns = (mesh.slip / sum - lam_angle_of(apart)) / (2 * LAM_PI);
      mesh.slip = 2 * LAM_PI * sum * (turns - rint(turns));
    }
  }
  mesh.levers[0] += a->type == LAM_STATIC ? 0 : vec_cross(arms[0], mesh.axis);
  mesh.levers[1] = 1 + (b->type == LAM_STATIC ? 0 : vec_cross(arms[1], mesh.axis));
  return mesh;
}

void lam_engage_gear(lam_joints *joints, int index) {
  lam_joint_state *joint = &joints->states.items[index];
  joint->phase = 0;
  joint->phase = lam_mesh_of(joints, index).slip;
}
