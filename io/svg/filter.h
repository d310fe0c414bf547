// What librsvg would spend on a drawing's filters. It has no limits of its own, and aborts on a large kernel.
#ifndef LAM_IO_SVG_FILTER_H
#define LAM_IO_SVG_FILTER_H

#include "svg/document.h"

// A pass is about one simple filter primitive's work on the page.
enum { LAM_MAX_SVG_PASSES = 2000 };

// Those of the element itself, without its children or what it refers to.
size_t lam_svg_filter_passes(const lam_xml_node *node);
// Refuses any one filter that is past the limits, on a page of this longer side.
lam_status lam_svg_check_filters(const lam_xml *xml, double page_size, lam_error *error);
// The most pixels to a unit at which filters end in good time. It may be infinite.
double lam_svg_filter_scale(const lam_xml *xml, double page_size);

#endif
