// The colours and looks that a scene's shapes came with.
#include <stdlib.h>

#include "art/state.h"
#include "scene/state.h"

// Addresses only serve to find a shape; nothing that is drawn depends on them.
static int by_address(const void *first, const void *second) {
  uintptr_t a = (uintptr_t)((const lam_art_entry *)first)->shape, b = (uintptr_t)((const lam_art_entry *)second)->shape;
  return (a > b) - (a < b);
}

int lam_scene_find_paint(const lam_scene *scene, const lam_shape *shape) {
  const lam_art *paints = scene->paints;
  lam_art_entry key = {.shape = (lam_shape *)shape};
  const lam_art_entry *found = lam_art_element_count(paints)
                                   ? bsearch(&key, paints->entries, (size_t)paints->count, sizeof key, by_address)
                                   : NULL;
  return found ? (int)(found - paints->entries) : -1;
}

lam_element lam_scene_paint(const lam_scene *scene, const lam_shape *shape) {
  return lam_art_element(scene->paints, lam_scene_find_paint(scene, shape));
}

void lam_scene_set_paints(lam_scene *scene, lam_art *paints) {
  scene->paints = paints;
  if (lam_art_element_count(paints) == 0)
    return;
  qsort(paints->entries, (size_t)paints->count, sizeof *paints->entries, by_address);
  // A body takes the colour of its first shape.
  for (int i = 0; i < scene->count; i++) {
    lam_part first;
    if (scene->entries[i].painted && lam_scene_parts(scene, i, &first, 1) > 0)
      scene->entries[i].colour = lam_scene_paint(scene, lam_part_shape(scene->world, first)).colour;
  }
}
