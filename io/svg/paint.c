// Builds a shape from the fills, strokes and clips in cairo's SVG output.
#include "svg/paint.h"

#include <math.h>
#include <string.h>

#include "lamina/trace.h"
#include "support/failure.h"
#include "support/shape_sum.h"

typedef struct reader {
  const lam_xml *xml;
  lam_painted *painted;
  double largest; // The area of the paint that gave the colour.
  lam_status status;
  lam_error failure;
} reader;

static const lam_pose IN_PLACE = {{0, 0}, 0};

static bool going(const reader *r) { return r->status == LAM_OK && !r->painted->has_pixels; }

// Paint with no area is no fault.
static void note(reader *r, lam_status status) { r->status = status == LAM_ERROR_EMPTY ? LAM_OK : status; }

static double number_of(const lam_xml_node *node, const char *name, double fallback) {
  const char *text = lam_svg_property(node, name);
  lam_svg_numbers(&text, &fallback, 1);
  return fallback;
}

static const lam_xml_node *first_element(const lam_xml_node *node) {
  const lam_xml_node *child = node->first;
  while (child && !child->tag)
    child = child->next;
  return child;
}

// From "rgb(100%, 50%, 0%)".
static lam_colour colour_of(const char *text) {
  lam_colour colour = 0;
  for (int i = 0; i < 3 && text; i++) {
    double percent = 0;
    text += strcspn(text, "0123456789");
    lam_svg_numbers(&text, &percent, 1);
    colour = colour << 8 | (lam_colour)lround(2.55 * fmin(percent, 100));
  }
  return colour;
}

static bool is_painted(reader *r, const lam_xml_node *node, const char *property, const char *opacity) {
  const char *paint = lam_svg_property(node, property);
  if (!paint || strncmp(paint, "none", 4) == 0 || number_of(node, opacity, 1) <= 0)
    return false;
  const lam_xml_node *server = lam_svg_target(r->xml, paint);
  r->painted->has_pixels |= server && lam_xml_is(server, " pattern ");
  r->painted->varied |= server || number_of(node, opacity, 1) < 1;
  return going(r);
}

static void add_paint(reader *r, const char *paint, lam_shape *shape, lam_shape_sum *sum) {
  if (!shape)
    return;
  const lam_xml_node *gradient = lam_svg_target(r->xml, paint), *stop = gradient ? first_element(gradient) : NULL;
  lam_colour colour = colour_of(stop ? lam_svg_property(stop, "stop-color") : paint);
  r->painted->varied |= r->largest > 0 && colour != r->painted->colour;
  if (lam_shape_area(shape) > r->largest) {
    r->largest = lam_shape_area(shape);
    r->painted->colour = colour;
  }
  lam_shape_sum_add(sum, shape);
}

static lam_affine within(const lam_xml_node *node, lam_affine outer) {
  lam_affine own;
  lam_svg_transform(lam_xml_attribute(node, "transform"), &own);
  return lam_matrix_product(outer, own);
}

static lam_shape *make_box(reader *r, lam_bounds box, lam_affine transform) {
  lam_vec2 corners[] = {box.lower, {box.upper.x, box.lower.y}, box.upper, {box.lower.x, box.upper.y}};
  for (int i = 0; i < 4; i++)
    corners[i] = lam_matrix_apply(transform, corners[i]);
  lam_shape *shape = NULL;
  note(r, lam_shape_polygon(corners, 4, &shape, &r->failure));
  return shape;
}

// The inside of a <path> or a <rect>, or NULL.
static lam_shape *make_fill(reader *r, const lam_xml_node *node, lam_affine transform, const char *rule) {
  if (lam_xml_is(node, " rect ")) {
    lam_vec2 at = {number_of(node, "x", 0), number_of(node, "y", 0)};
    lam_bounds box = {at, {at.x + number_of(node, "width", 0), at.y + number_of(node, "height", 0)}};
    return make_box(r, box, lam_matrix_product(lam_matrix(1, 0, 0, -1, 0, 0), transform));
  }
  lam_path_data path = {.text = lam_xml_attribute(node, "d"),
                        .fill = rule && strncmp(rule, "evenodd", 7) == 0 ? LAM_FILL_EVEN_ODD : LAM_FILL_NONZERO,
                        .transform = &transform};
  lam_shape *shape = NULL;
  if (path.text && *path.text)
    note(r, lam_shape_from_path(&path, &shape, &r->failure));
  return shape;
}

// Takes over both references. Either may be NULL, for nothing.
static lam_shape *cut(reader *r, lam_shape *shape, lam_shape *clip) {
  lam_shape *common = NULL;
  if (shape && clip && going(r))
    note(r, lam_shape_intersection(shape, IN_PLACE, clip, IN_PLACE, &common, &r->failure));
  lam_shape_release(shape);
  lam_shape_release(clip);
  return common;
}

