// Turns a scene's bodies into items, and the items' poses back into the scene.
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/cut.h"
#include "lamina/filter.h"
#include "lamina/joint.h"
#include "layout.h"
#include "scratch.h"

#define MOST_WEIGHT 1e15

static bool remove_sensors(lam_world *world, lam_body body) {
  int count = lam_body_parts(world, body, NULL, 0);
  lam_part *parts = calloc((size_t)count + 1, sizeof *parts);
  if (!parts)
    return complain("out of memory");
  lam_body_parts(world, body, parts, count);
  bool removed = true;
  for (int i = 0; i < count && removed; i++)
    removed = !lam_part_sensor(world, parts[i]) || lam_part_destroy(world, parts[i]) == LAM_OK;
  free(parts);
  return removed || complain("%s", lam_world_error(world)->message);
}

// Gives NULL for a body with no parts. A lone part is used as it is, so circles stay exact and shapes stay shared.
static bool find_shape(lam_world *world, lam_body body, lam_shape **shape) {
  lam_part first;
  int count = lam_body_parts(world, body, &first, 1);
  if (count == 0)
    return true;
  lam_pose pose = lam_part_pose(world, first);
  if (count > 1 || pose.position.x != 0 || pose.position.y != 0 || pose.angle != 0)
    return lam_shape_from_body(world, body, shape) == LAM_OK || complain("%s", lam_world_error(world)->message);
  *shape = lam_shape_retain(lam_part_shape(world, first));
  return true;
}

// Sets of jointed bodies. One more than the scene has stands for all that is fixed.
typedef struct linkage {
  int *leaders, *sizes;
  int fixed;
} linkage;

static int leader_of(const linkage *links, int body) {
  while (links->leaders[body] != body)
    body = links->leaders[body] = links->leaders[links->leaders[body]];
  return body;
}

static void link_bodies(const linkage *links, int first, int second) {
  int a = leader_of(links, first), b = leader_of(links, second);
  if (a != b)
    links->sizes[MIN(a, b)] += links->sizes[MAX(a, b)];
  links->leaders[MAX(a, b)] = MIN(a, b);
}

static void link_joints(lam_scene *scene, const linkage *links) {
  lam_world *world = lam_scene_world(scene);
  g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL); // A place in `leaders`, by a joint's index.
  for (int i = 0; i < links->fixed; i++) {
    lam_body body = lam_scene_body(scene, i);
    int count = lam_body_joints(world, body, NULL, 0);
    g_autofree lam_joint *joints = scratch((size_t)count, sizeof(lam_joint));
    lam_body_joints(world, body, joints, count);
    for (int j = 0; j < count; j++) {
      lam_joint_reading joint = lam_joint_read(world, joints[j]);
      void *key = GUINT_TO_POINTER(joints[j].index); // NOLINT(performance-no-int-to-ptr)
      const int *other = joint.bodies[0].generation ? g_hash_table_lookup(indices, key) : &links->leaders[links->fixed];
      if (other && joint.type != LAM_FILTER)
        link_bodies(links, i, (int)(other - links->leaders));
      g_hash_table_insert(indices, key, &links->leaders[i]);
    }
  }
}

static bool is_fixed(lam_world *world, lam_body body) {
  return lam_body_type_of(world, body) != LAM_DYNAMIC ||
         (lam_body_x_locked(world, body) && lam_body_y_locked(world, body));
}

static bool find_linkage(const layout *plan, const linkage *links) {
  lam_scene *scene = plan->text.scene;
  for (int i = 0; i <= links->fixed; i++)
    links->leaders[i] = i, links->sizes[i] = 1;
  link_joints(scene, links);
  for (int i = 0; i < links->fixed; i++)
    if (is_fixed(lam_scene_world(scene), lam_scene_body(scene, i)) ||
        g_strcmp0(lam_scene_body_name(scene, i), plan->options.sheet) == 0)
      link_bodies(links, i, links->fixed);
  for (int i = 0; i < plan->options.pin_count; i++) {
    int body = lam_scene_find_body(scene, plan->options.pins[i]);
    if (body < 0)
      return complain("--pin: no body is called \"%s\"", plan->options.pins[i]);
    link_bodies(links, body, links->fixed);
  }
  return true;
}

