// What the two halves of the Lottie writer share. Values passed in are taken over, and NULL means that memory ran out.
#ifndef LAM_IO_PICTURE_LOTTIE_H
#define LAM_IO_PICTURE_LOTTIE_H

#include <jansson.h>

#include "picture/state.h"

// Rounded to 1/`parts`, and a whole number where that is shorter.
json_t *lam_lottie_number(double number, double parts);
json_t *lam_lottie_point(lam_vec2 point);
// A property that is not animated.
static inline json_t *lam_lottie_still(json_t *value) { return json_pack("{si so}", "a", 0, "k", value); }
// The keys of a transform that does nothing.
json_t *lam_lottie_transform(void);

// The items of a shape layer, in pixels about the centroid, for a figure that has inks or no look.
json_t *lam_lottie_shapes(const lam_shot *shot, const lam_figure *figure);
json_t *lam_lottie_background(const lam_shot *shot);

#endif
