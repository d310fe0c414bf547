// A walk down two edge trees at once, nearest boxes first, which gives up on whatever cannot beat the best so far.
#ifndef LAM_QUERY_DESCENT_H
#define LAM_QUERY_DESCENT_H

#include "geometry/outline.h"

typedef struct lam_descent lam_descent;

// Work is done in b's frame. A side with no outline is a single box about its origin, and counts as edge 0.
struct lam_descent {
  const lam_outline *a, *b;
  lam_transform a_in_b;
  lam_vec2 half_size; // Of a's box, if it has no outline. That of b is a point.
  // Without `moving`, `best` is a distance. With it, it is the fraction of `translation` at which a comes within
  // `reach` of b.
  bool moving;
  lam_vec2 translation;
  double reach;
  double best;
  void (*visit)(lam_descent *descent, int edge_a, int edge_b); // May lower `best`. Below zero it ends the walk.
  void *context;
};

// Visits every pair of edges that could equal `best`, and some others.
void lam_descend(lam_descent *descent);

typedef struct lam_segment {
  lam_vec2 from, to;
} lam_segment;

// An edge of a side, in b's frame. With no outline, both ends are the side's origin.
static inline lam_segment lam_descent_edge_a(const lam_descent *descent, int edge) {
  const lam_outline *a = descent->a;
  if (!a)
    return (lam_segment){descent->a_in_b.position, descent->a_in_b.position};
  return (lam_segment){transform_apply(descent->a_in_b, a->points[edge]),
                       transform_apply(descent->a_in_b, a->points[a->next[edge]])};
}
static inline lam_segment lam_descent_edge_b(const lam_descent *descent, int edge) {
  const lam_outline *b = descent->b;
  return b ? (lam_segment){b->points[edge], b->points[b->next[edge]]} : (lam_segment){{0, 0}, {0, 0}};
}

#endif
