// The inside of a font: its own face, and those that stand in for it.
#ifndef LAM_IO_FONT_H
#define LAM_IO_FONT_H

#include <glib.h>

#include "font/face.h"
#include "lamina/art.h"
#include "support/notice.h"
#include "support/sources.h"

struct lam_font {
  FT_Library library; // One for each font, so that fonts share nothing between threads.
  lam_face own;
  GHashTable *others;   // Faces by index and path.
  lam_catalog *catalog; // NULL until it is needed.
  bool installed;       // Whether it was found there, and not given as a file.
  double weight;
  bool italic;
  lam_notice opening, notice; // The second adds the last text's remarks to the first.
  lam_sources sources;
};

// An installed face that has these characters, in colour if that is asked. `*face` is NULL if there is none.
lam_status lam_font_cover(lam_font *font, bool colour, const uint32_t *codes, int count, const lam_face **face,
                          lam_error *error);
// lam_art_from_text, or without `split` one element for the whole.
lam_status lam_font_set(lam_font *font, const lam_text *text, bool split, lam_art **art, lam_error *error);

#endif
