// The outline of a stroked line, as SVG defines it.
#ifndef LAM_IO_SVG_STROKE_H
#define LAM_IO_SVG_STROKE_H

#include "support/pen.h"

typedef enum lam_cap { LAM_CAP_BUTT, LAM_CAP_ROUND, LAM_CAP_SQUARE } lam_cap;
typedef enum lam_join { LAM_JOIN_MITER, LAM_JOIN_ROUND, LAM_JOIN_BEVEL } lam_join;

enum { LAM_MAX_DASH_LENGTHS = 64, LAM_MAX_DASHES = 20000 };

typedef struct lam_stroke {
  double width, miter_limit;
  lam_cap cap;
  lam_join join;
  double dashes[LAM_MAX_DASH_LENGTHS], dash_offset; // Lengths on and off in turn.
  int dash_count;                                   // 0 for a solid line.
} lam_stroke;

// Adds rings to `outline` that cover the stroke under the nonzero rule. The points, of which there is at least one, are
// used as scratch space.
lam_status lam_stroke_line(const lam_stroke *stroke, lam_vec2 *points, int count, bool closed, lam_pen *outline,
                           lam_error *error);

#endif
