// The calls on joints.
#include "world/access.h"
#include "world/joints.h"
#include "world/pairs.h"
#include "world/parts.h"
#include "world/sleep.h"

#include <float.h>

static const char *const type_names[] = {"revolute", "prismatic", "distance", "weld", "wheel", "motor", "target"};

lam_joint_def lam_joint_defaults(lam_joint_type type) {
  lam_joint_def def = {.type = type,
                       .axis = {type != LAM_WHEEL, type == LAM_WHEEL},
                       .length = -1,
                       .max_force = INFINITY,
                       .break_force = INFINITY,
                       .break_torque = INFINITY,
                       .collide = type == LAM_TARGET};
  if (type == LAM_WHEEL || type == LAM_TARGET)
    def.spring = (lam_spring){type == LAM_WHEEL ? 4 : 5, 0.7, 0};
  return def;
}

bool lam_joint_exists(const lam_world *world, lam_joint joint) {
  return world && joint.index < (uint32_t)world->joints.keys.count && joint.generation % 2 &&
         world->joints.keys.items[joint.index].generation == joint.generation;
}

static lam_joint_state *read_joint(lam_world *world, const char *call, lam_joint joint) {
  return lam_joint_exists(world, joint) ? &world->joints.states.items[joint.index]
                                        : lam_refuse_stale(world, call, "joint", joint.index);
}

static lam_joint_state *edit_joint(lam_world *world, const char *call, lam_joint joint) {
  return lam_may_change(world, call) ? read_joint(world, call, joint) : NULL;
}

static bool refuse(lam_world *world, const char *call, const char *reason) {
  lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: %s", call, reason);
  return false;
}

static bool check_use(lam_world *world, const char *call, lam_joint_type type, bool misused, const char *what) {
  if (misused)
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: a %s joint has no %s", call, type_names[type], what);
  return !misused;
}

static bool check_settings(lam_world *world, const char *call, lam_joint_type type, const lam_joint_def *def) {
  bool whole = type == LAM_WELD || type == LAM_TARGET;
  return lam_check_number(world, call, "length", def->length) &&
         lam_check_number(world, call, "limit.lower", def->limit.lower) &&
         lam_check_range(world, call, "limit.upper", def->limit.upper,
                         type == LAM_DISTANCE ? lam_max(def->limit.lower, 0) : def->limit.lower, LAM_LARGEST) &&
         lam_check_number(world, call, "motor.speed", def->motor.speed) &&
         lam_check_range(world, call, "motor.strength", def->motor.strength, 0, INFINITY) &&
         lam_check_range(world, call, "spring.hertz", def->spring.hertz, 0, LAM_LARGEST) &&
         lam_check_range(world, call, "spring.damping_ratio", def->spring.damping_ratio, 0, LAM_LARGEST) &&
         lam_check_number(world, call, "spring.rest", def->spring.rest) &&
         lam_check_vector(world, call, "velocity", def->velocity) &&
         lam_check_range(world, call, "max_force", def->max_force, 0, INFINITY) &&
         lam_check_range(world, call, "break_force", def->break_force, 0, INFINITY) &&
         lam_check_range(world, call, "break_torque", def->break_torque, 0, INFINITY) &&
         check_use(world, call, type, def->limit.enabled && (whole || type == LAM_MOTOR), "limit") &&
         check_use(world, call, type, def->motor.strength > 0 && whole, "motor") &&
         check_use(world, call, type, (def->velocity.x != 0 || def->velocity.y != 0) && type != LAM_MOTOR,
                   "velocity") &&
         (type != LAM_TARGET || def->spring.hertz > 0 || refuse(world, call, "a target joint needs a spring"));
}

