// The part of the cascade that must be known outside librsvg: one property of one element at a time.
//
// It knows selectors of names, classes, ids, `*` and `:root`, joined by spaces or `>`. librsvg does the real styling.
#ifndef LAM_IO_SVG_CSS_H
#define LAM_IO_SVG_CSS_H

#include "svg/xml.h"

// How many times in all a selector may be tried on an element.
enum { LAM_MAX_CSS_TRIES = 50000000 };

typedef struct lam_css {
  GString *text;        // Of all the style sheets.
  GHashTable *rules;    // Lists of them, by property.
  GPtrArray *variables; // The properties to which a sheet gives a value with var().
  GStringChunk *strings;
  int tries;            // Past the limit, no rule applies any more.
  bool stray_transform; // Whether a rule whose selector is not known here sets a transform.
  bool sees_groups;     // Whether a rule might match differently once elements are wrapped in further groups.
} lam_css;

// A name and a value, neither terminated.
typedef struct lam_declaration {
  const char *name, *value;
  int name_size, value_size;
  bool important;
} lam_declaration;

lam_css *lam_css_read(const lam_xml *xml);
void lam_css_close(lam_css *css);

// The value that wins among the element's style, the sheets and its attribute, or NULL. It lasts as long as both.
const char *lam_css_value(lam_css *css, const lam_xml_node *node, const char *name);
// The same, or else that of the nearest ancestor with one.
const char *lam_css_inherited(lam_css *css, const lam_xml_node *node, const char *name);
// Reads the next one of a `style` attribute, which may be NULL.
bool lam_css_next_declaration(const char **text, lam_declaration *declaration);
// The first of `stops` outside strings, comments and brackets; or the text's end.
const char *lam_css_skip(const char *text, const char *stops);

#endif
