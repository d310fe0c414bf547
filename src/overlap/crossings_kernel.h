// The copies of the searches in crossings.h, one for each SIMD width.
#ifndef LAM_OVERLAP_CROSSINGS_KERNEL_H
#define LAM_OVERLAP_CROSSINGS_KERNEL_H

#include "overlap/crossings.h"

// No wider in float than this, so that the unused boxes of a node stay out of reach.
#define LAM_FAR 1e30

typedef int lam_crossings_kernel(const lam_outline *a, const lam_outline *b, const lam_transform *a_in_b,
                                 double horizon, lam_crossing *crossings, int capacity, double *clearance);
lam_crossings_kernel lam_find_crossings_x4, lam_find_crossings_x8;

// Leaves the edges in the order of the tree.
typedef int lam_edges_near_kernel(const lam_outline *outline, lam_vec2 centre, double radius, double horizon,
                                  int *edges, int capacity, double *clearance);
lam_edges_near_kernel lam_find_edges_near_x4, lam_find_edges_near_x8;

#endif
