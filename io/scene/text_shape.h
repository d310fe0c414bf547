// Shapes that JSON describes by their text.
#ifndef LAM_IO_SCENE_TEXT_SHAPE_H
#define LAM_IO_SCENE_TEXT_SHAPE_H

#include <glib.h>

#include "lamina/art.h"
#include "scene/node.h"

// The art is the caller's to destroy, and NULL after any failure in the document. `*fonts` starts as NULL, keeps open
// the fonts that were used, and is the caller's to destroy too.
lam_art *lam_read_text_shape(lam_node object, lam_art_options options, GHashTable **fonts);

#endif
