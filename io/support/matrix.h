// Affine maps, and boxes round points.
#ifndef LAM_IO_SUPPORT_MATRIX_H
#define LAM_IO_SUPPORT_MATRIX_H

#include <math.h>

#include "lamina/shape.h"

// The six numbers of SVG's matrix().
static inline lam_affine lam_matrix(double a, double b, double c, double d, double e, double f) {
  return (lam_affine){{a, b}, {c, d}, {e, f}};
}

static inline lam_affine lam_matrix_shift(double x, double y) { return lam_matrix(1, 0, 0, 1, x, y); }

static inline lam_affine lam_matrix_of_pose(lam_pose pose) {
  lam_vec2 turn = lam_direction(pose.angle);
  return lam_matrix(turn.x, turn.y, -turn.y, turn.x, pose.position.x, pose.position.y);
}

static inline lam_vec2 lam_matrix_apply(lam_affine m, lam_vec2 p) {
  return (lam_vec2){m.x.x * p.x + m.y.x * p.y + m.origin.x, m.x.y * p.x + m.y.y * p.y + m.origin.y};
}

static inline lam_bounds lam_box_with(lam_bounds box, lam_vec2 point) {
  return (lam_bounds){{fmin(box.lower.x, point.x), fmin(box.lower.y, point.y)},
                      {fmax(box.upper.x, point.x), fmax(box.upper.y, point.y)}};
}

// `inner` is applied first.
lam_affine lam_matrix_product(lam_affine outer, lam_affine inner);
lam_affine lam_matrix_inverse(lam_affine m);

#endif
