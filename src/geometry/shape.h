// What a shape holds. Every outline here has its origin at the shape's centroid.
#ifndef LAM_GEOMETRY_SHAPE_H
#define LAM_GEOMETRY_SHAPE_H

#include "geometry/hull.h"
#include "lamina/shape.h"
#include <stdatomic.h>

#define LAM_MAX_DETAILS 6

// The outline, simplified so that it strays at most `tolerance` from the true one.
typedef struct lam_detail {
  lam_outline outline;
  double tolerance;
  lam_curve_edge *curve; // NULL if it has no arcs.
} lam_detail;

struct lam_shape {
  double circle;     // The radius of an exact circle, which has no outlines below; otherwise 0.
  double radius;     // Of the circle about the centroid that holds the true outline.
  double skin_width; // About min(0.005 sqrt(area), 0.04 thickness). Every tolerance derives from it.
  double thickness;  // The least 2 area / perimeter among the separate pieces, each with its holes.
  bool convex;
  bool turned_over; // Whether it is art whose y was turned upward, which a world with y down would show upside down.
  double area, inertia, perimeter;
  lam_vec2 centroid; // In the user's coordinates.
  lam_bounds bounds; // Of the true outline, about the centroid.

  // From coarse to fine: the first has a tolerance of at most skin_width / 10, and the last is the true outline.
  int detail_count;
  lam_detail details[LAM_MAX_DETAILS];

  // The first detail, grown by skin_width. Corners are mitred up to about 100 degrees of turn, and cut square beyond.
  lam_outline skin;
  lam_vec2 *cores; // For each point of the skin, the nearest point of the first detail.
  int *core_edges; // For each edge of the skin, the one of that detail that it runs along.

  lam_hull hull;

  lam_rings rings; // The true outline in the user's coordinates.
  lam_heap heap;
  atomic_int references;
};

static inline int lam_count_points(const lam_shape *shape) {
  int count = 0;
  for (int ring = 0; ring < shape->rings.count; ring++)
    count += shape->rings.sizes[ring];
  return count;
}

static inline const lam_outline *lam_true_outline(const lam_shape *shape) {
  return &shape->details[shape->detail_count - 1].outline;
}

// A box round a shape whose centroid and axes are at `frame`, with its skin. It may be larger than the least.
static inline lam_bounds lam_frame_bounds(const lam_shape *shape, lam_transform frame) {
  if (shape->circle > 0)
    return lam_bounds_grown((lam_bounds){frame.position, frame.position}, shape->radius + 2 * shape->skin_width);
  if (shape->hull.count && shape->radius < LAM_LARGEST_HULL * shape->skin_width)
    return lam_hull_bounds(&shape->hull, frame, 2 * shape->skin_width);
  lam_vec2 middle = vec_rotate(frame.rotation, vec_lerp(shape->bounds.lower, shape->bounds.upper, 0.5));
  lam_vec2 half = vec_scale(0.5, vec_sub(shape->bounds.upper, shape->bounds.lower));
  double c = fabs(frame.rotation.x);
  double s = fabs(frame.rotation.y);
  half = vec(c * half.x + s * half.y, s * half.x + c * half.y);
  double radius = shape->radius;
  double skin = 2 * shape->skin_width;
  return (lam_bounds){{frame.position.x + (lam_max(middle.x - half.x, -radius) - skin),
                       frame.position.y + (lam_max(middle.y - half.y, -radius) - skin)},
                      {frame.position.x + (lam_min(middle.x + half.x, radius) + skin),
                       frame.position.y + (lam_min(middle.y + half.y, radius) + skin)}};
}

#endif
