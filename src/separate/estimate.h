// The overlap of two outlines of few edges in single precision, for the many places that a search only glances at.
//
// Each edge has a signed strip below it, and these add up to the shape. So the area that two shapes share is a sum over
// pairs of edges, with no branch and no search for crossings.
#ifndef LAM_SEPARATE_ESTIMATE_H
#define LAM_SEPARATE_ESTIMATE_H

#include "geometry/outline.h"
#include "lamina/shape.h"

enum { LAM_STRIP_EDGES = 8, LAM_MOST_STRIP_GROUPS = 8 };

// Edges from left to right, about the centroid. Spare ones have no length.
typedef struct lam_strip_group {
  _Alignas(32) float left[LAM_STRIP_EDGES], right[LAM_STRIP_EDGES], left_y[LAM_STRIP_EDGES], right_y[LAM_STRIP_EDGES];
  float slope[LAM_STRIP_EDGES], sign[LAM_STRIP_EDGES];
} lam_strip_group;

typedef struct lam_strips {
  int count;     // Of edges.
  lam_vec2 tilt; // The strips' frame in the shape's, chosen so that no edge is near upright.
  lam_strip_group groups[];
} lam_strips;

// `*strips` is to be released, and is NULL for a circle or an outline of many edges. False if memory runs out.
bool lam_strips_create(lam_heap *heap, const lam_shape *shape, lam_strips **strips);

// `a_in_b` is between the strips' frames. Writes the area, and its derivatives by a's x and y in b's frame.
typedef void lam_estimate_kernel(const lam_strips *a, const lam_strips *b, const lam_transform *a_in_b,
                                 float result[3]);
lam_estimate_kernel lam_estimate_x4, lam_estimate_x8;

#endif
