// Chooses the page and the scales at which librsvg draws, and reads what comes back.
#include "svg/renderer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"
#include "support/pixels.h"

// cairo rounds to 1/256 of a unit, so paths are drawn on a large page. A small one is enough to see if they will do.
enum { PATH_UNITS = 4096, PROBE_UNITS = 64 };
// Past twice this, cairo's coordinates wrap round, and newer versions of librsvg drop the path.
#define FAR_UNITS 4e6
// So such paths are looked for on a page of this size, unless there are images, which cannot be shrunk so far.
#define SURVEY_UNITS 0.0625
// Pixels that one <feMorphology> may visit. It visits its whole square for each pixel of the page.
#define MORPHOLOGY_VISITS 2e8

struct lam_svg_renderer {
  const lam_svg_document *document;
  lam_librsvg *librsvg;
  lam_bounds page;                // With y downward.
  lam_bounds viewport;            // Such that librsvg draws in the page's own coordinates.
  double path_scale, pixel_scale; // The most units of a surface to one of the page.
  bool has_effects;               // Whether anything may come out as pixels.
  bool blends;
};

static double size_of(lam_bounds box) { return fmax(box.upper.x - box.lower.x, box.upper.y - box.lower.y); }

static lam_status measure(const lam_svg_renderer *r, lam_bounds viewport, lam_bounds *extent, lam_error *error) {
  g_autoptr(GString) reply = g_string_new(NULL);
  lam_status status =
      lam_librsvg_ask(r->librsvg, (lam_svg_request){.product = LAM_SVG_EXTENT, .viewport = viewport}, reply, error);
  if (status == LAM_OK)
    memcpy(extent, reply->str, sizeof *extent);
  return status;
}

// With no size given, the page is whatever is drawn, and the viewport is a browser's default.
static lam_status find_page(lam_svg_renderer *r, lam_error *error) {
  r->viewport = r->page = r->document->page;
  if (!lam_svg_is_sized(r->document)) {
    lam_bounds ink;
    lam_status status = measure(r, (lam_bounds){{0, 0}, {300, 150}}, &ink, error);
    if (status != LAM_OK)
      return status;
    r->page = (lam_bounds){{ink.lower.x - 1, ink.lower.y - 1}, {ink.upper.x + 1, ink.upper.y + 1}};
    r->viewport = (lam_bounds){{0, 0}, {fmax(300, r->page.upper.x), fmax(150, r->page.upper.y)}};
  }
  if (!(size_of(r->page) >= 1e-6 && size_of(r->page) <= 1e8))
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the page's size is outside the limits of 1e-6 to 1e8 units");
  return LAM_OK;
}

// A box round the page and all that is drawn, as seen on a page of this size.
static lam_status find_extent(const lam_svg_renderer *r, double units, lam_bounds *extent, lam_error *error) {
  lam_bounds page = *extent = r->page, ink;
  if (!lam_svg_is_sized(r->document))
    return LAM_OK;
  double scale = units / size_of(page);
  lam_status status =
      measure(r, (lam_bounds){{0, 0}, {scale * (page.upper.x - page.lower.x), scale * (page.upper.y - page.lower.y)}},
              &ink, error);
  for (int i = 0; i < 4 && status == LAM_OK; i++) {
    lam_vec2 corner = {page.lower.x + (i % 2 ? ink.lower.x : ink.upper.x) / scale,
                       page.lower.y + (i / 2 ? ink.lower.y : ink.upper.y) / scale};
    *extent = lam_box_with(*extent, lam_matrix_apply(r->document->view, corner));
  }
  return status;
}

// With room for rounding and for mitres, and with its corner on a round number, which keeps whole coordinates exact.
static lam_bounds widened(lam_bounds box) {
  double room = ldexp(1, ilogb(size_of(box)) - 3);
  return (lam_bounds){{room * floor(box.lower.x / room - 1), room * floor(box.lower.y / room - 1)},
                      {box.upper.x + room, box.upper.y + room}};
}

static lam_status choose_scales(lam_svg_renderer *r, bool beyond, lam_notice *notice, lam_error *error) {
  lam_bounds extent;
  lam_status status = find_extent(r, r->has_effects || beyond ? PROBE_UNITS : SURVEY_UNITS, &extent, error);
  if (beyond)
    r->page = extent = widened(extent);
  double size = size_of(r->page), reach = size_of(extent) / size, radius = 0;
  double units = fmin(2 * PATH_UNITS, fmax(FAR_UNITS / reach, PROBE_UNITS));
  if (units == PROBE_UNITS)
    lam_notice_add(notice, "a path reaches so far off the page that it may be drawn wrongly, or not at all");
  for (const lam_xml_node *node = r->document->xml.root; node; node = lam_xml_following(node)) {
    // Pango multiplies a font's size by the square of the scale, and fails if that passes 16 bits.
    if (lam_xml_is(node, " text "))
      units = fmin(units, sqrt(65535 * size));
    const char *text = lam_xml_is(node, " feMorphology ") ? lam_xml_attribute(node, "radius") : NULL;
    for (double number; lam_svg_numbers(&text, &number, 1);)
      radius = fmax(radius, number);
  }
  // A power of two keeps whole coordinates exact.
  r->path_scale = ldexp(1, ilogb(units / size));
  r->pixel_scale = fmin(r->path_scale, LAM_MAX_SVG_PAGE_PIXELS / size);
  if (radius > 0)
    r->pixel_scale = fmin(r->pixel_scale, sqrt(sqrt(MORPHOLOGY_VISITS) / (2 * radius * size)));
  return status;
}

