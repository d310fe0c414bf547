// The patch of two convex quadrilaterals, in closed form.
//
// Their overlap is one sliver along a face, so its gradient is that face's normal, and its profile is the facing edge
// of the other shape, cut off at the face's ends and at the skin. The general path gives the same, more slowly.
#include "patch/probe.h"
#include "patch/tuning.h"

typedef struct corners {
  quad x, y, along_x, along_y;
} corners;

#define SPREAD(v, i) __builtin_shufflevector(v, v, i, i, i, i)

// The first lane that holds the least of the four.
static int least_lane(quad v) {
  quad least = lanes_min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2));
  return __builtin_ctz(lanes_at_most(v, lanes_min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1))) | 8);
}

// How far the other shape reaches behind each face.
static quad depths_of(const corners *own, const corners *other) {
#define OUTSIDE(i) (SPREAD(other->x, i) * own->along_y - SPREAD(other->y, i) * own->along_x)
  return (own->x * own->along_y - own->y * own->along_x) -
         lanes_min(lanes_min(OUTSIDE(0), OUTSIDE(1)), lanes_min(OUTSIDE(2), OUTSIDE(3)));
}

// Gives the patch a row at each end of a profile, or one at the deeper end if the overlap is narrow. `side` has the
// face.
static void add_rows(lam_probe *probe, int side, lam_vec2 normal, double face_height, const double along[2],
                     const double gap[2]) {
  double offset = probe->pairing->range;
  int deep = gap[1] < gap[0];
  double shallow_gap = lam_min(gap[!deep], offset);
  double share = gap[!deep] > offset ? (offset - gap[deep]) / (gap[!deep] - gap[deep]) : 1;
  double width = share * (along[!deep] - along[deep]);
  bool two = fabs(width) > 3 * probe->pairing->offset;
  lam_patch patch = {.normal_x = (float)normal.x,
                     .normal_y = (float)normal.y,
                     .share = (float)!side,
                     .flags = two ? LAM_PATCH_TWO_ROWS : 0};
  patch.along[deep] = (float)along[deep];
  patch.gap[deep] = (float)gap[deep];
  patch.along[!deep] = (float)(along[deep] + (two ? width : 0));
  patch.gap[!deep] = (float)(two ? shallow_gap : gap[deep]);
  patch.height = (float)(face_height + (side ? (patch.gap[0] + patch.gap[1]) / 2 : 0));
  lam_probe_add(probe, &patch);
}

bool lam_probe_quadrilaterals(lam_probe *probe) {
  lam_vec2 rotation = probe->rotation;
  const lam_pairing *pairing = probe->pairing;
  if (pairing->shape[1]->radius > LARGEST * pairing->skin)
    return false;
  const quad *a = pairing->shape[0]->corners;
  const quad *b = pairing->shape[1]->corners;
  float cosine = (float)rotation.x;
  float sine = (float)rotation.y;
  corners shapes[2] = {{cosine * a[0] - sine * a[1], sine * a[0] + cosine * a[1], cosine * a[2] - sine * a[3],
                        sine * a[2] + cosine * a[3]},
                       {b[0] - (float)probe->pose.position.x, b[1] - (float)probe->pose.position.y, b[2], b[3]}};
  quad depths[2] = {depths_of(&shapes[0], &shapes[1]), depths_of(&shapes[1], &shapes[0])};
  int faces[2] = {least_lane(depths[0]), least_lane(depths[1])};
  int side = depths[1][faces[1]] < depths[0][faces[0]];
  int face = faces[side];
  double widest = -depths[side][face];
  probe->clearance = lam_max(widest - pairing->range, 0);
  if (widest >= pairing->range)
    return true;
  probe->depth = -widest;
  if (pairing->seams)
    return false;

  int edge = least_lane(shapes[!side].along_x * shapes[side].along_x[face] +
                        shapes[!side].along_y * shapes[side].along_y[face]);
  // The tangent runs the way of a's edge, and against b's.
  const lam_outline *outlines[2] = {lam_true_outline(pairing->shape[0]), lam_true_outline(pairing->shape[1])};
  int edges[2] = {side ? edge : face, side ? face : edge};
  lam_vec2 ends[2][2];
  for (int k = 0; k < 2; k++) {
    ends[0][k] = vec_rotate(rotation, outlines[0]->points[(edges[0] + k) % 4]);
    ends[1][k] = vec_sub(outlines[1]->points[(edges[1] + !k) % 4], probe->pose.position);
  }
  lam_vec2 tangents[2] = {vec_rotate(rotation, outlines[0]->directions[edges[0]]),
                          vec_scale(-1, outlines[1]->directions[edges[1]])};
  lam_vec2 tangent = tangents[side];
  lam_vec2 normal = vec_left(tangent);
  double from = vec_dot(ends[!side][0], tangent);
  double to = vec_dot(ends[!side][1], tangent);
  double along[2] = {lam_max(from, vec_dot(ends[side][0], tangent)), lam_min(to, vec_dot(ends[side][1], tangent))};
  // Two corners meet, and may only be grazing.
  if (along[1] - along[0] < 4 * pairing->skin)
    return false;
  double height = vec_dot(ends[side][0], normal);
  double start = (2 * side - 1) * (vec_dot(ends[!side][0], normal) - height);
  double slope = ((2 * side - 1) * (vec_dot(ends[!side][1], normal) - height) - start) / (to - from);
  double gap[2] = {start + slope * (along[0] - from), start + slope * (along[1] - from)};
  if (lam_min(gap[0], gap[1]) > widest + 0.1 * pairing->skin && widest < 0)
    return false;
  if (lam_min(gap[0], gap[1]) < pairing->range)
    add_rows(probe, side, normal, height, along, gap);
  return true;
}
