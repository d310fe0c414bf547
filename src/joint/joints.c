// The lives and settings of joints.
#include "joint/joints.h"

void lam_start_joints(lam_joints *joints, lam_islands *islands) {
  *joints = (lam_joints){.context = islands->context, .bodies = islands->bodies, .islands = islands, .free = LAM_NONE};
}

void lam_release_joints(lam_heap *heap, lam_joints *joints) {
  lam_release_all(heap, joints->keys.items, joints->states.items, joints->first_ends.items, joints->breaks.items,
                  joints->active.items, joints->locks.items, joints->constraints.items);
}

void lam_copy_joints(lam_copy *copy, lam_joints *to, const lam_joints *from) {
  LAM_COPY_ARRAY(keys);
  LAM_COPY_ARRAY(states);
  LAM_COPY_ARRAY(first_ends);
  LAM_COPY_VALUE(free);
  LAM_COPY_VALUE(count);
  LAM_COPY_ROOM(active, from->keys.count);
  if (copy->writing)
    to->breaks.count = 0;
}

bool lam_reserve_joint_lists(lam_joints *joints, int body_limit) {
  return lam_reserve(joints->context->heap, joints->first_ends, body_limit);
}

void lam_open_joint_list(lam_joints *joints, int body) {
  joints->first_ends.count += body == joints->first_ends.count;
  joints->first_ends.items[body] = LAM_NONE;
}

int lam_rigid_measures(const lam_joints *joints, int index) {
  const lam_joint_key *key = &joints->keys.items[index];
  int measures = 0;
  for (int role = 0; role < LAM_CONSTRAINT_ROLES && !lam_is_joint_idle(joints, index); role++)
    if (key->roles >> role & 1 && key->link_flags[role] & LAM_LINK_RIGID)
      measures |= key->link_flags[role] & LAM_LINK_JOINT;
  return measures;
}

bool lam_joined_apart(const lam_joints *joints, int a, int b) {
  int ends[2] = {a, b};
  int side = lam_quieter_side(joints->bodies, ends);
  LAM_EACH_JOINT_END(joints, ends[side], end) {
    const lam_joint_key *key = &joints->keys.items[end / 2];
    if (!key->collide && key->body[!(end % 2)] == ends[!side])
      return true;
  }
  return false;
}

static lam_vec2 anchor_of(const lam_joints *joints, int index, int side) {
  const lam_body_state *body = lam_joined_body(joints->bodies, joints->keys.items[index].body[side]);
  return vec_add(body->centre, lam_arm_to(body, joints->states.items[index].anchor[side]));
}

static lam_vec2 to_local(const lam_body_state *body, lam_vec2 point) {
  return vec_add(body->mass.centre, vec_unrotate(body->rotation, vec_sub(point, body->centre)));
}

static float threshold(double value) { return value > FLT_MAX ? INFINITY : (float)value; }

void lam_take_joint_settings(lam_joints *joints, int index, const lam_joint_def *def) {
  lam_joint_key *key = &joints->keys.items[index];
  lam_joint_state *joint = &joints->states.items[index];
  if (joint->type == LAM_DISTANCE)
    joint->length =
        def->length < 0 ? vec_length(vec_sub(anchor_of(joints, index, 1), anchor_of(joints, index, 0))) : def->length;
  joint->limit = def->limit;
  joint->motor = def->motor;
  joint->spring = def->spring;
  joint->separate_springs = def->separate_springs || def->angular_spring.hertz > 0;
  joint->angular_spring = def->angular_spring;
  if (joint->type == LAM_GEAR && joint->ratio != def->ratio) {
    joint->ratio = def->ratio;
    lam_engage_gear(joints, index);
  }
  joint->velocity = def->velocity;
  joint->max_force = def->max_force;
  joint->break_force = threshold(def->break_force);
  joint->break_torque = threshold(def->break_torque);
  joint->user_data = def->user_data;
  lam_choose_constraints(key, joint);
  for (int role = 0; role < LAM_CONSTRAINT_ROLES; role++)
    if (!(key->roles >> role & 1))
      joint->loads[role] = 0;
  key->collide = def->collide;
}

static void link_end(lam_joints *joints, int index, int side, int body) {
  joints->keys.items[index].body[side] = body;
  if (body == LAM_NONE)
    return;
  joints->keys.items[index].next[side] = joints->first_ends.items[body];
  joints->first_ends.items[body] = 2 * index + side;
}

static void unlink_end(lam_joints *joints, int index, int side) {
  const lam_joint_key *key = &joints->keys.items[index];
  if (key->body[side] == LAM_NONE)
    return;
  int *link = &joints->first_ends.items[key->body[side]];
  while (*link != 2 * index + side)
    link = &joints->keys.items[*link / 2].next[*link % 2];
  *link = key->next[side];
}

void lam_move_joint_end(lam_joints *joints, int index, int side, int body) {
  unlink_end(joints, index, side);
  link_end(joints, index, side, body);
}

// A rack takes the pinion's radius from how far its axle is from the line.
static void engage(lam_joints *joints, int index) {
  lam_joint_state *joint = &joints->states.items[index];
  if (joint->type == LAM_RACK) {
    lam_joint_reading now = lam_describe_joint(joints, index);
    joint->ratio =
        lam_clamp(1 / vec_cross(now.axis, vec_sub(now.anchors[1], now.anchors[0])), -LAM_LARGEST, LAM_LARGEST);
  }
  if (lam_is_geared(joint->type))
    lam_engage_gear(joints, index);
}

