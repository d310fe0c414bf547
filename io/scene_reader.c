// From a scene file's JSON to a world.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "file.h"
#include "joint_reader.h"
#include "scene_state.h"
#include "shape_reader.h"
#include "spelling.h"

enum { FORMAT_VERSION = 1, DEFAULT_STEPS = 600, MAX_BODIES = 2000000 };
#define DEFAULT_DT (1.0 / 60)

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

static lam_pose read_pose(const lam_node *object) {
  lam_pose pose;
  pose.position = lam_node_vector(lam_node_member(object, "position"), (lam_vec2){0, 0});
  pose.angle = lam_node_number(lam_node_member(object, "angle"), LAM_ANY_NUMBER, 0);
  return pose;
}

static void read_part(lam_world *world, lam_shape_reader *shapes, lam_node node, lam_body body,
                      const lam_body_def *owner) {
  static const char *const keys[] = {"shape",    "position",    "angle",         "density",
                                     "friction", "restitution", "surface_speed", "rolling_resistance",
                                     "filter",   "sensor",      "one_way",       "contact_events",
                                     NULL};
  if (!lam_node_check_object(node, keys) || !lam_node_require(node, "shape"))
    return;
  lam_part_def def = lam_part_defaults();
  def.shape = lam_shape_reader_get(shapes, lam_node_member(&node, "shape"));
  def.pose = read_pose(&node);
  def.material = read_material(&node, owner->material);
  def.filter = read_filter(lam_node_member(&node, "filter"), owner->filter);
  def.sensor = lam_node_flag(lam_node_member(&node, "sensor"), owner->sensor);
  def.contact_events = lam_node_flag(lam_node_member(&node, "contact_events"), owner->contact_events);
  def.one_way = lam_node_vector(lam_node_member(&node, "one_way"), owner->one_way);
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
  def.one_way = lam_node_vector(lam_node_member(node, "one_way"), def.one_way);
  def.velocity = lam_node_vector(lam_node_member(node, "velocity"), def.velocity);
  def.spin = lam_node_number(lam_node_member(node, "spin"), LAM_ANY_NUMBER, def.spin);
  def.linear_damping = lam_node_number(lam_node_member(node, "linear_damping"), LAM_NOT_NEGATIVE, def.linear_damping);
  def.angular_damping =
      lam_node_number(lam_node_member(node, "angular_damping"), LAM_NOT_NEGATIVE, def.angular_damping);
  def.gravity_scale = lam_node_number(lam_node_member(node, "gravity_scale"), LAM_ANY_NUMBER, def.gravity_scale);
  def.lock_rotation = lam_node_flag(lam_node_member(node, "lock_rotation"), def.lock_rotation);
  if (def.type == LAM_STATIC && (def.velocity.x != 0 || def.velocity.y != 0 || def.spin != 0))
    lam_node_fail(lam_node_member(node, def.spin != 0 ? "spin" : "velocity"),
                  "a static body cannot move; make its type \"kinematic\"");
  return def;
}

// Those from index PLAIN_KEYS on may also be given for one element of a split body.
static const char *const body_keys[] = {"shape",
                                        "parts",
                                        "split",
                                        "elements",

                                        "name",
                                        "type",
                                        "position",
                                        "angle",
                                        "velocity",
                                        "spin",
                                        "density",
                                        "friction",
                                        "restitution",
                                        "linear_damping",
                                        "angular_damping",
                                        "gravity_scale",
                                        "lock_rotation",
                                        "colour",
                                        "surface_speed",
                                        "rolling_resistance",
                                        "filter",
                                        "sensor",
                                        "one_way",
                                        "contact_events",
                                        NULL};
enum { PLAIN_KEYS = 4 };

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

static void create_body(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const lam_shape *shape,
                        const char *default_name) {
  lam_node parts = lam_node_member(&node, "parts");
  lam_body_def def = read_body_def(&node);
  def.shape = shape;
  if (!lam_node_ok(node))
    return;

  lam_world *world = scene->world;
  lam_body body = lam_body_create(world, &def);
  if (!lam_body_exists(world, body))
    lam_node_blame(node, lam_world_error(world));
  for (size_t i = 0; i < json_array_size(parts.value) && lam_node_ok(node); i++)
    read_part(world, shapes, lam_node_element(&parts, i), body, &def);
  // The file gives the velocity of the final centre of mass, which each added part has moved.
  if (parts.value && def.type != LAM_STATIC && lam_body_set_velocity(world, body, def.velocity) != LAM_OK)
    lam_node_blame(node, lam_world_error(world));
  name_body(scene, node, body, default_name);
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

static void create_element(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const char *prefix,
                           lam_element element, int index) {
  lam_node table = lam_node_member(&node, "elements"), own = lam_node_member(&table, element.name);
  lam_node merged = own.value ? own : node;
  merged.value = json_copy(node.value);
  json_object_del(merged.value, "name");
  json_t *name = name_element(scene, prefix, element, index);
  if (!name || !merged.value || (own.value && json_object_update(merged.value, own.value) != 0))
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
    lam_node_check_object(lam_node_member(&table, spelling.word), body_keys + PLAIN_KEYS);
  }
}

static void split_body(lam_scene *scene, lam_shape_reader *shapes, lam_node node, const char *default_name) {
  if (json_object_get(node.value, "parts"))
    lam_node_fail(node, "a body that is split cannot have \"parts\"");
  lam_node_require(node, "shape");
  const char *prefix = lam_node_text(lam_node_member(&node, "name"), default_name);
  lam_art_options options = lam_art_defaults();
  options.split = options.looks = true;
  lam_art *art = lam_shape_reader_art(shapes, lam_node_member(&node, "shape"), &options);
  check_elements(lam_node_member(&node, "elements"), art);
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
  if (parts.value)
    lam_node_check_array(parts, "a list of parts");
  if (json_array_size(parts.value) == 0)
    lam_node_require(node, "shape");
  create_body(scene, shapes, node, shape.value ? lam_shape_reader_get(shapes, shape) : NULL, default_name);
}

