// An SVG file's source: its encoding, its limits, its page and its top-level elements.
#ifndef LAM_IO_SVG_DOCUMENT_H
#define LAM_IO_SVG_DOCUMENT_H

#include <stdio.h>

#include "lamina/svg.h"
#include "support/notice.h"
#include "support/sources.h"
#include "svg/css.h"
#include "svg/syntax.h"

#define LAM_MAX_SVG_BYTES ((size_t)32 << 20)
enum { LAM_MAX_SVG_ITEMS = 10000 };

// Where a drawing's images are looked for, and the list that those found are added to.
typedef struct lam_svg_folder {
  const char *path; // Of the drawing.
  lam_sources *sources;
} lam_svg_folder;

// An element's own transform.
typedef struct lam_placement {
  lam_affine transform; // With its origin worked in.
  bool given;           // Whether it has one.
  bool styled;          // Whether more than its `transform` attribute has a say.
  bool known;           // False if it takes more of CSS than is known here.
} lam_placement;

// A top-level element.
typedef struct lam_svg_item {
  const lam_xml_node *node; // Which has its range in the document's text.
  lam_affine parent;        // From its parent's coordinates to the page's.
} lam_svg_item;

typedef struct lam_svg_document {
  GString *text;        // Decompressed, with no byte-order mark, and in UTF-8.
  const char *encoding; // The file's, or NULL for UTF-8.
  bool marked;
  lam_xml xml;
  lam_bounds page; // With y downward. Zeroed if the file gives no size.
  lam_css *css;
  lam_vec2 stretch; // From the viewBox to the page. The lesser of the two is 1.
  lam_affine view;  // What the root's transform does to the page.
  double pixels;    // In a unit of the page, at its stated size.
  lam_svg_item *items;
  int item_count;
  bool unclipped; // Whether the items count whole, without the clips of the groups round them.
} lam_svg_document;

// One copy of an item.
typedef struct lam_svg_move {
  int item;
  lam_pose pose; // With y downward. A zeroed one leaves it where it is.
  size_t start;  // Afterwards, where it is in the text that was written, as a document has it.
} lam_svg_move;

// It has no items yet. Close the document even after a failure. Messages do not name the file.
lam_status lam_svg_document_open(lam_svg_document *document, const void *bytes, size_t size, lam_error *error);
void lam_svg_document_close(lam_svg_document *document);

// The top-level elements of art, or with options those that parts are made of.
void lam_svg_find_items(lam_svg_document *document, const lam_drawing_options *parts);
// The elements that moves wrote.
void lam_svg_pick_items(lam_svg_document *document, const lam_svg_move *moves, int count);
bool lam_svg_is_from_illustrator(const lam_svg_document *document);

// For opening: sets the page, stretch, view and pixels.
lam_status lam_svg_read_page(lam_svg_document *document, lam_error *error);
static inline bool lam_svg_is_sized(const lam_svg_document *document) {
  return document->page.upper.x > document->page.lower.x;
}
lam_placement lam_svg_placement(const lam_svg_document *document, const lam_xml_node *node);
// From the coordinates inside an element that has only groups above it.
lam_affine lam_svg_to_page(const lam_svg_document *document, const lam_xml_node *node);

// Names what will not be drawn as a browser draws it.
void lam_svg_check_features(const lam_svg_document *document, lam_notice *notice);
// Appends to an element's style whatever makes librsvg draw it rightly, and names what nothing does.
void lam_svg_restyle(const lam_svg_document *document, const lam_xml_node *node, GString *style, lam_notice *notice);

// Writes the document as librsvg is given it: plain UTF-8 that needs no other file, that fills whatever viewport it is
// drawn in, and in which each item has an id of its own.
lam_status lam_svg_write_standalone(const lam_svg_document *document, lam_svg_folder folder, GString *out,
                                    lam_notice *notice, lam_error *error);
// An item's id in that text, to be freed with g_free.
char *lam_svg_item_id(const lam_svg_document *document, int item);
// Appends an <image>'s picture as a data URL, if it is embedded or in the folder.
lam_status lam_svg_embed_image(lam_svg_folder folder, const char *href, GString *out, lam_error *error);

// Gives the source, in its own encoding but not compressed, with each item once for each of its moves. These are in
// the order of the items. A `page`, unless NULL, replaces the file's.
lam_status lam_svg_write_moved(const lam_svg_document *document, lam_svg_move *moves, int count, const lam_bounds *page,
                               double millimetre, GString *out, lam_error *error);
lam_status lam_svg_put(const GString *bytes, FILE *stream, lam_error *error);

#endif
