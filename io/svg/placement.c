// Where an element is put: its transform with its origin, and the stretch and transform of the page.
#include <math.h>
#include <string.h>

#include "support/failure.h"
#include "svg/document.h"

static lam_vec2 read_origin(const char *text, lam_vec2 box) {
  g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n,", 16);
  lam_vec2 origin = {box.x / 2, box.y / 2};
  int index = 0;
  for (char **word = words; *word && index < 2; word++) {
    if (strcmp(*word, "left") == 0 || strcmp(*word, "right") == 0)
      origin.x = **word == 'l' ? 0 : box.x;
    else if (strcmp(*word, "top") == 0 || strcmp(*word, "bottom") == 0)
      origin.y = **word == 't' ? 0 : box.y;
    else if (**word && strcmp(*word, "center") != 0)
      *(index ? &origin.y : &origin.x) = lam_svg_length(*word, index ? box.y : box.x);
    index += **word != '\0';
  }
  return origin;
}

static lam_affine about(lam_affine transform, lam_vec2 origin) {
  return lam_matrix_product(lam_matrix_shift(origin.x, origin.y),
                            lam_matrix_product(transform, lam_matrix_shift(-origin.x, -origin.y)));
}

// The size of the nearest viewport, in the units inside it.
static lam_vec2 viewport_of(const lam_xml_node *node) {
  do
    node = node->parent;
  while (node->parent && !lam_xml_is(node, " svg symbol "));
  const char *view = lam_xml_attribute(node, "viewBox");
  double box[4] = {0, 0, lam_svg_length(lam_xml_attribute(node, "width"), 0),
                   lam_svg_length(lam_xml_attribute(node, "height"), 0)};
  lam_svg_numbers(&view, box, 4);
  return (lam_vec2){box[2], box[3]};
}

// An attribute that is malformed does nothing, in browsers too.
static lam_placement read_transform(lam_css *css, const lam_xml_node *node) {
  const char *text = lam_css_value(css, node, "transform");
  lam_placement own = {.given = text != NULL, .styled = text != lam_xml_attribute(node, "transform")};
  own.known = lam_svg_transform(text, own.styled, &own.transform) || !own.styled;
  return own;
}

lam_placement lam_svg_placement(const lam_svg_document *document, const lam_xml_node *node) {
  lam_placement own = read_transform(document->css, node);
  const char *origin = lam_css_value(document->css, node, "transform-origin");
  const char *box = lam_css_value(document->css, node, "transform-box");
  bool about_itself = box && strcmp(box, "view-box") != 0;
  lam_affine m = own.transform;
  bool shifts_only = m.x.x == 1 && m.x.y == 0 && m.y.x == 0 && m.y.y == 1;
  own.styled |= origin || about_itself;
  own.known &= shifts_only || !(about_itself || (origin && strchr(origin, '(')));
  if (origin && !about_itself && node->parent)
    own.transform = about(m, read_origin(origin, viewport_of(node)));
  return own;
}

// The root's transform acts on the page as a browser lays it out, about its centre.
static void transform_page(lam_svg_document *document) {
  const lam_xml_node *root = document->xml.root;
  lam_bounds page = document->page;
  double scale = document->pixels;
  lam_vec2 size = {scale * (page.upper.x - page.lower.x), scale * (page.upper.y - page.lower.y)};
  const char *origin = lam_css_value(document->css, root, "transform-origin");
  lam_placement own = read_transform(document->css, root);
  lam_affine to_pixels = lam_matrix(scale, 0, 0, scale, -scale * page.lower.x, -scale * page.lower.y);
  lam_affine in_pixels = about(own.transform, read_origin(origin ? origin : "", size));
  if (own.given)
    document->view = lam_matrix_product(lam_matrix_inverse(to_pixels), lam_matrix_product(in_pixels, to_pixels));
}

lam_status lam_svg_read_page(lam_svg_document *document, lam_error *error) {
  const lam_xml_node *root = document->xml.root;
  const char *view = lam_xml_attribute(root, "viewBox"), *aspect = lam_xml_attribute(root, "preserveAspectRatio");
  lam_vec2 size = {lam_svg_length(lam_xml_attribute(root, "width"), 0),
                   lam_svg_length(lam_xml_attribute(root, "height"), 0)};
  double box[4] = {0, 0, size.x, size.y};
  if (view && (lam_svg_numbers(&view, box, 4) < 4 || box[2] <= 0 || box[3] <= 0))
    return lam_io_fail(error, LAM_ERROR_FORMAT,
                       "line %d: the viewBox must be four numbers, with a width and height above 0", root->line);
  document->view = lam_matrix_shift(0, 0);
  document->stretch = (lam_vec2){1, 1};
  document->pixels = 1;
  if (box[2] <= 0 || box[3] <= 0)
    return LAM_OK;
  lam_vec2 scale = {size.x / box[2], size.y / box[3]}, *stretch = &document->stretch;
  if (scale.x > 0 || scale.y > 0)
    document->pixels = scale.x > 0 && scale.y > 0 ? fmin(scale.x, scale.y) : fmax(scale.x, scale.y);
  if (scale.x > 0 && scale.y > 0 && aspect && strstr(aspect, "none"))
    *stretch = (lam_vec2){scale.x / document->pixels, scale.y / document->pixels};
  document->page = (lam_bounds){{box[0] * stretch->x, box[1] * stretch->y},
                                {(box[0] + box[2]) * stretch->x, (box[1] + box[3]) * stretch->y}};
  transform_page(document);
  return LAM_OK;
}

lam_affine lam_svg_to_page(const lam_svg_document *document, const lam_xml_node *node) {
  if (!node->parent)
    return lam_matrix_product(document->view, lam_matrix(document->stretch.x, 0, 0, document->stretch.y, 0, 0));
  return lam_matrix_product(lam_svg_to_page(document, node->parent), lam_svg_placement(document, node).transform);
}
