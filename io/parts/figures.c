// Turns what items draw into features, and a part's features into its shape.
#include "parts/figures.h"

#include "lamina/overlap.h"
#include "support/scratch.h"
#include "support/shape_sum.h"

static const lam_pose IN_PLACE = {{0, 0}, 0};

int lam_figures_leader(const lam_figures *figures, int item) {
  int *leaders = figures->leaders;
  while (leaders[item] != item)
    item = leaders[item] = leaders[leaders[item]];
  return item;
}

void lam_figures_join(lam_figures *figures, int first, int second) {
  int a = lam_figures_leader(figures, first), b = lam_figures_leader(figures, second);
  figures->leaders[MAX(a, b)] = MIN(a, b);
}

static void add_region(lam_figures *figures, lam_feature feature) {
  feature.box = lam_shape_bounds(feature.region, IN_PLACE);
  feature.parent = -1;
  g_array_append_val(figures->features, feature);
}

static void add_line(lam_figures *figures, int item, const lam_contour *contour) {
  lam_vec2 first = g_array_index(contour->points, lam_vec2, 0);
  lam_feature line = {.kind = LAM_LINE,
                      .item = item,
                      .points = contour->points,
                      .box = {first, first},
                      .colour = contour->colour,
                      .parent = -1};
  for (guint i = 0; i < contour->points->len; i++)
    line.box = lam_box_with(line.box, g_array_index(contour->points, lam_vec2, i));
  g_array_append_val(figures->features, line);
}

lam_status lam_figures_add_ring(lam_figures *figures, int item, lam_colour colour, const GArray *points,
                                lam_error *error) {
  lam_rings rings = {.points = (const lam_vec2 *)points->data,
                     .sizes = &(int){(int)points->len},
                     .count = 1,
                     .fill = LAM_FILL_NONZERO};
  lam_feature ring = {.kind = LAM_RING, .item = item, .colour = colour, .holds = true};
  lam_status status = points->len < 3 ? LAM_ERROR_EMPTY : lam_shape_from_rings(&rings, &ring.region, error);
  if (status != LAM_OK)
    return status;
  // Among top-level elements, what lies on paint overlaps it.
  const lam_shape *paint = figures->sketch->items[item].paint;
  lam_overlap painted = {0};
  if (!figures->loose && paint)
    lam_shape_overlap(paint, IN_PLACE, ring.region, IN_PLACE, &painted, NULL);
  ring.holds = painted.area < lam_shape_area(ring.region) / 2;
  add_region(figures, ring);
  return LAM_OK;
}

static lam_status add_item(lam_figures *figures, int item, lam_error *error) {
  const lam_marking *marking = &figures->sketch->items[item];
  bool ringed = false;
  for (guint i = 0; i < marking->contours->len && !marking->is_frame; i++) {
    const lam_contour *contour = lam_marking_contour(marking, i);
    lam_status status = contour->closed ? lam_figures_add_ring(figures, item, contour->colour, contour->points, error)
                                        : LAM_ERROR_EMPTY;
    if (status == LAM_ERROR_EMPTY)
      add_line(figures, item, contour);
    else if (status != LAM_OK)
      return status;
    ringed |= status == LAM_OK;
  }
  lam_colour colour = marking->contours->len ? lam_marking_contour(marking, 0)->colour : LAM_COLOUR_DEFAULT;
  if (marking->paint)
    add_region(figures, (lam_feature){.kind = LAM_PAINT,
                                      .item = item,
                                      .region = lam_shape_retain(marking->paint),
                                      .colour = colour,
                                      .holds = figures->loose && !ringed});
  return LAM_OK;
}

static void clear_feature(void *feature) { lam_shape_release(((lam_feature *)feature)->region); }

lam_status lam_figures_open(lam_figures *figures, const lam_svg_document *document, const lam_sketch *sketch,
                            bool loose, const int *items, int count, lam_error *error) {
  *figures = (lam_figures){document, sketch, loose, g_array_new(FALSE, FALSE, sizeof(lam_feature)),
                           g_new(int, (size_t)sketch->count)};
  g_array_set_clear_func(figures->features, clear_feature);
  for (int i = 0; i < sketch->count; i++)
    figures->leaders[i] = i;
  lam_status status = LAM_OK;
  for (int i = 0; i < count && status == LAM_OK; i++)
    status = add_item(figures, items[i], error);
  return status == LAM_OK ? lam_figures_chain(figures, error) : status;
}

