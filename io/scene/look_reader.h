// The pictures that a scene file holds for its bodies.
#ifndef LAM_IO_SCENE_LOOK_READER_H
#define LAM_IO_SCENE_LOOK_READER_H

#include "scene/shape_reader.h"
#include "scene/state.h"

// Decodes an object that gives looks their names.
void lam_define_looks(lam_shape_reader *reader, lam_node table);
// Paints the scene's last body with the look that `name` names, if it is there.
void lam_read_look(lam_scene *scene, lam_shape_reader *reader, lam_node name);

#endif
