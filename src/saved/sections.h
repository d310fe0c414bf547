// The sections of a saved world. Reading fills a new world, which is fit only to be destroyed if the codec fails.
#ifndef LAM_SAVED_SECTIONS_H
#define LAM_SAVED_SECTIONS_H

#include "saved/shapes.h"
#include "world/access.h"

#include <float.h>
#include <string.h>

// Limits on what a world can come to, from settings within LAM_LARGEST: on places, and on speeds and forces.
#define LAM_FURTHEST 1e30
#define LAM_STRONGEST 1e80

// owned.c: what users can set or see. `shape_of` gives each part's place in `shapes`, and is used only for writing.
void lam_code_owned(lam_codec *codec, lam_world *world, const lam_shape_list *shapes, const int *shape_of);
// warm.c: what the solver carries from step to step. False if the file's is of another revision, and was passed over.
bool lam_code_warm(lam_codec *codec, lam_world *world);

// check.c: these follow the reading of each. They check how records refer to each other, and work out what is not
// saved.
void lam_finish_owned(lam_codec *codec, lam_world *world);
void lam_finish_warm(lam_codec *codec, lam_world *world);

static inline void lam_code_rotation(lam_codec *codec, lam_vec2 *rotation) {
  lam_code_vector(codec, "direction", rotation, -2, 2);
  lam_codec_require(codec, fabs(vec_dot(*rotation, *rotation) - 1) < 1e-3, "%s %d: a direction is not of length 1",
                    codec->tag, codec->record);
}

#endif
