// A scene's bodies as the figures and frames of a picture.
#include <stdlib.h>

#include "scene/state.h"
#include "support/failure.h"

typedef struct scene_part {
  lam_part part;
  int entry;
} scene_part;

typedef struct part_list {
  scene_part *items; // To be freed; NULL if memory ran out.
  int count;
} part_list;

static part_list list_parts(lam_scene *scene) {
  int total = 0;
  for (int entry = 0; entry < scene->count; entry++)
    total += lam_scene_parts(scene, entry, NULL, 0);
  lam_part *parts = calloc((size_t)total + 1, sizeof *parts);
  part_list list = {parts ? calloc((size_t)total + 1, sizeof *list.items) : NULL, 0};
  for (int entry = 0; entry < scene->count && list.items; entry++) {
    int count = lam_scene_parts(scene, entry, parts, total);
    for (int i = 0; i < count; i++)
      list.items[list.count++] = (scene_part){parts[i], entry};
  }
  free(parts);
  return list;
}

static lam_figure figure_of(lam_scene *scene, scene_part item) {
  const lam_scene_entry *entry = &scene->entries[item.entry];
  lam_figure figure = lam_figure_defaults();
  figure.shape = lam_part_shape(scene->world, item.part);
  figure.name = entry->name;
  lam_element paint = lam_scene_paint(scene, entry->painted ? figure.shape : NULL);
  figure.colour = paint.shape ? paint.colour : entry->colour;
  figure.look = paint.look;
  figure.hidden = entry->hidden;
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
  for (int i = 0; i < list.count && poses && status == LAM_OK; i++)
    if (scene->entries[list.items[i].entry].wait > 0)
      status = lam_picture_hold_back(picture, i, error);
  free(poses);
  free(list.items);
  return status;
}
