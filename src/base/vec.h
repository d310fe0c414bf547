// Plane vectors in double precision. A rotation is the unit vector (cos, sin).
#ifndef LAM_BASE_VEC_H
#define LAM_BASE_VEC_H

#include "lamina/base.h"
#include <math.h>

#define LAM_PI 3.14159265358979323846

static inline lam_vec2 vec(double x, double y) { return (lam_vec2){x, y}; }
static inline lam_vec2 vec_add(lam_vec2 a, lam_vec2 b) { return vec(a.x + b.x, a.y + b.y); }
static inline lam_vec2 vec_sub(lam_vec2 a, lam_vec2 b) { return vec(a.x - b.x, a.y - b.y); }
static inline lam_vec2 vec_scale(double s, lam_vec2 a) { return vec(s * a.x, s * a.y); }
// a + s b
static inline lam_vec2 vec_step(lam_vec2 a, double s, lam_vec2 b) { return vec(a.x + s * b.x, a.y + s * b.y); }
static inline lam_vec2 vec_lerp(lam_vec2 a, lam_vec2 b, double t) { return vec_step(a, t, vec_sub(b, a)); }
// A quarter turn counter-clockwise.
static inline lam_vec2 vec_left(lam_vec2 a) { return vec(-a.y, a.x); }
static inline lam_vec2 vec_right(lam_vec2 a) { return vec(a.y, -a.x); }
static inline double vec_dot(lam_vec2 a, lam_vec2 b) { return a.x * b.x + a.y * b.y; }
static inline double vec_cross(lam_vec2 a, lam_vec2 b) { return a.x * b.y - a.y * b.x; }
static inline double vec_length(lam_vec2 a) { return sqrt(vec_dot(a, a)); }
static inline lam_vec2 vec_rotate(lam_vec2 r, lam_vec2 a) { return vec(r.x * a.x - r.y * a.y, r.y * a.x + r.x * a.y); }
static inline lam_vec2 vec_unrotate(lam_vec2 r, lam_vec2 a) { return vec(vec_dot(r, a), vec_cross(r, a)); }
static inline bool vec_finite(lam_vec2 a) { return isfinite(a.x) && isfinite(a.y); }

static inline double lam_min(double a, double b) { return a < b ? a : b; }
static inline double lam_max(double a, double b) { return a > b ? a : b; }
static inline double lam_clamp(double x, double low, double high) { return lam_max(low, lam_min(x, high)); }

// From the length to 8% more, with no root.
static inline double vec_rough_length(lam_vec2 a) {
  return lam_max(fabs(a.x), fabs(a.y)) + 0.4143 * lam_min(fabs(a.x), fabs(a.y));
}

// The point of the segment from a to b that is nearest to p, as a fraction of the way.
static inline double vec_nearest_fraction(lam_vec2 a, lam_vec2 b, lam_vec2 p) {
  lam_vec2 edge = vec_sub(b, a);
  double square = vec_dot(edge, edge);
  return square > 0 ? lam_clamp(vec_dot(vec_sub(p, a), edge) / square, 0, 1) : 0;
}

static inline bool lam_bounds_meet(const lam_bounds *a, const lam_bounds *b) {
  return (a->lower.x <= b->upper.x) & (b->lower.x <= a->upper.x) & (a->lower.y <= b->upper.y) &
         (b->lower.y <= a->upper.y);
}
static inline lam_bounds lam_bounds_grown(lam_bounds box, double by) {
  return (lam_bounds){{box.lower.x - by, box.lower.y - by}, {box.upper.x + by, box.upper.y + by}};
}
static inline lam_bounds lam_bounds_joined(lam_bounds a, lam_bounds b) {
  return (lam_bounds){{lam_min(a.lower.x, b.lower.x), lam_min(a.lower.y, b.lower.y)},
                      {lam_max(a.upper.x, b.upper.x), lam_max(a.upper.y, b.upper.y)}};
}

// A rigid motion with its rotation worked out.
typedef struct lam_transform {
  lam_vec2 position, rotation;
} lam_transform;

static inline lam_vec2 transform_apply(lam_transform t, lam_vec2 p) {
  return vec_add(t.position, vec_rotate(t.rotation, p));
}
static inline lam_vec2 transform_undo(lam_transform t, lam_vec2 p) {
  return vec_unrotate(t.rotation, vec_sub(p, t.position));
}
// a as seen from b.
static inline lam_transform transform_relative(lam_transform a, lam_transform b) {
  return (lam_transform){transform_undo(b, a.position), vec_unrotate(b.rotation, a.rotation)};
}

#endif
