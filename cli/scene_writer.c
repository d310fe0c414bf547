// Makes the JSON of scenes and shapes, and lays it out as a file.
#include "scene_writer.h"

#include <string.h>

#include "lamina/joint.h"

// The levels of a file whose members each get a line.
enum { OPEN_LEVELS = 2 };

const char *const pose_key_names[POSE_KEY_COUNT] = {"position", "angle", "poses"};

json_t *scene_pose_value(pose_key key, const lam_pose *poses, int count) {
  if (key == KEY_POSITION)
    return numbers_value((double[]){poses->position.x, poses->position.y}, 2);
  if (key == KEY_ANGLE)
    return number_value(poses->angle);
  json_t *list = json_array();
  for (const lam_pose *pose = poses; pose < poses + count; pose++)
    list = append_value(list, numbers_value((double[]){pose->position.x, pose->position.y, pose->angle}, 3));
  return list;
}

static lam_vec2 vector_in(const json_t *pair) {
  return (lam_vec2){json_number_value(json_array_get(pair, 0)), json_number_value(json_array_get(pair, 1))};
}

bool scene_move_joint(json_t *joint, lam_pose from, lam_pose to) {
  static const char *const points[] = {"anchor", "second_anchor", "target"};
  if (from.position.x == to.position.x && from.position.y == to.position.y && from.angle == to.angle)
    return false;
  lam_pose turn = {{0, 0}, to.angle - from.angle}, move = {to.position, turn.angle};
  bool changed = false;
  for (size_t i = 0; i < sizeof points / sizeof *points; i++) {
    json_t *old = json_object_get(joint, points[i]);
    lam_vec2 offset = {vector_in(old).x - from.position.x, vector_in(old).y - from.position.y};
    changed |= old && json_object_set_new(joint, points[i], point_value(lam_pose_to_world(move, offset))) == 0;
  }
  const char *type = json_string_value(json_object_get(joint, "type"));
  json_t *axis = json_object_get(joint, "axis");
  lam_vec2 usual = lam_joint_defaults(strcmp(type, "wheel") == 0 ? LAM_WHEEL : LAM_PRISMATIC).axis;
  if (turn.angle != 0 && strstr("prismatic wheel rack", type) && !json_object_get(joint, "frames"))
    changed |=
        json_object_set_new(joint, "axis", point_value(lam_pose_to_world(turn, axis ? vector_in(axis) : usual))) == 0;
  return changed;
}

json_t *scene_rings(lam_rings rings) {
  json_t *list = json_array();
  const lam_vec2 *point = rings.points;
  for (int i = 0; i < rings.count; i++) {
    json_t *ring = json_array();
    for (int j = 0; j < rings.sizes[i]; j++)
      ring = append_value(ring, point_value(*point++));
    list = append_value(list, ring);
  }
  return json_pack("{so}", "rings", list);
}

json_t *scene_outline(const lam_shape *shape) {
  lam_vec2 centre = lam_shape_centroid(shape);
  if (lam_shape_circle_radius(shape) > 0 && centre.x == 0 && centre.y == 0)
    return json_pack("{so}", "circle", number_value(lam_shape_circle_radius(shape)));
  return scene_rings(lam_shape_rings(shape));
}

json_t *scene_art_file(const char *path, double height, bool keep_background) {
  return json_pack("{ss so so*}", "file", path, "height", number_value(height), "keep_background",
                   keep_background ? json_true() : NULL);
}

json_t *scene_lettering(const char *characters, const char *font, double size) {
  return json_pack("{ss ss* so}", "text", characters, "font", font, "size", number_value(size));
}

json_t *scene_static_body(json_t *name, json_t *shape, bool hidden) {
  return json_pack("{so ss so so*}", "name", name, "type", "static", "shape", shape, "hidden",
                   hidden ? json_true() : NULL);
}

json_t *scene_dynamic_body(json_t *name, json_t *shape, lam_pose pose, double restitution, double enter) {
  return json_pack("{so so so so so so*}", "name", name, "shape", shape, pose_key_names[KEY_POSITION],
                   scene_pose_value(KEY_POSITION, &pose, 1), pose_key_names[KEY_ANGLE],
                   scene_pose_value(KEY_ANGLE, &pose, 1), "restitution", number_value(restitution), "enter",
                   enter > 0 ? number_value(enter) : NULL);
}

json_t *scene_root(int steps, json_t *shapes, json_t *bodies) {
  return json_pack("{si si so so}", "lamina", 1, "steps", steps, "shapes", shapes, "bodies", bodies);
}

// jansson indents every level or none, which would give each coordinate a line or the whole file one.
static bool write_level(json_t *value, int level, FILE *stream) {
  size_t count = json_object_size(value) + json_array_size(value);
  if (level == OPEN_LEVELS || count == 0)
    return print_value(value, stream);
  void *member = json_object_iter(value);
  const char *brackets = member ? "{}" : "[]";
  bool written = true;
  for (size_t i = 0; i < count && written; i++, member = json_object_iter_next(value, member)) {
    fprintf(stream, "%c\n%*s", i ? ',' : brackets[0], 2 * level + 2, "");
    if (member) {
      json_t *key = json_string(json_object_iter_key(member));
      written = print_value(key, stream);
      fputs(": ", stream);
      json_decref(key);
    }
    written =
        written && write_level(member ? json_object_iter_value(member) : json_array_get(value, i), level + 1, stream);
  }
  fprintf(stream, "\n%*s%c", 2 * level, "", brackets[1]);
  return written;
}

bool scene_write(json_t *root, FILE *stream) {
  bool written = write_level(root, 0, stream);
  fputc('\n', stream);
  json_decref(root);
  return written;
}
