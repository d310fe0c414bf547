// The curve that an outline stands for: a circular arc over each edge that has a smooth end.
#ifndef LAM_GEOMETRY_CURVE_H
#define LAM_GEOMETRY_CURVE_H

#include "geometry/outline.h"

typedef struct lam_curve_edge {
  float curvature;      // Positive where the shape is convex, and 0 for a straight edge.
  float sag;            // How far the middle of the arc stands out of the edge.
  float tangents[2][2]; // At its start and its end. Two edges share the one at a smooth vertex.
} lam_curve_edge;

// A vertex is smooth if it is blunt, its edges are of like length, and the circle through it and its neighbours stays
// within `tolerance` of them. Sets `curve` to a record for each edge, or to NULL if no vertex is smooth. False if
// memory runs out.
bool lam_fit_curve(lam_heap *heap, const lam_outline *outline, double tolerance, lam_curve_edge **curve);

#endif
