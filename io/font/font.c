// Finding and opening fonts.
#include "font/font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

#define REGULAR 400.0

static lam_status open_catalog(lam_font *font, lam_error *error) {
  lam_status status = font->catalog ? LAM_OK : lam_catalog_open(&font->catalog, error);
  if (status != LAM_OK)
    g_clear_pointer(&font->catalog, lam_catalog_close);
  return status;
}

static const char *default_family(const lam_catalog *catalog) {
  static const char *const families[] = {"DejaVu Sans", "Liberation Sans", "Noto Sans", "Arial", "Helvetica"};
  for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
    if (lam_catalog_has_family(catalog, families[i]))
      return families[i];
  return "sans-serif";
}

static lam_status open_face(lam_font *font, lam_face *face, lam_font_place place, double weight, lam_error *error) {
  lam_status status = lam_face_open(face, font->library, place, weight, font->italic, error);
  return status == LAM_OK && !lam_sources_add(&font->sources, place.path) ? lam_io_out_of_memory(error) : status;
}

static lam_status open_family(lam_font *font, const char *family, lam_error *error) {
  lam_font_place place = lam_catalog_match(font->catalog, (lam_font_style){family, font->weight, font->italic});
  if (!place.path)
    return lam_io_fail(error, LAM_ERROR_FILE,
                       "no font is installed; name a font file, or install DejaVu Sans (fonts-dejavu-core)");
  lam_status status = open_face(font, &font->own, place, font->weight, error);
  if (status == LAM_OK && !lam_catalog_has_family(font->catalog, family))
    lam_notice_add(&font->opening, "the font \"%s\" is not installed: used \"%s\"", lam_excerpt_of_name(family).text,
                   lam_face_family(&font->own));
  return status;
}

static lam_status open_installed(lam_font *font, const lam_font_def *def, lam_error *error) {
  font->installed = true;
  lam_status status = open_catalog(font, error);
  if (status != LAM_OK)
    return status;
  const char *name = def->name ? def->name : default_family(font->catalog);
  bool is_file =
      g_regex_match_simple("\\.(tt[fc]|ot[fc]|woff2?|pf[ab]|dfont)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  if (def->face && !is_file)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "a face's number goes with a file, and \"%s\" is not one",
                       lam_excerpt_of_name(name).text);
  // A family's regular face has the family's name for its full name.
  lam_font_place place = lam_catalog_find(font->catalog, name);
  if (!is_file && (!place.path || lam_catalog_has_family(font->catalog, name)))
    return open_family(font, name, error);
  if (!place.path)
    return lam_io_fail(error, LAM_ERROR_FILE, "no font file is named \"%s\", here or among the installed fonts",
                       lam_excerpt_of_path(name).text);
  place.index += def->face;
  return open_face(font, &font->own, place, def->weight, error);
}

static void free_face(void *face) {
  lam_face_close(face);
  g_free(face);
}

static lam_status open_own(lam_font *font, const lam_font_def *def, lam_error *error) {
  *font = (lam_font){.others = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_face),
                     .weight = def->weight > 0 ? def->weight : REGULAR,
                     .italic = def->italic};
  if (FT_Init_FreeType(&font->library))
    return lam_io_out_of_memory(error);
  lam_status status = def->name && (strchr(def->name, '/') || lam_file_exists(def->name))
                          ? open_face(font, &font->own, (lam_font_place){def->name, def->face}, def->weight, error)
                          : open_installed(font, def, error);
  if (status != LAM_OK)
    return status;
  const char *family = lam_face_family(&font->own);
  if (def->weight > 0 && fabs(font->own.weight - def->weight) >= 1)
    lam_notice_add(&font->opening, "\"%s\" has no weight %.0f here: used %.0f", family, def->weight, font->own.weight);
  if (font->own.slanted)
    lam_notice_add(&font->opening, "\"%s\" has no italic here: slanted the upright", family);
  // Other faces follow the one that was found.
  font->weight = font->own.weight;
  font->notice = font->opening;
  return LAM_OK;
}

lam_status lam_font_create(const lam_font_def *def, lam_font **font, lam_error *error) {
  if (font)
    *font = NULL;
  if (!def || !font)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the def and the place for the font must not be NULL");
  if (!(def->weight == 0 || (def->weight >= 1 && def->weight <= 1000)) || def->face < 0 || def->face > 0xFFFF)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT,
                       "a font's weight must be from 1 to 1000, and its face from 0 to 65535");
  lam_font *result = calloc(1, sizeof *result);
  lam_status status = result ? open_own(result, def, error) : lam_io_out_of_memory(error);
  if (status == LAM_OK)
    *font = result;
  else
    lam_font_close(result);
  return status;
}

lam_status lam_font_open(const char *path, lam_font **font, lam_error *error) {
  return lam_font_create(&(lam_font_def){.name = path}, font, error);
}

lam_status lam_font_cover(lam_font *font, bool colour, const uint32_t *codes, int count, const lam_face **face,
                          lam_error *error) {
  *face = NULL;
  lam_status status = open_catalog(font, error);
  if (status != LAM_OK)
    return status;
  lam_font_style style = {lam_face_family(&font->own), font->weight, font->italic};
  lam_font_place place = lam_catalog_cover(font->catalog, style, colour, codes, count);
  if (!place.path)
    return LAM_OK;
  g_autofree char *key = g_strdup_printf("%d %s", place.index, place.path);
  if (!g_hash_table_contains(font->others, key)) {
    lam_face *opened = g_new0(lam_face, 1);
    status = open_face(font, opened, place, font->weight, error);
    if (status == LAM_OK)
      g_hash_table_insert(font->others, g_strdup(key), opened);
    else
      free_face(opened);
  }
  *face = g_hash_table_lookup(font->others, key);
  return status;
}

const char *lam_font_notice(const lam_font *font) { return font ? lam_notice_text(&font->notice) : NULL; }

void lam_font_close(lam_font *font) {
  if (!font)
    return;
  g_hash_table_destroy(font->others);
  lam_face_close(&font->own);
  if (font->library)
    FT_Done_FreeType(font->library);
  lam_catalog_close(font->catalog);
  lam_sources_close(&font->sources);
  free(font);
}
