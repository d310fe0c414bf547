// Rings of edges, with a wide tree of oriented boxes over runs of consecutive edges.
#ifndef LAM_GEOMETRY_OUTLINE_H
#define LAM_GEOMETRY_OUTLINE_H

#include "base/memory.h"
#include "base/simd.h"
#include "base/vec.h"

typedef struct lam_ring {
  int first, count; // Its points.
  double area;      // Negative for a hole.
  lam_vec2 centroid;
} lam_ring;

// No path from the root to an edge has more nodes than this.
#define LAM_TREE_DEPTH 20
// Boxes are rounded to float. Tests on them allow this fraction of the size of the coordinates, some 32 roundings.
#define LAM_BOX_MARGIN 2e-6

// Up to LAM_GROUP oriented boxes, each around an edge (with no width) or around another node. Boxes past `count` have
// a huge negative size, so that they are far from everything.
typedef struct lam_edge_node {
  _Alignas(64) float x[LAM_GROUP], y[LAM_GROUP];
  float axis_x[LAM_GROUP], axis_y[LAM_GROUP];
  float half_length[LAM_GROUP], half_width[LAM_GROUP];
  int32_t child[LAM_GROUP]; // A node's index, or ~index of an edge.
  int count;
} lam_edge_node;

// Edge i runs from point i to point next[i], with the material on its left. Rings do not cross.
typedef struct lam_outline {
  int count, ring_count, hole_count;
  lam_vec2 *points;
  lam_vec2 *directions; // Of each edge, as a unit vector.
  int *next;
  int *ring_of; // For each edge.
  lam_ring *rings;
  lam_edge_node *nodes; // The root is first.
  lam_bounds bounds;
  double radius; // Of the circle about the origin that holds every point.
} lam_outline;

// Copies the rings, less `origin`, and builds the tree. False if memory runs out, with nothing left allocated.
bool lam_outline_create(lam_heap *heap, lam_outline *outline, const lam_vec2 *points, const int *sizes, int ring_count,
                        lam_vec2 origin);
// A zeroed outline is allowed.
void lam_outline_destroy(lam_heap *heap, lam_outline *outline);

// Whether the point is in the material, by exact signs. A point on the outline counts as moved by (eps, eps^2).
bool lam_outline_contains(const lam_outline *outline, lam_vec2 point);
// How often the outline, its points taken through `transform`, winds round `point`: 1 in the material and 0 outside.
// For ties the point counts as moved by `nudge` (eps, eps^2), where `nudge` is 1 or -1.
int lam_outline_winding(const lam_outline *outline, lam_transform transform, lam_vec2 point, int nudge);
// The point of the outline that is nearest to `point`. Its edge goes to `edge`, unless that is NULL.
lam_vec2 lam_outline_nearest(const lam_outline *outline, lam_vec2 point, int *edge);

#endif
