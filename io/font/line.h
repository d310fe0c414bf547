// From the characters of one line to glyphs in their places.
#ifndef LAM_IO_FONT_LINE_H
#define LAM_IO_FONT_LINE_H

#include "font/font.h"

typedef struct lam_glyph {
  const lam_face *face;
  unsigned index;    // 0 if the face has none.
  int start, end;    // The characters of its cluster. A cluster's glyphs are next to each other.
  lam_vec2 position; // In ems from the line's left end.
} lam_glyph;

typedef struct lam_line {
  const uint32_t *codes;
  int count;
  GArray *glyphs; // From left to right.
  double width;
  bool right_to_left;
} lam_line;

// Both fill the rest of a line that has its characters and an empty array. The second is for lam_text.unshaped.
lam_status lam_line_shape(lam_line *line, lam_font *font, lam_error *error);
void lam_line_spell(lam_line *line, const lam_face *face);

// Joiners, soft hyphens, marks of direction and variation selectors, which steer the shaping and draw nothing.
static inline bool lam_is_ignorable(uint32_t code) {
  return g_unichar_type(code) == G_UNICODE_FORMAT || (code >= 0xFE00 && code <= 0xFE0F) ||
         (code >= 0xE0100 && code <= 0xE01EF);
}

#endif
