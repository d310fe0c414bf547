// The inside of a font.
#ifndef LAM_IO_FONT_H
#define LAM_IO_FONT_H

#include <ft2build.h>
#include FT_FREETYPE_H

#include "lamina/text.h"
#include "support/file.h"
#include "support/sources.h"

struct lam_font {
  FT_Library library; // One for each font, so that fonts share nothing between threads.
  FT_Face face;
  lam_file file; // FreeType reads from it for as long as the face lasts.
  lam_sources sources;
};

#endif
