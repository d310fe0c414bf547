// Makes shapes and elements of a text that has been set.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/state.h"
#include "font/line.h"
#include "font/setting.h"
#include "support/failure.h"
#include "support/pixels.h"

enum { MAX_COLLAGE_SIDE = 4096 };

// Of the clusters from `first` up to `end`.
static lam_status make_shape(const lam_setting *s, guint first, guint end, lam_shape **shape, lam_error *error) {
  const lam_cluster *from = lam_setting_cluster(s, first);
  // Contours overlap within glyphs and between them, and under this rule the overlaps are solid.
  lam_rings rings = {.points = s->pen.points + from->first_point,
                     .sizes = s->pen.sizes + from->first_ring,
                     .count = lam_setting_cluster(s, end - 1)->end_ring - from->first_ring,
                     .fill = LAM_FILL_NONZERO};
  return lam_shape_from_rings(&rings, shape, error);
}

static int count_pieces(const lam_setting *s, guint first, guint end) {
  lam_shape *shape;
  int count = make_shape(s, first, end, &shape, NULL) == LAM_OK ? lam_shape_piece_count(shape) : 0;
  lam_shape_release(shape);
  return count;
}

// Whether its script is written with joined letters, or hung from a line. In others, letters touch only by chance.
static bool may_join(const lam_setting *s, const lam_cluster *cluster) {
  enum { TATWEEL = 0x640 };
  switch (g_unichar_get_script(s->codes[cluster->start])) {
  case G_UNICODE_SCRIPT_ADLAM:
  case G_UNICODE_SCRIPT_ARABIC:
  case G_UNICODE_SCRIPT_BENGALI:
  case G_UNICODE_SCRIPT_DEVANAGARI:
  case G_UNICODE_SCRIPT_GURMUKHI:
  case G_UNICODE_SCRIPT_HANIFI_ROHINGYA:
  case G_UNICODE_SCRIPT_MANDAIC:
  case G_UNICODE_SCRIPT_MONGOLIAN:
  case G_UNICODE_SCRIPT_NKO:
  case G_UNICODE_SCRIPT_OGHAM:
  case G_UNICODE_SCRIPT_SYLOTI_NAGRI:
  case G_UNICODE_SCRIPT_SYRIAC:
    return true;
  default:
    return s->codes[cluster->start] == TATWEEL;
  }
}

static bool joins_next(const lam_setting *s, guint index) {
  const lam_cluster *a = lam_setting_cluster(s, index), *b = a + 1;
  return a->line == b->line && may_join(s, a) && may_join(s, b) &&
         count_pieces(s, index, index + 2) < count_pieces(s, index, index + 1) + count_pieces(s, index + 1, index + 2);
}

// The characters, without those that draw nothing unless they make an emoji what it is. To be freed with g_free.
static char *name_of(const lam_setting *s, guint first, guint end) {
  const lam_cluster *a = lam_setting_cluster(s, first), *b = lam_setting_cluster(s, end - 1);
  GString *name = g_string_new(NULL);
  for (int i = MIN(a->start, b->start); i < MAX(a->end, b->end); i++)
    if (a->look.pixels || !lam_is_ignorable(s->codes[i]))
      g_string_append_unichar(name, s->codes[i]);
  return g_string_free(name, FALSE);
}

static lam_status append_run(const lam_setting *s, guint first, guint end, lam_art *art, lam_error *error) {
  g_autofree char *name = name_of(s, first, end);
  const lam_look *look = &lam_setting_cluster(s, first)->look;
  bool plain;
  lam_element element = {NULL, name, look->pixels ? lam_mean_colour(look, &plain) : LAM_COLOUR_DEFAULT, look};
  lam_shape *shape;
  lam_status status = make_shape(s, first, end, &shape, error);
  element.shape = shape;
  if (status == LAM_OK)
    status = lam_art_append(art, &element, error);
  lam_shape_release(shape);
  return status;
}

static lam_status append_runs(const lam_setting *s, bool joined, lam_art *art, lam_error *error) {
  lam_status status = LAM_OK;
  for (guint first = 0, end = 1; first < s->clusters->len && status == LAM_OK; first = end++) {
    while (joined && end < s->clusters->len && joins_next(s, end - 1))
      end++;
    status = append_run(s, first, end, art, error);
  }
  return status;
}

