// The patch of two simple convex shapes, in closed form.
//
// Their overlap is one sliver along a face, so its gradient is that face's normal, and its profile is the facing edge
// of the other shape, cut off at the face's ends and at the skin. Or it is a lens between arcs, and its gradient runs
// through their centres. The general path gives the same, more slowly.
#include "patch/arcs.h"

#define SPREAD(v, i) __builtin_shufflevector(v, v, i, i, i, i)
#define INLINE static inline __attribute__((always_inline))

// The first lane that holds the least of the four.
INLINE int least_lane(quad v) {
  quad least = lanes_min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2));
  return __builtin_ctz(lanes_at_most(v, lanes_min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1))) | 8);
}

INLINE int least_of(const quad *values, int quads) {
  int first = least_lane(values[0]), second = quads > 1 ? least_lane(values[1]) : 0;
  return quads > 1 && values[1][second] < values[0][first] ? 4 + second : first;
}

INLINE quad lowest_over(const lam_hull_lanes *faces, const lam_hull_lanes *corners) {
#define OUTSIDE(i) (SPREAD(corners->x, i) * faces->along_y - SPREAD(corners->y, i) * faces->along_x)
  return lanes_min(lanes_min(OUTSIDE(0), OUTSIDE(1)), lanes_min(OUTSIDE(2), OUTSIDE(3)));
}

// The face that the other polygon reaches least far behind, and that one's edge which faces it.
typedef struct facing {
  int side; // That has the face.
  int edges[2];
  double gap; // Between the polygons, along the face's normal.
} facing;

INLINE facing find_facing(const lam_probe *probe, int quads) {
  float cosine = (float)probe->rotation.x, sine = (float)probe->rotation.y;
  lam_hull_lanes hulls[2][2];
  for (int q = 0; q < quads; q++) {
    lam_hull_lanes a = probe->pairing->shape[0]->hull.lanes[q], b = probe->pairing->shape[1]->hull.lanes[q];
    hulls[0][q] = (lam_hull_lanes){cosine * a.x - sine * a.y, sine * a.x + cosine * a.y,
                                   cosine * a.along_x - sine * a.along_y, sine * a.along_x + cosine * a.along_y};
    hulls[1][q] = (lam_hull_lanes){b.x - (float)probe->pose.position.x, b.y - (float)probe->pose.position.y, b.along_x,
                                   b.along_y};
  }
  int faces[2];
  float depths[2];
  quad values[2];
  for (int side = 0; side < 2; side++) {
    for (int q = 0; q < quads; q++) {
      const lam_hull_lanes *own = &hulls[side][q];
      quad lowest = lowest_over(own, &hulls[!side][0]);
      if (quads > 1)
        lowest = lanes_min(lowest, lowest_over(own, &hulls[!side][1]));
      values[q] = (own->x * own->along_y - own->y * own->along_x) - lowest;
    }
    faces[side] = least_of(values, quads);
    depths[side] = values[faces[side] / 4][faces[side] % 4];
  }
  int side = depths[1] < depths[0], face = faces[side];
  const lam_hull_lanes *own = &hulls[side][face / 4];
  for (int q = 0; q < quads; q++)
    values[q] = hulls[!side][q].along_x * own->along_x[face % 4] + hulls[!side][q].along_y * own->along_y[face % 4];
  int edge = least_of(values, quads);
  return (facing){side, {side ? edge : face, side ? face : edge}, -depths[side]};
}

// Those two edges from a's centroid, both running the way of the tangent, which is that of a's edge.
typedef struct sliver {
  int side;
  lam_vec2 ends[2][2], tangents[2];
  lam_vec2 normal;
  double height;           // Of the face, on the outline.
  double along[2], gap[2]; // Where the stretch that the two edges share begins and ends.
  double slope;            // Of the gap.
} sliver;

