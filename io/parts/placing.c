// Writes a drawing with its parts placed, having read the text again to see that they are.
#include "parts/drawing.h"
#include "support/failure.h"
#include "support/scratch.h"

typedef struct copy {
  lam_svg_move move;
  int placing; // Or -1 for an item that paints nothing.
} copy;

typedef struct writer {
  const lam_drawing *drawing;
  GArray *copies; // In the order of writing.
  lam_svg_document document;
  lam_sketch sketch; // Of that, with an item for each copy.
} writer;

static int by_item(const void *first, const void *second) {
  const copy *a = first, *b = second;
  return a->move.item != b->move.item ? a->move.item - b->move.item : a->placing - b->placing;
}

static lam_status list_copies(writer *w, const lam_placing *placings, int count, lam_error *error) {
  for (int i = 0; i < count; i++) {
    const lam_drawn_part *part = lam_drawn_part_at(w->drawing, placings[i].part);
    if (!part)
      return lam_io_fail(error, LAM_ERROR_ARGUMENT, "placings[%d] names no part", i);
    if (w->copies->len > LAM_MAX_XML_ELEMENTS)
      return lam_io_fail(error, LAM_ERROR_LIMIT, "the copies are over the limit of %d elements", LAM_MAX_XML_ELEMENTS);
    for (guint j = 0; j < part->items->len; j++)
      g_array_append_vals(w->copies, &(copy){{g_array_index(part->items, int, j), placings[i].pose, 0}, i}, 1);
  }
  for (int i = 0; i < w->drawing->sketch.count; i++)
    if (lam_marking_is_blank(&w->drawing->sketch.items[i]))
      g_array_append_vals(w->copies, &(copy){{.item = i}, -1}, 1);
  g_array_sort(w->copies, by_item);
  return LAM_OK;
}

static bool is_in_place(const writer *w, guint index) {
  const copy *own = &g_array_index(w->copies, copy, index);
  const lam_marking *old = &w->drawing->sketch.items[own->move.item];
  lam_marking *new = &w->sketch.items[index];
  new->is_frame = old->is_frame;
  if (lam_marking_is_blank(old) || lam_marking_is_blank(new))
    return lam_marking_is_blank(old) == lam_marking_is_blank(new);
  lam_bounds a = lam_marking_box(old, own->move.pose), b = new->box;
  double off = fmax(fmax(fabs(a.lower.x - b.lower.x), fabs(a.lower.y - b.lower.y)),
                    fmax(fabs(a.upper.x - b.upper.x), fabs(a.upper.y - b.upper.y)));
  // Rounding can swing the mitre of a stroke by more than it moves the line.
  return off <= old->tolerance + new->tolerance +
                    (w->drawing->loose ? 4 : 400) * (w->drawing->sketch.rounding + w->sketch.rounding);
}

static lam_status read_back(writer *w, const GString *bytes, const lam_svg_move *moves, lam_error *error) {
  lam_status status = lam_svg_document_open(&w->document, bytes->str, bytes->len, error);
  if (status != LAM_OK)
    return status;
  lam_svg_pick_items(&w->document, moves, (int)w->copies->len);
  lam_sources sources = {0};
  status = lam_sketch_open(&w->sketch, &w->document, (lam_svg_folder){w->drawing->path, &sources}, w->drawing->loose,
                           &(lam_notice){0}, error);
  lam_sources_close(&sources);
  for (guint i = 0; i < w->copies->len && status == LAM_OK; i++)
    if ((int)i >= w->sketch.count || !is_in_place(w, i))
      status = lam_io_fail(error, LAM_ERROR_FORMAT,
                           "line %d: the element would not be drawn as it was; does a percentage, a filter or a style "
                           "sheet size or place it?",
                           w->drawing->document.items[moves[i].item].node->line);
  return status;
}

static int by_placing(const void *first, const void *second, void *copies) {
  int a = *(const int *)first, b = *(const int *)second;
  int order = g_array_index((GArray *)copies, copy, a).placing - g_array_index((GArray *)copies, copy, b).placing;
  return order ? order : a - b;
}

static lam_status measure(const writer *w, lam_shape **shapes, lam_error *error) {
  g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < (int)w->copies->len; i++)
    g_array_append_val(order, i);
  g_array_sort_with_data(order, by_placing, w->copies);
  const int *items = (const int *)order->data;
  lam_status status = LAM_OK;
  for (int first = 0, end = 0; first < (int)order->len && status == LAM_OK; first = end) {
    int placing = g_array_index(w->copies, copy, items[first]).placing;
    while (end < (int)order->len && g_array_index(w->copies, copy, items[end]).placing == placing)
      end++;
    if (placing >= 0)
      status = lam_shape_of_items(&w->document, &w->sketch, w->drawing->loose, items + first, end - first,
                                  &shapes[placing], error);
  }
  return status;
}

lam_status lam_drawing_write(const lam_drawing *drawing, const lam_placing *placings, int count, const lam_bounds *page,
                             FILE *stream, lam_shape **shapes, lam_error *error) {
  for (int i = 0; shapes && i < count; i++)
    shapes[i] = NULL;
  if (!drawing || !placings || count < 1 || !stream ||
      (page && !(page->upper.x > page->lower.x && page->upper.y > page->lower.y &&
                 isfinite(page->upper.x - page->lower.x + page->upper.y - page->lower.y))))
    return lam_io_fail(error, LAM_ERROR_ARGUMENT,
                       "writing needs a drawing, placings and a stream, and a page must have an area");
  writer w = {.drawing = drawing, .copies = g_array_new(FALSE, FALSE, sizeof(copy))};
  lam_status status = list_copies(&w, placings, count, error);
  g_autofree lam_svg_move *moves = lam_scratch(w.copies->len, sizeof(lam_svg_move));
  for (guint i = 0; i < w.copies->len; i++)
    moves[i] = g_array_index(w.copies, copy, i).move;
  g_autoptr(GString) bytes = g_string_new(NULL);
  if (status == LAM_OK)
    status =
        lam_svg_write_moved(&drawing->document, moves, (int)w.copies->len, page, drawing->millimetre, bytes, error);
  if (status == LAM_OK)
    status = read_back(&w, bytes, moves, error);
  if (status == LAM_OK && shapes)
    status = measure(&w, shapes, error);
  if (status == LAM_OK)
    status = lam_svg_put(bytes, stream, error);
  for (int i = 0; shapes && i < count && status != LAM_OK; i++)
    lam_shape_release(g_steal_pointer(&shapes[i]));
  lam_sketch_close(&w.sketch);
  lam_svg_document_close(&w.document);
  g_array_unref(w.copies);
  return status;
}
