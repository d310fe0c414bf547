// Shapes as JSON describes them.
#ifndef LAM_IO_SCENE_SHAPE_READER_H
#define LAM_IO_SCENE_SHAPE_READER_H

#include <glib.h>

#include "art/state.h"
#include "scene/node.h"

// Holds what it has read, so that equal descriptions give one shape. Start it zeroed, but for `options`.
typedef struct lam_shape_reader {
  lam_shape **shapes;
  size_t count, capacity;
  json_t *by_name, *by_description; // Hash tables of indices into `shapes`.
  GHashTable *fonts;                // Those that are open.
  GHashTable *looks, *dressed;      // The scene's looks by name, and the shapes that have been given one.
  long long dressed_pixels;
  json_t *descriptions;    // Borrowed: the table of named shapes.
  lam_art *paints;         // The shapes that came with a colour or a look, with notices and sources. May be taken.
  int depth;               // How many shape files have led to this document.
  lam_art_options options; // For paths, files and text, where a description does not say otherwise.
} lam_shape_reader;

// Reads an object that gives shapes their names.
void lam_shape_reader_define(lam_shape_reader *reader, lam_node table);
// Reads a name or a description. The shape is borrowed from the reader, and NULL after any failure in the document.
const lam_shape *lam_shape_reader_get(lam_shape_reader *reader, lam_node node);
// Likewise, but afresh and as art, which is the caller's to destroy. `options.height` is not applied.
lam_art *lam_shape_reader_art(lam_shape_reader *reader, lam_node node, bool split);
// Adds an element to `paints`, unless it is plain.
void lam_shape_reader_keep_paint(lam_shape_reader *reader, lam_node node, lam_element element);
void lam_shape_reader_close(lam_shape_reader *reader);

#endif
