// A drawing as outlines and lines: what each of its items draws, before any is known to be a part, a hole or a mark.
#ifndef LAM_IO_PARTS_SKETCH_H
#define LAM_IO_PARTS_SKETCH_H

#include "svg/renderer.h"

// What one item draws. All here has y downward.
typedef struct lam_marking {
  lam_shape *paint; // Or NULL.
  GArray *contours;
  lam_bounds box;   // Round both. It is inside out if there is neither.
  double tolerance; // How far the true curves may be from them.
  bool is_frame;    // Whether its contours are to enclose nothing.
} lam_marking;

typedef struct lam_sketch {
  lam_marking *items;
  int count;
  double rounding;
} lam_sketch;

// Draws each of a document's items. Close the sketch even after a failure.
lam_status lam_sketch_open(lam_sketch *sketch, const lam_svg_document *document, lam_svg_folder folder, bool fills_only,
                           lam_notice *notice, lam_error *error);
void lam_sketch_close(lam_sketch *sketch);

static inline bool lam_marking_is_blank(const lam_marking *marking) {
  return marking->box.lower.x > marking->box.upper.x;
}

static inline lam_contour *lam_marking_contour(const lam_marking *marking, guint index) {
  return &g_array_index(marking->contours, lam_contour, index);
}

// The box round an item once it is moved.
lam_bounds lam_marking_box(const lam_marking *marking, lam_pose pose);

#endif