void lam_set_joint_frames(lam_joints *joints, int index, const lam_pose frames[2]) {
  lam_joint_state *joint = &joints->states.items[index];
  for (int side = 0; side < 2; side++)
    joint->anchor[side] = frames[side].position;
  joint->axis = vec_rotate(lam_direction(frames[0].angle - joint->frame_angle), joint->axis);
  joint->frame_angle = frames[0].angle;
  joint->angle = frames[0].angle - frames[1].angle;
  engage(joints, index);
}

int lam_take_joint_slot(lam_joints *joints, const lam_joint_def *def) {
  lam_heap *heap = joints->context->heap;
  int limit = joints->keys.count + 1;
  if (!lam_reserve(heap, joints->keys, limit) || !lam_reserve(heap, joints->states, limit) ||
      !lam_reserve(heap, joints->active, limit))
    return LAM_NONE;
  int index = joints->free;
  if (index == LAM_NONE) {
    index = joints->keys.count++;
    joints->states.count = joints->keys.count;
    joints->keys.items[index] = (lam_joint_key){.next = {LAM_NONE}};
  }
  lam_joint_key *key = &joints->keys.items[index];
  joints->free = key->next[0];
  joints->count++;
  *key = (lam_joint_key){.generation = key->generation + 1, .first_constraint = LAM_NONE, .collide = true};
  for (int side = 0; side < 2; side++)
    link_end(joints, index, side, def->bodies[side].generation ? (int)def->bodies[side].index : LAM_NONE);
  const lam_body_state *a = lam_joined_body(joints->bodies, key->body[0]);
  const lam_body_state *b = lam_joined_body(joints->bodies, key->body[1]);
  joints->states.items[index] = (lam_joint_state){
      .type = def->type,
      .anchor = {to_local(a, def->anchor),
                 to_local(b, def->type == LAM_DISTANCE || lam_is_geared(def->type) ? def->second_anchor : def->anchor)},
      .axis = vec_unrotate(def->local ? vec(1, 0) : a->rotation, vec_scale(1 / vec_length(def->axis), def->axis)),
      .angle = b->angle - a->angle};
  if (!def->local) {
    engage(joints, index);
    return index;
  }
  // The bodies' angles count whole turns, which are no part of how they stand.
  lam_pose frames[2] = {def->frames[0], def->frames[1]};
  frames[1].angle -= 2 * LAM_PI * rint((b->angle + frames[1].angle - a->angle - frames[0].angle) / (2 * LAM_PI));
  lam_set_joint_frames(joints, index, frames);
  return index;
}

void lam_free_joint_slot(lam_joints *joints, int index) {
  lam_joint_key *key = &joints->keys.items[index];
  for (int side = 0; side < 2; side++)
    unlink_end(joints, index, side);
  *key = (lam_joint_key){.generation = key->generation + 1, .next = {joints->free}, .first_constraint = LAM_NONE};
  joints->free = index;
  joints->count--;
}

void lam_move_joint_target(lam_joints *joints, int index, lam_vec2 target) {
  joints->states.items[index].anchor[0] =
      to_local(lam_joined_body(joints->bodies, joints->keys.items[index].body[0]), target);
}

lam_joint_reading lam_describe_joint(const lam_joints *joints, int index) {
  const lam_joint_state *state = &joints->states.items[index];
  const int *ends = joints->keys.items[index].body;
  const lam_body_state *a = lam_joined_body(joints->bodies, ends[0]);
  const lam_body_state *b = lam_joined_body(joints->bodies, ends[1]);
  lam_joint_reading now = {.type = state->type,
                           .bodies = {ends[0] == LAM_NONE ? (lam_body){0} : lam_body_id(joints->bodies, ends[0]),
                                      lam_body_id(joints->bodies, ends[1])},
                           .anchors = {anchor_of(joints, index, 0), anchor_of(joints, index, 1)},
                           .axis = vec_rotate(a->rotation, state->axis),
                           .angle = b->angle - a->angle - state->angle,
                           .spin = b->spin - a->spin,
                           .force = {state->force[0], state->force[1]},
                           .torque = state->torque};
  lam_vec2 apart = vec_sub(now.anchors[1], now.anchors[0]);
  if (state->type == LAM_DISTANCE && vec_length(apart) > 0)
    now.axis = vec_scale(1 / vec_length(apart), apart);
  now.translation = vec_dot(apart, now.axis);
  lam_vec2 slip = vec_sub(vec_step(b->velocity, b->spin, vec_left(vec_sub(now.anchors[1], b->centre))),
                          vec_step(a->velocity, a->spin, vec_left(vec_sub(now.anchors[1], a->centre))));
  now.speed = vec_dot(slip, now.axis);
  return now;
}

lam_break_event lam_break_of(const lam_joints *joints, int index) {
  lam_joint_reading last = lam_describe_joint(joints, index);
  return (lam_break_event){
      lam_joint_id(joints, index),          {last.bodies[0], last.bodies[1]}, last.anchors[1], last.force, last.torque,
      joints->states.items[index].user_data};
}
