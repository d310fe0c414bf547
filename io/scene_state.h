// What a scene keeps beside its world.
#ifndef LAM_IO_SCENE_STATE_H
#define LAM_IO_SCENE_STATE_H

#include "lamina/scene.h"

typedef struct lam_scene_entry {
  lam_body body;
  char *name;
  lam_colour colour;
} lam_scene_entry;

struct lam_scene {
  lam_world *world;
  double dt;
  int steps;
  lam_picture_style style;
  lam_scene_entry *entries; // In the file's order.
  int count, capacity;
  int *slots; // A hash table of entries by name, twice `capacity` in size: an index plus one, or 0 where free.
};

// Appends an entry, with a copy of a name that no other has. Returns false if memory ran out.
bool lam_scene_append(lam_scene *scene, lam_body body, const char *name, lam_colour colour);

#endif
