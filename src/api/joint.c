// The calls on joints.
#include "api/joint.h"

#include "world/access.h"
#include "world/edit.h"

static const char *const type_names[] = {"revolute", "prismatic", "distance", "weld", "wheel",
                                         "motor",    "target",    "filter",   "gear", "rack"};

lam_joint_def lam_joint_defaults(lam_joint_type type) {
  lam_joint_def def = {.type = type,
                       .axis = {type != LAM_WHEEL, type == LAM_WHEEL},
                       .length = -1,
                       .max_force = INFINITY,
                       .break_force = INFINITY,
                       .break_torque = INFINITY,
                       .collide = type == LAM_TARGET,
                       .ratio = 1};
  if (type == LAM_WHEEL || type == LAM_TARGET)
    def.spring = (lam_spring){type == LAM_WHEEL ? 4 : 5, 0.7, 0};
  return def;
}

bool lam_joint_exists(const lam_world *world, lam_joint joint) {
  return world && joint.index < (uint32_t)world->joints.keys.count && joint.generation % 2 &&
         world->joints.keys.items[joint.index].generation == joint.generation;
}

static const lam_joint_state *read_joint(lam_world *world, const char *call, lam_joint joint) {
  return lam_joint_exists(world, joint) ? &world->joints.states.items[joint.index]
                                        : lam_refuse_stale(world, call, "joint", joint.index);
}

