// Lines, Bézier curves and elliptical arcs, collected as rings.
#ifndef LAM_GEOMETRY_FLATTEN_H
#define LAM_GEOMETRY_FLATTEN_H

#include "geometry/region.h"

// Set `heap` and `tolerance`, zero the rest, and start with a move. After a failure nothing more is drawn.
typedef struct lam_flattener {
  lam_heap *heap;
  double tolerance; // How far a chord may stray. However great, it is never over 1% of the curve's own size.
  lam_region rings;
  lam_vec2 position;
  bool curved;       // Whether the tolerance has been used.
  lam_status status; // LAM_ERROR_MEMORY, LAM_ERROR_LIMIT for too many points, or LAM_ERROR_ARGUMENT for an overflow.
} lam_flattener;

// As in SVG, radii that are too small are scaled up, and a radius of 0 gives a line.
typedef struct lam_arc {
  lam_vec2 radii;
  double angle; // Of the first radius.
  bool large;   // Whether it takes the longer way round.
  bool rising;  // Whether it turns from x towards y.
} lam_arc;

void lam_flatten_move(lam_flattener *pen, lam_vec2 point);
void lam_flatten_line(lam_flattener *pen, lam_vec2 end);
void lam_flatten_quadratic(lam_flattener *pen, lam_vec2 control, lam_vec2 end);
void lam_flatten_cubic(lam_flattener *pen, lam_vec2 first, lam_vec2 second, lam_vec2 end);
void lam_flatten_arc(lam_flattener *pen, lam_arc arc, lam_vec2 end);
// Ends the last ring.
void lam_flatten_finish(lam_flattener *pen);

#endif
