// The small languages inside SVG's attributes. Numbers are read alike in every locale.
#ifndef LAM_IO_SVG_SYNTAX_H
#define LAM_IO_SVG_SYNTAX_H

#include "svg/xml.h"

// The six numbers of SVG's matrix().
static inline lam_affine lam_matrix(double a, double b, double c, double d, double e, double f) {
  return (lam_affine){{a, b}, {c, d}, {e, f}};
}

static inline lam_affine lam_matrix_shift(double x, double y) { return lam_matrix(1, 0, 0, 1, x, y); }

static inline lam_vec2 lam_matrix_apply(lam_affine m, lam_vec2 p) {
  return (lam_vec2){m.x.x * p.x + m.y.x * p.y + m.origin.x, m.x.y * p.x + m.y.y * p.y + m.origin.y};
}

// `inner` is applied first.
lam_affine lam_matrix_product(lam_affine outer, lam_affine inner);
lam_affine lam_matrix_inverse(lam_affine m);

// Reads up to `most` numbers, parted by spaces or commas, and moves past them. Returns how many. `*text` may be NULL.
int lam_svg_numbers(const char **text, double *numbers, int most);
// A length with any absolute unit, at 96 to the inch. It is 0 for NULL or a percentage.
double lam_svg_length(const char *text);
// NULL gives the identity. So does a malformed list, for which the result is false.
bool lam_svg_transform(const char *text, lam_affine *transform);
// The start of a property's value in the element's `style`, or NULL. It runs to a semicolon or the end.
const char *lam_svg_style(const lam_xml_node *node, const char *name);
// The same, or else the attribute of that name.
const char *lam_svg_property(const lam_xml_node *node, const char *name);
// The value of `href`, with or without a prefix, or NULL.
const char *lam_svg_href(const lam_xml_node *node);
// The element that a value such as "#id" or "url(#id)" starts by naming, or NULL. `value` may be NULL.
const lam_xml_node *lam_svg_target(const lam_xml *xml, const char *value);

#endif
