// Where two outlines cross, and which edges of one a disc reaches.
#ifndef LAM_OVERLAP_CROSSINGS_H
#define LAM_OVERLAP_CROSSINGS_H

#include "geometry/outline.h"

// Index 0 is of the outline a, and 1 of b.
typedef struct lam_crossing {
  lam_vec2 point;  // In b's frame.
  double along[2]; // Fractions of the two edges.
  int edge[2];
  bool enters; // Whether a's outline goes into b's material here.
} lam_crossing;

// Writes up to `capacity` crossings of b with a, whose points are taken to be transform_apply(a_in_b, point), and
// returns how many there are. Signs are exact and ties follow one rule, so entries and exits alternate along each ring.
// The order is the same at every SIMD width.
//
// `clearance` gets a lower bound on the distance between the outlines, 0 if they cross. Up to `horizon` it is at
// least a tenth of the distance, which costs time; beyond that it is whatever the search came by.
int lam_find_crossings(int width, const lam_outline *a, const lam_outline *b, lam_transform a_in_b, double horizon,
                       lam_crossing *crossings, int capacity, double *clearance);

// Writes up to `capacity` of the edges that come within `radius` of `centre`, in rising order, and returns how many
// there are. A few that only nearly do may be among them. `clearance` is as above, for the disc and the other edges.
int lam_find_edges_near(int width, const lam_outline *outline, lam_vec2 centre, double radius, double horizon,
                        int *edges, int capacity, double *clearance);

#endif
