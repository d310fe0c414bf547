// How large a drawing becomes once its references are followed, found in time linear in the file's size.
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"
#include "support/unicode.h"
#include "svg/filter.h"

#define DIGITS "0123456789."

enum { MAX_CHARACTERS = 100000 };

typedef struct extent {
  uint64_t elements, bytes, characters, passes;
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

// What an element takes from those above it.
typedef struct setting {
  int depth;
  const lam_xml_node *marker; // Drawn at each vertex of a path; or NULL.
  bool in_text;
} setting;

static void measure(survey *s, const lam_xml_node *node, setting at);

static void check(survey *s, const lam_xml_node *node) {
  const extent *total = &s->extents[node->index];
  if (total->elements > LAM_MAX_XML_ELEMENTS)
    refuse(s, node, LAM_ERROR_LIMIT, "<use> and other references expand past the limit of 200000 elements");
  if (total->bytes > LAM_MAX_XML_BYTES)
    refuse(s, node, LAM_ERROR_LIMIT, "<use> and other references expand past the limit of 64 MiB");
  if (total->characters > MAX_CHARACTERS)
    refuse(s, node, LAM_ERROR_LIMIT, "the text is over the limit of 100000 characters");
  if (total->passes > LAM_MAX_SVG_PASSES)
    refuse(s, node, LAM_ERROR_LIMIT, "filters are over the limit of 2000 passes in all");
}

static void include(survey *s, const lam_xml_node *node, const lam_xml_node *part, size_t times, setting at) {
  if (!part || s->status != LAM_OK)
    return;
  extent *total = &s->extents[node->index], *more = &s->extents[part->index];
  if (more->state == UNSEEN && at.depth++ < LAM_MAX_XML_DEPTH)
    measure(s, part, at);
  if (more->state == OPEN) {
    // A mask or a marker may well name itself by inheritance, and renderers ignore that.
    if (lam_xml_is(node, " use "))
      refuse(s, node, LAM_ERROR_FORMAT, "a <use> refers to itself, or to an element that contains it");
    return;
  }
  total->elements += times * more->elements;
  total->bytes += times * more->bytes;
  total->characters += times * more->characters;
  total->passes += times * more->passes;
  total->depth = more->depth >= total->depth ? more->depth + 1 : total->depth;
  if (more->state == UNSEEN || total->depth > LAM_MAX_XML_DEPTH)
    refuse(s, node, LAM_ERROR_LIMIT, "references nest past the limit of 100 levels");
  check(s, node);
}

// About as many as a path or a polygon has, from the runs of digits in its data.
static size_t count_vertices(const lam_xml_node *node) {
  const char *at = lam_xml_attribute(node, lam_xml_is(node, " path ") ? "d" : "points");
  size_t numbers = 0;
  for (; at && *(at += strcspn(at, DIGITS)); at += strspn(at, DIGITS))
    numbers++;
  return numbers / 2;
}

static size_t count_characters(const char *text) {
  size_t count = 0;
  for (; *text; text++)
    count += (unsigned char)*text > ' ' && !lam_utf8_continues(*text);
  return count;
}

static void measure(survey *s, const lam_xml_node *node, setting at) {
  extent *total = &s->extents[node->index];
  *total = (extent){.elements = 1, .passes = lam_svg_filter_passes(node), .depth = 1, .state = OPEN};
  setting afresh = {.depth = at.depth};
  for (const char *const *pair = node->attributes; *pair; pair += 2) {
    total->bytes += strlen(pair[1]);
    for (const char *url = strstr(pair[1], "url("); url; url = strstr(url + 1, "url(")) {
      include(s, node, lam_svg_target(s->xml, url), 1, afresh);
      url += strcspn(url, ")") - 1;
    }
  }
  const char *marker = lam_svg_property(node, "marker-mid");
  if (marker || (marker = lam_svg_style(node, "marker")))
    at.marker = lam_svg_target(s->xml, marker);
  if (at.marker)
    include(s, node, at.marker, count_vertices(node), afresh);
  if (!lam_xml_is(node, " a "))
    include(s, node, lam_svg_target(s->xml, lam_svg_href(node)), 1, at);
  at.in_text |= lam_xml_is(node, " text ");
  for (const lam_xml_node *child = node->first; child; child = child->next) {
    total->bytes += child->text ? child->text->len : 0;
    total->characters += at.in_text && child->text ? count_characters(child->text->str) : 0;
    include(s, node, child->tag ? child : NULL, 1, at);
  }
  check(s, node);
  total->state = KNOWN;
}

lam_status lam_svg_check_expansion(const lam_xml *xml, lam_error *error) {
  survey s = {xml, calloc((size_t)xml->count, sizeof(extent)), error, LAM_OK};
  if (!s.extents)
    return lam_io_out_of_memory(error);
  measure(&s, xml->root, (setting){.depth = 1});
  free(s.extents);
  return s.status;
}
