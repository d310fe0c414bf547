// The colours and gradients in cairo's SVG output.
#include <math.h>
#include <string.h>

#include "svg/paint.h"

lam_colour lam_svg_colour(const char *text) {
  lam_colour colour = 0;
  for (int i = 0; i < 3 && text; i++) {
    double percent = 0;
    text += strcspn(text, "0123456789");
    lam_svg_numbers(&text, &percent, 1);
    colour = colour << 8 | (lam_colour)lround(2.55 * fmin(percent, 100));
  }
  return colour;
}

static lam_vec2 point_of(const lam_xml_node *node, const char *x, const char *y) {
  return (lam_vec2){lam_svg_number(node, x, 0), lam_svg_number(node, y, 0)};
}

bool lam_svg_read_ink(const lam_xml *xml, const char *paint, lam_affine transform, lam_ink *ink) {
  const lam_xml_node *gradient = lam_svg_target(xml, paint);
  if (!gradient) {
    ink->colour = lam_svg_colour(paint);
    return true;
  }
  ink->stops = g_array_new(FALSE, FALSE, sizeof(lam_stop));
  for (const lam_xml_node *node = gradient->first; node; node = node->next) {
    lam_stop stop = {lam_svg_number(node, "offset", 0), lam_svg_number(node, "stop-opacity", 1),
                     lam_svg_colour(lam_svg_property(node, "stop-color"))};
    if (node->tag)
      g_array_append_val(ink->stops, stop);
  }
  bool linear = lam_xml_is(gradient, " linearGradient ");
  ink->kind = linear ? LAM_INK_LINEAR : LAM_INK_RADIAL;
  ink->colour = ink->stops->len ? g_array_index(ink->stops, lam_stop, 0).colour : 0;
  ink->from = linear ? point_of(gradient, "x1", "y1") : point_of(gradient, "fx", "fy");
  ink->to = linear ? point_of(gradient, "x2", "y2") : point_of(gradient, "cx", "cy");
  ink->radius = lam_svg_number(gradient, "r", 0);
  lam_affine own;
  lam_svg_transform(lam_xml_attribute(gradient, "gradientTransform"), false, &own);
  ink->frame = lam_matrix_product(lam_matrix(1, 0, 0, -1, 0, 0), lam_matrix_product(transform, own));
  const char *spread = lam_xml_attribute(gradient, "spreadMethod");
  return (!spread || strcmp(spread, "pad") == 0) && lam_gradient_is_sound(ink);
}