static void paste(const lam_look *from, const lam_look *onto, double pitch) {
  int left = (int)lround((from->bounds.lower.x - onto->bounds.lower.x) / pitch);
  int top = (int)lround((onto->bounds.upper.y - from->bounds.upper.y) / pitch);
  double stride = pitch * from->width / (from->bounds.upper.x - from->bounds.lower.x);
  for (int y = 0; (int)((y + 0.5) * stride) < from->height && top + y < onto->height; y++) {
    for (int x = 0; (int)((x + 0.5) * stride) < from->width && left + x < onto->width; x++) {
      const uint8_t *in =
          from->pixels + 4 * ((size_t)((y + 0.5) * stride) * (size_t)from->width + (size_t)((x + 0.5) * stride));
      uint8_t *out = (uint8_t *)onto->pixels + 4 * ((size_t)(top + y) * (size_t)onto->width + (size_t)(left + x));
      // Whatever is inside the outline must hide the text's colour.
      if (in[3]) {
        memcpy(out, in, 3);
        out[3] = 255;
      }
    }
  }
}

// All the colour glyphs in one look, which has no size if there are none. Its pixels are to be freed.
static lam_look collage(const lam_setting *s) {
  lam_bounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  double pitch = INFINITY;
  const lam_cluster *first = lam_setting_cluster(s, 0), *end = first + s->clusters->len;
  for (const lam_cluster *cluster = first; cluster < end; cluster++) {
    lam_bounds own = cluster->look.bounds;
    if (!cluster->look.pixels)
      continue;
    box = (lam_bounds){{fmin(box.lower.x, own.lower.x), fmin(box.lower.y, own.lower.y)},
                       {fmax(box.upper.x, own.upper.x), fmax(box.upper.y, own.upper.y)}};
    pitch = fmin(pitch, (own.upper.x - own.lower.x) / cluster->look.width);
  }
  if (isinf(pitch))
    return (lam_look){0};
  lam_vec2 size = {box.upper.x - box.lower.x, box.upper.y - box.lower.y};
  pitch = fmax(pitch, fmax(size.x, size.y) / MAX_COLLAGE_SIDE);
  lam_look look = {.width = (int)ceil(size.x / pitch), .height = (int)ceil(size.y / pitch), .over_colour = true};
  look.bounds =
      (lam_bounds){{box.lower.x, box.upper.y - look.height * pitch}, {box.lower.x + look.width * pitch, box.upper.y}};
  look.pixels = calloc((size_t)look.width * (size_t)look.height, 4);
  for (const lam_cluster *cluster = first; cluster < end && look.pixels; cluster++)
    if (cluster->look.pixels)
      paste(&cluster->look, &look, pitch);
  return look;
}

static lam_status append_whole(const lam_setting *s, lam_art *art, lam_error *error) {
  if (s->clusters->len == 1)
    return append_run(s, 0, 1, art, error);
  lam_look look = collage(s);
  lam_shape *shape = NULL;
  lam_status status =
      look.width && !look.pixels ? lam_io_out_of_memory(error) : make_shape(s, 0, s->clusters->len, &shape, error);
  if (status == LAM_OK)
    status = lam_art_append(art, &(lam_element){shape, NULL, LAM_COLOUR_DEFAULT, &look}, error);
  lam_shape_release(shape);
  free((uint8_t *)look.pixels);
  return status;
}

static lam_status fill_art(lam_font *font, const lam_text *text, bool split, lam_art *art, lam_error *error) {
  lam_setting setting;
  lam_status status = lam_setting_open(&setting, font, text, error);
  if (status == LAM_OK)
    status = split ? append_runs(&setting, !text->unshaped, art, error) : append_whole(&setting, art, error);
  lam_setting_close(&setting);
  art->notice = font->notice;
  if (status == LAM_OK && !lam_sources_add_all(&art->sources, &font->sources))
    status = lam_io_out_of_memory(error);
  return status == LAM_OK && text->y_down ? lam_art_turn_down(art, error) : status;
}

lam_status lam_font_set(lam_font *font, const lam_text *text, bool split, lam_art **art, lam_error *error) {
  if (art)
    *art = NULL;
  if (!font || !text || !text->characters || !art)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the font, the text and the place for the result must not be NULL");
  lam_art *result = calloc(1, sizeof *result);
  lam_status status = result ? fill_art(font, text, split, result, error) : lam_io_out_of_memory(error);
  if (status == LAM_OK)
    *art = result;
  else
    lam_art_destroy(result);
  return status;
}

lam_status lam_art_from_text(lam_font *font, const lam_text *text, lam_art **art, lam_error *error) {
  return lam_font_set(font, text, true, art, error);
}

lam_status lam_shape_from_text(lam_font *font, const lam_text *text, lam_shape **shape, lam_error *error) {
  lam_art *art = NULL;
  lam_status status = lam_font_set(font, text, false, shape ? &art : NULL, error);
  if (shape)
    *shape = art ? lam_shape_retain(lam_art_element(art, 0).shape) : NULL;
  lam_art_destroy(art);
  return status;
}
