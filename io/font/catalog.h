// The fonts that are installed, as fontconfig knows them.
#ifndef LAM_IO_FONT_CATALOG_H
#define LAM_IO_FONT_CATALOG_H

#include "lamina/base.h"

typedef struct lam_catalog lam_catalog;

// A face of a file. The path is owned by the catalog, and is NULL if nothing was found.
typedef struct lam_font_place {
  const char *path;
  int index; // As FreeType takes it: a variable font's named instance is in the bits above the lowest 16.
} lam_font_place;

typedef struct lam_font_style {
  const char *family;
  double weight;
  bool italic;
} lam_font_style;

// Close it even after a failure.
lam_status lam_catalog_open(lam_catalog **catalog, lam_error *error);
void lam_catalog_close(lam_catalog *catalog);

// Whether a family is installed, or is one of CSS's kinds, such as "serif". Case and spaces do not count.
bool lam_catalog_has_family(const lam_catalog *catalog, const char *family);
// By a file's name with no folder, a full name or a PostScript name.
lam_font_place lam_catalog_find(const lam_catalog *catalog, const char *name);
// The font nearest to a style.
lam_font_place lam_catalog_match(lam_catalog *catalog, lam_font_style style);
// The nearest that has all these characters, among colour fonts if `colour` is set. A catalog serves one such style.
lam_font_place lam_catalog_cover(lam_catalog *catalog, lam_font_style style, bool colour, const uint32_t *codes,
                                 int count);

#endif