static lam_shape *finish(reader *r, lam_shape_sum *sum) {
  lam_shape *shape = NULL;
  if (going(r))
    note(r, lam_shape_sum_finish(sum, &shape, &r->failure));
  else
    lam_shape_sum_finish(sum, NULL, NULL);
  return shape;
}

// cairo writes a group's opacity as a mask of one plain rectangle. Returns whether anything shows through.
static bool passes_mask(reader *r, const lam_xml_node *mask) {
  const lam_xml_node *leaf = mask;
  while (first_element(leaf))
    leaf = first_element(leaf);
  r->painted->varied = true;
  r->painted->has_pixels |= !lam_xml_is(leaf, " rect ") || lam_svg_target(r->xml, lam_svg_property(leaf, "fill"));
  return going(r) && number_of(leaf, "fill-opacity", 1) > 0;
}

static void add_element(reader *r, const lam_xml_node *node, lam_affine outer, lam_shape_sum *sum);

static void add_content(reader *r, const lam_xml_node *node, lam_affine transform, lam_shape_sum *sum) {
  if (lam_xml_is(node, " path rect ")) {
    if (is_painted(r, node, "fill", "fill-opacity"))
      add_paint(r, lam_svg_property(node, "fill"), make_fill(r, node, transform, lam_svg_property(node, "fill-rule")),
                sum);
    lam_shape *stroke = NULL;
    if (is_painted(r, node, "stroke", "stroke-opacity"))
      note(r, lam_svg_stroke_shape(node, transform, &stroke, &r->failure));
    add_paint(r, lam_svg_property(node, "stroke"), stroke, sum);
  } else if (lam_xml_is(node, " use ")) {
    const lam_xml_node *target = lam_svg_target(r->xml, lam_svg_href(node));
    lam_affine shift = lam_matrix_shift(number_of(node, "x", 0), number_of(node, "y", 0));
    // Glyphs take their paint from outside. librsvg draws text as paths, but for the odd colour font.
    r->painted->has_pixels |= target && strncmp(target->id, "glyph", 5) == 0;
    if (target)
      add_element(r, target, lam_matrix_product(transform, shift), sum);
  } else if (lam_xml_is(node, " svg g ")) {
    for (const lam_xml_node *child = node->first; child; child = child->next)
      add_element(r, child, transform, sum);
  }
}

static void add_element(reader *r, const lam_xml_node *node, lam_affine outer, lam_shape_sum *sum) {
  r->painted->has_pixels |= lam_xml_is(node, " image ") || lam_xml_attribute(node, "filter");
  const lam_xml_node *mask = lam_svg_target(r->xml, lam_xml_attribute(node, "mask"));
  if (!node->tag || !going(r) || (mask && !passes_mask(r, mask)))
    return;
  lam_affine transform = within(node, outer);
  const lam_xml_node *clip = lam_svg_target(r->xml, lam_xml_attribute(node, "clip-path"));
  if (!clip) {
    add_content(r, node, transform, sum);
    return;
  }
  lam_shape_sum content = {0};
  add_content(r, node, transform, &content);
  lam_shape *shape = finish(r, &content);
  const lam_xml_node *edge = first_element(clip);
  const char *rule = edge ? lam_svg_property(edge, "clip-rule") : NULL;
  rule = rule ? rule : lam_svg_property(node, "clip-rule");
  lam_shape_sum_add(sum, cut(r, shape, shape && edge ? make_fill(r, edge, within(edge, transform), rule) : NULL));
}

static bool is_inside(lam_bounds inner, lam_bounds outer) {
  return inner.lower.x >= outer.lower.x && inner.lower.y >= outer.lower.y && inner.upper.x <= outer.upper.x &&
         inner.upper.y <= outer.upper.y;
}

lam_status lam_svg_read_paint(const lam_xml *xml, lam_affine to_page, lam_bounds page, lam_painted *painted,
                              lam_error *error) {
  *painted = (lam_painted){.colour = LAM_COLOUR_DEFAULT};
  reader r = {.xml = xml, .painted = painted};
  lam_shape_sum sum = {0};
  add_element(&r, xml->root, to_page, &sum);
  painted->shape = finish(&r, &sum);
  if (painted->shape && !is_inside(lam_shape_bounds(painted->shape, IN_PLACE), page))
    painted->shape = cut(&r, painted->shape, make_box(&r, page, lam_matrix_shift(0, 0)));
  return r.status == LAM_OK ? LAM_OK : lam_io_fail(error, r.status, "%s", r.failure.message);
}
