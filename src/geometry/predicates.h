// Which side of a line a point is on, without rounding. Exact as long as no product of two coordinates, or of their
// rounding errors, overflows or underflows.
#ifndef LAM_GEOMETRY_PREDICATES_H
#define LAM_GEOMETRY_PREDICATES_H

#include "base/vec.h"

// The slow path of the functions below: cross(b - a, c - a), worked out exactly and then rounded.
double lam_exact_turn(lam_vec2 a, lam_vec2 b, lam_vec2 c);

// cross(b - a, c - a). Plain arithmetic is trusted where its two products differ by `trust` times their size.
static inline double lam_filtered_turn(lam_vec2 a, lam_vec2 b, lam_vec2 c, double trust) {
  double left = (b.x - a.x) * (c.y - a.y), right = (b.y - a.y) * (c.x - a.x);
  double turn = left - right;
  // Points on a line along an axis make both products zero, which passes.
  if (__builtin_expect(fabs(turn) >= trust * fabs(left + right), 1))
    return turn;
  return lam_exact_turn(a, b, c);
}

// 1 if a, b, c turn left, -1 if they turn right, and 0 if they are on one line.
static inline int lam_orientation(lam_vec2 a, lam_vec2 b, lam_vec2 c) {
  // Each product carries three roundings of 2^-53, and the bound allows four.
  double turn = lam_filtered_turn(a, b, c, 0x1p-51);
  return (turn > 0) - (turn < 0);
}

// cross(b - a, c - a), with the exact sign and at least ten good digits however flat the triangle is.
static inline double lam_turn(lam_vec2 a, lam_vec2 b, lam_vec2 c) { return lam_filtered_turn(a, b, c, 0x1p-18); }

// The tie rule. Whether a point on the line from a to b is to its left once it is moved by (eps, eps^2), for a
// vanishing eps. For a move by the opposite vector, swap a and b.
static inline bool lam_tie_is_left(lam_vec2 a, lam_vec2 b) { return a.y != b.y ? a.y > b.y : b.x > a.x; }

#endif
