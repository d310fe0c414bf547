// Looks that own their pixels, and the vector form of a look.
#ifndef LAM_IO_ART_LOOK_H
#define LAM_IO_ART_LOOK_H

#include <glib.h>

#include "lamina/picture.h"

enum { LAM_MAX_INKS = 20000, LAM_MAX_INK_DEPTH = 32 };

typedef enum lam_ink_kind {
  LAM_INK_SOLID,
  LAM_INK_LINEAR,
  LAM_INK_RADIAL,
  LAM_INK_BEGIN, // A group, which is painted as one at the opacity that both its ends have.
  LAM_INK_END
} lam_ink_kind;

typedef struct lam_stop {
  double offset, opacity;
  lam_colour colour;
} lam_stop;

// One fill. Strokes and clips have been worked into its shape.
typedef struct lam_ink {
  lam_ink_kind kind;
  lam_shape *shape; // NULL for the ends of a group, and for a fill that was clipped away.
  lam_colour colour;
  double opacity;
  GArray *stops;     // This and the rest are for gradients, which keep their last colours beyond their ends.
  lam_affine frame;  // From the gradient's coordinates to the shape's.
  lam_vec2 from, to; // Of a radial one, the focus and the centre.
  double radius;
} lam_ink;

// Counted, and not changed once a look has them.
typedef struct lam_inks {
  GArray *list;      // From back to front.
  lam_bounds bounds; // Where the look's pixels lie among the shapes, which have y upward.
} lam_inks;

// Whatever is appended to the list is taken over.
lam_inks *lam_inks_create(void);
void lam_inks_release(const lam_inks *inks);

static inline lam_ink *lam_inks_at(const lam_inks *inks, guint index) {
  return &g_array_index(inks->list, lam_ink, index);
}

// Whether it has stops, a length and a frame that can be inverted.
bool lam_gradient_is_sound(const lam_ink *ink);

// Returns false if memory ran out. A look with no pixels stays so. The copy is to be closed.
bool lam_look_copy(const lam_look *look, lam_look *copy);
void lam_look_close(const lam_look *look);

#endif
