// The shape `{"file": ...}`.
#ifndef LAM_IO_SCENE_FILE_SHAPE_H
#define LAM_IO_SCENE_FILE_SHAPE_H

#include "art/state.h"
#include "scene/node.h"

// The object's keys override `options`. `depth` counts the shape files that led here. Returns NULL after a failure.
lam_art *lam_read_file_shape(lam_node object, lam_art_options options, int depth);

#endif
