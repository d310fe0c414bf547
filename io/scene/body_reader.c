// Creates bodies and their parts from the entries of a scene file.
#include "scene/body_reader.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/cut.h"
#include "scene/look_reader.h"
#include "scene/spelling.h"
#include "support/failure.h"

enum { MAX_BODIES = 2000000 };

static lam_material read_material(const lam_node *object, lam_material material) {
  material.density = lam_node_number(lam_node_member(object, "density"), LAM_NOT_NEGATIVE, material.density);
  material.friction = lam_node_number(lam_node_member(object, "friction"), LAM_NOT_NEGATIVE, material.friction);
  material.restitution = lam_node_number(lam_node_member(object, "restitution"), LAM_FRACTION, material.restitution);
  material.surface_speed =
      lam_node_number(lam_node_member(object, "surface_speed"), LAM_ANY_NUMBER, material.surface_speed);
  material.rolling_resistance =
      lam_node_number(lam_node_member(object, "rolling_resistance"), LAM_NOT_NEGATIVE, material.rolling_resistance);
  return material;
}

// Layers are listed by number, since a JSON number cannot hold 64 bits.
static uint64_t read_layers(lam_node list, uint64_t fallback) {
  if (!list.value || !lam_node_check_array(list, "a list of layers"))
    return fallback;
  uint64_t bits = 0;
  for (size_t i = 0; i < json_array_size(list.value); i++) {
    lam_node node = lam_node_element(&list, i);
    double layer = lam_node_number(node, LAM_ANY_NUMBER, 0);
    if (layer < 0 || layer > 63 || layer != (int)layer)
      lam_node_expected(node, "a layer from 0 to 63");
    else
      bits |= UINT64_C(1) << (int)layer;
  }
  return bits;
}

static lam_filter read_filter(lam_node node, lam_filter filter) {
  static const char *const keys[] = {"category", "mask", "group", NULL};
  if (!node.value || !lam_node_check_object(node, keys))
    return filter;
  filter.category = read_layers(lam_node_member(&node, "category"), filter.category);
  filter.mask = read_layers(lam_node_member(&node, "mask"), filter.mask);
  lam_node group_node = lam_node_member(&node, "group");
  double group = lam_node_number(group_node, LAM_ANY_NUMBER, filter.group);
  if (group < INT32_MIN || group > INT32_MAX || group != (int32_t)group)
    lam_node_expected(group_node, "a whole number from -2147483648 to 2147483647");
  else
    filter.group = (int32_t)group;
  return filter;
}

static lam_fluid read_fluid(lam_node node, lam_fluid fluid) {
  static const char *const keys[] = {"density", "drag", "current", NULL};
  if (!node.value || !lam_node_check_object(node, keys))
    return fluid;
  fluid.density = lam_node_number(lam_node_member(&node, "density"), LAM_POSITIVE, 1);
  fluid.drag = lam_node_number(lam_node_member(&node, "drag"), LAM_NOT_NEGATIVE, fluid.drag);
  fluid.current = lam_node_vector(lam_node_member(&node, "current"), fluid.current);
  return fluid;
}

static lam_pose read_pose(const lam_node *object) {
  lam_pose pose;
  pose.position = lam_node_vector(lam_node_member(object, "position"), (lam_vec2){0, 0});
  pose.angle = lam_node_number(lam_node_member(object, "angle"), LAM_ANY_NUMBER, 0);
  return pose;
}

static void read_part(lam_world *world, lam_shape_reader *shapes, lam_node node, lam_body body,
                      const lam_body_def *owner) {
  static const char *const keys[] = {"shape",          "position",    "angle",         "density",
                                     "friction",       "restitution", "surface_speed", "rolling_resistance",
                                     "filter",         "sensor",      "one_way",       "fluid",
                                     "contact_events", "hit_events",  "pre_solve",     NULL};
  if (!lam_node_check_object(node, keys) || !lam_node_require(node, "shape"))
    return;
  lam_part_def def = lam_part_defaults();
  def.shape = lam_shape_reader_get(shapes, lam_node_member(&node, "shape"));
  def.pose = read_pose(&node);
  def.material = read_material(&node, owner->material);
  def.filter = read_filter(lam_node_member(&node, "filter"), owner->filter);
  def.sensor = lam_node_flag(lam_node_member(&node, "sensor"), owner->sensor);
  def.contact_events = lam_node_flag(lam_node_member(&node, "contact_events"), owner->contact_events);
  def.hit_events = lam_node_flag(lam_node_member(&node, "hit_events"), owner->hit_events);
  def.pre_solve = lam_node_flag(lam_node_member(&node, "pre_solve"), owner->pre_solve);
  def.one_way = lam_node_vector(lam_node_member(&node, "one_way"), owner->one_way);
  def.fluid = read_fluid(lam_node_member(&node, "fluid"), owner->fluid);
  if (lam_node_ok(node) && !lam_part_exists(world, lam_part_create(world, body, &def)))
    lam_node_blame(node, lam_world_error(world));
}

