// Reads a drawing as parts.
#include "parts/drawing.h"

#include <stdlib.h>
#include <string.h>

#include "support/failure.h"
#include "support/file.h"
#include "support/scratch.h"

enum { MAX_ITEMS = 50000 };
#define MILLIMETRES_AN_INCH 25.4

static const lam_xml_node *node_of(const lam_drawing *d, int item) { return d->document.items[item].node; }

static GArray *new_list(void) { return g_array_new(FALSE, FALSE, sizeof(int)); }

lam_status lam_shape_of_items(const lam_svg_document *document, const lam_sketch *sketch, bool loose, const int *items,
                              int count, lam_shape **shape, lam_error *error) {
  lam_figures figures;
  lam_status status = lam_figures_open(&figures, document, sketch, loose, items, count, error);
  g_autoptr(GArray) all = new_list();
  for (int i = 0; i < (int)figures.features->len; i++)
    g_array_append_val(all, i);
  for (int i = 1; i < count; i++)
    lam_figures_join(&figures, items[0], items[i]);
  lam_figures_relate(&figures, &(lam_notice){0});
  if (status == LAM_OK)
    status = lam_figures_shape(&figures, all, shape, error);
  lam_figures_close(&figures);
  return status;
}

// An outlined sheet ends at the middle of its line.
static lam_status take_sheet(lam_drawing *d, int item, lam_error *error) {
  lam_marking *marking = &d->sketch.items[item];
  bool outlined = false;
  for (guint i = 0; i < marking->contours->len; i++)
    outlined |= lam_marking_contour(marking, i)->closed;
  lam_shape *paint = marking->paint, *shape = NULL;
  marking->paint = outlined ? NULL : paint;
  lam_status status = lam_shape_of_items(&d->document, &d->sketch, true, &item, 1, &shape, error);
  marking->paint = paint;
  d->sheet = (lam_drawn_part){{shape, node_of(d, item)->id, node_of(d, item)->line, marking->tolerance}, new_list()};
  g_array_append_val(d->sheet.items, item);
  return status;
}

// A rectangle that covers the page, with no line to cut.
static bool is_background(const lam_drawing *d, const lam_marking *marking) {
  lam_bounds page = d->document.page, box = marking->box;
  double width = page.upper.x - page.lower.x, height = page.upper.y - page.lower.y, slack = 0.002 * fmin(width, height);
  bool covers = width > 0 && marking->paint && marking->contours->len == 0 &&
                lam_shape_area(marking->paint) > 0.99 * width * height && box.lower.x < page.lower.x + slack &&
                box.lower.y < page.lower.y + slack && box.upper.x > page.upper.x - slack &&
                box.upper.y > page.upper.y - slack;
  return covers && d->loose && d->sketch.count > 1;
}

static lam_status sort_items(lam_drawing *d, const char *sheet, GArray *items, lam_error *error) {
  lam_status status = LAM_OK;
  for (int i = 0; i < d->sketch.count && status == LAM_OK; i++) {
    if (lam_marking_is_blank(&d->sketch.items[i]))
      lam_notice_add(&d->notice, "elements that paint nothing were left as they are");
    else if (sheet && !d->sheet.items && g_strcmp0(node_of(d, i)->id, sheet) == 0)
      status = take_sheet(d, i, error);
    else if (is_background(d, &d->sketch.items[i]))
      lam_notice_add(&d->notice, "line %d: this fills the page, and was left out as a background", node_of(d, i)->line);
    else
      g_array_append_val(items, i);
  }
  return status;
}

static bool is_within(lam_bounds inner, lam_bounds outer) {
  return inner.lower.x >= outer.lower.x && inner.lower.y >= outer.lower.y && inner.upper.x <= outer.upper.x &&
         inner.upper.y <= outer.upper.y;
}

// Among top-level elements, one that is pinned or goes round all the others is a frame, and has room inside it.
static bool is_frame(const lam_drawing *d, const lam_drawing_options *options, const GArray *items, int item) {
  bool surrounds = items->len > 1;
  for (guint i = 0; i < items->len && surrounds; i++)
    surrounds = is_within(d->sketch.items[g_array_index(items, int, i)].box, d->sketch.items[item].box);
  for (int i = 0; i < options->pin_count; i++)
    surrounds |= g_strcmp0(options->pins[i], node_of(d, item)->id) == 0;
  return surrounds && !d->loose;
}

