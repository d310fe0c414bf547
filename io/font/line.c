// Shapes a line with Raqm, which joins FriBidi's ordering to HarfBuzz's shaping, and chooses a face for each cluster.
#include "font/line.h"

#include FT_ADVANCES_H
#include <fribidi.h>
#include <raqm.h>

#include "support/failure.h"
#include "support/library.h"
#include "support/scratch.h"

enum { AS_TEXT = 0xFE0E, AS_EMOJI = 0xFE0F, MAX_CLUSTER = 32 };

// FriBidi is found through Raqm, which depends on it.
#define RAQM_FUNCTIONS(X)                                                                                              \
  X(raqm_, create)                                                                                                     \
  X(raqm_, destroy)                                                                                                    \
  X(raqm_, get_glyphs)                                                                                                 \
  X(raqm_, layout)                                                                                                     \
  X(raqm_, set_freetype_face_range)                                                                                    \
  X(raqm_, set_freetype_load_flags)                                                                                    \
  X(raqm_, set_language)                                                                                               \
  X(raqm_, set_text)                                                                                                   \
  X(fribidi_, get_bidi_types)                                                                                          \
  X(fribidi_, get_par_direction)

typedef struct raqm_table {
  RAQM_FUNCTIONS(LAM_LIBRARY_MEMBER)
} raqm_table;

static void take_glyphs(lam_line *line, const lam_face **faces, const raqm_glyph_t *glyphs, size_t count) {
  g_autofree bool *starts = lam_scratch((size_t)line->count, sizeof(bool));
  for (size_t i = 0; i < count; i++)
    starts[glyphs[i].cluster] = true;
  g_array_set_size(line->glyphs, 0);
  line->width = 0;
  for (const raqm_glyph_t *from = glyphs; from < glyphs + count; from++) {
    double unit = 1 / (64 * faces[from->cluster]->pixels);
    lam_glyph glyph = {faces[from->cluster],
                       from->index,
                       (int)from->cluster,
                       (int)from->cluster + 1,
                       {line->width + unit * from->x_offset, unit * from->y_offset}};
    while (glyph.end < line->count && !starts[glyph.end])
      glyph.end++;
    g_array_append_val(line->glyphs, glyph);
    line->width += unit * from->x_advance;
  }
}

// The language is fixed, since HarfBuzz would take the locale's.
static lam_status shape(const raqm_table *raqm, lam_line *line, const lam_face **faces, lam_error *error) {
  size_t count = (size_t)line->count;
  raqm_t *shaper = raqm->create();
  bool done = shaper && raqm->set_text(shaper, line->codes, count) && raqm->set_language(shaper, "en", 0, count) &&
              raqm->set_freetype_load_flags(shaper, FT_LOAD_NO_HINTING | FT_LOAD_COLOR);
  for (size_t i = 0; i < count && done; i++)
    done = raqm->set_freetype_face_range(shaper, faces[i]->ft, i, 1);
  done = done && raqm->layout(shaper);
  const raqm_glyph_t *glyphs = done ? raqm->get_glyphs(shaper, &count) : NULL;
  if (done)
    take_glyphs(line, faces, glyphs, glyphs ? count : 0);
  raqm->destroy(shaper);
  return done ? LAM_OK : lam_io_out_of_memory(error);
}

// Unicode makes wide the symbols that are shown as emoji unless a selector says otherwise, and flags are the only
// others.
static bool wants_colour(const lam_font *font, const uint32_t *codes, int count, bool missing) {
  if (count > 1 && (codes[1] == AS_TEXT || codes[1] == AS_EMOJI))
    return codes[1] == AS_EMOJI;
  GUnicodeBreakType kind = g_unichar_break_type(codes[0]);
  bool emoji = kind == G_UNICODE_BREAK_REGIONAL_INDICATOR || (kind == G_UNICODE_BREAK_EMOJI_BASE && count > 1) ||
               (g_unichar_iswide(codes[0]) && !g_unichar_isalnum(codes[0]));
  // A font that was given as a file keeps the glyphs that it has.
  return emoji && (missing || font->installed);
}

