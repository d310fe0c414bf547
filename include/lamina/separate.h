// Removing overlap from a layout: moving shapes as little as can be found until none overlaps. No world is needed.
#ifndef LAMINA_SEPARATE_H
#define LAMINA_SEPARATE_H

#include "lamina/shape.h"

// The most items in one layout.
#define LAM_MAX_ITEMS 4000000

// One shape of a layout. Start from lam_item_defaults.
typedef struct lam_item {
  const lam_shape *shape; // Borrowed for the call.
  lam_pose pose;          // Where it starts, and afterwards where it ends.
  double weight;          // Above 0; default 1. An item gives way in inverse proportion to this times its area.
  bool pinned;            // Never moves. Pinned items may overlap each other, and lie outside the container.
  bool lock_rotation;     // Slides without turning. Default false.
} lam_item;

// Two items that still overlap, by their indices. The second is -1 for an item that is partly outside the container.
typedef struct lam_conflict {
  int items[2]; // Indices in the array that was given.
  double area;  // That they share.
} lam_conflict;

// How to separate. Start from lam_separate_defaults.
typedef struct lam_separate_def {
  const lam_shape *container; // Items end within its material. Default NULL, for none.
  lam_pose container_pose;    // In the items' coordinates.
  double gap;                 // The least distance between items, not negative. Default 0.
  bool rotate;                // Whether items may turn. Default true.
  double effort; // Scales how long it tries before it gives up. Default 1, which is some seconds; may be INFINITY.
  // Called after each round, with the share of the first overlap that is left. Returning false cancels. Default NULL.
  bool (*progress)(void *user, double overlap);
  void *user;              // Passed to `progress`.
  lam_conflict *conflicts; // Room for `conflict_capacity` of those that remain. Default NULL.
  int conflict_capacity;   // The length of `conflicts`. Default 0.
  lam_allocator allocator; // For working memory. Zeroed, the default, means malloc.
} lam_separate_def;

// What lam_separate did.
typedef struct lam_separation {
  double overlap_before, overlap_after; // Area that items share, or have outside the container. The gap is not counted.
  int conflict_count;                   // All that remain, whether or not there was room for them. The gap is counted.
  int moved;                            // How many items.
  double mean_move, most_move;          // Of the centroids of the items that are not pinned.
} lam_separation;

// A free item of weight 1 at the origin, with no shape.
LAM_API lam_item lam_item_defaults(void);
// No container and no gap, with turning allowed.
LAM_API lam_separate_def lam_separate_defaults(void);

// Changes the items' poses. LAM_OK means that every pair was measured at the final poses, and none overlaps. The same
// input gives the same bits, and items that need not move keep theirs. `def` (for the defaults) and `result` may be
// NULL.
//
// With LAM_ERROR_UNSOLVED or LAM_ERROR_CANCELLED the poses are the best that were found, and `result` and the conflicts
// describe them. Any other failure changes nothing.
LAM_API lam_status lam_separate(const lam_separate_def *def, lam_item *items, int count, lam_separation *result,
                                lam_error *error);

#endif