lam_status lam_svg_renderer_open(const lam_svg_document *document, lam_svg_folder folder, bool beyond,
                                 lam_notice *notice, lam_svg_renderer **renderer, lam_error *error) {
  lam_svg_renderer *r = *renderer = calloc(1, sizeof *r);
  if (!r)
    return lam_io_out_of_memory(error);
  r->document = document;
  r->has_effects = strstr(document->css->text->str, "filter") != NULL;
  for (const lam_xml_node *node = document->xml.root; node; node = lam_xml_following(node))
    r->has_effects |= lam_xml_is(node, " filter image mask pattern ") || lam_svg_property(node, "filter");
  g_autoptr(GString) text = g_string_new(NULL);
  lam_status status = lam_svg_write_standalone(document, folder, text, notice, error);
  r->blends = g_regex_match_simple("mix-blend-mode\\s*:\\s*+(?!normal)", text->str, G_REGEX_RAW, 0);
  if (status == LAM_OK)
    status = lam_librsvg_open(document, g_steal_pointer(&text), r->blends, &r->librsvg, error);
  if (status == LAM_OK)
    status = find_page(r, error);
  return status == LAM_OK ? choose_scales(r, beyond, notice, error) : status;
}

void lam_svg_renderer_close(lam_svg_renderer *renderer) {
  if (renderer)
    lam_librsvg_close(renderer->librsvg);
  free(renderer);
}

double lam_svg_rounding(const lam_svg_renderer *renderer) { return 1 / (256 * renderer->path_scale); }

lam_bounds lam_svg_page(const lam_svg_renderer *renderer) {
  lam_bounds page = renderer->page;
  return (lam_bounds){{page.lower.x, -page.upper.y}, {page.upper.x, -page.lower.y}};
}

// For a surface that covers `box`, which has y downward.
static lam_svg_request request_for(const lam_svg_renderer *r, lam_svg_product product, int item, lam_bounds box,
                                   double scale) {
  lam_affine to_surface = lam_matrix(scale, 0, 0, scale, -scale * box.lower.x, -scale * box.lower.y);
  return (lam_svg_request){product,
                           item,
                           r->viewport,
                           lam_matrix_product(to_surface, r->document->view),
                           (int)fmax(1, ceil(scale * (box.upper.x - box.lower.x))),
                           (int)fmax(1, ceil(scale * (box.upper.y - box.lower.y)))};
}

static lam_status record(const lam_svg_renderer *r, int item, double scale, GString *text, lam_error *error) {
  return lam_librsvg_ask(r->librsvg, request_for(r, LAM_SVG_PATHS, item, r->page, scale), text, error);
}

lam_status lam_svg_draw_paths(const lam_svg_renderer *renderer, int item, lam_paint_options how, lam_painted *painted,
                              lam_error *error) {
  lam_bounds page = renderer->page;
  g_autoptr(GString) text = g_string_new(NULL);
  lam_status status = renderer->has_effects ? record(renderer, item, PROBE_UNITS / size_of(page), text, error) : LAM_OK;
  *painted =
      (lam_painted){.has_pixels = status == LAM_OK && (strstr(text->str, "<image") || strstr(text->str, "<pattern"))};
  double scale = renderer->path_scale;
  if (status == LAM_OK && !painted->has_pixels)
    status = record(renderer, item, scale, text, error);
  if (status != LAM_OK || painted->has_pixels)
    return status;
  lam_xml xml;
  lam_error cause;
  how.to_page = lam_matrix(1 / scale, 0, 0, 1 / scale, page.lower.x, page.lower.y);
  how.page = lam_svg_page(renderer);
  how.inks &= !renderer->blends;
  status = lam_xml_parse(text->str, text->len, NULL, &xml, &cause) == LAM_OK
               ? lam_svg_read_paint(&xml, &how, painted, error)
               : lam_io_fail(error, cause.status, "in the drawing as plain paths, %s", cause.message);
  lam_xml_close(&xml);
  return status;
}

lam_status lam_svg_draw_pixels(const lam_svg_renderer *renderer, int item, lam_bounds bounds, int pixels,
                               lam_look *look, lam_error *error) {
  double scale = fmin(pixels / size_of(bounds), renderer->pixel_scale);
  lam_bounds box = {{bounds.lower.x, -bounds.upper.y}, {bounds.upper.x, -bounds.lower.y}};
  lam_svg_request request = request_for(renderer, LAM_SVG_PIXELS, item, box, scale);
  size_t count = (size_t)request.width * (size_t)request.height;
  uint8_t *data = malloc(4 * count);
  *look = (lam_look){.pixels = data,
                     .width = request.width,
                     .height = request.height,
                     .bounds = {{bounds.lower.x, bounds.upper.y - request.height / scale},
                                {bounds.lower.x + request.width / scale, bounds.upper.y}}};
  g_autoptr(GString) words = g_string_new(NULL);
  lam_status status = data ? lam_librsvg_ask(renderer->librsvg, request, words, error) : lam_io_out_of_memory(error);
  if (status == LAM_OK)
    lam_straighten_all(words->str, count, data);
  return status;
}
