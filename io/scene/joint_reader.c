// Creates joints from the entries of a scene file.
#include "scene/joint_reader.h"

#include <math.h>

#include "lamina/joint.h"
#include "support/failure.h"

static lam_body read_end(lam_scene *scene, lam_node node) {
  const char *name = lam_node_text(node, "");
  int index = lam_scene_find_body(scene, name);
  if (index < 0)
    lam_node_fail(node, "no body is named \"%s\"", lam_excerpt_of_name(name).text);
  return lam_scene_body(scene, index);
}

// One name joins that body to the fixed world.
static void read_ends(lam_scene *scene, lam_node list, lam_body bodies[2]) {
  size_t count = json_array_size(list.value);
  if (count < 1 || count > 2)
    lam_node_expected(list, "the names of two bodies, or of one that is joined to the world");
  for (size_t i = 0; i < count && lam_node_ok(list); i++)
    bodies[i + 2 - count] = read_end(scene, lam_node_element(&list, i));
}

static void read_spring(lam_node node, lam_spring *spring) {
  static const char *const keys[] = {"hertz", "damping_ratio", "rest", NULL};
  if (!node.value || !lam_node_check_object(node, keys) || !(spring->hertz > 0 || lam_node_require(node, "hertz")))
    return;
  spring->hertz = lam_node_number(lam_node_member(&node, "hertz"), LAM_NOT_NEGATIVE, spring->hertz);
  spring->damping_ratio =
      lam_node_number(lam_node_member(&node, "damping_ratio"), LAM_NOT_NEGATIVE, spring->damping_ratio);
  spring->rest = lam_node_number(lam_node_member(&node, "rest"), LAM_ANY_NUMBER, 0);
}

static void read_drives(const lam_node *joint, lam_joint_def *def) {
  static const char *const motor_keys[] = {"speed", "strength", NULL};
  lam_node limit = lam_node_member(joint, "limit"), motor = lam_node_member(joint, "motor");
  double ends[2] = {0, 0};
  lam_node_numbers(limit, "[lower, upper]", LAM_ANY_NUMBER, ends, 2);
  def->limit = (lam_limit){limit.value != NULL, ends[0], ends[1]};
  if (motor.value && lam_node_check_object(motor, motor_keys) && lam_node_require(motor, "strength")) {
    def->motor.speed = lam_node_number(lam_node_member(&motor, "speed"), LAM_ANY_NUMBER, 0);
    def->motor.strength = lam_node_number(lam_node_member(&motor, "strength"), LAM_NOT_NEGATIVE, 0);
  }
  read_spring(lam_node_member(joint, "spring"), &def->spring);
}

static void read_frames(const lam_node *joint, lam_joint_def *def) {
  lam_node list = lam_node_member(joint, "frames");
  def->local = list.value != NULL;
  if (def->local && json_array_size(list.value) != 2)
    lam_node_expected(list, "a frame on each body, [[x, y, angle], [x, y, angle]]");
  if (def->local && (json_object_get(joint->value, "anchor") || json_object_get(joint->value, "second_anchor")))
    lam_node_fail(list, "give frames or anchors, not both");
  for (size_t i = 0; def->local && i < 2 && lam_node_ok(list); i++) {
    double pose[3] = {0};
    lam_node_numbers(lam_node_element(&list, i), "[x, y, angle]", LAM_ANY_NUMBER, pose, 3);
    def->frames[i] = (lam_pose){{pose[0], pose[1]}, pose[2]};
  }
}

// A key that belongs to other types of joint would be ignored without a word.
static lam_node member_for(const lam_node *joint, const char *key, bool applies) {
  lam_node node = lam_node_member(joint, key);
  if (node.value && !applies)
    lam_node_fail(node, "a %s joint has no %s", lam_node_text(lam_node_member(joint, "type"), ""), key);
  return node;
}

static void read_joint(lam_scene *scene, lam_node node) {
  static const char *const types[] = {"revolute", "prismatic", "distance", "weld", "wheel", "motor",
                                      "target",   "filter",    "gear",     "rack", NULL};
  static const char *const keys[] = {
      "type",    "bodies", "anchor",   "second_anchor",  "axis",      "length",      "limit",
      "motor",   "spring", "velocity", "target",         "max_force", "break_force", "break_torque",
      "collide", "frames", "ratio",    "angular_spring", NULL};
  if (!lam_node_check_object(node, keys) || !lam_node_require(node, "type") || !lam_node_require(node, "bodies"))
    return;
  lam_joint_def def =
      lam_joint_defaults((lam_joint_type)lam_node_choice(lam_node_member(&node, "type"), types, LAM_REVOLUTE));
  read_ends(scene, lam_node_member(&node, "bodies"), def.bodies);
  read_frames(&node, &def);
  bool rod = def.type == LAM_DISTANCE, driven = def.type == LAM_MOTOR || def.type == LAM_TARGET;
  bool apart = rod || def.type == LAM_GEAR || def.type == LAM_RACK;
  bool slides = def.type == LAM_PRISMATIC || def.type == LAM_WHEEL || def.type == LAM_RACK;
  if (!lam_node_ok(node) || (apart && !def.local && !def.bodies[0].generation && !lam_node_require(node, "anchor")))
    return;
  lam_world *world = lam_scene_world(scene);
  lam_vec2 centre = lam_body_centre(world, def.bodies[1]);
  def.anchor = lam_node_vector(lam_node_member(&node, "anchor"),
                               apart && def.bodies[0].generation ? lam_body_centre(world, def.bodies[0]) : centre);
  def.second_anchor = lam_node_vector(member_for(&node, "second_anchor", apart), centre);
  def.axis = lam_node_vector(member_for(&node, "axis", slides), def.axis);
  def.length = lam_node_number(member_for(&node, "length", rod), LAM_NOT_NEGATIVE, def.length);
  def.ratio = lam_node_number(member_for(&node, "ratio", def.type == LAM_GEAR), LAM_ANY_NUMBER, def.ratio);
  read_drives(&node, &def);
  lam_node angular_spring = member_for(&node, "angular_spring", def.type == LAM_WELD || def.type == LAM_MOTOR);
  def.separate_springs = angular_spring.value != NULL;
  read_spring(angular_spring, &def.angular_spring);
  def.velocity = lam_node_vector(lam_node_member(&node, "velocity"), def.velocity);
  def.max_force = lam_node_number(member_for(&node, "max_force", driven), LAM_NOT_NEGATIVE, INFINITY);
  def.break_force = lam_node_number(lam_node_member(&node, "break_force"), LAM_NOT_NEGATIVE, INFINITY);
  def.break_torque = lam_node_number(lam_node_member(&node, "break_torque"), LAM_NOT_NEGATIVE, INFINITY);
  def.collide = lam_node_flag(lam_node_member(&node, "collide"), def.collide);
  lam_node target_node = member_for(&node, "target", driven);
  lam_vec2 target = lam_node_vector(target_node, def.anchor);
  if (!lam_node_ok(node))
    return;
  lam_joint joint = lam_joint_create(world, &def);
  if (!lam_joint_exists(world, joint) ||
      (driven && (target_node.value || !def.local) && lam_joint_set_target(world, joint, target) != LAM_OK))
    lam_node_blame(node, lam_world_error(world));
}

void lam_read_joints(lam_scene *scene, lam_node list) {
  if (!list.value || !lam_node_check_array(list, "a list of joints"))
    return;
  for (size_t i = 0; i < json_array_size(list.value) && lam_node_ok(list); i++)
    read_joint(scene, lam_node_element(&list, i));
}
