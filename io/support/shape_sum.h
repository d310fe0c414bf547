// The union of any number of shapes, made in one pass.
#ifndef LAM_IO_SUPPORT_SHAPE_SUM_H
#define LAM_IO_SUPPORT_SHAPE_SUM_H

#include "support/pen.h"

// Start it zeroed.
typedef struct lam_shape_sum {
  lam_pen rings;
  lam_shape *only; // While there is just one.
} lam_shape_sum;

// Takes over the caller's reference. NULL adds nothing.
void lam_shape_sum_add(lam_shape_sum *sum, lam_shape *shape);
// Frees the sum. `*shape` is NULL if nothing was added, or on failure. With no `shape`, the sum is only freed.
lam_status lam_shape_sum_finish(lam_shape_sum *sum, lam_shape **shape, lam_error *error);

#endif