static lam_body_def read_body_def(const lam_node *node) {
  static const char *const types[] = {
      [LAM_DYNAMIC] = "dynamic", [LAM_KINEMATIC] = "kinematic", [LAM_STATIC] = "static", NULL};
  lam_body_def def = lam_body_defaults();
  lam_pose pose = read_pose(node);
  def.position = pose.position;
  def.angle = pose.angle;
  def.type = (lam_body_type)lam_node_choice(lam_node_member(node, "type"), types, LAM_DYNAMIC);
  def.material = read_material(node, def.material);
  def.filter = read_filter(lam_node_member(node, "filter"), def.filter);
  def.sensor = lam_node_flag(lam_node_member(node, "sensor"), def.sensor);
  def.contact_events = lam_node_flag(lam_node_member(node, "contact_events"), def.contact_events);
  def.hit_events = lam_node_flag(lam_node_member(node, "hit_events"), def.hit_events);
  def.pre_solve = lam_node_flag(lam_node_member(node, "pre_solve"), def.pre_solve);
  def.one_way = lam_node_vector(lam_node_member(node, "one_way"), def.one_way);
  def.fluid = read_fluid(lam_node_member(node, "fluid"), def.fluid);
  def.velocity = lam_node_vector(lam_node_member(node, "velocity"), def.velocity);
  def.spin = lam_node_number(lam_node_member(node, "spin"), LAM_ANY_NUMBER, def.spin);
  def.linear_damping = lam_node_number(lam_node_member(node, "linear_damping"), LAM_NOT_NEGATIVE, def.linear_damping);
  def.angular_damping =
      lam_node_number(lam_node_member(node, "angular_damping"), LAM_NOT_NEGATIVE, def.angular_damping);
  def.gravity_scale = lam_node_number(lam_node_member(node, "gravity_scale"), LAM_ANY_NUMBER, def.gravity_scale);
  def.lock_rotation = lam_node_flag(lam_node_member(node, "lock_rotation"), def.lock_rotation);
  def.lock_x = lam_node_flag(lam_node_member(node, "lock_x"), def.lock_x);
  def.lock_y = lam_node_flag(lam_node_member(node, "lock_y"), def.lock_y);
  def.asleep = lam_node_flag(lam_node_member(node, "asleep"), def.asleep);
  def.enabled = lam_node_flag(lam_node_member(node, "enabled"), def.enabled);
  def.can_sleep = lam_node_flag(lam_node_member(node, "can_sleep"), def.can_sleep);
  if (def.type == LAM_STATIC && (def.velocity.x != 0 || def.velocity.y != 0 || def.spin != 0))
    lam_node_fail(lam_node_member(node, def.spin != 0 ? "spin" : "velocity"),
                  "a static body cannot move; make its type \"kinematic\"");
  if (def.asleep && (def.type != LAM_DYNAMIC || def.velocity.x != 0 || def.velocity.y != 0 || def.spin != 0))
    lam_node_fail(lam_node_member(node, "asleep"), "only a dynamic body with no velocity or spin can start asleep");
  return def;
}

// These may also be given for one element of a split body.
#define PLAIN_KEYS                                                                                                     \
  "name", "type", "position", "angle", "velocity", "spin", "density", "friction", "restitution", "linear_damping",     \
      "angular_damping", "gravity_scale", "lock_rotation", "enabled", "can_sleep", "mass", "centre", "inertia",        \
      "colour", "surface_speed", "rolling_resistance", "filter", "sensor", "one_way", "fluid", "contact_events",       \
      "hit_events", "pre_solve", "lock_x", "lock_y", "asleep", "anchors", "hidden", "enter", "look"
static const char *const element_keys[] = {PLAIN_KEYS, NULL};
static const char *const body_keys[] = {"shape", PLAIN_KEYS, "parts", "split", "elements", "poses", NULL};

static void name_body(lam_scene *scene, lam_node node, lam_body body, const char *default_name) {
  lam_node name_node = lam_node_member(&node, "name");
  const char *name = lam_node_text(name_node, default_name);
  lam_colour colour = lam_node_colour(lam_node_member(&node, "colour"), LAM_COLOUR_DEFAULT);
  int other = lam_scene_find_body(scene, name);
  int source = other >= 0 ? scene->entries[other].source : 0;
  if (other >= 0 && name_node.value)
    lam_node_fail(name_node, "\"%s\" is already the name of bodies[%d]", lam_excerpt_of_name(name).text, source);
  else if (other >= 0)
    lam_node_fail(node, "its default name \"%s\" is already the name of bodies[%d]; give it another",
                  lam_excerpt_of_name(name).text, source);
  else if (!lam_scene_append(scene, body, name, colour))
    lam_node_out_of_memory(node);
}

