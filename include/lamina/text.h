// Shapes from the glyphs of a font. Part of lamina_io.
#ifndef LAMINA_TEXT_H
#define LAMINA_TEXT_H

#include "lamina/shape.h"

// An open font. Use it from one thread at a time.
typedef struct lam_font lam_font;

// Which font to open. Zeroed, it is a common installed one: DejaVu Sans if there is one.
typedef struct lam_font_def {
  const char *name; // A file; or an installed font's file name, family, full name or PostScript name.
  double weight;    // From 1 to 1000, where bold is 700. 0 leaves it to the name, or else means 400.
  bool italic;      // A font that has no italic is slanted.
  int face;         // Of a file that is a collection, from 0.
} lam_font_def;

// Words to set. At most one of `size` and `height` is above 0; with neither, the size is 1.
typedef struct lam_text {
  const char *characters; // UTF-8, up to 10,000 characters. A newline starts another line below.
  double size;            // The font size (the em). Texts of one size match, as they would on a page.
  double height;          // Of the outlines themselves, from the lowest point to the highest.
  bool y_down;            // For a world with y down: letters rise toward negative y.
  bool unshaped;          // A glyph for each character, from left to right, with no ligatures and no other fonts.
} lam_text;

// Opens a font. A name with no folder that is not a file in the working folder is looked for among the installed
// fonts. A missing file is an error, and another family stands in for a missing one. `*font` is NULL on failure.
LAM_API lam_status lam_font_create(const lam_font_def *def, lam_font **font, lam_error *error);
// The same, by the name alone. NULL gives the default font.
LAM_API lam_status lam_font_open(const char *path, lam_font **font, lam_error *error);
// Frees a font. Shapes made from it outlive it. NULL is allowed.
LAM_API void lam_font_close(lam_font *font);
// One line for the user about what stood in for the font, or for part of the last text set in it; or NULL. Owned by
// the font.
LAM_API const char *lam_font_notice(const lam_font *font);

// One shape for the whole text, with its origin at the left end of the first line's baseline. The caller releases it.
// Characters that the font lacks come from other installed fonts, and one that they all lack is an error that names it.
LAM_API lam_status lam_shape_from_text(lam_font *font, const lam_text *text, lam_shape **shape, lam_error *error);

#endif