// `*face` is NULL if the font's own must do.
static lam_status choose_face(lam_font *font, const uint32_t *codes, int count, bool missing, const lam_face **face,
                              lam_error *error) {
  uint32_t needed[MAX_CLUSTER];
  int needs = 0;
  for (int i = 0; i < count && needs < MAX_CLUSTER; i++)
    if (!lam_is_ignorable(codes[i]))
      needed[needs++] = codes[i];
  *face = NULL;
  lam_status status = LAM_OK;
  if (needs == 0 || g_unichar_iscntrl(needed[0]))
    return status;
  bool colour = wants_colour(font, codes, count, missing) && (missing || !FT_HAS_COLOR(font->own.ft));
  if (colour)
    status = lam_font_cover(font, true, needed, needs, face, error);
  if (status == LAM_OK && !*face && missing)
    status = lam_font_cover(font, false, needed, needs, face, error);
  if (status == LAM_OK && !*face && missing && !colour)
    status = lam_font_cover(font, true, needed, needs, face, error);
  return status;
}

// The clusters of a first shaping say which characters must come from one face.
static lam_status choose_faces(const lam_line *line, lam_font *font, const lam_face **faces, bool *changed,
                               lam_error *error) {
  const lam_glyph *glyph = (const lam_glyph *)line->glyphs->data, *end = glyph + line->glyphs->len;
  lam_status status = LAM_OK;
  while (glyph < end && status == LAM_OK) {
    const lam_glyph first = *glyph;
    bool missing = false;
    for (; glyph < end && glyph->start == first.start; glyph++)
      missing |= glyph->index == 0;
    const lam_face *face;
    status = choose_face(font, line->codes + first.start, first.end - first.start, missing, &face, error);
    if (!face)
      continue;
    for (int i = first.start; i < first.end; i++)
      faces[i] = face;
    *changed = true;
    lam_notice_add(&font->notice, "used \"%s\" for what \"%s\" %s", lam_face_family(face), lam_face_family(&font->own),
                   FT_HAS_COLOR(face->ft) ? "lacks in colour" : "lacks");
  }
  return status;
}

lam_status lam_line_shape(lam_line *line, lam_font *font, lam_error *error) {
  static const char *const symbols[] = {RAQM_FUNCTIONS(LAM_LIBRARY_SYMBOL) NULL};
  const lam_library library = {LAM_LIBRARY_FILE("raqm", "0"), "libraqm0", "setting text", symbols};
  raqm_table raqm;
  lam_status status = line->count ? lam_library_load(&library, &raqm, error) : LAM_OK;
  if (line->count == 0 || status != LAM_OK)
    return status;
  g_autofree FriBidiCharType *types = lam_scratch((size_t)line->count, sizeof(FriBidiCharType));
  raqm.get_bidi_types(line->codes, line->count, types);
  line->right_to_left = raqm.get_par_direction(types, line->count) == FRIBIDI_PAR_RTL;
  const lam_face **faces = g_new(const lam_face *, (size_t)line->count);
  for (int i = 0; i < line->count; i++)
    faces[i] = &font->own;
  bool changed = false;
  status = shape(&raqm, line, faces, error);
  if (status == LAM_OK)
    status = choose_faces(line, font, faces, &changed, error);
  if (status == LAM_OK && changed)
    status = shape(&raqm, line, faces, error);
  g_free(faces);
  return status;
}

void lam_line_spell(lam_line *line, const lam_face *face) {
  double unit = 1 / (64 * face->pixels);
  lam_glyph last = {0};
  for (int start = 0, end; start < line->count; start = end) {
    end = start + 1;
    while (end < line->count && g_unichar_get_script(line->codes[end]) == G_UNICODE_SCRIPT_INHERITED)
      end++;
    for (const uint32_t *code = line->codes + start; code < line->codes + end; code++) {
      unsigned index = FT_Get_Char_Index(face->ft, *code);
      if (lam_is_ignorable(*code) && (*code != 0xAD || !index))
        continue;
      FT_Vector kerning = {0};
      FT_Fixed advance = 0;
      if (last.face)
        FT_Get_Kerning(face->ft, last.index, index, FT_KERNING_UNFITTED, &kerning);
      FT_Get_Advance(face->ft, index, FT_LOAD_NO_HINTING | FT_LOAD_COLOR, &advance);
      last = (lam_glyph){face, index, start, end, {line->width + unit * (double)kerning.x, 0}};
      g_array_append_val(line->glyphs, last);
      line->width = last.position.x + unit * (double)advance / 1024;
    }
  }
}
