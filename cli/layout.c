// Turns bodies or elements into the items that lam_separate moves.
#include "layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/cut.h"
#include "lamina/filter.h"
#include "message.h"

#define MOST_WEIGHT 1e15

static bool make_room(layout *plan, int count) {
  plan->items = calloc((size_t)count + 1, sizeof *plan->items);
  plan->sources = calloc((size_t)count + 1, sizeof *plan->sources);
  plan->poses = calloc((size_t)count + 1, sizeof *plan->poses);
  plan->names = calloc((size_t)count + 1, sizeof *plan->names);
  plan->source_count = count;
  return (plan->items && plan->sources && plan->poses && plan->names) || complain("out of memory");
}

static bool is_container(const layout *plan, int source) {
  return plan->container_name && !plan->container && strcmp(plan->container_name, plan->names[source]) == 0;
}

// Takes over a reference to the shape.
static void add_item(layout *plan, int source, lam_item item) {
  if (is_container(plan, source)) {
    plan->container = item.shape;
    plan->container_pose = item.pose;
  } else {
    plan->sources[plan->count] = source;
    plan->items[plan->count++] = item;
  }
}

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

bool layout_from_scene(layout *plan, lam_scene *scene) {
  lam_world *world = lam_scene_world(scene);
  if (!make_room(plan, lam_scene_body_count(scene)))
    return false;
  for (int i = 0; i < plan->source_count; i++) {
    lam_body body = lam_scene_body(scene, i);
    plan->names[i] = lam_scene_body_name(scene, i);
    plan->poses[i] = lam_body_pose(world, body);
    if (!lam_body_enabled(world, body) && !is_container(plan, i))
      continue;
    lam_shape *shape = NULL;
    if (!(is_container(plan, i) || remove_sensors(world, body)) || !find_shape(world, body, &shape))
      return false;
    if (!shape)
      continue;
    double density = lam_body_mass(world, body).mass / lam_shape_area(shape);
    add_item(plan, i,
             (lam_item){.shape = shape,
                        .pose = plan->poses[i],
                        .weight = fmin(fmax(density, 1 / MOST_WEIGHT), MOST_WEIGHT),
                        .pinned = lam_body_type_of(world, body) != LAM_DYNAMIC ||
                                  (lam_body_x_locked(world, body) && lam_body_y_locked(world, body)),
                        .lock_rotation = lam_body_rotation_locked(world, body)});
  }
  return true;
}

bool layout_from_art(layout *plan, const lam_art *art) {
  if (!make_room(plan, lam_art_element_count(art)))
    return false;
  for (int i = 0; i < plan->source_count; i++) {
    lam_element element = lam_art_element(art, i);
    lam_item item = lam_item_defaults();
    item.shape = lam_shape_retain(element.shape);
    plan->names[i] = element.name;
    add_item(plan, i, item);
  }
  return true;
}

bool layout_pin(layout *plan, const char *name) {
  for (int i = 0; i < plan->count; i++)
    plan->items[i].pinned |= strcmp(plan->names[plan->sources[i]], name) == 0;
  for (int i = 0; i < plan->source_count; i++)
    if (strcmp(plan->names[i], name) == 0)
      return true;
  return complain("--pin: no body or top-level element is called \"%s\"", name);
}

void layout_settle(layout *plan) {
  for (int i = 0; i < plan->count; i++)
    plan->poses[plan->sources[i]] = plan->items[i].pose;
}

void layout_close(layout *plan) {
  for (int i = 0; i < plan->count; i++)
    lam_shape_release(plan->items[i].shape);
  lam_shape_release(plan->container);
  free(plan->items);
  free(plan->sources);
  free(plan->poses);
  free(plan->names);
}
