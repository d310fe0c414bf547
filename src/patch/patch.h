// Patches: the pieces of a pair's overlap, each reduced to a normal and one or two rows.
//
// Of the two shapes, a has the smaller radius. Work is done along b's axes, and a pose is that of a's centroid in b's
// frame. One of the two is represented by its skin, so that there is an overlap before the true outlines touch.
#ifndef LAM_PATCH_PATCH_H
#define LAM_PATCH_PATCH_H

#include "geometry/shape.h"

enum {
  LAM_PATCH_TWO_ROWS = 1,
  LAM_PATCH_CORNER = 4 // A speck between two corners, whose normal holds only very near this pose.
};

// Places are measured from a's centroid: `along` on the tangent, which is right of the normal, and `height` on the
// normal. So `along` is also how fast the gap opens as a turns.
typedef struct lam_patch {
  float normal_x, normal_y; // The way that a leaves.
  float along[2], height;
  float gap[2]; // Between the true outlines; negative where they overlap.
  // How the contact travels when the pair rolls and slides. With curvatures ka and kb:
  float share;  // kb / (ka + kb), the part of a's turning that the normal follows
  float radius; // 1 / (ka + kb)
  float bend;   // ka kb / (ka + kb)
  int flags;
} lam_patch;

// Whether a point of b's frame is inside something that abuts shape `side` (0 for a, 1 for b) and moves with it.
typedef bool lam_covered(const void *context, int side, lam_pose pose, lam_vec2 point);

// What follows from two shapes alone, small enough to keep with a pair.
typedef struct lam_fit {
  float skin;      // The unit of every tolerance.
  float stride;    // How far a may move between probes without passing through anything.
  float limit;     // The deepest overlap that a step may end with.
  int16_t skinned; // Which outline is a skin; negative if there is a disc, whose radius is grown instead.
  uint8_t detail[2];
  bool convex : 1; // Whether both shapes are.
  bool curved : 1; // Whether either outline has arcs.
  bool shaft : 1;  // Whether a is a polygon that is taken as a disc.
} lam_fit;

lam_fit lam_fit_shapes(const lam_shape *a, const lam_shape *b);

// The same, ready for probes.
typedef struct lam_pairing {
  const lam_shape *shape[2];
  const lam_detail *detail[2];
  const lam_outline *outline[2]; // The detail's, or the skin round it.
  int skinned;
  double disc[2]; // The radius of a shape that is taken as a disc, or 0.
  double skin, stride;
  double offset; // How far the skin stands out.
  double range;  // How wide a gap a closed form gives a patch for. It is at least that.
  lam_covered *covered;
  const void *context;
  int seams; // Bit `side` is set if `covered` may be true for it.
} lam_pairing;

// Leaves the pairing with no seams.
static inline void lam_pair_shapes(const lam_shape *a, const lam_shape *b, const lam_fit *fit, lam_pairing *pairing) {
  pairing->shape[0] = a;
  pairing->shape[1] = b;
  for (int side = 0; side < 2; side++) {
    pairing->detail[side] = &pairing->shape[side]->details[fit->detail[side]];
    pairing->outline[side] = fit->skinned == side ? &pairing->shape[side]->skin : &pairing->detail[side]->outline;
  }
  pairing->skinned = fit->skinned;
  pairing->disc[0] = fit->shaft ? a->radius : a->circle;
  pairing->disc[1] = b->circle;
  pairing->skin = fit->skin;
  pairing->stride = fit->stride;
  pairing->range = pairing->offset = (fit->skinned < 0 ? 3.0 : 1.0) * fit->skin;
  pairing->seams = 0;
}

// The deepest overlap whose gradient is trusted.
static inline double lam_clear_depth(const lam_pairing *pairing) { return 0.7 * pairing->stride; }

static inline lam_vec2 lam_patch_normal(const lam_patch *patch) { return vec(patch->normal_x, patch->normal_y); }

// The smaller gap after a moves by `shift` and turns by `turn`, to first order.
static inline double lam_patch_gap(const lam_patch *patch, lam_vec2 shift, double turn) {
  return vec_dot(lam_patch_normal(patch), shift) +
         lam_min(patch->gap[0] + patch->along[0] * turn, patch->gap[1] + patch->along[1] * turn);
}

// At least as far as any point of a moves between two poses.
static inline double lam_pose_distance(lam_pose from, lam_pose to, double radius) {
  return vec_rough_length(vec_sub(to.position, from.position)) + radius * fabs(to.angle - from.angle);
}

static inline lam_pose lam_pose_between(lam_pose from, lam_pose to, double t) {
  return (lam_pose){vec_lerp(from.position, to.position, t), from.angle + t * (to.angle - from.angle)};
}

#endif
