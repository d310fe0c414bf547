// The figures that a sketch's items make, and which of them belong together.
#ifndef LAM_IO_PARTS_FIGURES_H
#define LAM_IO_PARTS_FIGURES_H

#include "parts/sketch.h"

typedef enum lam_feature_kind { LAM_RING, LAM_PAINT, LAM_LINE } lam_feature_kind;
typedef enum lam_role { LAM_OUTLINE, LAM_HOLE, LAM_MARK } lam_role;

// A closed contour, an item's paint, or an open contour.
typedef struct lam_feature {
  lam_feature_kind kind;
  int item;
  lam_shape *region;    // NULL for a line.
  const GArray *points; // Of a line.
  lam_bounds box;
  lam_colour colour; // Of its stroke, or of its item's first; LAM_COLOUR_DEFAULT if there is none.
  bool holds;        // Whether what lies inside it is its own.
  int parent;        // The feature that it lies inside, or -1.
  lam_role role;
  bool covered; // Whether it adds nothing to its parent.
} lam_feature;

typedef struct lam_figures {
  const lam_svg_document *document;
  const lam_sketch *sketch;
  bool loose;
  GArray *features;
  int *leaders; // By item: another of its part, or itself.
} lam_figures;

// Finds the features of these items, and joins the items whose lines join. Close the figures even after a failure.
lam_status lam_figures_open(lam_figures *figures, const lam_svg_document *document, const lam_sketch *sketch,
                            bool loose, const int *items, int count, lam_error *error);
void lam_figures_close(lam_figures *figures);
// Gives each feature its parent and role, and joins the items of each part.
void lam_figures_relate(lam_figures *figures, lam_notice *notice);
// The material of these features, which must be all that a part has. The shape is to be released.
lam_status lam_figures_shape(const lam_figures *figures, const GArray *members, lam_shape **shape, lam_error *error);

static inline lam_feature *lam_feature_at(const lam_figures *figures, int index) {
  return &g_array_index(figures->features, lam_feature, index);
}

// The first item of an item's part.
int lam_figures_leader(const lam_figures *figures, int item);
void lam_figures_join(lam_figures *figures, int first, int second);

// For opening: adds a ring, unless it has no area; and turns lines that meet end to end into rings.
lam_status lam_figures_add_ring(lam_figures *figures, int item, lam_colour colour, const GArray *points,
                                lam_error *error);
lam_status lam_figures_chain(lam_figures *figures, lam_error *error);

#endif
