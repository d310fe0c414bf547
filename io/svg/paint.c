// Builds a shape from the fills, strokes and clips in cairo's SVG output.
#include "svg/paint.h"

#include <math.h>
#include <string.h>

#include "lamina/trace.h"
#include "support/failure.h"
#include "support/shape_sum.h"

typedef struct reader {
  const lam_xml *xml;
  const lam_paint_options *options;
  lam_painted *painted;
  lam_inks *inks;
  bool inked;     // Whether they are wanted, and still say it all.
  int depth;      // Of translucent groups,
  double opacity; // and what they let through.
  double largest; // The area of the paint that gave the colour.
  lam_status status;
  lam_error failure;
} reader;

static const lam_pose IN_PLACE = {{0, 0}, 0};

static bool going(const reader *r) { return r->status == LAM_OK && !r->painted->has_pixels; }

// Paint with no area is no fault.
static void note(reader *r, lam_status status) { r->status = status == LAM_ERROR_EMPTY ? LAM_OK : status; }

static const lam_xml_node *first_element(const lam_xml_node *node) {
  const lam_xml_node *child = node->first;
  while (child && !child->tag)
    child = child->next;
  return child;
}

static double greatest_opacity(const lam_xml_node *gradient) {
  double most = 0;
  for (const lam_xml_node *stop = gradient->first; stop; stop = stop->next)
    most = stop->tag ? fmax(most, lam_svg_number(stop, "stop-opacity", 1)) : most;
  return most;
}

static bool is_painted(reader *r, const lam_xml_node *node, const char *property, double opacity) {
  const char *paint = lam_svg_property(node, property);
  if (!paint || strncmp(paint, "none", 4) == 0 || opacity <= 0)
    return false;
  const lam_xml_node *server = lam_svg_target(r->xml, paint);
  r->painted->has_pixels |= server && lam_xml_is(server, " pattern ");
  bool faint = r->opacity * opacity * (server ? greatest_opacity(server) : 1) < r->options->least_opacity;
  r->painted->faint |= faint;
  r->painted->varied |= !faint && (server || opacity < 1);
  return going(r) && !faint;
}

// Takes over the ink. One that is not `sound` leaves the drawing with none.
static void add_ink(reader *r, lam_ink ink, bool sound) {
  g_array_append_val(r->inks->list, ink);
  r->inked &= sound && r->inks->list->len <= LAM_MAX_INKS && r->depth < LAM_MAX_INK_DEPTH;
  if (!r->inked)
    g_array_set_size(r->inks->list, 0);
}

static void add_paint(reader *r, const char *paint, lam_ink ink, lam_affine transform, lam_shape_sum *sum) {
  if (!ink.shape)
    return;
  bool sound = lam_svg_read_ink(r->xml, paint, transform, &ink);
  r->painted->varied |= r->largest > 0 && ink.colour != r->painted->colour;
  if (lam_shape_area(ink.shape) > r->largest) {
    r->largest = lam_shape_area(ink.shape);
    r->painted->colour = ink.colour;
  }
  lam_shape_sum_add(sum, lam_shape_retain(ink.shape));
  add_ink(r, ink, sound);
}