// What the file leaves out follows from the parts, with the inertia in proportion to the mass.
static void read_mass(lam_world *world, lam_node node, lam_body body) {
  lam_node mass = lam_node_member(&node, "mass"), centre = lam_node_member(&node, "centre");
  lam_node inertia = lam_node_member(&node, "inertia");
  if (!mass.value && !centre.value && !inertia.value)
    return;
  lam_mass natural = lam_body_mass(world, body);
  if (natural.mass == 0 && !(mass.value && inertia.value))
    lam_node_fail(node, "a body with no density needs both \"mass\" and \"inertia\"");
  lam_mass given = {.mass = lam_node_number(mass, LAM_POSITIVE, natural.mass),
                    .centre = lam_node_vector(centre, natural.centre)};
  given.inertia = lam_node_number(inertia, LAM_POSITIVE, natural.inertia * (given.mass / natural.mass));
  if (lam_node_ok(node) && lam_body_override_mass(world, body, &given) != LAM_OK)
    lam_node_blame(node, lam_world_error(world));
}

static void read_anchors(lam_world *world, lam_node list, lam_body body) {
  if (!list.value || !lam_node_check_array(list, "a list of boxes"))
    return;
  size_t count = json_array_size(list.value);
  lam_bounds *anchors = calloc(count + 1, sizeof *anchors);
  if (!anchors)
    lam_node_out_of_memory(list);
  for (size_t i = 0; anchors && i < count && lam_node_ok(list); i++) {
    double sides[4] = {0};
    lam_node_numbers(lam_node_element(&list, i), "[least x, least y, most x, most y]", LAM_ANY_NUMBER, sides, 4);
    anchors[i] = (lam_bounds){{sides[0], sides[1]}, {sides[2], sides[3]}};
  }
  if (lam_node_ok(list) && lam_body_set_anchors(world, body, anchors, (int)count) != LAM_OK)
    lam_node_blame(list, lam_world_error(world));
  free(anchors);
}

// In steps. A time that rounding has put just past a step counts as that step.
static int read_wait(const lam_scene *scene, lam_node node, bool enabled) {
  lam_node enter = lam_node_member(&node, "enter");
  if (enter.value && !enabled)
    lam_node_fail(enter, "a body that is not enabled cannot enter");
  return (int)fmin(ceil(lam_node_number(enter, LAM_NOT_NEGATIVE, 0) / scene->dt - 1e-6), INT_MAX);
}

static void create_body(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const lam_shape *shape,
                        const char *default_name) {
  lam_node parts = lam_node_member(&node, "parts");
  lam_body_def def = read_body_def(&node);
  def.shape = shape;
  int wait = read_wait(scene, node, def.enabled);
  bool hidden = lam_node_flag(lam_node_member(&node, "hidden"), false);
  def.enabled &= wait == 0;
  if (!lam_node_ok(node))
    return;

  lam_world *world = scene->world;
  lam_body body = lam_body_create(world, &def);
  if (!lam_body_exists(world, body))
    lam_node_blame(node, lam_world_error(world));
  for (size_t i = 0; i < json_array_size(parts.value) && lam_node_ok(node); i++)
    read_part(world, shapes, lam_node_element(&parts, i), body, &def);
  read_mass(world, node, body);
  read_anchors(world, lam_node_member(&node, "anchors"), body);
  // The file gives the velocity of the final centre of mass, which its parts and mass may have moved.
  if (lam_node_ok(node) && def.type != LAM_STATIC && !def.asleep &&
      lam_body_set_velocity(world, body, def.velocity) != LAM_OK)
    lam_node_blame(node, lam_world_error(world));
  name_body(scene, node, body, default_name);
  if (lam_node_ok(node))
    lam_scene_stage(scene, scene->count - 1, hidden, wait);
  lam_read_look(scene, shapes, lam_node_member(&node, "look"));
}

// "PREFIX.id", with the element's index in place of an id that it lacks, or after one that is taken.
static json_t *name_element(const lam_scene *scene, const char *prefix, lam_element element, int index) {
  if (!element.name[0])
    return json_sprintf("%s.%d", prefix, index);
  json_t *name = json_sprintf("%s.%s", prefix, element.name);
  if (lam_scene_find_body(scene, json_string_value(name)) < 0)
    return name;
  json_decref(name);
  return json_sprintf("%s.%s.%d", prefix, element.name, index);
}

