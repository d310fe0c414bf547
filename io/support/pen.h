// Collects lines and Bézier curves as rings.
#ifndef LAM_IO_SUPPORT_PEN_H
#define LAM_IO_SUPPORT_PEN_H

#include "lamina/shape.h"

// Set `tolerance`, zero the rest, and start with a move.
typedef struct lam_pen {
  double tolerance; // How far a chord may stray from its curve.
  lam_vec2 *points;
  int *sizes;
  int point_count, ring_count, capacity;
  lam_status status; // LAM_ERROR_MEMORY or LAM_ERROR_LIMIT once a point has been lost.
} lam_pen;

void lam_pen_move(lam_pen *pen, lam_vec2 point);
void lam_pen_line(lam_pen *pen, lam_vec2 end);
void lam_pen_quadratic(lam_pen *pen, lam_vec2 control, lam_vec2 end);
void lam_pen_cubic(lam_pen *pen, lam_vec2 first, lam_vec2 second, lam_vec2 end);
// Says why points were lost, if any were.
lam_status lam_pen_check(const lam_pen *pen, lam_error *error);
void lam_pen_close(lam_pen *pen);

#endif
