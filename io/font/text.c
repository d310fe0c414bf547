// Setting text: glyph after glyph in the font's own units, scaled once at the end.
#include "font/font.h"

#include FT_OUTLINE_H
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/state.h"
#include "support/failure.h"
#include "support/pen.h"
#include "support/unicode.h"

enum { MAX_CHARACTERS = 10000 };
// How far a chord may stray from its curve, as a fraction of the glyph's longer side.
#define FLATNESS 0.001

// A character with the accents that follow it. Its rings end where the next one's start.
typedef struct letter {
  const char *start, *end;
  int first_ring, first_point;
} letter;

typedef struct typesetter {
  FT_Face face;
  lam_pen pen;
  lam_vec2 origin;  // Of the next glyph.
  FT_UInt previous; // The glyph before it on this line, or 0.
  letter *letters;  // NULL unless they are wanted.
  int letter_count;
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

// Blocks of combining marks, which have no place of their own on the line.
static bool is_accent(uint32_t code) {
  return (code >= 0x300 && code <= 0x36F) || (code >= 0x1AB0 && code <= 0x1AFF) || (code >= 0x1DC0 && code <= 0x1DFF) ||
         (code >= 0x20D0 && code <= 0x20FF) || (code >= 0xFE20 && code <= 0xFE2F);
}

// Carriage returns, byte-order marks, joiners and variation selectors come with pasted text, and draw nothing.
static bool is_ignorable(uint32_t code) {
  return code == '\r' || code == 0xFEFF || (code >= 0x200B && code <= 0x200F) || (code >= 0xFE00 && code <= 0xFE0F);
}

static void note_letter(typesetter *setter, uint32_t code, const char *start, const char *end) {
  if (setter->letter_count > 0 && is_accent(code))
    setter->letters[setter->letter_count - 1].end = end;
  else
    setter->letters[setter->letter_count++] = (letter){start, end, setter->pen.ring_count, setter->pen.point_count};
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
    } else if (!is_ignorable(code)) {
      if (setter->letters)
        note_letter(setter, code, start, cursor);
      FT_UInt index = FT_Get_Char_Index(setter->face, code == '\t' ? ' ' : code);
      const char *family = setter->face->family_name ? setter->face->family_name : "";
      if (!index || !set_glyph(setter, index))
        return lam_io_fail(error, LAM_ERROR_FORMAT, "the font \"%s\" has %s glyph for \"%.*s\" (U+%04X)",
                           lam_excerpt_of_name(family).text, index ? "a damaged" : "no", (int)(cursor - start), start,
                           (unsigned)code);
    }
  }
  return lam_pen_check(&setter->pen, error);
}

static lam_status bring_to_size(typesetter *setter, const lam_text *text, lam_error *error) {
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
    pen->points[i] = (lam_vec2){pen->points[i].x * scale, pen->points[i].y * (text->y_down ? -scale : scale)};
  return LAM_OK;
}

static lam_status set_text(typesetter *setter, const lam_text *text, lam_error *error) {
  if (!isfinite(text->size) || !isfinite(text->height) || fmin(text->size, text->height) != 0)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "text takes a size or a height, finite and above 0, but not both");
  lam_status status = set_characters(setter, text->characters, error);
  return status == LAM_OK ? bring_to_size(setter, text, error) : status;
}

static lam_status make_shape(const lam_pen *pen, letter from, int end_ring, lam_shape **shape, lam_error *error) {
  // Contours overlap within glyphs and between them, and under this rule the overlaps are solid.
  lam_rings rings = {.points = pen->points + from.first_point,
                     .sizes = pen->sizes + from.first_ring,
                     .count = end_ring - from.first_ring,
                     .fill = LAM_FILL_NONZERO};
  return lam_shape_from_rings(&rings, shape, error);
}

lam_status lam_shape_from_text(lam_font *font, const lam_text *text, lam_shape **shape, lam_error *error) {
  if (shape)
    *shape = NULL;
  if (!font || !text || !text->characters || !shape)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the font, the text and the place for the shape must not be NULL");
  typesetter setter = {.face = font->face};
  lam_status status = set_text(&setter, text, error);
  if (status == LAM_OK)
    status = make_shape(&setter.pen, (letter){0}, setter.pen.ring_count, shape, error);
  lam_pen_close(&setter.pen);
  return status;
}

static lam_status append_letter(const typesetter *setter, int index, lam_art *art, lam_error *error) {
  letter item = setter->letters[index];
  int end_ring = index + 1 < setter->letter_count ? setter->letters[index + 1].first_ring : setter->pen.ring_count;
  if (end_ring == item.first_ring)
    return LAM_OK;
  char *name = strndup(item.start, (size_t)(item.end - item.start));
  lam_shape *shape = NULL;
  lam_status status = name ? make_shape(&setter->pen, item, end_ring, &shape, error) : lam_io_out_of_memory(error);
  if (status == LAM_OK)
    status = lam_art_append(art, &(lam_element){shape, name, LAM_COLOUR_DEFAULT, NULL}, error);
  lam_shape_release(shape);
  free(name);
  return status;
}

lam_status lam_art_from_text(lam_font *font, const lam_text *text, lam_art **art, lam_error *error) {
  if (art)
    *art = NULL;
  if (!font || !text || !text->characters || !art)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the font, the text and the place for the art must not be NULL");
  size_t most = strnlen(text->characters, MAX_CHARACTERS) + 1;
  typesetter setter = {.face = font->face, .letters = calloc(most, sizeof(letter))};
  lam_art *result = calloc(1, sizeof *result);
  lam_status status = result && setter.letters ? set_text(&setter, text, error) : lam_io_out_of_memory(error);
  for (int i = 0; i < setter.letter_count && status == LAM_OK; i++)
    status = append_letter(&setter, i, result, error);
  lam_pen_close(&setter.pen);
  free(setter.letters);
  if (status == LAM_OK)
    *art = result;
  else
    lam_art_destroy(result);
  return status;
}