static void read_body(lam_scene *scene, lam_shape_reader *shapes, lam_node node) {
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

static void read_bodies(lam_scene *scene, lam_shape_reader *shapes, lam_node list) {
  if (!lam_node_check_array(list, "a list of bodies"))
    return;
  for (size_t i = 0; lam_node_ok(list); i++) {
    lam_node node = lam_node_element(&list, i);
    // The list stays in the tree if its key is spelled with escapes.
    node.value = node.value ? json_incref(node.value) : lam_document_next(list.document);
    if (!node.value)
      return;
    read_body(scene, shapes, node);
    json_decref(node.value);
  }
}

static lam_picture_style read_style(const lam_node *root) {
  lam_picture_style style = lam_picture_style_defaults();
  style.background = lam_node_colour(lam_node_member(root, "background"), style.background);
  lam_node view = lam_node_member(root, "view");
  double sides[4] = {0};
  lam_node_numbers(view, "[left, bottom, right, top]", LAM_ANY_NUMBER, sides, 4);
  if (view.value && (sides[0] >= sides[2] || sides[1] >= sides[3]))
    lam_node_fail(view, "expected [left, bottom, right, top], with left below right and bottom below top");
  style.view = (lam_bounds){{sides[0], sides[1]}, {sides[2], sides[3]}};
  return style;
}

static void create_world(lam_scene *scene, const lam_node *root, lam_world_def def) {
  def.gravity = lam_node_vector(lam_node_member(root, "gravity"), def.gravity);
  def.sleep = lam_node_flag(lam_node_member(root, "sleep"), def.sleep);
  def.bounce_threshold =
      lam_node_number(lam_node_member(root, "bounce_threshold"), LAM_NOT_NEGATIVE, def.bounce_threshold);
  def.hit_threshold = lam_node_number(lam_node_member(root, "hit_threshold"), LAM_NOT_NEGATIVE, def.hit_threshold);
  lam_error error;
  if (lam_world_def_check(&def, &error) != LAM_OK)
    lam_node_blame(*root, &error);
  scene->world = lam_node_ok(*root) ? lam_world_create(&def) : NULL;
  if (!scene->world)
    lam_node_out_of_memory(*root);
}

static void check_version(lam_node node) {
  double version = lam_node_number(node, LAM_ANY_NUMBER, FORMAT_VERSION);
  if (version > FORMAT_VERSION)
    lam_node_fail(node, "format version %g needs a newer Lamina; this is %s, which reads version %d", version,
                  LAM_VERSION, FORMAT_VERSION);
  else if (version != FORMAT_VERSION)
    lam_node_expected(node, "the format version, 1");
}

static void read_scene(lam_scene *scene, lam_node root, lam_world_def def) {
  static const char *const keys[] = {
      "lamina", "gravity", "dt",   "steps",      "sleep", "bounce_threshold", "hit_threshold", "shapes",
      "bodies", "joints",  "view", "background", NULL};
  // The version comes first, since it is the reason for a newer file's unknown keys.
  check_version(lam_node_member(&root, "lamina"));
  if (!lam_node_check_object(root, keys) || !lam_node_require(root, "bodies"))
    return;
  scene->dt = lam_node_number(lam_node_member(&root, "dt"), LAM_POSITIVE, DEFAULT_DT);
  scene->steps = (int)lam_node_number(lam_node_member(&root, "steps"), LAM_WHOLE_NUMBER, DEFAULT_STEPS);
  scene->style = read_style(&root);
  create_world(scene, &root, def);
  lam_shape_reader shapes = {0};
  lam_shape_reader_define(&shapes, lam_node_member(&root, "shapes"));
  read_bodies(scene, &shapes, lam_node_member(&root, "bodies"));
  if (lam_node_ok(root)) {
    lam_scene_set_paints(scene, shapes.paints);
    shapes.paints = NULL;
  }
  lam_shape_reader_close(&shapes);
  lam_read_joints(scene, lam_node_member(&root, "joints"));
}

lam_status lam_scene_parse(const char *path, const void *bytes, size_t size, const lam_world_def *def,
                           lam_scene **scene, lam_error *error) {
  if (scene)
    *scene = NULL;
  if (!path || !bytes || !scene)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path, the bytes and the place for the scene must not be NULL");
  lam_status status = lam_file_check_size(path, size, error);
  if (status != LAM_OK)
    return status;
  lam_scene *result = calloc(1, sizeof *result);
  if (!result)
    return lam_io_out_of_memory(error);
  if (lam_scene_is_saved(bytes, size)) {
    status = lam_scene_resume(result, path, bytes, size, def, error);
  } else {
    lam_document document;
    lam_document_open(&document, path, bytes, size, "bodies");
    read_scene(result, lam_node_root(&document), def ? *def : lam_world_defaults());
    status = lam_document_close(&document, error);
  }
  if (status == LAM_OK)
    *scene = result;
  else
    lam_scene_destroy(result);
  return status;
}

lam_status lam_scene_read(const char *path, const lam_world_def *def, lam_scene **scene, lam_error *error) {
  if (scene)
    *scene = NULL;
  if (!path || !scene)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path and the place for the scene must not be NULL");
  lam_file file;
  lam_status status = lam_file_read(path, &file, error);
  if (status == LAM_OK)
    status = lam_scene_parse(path, file.bytes, file.size, def, scene, error);
  free(file.bytes);
  return status;
}