// Takes over the other's shape.
static bool unite(lam_item *item, lam_item other) {
  lam_shape *both = NULL;
  lam_error error;
  double area = lam_shape_area(other.shape), before = item->shape ? lam_shape_area(item->shape) : 0;
  lam_status status = lam_shape_union(other.shape, other.pose, item->shape ? item->shape : other.shape,
                                      item->shape ? item->pose : other.pose, &both, &error);
  lam_shape_release(item->shape);
  lam_shape_release(other.shape);
  *item = (lam_item){.shape = both,
                     .weight = (item->weight * before + other.weight * area) / (before + area),
                     .lock_rotation = item->lock_rotation || other.lock_rotation};
  return status == LAM_OK || complain("%s", error.message);
}

static bool take_body(layout *plan, const linkage *links, int index) {
  lam_world *world = lam_scene_world(plan->text.scene);
  lam_body body = lam_scene_body(plan->text.scene, index);
  bool contains = g_strcmp0(lam_scene_body_name(plan->text.scene, index), plan->options.sheet) == 0;
  lam_shape *shape = NULL;
  if ((contains || lam_body_enabled(world, body)) &&
      (!(contains || remove_sensors(world, body)) || !find_shape(world, body, &shape)))
    return false;
  if (!shape)
    return true;
  int leader = leader_of(links, index);
  lam_item item = {
      .shape = shape,
      .pose = lam_body_pose(world, body),
      .weight = fmin(fmax(lam_body_mass(world, body).mass / lam_shape_area(shape), 1 / MOST_WEIGHT), MOST_WEIGHT),
      .pinned = leader == leader_of(links, links->fixed),
      .lock_rotation = lam_body_rotation_locked(world, body)};
  if (contains) {
    plan->container = shape, plan->container_pose = item.pose;
    return true;
  }
  bool alone = item.pinned || links->sizes[leader] == 1;
  int *own = &plan->item_of[alone ? index : leader];
  if (*own < 0) {
    *own = plan->count++;
    plan->bodies[*own] = alone ? index : -1 - index;
    plan->items[*own] = alone ? item : (lam_item){0};
  }
  return alone || unite(&plan->items[*own], item);
}

bool layout_from_scene(layout *plan) {
  int count = lam_scene_body_count(plan->text.scene);
  plan->items = g_new(lam_item, (size_t)count);
  plan->bodies = g_new(int, (size_t)count);
  plan->item_of = g_new(int, (size_t)count);
  for (int i = 0; i < count; i++)
    plan->item_of[i] = -1;
  g_autofree int *numbers = scratch(2 * ((size_t)count + 1), sizeof(int));
  linkage links = {numbers, numbers + count + 1, count};
  bool taken = find_linkage(plan, &links);
  for (int i = 0; i < count && taken; i++)
    taken = take_body(plan, &links, i);
  for (int i = 0; i < count; i++)
    if (leader_of(&links, i) != leader_of(&links, count))
      plan->item_of[i] = plan->item_of[leader_of(&links, i)];
  return taken;
}

bool layout_measure_scene(const layout *plan, const char *bytes, size_t size, const output *file, lam_item *found) {
  layout again = {.options = plan->options};
  lam_error error;
  bool measured = (lam_scene_parse(file->path, bytes, size, NULL, &again.text.scene, &error) == LAM_OK ||
                   complain("as written, %s", error.message)) &&
                  layout_from_scene(&again) &&
                  (again.count == plan->count || complain("%s: as written, it has other bodies", file->path));
  for (int i = 0; i < again.count && measured; i++) {
    found[i] = again.items[i];
    lam_shape_retain(found[i].shape);
  }
  layout_close(&again);
  return measured;
}

bool layout_edit_scene(const layout *plan, const lam_placing *placings, const output *file, FILE *stream) {
  lam_scene *scene = plan->text.scene;
  g_autofree lam_pose *own = scratch((size_t)lam_scene_body_count(scene), sizeof(lam_pose));
  for (int i = 0; i < lam_scene_body_count(scene); i++) {
    int item = plan->item_of[i];
    own[i] = lam_body_pose(lam_scene_world(scene), lam_scene_body(scene, i));
    if (item < 0)
      continue;
    lam_pose pose = placings[item].pose;
    own[i] = plan->bodies[item] >= 0 ? pose
                                     : (lam_pose){lam_pose_to_world(pose, own[i].position), pose.angle + own[i].angle};
  }
  return scene_edit_write(&plan->text, own, file, stream);
}
