// The area that a drawing paints, read from cairo's SVG output.
//
// That output is a small part of SVG: paths of absolute lines and cubics, in groups with clips. Styles, text, markers
// and units are all resolved. cairo 1.16 writes properties in `style`, and 1.18 as attributes.
#ifndef LAM_IO_SVG_PAINT_H
#define LAM_IO_SVG_PAINT_H

#include "art/look.h"
#include "svg/syntax.h"

// The middle of a stroke, with y downward.
typedef struct lam_contour {
  GArray *points;
  lam_colour colour;
  bool closed;
} lam_contour;

typedef struct lam_painted {
  lam_shape *shape;  // With y upward. To be released. NULL if nothing is painted.
  lam_colour colour; // Of the largest fill or stroke.
  bool varied;       // Whether that colour does not say it all.
  bool has_pixels;   // Part of it is a bitmap, so there is no shape and it must be traced.
  bool faint;        // Some paint was left out for being too faint.
  lam_inks *inks;    // To be released. NULL unless they were asked for and can say it all.
} lam_painted;

typedef struct lam_paint_options {
  lam_affine to_page; // From cairo's coordinates to the drawing's.
  lam_bounds page;    // With y upward. Whatever is outside is cut off.
  double least_opacity;
  bool inks;
  GArray *contours; // Gets those of every stroke, unless it is NULL.
  bool fills_only;  // Leaves strokes out of the shape.
} lam_paint_options;

lam_status lam_svg_read_paint(const lam_xml *xml, const lam_paint_options *options, lam_painted *painted,
                              lam_error *error);
// From "rgb(100%, 50%, 0%)".
lam_colour lam_svg_colour(const char *text);
// Reads a value of `fill` or `stroke` that is not a pattern. A gradient's colour is that of its first stop, and
// `transform` is that of the path. Returns false if an ink cannot hold the gradient.
bool lam_svg_read_ink(const lam_xml *xml, const char *paint, lam_affine transform, lam_ink *ink);
// The shape of a <path>'s stroke, with y turned upward after `transform`. It is LAM_ERROR_EMPTY if there is no area.
lam_status lam_svg_stroke_shape(const lam_xml_node *path, lam_affine transform, lam_shape **shape, lam_error *error);

// Appends the contours of a <path>'s stroke.
lam_status lam_svg_stroke_contours(const lam_xml_node *path, lam_affine transform, lam_colour colour, GArray *contours,
                                   lam_error *error);

#endif
