// Lists of rings: what the operations of this layer take and give.
#ifndef LAM_GEOMETRY_REGION_H
#define LAM_GEOMETRY_REGION_H

#include "base/memory.h"
#include "base/vec.h"

// Zeroed, a region is empty. It is clean when its rings do not cross and have the material on their left.
typedef struct lam_region {
  LAM_ARRAY(lam_vec2) points; // One ring after another.
  LAM_ARRAY(int) sizes;
  // Set by lam_combine only. For each ring, the outer ring of its piece: itself, unless it is a hole.
  LAM_ARRAY(int) owners;
} lam_region;

typedef struct lam_segment {
  lam_vec2 from, to;
} lam_segment;

// Moments of area, which are negative for a hole.
typedef struct lam_moments {
  double area, perimeter;
  double inertia; // About the centroid.
  lam_vec2 centroid;
} lam_moments;

void lam_region_release(lam_heap *heap, lam_region *region);
// There must be at least one point.
lam_bounds lam_points_bounds(const lam_vec2 *points, int count);

// The centroid is measured from `origin`.
lam_moments lam_ring_mass(const lam_vec2 *points, int count, lam_vec2 origin);
// Of a clean region that is not empty.
lam_moments lam_region_mass(const lam_region *region);

// The width of a strip with this area and perimeter, or the radius of such a disc.
static inline double lam_thickness(lam_moments mass) { return 2 * fabs(mass.area) / mass.perimeter; }
static inline double lam_bounds_size(lam_bounds bounds) {
  return lam_max(bounds.upper.x - bounds.lower.x, bounds.upper.y - bounds.lower.y);
}
static inline bool lam_same_point(lam_vec2 a, lam_vec2 b) { return a.x == b.x && a.y == b.y; }
static inline lam_vec2 lam_affine_apply(lam_affine map, lam_vec2 p) {
  return vec_add(vec_step(vec_scale(p.x, map.x), p.y, map.y), map.origin);
}
static inline bool lam_affine_finite(lam_affine map) {
  return vec_finite(map.x) && vec_finite(map.y) && vec_finite(map.origin);
}
// The square of the distance from p to the segment from a to b.
static inline double lam_segment_gap_squared(lam_vec2 a, lam_vec2 b, lam_vec2 p) {
  lam_vec2 gap = vec_step(vec_sub(a, p), vec_nearest_fraction(a, b, p), vec_sub(b, a));
  return vec_dot(gap, gap);
}

#endif
