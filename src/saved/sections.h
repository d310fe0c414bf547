// The sections of a saved world. Reading fills a new world, which is fit only to be destroyed if the codec fails.
#ifndef LAM_SAVED_SECTIONS_H
#define LAM_SAVED_SECTIONS_H

#include "saved/shapes.h"
#include "world/world.h"

// What users can set or see. `shape_of` gives each part's place in `shapes`, and is used only for writing.
void lam_code_owned(lam_codec *codec, lam_world *world, const lam_shape_list *shapes, const int *shape_of);
// What the solver carries from step to step. False if the file's is of another revision, and was passed over.
bool lam_code_warm(lam_codec *codec, lam_world *world);

#endif
