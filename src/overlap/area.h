// The exact overlap of two shapes.
#ifndef LAM_OVERLAP_AREA_H
#define LAM_OVERLAP_AREA_H

#include "geometry/shape.h"
#include "lamina/overlap.h"

// Up to this many crossings, or edges within a circle, are handled on the stack.
#define LAM_AREA_STACK_ITEMS 256

// As lam_shape_overlap, where `a_in_b` is between frames at the two centroids, and the centroid and gradient that come
// back are in b's. `width` is the SIMD width. False if the heap was needed and failed.
bool lam_measure_overlap(lam_heap *heap, int width, const lam_shape *a, const lam_shape *b, lam_transform a_in_b,
                         lam_overlap *overlap);

#endif
