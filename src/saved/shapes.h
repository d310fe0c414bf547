// The shapes of a saved world.
#ifndef LAM_SAVED_SHAPES_H
#define LAM_SAVED_SHAPES_H

#include "lamina/shape.h"
#include "saved/codec.h"

typedef LAM_ARRAY(const lam_shape *) lam_shape_list;

// Reading appends to the list, with a reference that the caller gives up.
void lam_code_shapes(lam_codec *codec, lam_shape_list *shapes);

#endif
