// Cutting live bodies. Shapes stay immutable: the parts that a cut reaches are given new ones.
//
// Mass and centre follow, what is left keeps its velocity, and whatever rested on those parts wakes. A body that is cut
// away altogether is left with no parts. Joints stay with the body. A failure changes nothing, and leaves its reason
// in lam_world_error.
#ifndef LAMINA_CUT_H
#define LAMINA_CUT_H

#include "lamina/body.h"

// What to do with the pieces that a cut leaves loose. Of those that were one, the largest stays with the body.
typedef struct lam_cut {
  bool release;      // Whether the others become dynamic bodies, moving as they did. Default true.
  double least_area; // Loose pieces smaller than this vanish. Default 0.
  lam_body *bodies;  // Room for the ids of `capacity` new bodies. Default NULL.
  int capacity;      // The length of `bodies`. Default 0.
  int count;         // Out: how many were made, whether or not there was room.
  double area;       // Out: how much the body and its new bodies have lost.
} lam_cut;

// Releases every loose piece, and has no room for their ids.
LAM_API lam_cut lam_cut_defaults(void);

// Takes away a shape, posed in the world. An exact circle counts as 64 sides, here and when added. `cut` may be NULL
// for the defaults.
LAM_API lam_status lam_body_subtract(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose,
                                     lam_cut *cut);
// Cuts along the segment between two points of the world, a few billionths of the body's size wide.
LAM_API lam_status lam_body_slice(lam_world *world, lam_body body, lam_vec2 from, lam_vec2 to, lam_cut *cut);
// Adds a shape, posed in the world. It joins a part that it overlaps, or else becomes one like the body's first.
LAM_API lam_status lam_body_add(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose);

// The most points that a static part may have before cutting divides it into tiles.
#define LAM_TILE_POINTS 256
// Divides a static body's parts of over LAM_TILE_POINTS points into tiles, so that a cut costs the same however large
// the terrain is. The first cut does that, or this does it ahead of time. Tiles are parts, and act as one surface.
LAM_API lam_status lam_body_tile(lam_world *world, lam_body body);
// Makes one shape of all a body's parts, in the body's coordinates, for the caller to release. LAM_ERROR_EMPTY if it
// has none.
LAM_API lam_status lam_shape_from_body(lam_world *world, lam_body body, lam_shape **shape);

#endif