static bool check_def(lam_world *world, const char *call, const lam_joint_def *def) {
  if (!def)
    return refuse(world, call, "the definition is NULL");
  bool fixed = !def->bodies[0].index && !def->bodies[0].generation;
  return lam_check_range(world, call, "type", def->type, LAM_REVOLUTE, LAM_TARGET) &&
         (fixed || lam_read_body(world, call, def->bodies[0])) && lam_read_body(world, call, def->bodies[1]) &&
         (fixed || def->bodies[0].index != def->bodies[1].index || refuse(world, call, "both bodies are the same")) &&
         lam_check_vector(world, call, "anchor", def->anchor) &&
         lam_check_vector(world, call, "second_anchor", def->second_anchor) &&
         lam_check_vector(world, call, "axis", def->axis) &&
         (vec_length(def->axis) > 0 || refuse(world, call, "the axis is zero")) &&
         check_settings(world, call, def->type, def);
}

static void wake_bodies(lam_world *world, const lam_joint_key *key) {
  for (int side = 0; side < 2; side++)
    if (key->body[side] != LAM_NONE)
      lam_wake(world, key->body[side]);
}

// The side of a joint whose lists are likely the shorter.
static int quieter_side(const lam_world *world, const int bodies[2]) {
  return lam_joined_body(world, bodies[0])->type != LAM_DYNAMIC;
}

bool lam_joined_apart(const lam_world *world, int a, int b) {
  int bodies[2] = {a, b};
  int side = quieter_side(world, bodies);
  LAM_EACH_JOINT_END(world, bodies[side], end) {
    const lam_joint_key *key = &world->joints.keys.items[end / 2];
    if (!key->collide && key->body[!(end % 2)] == bodies[!side])
      return true;
  }
  return false;
}

// Drops the pairs between a joint's bodies, or has them looked for again.
static void review_pairs(lam_world *world, const int bodies[2]) {
  if (bodies[0] == LAM_NONE)
    return;
  int side = quieter_side(world, bodies);
  bool apart = lam_joined_apart(world, bodies[0], bodies[1]);
  LAM_EACH_PART(world, bodies[side], part) {
    if (!apart)
      lam_place_proxy(world, part);
    for (int end = world->parts.items[part].first_pair, next; apart && end != LAM_NONE; end = next) {
      next = world->pairs.items[end / 2].next[end % 2];
      if (world->keys.items[end / 2].body[!(end % 2)] == bodies[!side])
        lam_destroy_pair(world, end / 2);
    }
  }
}

static lam_vec2 anchor_of(const lam_world *world, int index, int side) {
  const lam_body_state *body = lam_joined_body(world, world->joints.keys.items[index].body[side]);
  return vec_add(body->centre, lam_arm_to(body, world->joints.states.items[index].anchor[side]));
}

static lam_vec2 to_local(const lam_body_state *body, lam_vec2 point) {
  return vec_add(body->mass.centre, vec_unrotate(body->rotation, vec_sub(point, body->centre)));
}

static float threshold(double value) { return value > FLT_MAX ? INFINITY : (float)value; }

static void take_settings(lam_world *world, int index, const lam_joint_def *def) {
  lam_joint_key *key = &world->joints.keys.items[index];
  lam_joint_state *joint = &world->joints.states.items[index];
  if (joint->type == LAM_DISTANCE)
    joint->length =
        def->length < 0 ? vec_length(vec_sub(anchor_of(world, index, 1), anchor_of(world, index, 0))) : def->length;
  joint->limit = def->limit;
  joint->motor = def->motor;
  joint->spring = def->spring;
  joint->velocity = def->velocity;
  joint->max_force = def->max_force;
  joint->break_force = threshold(def->break_force);
  joint->break_torque = threshold(def->break_torque);
  joint->user_data = def->user_data;
  lam_joint_key before = *key;
  lam_choose_ties(key, joint);
  for (int role = 0; role < LAM_TIE_ROLES; role++)
    if (!(key->roles >> role & 1))
      joint->impulse[role] = 0;
  world->joints.planted &= key->rigid == before.rigid;
  key->collide = def->collide;
  if (key->collide != before.collide)
    review_pairs(world, key->body);
  wake_bodies(world, key);
}

static bool reserve_joint(lam_world *world) {
  lam_joints *joints = &world->joints;
  int limit = joints->keys.count + 1;
  return lam_reserve(&world->heap, joints->keys, limit) && lam_reserve(&world->heap, joints->states, limit) &&
         lam_reserve(&world->heap, joints->active, limit);
}

