// The tuning constants of patches.
#ifndef LAM_PATCH_TUNING_H
#define LAM_PATCH_TUNING_H

// A side may stray this many skins into the patch from its own chord.
#define MOST_BEND 1.0

// An edge is an end wall if its slope across the gradient's chord is more than this.
#define STEEP_WALL 0.5

// The least cosine between the normals of a piece's facets and of its arcs.
#define SAME_WAY 0.97
// An arc counts for a pair if it stands out of its edge, or lies under it, by at most these shares of the skin's
// offset.
#define MOST_BULGE 0.7
#define MOST_HOLLOW 2.0
// Two arcs touch at a point only if their curvatures add up to this share of the greater, and of that of a's size.
#define CONFORMING 0.1
// Arcs that meet in a hollow angle smaller than this are one curve.
#define SMOOTH_JOIN 0.02
enum { MOST_ARC_STEPS = 8 };

// Passes of the correction over a pair's patches.
enum { CORRECTION_ROUNDS = 8 };

#endif
