// One face of a font file, at a chosen weight and slant, and its glyphs.
#ifndef LAM_IO_FONT_FACE_H
#define LAM_IO_FONT_FACE_H

#include <ft2build.h>
#include FT_FREETYPE_H

#include "font/catalog.h"
#include "lamina/picture.h"
#include "support/file.h"
#include "support/pen.h"

typedef struct lam_face {
  FT_Face ft;
  lam_file file; // FreeType reads from it for as long as the face lasts.
  double pixels; // In an em, at the size that `ft` is set to.
  double weight; // That it has.
  bool slanted;  // Its glyphs are sheared, for want of an italic.
} lam_face;

// A weight of 0 keeps a named instance's, and otherwise means 400. Close the face even after a failure.
lam_status lam_face_open(lam_face *face, FT_Library library, lam_font_place place, double weight, bool italic,
                         lam_error *error);
void lam_face_close(lam_face *face);

static inline const char *lam_face_family(const lam_face *face) {
  return face->ft->family_name ? face->ft->family_name : "";
}

// Adds a glyph's rings to the pen, in ems from `origin`. A glyph that has colours also fills `look`, whose pixels are
// to be freed. A damaged glyph is LAM_ERROR_FORMAT.
lam_status lam_face_draw(const lam_face *face, unsigned glyph, lam_vec2 origin, lam_pen *pen, lam_look *look);

#endif
