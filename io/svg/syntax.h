// The small languages inside SVG's attributes. Numbers are read alike in every locale.
#ifndef LAM_IO_SVG_SYNTAX_H
#define LAM_IO_SVG_SYNTAX_H

#include "support/matrix.h"
#include "svg/xml.h"

// Reads up to `most` numbers, parted by spaces or commas, and moves past them. Returns how many. `*text` may be NULL.
int lam_svg_numbers(const char **text, double *numbers, int most);
// A length with any absolute unit, at 96 to the inch. It is 0 for NULL, and a percentage is of `whole`.
double lam_svg_length(const char *text, double whole);
// NULL gives the identity. So does a malformed list, for which the result is false. `css` allows units.
bool lam_svg_transform(const char *text, bool css, lam_affine *transform);
// Appends "matrix(...)", with `between` between the numbers.
void lam_svg_add_matrix(GString *out, lam_affine m, const char *between);
// The start of a property's value in the element's `style`, or NULL. It runs to a semicolon or the end.
const char *lam_svg_style(const lam_xml_node *node, const char *name);
// The same, or else the attribute of that name.
const char *lam_svg_property(const lam_xml_node *node, const char *name);
// The same, as a number.
double lam_svg_number(const lam_xml_node *node, const char *name, double fallback);
// The value of `href`, with or without a prefix, or NULL.
const char *lam_svg_href(const lam_xml_node *node);
// The element that a value such as "#id" or "url(#id)" starts by naming, or NULL. `value` may be NULL.
const lam_xml_node *lam_svg_target(const lam_xml *xml, const char *value);

#endif
