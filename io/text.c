// Setting text: glyph after glyph in the font's own units, scaled once at the end.
#include "font.h"

#include FT_OUTLINE_H
#include <math.h>

#include "failure.h"
#include "pen.h"
#include "unicode.h"

enum { MAX_CHARACTERS = 10000 };
// How far a chord may stray from its curve, as a fraction of the glyph's longer side.
#define FLATNESS 0.001

typedef struct typesetter {
  FT_Face face;
  lam_pen pen;
  lam_vec2 origin;  // Of the next glyph.
  FT_UInt previous; // The glyph before it on this line, or 0.
} typesetter;

// Points come doubled, which keeps exact the midpoints that FreeType works out in integers.
static lam_vec2 placed(const typesetter *setter, const FT_Vector *point) {
  return (lam_vec2){setter->origin.x + (double)point->x / 2, setter->origin.y + (double)point->y / 2};
}

static int move_to(const FT_Vector *point, void *user) {
  typesetter *setter = user;
  lam_pen_move(&setter->pen, placed(setter, point));
  return 0;
}

static int line_to(const FT_Vector *end, void *user) {
  typesetter *setter = user;
  lam_pen_line(&setter->pen, placed(setter, end));
  return 0;
}

static int conic_to(const FT_Vector *control, const FT_Vector *end, void *user) {
  typesetter *setter = user;
  lam_pen_quadratic(&setter->pen, placed(setter, control), placed(setter, end));
  return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *end, void *user) {
  typesetter *setter = user;
  lam_pen_cubic(&setter->pen, placed(setter, first), placed(setter, second), placed(setter, end));
  return 0;
}

static bool set_glyph(typesetter *setter, FT_UInt index) {
  static const FT_Outline_Funcs drawing = {move_to, line_to, conic_to, cubic_to, .shift = 1};
  FT_GlyphSlot glyph = setter->face->glyph;
  if (FT_Load_Glyph(setter->face, index, FT_LOAD_NO_SCALE) || glyph->format != FT_GLYPH_FORMAT_OUTLINE)
    return false;
  FT_Vector kerning;
  if (setter->previous && !FT_Get_Kerning(setter->face, setter->previous, index, FT_KERNING_UNSCALED, &kerning))
    setter->origin.x += (double)kerning.x;
  setter->pen.tolerance = FLATNESS * fmax(fmax((double)glyph->metrics.width, (double)glyph->metrics.height), 1);
  if (FT_Outline_Decompose(&glyph->outline, &drawing, setter))
    return false;
  setter->origin.x += (double)glyph->metrics.horiAdvance;
  setter->previous = index;
  return true;
}

static lam_status set_characters(typesetter *setter, const char *cursor, lam_error *error) {
  for (int count = 1; *cursor; count++) {
    const char *start = cursor;
    uint32_t code = lam_utf8_next(&cursor);
    if (code == LAM_NOT_UTF8)
      return lam_io_fail(error, LAM_ERROR_FORMAT, "the text is not UTF-8 at character %d", count);
    if (count > MAX_CHARACTERS)
      return lam_io_fail(error, LAM_ERROR_LIMIT, "the text is over the limit of %d characters", MAX_CHARACTERS);
    if (code == '\n') {
      setter->origin = (lam_vec2){0, setter->origin.y - setter->face->height};
      setter->previous = 0;
    } else if (code != '\r') {
      FT_UInt index = FT_Get_Char_Index(setter->face, code);
      const char *family = setter->face->family_name ? setter->face->family_name : "";
      if (!index || !set_glyph(setter, index))
        return lam_io_fail(error, LAM_ERROR_FORMAT, "the font \"%s\" has %s glyph for \"%.*s\" (U+%04X)",
                           lam_excerpt_of_name(family).text, index ? "a damaged" : "no", (int)(cursor - start), start,
                           (unsigned)code);
    }
  }
  return lam_pen_check(&setter->pen, error);
}

static lam_status make_shape(typesetter *setter, const lam_text *text, lam_shape **shape, lam_error *error) {
  lam_pen *pen = &setter->pen;
  double bottom = INFINITY, top = -INFINITY;
  for (int i = 0; i < pen->point_count; i++) {
    bottom = fmin(bottom, pen->points[i].y);
    top = fmax(top, pen->points[i].y);
  }
  if (top <= bottom)
    return lam_io_fail(error, LAM_ERROR_EMPTY, "the text has nothing visible in it");
  double size = text->size > 0 ? text->size : 1;
  double scale = text->height > 0 ? text->height / (top - bottom) : size / setter->face->units_per_EM;
  for (int i = 0; i < pen->point_count; i++)
    pen->points[i] = (lam_vec2){pen->points[i].x * scale, pen->points[i].y * scale};
  // Contours overlap within glyphs and between them, and under this rule the overlaps are solid.
  lam_rings rings = {.points = pen->points, .sizes = pen->sizes, .count = pen->ring_count, .fill = LAM_FILL_NONZERO};
  return lam_shape_from_rings(&rings, shape, error);
}

lam_status lam_shape_from_text(lam_font *font, const lam_text *text, lam_shape **shape, lam_error *error) {
  if (shape)
    *shape = NULL;
  if (!font || !text || !text->characters || !shape)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the font, the text and the place for the shape must not be NULL");
  if (!isfinite(text->size) || !isfinite(text->height) || fmin(text->size, text->height) != 0)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "text takes a size or a height, finite and above 0, but not both");
  typesetter setter = {.face = font->face};
  lam_status status = set_characters(&setter, text->characters, error);
  if (status == LAM_OK)
    status = make_shape(&setter, text, shape, error);
  lam_pen_close(&setter.pen);
  return status;
}
