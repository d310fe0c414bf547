// An SVG file's source: its encoding, its limits, its page and its top-level elements.
#ifndef LAM_IO_SVG_DOCUMENT_H
#define LAM_IO_SVG_DOCUMENT_H

#include <stdio.h>

#include "support/sources.h"
#include "svg/syntax.h"

#define LAM_MAX_SVG_BYTES ((size_t)32 << 20)
enum { LAM_MAX_SVG_ITEMS = 10000 };

// Where a drawing's images are looked for, and the list that those found are added to.
typedef struct lam_svg_folder {
  const char *path; // Of the drawing.
  lam_sources *sources;
} lam_svg_folder;

// A top-level element.
typedef struct lam_svg_item {
  const lam_xml_node *node; // Which has its range in the document's text.
  lam_affine parent;        // From its parent's coordinates to the viewBox's.
} lam_svg_item;

typedef struct lam_svg_document {
  GString *text;        // Decompressed, with no byte-order mark, and in UTF-8 if the file has wider units.
  const char *encoding; // Of those wider units, or NULL.
  bool marked;
  lam_xml xml;
  lam_bounds page; // With y downward. Zeroed if the file gives no size.
  lam_svg_item *items;
  int item_count;
} lam_svg_document;

// Close the document even after a failure. Messages do not name the file.
lam_status lam_svg_document_open(lam_svg_document *document, const void *bytes, size_t size, lam_error *error);
void lam_svg_document_close(lam_svg_document *document);

// Refuses a tree whose references go round in a circle, or multiply it past the limits.
lam_status lam_svg_check_expansion(const lam_xml *xml, lam_error *error);

// Writes the document as librsvg is given it: plain UTF-8 that needs no other file, that fills whatever viewport it is
// drawn in, and in which each item has an id of its own.
lam_status lam_svg_write_standalone(const lam_svg_document *document, lam_svg_folder folder, GString *out,
                                    lam_error *error);
// An item's id in that text, to be freed with g_free.
char *lam_svg_item_id(const lam_svg_document *document, int item);
// Appends an <image>'s picture as a data URL, if it is embedded or in the folder.
lam_status lam_svg_embed_image(lam_svg_folder folder, const char *href, GString *out, lam_error *error);

// Writes the source, in its own encoding but not compressed, with only `transform` attributes changed. There is a pose
// for each item, which moves the item's shape, y upward; a zeroed one leaves it where it is.
lam_status lam_svg_write_moved(const lam_svg_document *document, const lam_pose *poses, FILE *stream, lam_error *error);

#endif
