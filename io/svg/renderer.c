// Has librsvg draw a document onto cairo's surfaces.
#include "svg/renderer.h"

#include <librsvg/rsvg.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/cairo_table.h"
#include "support/failure.h"
#include "support/pixels.h"
#include "svg/filter.h"

// cairo rounds to 1/256 of a unit, so paths are drawn on a large page. A small one is enough to see if they will do.
enum { PATH_UNITS = 4096, PROBE_UNITS = 64 };

// GObject is found through librsvg, which depends on it.
#define RSVG_FUNCTIONS(X)                                                                                              \
  X(rsvg_, handle_new_from_data)                                                                                       \
  X(rsvg_, handle_set_dpi)                                                                                             \
  X(rsvg_, handle_get_geometry_for_layer)                                                                              \
  X(rsvg_, handle_render_layer)                                                                                        \
  X(g_, object_unref)

typedef struct rsvg_table {
  RSVG_FUNCTIONS(LAM_LIBRARY_MEMBER)
} rsvg_table;

struct lam_svg_renderer {
  const lam_svg_document *document;
  lam_cairo cairo;
  rsvg_table rsvg;
  RsvgHandle *handle;
  lam_bounds page;        // With y downward.
  RsvgRectangle viewport; // Such that librsvg draws in the page's own coordinates.
  double most_scale;      // Pixels to a unit.
  bool has_text;
  bool has_effects; // Whether anything may come out as pixels.
};

static lam_status fail_in_librsvg(GError *cause, lam_error *error) {
  const char *message = cause ? cause->message : "no cause was given";
  lam_status status = lam_io_fail(error, LAM_ERROR_FORMAT, "librsvg cannot draw it: %s", message);
  g_clear_error(&cause);
  return status;
}

static double size_of(lam_bounds box) { return fmax(box.upper.x - box.lower.x, box.upper.y - box.lower.y); }

static lam_status find_page(lam_svg_renderer *r, lam_error *error) {
  lam_bounds page = r->page = r->document->page;
  r->viewport = (RsvgRectangle){page.lower.x, page.lower.y, page.upper.x - page.lower.x, page.upper.y - page.lower.y};
  if (size_of(page) == 0) {
    // With no size given, the page is whatever is drawn, and the viewport is a browser's default.
    RsvgRectangle ink, logical;
    GError *cause = NULL;
    r->viewport = (RsvgRectangle){0, 0, 300, 150};
    if (!r->rsvg.handle_get_geometry_for_layer(r->handle, NULL, &r->viewport, &ink, &logical, &cause))
      return fail_in_librsvg(cause, error);
    r->page = (lam_bounds){{ink.x - 1, ink.y - 1}, {ink.x + ink.width + 1, ink.y + ink.height + 1}};
    r->viewport = (RsvgRectangle){0, 0, fmax(300, r->page.upper.x), fmax(150, r->page.upper.y)};
  }
  if (!(size_of(r->page) >= 1e-6 && size_of(r->page) <= 1e8))
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the page's size is outside the limits of 1e-6 to 1e8 units");
  r->most_scale =
      fmin(LAM_MAX_SVG_PAGE_PIXELS / size_of(r->page), lam_svg_filter_scale(&r->document->xml, size_of(r->page)));
  return LAM_OK;
}

static lam_status load(lam_svg_renderer *r, const GString *text, lam_error *error) {
  static const char *const symbols[] = {RSVG_FUNCTIONS(LAM_LIBRARY_SYMBOL) NULL};
  const lam_library library = {LAM_LIBRARY_FILE("rsvg-2", "2"), "librsvg2-2", "reading SVG", symbols};
  lam_status status = lam_cairo_load(&r->cairo, error);
  if (status == LAM_OK)
    status = lam_library_load(&library, &r->rsvg, error);
  if (status != LAM_OK)
    return status;
  GError *cause = NULL;
  r->handle = r->rsvg.handle_new_from_data((const guint8 *)text->str, text->len, &cause);
  if (!r->handle)
    return fail_in_librsvg(cause, error);
  r->rsvg.handle_set_dpi(r->handle, 96);
  return find_page(r, error);
}

lam_status lam_svg_renderer_open(const lam_svg_document *document, lam_svg_folder folder, lam_svg_renderer **renderer,
                                 lam_error *error) {
  lam_svg_renderer *r = *renderer = calloc(1, sizeof *r);
  if (!r)
    return lam_io_out_of_memory(error);
  r->document = document;
  for (const lam_xml_node *node = document->xml.root; node; node = lam_xml_following(node)) {
    r->has_text |= lam_xml_is(node, " text ");
    r->has_effects |= lam_xml_is(node, " filter image mask pattern ") || lam_svg_property(node, "filter");
  }
  g_autoptr(GString) text = g_string_new(NULL);
  lam_status status = lam_svg_write_standalone(document, folder, text, error);
  return status == LAM_OK ? load(r, text, error) : status;
}

void lam_svg_renderer_close(lam_svg_renderer *renderer) {
  if (renderer && renderer->handle)
    renderer->rsvg.object_unref(renderer->handle);
  free(renderer);
}

