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

static void read_drives(const lam_node *joint, lam_joint_def *def) {
  static const char *const motor_keys[] = {"speed", "strength", NULL};
  static const char *const spring_keys[] = {"hertz", "damping_ratio", "rest", NULL};
  lam_node limit = lam_node_member(joint, "limit"), motor = lam_node_member(joint, "motor"),
           spring = lam_node_member(joint, "spring");
  double ends[2] = {0, 0};
  lam_node_numbers(limit, "[lower, upper]", LAM_ANY_NUMBER, ends, 2);
  def->limit = (lam_limit){limit.value != NULL, ends[0], ends[1]};
  if (motor.value && lam_node_check_object(motor, motor_keys) && lam_node_require(motor, "strength")) {
    def->motor.speed = lam_node_number(lam_node_member(&motor, "speed"), LAM_ANY_NUMBER, 0);
    def->motor.strength = lam_node_number(lam_node_member(&motor, "strength"), LAM_NOT_NEGATIVE, 0);
  }
  if (spring.value && lam_node_check_object(spring, spring_keys) &&
      (def->spring.hertz > 0 || lam_node_require(spring, "hertz"))) {
    def->spring.hertz = lam_node_number(lam_node_member(&spring, "hertz"), LAM_NOT_NEGATIVE, def->spring.hertz);
    def->spring.damping_ratio =
        lam_node_number(lam_node_member(&spring, "damping_ratio"), LAM_NOT_NEGATIVE, def->spring.damping_ratio);
    def->spring.rest = lam_node_number(lam_node_member(&spring, "rest"), LAM_ANY_NUMBER, 0);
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
  static const char *const types[] = {"revolute", "prismatic", "distance", "weld", "wheel", "motor", "target", NULL};
  static const char *const keys[] = {
      "type",   "bodies",   "anchor", "second_anchor", "axis",        "length",       "limit",   "motor",
      "spring", "velocity", "target", "max_force",     "break_force", "break_torque", "collide", NULL};
  if (!lam_node_check_object(node, keys) || !lam_node_require(node, "type") || !lam_node_require(node, "bodies"))
    return;
  lam_joint_def def =
      lam_joint_defaults((lam_joint_type)lam_node_choice(lam_node_member(&node, "type"), types, LAM_REVOLUTE));
  read_ends(scene, lam_node_member(&node, "bodies"), def.bodies);
  bool rod = def.type == LAM_DISTANCE, driven = def.type == LAM_MOTOR || def.type == LAM_TARGET;
  if (!lam_node_ok(node) || (rod && !def.bodies[0].generation && !lam_node_require(node, "anchor")))
    return;
  lam_world *world = lam_scene_world(scene);
  lam_vec2 centre = lam_body_centre(world, def.bodies[1]);
  def.anchor = lam_node_vector(lam_node_member(&node, "anchor"),
                               rod && def.bodies[0].generation ? lam_body_centre(world, def.bodies[0]) : centre);
  def.second_anchor = lam_node_vector(member_for(&node, "second_anchor", rod), centre);
  def.axis = lam_node_vector(member_for(&node, "axis", def.type == LAM_PRISMATIC || def.type == LAM_WHEEL), def.axis);
  def.length = lam_node_number(member_for(&node, "length", rod), LAM_NOT_NEGATIVE, def.length);
  read_drives(&node, &def);
  def.velocity = lam_node_vector(lam_node_member(&node, "velocity"), def.velocity);
  def.max_force = lam_node_number(member_for(&node, "max_force", driven), LAM_NOT_NEGATIVE, INFINITY);
  def.break_force = lam_node_number(lam_node_member(&node, "break_force"), LAM_NOT_NEGATIVE, INFINITY);
  def.break_torque = lam_node_number(lam_node_member(&node, "break_torque"), LAM_NOT_NEGATIVE, INFINITY);
  def.collide = lam_node_flag(lam_node_member(&node, "collide"), def.collide);
  lam_vec2 target = lam_node_vector(member_for(&node, "target", driven), def.anchor);
  if (!lam_node_ok(node))
    return;
  lam_joint joint = lam_joint_create(world, &def);
  if (!lam_joint_exists(world, joint) || (driven && lam_joint_set_target(world, joint, target) != LAM_OK))
    lam_node_blame(node, lam_world_error(world));
}

void lam_read_joints(lam_scene *scene, lam_node list) {
  if (!list.value || !lam_node_check_array(list, "a list of joints"))
    return;
  for (size_t i = 0; i < json_array_size(list.value) && lam_node_ok(list); i++)
    read_joint(scene, lam_node_element(&list, i));
}
