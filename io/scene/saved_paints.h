// The colours and looks of a scene's art, as a saved scene holds them.
#ifndef LAM_IO_SCENE_SAVED_PAINTS_H
#define LAM_IO_SCENE_SAVED_PAINTS_H

#include <jansson.h>

#include "scene/state.h"

// Adds the keys `painted` and `paints` to a description, if there is any art. Returns false if memory ran out.
bool lam_saved_paints_write(lam_scene *scene, json_t *root);
// Reads them, if they are there, into a scene that has its bodies.
lam_status lam_saved_paints_read(lam_scene *scene, json_t *root);

static inline bool lam_is_saved_colour(json_int_t value) {
  return (value >= 0 && value <= 0xFFFFFF) || value == LAM_COLOUR_DEFAULT;
}

#endif
