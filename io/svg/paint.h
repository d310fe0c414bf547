// The area that a drawing paints, read from cairo's SVG output.
//
// That output is a small part of SVG: paths of absolute lines and cubics, in groups with clips. Styles, text, markers
// and units are all resolved. cairo 1.16 writes properties in `style`, and 1.18 as attributes.
#ifndef LAM_IO_SVG_PAINT_H
#define LAM_IO_SVG_PAINT_H

#include "lamina/picture.h"
#include "svg/syntax.h"

typedef struct lam_painted {
  lam_shape *shape;  // With y upward. To be released. NULL if nothing is painted.
  lam_colour colour; // Of the largest fill or stroke.
  bool varied;       // Whether that colour does not say it all.
  bool has_pixels;   // Part of it is a bitmap, so there is no shape and it must be traced.
} lam_painted;

// `to_page` takes cairo's coordinates to the drawing's. Whatever is outside `page`, which has y upward, is cut off.
lam_status lam_svg_read_paint(const lam_xml *xml, lam_affine to_page, lam_bounds page, lam_painted *painted,
                              lam_error *error);
// The shape of a <path>'s stroke, with y turned upward after `transform`. It is LAM_ERROR_EMPTY if there is no area.
lam_status lam_svg_stroke_shape(const lam_xml_node *path, lam_affine transform, lam_shape **shape, lam_error *error);

#endif