lam_bounds lam_svg_page(const lam_svg_renderer *renderer) {
  lam_bounds page = renderer->page;
  return (lam_bounds){{page.lower.x, -page.upper.y}, {page.upper.x, -page.lower.y}};
}

// Pango multiplies a font's size by the square of the scale, and prints warnings if that passes 16 bits.
static double limit_scale(const lam_svg_renderer *r, double scale) {
  return r->has_text ? fmin(scale, ldexp(1, ilogb(sqrt(65535 / size_of(r->page))))) : scale;
}

// Draws with the page's point `corner` at the surface's origin, and destroys the surface.
static lam_status draw(const lam_svg_renderer *r, int item, cairo_surface_t *surface, lam_vec2 corner, double scale,
                       lam_error *error) {
  g_autofree char *id = item == LAM_SVG_WHOLE ? NULL : lam_svg_item_id(r->document, item);
  g_autofree char *fragment = id ? g_strconcat("#", id, NULL) : NULL;
  cairo_t *context = r->cairo.create(surface);
  r->cairo.scale(context, scale, scale);
  r->cairo.translate(context, -corner.x, -corner.y);
  GError *cause = NULL;
  lam_status status = r->cairo.status(context) ? lam_io_out_of_memory(error) : LAM_OK;
  if (status == LAM_OK && !r->rsvg.handle_render_layer(r->handle, context, fragment, &r->viewport, &cause))
    status = fail_in_librsvg(cause, error);
  r->cairo.destroy(context);
  r->cairo.surface_finish(surface);
  r->cairo.surface_destroy(surface);
  return status;
}

static cairo_status_t collect(void *user, const unsigned char *bytes, unsigned size) {
  GString *text = user;
  if (text->len > LAM_MAX_XML_BYTES)
    return CAIRO_STATUS_WRITE_ERROR;
  g_string_append_len(text, (const char *)bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static lam_status record(const lam_svg_renderer *r, int item, double scale, lam_xml *xml, lam_error *error) {
  g_autoptr(GString) text = g_string_new(NULL);
  lam_bounds page = r->page;
  cairo_surface_t *surface = r->cairo.svg_surface_create_for_stream(
      collect, text, ceil(scale * (page.upper.x - page.lower.x)), ceil(scale * (page.upper.y - page.lower.y)));
  lam_status status = draw(r, item, surface, page.lower, scale, error);
  if (status == LAM_OK)
    status = lam_io_check_size(text->len, LAM_MAX_XML_BYTES, "the drawing, as plain paths,", error);
  lam_error cause;
  if (status == LAM_OK && lam_xml_parse(text->str, text->len, NULL, xml, &cause) != LAM_OK)
    status = lam_io_fail(error, cause.status, "in the drawing as plain paths, %s", cause.message);
  return status;
}

static bool has_bitmap(const lam_xml *xml) {
  for (const lam_xml_node *node = xml->root; node; node = lam_xml_following(node))
    if (lam_xml_is(node, " image pattern "))
      return true;
  return false;
}

lam_status lam_svg_draw_paths(const lam_svg_renderer *renderer, int item, lam_painted *painted, lam_error *error) {
  lam_bounds page = renderer->page;
  lam_xml xml = {0};
  lam_status status = renderer->has_effects ? record(renderer, item, PROBE_UNITS / size_of(page), &xml, error) : LAM_OK;
  *painted = (lam_painted){.has_pixels = status == LAM_OK && has_bitmap(&xml)};
  lam_xml_close(&xml);
  if (status != LAM_OK || painted->has_pixels)
    return status;
  // A power of two keeps whole coordinates exact.
  double scale = limit_scale(renderer, ldexp(PATH_UNITS, -ilogb(size_of(page))));
  status = record(renderer, item, scale, &xml, error);
  if (status == LAM_OK)
    status = lam_svg_read_paint(&xml, lam_matrix(1 / scale, 0, 0, 1 / scale, page.lower.x, page.lower.y),
                                lam_svg_page(renderer), painted, error);
  lam_xml_close(&xml);
  return status;
}

lam_status lam_svg_draw_pixels(const lam_svg_renderer *renderer, int item, lam_bounds bounds, int pixels,
                               lam_look *look, lam_error *error) {
  double scale = limit_scale(renderer, fmin(pixels / size_of(bounds), renderer->most_scale));
  int width = (int)fmax(1, ceil(scale * (bounds.upper.x - bounds.lower.x)));
  int height = (int)fmax(1, ceil(scale * (bounds.upper.y - bounds.lower.y)));
  size_t count = (size_t)width * (size_t)height;
  uint8_t *data = calloc(count, 4);
  *look = (lam_look){
      .pixels = data,
      .width = width,
      .height = height,
      .bounds = {{bounds.lower.x, bounds.upper.y - height / scale}, {bounds.lower.x + width / scale, bounds.upper.y}}};
  if (!data)
    return lam_io_out_of_memory(error);
  cairo_surface_t *surface =
      renderer->cairo.image_surface_create_for_data(data, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  lam_status status = draw(renderer, item, surface, (lam_vec2){bounds.lower.x, -bounds.upper.y}, scale, error);
  lam_straighten_all(data, count, data);
  return status;
}
