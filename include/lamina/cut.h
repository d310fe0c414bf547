// Cutting live bodies. Shapes stay immutable: the parts that a cut reaches are given new ones.
//
// Mass and centre follow, what is left keeps its velocity, and whatever rested on those parts wakes. A body that is cut
// away altogether is left with no parts. A joint goes with the piece that is nearest to its anchor, and breaks if the
// material that was nearest is gone. A failure changes nothing, and leaves its reason in lam_world_error.
#ifndef LAMINA_CUT_H
#define LAMINA_CUT_H

#include "lamina/joint.h"
#include "lamina/query.h"

// What to do with the pieces that a cut leaves loose. Of those that were one, all that touch an anchor stay with the
// body; or if none does, the largest.
typedef struct lam_cut {
  bool release;      // Whether the others become dynamic bodies, moving as they did. Default true.
  double least_area; // Loose pieces smaller than this vanish. Default 0.
  lam_body *bodies;  // Room for the ids of `capacity` new bodies. Default NULL.
  int capacity;      // The length of `bodies`. Default 0.
  int count;         // Out: how many were made, whether or not there was room.
  double area;       // Out: how much the bodies that were cut, and their new ones, have lost.
} lam_cut;

// A body that a cut has made.
typedef struct lam_piece {
  lam_body body, parent; // It, and the one that it came from. They have the same pose.
} lam_piece;

// What a cut did. The arrays are the world's, and last until its next cut, restore or load.
typedef struct lam_cut_report {
  const lam_part *changed;       // Parts that are new or have a new shape, and so need drawing again.
  const lam_part *removed;       // Parts that no longer exist.
  const lam_piece *pieces;       // Every new body.
  const lam_break_event *broken; // Joints whose hold was cut away.
  const lam_body *emptied; // Bodies that are left with no parts. They fall through everything until you destroy them.
  int changed_count, removed_count, piece_count, broken_count, emptied_count; // The lengths of those arrays.
} lam_cut_report;

// The most pieces that a body may be shattered into at once.
#define LAM_MAX_SHARDS 1024

// How to shatter a body.
typedef struct lam_shatter {
  lam_vec2 point; // Of the blow, in the world. The pieces are smallest there.
  double radius;  // About how far the cracks reach. 0 is the whole body.
  int pieces;     // About how many to make, up to LAM_MAX_SHARDS. 0 means 12.
  uint32_t seed;  // Chooses the pattern.
} lam_shatter;

// Releases every loose piece, and has no room for their ids.
LAM_API lam_cut lam_cut_defaults(void);

// Takes away a shape, posed in the world. An exact circle counts as 64 sides, here and when added. `cut` may be NULL
// for the defaults.
LAM_API lam_status lam_body_subtract(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose,
                                     lam_cut *cut);
// Cuts along the segment between two points of the world, a few billionths of the body's size wide.
LAM_API lam_status lam_body_slice(lam_world *world, lam_body body, lam_vec2 from, lam_vec2 to, lam_cut *cut);
// Cracks a body into cells about a point, as thinly as a slice. Nothing is pushed: see lam_world_explode.
LAM_API lam_status lam_body_shatter(lam_world *world, lam_body body, const lam_shatter *shatter, lam_cut *cut);
// These cut every part that passes a filter, which may be NULL as in a query. Characters are spared.
LAM_API lam_status lam_world_subtract(lam_world *world, const lam_shape *shape, lam_pose pose,
                                      const lam_query_filter *filter, lam_cut *cut);
LAM_API lam_status lam_world_slice(lam_world *world, lam_vec2 from, lam_vec2 to, const lam_query_filter *filter,
                                   lam_cut *cut);
// Adds a shape, posed in the world. It joins a part that it overlaps, or else becomes one like the body's first.
LAM_API lam_status lam_body_add(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose);

// Of the last call here that could change a body and did not fail, lam_body_add and lam_body_tile included.
LAM_API lam_cut_report lam_world_cut_report(const lam_world *world);

// Replaces a body's anchors, which are boxes in its own coordinates. One may be as small as a point, but that is soon
// dug away.
LAM_API lam_status lam_body_set_anchors(lam_world *world, lam_body body, const lam_bounds *anchors, int count);
// Writes up to `capacity` of them, and returns how many there are.
LAM_API int lam_body_anchors(lam_world *world, lam_body body, lam_bounds *anchors, int capacity);

// The most points that a static part may have before cutting divides it into tiles.
#define LAM_TILE_POINTS 256
// Divides a static body's parts of over LAM_TILE_POINTS points into tiles, so that a cut costs the same however large
// the terrain is. The first cut does that, or this does it ahead of time. Tiles are parts, and act as one surface.
LAM_API lam_status lam_body_tile(lam_world *world, lam_body body);
// Makes one shape of all a body's parts, in the body's coordinates, for the caller to release. LAM_ERROR_EMPTY if it
// has none.
LAM_API lam_status lam_shape_from_body(lam_world *world, lam_body body, lam_shape **shape);

#endif