// The id of the outline, or else of the nearest group that has no other part.
static const char *name_of(const lam_drawing *d, const lam_drawn_part *part, int outline) {
  int first = g_array_index(part->items, int, 0), last = g_array_index(part->items, int, part->items->len - 1);
  const lam_xml_node *node = node_of(d, outline);
  for (; node->parent && !node->id; node = node->parent)
    if (last - first >= (int)part->items->len || (first > 0 && node_of(d, first - 1)->start > node->parent->start) ||
        (last + 1 < d->sketch.count && node_of(d, last + 1)->start < node->parent->end))
      return "";
  return node->parent ? node->id : "";
}

static lam_status finish_part(const lam_drawing *d, const lam_figures *figures, const GArray *members,
                              lam_drawn_part *part, lam_error *error) {
  int outline = g_array_index(part->items, int, 0);
  for (guint i = members->len; i-- > 0;)
    if (lam_feature_at(figures, g_array_index(members, int, i))->parent < 0)
      outline = lam_feature_at(figures, g_array_index(members, int, i))->item;
  part->about = (lam_drawing_part){NULL, name_of(d, part, outline), node_of(d, outline)->line, 0};
  for (guint i = 0; i < members->len; i++) {
    const lam_feature *feature = lam_feature_at(figures, g_array_index(members, int, i));
    if (!feature->covered || feature->role == LAM_HOLE || feature->parent < 0)
      part->about.tolerance = fmax(part->about.tolerance, d->sketch.items[feature->item].tolerance);
  }
  lam_shape *shape = NULL;
  lam_status status = lam_figures_shape(figures, members, &shape, error);
  part->about.shape = shape;
  return status == LAM_OK && !shape
             ? lam_io_fail(error, LAM_ERROR_EMPTY, "line %d: the element has no area", part->about.line)
             : status;
}

static void free_list(void *list) { g_array_unref(list); }

static lam_status gather_parts(lam_drawing *d, const lam_figures *figures, const GArray *items, lam_error *error) {
  g_autofree guint *parts = lam_scratch((size_t)d->sketch.count, sizeof(guint)); // By leader.
  g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(free_list);
  for (guint i = 0; i < items->len; i++) {
    int item = g_array_index(items, int, i), leader = lam_figures_leader(figures, item);
    if (leader == item) {
      parts[item] = d->parts->len;
      g_array_append_vals(d->parts, &(lam_drawn_part){.items = new_list()}, 1);
      g_ptr_array_add(members, new_list());
    }
    g_array_append_val(g_array_index(d->parts, lam_drawn_part, parts[leader]).items, item);
  }
  for (int i = 0; i < (int)figures->features->len; i++)
    g_array_append_val(members->pdata[parts[lam_figures_leader(figures, lam_feature_at(figures, i)->item)]], i);
  lam_status status = LAM_OK;
  for (guint i = 0; i < d->parts->len && status == LAM_OK; i++)
    status = finish_part(d, figures, members->pdata[i], &g_array_index(d->parts, lam_drawn_part, i), error);
  return status;
}

static lam_status find_parts(lam_drawing *d, const lam_drawing_options *options, lam_error *error) {
  g_autoptr(GArray) items = new_list();
  lam_status status = sort_items(d, options->sheet, items, error);
  if (status != LAM_OK || items->len == 0)
    return status != LAM_OK ? status : lam_io_fail(error, LAM_ERROR_EMPTY, "the drawing has no parts");
  for (guint i = 0; i < items->len; i++) {
    lam_marking *marking = &d->sketch.items[g_array_index(items, int, i)];
    if (marking->contours->len > 0 && is_frame(d, options, items, g_array_index(items, int, i)) && marking->paint)
      marking->is_frame = true;
  }
  lam_figures figures;
  status =
      lam_figures_open(&figures, &d->document, &d->sketch, d->loose, (const int *)items->data, (int)items->len, error);
  if (status == LAM_OK) {
    lam_figures_relate(&figures, &d->notice);
    status = gather_parts(d, &figures, items, error);
  }
  lam_figures_close(&figures);
  if (!d->loose && d->parts->len < items->len)
    lam_notice_add(&d->notice, "%u elements lie inside unfilled outlines or join them, and move with them",
                   items->len - d->parts->len);
  return status;
}

// A length with no unit is in CSS's pixels, 96 to the inch, unless its program is known to count otherwise.
static void find_millimetre(lam_drawing *d) {
  const lam_xml_node *root = d->document.xml.root;
  const char *width = lam_xml_attribute(root, lam_xml_attribute(root, "width") ? "width" : "height"),
             *inkscape = lam_xml_attribute(root, "inkscape:version");
  bool stated = width && g_regex_match_simple("mm|cm|in|pt|pc", width, 0, 0);
  int density = stated                                                            ? 96
                : lam_svg_is_from_illustrator(&d->document)                       ? 72
                : inkscape && g_regex_match_simple("^0\\.(4|91)", inkscape, 0, 0) ? 90
                                                                                  : 96;
  d->millimetre = density / MILLIMETRES_AN_INCH / d->document.pixels;
  if (!stated && d->loose)
    lam_notice_add(&d->notice, "the file states no real size, so it was taken to have %d pixels an inch", density);
}

