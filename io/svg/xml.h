// An XML file as a tree that knows where in the text each element is.
//
// It is built on expat, which takes an attribute of any size and still bounds entities. libxml2 2.9 does only one or
// the other, and its tree has no byte offsets.
#ifndef LAM_IO_SVG_XML_H
#define LAM_IO_SVG_XML_H

#include <glib.h>

#include "lamina/base.h"

enum { LAM_MAX_XML_ELEMENTS = 200000, LAM_MAX_XML_DEPTH = 100 };
// Of names, values and text, once entities are expanded.
#define LAM_MAX_XML_BYTES ((size_t)64 << 20)

// An element, or a run of text.
typedef struct lam_xml_node {
  struct lam_xml_node *parent, *first, *last, *next;
  const char *tag;            // With any prefix. NULL for text.
  const char *name;           // Without it. Empty for text.
  const char *id;             // Or NULL.
  GString *text;              // NULL for an element.
  size_t start, tag_end, end; // Bytes of the source: the start tag, and on to the element's end.
  int index, line;            // Elements are numbered from 0 in the text's order.
  const char **attributes;    // Names and values in turn, ending with NULL.
} lam_xml_node;

typedef struct lam_xml {
  lam_xml_node *root;
  int count; // Of elements.
  GTree *by_id;
  GStringChunk *strings;      // Tags and attributes.
  const char *skipped_entity; // The first that was left out because nothing here defines it; or NULL.
} lam_xml;

// Nothing outside the text is read. `encoding` overrides the one declared, unless NULL. Close the tree even after a
// failure.
lam_status lam_xml_parse(const char *text, size_t size, const char *encoding, lam_xml *xml, lam_error *error);
void lam_xml_close(lam_xml *xml);

// NULL if absent.
const char *lam_xml_attribute(const lam_xml_node *node, const char *name);
// The first element whose id is these `size` bytes, or NULL.
const lam_xml_node *lam_xml_find(const lam_xml *xml, const char *id, size_t size);
// The node after this one in the text, or NULL.
const lam_xml_node *lam_xml_following(const lam_xml_node *node);
// Whether the element's name is among words that each have a space on both sides, as in " g a ".
bool lam_xml_is(const lam_xml_node *node, const char *names);

#endif
