// Shapes from the glyphs of a font. Part of lamina_io.
#ifndef LAMINA_TEXT_H
#define LAMINA_TEXT_H

#include "lamina/shape.h"

// An open font. Use it from one thread at a time.
typedef struct lam_font lam_font;

// Words to set. At most one of `size` and `height` is above 0; with neither, the size is 1.
typedef struct lam_text {
  const char *characters; // UTF-8, up to 10,000 characters. A newline starts another line below.
  double size;            // The font size (the em). Texts of one size match, as they would on a page.
  double height;          // Of the outlines themselves, from the lowest point to the highest.
  bool y_down;            // For a world with y down: letters rise toward negative y.
} lam_text;

// Opens a font file. A name with no folder that is not in the working folder is looked for among the installed fonts.
// NULL gives a common installed font, DejaVu Sans if there is one. `*font` is NULL on failure.
LAM_API lam_status lam_font_open(const char *path, lam_font **font, lam_error *error);
// Frees a font. Shapes made from it outlive it. NULL is allowed.
LAM_API void lam_font_close(lam_font *font);

// One shape for the whole text, kerned, with its origin where the first line's baseline starts. The caller releases it.
// A character that the font lacks is an error that names it.
LAM_API lam_status lam_shape_from_text(lam_font *font, const lam_text *text, lam_shape **shape, lam_error *error);

#endif
