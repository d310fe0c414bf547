// The order of crossings along each of two outlines.
#ifndef LAM_OVERLAP_LINKS_H
#define LAM_OVERLAP_LINKS_H

#include "overlap/crossings.h"

// Writes to `order` the indices of the crossings as they come along a (side 0) or b (side 1), ring after ring.
// Crossings too close together for their fractions to tell are ordered by exact signs.
void lam_order_crossings(const lam_outline *a, const lam_outline *b, lam_transform a_in_b,
                         const lam_crossing *crossings, int count, int side, int *order);

// Given all the crossings from lam_find_crossings, links each to the next along its ring of a, and of b. The link that
// passes a ring's first point is written as ~index. So between two crossings on one edge, a link that is not negative
// is direct, and a negative one goes the whole way round. `scratch` holds `count` ints.
//
// Entries and exits alternate along both. If rounding has made two rings of a that touch cross by a hair, that may
// take a direct link that steps back by as much, even onto an earlier edge.
void lam_link_crossings(const lam_outline *a, const lam_outline *b, lam_transform a_in_b, const lam_crossing *crossings,
                        int count, int *next_on_a, int *next_on_b, int *scratch);

#endif