INLINE void measure_sliver(const lam_probe *probe, const facing *found, sliver *s) {
  const lam_hull *hulls[2] = {&probe->pairing->shape[0]->hull, &probe->pairing->shape[1]->hull};
  int side = s->side = found->side;
  for (int k = 0; k < 2; k++) {
    s->ends[0][k] = vec_rotate(probe->rotation, hulls[0]->points[found->edges[0] + k]);
    s->ends[1][k] = vec_sub(hulls[1]->points[found->edges[1] + !k], probe->pose.position);
  }
  s->tangents[0] = vec_rotate(probe->rotation, hulls[0]->directions[found->edges[0]]);
  s->tangents[1] = vec_scale(-1, hulls[1]->directions[found->edges[1]]);
  lam_vec2 tangent = s->tangents[side];
  s->normal = vec_left(tangent);
  double from = vec_dot(s->ends[!side][0], tangent), to = vec_dot(s->ends[!side][1], tangent), sign = 2 * side - 1;
  s->along[0] = lam_max(from, vec_dot(s->ends[side][0], tangent));
  s->along[1] = lam_min(to, vec_dot(s->ends[side][1], tangent));
  s->height = vec_dot(s->ends[side][0], s->normal) + sign * hulls[side]->radius;
  s->slope = sign * vec_dot(vec_sub(s->ends[!side][1], s->ends[!side][0]), s->normal) / (to - from);
  double start = sign * (vec_dot(s->ends[!side][0], s->normal) - s->height) - hulls[!side]->radius;
  for (int k = 0; k < 2; k++)
    s->gap[k] = start + s->slope * (s->along[k] - from);
}

// Adds a patch, unless an abutting shape may have a say in it. `on` is the sliver, if the patch is on its face.
static bool add_open_patch(lam_probe *probe, const lam_patch *patch, const sliver *on) {
  int face = on ? on->side : -1;
  for (int side = 0; side < 2; side++) {
    if (!(probe->pairing->seams >> side & 1))
      continue;
    int deep = patch->gap[1] < patch->gap[0];
    lam_vec2 normal = lam_patch_normal(patch), outward = vec_scale(side ? 1 : -1, normal);
    // A flat patch on b's face has the height of a's side at its middle.
    double rise =
        face == 1 ? (side ? 0 : patch->gap[deep]) - (patch->gap[0] + patch->gap[1]) / 2 : -side * patch->gap[deep];
    double along = patch->along[deep], inset = 2 * probe->pairing->skin;
    // At its very end, a face that a neighbour covers looks out over that neighbour.
    if (side == face)
      along = lam_min(lam_max(along, vec_dot(on->ends[side][0], on->tangents[side]) + inset),
                      vec_dot(on->ends[side][1], on->tangents[side]) - inset);
    lam_vec2 point = vec_step(vec_scale(patch->height + rise, normal), along, vec_right(normal));
    if ((side == face ? lam_probe_face_hidden : lam_probe_vertex_hidden)(probe, side, point, outward))
      return false;
  }
  lam_probe_add(probe, patch);
  return true;
}

// Gives the patch a row at each end of the sliver, or one at the deeper end if the overlap is narrow.
INLINE bool add_rows(lam_probe *probe, const sliver *s) {
  double range = probe->pairing->range;
  int deep = s->gap[1] < s->gap[0];
  if (s->gap[deep] >= range)
    return true;
  double share = s->gap[!deep] > range ? (range - s->gap[deep]) / (s->gap[!deep] - s->gap[deep]) : 1;
  double width = share * (s->along[!deep] - s->along[deep]);
  bool two = fabs(width) > 3 * probe->pairing->offset;
  lam_patch patch = {.normal_x = (float)s->normal.x,
                     .normal_y = (float)s->normal.y,
                     .share = (float)!s->side,
                     .flags = two ? LAM_PATCH_TWO_ROWS : 0};
  patch.along[deep] = (float)s->along[deep];
  patch.gap[deep] = (float)s->gap[deep];
  patch.along[!deep] = (float)(s->along[deep] + (two ? width : 0));
  patch.gap[!deep] = (float)(two ? lam_min(s->gap[!deep], range) : s->gap[deep]);
  patch.height = (float)(s->height + (s->side ? (patch.gap[0] + patch.gap[1]) / 2 : 0));
  return add_open_patch(probe, &patch, s);
}