void lam_figures_close(lam_figures *figures) {
  g_array_unref(figures->features);
  g_free(figures->leaders);
}

static lam_status line_shape(const lam_figures *figures, const GArray *points, lam_shape **shape, lam_error *error) {
  lam_polyline stroke = {
      .points = (const lam_vec2 *)points->data, .count = (int)points->len, .thickness = figures->sketch->rounding};
  if (lam_shape_from_polyline(&stroke, shape, NULL) == LAM_OK)
    return LAM_OK;
  lam_vec2 dot = stroke.points[0];
  return lam_shape_polygon((lam_vec2[]){dot, {dot.x + stroke.thickness, dot.y}, {dot.x, dot.y + stroke.thickness}}, 3,
                           shape, error);
}

static int from_left(const void *first, const void *second) {
  const lam_vec2 *a = first, *b = second;
  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

// Lines that no outline holds may be an outline that was left open, so they take up their convex hull.
static void add_hull(GArray *points, lam_shape_sum *sum) {
  g_array_sort(points, from_left);
  g_autofree lam_vec2 *hull = lam_scratch(2 * (size_t)points->len + 1, sizeof *hull);
  int count = 0, total = (int)points->len;
  for (int i = 0, kept = 1; i < 2 * total - 1; i++) {
    lam_vec2 next = g_array_index(points, lam_vec2, i < total ? i : 2 * total - 2 - i);
    kept = i == total ? count : kept;
    for (; count > kept; count--) {
      lam_vec2 a = hull[count - 2], b = hull[count - 1];
      if ((b.x - a.x) * (next.y - a.y) > (b.y - a.y) * (next.x - a.x))
        break;
    }
    hull[count++] = next;
  }
  lam_shape *shape;
  if (count > 3 && lam_shape_polygon(hull, count, &shape, NULL) == LAM_OK)
    lam_shape_sum_add(sum, shape);
}

// Sums of what is cut out, of what goes before that, and of what goes after.
enum { HOLES, BENEATH, ABOVE, LAYER_COUNT };

static int layer_of(const lam_figures *figures, const lam_feature *feature) {
  if (feature->role == LAM_HOLE)
    return HOLES;
  for (const lam_feature *above = feature; above->parent >= 0;)
    if ((above = lam_feature_at(figures, above->parent))->role == LAM_HOLE)
      return ABOVE;
  return feature->kind == LAM_RING || (feature->kind == LAM_PAINT && figures->loose) ? BENEATH : ABOVE;
}

lam_status lam_figures_shape(const lam_figures *figures, const GArray *members, lam_shape **shape, lam_error *error) {
  lam_shape_sum sums[LAYER_COUNT] = {0};
  g_autoptr(GArray) strays = g_array_new(FALSE, FALSE, sizeof(lam_vec2));
  lam_status status = LAM_OK;
  for (guint i = 0; i < members->len && status == LAM_OK; i++) {
    const lam_feature *feature = lam_feature_at(figures, g_array_index(members, int, i));
    int layer = layer_of(figures, feature);
    lam_shape *own = NULL;
    if (feature->region && (layer != BENEATH || !feature->covered))
      own = lam_shape_retain(feature->region);
    else if (!feature->region && !feature->covered && figures->loose)
      status = line_shape(figures, feature->points, &own, error);
    if (own && !feature->region && feature->parent < 0)
      g_array_append_vals(strays, feature->points->data, feature->points->len);
    lam_shape_sum_add(&sums[layer], own);
  }
  add_hull(strays, &sums[ABOVE]);
  lam_shape *layers[ABOVE] = {NULL}, *cut = NULL;
  for (int i = 0; i < ABOVE; i++) {
    lam_status summed = lam_shape_sum_finish(&sums[i], status == LAM_OK ? &layers[i] : NULL, error);
    status = status == LAM_OK ? summed : status;
  }
  if (status == LAM_OK && layers[HOLES] && layers[BENEATH])
    status = lam_shape_difference(layers[BENEATH], IN_PLACE, layers[HOLES], IN_PLACE, &cut, error);
  lam_shape_sum_add(&sums[ABOVE], cut || !layers[BENEATH] ? cut : lam_shape_retain(layers[BENEATH]));
  lam_shape_release(layers[HOLES]);
  lam_shape_release(layers[BENEATH]);
  lam_status summed = lam_shape_sum_finish(&sums[ABOVE], status == LAM_OK ? shape : NULL, error);
  return status == LAM_OK ? summed : status;
}