lam_joint lam_joint_create(lam_world *world, const lam_joint_def *def) {
  if (!lam_may_change(world, __func__) || !check_def(world, __func__, def))
    return (lam_joint){0};
  if (!reserve_joint(world)) {
    lam_out_of_memory(world, __func__);
    return (lam_joint){0};
  }
  lam_joints *joints = &world->joints;
  int index = joints->free;
  if (index == LAM_NONE) {
    index = joints->keys.count++;
    joints->states.count = joints->keys.count;
    joints->keys.items[index] = (lam_joint_key){.next = {LAM_NONE}};
  }
  lam_joint_key *key = &joints->keys.items[index];
  joints->free = key->next[0];
  joints->count++;
  *key = (lam_joint_key){.generation = key->generation + 1, .first_tie = LAM_NONE, .fresh = true, .collide = true};
  for (int side = 0; side < 2; side++) {
    key->body[side] = def->bodies[side].generation ? (int)def->bodies[side].index : LAM_NONE;
    if (key->body[side] == LAM_NONE)
      continue;
    int *first = &world->bodies.items[key->body[side]].first_joint;
    key->next[side] = *first;
    *first = 2 * index + side;
  }
  const lam_body_state *a = lam_joined_body(world, key->body[0]);
  const lam_body_state *b = lam_joined_body(world, key->body[1]);
  joints->states.items[index] = (lam_joint_state){
      .type = def->type,
      .anchor = {to_local(a, def->anchor), to_local(b, def->type == LAM_DISTANCE ? def->second_anchor : def->anchor)},
      .axis = vec_unrotate(a->rotation, vec_scale(1 / vec_length(def->axis), def->axis)),
      .angle = b->angle - a->angle};
  take_settings(world, index, def);
  return (lam_joint){(uint32_t)index, key->generation};
}

void lam_remove_joint(lam_world *world, int index) {
  lam_joints *joints = &world->joints;
  lam_joint_key *key = &joints->keys.items[index];
  wake_bodies(world, key);
  for (int side = 0; side < 2; side++) {
    if (key->body[side] == LAM_NONE)
      continue;
    int *link = &world->bodies.items[key->body[side]].first_joint;
    while (*link != 2 * index + side)
      link = &joints->keys.items[*link / 2].next[*link % 2];
    *link = key->next[side];
  }
  if (!key->collide)
    review_pairs(world, key->body);
  joints->planted &= !key->rigid;
  *key = (lam_joint_key){.generation = key->generation + 1, .next = {joints->free}, .first_tie = LAM_NONE};
  joints->free = index;
  joints->count--;
}

lam_status lam_joint_destroy(lam_world *world, lam_joint joint) {
  if (!edit_joint(world, __func__, joint))
    return lam_failure(world);
  lam_remove_joint(world, (int)joint.index);
  return LAM_OK;
}

void lam_release_joints(lam_world *world) {
  lam_joints *j = &world->joints;
  void *arrays[] = {j->keys.items,   j->states.items, j->breaks.items,   j->trees.items, j->stems.items,
                    j->active.items, j->ties.items,   j->branches.items, j->braces.items};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
    lam_release(&world->heap, arrays[i]);
}

static lam_joint id_of(const lam_world *world, int index) {
  return (lam_joint){(uint32_t)index, world->joints.keys.items[index].generation};
}

int lam_world_joints(const lam_world *world, lam_joint *joints, int capacity) {
  if (!world)
    return 0;
  for (int i = 0, count = 0; joints && i < world->joints.keys.count && count < capacity; i++)
    if (world->joints.keys.items[i].generation % 2)
      joints[count++] = id_of(world, i);
  return world->joints.count;
}

int lam_body_joints(lam_world *world, lam_body body, lam_joint *joints, int capacity) {
  int count = 0;
  if (!lam_read_body(world, __func__, body))
    return 0;
  LAM_EACH_JOINT_END(world, body.index, end) {
    if (joints && count < capacity)
      joints[count] = id_of(world, end / 2);
    count++;
  }
  return count;
}

