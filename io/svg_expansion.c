// How large a drawing becomes once its references are followed, found in time linear in the file's size.
#include <stdlib.h>
#include <string.h>

#include "failure.h"
#include "svg_document.h"

typedef struct extent {
  size_t elements, bytes;
  int depth;
  enum { UNSEEN, OPEN, KNOWN } state;
} extent;

typedef struct survey {
  const lam_xml *xml;
  extent *extents; // By element.
  lam_error *error;
  lam_status status;
} survey;

static void refuse(survey *s, const lam_xml_node *node, lam_status status, const char *cause) {
  if (s->status == LAM_OK)
    s->status = lam_io_fail(s->error, status, "line %d: %s", node->line, cause);
}

static void measure(survey *s, const lam_xml_node *node, int depth);

static void include(survey *s, const lam_xml_node *node, const lam_xml_node *part, int depth) {
  if (!part || s->status != LAM_OK)
    return;
  extent *total = &s->extents[node->index], *more = &s->extents[part->index];
  if (more->state == UNSEEN && depth < LAM_MAX_XML_DEPTH)
    measure(s, part, depth + 1);
  if (more->state == OPEN) {
    // A mask or a marker may well name itself by inheritance, and renderers ignore that.
    if (lam_xml_is(node, " use "))
      refuse(s, node, LAM_ERROR_FORMAT, "a <use> refers to itself, or to an element that contains it");
    return;
  }
  total->elements += more->elements;
  total->bytes += more->bytes;
  total->depth = more->depth >= total->depth ? more->depth + 1 : total->depth;
  if (more->state == UNSEEN || total->depth > LAM_MAX_XML_DEPTH)
    refuse(s, node, LAM_ERROR_LIMIT, "references nest past the limit of 100 levels");
  if (total->elements > LAM_MAX_XML_ELEMENTS)
    refuse(s, node, LAM_ERROR_LIMIT, "<use> and other references expand past the limit of 200000 elements");
  if (total->bytes > LAM_MAX_XML_BYTES)
    refuse(s, node, LAM_ERROR_LIMIT, "<use> and other references expand past the limit of 64 MiB");
}

static void measure(survey *s, const lam_xml_node *node, int depth) {
  extent *total = &s->extents[node->index];
  *total = (extent){.elements = 1, .depth = 1, .state = OPEN};
  for (const char *const *pair = node->attributes; *pair; pair += 2) {
    total->bytes += strlen(pair[1]);
    for (const char *url = strstr(pair[1], "url("); url; url = strstr(url + 1, "url(")) {
      include(s, node, lam_svg_target(s->xml, url), depth);
      url += strcspn(url, ")") - 1;
    }
  }
  if (!lam_xml_is(node, " a "))
    include(s, node, lam_svg_target(s->xml, lam_svg_href(node)), depth);
  for (const lam_xml_node *child = node->first; child; child = child->next) {
    total->bytes += child->text_size;
    include(s, node, child->tag ? child : NULL, depth);
  }
  total->state = KNOWN;
}

lam_status lam_svg_check_expansion(const lam_xml *xml, lam_error *error) {
  survey s = {xml, calloc((size_t)xml->count, sizeof(extent)), error, LAM_OK};
  if (!s.extents)
    return lam_io_out_of_memory(error);
  measure(&s, xml->root, 1);
  free(s.extents);
  return s.status;
}