static lam_affine within(const lam_xml_node *node, lam_affine outer) {
  lam_affine own;
  lam_svg_transform(lam_xml_attribute(node, "transform"), false, &own);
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
    lam_vec2 at = {lam_svg_number(node, "x", 0), lam_svg_number(node, "y", 0)};
    lam_bounds box = {at, {at.x + lam_svg_number(node, "width", 0), at.y + lam_svg_number(node, "height", 0)}};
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

// Cuts the shape, and the inks from `first` on. Takes over both references.
static lam_shape *cut_all(reader *r, lam_shape *shape, guint first, lam_shape *clip) {
  double area = shape ? lam_shape_area(shape) : 0;
  shape = cut(r, shape, lam_shape_retain(clip));
  for (guint i = first; i < r->inks->list->len && !(shape && lam_shape_area(shape) > (1 - 1e-9) * area); i++)
    lam_inks_at(r->inks, i)->shape = cut(r, lam_inks_at(r->inks, i)->shape, lam_shape_retain(clip));
  lam_shape_release(clip);
  return shape;
}

static lam_shape *finish(reader *r, lam_shape_sum *sum) {
  lam_shape *shape = NULL;
  if (going(r))
    note(r, lam_shape_sum_finish(sum, &shape, &r->failure));
  else
    lam_shape_sum_finish(sum, NULL, NULL);
  return shape;
}

// cairo writes a group's opacity as a mask of one plain rectangle.
static double opacity_of(reader *r, const lam_xml_node *mask) {
  const lam_xml_node *leaf = mask;
  while (first_element(leaf))
    leaf = first_element(leaf);
  r->painted->varied = true;
  r->painted->has_pixels |= !lam_xml_is(leaf, " rect ") || lam_svg_target(r->xml, lam_svg_property(leaf, "fill"));
  return lam_svg_number(leaf, "fill-opacity", 1);
}

static void add_element(reader *r, const lam_xml_node *node, lam_affine outer, lam_shape_sum *sum);

static void add_content(reader *r, const lam_xml_node *node, lam_affine transform, lam_shape_sum *sum) {
  if (lam_xml_is(node, " path rect ")) {
    lam_ink fill = {.opacity = lam_svg_number(node, "fill-opacity", 1)};
    if (is_painted(r, node, "fill", fill.opacity))
      fill.shape = make_fill(r, node, transform, lam_svg_property(node, "fill-rule"));
    add_paint(r, lam_svg_property(node, "fill"), fill, transform, sum);
    lam_ink stroke = {.opacity = lam_svg_number(node, "stroke-opacity", 1)};
    bool stroked = is_painted(r, node, "stroke", stroke.opacity);
    if (stroked && r->options->contours)
      note(r, lam_svg_stroke_contours(node, transform, lam_svg_colour(lam_svg_property(node, "stroke")),
                                      r->options->contours, &r->failure));
    if (stroked && going(r) && !r->options->fills_only)
      note(r, lam_svg_stroke_shape(node, transform, &stroke.shape, &r->failure));
    add_paint(r, lam_svg_property(node, "stroke"), stroke, transform, sum);
  } else if (lam_xml_is(node, " use ")) {
    const lam_xml_node *target = lam_svg_target(r->xml, lam_svg_href(node));
    lam_affine shift = lam_matrix_shift(lam_svg_number(node, "x", 0), lam_svg_number(node, "y", 0));
    // Glyphs take their paint from outside. librsvg draws text as paths, but for the odd colour font.
    r->painted->has_pixels |= target && strncmp(target->id, "glyph", 5) == 0;
    if (target)
      add_element(r, target, lam_matrix_product(transform, shift), sum);
  } else if (lam_xml_is(node, " svg g ")) {
    for (const lam_xml_node *child = node->first; child; child = child->next)
      add_element(r, child, transform, sum);
  }
}

static void add_clipped(reader *r, const lam_xml_node *node, lam_affine transform, lam_shape_sum *sum) {
  const lam_xml_node *clip = lam_svg_target(r->xml, lam_xml_attribute(node, "clip-path"));
  if (!clip) {
    add_content(r, node, transform, sum);
    return;
  }
  lam_shape_sum content = {0};
  guint first = r->inks->list->len;
  add_content(r, node, transform, &content);
  lam_shape *shape = finish(r, &content);
  const lam_xml_node *edge = first_element(clip);
  const char *rule = edge ? lam_svg_property(edge, "clip-rule") : NULL;
  rule = rule ? rule : lam_svg_property(node, "clip-rule");
  lam_shape_sum_add(sum,
                    cut_all(r, shape, first, shape && edge ? make_fill(r, edge, within(edge, transform), rule) : NULL));
}

static void add_element(reader *r, const lam_xml_node *node, lam_affine outer, lam_shape_sum *sum) {
  r->painted->has_pixels |= lam_xml_is(node, " image ") || lam_xml_attribute(node, "filter");
  const lam_xml_node *mask = lam_svg_target(r->xml, lam_xml_attribute(node, "mask"));
  double opacity = mask ? opacity_of(r, mask) : 1, outside = r->opacity;
  if (!node->tag || !going(r) || opacity <= 0)
    return;
  r->opacity *= opacity;
  r->depth += opacity < 1;
  if (opacity < 1)
    add_ink(r, (lam_ink){.kind = LAM_INK_BEGIN, .opacity = opacity}, true);
  add_clipped(r, node, within(node, outer), sum);
  if (opacity < 1)
    add_ink(r, (lam_ink){.kind = LAM_INK_END, .opacity = opacity}, true);
  r->depth -= opacity < 1;
  r->opacity = outside;
}

static bool is_inside(lam_bounds inner, lam_bounds outer) {
  return inner.lower.x >= outer.lower.x && inner.lower.y >= outer.lower.y && inner.upper.x <= outer.upper.x &&
         inner.upper.y <= outer.upper.y;
}

lam_status lam_svg_read_paint(const lam_xml *xml, const lam_paint_options *options, lam_painted *painted,
                              lam_error *error) {
  *painted = (lam_painted){.colour = LAM_COLOUR_DEFAULT};
  reader r = {.xml = xml,
              .options = options,
              .painted = painted,
              .inks = lam_inks_create(),
              .inked = options->inks,
              .opacity = 1};
  lam_shape_sum sum = {0};
  add_element(&r, xml->root, options->to_page, &sum);
  painted->shape = finish(&r, &sum);
  if (painted->shape && !is_inside(lam_shape_bounds(painted->shape, IN_PLACE), options->page))
    painted->shape = cut_all(&r, painted->shape, 0, make_box(&r, options->page, lam_matrix_shift(0, 0)));
  if (r.inked && painted->shape && painted->varied)
    painted->inks = r.inks;
  else
    lam_inks_release(r.inks);
  return r.status == LAM_OK ? LAM_OK : lam_io_fail(error, r.status, "%s", r.failure.message);
}
