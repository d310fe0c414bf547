// An SVG file as art, and back again.
#include <stdlib.h>

#include "art/state.h"
#include "lamina/svg.h"
#include "support/failure.h"
#include "support/scratch.h"
#include "support/shape_sum.h"
#include "svg/renderer.h"

enum { LOOK_PIXELS = 1024 };

// What art keeps of its file, to write it again.
typedef struct source {
  lam_svg_document document;
  int *items; // For each element of the art, since an item that paints nothing has none.
} source;

typedef struct reader {
  const lam_art_options *options;
  lam_paint_options paint;
  bool faint; // Whether any paint was left out for that.
  lam_art *art;
  source *source;
  lam_svg_renderer *renderer;
} reader;

static void release_source(void *state) {
  source *kept = state;
  lam_svg_document_close(&kept->document);
  g_free(kept->items);
  free(kept);
}

static lam_status paint_item(reader *r, int item, lam_painted *painted, lam_error *error) {
  lam_error cause;
  lam_status status = lam_svg_draw_paths(r->renderer, item, r->paint, painted, &cause);
  if (status == LAM_OK && painted->has_pixels) {
    lam_notice_add(&r->art->notice, "masks, filters, patterns and images were traced from pixels");
    status = lam_svg_trace(r->renderer, item, r->paint.least_opacity, painted, &cause);
  }
  r->faint |= painted->faint;
  int line = r->source->document.items[item].node->line;
  return status == LAM_OK ? LAM_OK : lam_io_fail(error, status, "line %d: %s", line, cause.message);
}

// Item by item, so that only those with pixels are traced.
static lam_status paint_in_turn(reader *r, lam_painted *whole, lam_error *error) {
  *whole = (lam_painted){.varied = true};
  lam_shape_sum sum = {0};
  lam_status status = LAM_OK;
  double largest = 0;
  for (int i = 0; i < r->source->document.item_count && status == LAM_OK; i++) {
    lam_painted part;
    status = paint_item(r, i, &part, error);
    if (part.shape && lam_shape_area(part.shape) > largest) {
      largest = lam_shape_area(part.shape);
      whole->colour = part.colour;
    }
    lam_shape_sum_add(&sum, part.shape);
    lam_inks_release(part.inks);
  }
  lam_status summed = lam_shape_sum_finish(&sum, status == LAM_OK ? &whole->shape : NULL, error);
  return status == LAM_OK ? summed : status;
}

static lam_status append(reader *r, int item, const char *name, const lam_painted *painted, lam_error *error) {
  lam_look look = {0};
  lam_status status = LAM_OK;
  if (r->options->looks && painted->varied) {
    // The more elements there are, the smaller each is in a picture.
    int pixels = LOOK_PIXELS;
    for (int count = r->source->document.item_count; item != LAM_SVG_WHOLE && count > 16; count /= 4)
      pixels /= 2;
    status = lam_svg_draw_pixels(r->renderer, item, lam_shape_bounds(painted->shape, (lam_pose){{0, 0}, 0}), pixels,
                                 &look, error);
  }
  if (painted->inks)
    painted->inks->bounds = look.bounds;
  look.inks = painted->inks;
  lam_element element = {painted->shape, name, painted->colour, look.pixels ? &look : NULL};
  if (status == LAM_OK)
    status = lam_art_append(r->art, &element, error);
  lam_look_close(&look);
  lam_shape_release(painted->shape);
  return status;
}

static lam_status read_whole(reader *r, lam_error *error) {
  const lam_svg_document *document = &r->source->document;
  lam_painted painted;
  lam_status status = lam_svg_draw_paths(r->renderer, LAM_SVG_WHOLE, r->paint, &painted, error);
  r->faint |= painted.faint;
  if (status == LAM_OK && painted.has_pixels)
    status = document->item_count <= LAM_MAX_SVG_ITEMS
                 ? paint_in_turn(r, &painted, error)
                 : lam_svg_trace(r->renderer, LAM_SVG_WHOLE, r->paint.least_opacity, &painted, error);
  return status == LAM_OK && painted.shape ? append(r, LAM_SVG_WHOLE, NULL, &painted, error) : status;
}

