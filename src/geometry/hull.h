// Simple convex shapes, whose overlaps have a closed form: a polygon of a few corners, grown by a radius.
#ifndef LAM_GEOMETRY_HULL_H
#define LAM_GEOMETRY_HULL_H

#include "geometry/curve.h"

enum { LAM_HULL_CORNERS = 8 };
// Single precision is good to a hundredth of a skin for hulls up to this many skins.
#define LAM_LARGEST_HULL 5e4

// Four corners, and the directions of the edges that start there. Spare lanes repeat the first.
typedef struct lam_hull_lanes {
  quad x, y, along_x, along_y;
} lam_hull_lanes;

typedef struct lam_hull {
  int count;     // 0 if the shape is not of this kind. A capsule has 2.
  double radius; // Of every corner.
  lam_hull_lanes lanes[LAM_HULL_CORNERS / 4];
  lam_vec2 points[LAM_HULL_CORNERS + 1]; // The first comes again at the end.
  lam_vec2 directions[LAM_HULL_CORNERS];
} lam_hull;

// For a convex outline and its arcs, which may be NULL.
void lam_fit_hull(const lam_outline *outline, const lam_curve_edge *curve, double tolerance, lam_hull *hull);

// The box round a hull at `frame`, grown by a margin that must cover the rounding to single precision.
static inline lam_bounds lam_hull_bounds(const lam_hull *hull, lam_transform frame, double margin) {
  float cosine = (float)frame.rotation.x, sine = (float)frame.rotation.y;
  const lam_hull_lanes *four = hull->lanes;
  quad x = cosine * four->x - sine * four->y, y = sine * four->x + cosine * four->y;
  lanes4 sides = {x, y, -x, -y};
  if (hull->count > 4) {
    x = cosine * four[1].x - sine * four[1].y, y = sine * four[1].x + cosine * four[1].y;
    sides = (lanes4){lanes_min(sides.x, x), lanes_min(sides.y, y), lanes_min(sides.z, -x), lanes_min(sides.w, -y)};
  }
  sides = lanes_transpose(sides);
  quad least = lanes_min(lanes_min(sides.x, sides.y), lanes_min(sides.z, sides.w));
  margin += hull->radius;
  return (lam_bounds){{frame.position.x + (least[0] - margin), frame.position.y + (least[1] - margin)},
                      {frame.position.x - (least[2] - margin), frame.position.y - (least[3] - margin)}};
}

// The edge that a point is furthest outside of, and how far that is.
static inline int lam_hull_face(const lam_hull *hull, lam_vec2 point, double *height) {
  int face = 0;
  *height = -INFINITY;
  for (int i = 0; i < hull->count; i++) {
    double own = vec_cross(vec_sub(point, hull->points[i]), hull->directions[i]);
    face = own > *height ? i : face;
    *height = lam_max(own, *height);
  }
  return face;
}

#endif
