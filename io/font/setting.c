// Sets a text line by line in ems, and scales it once at the end.
#include "font/setting.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "font/line.h"
#include "support/failure.h"
#include "support/unicode.h"

enum { MAX_CHARACTERS = 10000, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029, MAX_COLOUR_PIXELS = 1 << 26 };

typedef struct typesetter {
  lam_setting *setting;
  lam_font *font;
  GArray *lines;
  long long colour_pixels;
} typesetter;

static lam_status decode(typesetter *t, const char *cursor, lam_error *error) {
  uint32_t *out = t->setting->codes = g_new(uint32_t, strnlen(cursor, MAX_CHARACTERS) + 1);
  lam_line line = {.codes = out};
  for (int count = 1;; count++) {
    uint32_t code = *cursor ? lam_utf8_next(&cursor) : 0;
    if (code == LAM_NOT_UTF8)
      return lam_io_fail(error, LAM_ERROR_FORMAT, "the text is not UTF-8 at character %d", count);
    if (code && count > MAX_CHARACTERS)
      return lam_io_fail(error, LAM_ERROR_LIMIT, "the text is over the limit of %d characters", MAX_CHARACTERS);
    if (code == 0 || code == '\n' || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR) {
      line.count = (int)(out - line.codes);
      line.glyphs = g_array_new(FALSE, FALSE, sizeof(lam_glyph));
      g_array_append_val(t->lines, line);
      line.codes = out;
    } else if (code != '\r') {
      *out++ = code == '\t' ? ' ' : code;
    }
    if (code == 0)
      return LAM_OK;
  }
}

static lam_status refuse(const lam_line *line, const lam_glyph *glyph, const char *fault, lam_error *error) {
  const uint32_t *code = line->codes + glyph->start;
  while (!glyph->index && code + 1 < line->codes + glyph->end &&
         (FT_Get_Char_Index(glyph->face->ft, *code) || lam_is_ignorable(*code)))
    code++;
  char character[8] = "";
  g_unichar_to_utf8(*code, character);
  return lam_io_fail(error, LAM_ERROR_FORMAT, "the font \"%s\" has %s for \"%s\" (U+%04X)",
                     lam_excerpt_of_name(lam_face_family(glyph->face)).text, fault, character, (unsigned)*code);
}

// A colour glyph is a cluster of its own even within a cluster, since each has one look.
static lam_status draw_glyph(typesetter *t, int row, const lam_glyph *glyph, lam_vec2 origin, lam_error *error) {
  const lam_line *line = &g_array_index(t->lines, lam_line, row);
  lam_setting *s = t->setting;
  int offset = (int)(line->codes - s->codes);
  lam_cluster next = {.start = offset + glyph->start,
                      .end = offset + glyph->end,
                      .first_ring = s->pen.ring_count,
                      .first_point = s->pen.point_count,
                      .line = row};
  if (!glyph->index)
    return refuse(line, glyph, "no glyph", error);
  lam_vec2 position = {origin.x + glyph->position.x, origin.y + glyph->position.y};
  lam_status status = lam_face_draw(glyph->face, glyph->index, position, &s->pen, &next.look);
  next.end_ring = s->pen.ring_count;
  lam_cluster *last = s->clusters->len ? lam_setting_cluster(s, s->clusters->len - 1) : NULL;
  bool continues = last && last->start == next.start;
  if (continues && !last->look.pixels && !next.look.pixels)
    last->end_ring = next.end_ring;
  else if (next.end_ring > next.first_ring)
    g_array_append_val(s->clusters, next);
  else
    free((uint8_t *)next.look.pixels);
  t->colour_pixels += (long long)next.look.width * next.look.height;
  if (status != LAM_OK)
    return status == LAM_ERROR_MEMORY ? lam_io_out_of_memory(error) : refuse(line, glyph, "a damaged glyph", error);
  if (t->colour_pixels > MAX_COLOUR_PIXELS)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the text's colour glyphs are over the limit of %d pixels",
                       MAX_COLOUR_PIXELS);
  uint32_t code = line->codes[glyph->start];
  if (FT_HAS_COLOR(glyph->face->ft) && !continues && next.end_ring == next.first_ring && g_unichar_isgraph(code) &&
      !lam_is_ignorable(code))
    return refuse(line, glyph, "only a COLRv1 or SVG glyph, which FreeType cannot draw,", error);
  return lam_pen_check(&s->pen, error);
}

