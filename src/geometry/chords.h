// Choosing which points of one ring to keep, with no regard to other rings.
#ifndef LAM_GEOMETRY_CHORDS_H
#define LAM_GEOMETRY_CHORDS_H

#include "geometry/region.h"

// A ring and a mark for each point that is kept. Indices may run on into a second lap.
typedef struct lam_marked_ring {
  const lam_vec2 *points;
  bool *kept;
  int count;
} lam_marked_ring;

static inline int lam_ring_index(lam_marked_ring ring, int index) {
  return index < ring.count ? index : index - ring.count;
}
static inline lam_vec2 lam_ring_point(lam_marked_ring ring, int index) {
  return ring.points[lam_ring_index(ring, index)];
}
// The first kept point after `index`.
static inline int lam_next_kept(lam_marked_ring ring, int index) {
  index++;
  while (!ring.kept[lam_ring_index(ring, index)])
    index++;
  return index;
}

// Marks the sharp corners, and between them nearly the fewest points whose chords stay within the tolerance.
void lam_fit_chords(lam_marked_ring ring, double tolerance);
// Marks more points between two kept ones, until the chords stay within the tolerance.
void lam_split_chord(lam_marked_ring ring, int from, int to, double tolerance);
// How far the points between two others stray from their chord.
double lam_chord_error(lam_marked_ring ring, int from, int to);

#endif
