// Lists and ranks the installed fonts with fontconfig.
#include "font/catalog.h"

#include <fontconfig/fontconfig.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"
#include "support/library.h"

#define FONTCONFIG_FUNCTIONS(X)                                                                                        \
  X(Fc, CharSetHasChar)                                                                                                \
  X(Fc, ConfigDestroy)                                                                                                 \
  X(Fc, ConfigGetFonts)                                                                                                \
  X(Fc, ConfigSubstitute)                                                                                              \
  X(Fc, DefaultSubstitute)                                                                                             \
  X(Fc, FontSetDestroy)                                                                                                \
  X(Fc, FontSort)                                                                                                      \
  X(Fc, InitLoadConfigAndFonts)                                                                                        \
  X(Fc, PatternBuild)                                                                                                  \
  X(Fc, PatternDestroy)                                                                                                \
  X(Fc, PatternGetBool)                                                                                                \
  X(Fc, PatternGetCharSet)                                                                                             \
  X(Fc, PatternGetInteger)                                                                                             \
  X(Fc, PatternGetString)                                                                                              \
  X(Fc, WeightFromOpenTypeDouble)

typedef struct fontconfig {
  FONTCONFIG_FUNCTIONS(LAM_LIBRARY_MEMBER)
} fontconfig;

struct lam_catalog {
  fontconfig fc;
  FcConfig *config;
  FcFontSet *fonts;       // The configuration's.
  FcFontSet *rankings[2]; // For covering characters: plain, and in colour.
};

lam_status lam_catalog_open(lam_catalog **catalog, lam_error *error) {
  static const char *const symbols[] = {FONTCONFIG_FUNCTIONS(LAM_LIBRARY_SYMBOL) NULL};
  const lam_library library = {LAM_LIBRARY_FILE("fontconfig", "1"), "libfontconfig1", "finding fonts", symbols};
  lam_catalog *c = *catalog = calloc(1, sizeof *c);
  lam_status status = c ? lam_library_load(&library, &c->fc, error) : lam_io_out_of_memory(error);
  if (!c || status != LAM_OK)
    return status;
  c->config = c->fc.InitLoadConfigAndFonts();
  c->fonts = c->config ? c->fc.ConfigGetFonts(c->config, FcSetSystem) : NULL;
  return c->fonts ? LAM_OK : lam_io_fail(error, LAM_ERROR_FILE, "fontconfig cannot list the installed fonts");
}

void lam_catalog_close(lam_catalog *catalog) {
  if (!catalog)
    return;
  for (size_t i = 0; i < G_N_ELEMENTS(catalog->rankings); i++)
    if (catalog->rankings[i])
      catalog->fc.FontSetDestroy(catalog->rankings[i]);
  if (catalog->config)
    catalog->fc.ConfigDestroy(catalog->config);
  free(catalog);
}

static const char *text_of(const lam_catalog *c, const FcPattern *font, const char *key, int index) {
  FcChar8 *text;
  return c->fc.PatternGetString(font, key, index, &text) == FcResultMatch ? (const char *)text : NULL;
}

static lam_font_place place_of(const lam_catalog *c, const FcPattern *font) {
  lam_font_place place = {text_of(c, font, FC_FILE, 0), 0};
  c->fc.PatternGetInteger(font, FC_INDEX, 0, &place.index);
  return place;
}

static bool same_name(const char *a, const char *b) {
  for (;; a++, b++) {
    a += strspn(a, " ");
    b += strspn(b, " ");
    if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
      return !*a && !*b;
  }
}

// A font has each of its names in several languages.
static bool is_called(const lam_catalog *c, const FcPattern *font, const char *key, const char *name) {
  const char *own;
  for (int i = 0; (own = text_of(c, font, key, i)); i++)
    if (same_name(own, name))
      return true;
  return false;
}

