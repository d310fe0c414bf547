// Multiplies and inverts affine maps.
#include "support/matrix.h"

lam_affine lam_matrix_product(lam_affine outer, lam_affine inner) {
  lam_vec2 shift = lam_matrix_apply(outer, (lam_vec2){inner.origin.x, inner.origin.y});
  return lam_matrix(outer.x.x * inner.x.x + outer.y.x * inner.x.y, outer.x.y * inner.x.x + outer.y.y * inner.x.y,
                    outer.x.x * inner.y.x + outer.y.x * inner.y.y, outer.x.y * inner.y.x + outer.y.y * inner.y.y,
                    shift.x, shift.y);
}

lam_affine lam_matrix_inverse(lam_affine m) {
  double determinant = m.x.x * m.y.y - m.x.y * m.y.x;
  lam_affine linear =
      lam_matrix(m.y.y / determinant, -m.x.y / determinant, -m.y.x / determinant, m.x.x / determinant, 0, 0);
  return lam_matrix_product(linear, lam_matrix_shift(-m.origin.x, -m.origin.y));
}
