// Joints in a saved world.
#include "joint/joints.h"

LAM_SAVED_SIZE(lam_joint_key, 44);
LAM_SAVED_SIZE(lam_joint_state, 272);

void lam_code_free_joint(lam_codec *codec, lam_joints *joints) { LAM_INDEX(joints->free); }

void lam_code_joint_list(lam_codec *codec, lam_joints *joints, int body) {
  if (LAM_MAKE_ITEM(joints->first_ends))
    lam_code_int(codec, "first_joint", &joints->first_ends.items[body], LAM_NONE, INT32_MAX);
}

static void code_joint(lam_codec *codec, lam_joint_key *key, lam_joint_state *joint) {
  LAM_BITS(key->generation);
  for (int side = 0; side < 2; side++) {
    LAM_INDEX(key->body[side]);
    LAM_INDEX(key->next[side]);
    LAM_SIGNED(joint->anchor[side], LAM_FURTHEST);
  }
  LAM_SMALL(joint->type, LAM_REVOLUTE, LAM_RACK);
  LAM_FLAG(key->collide);
  lam_code_rotation(codec, &joint->axis);
  LAM_SIGNED(joint->angle, LAM_FURTHEST);
  LAM_NUMBER(joint->length, 0, LAM_FURTHEST);
  LAM_FLAG(joint->limit.enabled);
  LAM_SIGNED(joint->limit.lower, LAM_LARGEST);
  LAM_NUMBER(joint->limit.upper, joint->limit.lower, LAM_LARGEST);
  LAM_SIGNED(joint->motor.speed, LAM_LARGEST);
  LAM_NUMBER(joint->motor.strength, 0, INFINITY);
  LAM_NUMBER(joint->spring.hertz, 0, LAM_LARGEST);
  LAM_NUMBER(joint->spring.damping_ratio, 0, LAM_LARGEST);
  LAM_SIGNED(joint->spring.rest, LAM_LARGEST);
  LAM_SIGNED(joint->velocity, LAM_LARGEST);
  LAM_NUMBER(joint->max_force, 0, INFINITY);
  LAM_NUMBER(joint->break_force, 0, INFINITY);
  LAM_NUMBER(joint->break_torque, 0, INFINITY);
  if (!lam_codec_has_field(codec))
    return;
  LAM_SIGNED(joint->frame_angle, LAM_LARGEST);
  LAM_SIGNED(joint->ratio, LAM_LARGEST);
  LAM_SIGNED(joint->phase, LAM_STRONGEST);
  LAM_FLAG(joint->separate_springs);
  LAM_NUMBER(joint->angular_spring.hertz, 0, LAM_LARGEST);
  LAM_NUMBER(joint->angular_spring.damping_ratio, 0, LAM_LARGEST);
  LAM_SIGNED(joint->angular_spring.rest, LAM_LARGEST);
}

void lam_code_joints(lam_codec *codec, lam_joints *joints) {
  lam_codec_section(codec, "JOIN", joints->keys.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(joints->keys) && LAM_MAKE_ITEM(joints->states))
    code_joint(codec, &joints->keys.items[codec->record], &joints->states.items[codec->record]);
}

static int next_free(const void *owner, int i) {
  const lam_joints *joints = owner;
  return lam_is_joint(joints, i) ? LAM_IN_USE : joints->keys.items[i].next[0];
}

void lam_finish_joints(lam_codec *codec, lam_joints *joints) {
  const lam_bodies *bodies = joints->bodies;
  const lam_sleeper *sleepers = joints->islands->sleepers.items;
  joints->count = lam_check_free_list(codec, "joints", joints->free, joints->keys.count, next_free, joints);
  int left = 0;
  for (int i = 0; i < joints->keys.count; i++) {
    lam_joint_key *key = &joints->keys.items[i];
    key->first_constraint = LAM_NONE;
    if (!lam_is_joint(joints, i))
      continue;
    int a = key->body[0], b = key->body[1];
    LAM_REQUIRE((a == LAM_NONE || lam_is_body(bodies, a)) && lam_is_body(bodies, b) && a != b,
                "the bodies of joint %d are wrong", i);
    LAM_REQUIRE(a == LAM_NONE || !lam_is_dynamic(bodies, a) || !lam_is_dynamic(bodies, b) ||
                    lam_is_joint_idle(joints, i) || joints->states.items[i].type == LAM_FILTER ||
                    sleepers[a].root == sleepers[b].root,
                "the bodies of joint %d do not sleep together", i);
    lam_choose_constraints(key, &joints->states.items[i]);
    left += 1 + (a != LAM_NONE);
  }
  for (int body = 0; body < bodies->states.count; body++)
    LAM_EACH_JOINT_END(joints, body, end) {
      LAM_REQUIRE(left-- > 0 && lam_is_joint(joints, end / 2) && joints->keys.items[end / 2].body[end % 2] == body,
                  "the joints of body %d are wrong", body);
    }
  LAM_REQUIRE(!left, "a joint is missing from its body's list");
}

void lam_code_joint_loads(lam_codec *codec, lam_joints *joints, int index) {
  lam_joint_state *joint = &joints->states.items[index];
  lam_pass_over(codec, 2);
  for (int role = 0; role <= LAM_CONSTRAINT_ROLES; role++)
    lam_code_force(codec, "load", &joint->loads[role]);
  LAM_FINITE(joint->force[0]);
  LAM_FINITE(joint->force[1]);
  LAM_FINITE(joint->torque);
}