bool lam_catalog_has_family(const lam_catalog *catalog, const char *family) {
  static const char *const kinds[] = {"sans-serif", "sans", "serif", "monospace", "cursive", "fantasy", "system-ui"};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (same_name(kinds[i], family))
      return true;
  for (int i = 0; i < catalog->fonts->nfont; i++)
    if (is_called(catalog, catalog->fonts->fonts[i], FC_FAMILY, family))
      return true;
  return false;
}

lam_font_place lam_catalog_find(const lam_catalog *catalog, const char *name) {
  lam_font_place found = {0};
  for (int i = 0; i < catalog->fonts->nfont; i++) {
    const FcPattern *font = catalog->fonts->fonts[i];
    lam_font_place place = place_of(catalog, font);
    const char *slash = place.path ? strrchr(place.path, '/') : NULL;
    if (slash && strcmp(slash + 1, name) == 0)
      place.index = 0;
    else if (!slash ||
             !(is_called(catalog, font, FC_FULLNAME, name) || is_called(catalog, font, FC_POSTSCRIPT_NAME, name)))
      continue;
    // The choice among equals must not depend on the file system's order.
    if (!found.path || strcmp(place.path, found.path) < 0)
      found = place;
  }
  return found;
}

// The language is fixed, since fontconfig would rank by the environment's.
static FcFontSet *rank(const lam_catalog *c, lam_font_style style) {
  FcPattern *wish =
      c->fc.PatternBuild(NULL, FC_FAMILY, FcTypeString, style.family, FC_WEIGHT, FcTypeDouble,
                         c->fc.WeightFromOpenTypeDouble(style.weight), FC_SLANT, FcTypeInteger,
                         style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN, FC_LANG, FcTypeString, "en", (char *)NULL);
  if (!wish)
    return NULL;
  c->fc.ConfigSubstitute(c->config, wish, FcMatchPattern);
  c->fc.DefaultSubstitute(wish);
  FcResult result;
  FcFontSet *ranking = c->fc.FontSort(c->config, wish, FcFalse, NULL, &result);
  c->fc.PatternDestroy(wish);
  return ranking;
}

lam_font_place lam_catalog_match(lam_catalog *catalog, lam_font_style style) {
  FcFontSet *ranking = rank(catalog, style);
  if (!ranking)
    return (lam_font_place){0};
  lam_font_place place = ranking->nfont ? place_of(catalog, ranking->fonts[0]) : (lam_font_place){0};
  // The configuration may prefer another family even to one that is installed.
  for (int i = ranking->nfont - 1; i >= 0; i--)
    if (is_called(catalog, ranking->fonts[i], FC_FAMILY, style.family))
      place = place_of(catalog, ranking->fonts[i]);
  catalog->fc.FontSetDestroy(ranking);
  return place;
}

static bool has_flag(const lam_catalog *c, const FcPattern *font, const char *key) {
  FcBool flag = FcFalse;
  c->fc.PatternGetBool(font, key, 0, &flag);
  return flag;
}

static bool covers(const lam_catalog *c, const FcPattern *font, const uint32_t *codes, int count) {
  FcCharSet *characters;
  bool covered = c->fc.PatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch;
  for (int i = 0; i < count && covered; i++)
    covered = c->fc.CharSetHasChar(characters, codes[i]);
  return covered;
}

lam_font_place lam_catalog_cover(lam_catalog *catalog, lam_font_style style, bool colour, const uint32_t *codes,
                                 int count) {
  if (colour)
    style.family = "emoji";
  if (!catalog->rankings[colour])
    catalog->rankings[colour] = rank(catalog, style);
  const FcFontSet *ranking = catalog->rankings[colour];
  for (int i = 0; ranking && i < ranking->nfont; i++) {
    const FcPattern *font = ranking->fonts[i];
    if (has_flag(catalog, font, colour ? FC_COLOR : FC_OUTLINE) && covers(catalog, font, codes, count))
      return place_of(catalog, font);
  }
  return (lam_font_place){0};
}