lam_joint_events lam_world_joint_events(const lam_world *world) {
  return world ? (lam_joint_events){world->joints.breaks.items, world->joints.breaks.count} : (lam_joint_events){0};
}

lam_joint_reading lam_joint_read(lam_world *world, lam_joint joint) {
  const lam_joint_state *state = read_joint(world, __func__, joint);
  if (!state)
    return (lam_joint_reading){0};
  const int *ends = world->joints.keys.items[joint.index].body;
  const lam_body_state *a = lam_joined_body(world, ends[0]);
  const lam_body_state *b = lam_joined_body(world, ends[1]);
  lam_joint_reading now = {
      .type = state->type,
      .bodies = {ends[0] == LAM_NONE ? (lam_body){0} : lam_body_id(world, ends[0]), lam_body_id(world, ends[1])},
      .anchors = {anchor_of(world, (int)joint.index, 0), anchor_of(world, (int)joint.index, 1)},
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

lam_joint_def lam_joint_settings(lam_world *world, lam_joint joint) {
  const lam_joint_state *state = read_joint(world, __func__, joint);
  if (!state)
    return (lam_joint_def){0};
  lam_joint_reading now = lam_joint_read(world, joint);
  return (lam_joint_def){state->type,
                         {now.bodies[0], now.bodies[1]},
                         now.anchors[0],
                         now.anchors[1],
                         now.axis,
                         state->length,
                         state->limit,
                         state->motor,
                         state->spring,
                         state->velocity,
                         state->max_force,
                         state->break_force,
                         state->break_torque,
                         world->joints.keys.items[joint.index].collide,
                         state->user_data};
}

bool lam_joint_is_sound(lam_world *world, int index) {
  lam_joint_def def = lam_joint_settings(world, id_of(world, index));
  // Anchors can be further apart than any length that may be given.
  def.length = 0;
  return check_settings(world, __func__, def.type, &def);
}

// Takes the settings of `def`, or else the joint's own with one of them changed.
static lam_status change(lam_world *world, const char *call, lam_joint joint, const lam_joint_def *def,
                         const lam_limit *limit, const lam_motor *motor, const lam_spring *spring) {
  const lam_joint_state *state = edit_joint(world, call, joint);
  if (!state)
    return lam_failure(world);
  lam_joint_def settings = def ? *def : lam_joint_settings(world, joint);
  settings.limit = limit ? *limit : settings.limit;
  settings.motor = motor ? *motor : settings.motor;
  settings.spring = spring ? *spring : settings.spring;
  if (!(def || limit || motor || spring || refuse(world, call, "the definition is NULL")) ||
      !check_settings(world, call, state->type, &settings))
    return lam_failure(world);
  take_settings(world, (int)joint.index, &settings);
  return LAM_OK;
}

lam_status lam_joint_set_settings(lam_world *world, lam_joint joint, const lam_joint_def *def) {
  return change(world, __func__, joint, def, NULL, NULL, NULL);
}
lam_status lam_joint_set_limit(lam_world *world, lam_joint joint, lam_limit limit) {
  return change(world, __func__, joint, NULL, &limit, NULL, NULL);
}
lam_status lam_joint_set_motor(lam_world *world, lam_joint joint, lam_motor motor) {
  return change(world, __func__, joint, NULL, NULL, &motor, NULL);
}
lam_status lam_joint_set_spring(lam_world *world, lam_joint joint, lam_spring spring) {
  return change(world, __func__, joint, NULL, NULL, NULL, &spring);
}

lam_status lam_joint_set_target(lam_world *world, lam_joint joint, lam_vec2 target) {
  lam_joint_state *state = edit_joint(world, __func__, joint);
  if (!state || !lam_check_vector(world, __func__, "target", target) ||
      !check_use(world, __func__, state->type, state->type != LAM_MOTOR && state->type != LAM_TARGET, "target"))
    return lam_failure(world);
  const lam_joint_key *key = &world->joints.keys.items[joint.index];
  state->anchor[0] = to_local(lam_joined_body(world, key->body[0]), target);
  wake_bodies(world, key);
  return LAM_OK;
}
