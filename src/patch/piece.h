// A piece of overlap that pushes one way.
#ifndef LAM_PATCH_PIECE_H
#define LAM_PATCH_PIECE_H

#include "patch/probe.h"

typedef struct lam_overlap_piece {
  const lam_probe *probe;
  const lam_border_point *loop;
  int count;
  double lift[2]; // From each side's border to its true outline, along the normal.
} lam_overlap_piece;

// 0 for a border point of a, and 1 for one of b.
static inline int lam_side_index(int side) { return side < 0; }

// Replaces the patch of a piece that is a needle by that of its tip, or raises the probe's depth. `tangent` and `width`
// are those of the gradient.
void lam_mind_needles(const lam_overlap_piece *p, lam_probe *probe, lam_vec2 tangent, double width, lam_patch *patch);

#endif
