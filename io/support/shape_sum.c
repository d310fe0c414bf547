// Unites shapes.
//
// A shape's rings wind once round its material, so all of them together are the union under the nonzero rule.
#include "support/shape_sum.h"

void lam_shape_sum_add(lam_shape_sum *sum, lam_shape *shape) {
  if (!shape)
    return;
  lam_shape_release(sum->only);
  sum->only = sum->rings.ring_count ? NULL : lam_shape_retain(shape);
  lam_rings rings = lam_shape_rings(shape);
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++)
    for (int i = 0; i < rings.sizes[ring]; i++)
      (i ? lam_pen_line : lam_pen_move)(&sum->rings, *point++);
  lam_shape_release(shape);
}

lam_status lam_shape_sum_finish(lam_shape_sum *sum, lam_shape **shape, lam_error *error) {
  const lam_pen *pen = &sum->rings;
  lam_rings rings = {.points = pen->points, .sizes = pen->sizes, .count = pen->ring_count, .fill = LAM_FILL_NONZERO};
  lam_status status = LAM_OK;
  if (shape) {
    status = lam_pen_check(pen, error);
    *shape = status == LAM_OK && sum->only ? lam_shape_retain(sum->only) : NULL;
    if (status == LAM_OK && !sum->only && rings.count)
      status = lam_shape_from_rings(&rings, shape, error);
  }
  lam_shape_release(sum->only);
  lam_pen_close(&sum->rings);
  return status;
}
