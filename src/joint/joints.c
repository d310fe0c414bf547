// The lives and settings of joints.
#include "joint/joints.h"

void lam_start_joints(lam_joints *joints, lam_islands *islands) {
  *joints = (lam_joints){.context = islands->context, .bodies = islands->bodies, .islands = islands, .free = LAM_NONE};
}

void lam_release_joints(lam_heap *heap, lam_joints *joints) {
  lam_release_all(heap, joints->keys.items, joints->states.items, joints->first_ends.items, joints->breaks.items,
                  joints->active.items, joints->constraints.items);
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
  for (int side = 0; side < 2; side++) {
    key->body[side] = def->bodies[side].generation ? (int)def->bodies[side].index : LAM_NONE;
    if (key->body[side] == LAM_NONE)
      continue;
    int *first = &joints->first_ends.items[key->body[side]];
    key->next[side] = *first;
    *first = 2 * index + side;
  }
  const lam_body_state *a = lam_joined_body(joints->bodies, key->body[0]);
  const lam_body_state *b = lam_joined_body(joints->bodies, key->body[1]);
  joints->states.items[index] = (lam_joint_state){
      .type = def->type,
      .anchor = {to_local(a, def->anchor), to_local(b, def->type == LAM_DISTANCE ? def->second_anchor : def->anchor)},
      .axis = vec_unrotate(a->rotation, vec_scale(1 / vec_length(def->axis), def->axis)),
      .angle = b->angle - a->angle};
  return index;
}

void lam_free_joint_slot(lam_joints *joints, int index) {
  lam_joint_key *key = &joints->keys.items[index];
  for (int side = 0; side < 2; side++) {
    if (key->body[side] == LAM_NONE)
      continue;
    int *link = &joints->first_ends.items[key->body[side]];
    while (*link != 2 * index + side)
      link = &joints->keys.items[*link / 2].next[*link % 2];
    *link = key->next[side];
  }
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
