// The shapes of a saved world.
#ifndef LAM_SAVED_SHAPES_H
#define LAM_SAVED_SHAPES_H

#include "body/bodies.h"

// Reading appends to the list, with a reference that the caller gives up.
void lam_code_shapes(lam_codec *codec, lam_shape_list *shapes);

#endif
