// Draws a document's items one by one, on the page or off it.
#include "parts/sketch.h"

#include "lamina/art.h"
#include "support/failure.h"

// Of an item's size: how far chords stray from curves, with room for a second reading at another angle.
#define FLATNESS 3e-4
// Of the page's: how far a traced outline may stray.
#define TRACING 4e-3

static const lam_bounds nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static void clear_contour(void *contour) { g_array_unref(((lam_contour *)contour)->points); }

lam_bounds lam_marking_box(const lam_marking *marking, lam_pose pose) {
  lam_bounds box = marking->paint ? lam_shape_bounds(marking->paint, pose) : nothing;
  lam_affine map = lam_matrix_of_pose(pose);
  for (guint i = 0; i < marking->contours->len; i++) {
    const GArray *points = lam_marking_contour(marking, i)->points;
    for (guint j = 0; j < points->len; j++)
      box = lam_box_with(box, lam_matrix_apply(map, g_array_index(points, lam_vec2, j)));
  }
  return box;
}

// Sixteenths of a unit come through cairo unrounded, and the points of a curve are never all such.
static bool are_exact(const lam_vec2 *points, size_t count) {
  for (const lam_vec2 *point = points; point < points + count; point++)
    if (fabs(remainder(16 * point->x, 1)) + fabs(remainder(16 * point->y, 1)) > 1e-9)
      return false;
  return true;
}

static bool is_exact(const lam_marking *marking) {
  lam_rings rings = marking->paint ? lam_shape_rings(marking->paint) : (lam_rings){0};
  bool exact = true;
  for (int i = 0; i < rings.count; rings.points += rings.sizes[i++])
    exact &= are_exact(rings.points, (size_t)rings.sizes[i]);
  for (guint i = 0; i < marking->contours->len; i++)
    exact &= are_exact((const lam_vec2 *)lam_marking_contour(marking, i)->points->data,
                       lam_marking_contour(marking, i)->points->len);
  return exact;
}

static lam_status draw(const lam_svg_renderer *renderer, int item, bool fills_only, lam_marking *marking,
                       lam_error *error) {
  lam_paint_options how = {
      .least_opacity = lam_art_defaults().least_opacity, .contours = marking->contours, .fills_only = fills_only};
  lam_painted painted;
  lam_status status = lam_svg_draw_paths(renderer, item, how, &painted, error);
  bool traced = status == LAM_OK && painted.has_pixels;
  if (traced)
    status = lam_svg_trace(renderer, item, how.least_opacity, &painted, error);
  if (status == LAM_OK && painted.shape)
    status = lam_shape_transform(painted.shape, lam_matrix(1, 0, 0, -1, 0, 0), &marking->paint, error);
  lam_shape_release(painted.shape);
  lam_bounds box = marking->box = lam_marking_box(marking, (lam_pose){{0, 0}, 0}), page = lam_svg_page(renderer);
  if (traced)
    marking->tolerance = TRACING * fmax(page.upper.x - page.lower.x, page.upper.y - page.lower.y);
  else if (!is_exact(marking))
    marking->tolerance =
        lam_svg_rounding(renderer) + FLATNESS * hypot(box.upper.x - box.lower.x, box.upper.y - box.lower.y);
  return status;
}

lam_status lam_sketch_open(lam_sketch *sketch, const lam_svg_document *document, lam_svg_folder folder, bool fills_only,
                           lam_notice *notice, lam_error *error) {
  *sketch = (lam_sketch){.items = g_new0(lam_marking, (size_t)document->item_count)};
  lam_svg_renderer *renderer;
  lam_status status = lam_svg_renderer_open(document, folder, true, notice, &renderer, error);
  while (sketch->count < document->item_count && status == LAM_OK) {
    int item = sketch->count++;
    lam_marking *marking = &sketch->items[item];
    marking->contours = g_array_new(FALSE, FALSE, sizeof(lam_contour));
    g_array_set_clear_func(marking->contours, clear_contour);
    lam_error cause;
    if (draw(renderer, item, fills_only, marking, &cause) != LAM_OK)
      status = lam_io_fail(error, cause.status, "line %d: %s", document->items[item].node->line, cause.message);
    sketch->rounding = lam_svg_rounding(renderer);
  }
  lam_svg_renderer_close(renderer);
  return status;
}

void lam_sketch_close(lam_sketch *sketch) {
  for (int i = 0; i < sketch->count; i++) {
    lam_shape_release(sketch->items[i].paint);
    g_array_unref(sketch->items[i].contours);
  }
  g_free(sketch->items);
}
