// The nearest points of an outline to very many points.
#ifndef LAM_GEOMETRY_NEAREST_H
#define LAM_GEOMETRY_NEAREST_H

#include "geometry/outline.h"

// Sets nearest[i], and the edge that it lies on, for each points[i]. False if memory runs out.
bool lam_find_nearest(lam_heap *heap, const lam_outline *outline, const lam_vec2 *points, int count, lam_vec2 *nearest,
                      int *edges);

#endif
