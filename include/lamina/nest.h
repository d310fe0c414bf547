// Nesting: laying shapes out on as little material as can be found, for cutting. No world is needed.
#ifndef LAMINA_NEST_H
#define LAMINA_NEST_H

#include "lamina/shape.h"

// The most items in one nest.
#define LAM_MAX_NEST_ITEMS 100000

// One shape to be cut. Zero what is not needed.
typedef struct lam_nest_item {
  const lam_shape *shape; // Borrowed for the call. Others may go in its holes.
  lam_pose pose;          // Afterwards, where it lies on its sheet. It is read only with `pinned` or `lock_rotation`.
  int sheet;              // Afterwards, which sheet, from 0.
  double padding;         // More room all round it, as for an outline that is known only roughly. Not negative.
  bool pinned;            // Stays where it is on the first sheet, as a clamp or a flaw would.
  bool lock_rotation;     // Keeps its angle.
} lam_nest_item;

// How to nest. Start from lam_nest_defaults, and give a `height` or a `sheet`.
typedef struct lam_nest_def {
  double width, height;   // Of each sheet, from the origin. A width of 0, the default, means one strip along x.
  const lam_shape *sheet; // Any outline instead, in its own coordinates. Default NULL.
  double gap;             // The least distance between items, not negative. Default 0.
  double margin;          // The least distance from an item to the edge, not negative. Default 0.
  const double *angles;   // Those that an item may have. Default NULL, for any.
  int angle_count;        // The length of `angles`, up to 360.
  double effort;          // Scales how long it searches. Default 1, which is some seconds; may be INFINITY.
  int threads;            // From 1, the default, to LAM_MAX_THREADS. The allocator must be safe for them.
  // Called many times a second on the caller's thread, with the best fill so far. Returning false ends the search,
  // which is no failure. Default NULL.
  bool (*progress)(void *user, double fill);
  void *user;              // Passed to `progress`.
  lam_allocator allocator; // For working memory. Zeroed, the default, means malloc.
} lam_nest_def;

// What lam_nest found.
typedef struct lam_nesting {
  double fill;   // The items' share of the material: of the strip up to `length`, or of all the sheets that are used.
  double length; // How much of the strip or the last sheet is used, from its left end and with the margins.
  int sheets;    // How many are used. A strip is one.
  int misfit;    // With LAM_ERROR_UNSOLVED, an item that fits on no sheet; otherwise -1.
} lam_nesting;

// Any angle, with no gap and no margin, on one thread.
LAM_API lam_nest_def lam_nest_defaults(void);

// Sets the items' poses and sheets, for the fewest sheets and then the least length. LAM_OK means that every pair was
// measured at those poses. The same input, threads and number of calls to `progress` give the same bits. `result` may
// be NULL. A failure changes no item.
LAM_API lam_status lam_nest(const lam_nest_def *def, lam_nest_item *items, int count, lam_nesting *result,
                            lam_error *error);

#endif