static lam_status draw_lines(typesetter *t, bool unshaped, lam_error *error) {
  lam_line *lines = (lam_line *)t->lines->data;
  lam_status status = LAM_OK;
  double widest = 0;
  for (guint i = 0; i < t->lines->len && status == LAM_OK; i++) {
    if (unshaped)
      lam_line_spell(&lines[i], &t->font->own);
    else
      status = lam_line_shape(&lines[i], t->font, error);
    widest = fmax(widest, lines[i].width);
  }
  const lam_face *own = &t->font->own;
  double pitch = own->ft->units_per_EM ? (double)own->ft->height / own->ft->units_per_EM
                                       : (double)own->ft->size->metrics.height / (64 * own->pixels);
  for (int row = 0; row < (int)t->lines->len; row++) {
    lam_vec2 origin = {lines[row].right_to_left ? widest - lines[row].width : 0, -row * pitch};
    for (guint i = 0; i < lines[row].glyphs->len && status == LAM_OK; i++)
      status = draw_glyph(t, row, &g_array_index(lines[row].glyphs, lam_glyph, i), origin, error);
  }
  return status;
}

static lam_vec2 scaled(lam_vec2 point, double scale) { return (lam_vec2){point.x * scale, point.y * scale}; }

static lam_status bring_to_size(lam_setting *setting, const lam_text *text, lam_error *error) {
  lam_pen *pen = &setting->pen;
  double bottom = INFINITY, top = -INFINITY;
  for (int i = 0; i < pen->point_count; i++) {
    bottom = fmin(bottom, pen->points[i].y);
    top = fmax(top, pen->points[i].y);
  }
  if (top <= bottom)
    return lam_io_fail(error, LAM_ERROR_EMPTY, "the text has nothing visible in it");
  double scale = text->height > 0 ? text->height / (top - bottom) : text->size > 0 ? text->size : 1;
  for (int i = 0; i < pen->point_count; i++)
    pen->points[i] = scaled(pen->points[i], scale);
  for (guint i = 0; i < setting->clusters->len; i++) {
    lam_bounds *box = &lam_setting_cluster(setting, i)->look.bounds;
    *box = (lam_bounds){scaled(box->lower, scale), scaled(box->upper, scale)};
  }
  return LAM_OK;
}

lam_status lam_setting_open(lam_setting *setting, lam_font *font, const lam_text *text, lam_error *error) {
  *setting = (lam_setting){.clusters = g_array_new(FALSE, FALSE, sizeof(lam_cluster))};
  if (!isfinite(text->size) || !isfinite(text->height) || fmin(text->size, text->height) != 0)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "text takes a size or a height, finite and above 0, but not both");
  font->notice = font->opening;
  typesetter t = {setting, font, g_array_new(FALSE, FALSE, sizeof(lam_line)), 0};
  lam_status status = decode(&t, text->characters, error);
  if (status == LAM_OK)
    status = draw_lines(&t, text->unshaped, error);
  for (guint i = 0; i < t.lines->len; i++)
    g_array_unref(g_array_index(t.lines, lam_line, i).glyphs);
  g_array_unref(t.lines);
  return status == LAM_OK ? bring_to_size(setting, text, error) : status;
}

void lam_setting_close(lam_setting *setting) {
  for (guint i = 0; i < setting->clusters->len; i++)
    free((uint8_t *)lam_setting_cluster(setting, i)->look.pixels);
  g_array_unref(setting->clusters);
  lam_pen_close(&setting->pen);
  g_free(setting->codes);
}
