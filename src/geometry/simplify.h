// Outlines with fewer edges and the same pieces and holes.
#ifndef LAM_GEOMETRY_SIMPLIFY_H
#define LAM_GEOMETRY_SIMPLIFY_H

#include "geometry/region.h"

// Keeps some of the points of a clean region, so that the result is clean and strays from it by `*measured`, which is
// at most `tolerance`. `result` must start empty, and stays so if it would need more than `most` points. False if
// memory runs out.
bool lam_simplify(lam_heap *heap, const lam_region *region, double tolerance, int most, lam_region *result,
                  double *measured);

#endif
