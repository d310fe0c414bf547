// What a scene keeps beside its world.
#ifndef LAM_IO_SCENE_STATE_H
#define LAM_IO_SCENE_STATE_H

#include "lamina/art.h"
#include "lamina/scene.h"

typedef struct lam_scene_entry {
  lam_body body;
  char *name;
  lam_colour colour;
  int source;   // Its index in the file's list of bodies.
  bool painted; // The file gave no colour, so its shapes' own colours and looks show.
  bool hidden;
  int wait; // Steps until it enters, or 0.
} lam_scene_entry;

struct lam_scene {
  lam_world *world;
  double dt;
  int steps, first_step;
  lam_picture_style style;
  lam_scene_entry *entries; // In the file's order.
  int count, capacity;
  int waiting;     // Entries that have yet to enter.
  bool splits_art; // Whether any bodies are the elements of a file or a text.
  lam_art *paints; // The shapes that came with a colour or a look, in order of address; or NULL.
  int *slots;      // A hash table of entries by name, twice `capacity` in size: an index plus one, or 0 where free.
};

// Appends an entry, with a copy of a name that no other has. Returns false if memory ran out.
bool lam_scene_append(lam_scene *scene, lam_body body, const char *name, lam_colour colour);
void lam_scene_stage(lam_scene *scene, int entry, bool hidden, int wait);
// As lam_body_parts, but a body that the host has destroyed has no parts, and is not an error in its world.
int lam_scene_parts(lam_scene *scene, int entry, lam_part *parts, int capacity);

// The index of a shape in `paints`, or -1.
int lam_scene_find_paint(const lam_scene *scene, const lam_shape *shape);
// An element with no shape if there is none.
lam_element lam_scene_paint(const lam_scene *scene, const lam_shape *shape);
// Takes over `paints`, which may be NULL, once every body is in.
void lam_scene_set_paints(lam_scene *scene, lam_art *paints);

// Whether a file starts as one from lam_scene_save does.
bool lam_scene_is_saved(const void *bytes, size_t size);
// Fills a zeroed scene from such a file. It must be destroyed even on failure.
lam_status lam_scene_resume(lam_scene *scene, const char *path, const char *bytes, size_t size,
                            const lam_world_def *def, lam_error *error);

#endif
