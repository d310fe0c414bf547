// Makes triangles of parts as they are first drawn.
#include "meshes.h"

#include <stdlib.h>
#include <string.h>

static void clear(mesh *m) {
  free(m->points);
  free(m->corners);
  *m = (mesh){0};
}

static bool build(mesh *m, lam_world *world, lam_part part) {
  const lam_shape *shape = lam_part_shape(world, part);
  lam_rings rings = lam_shape_rings(shape);
  for (int i = 0; i < rings.count; i++)
    m->point_count += rings.sizes[i];
  int room = lam_shape_most_triangles(shape);
  m->points = calloc((size_t)m->point_count + 1, sizeof *m->points);
  m->corners = calloc((size_t)room, 3 * sizeof *m->corners);
  if (!m->points || !m->corners || lam_shape_triangulate(shape, m->corners, room, &m->triangle_count, NULL) != LAM_OK)
    return false;
  for (int i = 0; i < m->point_count; i++)
    m->points[i] = lam_pose_to_world(lam_part_pose(world, part), rings.points[i]);
  m->part = part;
  return true;
}

const mesh *meshes_get(meshes *all, lam_world *world, lam_part part) {
  if (part.index >= all->count) {
    size_t count = 2 * (size_t)part.index + 1;
    mesh *items = realloc(all->items, count * sizeof *items);
    if (!items)
      return NULL;
    memset(items + all->count, 0, (count - all->count) * sizeof *items);
    *all = (meshes){items, count};
  }
  mesh *m = &all->items[part.index];
  if (lam_part_equal(m->part, part))
    return m;
  clear(m);
  return build(m, world, part) ? m : NULL;
}

void meshes_forget_changed(meshes *all, const lam_world *world) {
  lam_cut_report report = lam_world_cut_report(world);
  for (int i = 0; i < report.changed_count; i++)
    if (report.changed[i].index < all->count)
      clear(&all->items[report.changed[i].index]);
}

void meshes_destroy(meshes *all) {
  for (size_t i = 0; i < all->count; i++)
    clear(&all->items[i]);
  free(all->items);
  *all = (meshes){0};
}
