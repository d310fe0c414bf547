// Where the curves that two outlines stand for touch.
//
// As an overlap of two curves thins, its gradient's line becomes their common normal. Facets only blur that.
#ifndef LAM_PATCH_ARCS_H
#define LAM_PATCH_ARCS_H

#include "patch/probe.h"
#include "patch/tuning.h"

// An edge as a pair sees it, in its shape's frame.
typedef struct lam_edge_arc {
  double curvature, sag;
  lam_vec2 tangents[2];
} lam_edge_arc;

// An arc that strays from its edge by more than the pair's skin can show is taken as that edge.
static inline lam_edge_arc lam_arc_of_edge(const lam_pairing *pairing, int side, int edge) {
  const lam_detail *detail = pairing->detail[side];
  const lam_curve_edge *arc = detail->curve ? &detail->curve[edge] : NULL;
  if (!arc || arc->sag > MOST_BULGE * pairing->offset || arc->sag < -MOST_HOLLOW * pairing->offset)
    return (lam_edge_arc){0, 0, {detail->outline.directions[edge], detail->outline.directions[edge]}};
  return (lam_edge_arc){arc->curvature,
                        arc->sag,
                        {{arc->tangents[0][0], arc->tangents[0][1]}, {arc->tangents[1][0], arc->tangents[1][1]}}};
}

// How far a point is outside a circle, which may be a line. `offset` runs to it from a place on the circle. `normal`
// is the circle's at that place going in, and at the nearest one coming out.
static inline double lam_circle_distance(double curvature, lam_vec2 offset, lam_vec2 *normal) {
  lam_vec2 way = vec_step(*normal, curvature, offset);
  double length = vec_length(way), distance = vec_dot(vec_add(way, *normal), offset) / (length + 1);
  if (length > 0)
    *normal = vec_scale(1 / length, way);
  return distance;
}

// The same for the arc of an edge.
static inline double lam_arc_distance(const lam_outline *outline, int edge, const lam_edge_arc *arc, lam_vec2 point,
                                      lam_vec2 *normal) {
  *normal = vec_right(outline->directions[edge]);
  lam_vec2 middle = vec_lerp(outline->points[edge], outline->points[outline->next[edge]], 0.5);
  return lam_circle_distance(arc->curvature, vec_sub(point, vec_step(middle, arc->sag, *normal)), normal);
}

// The patch of a circle of shape `side`, whose centre is `distance` outside a curve of the other. The centre is from
// a's centroid, and `outward` is the curve's normal. A corner is a circle of no radius, and has infinite curvature.
lam_patch lam_circle_patch(int side, lam_vec2 centre, double radius, lam_vec2 outward, double distance,
                           double curvature);
// Looks for the point from an edge of each side's detail, at a place on a tangent. False if there is no arc there, or
// no single point. `blur` is how far the two arcs stray from their edges.
bool lam_touch_curves(const lam_probe *probe, const int edges[2], lam_vec2 tangent, double place, lam_patch *patch,
                      double *blur);

#endif