static const lam_joint_state *edit_joint(lam_world *world, const char *call, lam_joint joint) {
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

static bool check_gear_and_springs(lam_world *world, const char *call, lam_joint_type type, const lam_joint_def *def) {
  return (type != LAM_GEAR || lam_check_range(world, call, "the size of ratio", fabs(def->ratio), 1e-6, 1e6)) &&
         lam_check_range(world, call, "angular_spring.hertz", def->angular_spring.hertz, 0, LAM_LARGEST) &&
         lam_check_range(world, call, "angular_spring.damping_ratio", def->angular_spring.damping_ratio, 0,
                         LAM_LARGEST) &&
         lam_check_number(world, call, "angular_spring.rest", def->angular_spring.rest) &&
         check_use(world, call, type,
                   (def->separate_springs || def->angular_spring.hertz > 0) && type != LAM_WELD && type != LAM_MOTOR,
                   "angular spring") &&
         check_use(world, call, type, def->spring.hertz > 0 && type >= LAM_FILTER, "spring");
}

static bool check_settings(lam_world *world, const char *call, lam_joint_type type, const lam_joint_def *def) {
  bool whole = type == LAM_WELD || type >= LAM_TARGET;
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
         check_gear_and_springs(world, call, type, def) &&
         (type != LAM_TARGET || def->spring.hertz > 0 || refuse(world, call, "a target joint needs a spring"));
}

static lam_pose pose_of(lam_world *world, lam_body body) {
  return body.generation ? lam_body_pose(world, body) : (lam_pose){0};
}

// A pinion whose axle is on the rack's line would have no radius.
static bool check_pinion(lam_world *world, const char *call, lam_joint_def def) {
  if (def.type == LAM_RACK && def.local) {
    lam_pose first = pose_of(world, def.bodies[0]);
    def.anchor = lam_pose_to_world(first, def.frames[0].position);
    def.second_anchor = lam_pose_to_world(pose_of(world, def.bodies[1]), def.frames[1].position);
    def.axis = vec_rotate(lam_direction(first.angle + def.frames[0].angle), def.axis);
  }
  lam_vec2 apart = vec_sub(def.second_anchor, def.anchor);
  return def.type != LAM_RACK || fabs(vec_cross(def.axis, apart)) > 1e-9 * vec_length(def.axis) * vec_length(apart) ||
         refuse(world, call, "the second anchor of a rack joint is on its line");
}

static bool check_def(lam_world *world, const char *call, const lam_joint_def *def) {
  if (!def)
    return refuse(world, call, "the definition is NULL");
  bool fixed = !def->bodies[0].index && !def->bodies[0].generation;
  return lam_check_range(world, call, "type", def->type, LAM_REVOLUTE, LAM_RACK) &&
         (fixed || lam_read_body(world, call, def->bodies[0])) && lam_read_body(world, call, def->bodies[1]) &&
         (fixed || def->bodies[0].index != def->bodies[1].index || refuse(world, call, "both bodies are the same")) &&
         lam_check_vector(world, call, "anchor", def->anchor) &&
         lam_check_vector(world, call, "second_anchor", def->second_anchor) &&
         lam_check_vector(world, call, "axis", def->axis) &&
         (vec_length(def->axis) > 0 || refuse(world, call, "the axis is zero")) &&
         lam_check_pose(world, call, def->frames[0]) && lam_check_pose(world, call, def->frames[1]) &&
         check_pinion(world, call, *def) && check_settings(world, call, def->type, def);
}

lam_joint lam_joint_create(lam_world *world, const lam_joint_def *def) {
  if (!lam_may_change(world, __func__) || !check_def(world, __func__, def))
    return (lam_joint){0};
  int index = lam_take_joint_slot(&world->joints, def);
  if (index == LAM_NONE) {
    lam_out_of_memory(world, __func__);
    return (lam_joint){0};
  }
  lam_change_joint(world, index, def);
  return lam_joint_id(&world->joints, index);
}

lam_status lam_joint_destroy(lam_world *world, lam_joint joint) {
  if (!edit_joint(world, __func__, joint))
    return lam_failure(world);
  lam_remove_joint(world, (int)joint.index);
  return LAM_OK;
}

int lam_world_joints(const lam_world *world, lam_joint *joints, int capacity) {
  if (!world)
    return 0;
  for (int i = 0, count = 0; joints && i < world->joints.keys.count && count < capacity; i++)
    if (world->joints.keys.items[i].generation % 2)
      joints[count++] = lam_joint_id(&world->joints, i);
  return world->joints.count;
}

int lam_body_joints(lam_world *world, lam_body body, lam_joint *joints, int capacity) {
  int count = 0;
  if (!lam_read_body(world, __func__, body))
    return 0;
  LAM_EACH_JOINT_END(&world->joints, body.index, end) {
    if (joints && count < capacity)
      joints[count] = lam_joint_id(&world->joints, end / 2);
    count++;
  }
  return count;
}

lam_joint_events lam_world_joint_events(const lam_world *world) {
  return world ? (lam_joint_events){world->joints.breaks.items, world->joints.breaks.count} : (lam_joint_events){0};
}

lam_joint_reading lam_joint_read(lam_world *world, lam_joint joint) {
  return read_joint(world, __func__, joint) ? lam_describe_joint(&world->joints, (int)joint.index)
                                            : (lam_joint_reading){0};
}

lam_joint_def lam_joint_settings(lam_world *world, lam_joint joint) {
  const lam_joint_state *state = read_joint(world, __func__, joint);
  if (!state)
    return (lam_joint_def){0};
  lam_joint_reading now = lam_joint_read(world, joint);
  return (lam_joint_def){
      state->type,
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
      state->user_data,
      false,
      {{state->anchor[0], state->frame_angle}, {state->anchor[1], state->frame_angle - state->angle}},
      state->type == LAM_GEAR ? state->ratio : 1,
      state->separate_springs,
      state->angular_spring};
}

lam_status lam_joint_set_frames(lam_world *world, lam_joint joint, lam_pose first, lam_pose second) {
  const lam_joint_state *state = edit_joint(world, __func__, joint);
  if (!state || !lam_check_pose(world, __func__, first) || !lam_check_pose(world, __func__, second))
    return lam_failure(world);
  lam_joint_def def = lam_joint_settings(world, joint);
  def.local = true;
  def.frames[0] = first;
  def.frames[1] = second;
  def.axis = vec_unrotate(lam_direction(state->frame_angle), state->axis);
  if (!check_pinion(world, __func__, def))
    return lam_failure(world);
  lam_set_joint_frames(&world->joints, (int)joint.index, def.frames);
  lam_wake_joint(world, (int)joint.index);
  return LAM_OK;
}

bool lam_joint_is_sound(lam_world *world, int index) {
  lam_joint_def def = lam_joint_settings(world, lam_joint_id(&world->joints, index));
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
  lam_change_joint(world, (int)joint.index, &settings);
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
  const lam_joint_state *state = edit_joint(world, __func__, joint);
  if (!state || !lam_check_vector(world, __func__, "target", target) ||
      !check_use(world, __func__, state->type, state->type != LAM_MOTOR && state->type != LAM_TARGET, "target"))
    return lam_failure(world);
  lam_move_joint_target(&world->joints, (int)joint.index, target);
  lam_wake_joint(world, (int)joint.index);
  return LAM_OK;
}
