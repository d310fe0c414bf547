// Writing an SVG drawing back with its elements moved, and reading one as parts to lay out. Part of lamina_io; see
// docs/svg.md and docs/nest.md.
#ifndef LAMINA_SVG_H
#define LAMINA_SVG_H

#include "lamina/art.h"

// Writes the source of art that was read from SVG with `split`, and flushes the stream. Only transforms
// change, and the text is not compressed. There is a pose for each element, as for a body with that element's shape: a
// zeroed one leaves it untouched. Poses are in the file's own units, so read it with no `height`.
LAM_API lam_status lam_art_write_svg(const lam_art *art, const lam_pose *poses, int count, FILE *stream,
                                     lam_error *error);

// A drawing as parts, on the page or off it. All coordinates here are the file's own, with y downward.
typedef struct lam_drawing lam_drawing;

// How to find the parts. Zeroed, each top-level element is one, with whatever lies inside its unfilled outlines.
typedef struct lam_drawing_options {
  bool loose;              // Each closed outline is a part instead, in whatever group, and strokes have no width.
  bool layers;             // Every group in the root is a layer.
  const char *sheet;       // The id of an element that is material, and no part. It need not be there.
  const char *const *pins; // Ids of elements that must be parts of their own.
  int pin_count;           // The length of `pins`.
} lam_drawing_options;

// An outline, with its holes and marks. Everything here is owned by the drawing.
typedef struct lam_drawing_part {
  const lam_shape *shape; // Where the file has it.
  const char *name;       // The id of its outline or of a group round just that; or empty.
  int line;               // Of its outline in the file.
  double tolerance;       // How far the true curves may lie from the shape.
} lam_drawing_part;

// In place of a part's index.
#define LAM_DRAWING_SHEET (-1)

// One copy of a part.
typedef struct lam_placing {
  int part;      // Its index.
  lam_pose pose; // As for a body with its shape: a zeroed one leaves it where it is.
} lam_placing;

// NULL options are zeroed. `*drawing` is NULL on failure, and otherwise has a part. The caller destroys it.
LAM_API lam_status lam_drawing_read(const char *path, const lam_drawing_options *options, lam_drawing **drawing,
                                    lam_error *error);
// NULL is allowed.
LAM_API void lam_drawing_destroy(lam_drawing *drawing);
// Parts are numbered from 0 in the order of drawing. An index out of range, or a sheet that is not there, has no shape.
LAM_API int lam_drawing_part_count(const lam_drawing *drawing);
LAM_API lam_drawing_part lam_drawing_part_at(const lam_drawing *drawing, int index);
// Whether an element of a part, or a group round one, has this id.
LAM_API bool lam_drawing_part_has(const lam_drawing *drawing, int index, const char *id);
// The page, which is zeroed if the file has none; and how many of its units make a millimetre.
LAM_API lam_bounds lam_drawing_page(const lam_drawing *drawing);
LAM_API double lam_drawing_millimetre(const lam_drawing *drawing);
// One line for the user about what had to be guessed or left out, or NULL. Owned by the drawing.
LAM_API const char *lam_drawing_notice(const lam_drawing *drawing);

// Writes the source with each part once for each of its placings, and flushes the stream. A `page`, unless NULL,
// replaces the file's and is stated in millimetres. The text is read again before it is written, and it is an error if
// any element is not where it should be. `shapes`, unless NULL, gets each placing's shape as so read, to be released.
LAM_API lam_status lam_drawing_write(const lam_drawing *drawing, const lam_placing *placings, int count,
                                     const lam_bounds *page, FILE *stream, lam_shape **shapes, lam_error *error);

#endif
