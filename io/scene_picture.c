// A scene's bodies as the figures and frames of a picture.
#include <stdlib.h>

#include "art_state.h"
#include "failure.h"
#include "scene_state.h"

typedef struct scene_part {
  lam_part part;
  int entry;
} scene_part;

typedef struct part_list {
  scene_part *items; // To be freed; NULL if memory ran out.
  int count;
} part_list;

// A body that the host has destroyed has no parts, and is not an error in its world.
static int parts_of(lam_scene *scene, int entry, lam_part *parts, int capacity) {
  lam_body body = scene->entries[entry].body;
  return lam_body_exists(scene->world, body) ? lam_body_parts(scene->world, body, parts, capacity) : 0;
}

static part_list list_parts(lam_scene *scene) {
  int total = 0;
  for (int entry = 0; entry < scene->count; entry++)
    total += parts_of(scene, entry, NULL, 0);
  lam_part *parts = calloc((size_t)total + 1, sizeof *parts);
  part_list list = {parts ? calloc((size_t)total + 1, sizeof *list.items) : NULL, 0};
  for (int entry = 0; entry < scene->count && list.items; entry++) {
    int count = parts_of(scene, entry, parts, total);
    for (int i = 0; i < count; i++)
      list.items[list.count++] = (scene_part){parts[i], entry};
  }
  free(parts);
  return list;
}

// Addresses only serve to find a shape; nothing that is drawn depends on them.
static int by_address(const void *first, const void *second) {
  uintptr_t a = (uintptr_t)((const lam_art_entry *)first)->shape, b = (uintptr_t)((const lam_art_entry *)second)->shape;
  return (a > b) - (a < b);
}

// An element with no shape if there is none.
static lam_element paint_of(const lam_scene *scene, const lam_shape *shape) {
  const lam_art *paints = scene->paints;
  lam_art_entry key = {.shape = (lam_shape *)shape};
  const lam_art_entry *found = lam_art_element_count(paints)
                                   ? bsearch(&key, paints->entries, (size_t)paints->count, sizeof key, by_address)
                                   : NULL;
  return lam_art_element(paints, found ? (int)(found - paints->entries) : -1);
}

void lam_scene_set_paints(lam_scene *scene, lam_art *paints) {
  scene->paints = paints;
  if (lam_art_element_count(paints) == 0)
    return;
  qsort(paints->entries, (size_t)paints->count, sizeof *paints->entries, by_address);
  // A body takes the colour of its first shape, which is what a saved scene keeps.
  for (int i = 0; i < scene->count; i++) {
    lam_part first;
    if (scene->entries[i].painted && parts_of(scene, i, &first, 1) > 0)
      scene->entries[i].colour = paint_of(scene, lam_part_shape(scene->world, first)).colour;
  }
}

static lam_figure figure_of(lam_scene *scene, scene_part item) {
  const lam_scene_entry *entry = &scene->entries[item.entry];
  lam_figure figure = lam_figure_defaults();
  figure.shape = lam_part_shape(scene->world, item.part);
  figure.name = entry->name;
  lam_element paint = paint_of(scene, entry->painted ? figure.shape : NULL);
  figure.colour = paint.shape ? paint.colour : entry->colour;
  figure.look = paint.look;
  figure.group = item.entry;
  figure.scenery = lam_body_type_of(scene->world, entry->body) == LAM_STATIC;
  return figure;
}

static lam_pose pose_of(lam_scene *scene, scene_part item) {
  lam_pose body = lam_body_pose(scene->world, scene->entries[item.entry].body);
  lam_pose local = lam_part_pose(scene->world, item.part);
  return (lam_pose){lam_pose_to_world(body, local.position), body.angle + local.angle};
}

lam_status lam_scene_create_picture(lam_scene *scene, lam_picture **picture, lam_error *error) {
  if (picture)
    *picture = NULL;
  if (!scene)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the scene must not be NULL");
  part_list list = list_parts(scene);
  lam_figure *figures = list.items ? calloc((size_t)list.count + 1, sizeof *figures) : NULL;
  for (int i = 0; i < list.count && figures; i++)
    figures[i] = figure_of(scene, list.items[i]);
  lam_status status = figures ? lam_picture_create(figures, list.count, picture, error) : lam_io_out_of_memory(error);
  free(figures);
  free(list.items);
  return status;
}

lam_status lam_scene_add_frame(lam_scene *scene, lam_picture *picture, lam_error *error) {
  if (!scene)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the scene must not be NULL");
  part_list list = list_parts(scene);
  lam_pose *poses = list.items ? calloc((size_t)list.count + 1, sizeof *poses) : NULL;
  for (int i = 0; i < list.count && poses; i++)
    poses[i] = pose_of(scene, list.items[i]);
  lam_status status = poses ? lam_picture_add_frame(picture, poses, list.count, error) : lam_io_out_of_memory(error);
  free(poses);
  free(list.items);
  return status;
}
