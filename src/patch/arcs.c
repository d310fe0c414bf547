// Walking along two curves to where they touch.
#include "patch/arcs.h"

lam_patch lam_circle_patch(int side, lam_vec2 centre, double radius, lam_vec2 outward, double distance,
                           double curvature) {
  lam_vec2 normal = vec_scale(side ? -1 : 1, outward);
  double bend = curvature == INFINITY ? 1 / radius : curvature / (1 + curvature * radius), own_share = radius * bend;
  float along = (float)vec_cross(centre, normal), gap = (float)(distance - radius);
  return (lam_patch){.normal_x = (float)normal.x,
                     .normal_y = (float)normal.y,
                     .along = {along, along},
                     .height = (float)(vec_dot(centre, normal) + (side ? distance : -radius)),
                     .gap = {gap, gap},
                     .share = (float)(side ? 1 - own_share : own_share),
                     .radius = (float)(radius * (1 - own_share)),
                     .bend = (float)bend};
}

// A place on one side's curve: the arc of an edge, or the corner at one of its ends.
typedef struct feature {
  const lam_outline *outline;
  lam_transform frame; // From a's centroid.
  int edge;
  lam_edge_arc arc;
  int corner;  // -1 or 1 for that at the start or the end; otherwise 0.
  int heading; // The way that it has moved.
} feature;

static double curvature_of(const feature *f) { return f->corner ? INFINITY : f->arc.curvature; }

static lam_vec2 end_of(const feature *f, int way) {
  return f->outline->points[way > 0 ? f->outline->next[f->edge] : f->edge];
}

static int neighbour_of(const feature *f, int way) {
  const lam_ring *ring = &f->outline->rings[f->outline->ring_of[f->edge]];
  return way > 0 ? f->outline->next[f->edge] : f->edge > ring->first ? f->edge - 1 : ring->first + ring->count - 1;
}

static lam_vec2 centre_of(const feature *f, double radius) {
  lam_vec2 middle = vec_lerp(end_of(f, -1), end_of(f, 1), 0.5);
  return transform_apply(f->frame,
                         f->corner ? end_of(f, f->corner)
                                   : vec_step(middle, f->arc.sag - radius, vec_right(f->outline->directions[f->edge])));
}

typedef enum progress { STAYED, MOVED, LOST } progress;

// -1 or 1 if the point of touch lies before or after a feature.
static int way_on(const feature *f, lam_vec2 point, lam_vec2 outward) {
  if (f->corner)
    return f->corner * vec_dot(outward, f->arc.tangents[f->corner > 0]) < 0 ? -f->corner : f->corner;
  return vec_dot(vec_sub(point, end_of(f, -1)), f->arc.tangents[0]) < 0
             ? -1
             : vec_dot(vec_sub(point, end_of(f, 1)), f->arc.tangents[1]) > 0;
}

// Moves a side on by one feature, if the point of touch lies past the present one. It never turns back.
static progress follow(const lam_probe *probe, int side, feature *f, lam_vec2 point, lam_vec2 outward) {
  int way = way_on(f, transform_undo(f->frame, point), vec_unrotate(f->frame.rotation, outward));
  if (!way || way == -f->heading)
    return STAYED;
  if (way == -f->corner) {
    f->corner = 0;
    f->heading = way;
    return MOVED;
  }
  int edge = neighbour_of(f, way);
  lam_edge_arc next = lam_arc_of_edge(probe->pairing, side, edge);
  double turn = way * vec_cross(f->arc.tangents[way > 0], next.tangents[way < 0]);
  if (f->corner) {
    if (way * vec_dot(vec_unrotate(f->frame.rotation, outward), next.tangents[way < 0]) <= 0)
      return STAYED;
  } else if (turn > 0) {
    // At a seam the curve goes on in the next part.
    if (lam_probe_on_seam(probe, side, transform_apply(f->frame, end_of(f, way)), outward))
      return STAYED;
    f->corner = f->heading = way;
    return MOVED;
  } else if (turn < -SMOOTH_JOIN) {
    return LOST;
  }
  *f = (feature){f->outline, f->frame, edge, next, 0, way};
  return MOVED;
}

// A straight edge touches at an end, so the walk starts at the one that is at `place`, if that is a corner.
static feature first_feature(const lam_probe *probe, int side, int edge, lam_vec2 tangent, double place) {
  const lam_pairing *pairing = probe->pairing;
  feature f = {&pairing->detail[side]->outline,
               side ? (lam_transform){vec_scale(-1, probe->pose.position), {1, 0}}
                    : (lam_transform){{0, 0}, probe->rotation},
               edge,
               lam_arc_of_edge(pairing, side, edge),
               0,
               0};
  for (int way = -1; way <= 1 && f.arc.curvature <= 0; way += 2) {
    lam_vec2 end = transform_apply(f.frame, end_of(&f, way));
    if (fabs(vec_dot(end, tangent) - place) >= 0.01 * pairing->skin)
      continue;
    lam_vec2 onward = lam_arc_of_edge(pairing, side, neighbour_of(&f, way)).tangents[way < 0];
    if (way * vec_cross(f.arc.tangents[way > 0], onward) > 0 &&
        !lam_probe_on_seam(probe, side, end, side ? vec_left(tangent) : vec_right(tangent)))
      f.corner = way;
  }
  return f;
}

bool lam_touch_curves(const lam_probe *probe, const int edges[2], lam_vec2 tangent, double place, lam_patch *patch,
                      double *blur) {
  const lam_pairing *pairing = probe->pairing;
  feature sides[2] = {first_feature(probe, 0, edges[0], tangent, place),
                      first_feature(probe, 1, edges[1], tangent, place)};
  for (int step = 0; step < MOST_ARC_STEPS; step++) {
    int round = curvature_of(&sides[1]) > curvature_of(&sides[0]);
    const feature *flat = &sides[!round];
    double own = curvature_of(&sides[round]), other = curvature_of(flat), radius = 1 / own;
    // Sides that all but conform touch along a stretch, and not at a point.
    if (own <= 0 || flat->corner || (radius == 0 && other == 0) ||
        1 + other * radius < CONFORMING * lam_max(1, radius / pairing->shape[0]->radius))
      return false;
    lam_vec2 centre = centre_of(&sides[round], radius), outward;
    double distance =
        lam_arc_distance(flat->outline, flat->edge, &flat->arc, transform_undo(flat->frame, centre), &outward);
    outward = vec_rotate(flat->frame.rotation, outward);
    progress moves[2] = {
        follow(probe, round, &sides[round], vec_step(centre, -radius, outward), vec_scale(-1, outward)),
        follow(probe, !round, &sides[!round], vec_step(centre, -distance, outward), outward)};
    if (moves[0] == LOST || moves[1] == LOST)
      return false;
    if (moves[0] == STAYED && moves[1] == STAYED) {
      *patch = lam_circle_patch(round, centre, radius, outward, distance, other);
      *blur = fabs(sides[0].arc.sag) + fabs(sides[1].arc.sag);
      return !(radius == 0 && pairing->seams >> round & 1 &&
               lam_probe_vertex_hidden(probe, round, centre, vec_scale(-1, outward)));
    }
  }
  return false;
}
