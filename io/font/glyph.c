// A glyph's rings: flattened from its curves, or traced from its colours.
#include "font/face.h"

#include FT_OUTLINE_H
#include <math.h>
#include <stdlib.h>

#include "lamina/trace.h"
#include "support/pixels.h"

// How far a chord may stray from its curve, as a fraction of the glyph's longer side.
#define FLATNESS 0.001
// The tangent of 14 degrees, by which CSS slants a font.
#define SLANT 0.25

typedef struct stylus {
  lam_pen *pen;
  lam_vec2 origin;
  double unit, slant;
} stylus;

// Points come doubled, which keeps exact the midpoints that FreeType works out in integers.
static lam_vec2 placed(const stylus *s, const FT_Vector *point) {
  double x = (double)point->x * s->unit / 2, y = (double)point->y * s->unit / 2;
  return (lam_vec2){s->origin.x + x + s->slant * y, s->origin.y + y};
}

static int move_to(const FT_Vector *point, void *user) {
  const stylus *s = user;
  lam_pen_move(s->pen, placed(s, point));
  return 0;
}

static int line_to(const FT_Vector *end, void *user) {
  const stylus *s = user;
  lam_pen_line(s->pen, placed(s, end));
  return 0;
}

static int conic_to(const FT_Vector *control, const FT_Vector *end, void *user) {
  const stylus *s = user;
  lam_pen_quadratic(s->pen, placed(s, control), placed(s, end));
  return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *end, void *user) {
  const stylus *s = user;
  lam_pen_cubic(s->pen, placed(s, first), placed(s, second), placed(s, end));
  return 0;
}

static lam_status flatten(const lam_face *face, unsigned glyph, lam_vec2 origin, lam_pen *pen) {
  static const FT_Outline_Funcs drawing = {move_to, line_to, conic_to, cubic_to, .shift = 1};
  FT_GlyphSlot slot = face->ft->glyph;
  if (FT_Load_Glyph(face->ft, glyph, FT_LOAD_NO_SCALE) || slot->format != FT_GLYPH_FORMAT_OUTLINE)
    return LAM_ERROR_FORMAT;
  stylus s = {pen, origin, 1.0 / face->ft->units_per_EM, face->slanted ? SLANT : 0};
  pen->tolerance = FLATNESS * s.unit * fmax(fmax((double)slot->metrics.width, (double)slot->metrics.height), 1);
  return FT_Outline_Decompose(&slot->outline, &drawing, &s) ? LAM_ERROR_FORMAT : LAM_OK;
}

static lam_status trace(const lam_face *face, lam_vec2 origin, lam_pen *pen, lam_look *look) {
  FT_GlyphSlot slot = face->ft->glyph;
  int width = (int)slot->bitmap.width, height = (int)slot->bitmap.rows;
  if (width > LAM_MAX_LOOK_PIXELS || height > LAM_MAX_LOOK_PIXELS)
    return LAM_ERROR_FORMAT;
  uint8_t *pixels = malloc(4 * (size_t)width * (size_t)height + 1), *out = pixels;
  if (!pixels)
    return LAM_ERROR_MEMORY;
  for (int y = 0; y < height; y++) {
    const uint8_t *in = slot->bitmap.buffer + (ptrdiff_t)y * slot->bitmap.pitch;
    for (int x = 0; x < width; x++, in += 4, out += 4)
      lam_straighten((uint32_t)in[3] << 24 | (uint32_t)in[2] << 16 | (uint32_t)in[1] << 8 | in[0], out);
  }
  lam_vec2 corner = {origin.x + slot->bitmap_left / face->pixels,
                     origin.y + (slot->bitmap_top - height) / face->pixels};
  *look = (lam_look){.pixels = pixels,
                     .width = width,
                     .height = height,
                     .bounds = {corner, {corner.x + width / face->pixels, corner.y + height / face->pixels}}};
  lam_mask mask = {.alpha = pixels + 3, .width = width, .height = height, .pixel_stride = 4, .speck_area = 2};
  lam_shape *shape;
  lam_status status = lam_shape_from_mask(&mask, &shape, NULL);
  if (status != LAM_OK)
    return status == LAM_ERROR_EMPTY ? LAM_OK : status;
  lam_rings rings = lam_shape_rings(shape);
  const lam_vec2 *point = rings.points;
  for (int ring = 0; ring < rings.count; ring++)
    for (int i = 0; i < rings.sizes[ring]; i++, point++)
      (i ? lam_pen_line
         : lam_pen_move)(pen, (lam_vec2){corner.x + point->x / face->pixels, corner.y + point->y / face->pixels});
  lam_shape_release(shape);
  return LAM_OK;
}

lam_status lam_face_draw(const lam_face *face, unsigned glyph, lam_vec2 origin, lam_pen *pen, lam_look *look) {
  const FT_Bitmap *bitmap = &face->ft->glyph->bitmap;
  if (FT_HAS_COLOR(face->ft) && !FT_Load_Glyph(face->ft, glyph, FT_LOAD_COLOR | FT_LOAD_RENDER | FT_LOAD_NO_HINTING) &&
      bitmap->pixel_mode == FT_PIXEL_MODE_BGRA && bitmap->width > 0 && bitmap->rows > 0)
    return trace(face, origin, pen, look);
  // A font of bitmaps has none for its spaces.
  return FT_IS_SCALABLE(face->ft) ? flatten(face, glyph, origin, pen) : LAM_OK;
}
