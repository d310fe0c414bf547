// The inside of a drawing that has been read as parts.
#ifndef LAM_IO_PARTS_DRAWING_H
#define LAM_IO_PARTS_DRAWING_H

#include "parts/figures.h"

typedef struct lam_drawn_part {
  lam_drawing_part about;
  GArray *items; // In rising order.
} lam_drawn_part;

struct lam_drawing {
  char *path;
  bool loose;
  lam_svg_document document;
  lam_sketch sketch;
  GArray *parts;
  lam_drawn_part sheet; // With no items if there is none.
  double millimetre;
  lam_notice notice;
};

// NULL if there is no such part.
const lam_drawn_part *lam_drawn_part_at(const lam_drawing *drawing, int index);
// The shape that these items make, as one part. It is to be released.
lam_status lam_shape_of_items(const lam_svg_document *document, const lam_sketch *sketch, bool loose, const int *items,
                              int count, lam_shape **shape, lam_error *error);

#endif
