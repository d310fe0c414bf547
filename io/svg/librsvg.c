// Loads librsvg, and calls it in the worker's process.
#include "svg/librsvg.h"

#include <librsvg/rsvg.h>
#include <string.h>

#include "support/cairo_table.h"
#include "support/failure.h"
#include "support/worker.h"

// The processor time of one drawing: this many seconds, and more for each MiB of text.
enum { SECONDS = 8, SECONDS_A_MIB = 2 };

// GIO is found through librsvg, which depends on it.
#define RSVG_FUNCTIONS(X)                                                                                              \
  X(rsvg_, handle_new_from_stream_sync)                                                                                \
  X(rsvg_, handle_set_dpi)                                                                                             \
  X(rsvg_, handle_set_stylesheet)                                                                                      \
  X(rsvg_, handle_get_geometry_for_layer)                                                                              \
  X(rsvg_, handle_render_layer)                                                                                        \
  X(g_, memory_input_stream_new_from_data)

typedef struct rsvg_table {
  RSVG_FUNCTIONS(LAM_LIBRARY_MEMBER)
} rsvg_table;

struct lam_librsvg {
  const lam_svg_document *document;
  GString *text;
  lam_cairo cairo;
  rsvg_table rsvg;
  lam_worker worker;
  bool blends;
  RsvgHandle *handles[2]; // Only the worker has them: as written, and with no blend modes.
};

static lam_status fail_in_librsvg(const GError *cause, lam_error *error) {
  const char *message = cause ? cause->message : "no cause was given";
  bool limited = strstr(message, "exceeded") || strstr(message, "more than") || strstr(message, "nesting");
  return lam_io_fail(error, limited ? LAM_ERROR_LIMIT : LAM_ERROR_FORMAT, "librsvg cannot draw it: %s", message);
}

// libxml2's own limits would refuse a large image, and the worker's stand in for them.
static RsvgHandle *get_handle(lam_librsvg *r, bool flat, GError **cause) {
  static const char normal[] = "*{mix-blend-mode:normal!important}";
  if (r->handles[flat])
    return r->handles[flat];
  GInputStream *stream = r->rsvg.memory_input_stream_new_from_data(r->text->str, (gssize)r->text->len, NULL);
  RsvgHandle *handle = r->rsvg.handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, cause);
  if (!handle || (flat && !r->rsvg.handle_set_stylesheet(handle, (const guint8 *)normal, strlen(normal), cause)))
    return NULL;
  r->rsvg.handle_set_dpi(handle, 96);
  return r->handles[flat] = handle;
}

static cairo_status_t collect(void *user, const unsigned char *bytes, unsigned size) {
  GString *text = user;
  if (text->len > LAM_MAX_XML_BYTES)
    return CAIRO_STATUS_WRITE_ERROR;
  g_string_append_len(text, (const char *)bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *make_surface(const lam_cairo *cairo, const lam_svg_request *request, GString *reply) {
  if (request->product == LAM_SVG_PATHS)
    return cairo->svg_surface_create_for_stream(collect, reply, request->width, request->height);
  g_string_set_size(reply, 4 * (size_t)request->width * (size_t)request->height);
  return cairo->image_surface_create_for_data(memset(reply->str, 0, reply->len), CAIRO_FORMAT_ARGB32, request->width,
                                              request->height, 4 * request->width);
}

static lam_status draw(const lam_librsvg *r, RsvgHandle *handle, const lam_svg_request *request,
                       const RsvgRectangle *viewport, GString *reply, lam_error *error) {
  g_autofree char *id = request->item == LAM_SVG_WHOLE ? NULL : lam_svg_item_id(r->document, request->item);
  g_autofree char *fragment = id ? g_strconcat("#", id, NULL) : NULL;
  const lam_cairo *cairo = &r->cairo;
  cairo_surface_t *surface = make_surface(cairo, request, reply);
  cairo_t *context = cairo->create(surface);
  lam_cairo_transform(cairo, context, request->matrix);
  g_autoptr(GError) cause = NULL;
  bool drawn = cairo->status(context) || r->rsvg.handle_render_layer(handle, context, fragment, viewport, &cause);
  cairo_status_t fault = cairo->status(context);
  cairo->destroy(context);
  cairo->surface_finish(surface);
  fault = fault ? fault : cairo->surface_status(surface);
  cairo->surface_destroy(surface);
  if (request->product == LAM_SVG_PATHS && reply->len > LAM_MAX_XML_BYTES)
    return lam_io_check_size(reply->len, LAM_MAX_XML_BYTES, "the drawing, as plain paths,", error);
  if (fault == CAIRO_STATUS_NO_MEMORY || (cause && strstr(cause->message, "emory")))
    return lam_io_fail(error, LAM_ERROR_LIMIT, "drawing it is over the limit of %d MiB of memory", LAM_WORKER_MIB);
  if (!drawn)
    return fail_in_librsvg(cause, error);
  return fault ? lam_io_fail(error, LAM_ERROR_FORMAT, "cairo cannot draw it: %s", cairo->status_to_string(fault))
               : LAM_OK;
}

static lam_status serve(void *context, void *message, GString *reply, lam_error *error) {
  lam_librsvg *r = context;
  const lam_svg_request *request = message;
  g_autoptr(GError) cause = NULL;
  RsvgHandle *handle = get_handle(r, r->blends && request->product != LAM_SVG_PIXELS, &cause);
  if (!handle)
    return fail_in_librsvg(cause, error);
  lam_bounds box = request->viewport;
  RsvgRectangle viewport = {box.lower.x, box.lower.y, box.upper.x - box.lower.x, box.upper.y - box.lower.y}, ink,
                logical;
  if (request->product != LAM_SVG_EXTENT)
    return draw(r, handle, request, &viewport, reply, error);
  if (!r->rsvg.handle_get_geometry_for_layer(handle, NULL, &viewport, &ink, &logical, &cause))
    return fail_in_librsvg(cause, error);
  box = (lam_bounds){{ink.x, ink.y}, {ink.x + ink.width, ink.y + ink.height}};
  g_string_append_len(reply, (const char *)&box, sizeof box);
  return LAM_OK;
}

lam_status lam_librsvg_open(const lam_svg_document *document, GString *text, bool blends, lam_librsvg **librsvg,
                            lam_error *error) {
  static const char *const symbols[] = {RSVG_FUNCTIONS(LAM_LIBRARY_SYMBOL) NULL};
  const lam_library library = {LAM_LIBRARY_FILE("rsvg-2", "2"), "librsvg2-2", "reading SVG", symbols};
  lam_librsvg *r = *librsvg = g_new(lam_librsvg, 1);
  *r = (lam_librsvg){.document = document, .text = text, .blends = blends};
  r->worker = (lam_worker){.serve = serve,
                           .context = r,
                           .request_size = sizeof(lam_svg_request),
                           .seconds = SECONDS + SECONDS_A_MIB * (int)(text->len >> 20),
                           .task = "drawing it"};
  lam_status status = lam_cairo_load(&r->cairo, error);
  return status == LAM_OK ? lam_library_load(&library, &r->rsvg, error) : status;
}

lam_status lam_librsvg_ask(lam_librsvg *librsvg, lam_svg_request request, GString *reply, lam_error *error) {
  return lam_worker_ask(&librsvg->worker, &request, reply, error);
}

void lam_librsvg_close(lam_librsvg *librsvg) {
  if (!librsvg)
    return;
  lam_worker_close(&librsvg->worker);
  g_string_free(librsvg->text, TRUE);
  g_free(librsvg);
}