static lam_status read_items(reader *r, lam_error *error) {
  const lam_svg_document *document = &r->source->document;
  r->source->items = g_renew(int, r->source->items, (size_t)document->item_count + 1);
  lam_status status = LAM_OK;
  for (int i = 0; i < document->item_count && status == LAM_OK; i++) {
    lam_painted painted;
    status = paint_item(r, i, &painted, error);
    r->source->items[r->art->count] = i;
    if (status == LAM_OK && painted.shape)
      status = append(r, i, document->items[i].node->id, &painted, error);
    else if (status == LAM_OK && !painted.faint)
      lam_notice_add(&r->art->notice, "elements that are hidden or off the page were left out");
  }
  return status;
}

static lam_status read_elements(reader *r, lam_error *error) {
  lam_status status = (r->options->split ? read_items : read_whole)(r, error);
  if (status != LAM_OK)
    return status;
  if (r->faint && r->art->count == 0) {
    r->paint.least_opacity = 0;
    r->faint = false;
    return read_elements(r, error);
  }
  if (r->faint)
    lam_notice_add(&r->art->notice, "paint that is under %.3g%% opaque was left out", 100 * r->paint.least_opacity);
  if (r->art->count > 0)
    return LAM_OK;
  return lam_io_fail(error, LAM_ERROR_EMPTY, "nothing is painted on the page%s%s", lam_art_notice(r->art) ? ": " : "",
                     r->art->notice.text);
}

lam_status lam_read_svg_art(const char *path, const lam_file *file, const lam_art_options *options, lam_art *art,
                            lam_error *error) {
  reader r = {.options = options,
              .paint = {.least_opacity = options->least_opacity, .inks = options->looks},
              .art = art,
              .source = calloc(1, sizeof(source))};
  if (!r.source)
    return lam_io_out_of_memory(error);
  lam_status status = lam_svg_document_open(&r.source->document, file->bytes, file->size, error);
  if (status == LAM_OK)
    lam_svg_find_items(&r.source->document, NULL);
  if (status == LAM_OK && options->split && r.source->document.item_count > LAM_MAX_SVG_ITEMS)
    status = lam_io_fail(error, LAM_ERROR_LIMIT, "the drawing is over the limit of %d top-level elements; group some",
                         LAM_MAX_SVG_ITEMS);
  if (status == LAM_OK)
    lam_svg_check_features(&r.source->document, &art->notice);
  if (status == LAM_OK)
    status = lam_svg_renderer_open(&r.source->document, (lam_svg_folder){path, &art->sources}, false, &art->notice,
                                   &r.renderer, error);
  if (status == LAM_OK)
    status = read_elements(&r, error);
  lam_svg_renderer_close(r.renderer);
  if (status == LAM_OK && options->split && options->height == 0) {
    art->state = r.source;
    art->release_state = release_source;
  } else {
    release_source(r.source);
  }
  return status;
}

lam_status lam_art_write_svg(const lam_art *art, const lam_pose *poses, int count, FILE *stream, lam_error *error) {
  if (!art || art->release_state != release_source)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the art must be read from SVG, split, and with no height");
  if (!poses || count != art->count || !stream)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "writing needs a stream, and a pose for each of %d elements",
                       art->count);
  const source *kept = art->state;
  g_autofree lam_svg_move *moves = lam_scratch((size_t)kept->document.item_count, sizeof(lam_svg_move));
  for (int i = 0; i < kept->document.item_count; i++)
    moves[i].item = i;
  for (int i = 0; i < count; i++)
    moves[kept->items[i]].pose =
        art->y_down ? poses[i] : (lam_pose){{poses[i].position.x, -poses[i].position.y}, -poses[i].angle};
  g_autoptr(GString) bytes = g_string_new(NULL);
  lam_status status = lam_svg_write_moved(&kept->document, moves, kept->document.item_count, NULL, 1, bytes, error);
  return status == LAM_OK ? lam_svg_put(bytes, stream, error) : status;
}