// The arc about a corner of side `round` touches the other where `outward` leaves that. Both are from the polygons.
static bool add_lens(lam_probe *probe, int round, lam_vec2 corner, lam_vec2 outward, double distance,
                     const sliver *on) {
  const lam_pairing *pairing = probe->pairing;
  double own = pairing->shape[round]->hull.radius, other = pairing->shape[!round]->hull.radius;
  probe->clearance = lam_max(distance - own - other - pairing->range, 0);
  if (probe->clearance > 0)
    return true;
  lam_patch patch = lam_circle_patch(round, corner, own, outward, distance - other, on ? 0 : 1 / other);
  return add_open_patch(probe, &patch, on);
}

// Whether a direction in b's axes leaves a side's polygon at a corner.
static bool leaves_corner(const lam_probe *probe, int side, int corner, lam_vec2 way) {
  const lam_hull *hull = &probe->pairing->shape[side]->hull;
  way = side ? way : vec_unrotate(probe->rotation, way);
  return vec_dot(way, hull->directions[corner % hull->count]) <= 0 &&
         vec_dot(way, hull->directions[(corner + hull->count - 1) % hull->count]) >= 0;
}

static bool probe_rounded(lam_probe *probe, const facing *found, const sliver *s) {
  const lam_pairing *pairing = probe->pairing;
  // The end of a capsule may point straight at the face, and then its edge has no slope to go by.
  int side = s->side, deep = (2 * side - 1) * vec_dot(vec_sub(s->ends[!side][1], s->ends[!side][0]), s->normal) < 0;
  if (s->along[1] - s->along[0] > 3 * pairing->offset && s->gap[!deep] < pairing->range)
    return add_rows(probe, s);
  lam_vec2 tip = s->ends[!side][deep];
  double place = vec_dot(tip, s->tangents[side]);
  int end = place > vec_dot(s->ends[side][1], s->tangents[side]);
  if (!end && place >= vec_dot(s->ends[side][0], s->tangents[side])) {
    lam_vec2 outward = vec_scale(side ? 1 : -1, s->normal);
    return pairing->shape[!side]->hull.radius > 0
               ? add_lens(probe, !side, tip, outward, vec_dot(vec_sub(tip, s->ends[side][0]), outward), s)
               : add_rows(probe, s);
  }
  // The nearest corner is past the face's end.
  lam_vec2 corners[2];
  corners[side] = s->ends[side][end];
  double fraction = vec_nearest_fraction(s->ends[!side][0], s->ends[!side][1], corners[side]);
  corners[!side] = s->ends[!side][fraction > 0];
  int round = pairing->shape[1]->hull.radius < pairing->shape[0]->hull.radius;
  lam_vec2 apart = vec_sub(corners[round], corners[!round]);
  double distance = vec_length(apart);
  for (int k = 0; k < 2; k++)
    if (!leaves_corner(probe, k, found->edges[k] + (k ^ (k == side ? end : fraction > 0)),
                       vec_scale(k == round ? -1 : 1, apart)))
      return false;
  return distance > 0 && add_lens(probe, round, corners[round], vec_scale(1 / distance, apart), distance, NULL);
}

bool lam_probe_hulls(lam_probe *probe) {
  const lam_pairing *pairing = probe->pairing;
  const lam_hull *a = &pairing->shape[0]->hull, *b = &pairing->shape[1]->hull;
  if (pairing->shape[1]->radius > LAM_LARGEST_HULL * pairing->skin)
    return false;
  facing found = a->count > 4 || b->count > 4 ? find_facing(probe, 2) : find_facing(probe, 1);
  double rounding = a->radius + b->radius, widest = found.gap - rounding;
  probe->clearance = lam_max(widest - pairing->range, 0);
  if (widest >= pairing->range)
    return true;
  // Without the corners' arcs, this is only a bound on the depth.
  if (rounding == 0 || found.gap < -pairing->skin)
    probe->depth = -widest;
  if (probe->thorough && probe->depth > lam_clear_depth(pairing))
    return true;
  sliver s;
  measure_sliver(probe, &found, &s);
  if (rounding > 0)
    return probe_rounded(probe, &found, &s);
  // Two corners meet, and may only be grazing.
  if (s.along[1] - s.along[0] < 4 * pairing->skin ||
      (lam_min(s.gap[0], s.gap[1]) > widest + 0.1 * pairing->skin && widest < 0))
    return false;
  return add_rows(probe, &s);
}