// Gives an element its pose from the entry's "poses", if there are any. Returns false if memory runs out.
static bool pose_element(lam_node node, int index, json_t *keys) {
  lam_node list = lam_node_member(&node, "poses");
  if (!list.value)
    return true;
  double pose[3] = {0};
  lam_node_numbers(lam_node_element(&list, (size_t)index), "[x, y, angle]", LAM_ANY_NUMBER, pose, 3);
  return json_object_update_new(keys, json_pack("{s[ff]sf}", "position", pose[0], pose[1], "angle", pose[2])) == 0;
}

static void create_element(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const char *prefix,
                           lam_element element, int index) {
  lam_node table = lam_node_member(&node, "elements"), own = lam_node_member(&table, element.name);
  lam_node merged = own.value ? own : node;
  merged.value = json_copy(node.value);
  json_object_del(merged.value, "name");
  json_t *name = name_element(scene, prefix, element, index);
  if (!name || !merged.value || (own.value && json_object_update(merged.value, own.value) != 0) ||
      !pose_element(node, index, merged.value))
    lam_node_out_of_memory(node);
  else
    create_body(scene, shapes, merged, element.shape, json_string_value(name));
  lam_shape_reader_keep_paint(shapes, node, element);
  json_decref(name);
  json_decref(merged.value);
}

static void check_elements(lam_node table, const lam_art *art) {
  if (table.value && !json_is_object(table.value))
    lam_node_expected(table, "an object of body keys by element id");
  for (void *item = json_object_iter(table.value); item && lam_node_ok(table);
       item = json_object_iter_next(table.value, item)) {
    lam_spelling spelling = {.word = json_object_iter_key(item)};
    int count = lam_art_element_count(art), i = 0;
    for (; i < count && strcmp(lam_art_element(art, i).name, spelling.word) != 0; i++)
      lam_spelling_offer(&spelling, lam_art_element(art, i).name);
    if (i == count)
      lam_node_fail(table, "no top-level element has the id \"%s\"; the nearest is \"%s\"",
                    lam_excerpt_of_name(spelling.word).text,
                    lam_excerpt_of_name(spelling.nearest ? spelling.nearest : "").text);
    lam_node_check_object(lam_node_member(&table, spelling.word), element_keys);
  }
}

static void split_body(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const char *default_name) {
  if (json_object_get(node.value, "parts"))
    lam_node_fail(node, "a body that is split cannot have \"parts\"");
  lam_node_require(node, "shape");
  const char *prefix = lam_node_text(lam_node_member(&node, "name"), default_name);
  lam_art *art = lam_shape_reader_art(shapes, lam_node_member(&node, "shape"), true);
  scene->splits_art |= art && art->sources.count > 0;
  check_elements(lam_node_member(&node, "elements"), art);
  lam_node poses = lam_node_member(&node, "poses");
  if (poses.value && json_array_size(poses.value) != (size_t)lam_art_element_count(art))
    lam_node_fail(poses, "expected a list of %d poses, one for each element", lam_art_element_count(art));
  if (scene->count > MAX_BODIES - lam_art_element_count(art))
    lam_node_fail(node, "over the limit of %d bodies", MAX_BODIES);
  for (int i = 0; i < lam_art_element_count(art) && lam_node_ok(node); i++)
    create_element(scene, shapes, node, prefix, lam_art_element(art, i), i);
  lam_art_destroy(art);
}

static void read_whole_body(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const char *default_name) {
  lam_node shape = lam_node_member(&node, "shape"), parts = lam_node_member(&node, "parts");
  if (json_object_get(node.value, "elements"))
    lam_node_fail(node, "\"elements\" needs \"split\": true");
  if (json_object_get(node.value, "poses"))
    lam_node_fail(node, "\"poses\" needs \"split\": true");
  if (parts.value)
    lam_node_check_array(parts, "a list of parts");
  if (!parts.value)
    lam_node_require(node, "shape");
  create_body(scene, shapes, node, shape.value ? lam_shape_reader_get(shapes, shape) : NULL, default_name);
}

void lam_read_body_entry(lam_scene *scene, lam_shape_reader *shapes, lam_node node) {
  if (!lam_node_check_object(node, body_keys))
    return;
  char default_name[32];
  (void)snprintf(default_name, sizeof default_name, "b%zu", node.index);
  int first = scene->count;
  bool split = lam_node_flag(lam_node_member(&node, "split"), false);
  (split ? split_body : read_whole_body)(scene, shapes, node, default_name);
  for (int i = first; i < scene->count; i++)
    scene->entries[i].source = (int)node.index;
}
