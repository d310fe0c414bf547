// Shapes from drawings, sprites and words, with their names and colours. Part of lamina_io; see docs/art.md.
//
// SVG keeps its viewBox units and an image its pixels, with y turned upward unless `y_down` is set. The elements of one
// piece of art share its coordinates, so bodies that are given one pose stand as they were drawn.
#ifndef LAMINA_ART_H
#define LAMINA_ART_H

#include "lamina/picture.h"
#include "lamina/text.h"

// The elements of a drawing, a sprite or a text.
typedef struct lam_art lam_art;

// How an image's pixels become an outline.
typedef enum lam_art_edges {
  LAM_EDGES_AUTO,   // Along the pixels for small art with hard edges, and otherwise smooth.
  LAM_EDGES_SMOOTH, // Between pixel centres, where the opacity crosses the threshold.
  LAM_EDGES_PIXELS  // Along the edges of the pixels.
} lam_art_edges;

// How to read art. Start from lam_art_defaults.
typedef struct lam_art_options {
  bool split;           // An element for each top-level element of an SVG, or each separate piece of any other file.
  bool looks;           // Whether to keep pixels for pictures.
  double height;        // Scales the whole about its origin, to outlines this high. Default 0, which keeps its units.
  lam_art_edges edges;  // This and the next two apply to images.
  int threshold;        // The least alpha that is solid, from 1 to 255. Default 128.
  double speck_area;    // Pieces and holes of fewer square pixels than this are dropped. Default 0.
  bool y_down;          // For a world with y down: the file keeps its own coordinates, from its top left corner.
  bool unshaped;        // As in lam_text, for JSON that holds a text.
  bool keep_background; // An image with no transparency stays a whole rectangle, instead of losing its background.
  double least_opacity; // Paint in an SVG that is fainter than this is left out, unless all is. Default 0.05.
} lam_art_options;

// One shape of a piece of art. Everything here is owned by the art. Retain the shape to keep it longer.
typedef struct lam_element {
  const lam_shape *shape; // In the art's coordinates.
  const char *name;       // An SVG id or a glyph's characters; empty if there is none. Names may repeat.
  lam_colour colour;      // The main one, or LAM_COLOUR_DEFAULT.
  const lam_look *look;   // NULL if looks were not asked for, or the colour says it all.
} lam_element;

// One element in the file's own units, with no look.
LAM_API lam_art_options lam_art_defaults(void);

// Reads SVG, compressed SVG, PNG, JPEG, WebP, GIF, or JSON that holds one shape, telling them apart by content and then
// by extension. NULL options give the defaults: one element, with no look. `*art` is NULL on failure, and otherwise has
// an element. The caller destroys it. A file that cannot be read is LAM_ERROR_FILE, and a malformed one
// LAM_ERROR_FORMAT.
LAM_API lam_status lam_art_read(const char *path, const lam_art_options *options, lam_art **art, lam_error *error);
// An element for each letter with its accents, each ligature, each emoji and each joined run, from left to right and
// where lam_shape_from_text would put it. Colour emoji have looks.
LAM_API lam_status lam_art_from_text(lam_font *font, const lam_text *text, lam_art **art, lam_error *error);
// Frees the art and its looks, and gives up its shapes. NULL is allowed.
LAM_API void lam_art_destroy(lam_art *art);

// Elements are numbered from 0 in the order of drawing. An index out of range gives one with no shape.
LAM_API int lam_art_element_count(const lam_art *art);
LAM_API lam_element lam_art_element(const lam_art *art, int index);
// One line for the user about what had to be guessed or left out, or NULL. Owned by the art.
LAM_API const char *lam_art_notice(const lam_art *art);
// Whether lam_art_read read this file, by any name: the art's own, or a shape, font or image that it names.
LAM_API bool lam_art_uses_file(const lam_art *art, const char *path);

// The short way: reads such a file as one shape, for the caller to release. `*shape` is NULL on failure.
LAM_API lam_status lam_shape_read(const char *path, lam_shape **shape, lam_error *error);

#endif