static lam_status read_parts(lam_drawing *d, const lam_file *file, const lam_drawing_options *options,
                             lam_error *error) {
  lam_status status = lam_svg_document_open(&d->document, file->bytes, file->size, error);
  if (status != LAM_OK)
    return status;
  lam_svg_find_items(&d->document, options);
  if (d->document.item_count > MAX_ITEMS)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "the drawing is over the limit of %d elements to move", MAX_ITEMS);
  lam_svg_check_features(&d->document, &d->notice);
  find_millimetre(d);
  lam_sources sources = {0};
  status = lam_sketch_open(&d->sketch, &d->document, (lam_svg_folder){d->path, &sources}, d->loose, &d->notice, error);
  lam_sources_close(&sources);
  return status == LAM_OK ? find_parts(d, options, error) : status;
}

static void clear_part(void *item) {
  lam_drawn_part *part = item;
  lam_shape_release(part->about.shape);
  g_clear_pointer(&part->items, g_array_unref);
}

lam_status lam_drawing_read(const char *path, const lam_drawing_options *options, lam_drawing **drawing,
                            lam_error *error) {
  if (drawing)
    *drawing = NULL;
  lam_drawing_options chosen = options ? *options : (lam_drawing_options){0};
  if (!path || !drawing || (chosen.pin_count > 0 && !chosen.pins))
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the path, the pins and the place for the drawing must not be NULL");
  lam_file file;
  lam_status status = lam_file_read(path, &file, error);
  if (status != LAM_OK)
    return status;
  lam_drawing *d = g_new(lam_drawing, 1);
  *d = (lam_drawing){
      .path = g_strdup(path), .loose = chosen.loose, .parts = g_array_new(FALSE, FALSE, sizeof(lam_drawn_part))};
  g_array_set_clear_func(d->parts, clear_part);
  lam_error cause;
  status = read_parts(d, &file, &chosen, &cause);
  free(file.bytes);
  if (status == LAM_OK) {
    *drawing = d;
    return LAM_OK;
  }
  lam_drawing_destroy(d);
  return lam_io_fail(error, status, "%s: %s", lam_excerpt_of_path(path).text, cause.message);
}

void lam_drawing_destroy(lam_drawing *drawing) {
  if (!drawing)
    return;
  g_array_unref(drawing->parts);
  clear_part(&drawing->sheet);
  lam_sketch_close(&drawing->sketch);
  lam_svg_document_close(&drawing->document);
  g_free(drawing->path);
  g_free(drawing);
}

int lam_drawing_part_count(const lam_drawing *drawing) { return drawing ? (int)drawing->parts->len : 0; }

const lam_drawn_part *lam_drawn_part_at(const lam_drawing *drawing, int index) {
  if (drawing && index == LAM_DRAWING_SHEET && drawing->sheet.items)
    return &drawing->sheet;
  return index >= 0 && index < lam_drawing_part_count(drawing) ? &g_array_index(drawing->parts, lam_drawn_part, index)
                                                               : NULL;
}

lam_drawing_part lam_drawing_part_at(const lam_drawing *drawing, int index) {
  const lam_drawn_part *part = lam_drawn_part_at(drawing, index);
  return part ? part->about : (lam_drawing_part){.name = ""};
}

bool lam_drawing_part_has(const lam_drawing *drawing, int index, const char *id) {
  const lam_drawn_part *part = id ? lam_drawn_part_at(drawing, index) : NULL;
  for (guint i = 0; part && i < part->items->len; i++)
    for (const lam_xml_node *node = node_of(drawing, g_array_index(part->items, int, i)); node; node = node->parent)
      if (g_strcmp0(node->id, id) == 0)
        return true;
  return false;
}

lam_bounds lam_drawing_page(const lam_drawing *drawing) {
  return drawing ? drawing->document.page : (lam_bounds){{0, 0}, {0, 0}};
}

double lam_drawing_millimetre(const lam_drawing *drawing) { return drawing ? drawing->millimetre : 0; }

const char *lam_drawing_notice(const lam_drawing *drawing) {
  return drawing ? lam_notice_text(&drawing->notice) : NULL;
}
