// Bodies as JSON describes them.
#ifndef LAM_IO_SCENE_BODY_READER_H
#define LAM_IO_SCENE_BODY_READER_H

#include "scene/shape_reader.h"
#include "scene/state.h"

// Reads one entry of "bodies", which makes several if it is split.
void lam_read_body_entry(lam_scene *scene, lam_shape_reader *shapes, lam_node node);

#endif
