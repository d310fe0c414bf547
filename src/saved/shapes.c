// A shape is saved as its radius or its rings, from which all the rest follows with the same bits.
#include "saved/shapes.h"

#include "geometry/build.h"
#include "geometry/combine.h"

#include <string.h>

typedef struct summary {
  double radius; // Of an exact circle, which has no rings.
  int rings;
} summary;

typedef struct catalogue {
  LAM_ARRAY(summary) summaries;
  lam_region all; // Every shape's rings.
} catalogue;

static bool list_shape(lam_heap *heap, catalogue *list, const lam_shape *shape) {
  double radius = lam_shape_circle_radius(shape);
  lam_rings rings = radius > 0 ? (lam_rings){0} : lam_shape_rings(shape);
  bool listed = lam_push(heap, list->summaries, (summary){radius, rings.count});
  for (int ring = 0; listed && ring < rings.count; ring++) {
    listed = lam_push(heap, list->all.sizes, rings.sizes[ring]);
    for (int i = 0; listed && i < rings.sizes[ring]; i++)
      listed = lam_push(heap, list->all.points, *rings.points++);
  }
  return listed;
}

static void code_catalogue(lam_codec *codec, catalogue *list) {
  lam_codec_section(codec, "SHAP", list->summaries.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(list->summaries) && list->summaries.items) {
    summary *shape = &list->summaries.items[codec->record];
    LAM_NUMBER(shape->radius, 0, LAM_MAX_COORDINATE);
    LAM_NUMBER(shape->rings, shape->radius == 0, shape->radius == 0 ? LAM_MAX_POINTS : 0);
  }
  lam_codec_section(codec, "RING", list->all.sizes.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(list->all.sizes))
    lam_code_int(codec, "size", &list->all.sizes.items[codec->record], 3, LAM_MAX_POINTS);
  lam_codec_section(codec, "PNTS", list->all.points.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(list->all.points))
    lam_code_vector(codec, "point", &list->all.points.items[codec->record], -LAM_MAX_COORDINATE, LAM_MAX_COORDINATE);
}

// Repair could start a ring elsewhere, and so round the sums otherwise. It serves only to show that none is needed.
static lam_status rebuild(lam_heap *heap, const lam_region *region, lam_shape **shape, lam_error *error) {
  if (lam_bounds_size(lam_points_bounds(region->points.items, region->points.count)) < LAM_MIN_SIZE)
    return lam_fail(error, LAM_ERROR_LIMIT, "it is under the limit of %g across", LAM_MIN_SIZE);
  lam_region clean = {0};
  lam_status status = lam_clean(heap, lam_region_operand(region), region->points.count, &clean, error);
  bool sound = status == LAM_OK && clean.sizes.count > 0;
  if (sound) {
    lam_moments given = lam_region_mass(region), real = lam_region_mass(&clean);
    sound = fabs(given.area - real.area) <= 1e-3 * real.area && given.inertia > 0 &&
            fabs(given.perimeter - real.perimeter) <= real.perimeter / 2;
  }
  lam_region_release(heap, &clean);
  if (status != LAM_OK)
    return status;
  return sound ? lam_shape_from_region(heap, region, shape, error)
               : lam_fail(error, LAM_ERROR_FORMAT, "its rings cross, or enclose no area");
}

static void make_shapes(lam_codec *codec, const catalogue *list, lam_shape_list *shapes) {
  int ring = 0, point = 0;
  for (int i = 0; i < list->summaries.count && lam_codec_ok(codec); i++) {
    summary about = list->summaries.items[i];
    if (!lam_codec_require(codec, about.rings <= list->all.sizes.count - ring, "shape %d lacks rings", i))
      return;
    int64_t points = 0;
    for (int k = 0; k < about.rings; k++)
      points += list->all.sizes.items[ring + k];
    if (!lam_codec_require(codec, points <= list->all.points.count - point && points <= LAM_MAX_POINTS,
                           "shape %d has too many points", i) ||
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers.
        !lam_codec_allocated(codec, lam_reserve(codec->heap, *shapes, i + 1)))
      return;
    lam_shape *shape = NULL;
    lam_error error = {0};
    lam_status status;
    if (about.rings) {
      lam_region region = {.points = {list->all.points.items + point, (int)points, 0},
                           .sizes = {list->all.sizes.items + ring, about.rings, 0}};
      status = rebuild(codec->heap, &region, &shape, &error);
    } else {
      lam_primitive circle = {.type = LAM_CIRCLE, .radius = about.radius, .allocator = codec->heap->allocator};
      status = lam_shape_from_primitive(&circle, &shape, &error);
    }
    lam_codec_allocated(codec, status != LAM_ERROR_MEMORY);
    if (lam_codec_require(codec, status == LAM_OK, "shape %d: %s", i, error.message))
      shapes->items[shapes->count++] = shape;
    ring += about.rings;
    point += (int)points;
  }
  lam_codec_require(codec, ring == list->all.sizes.count && point == list->all.points.count,
                    "some rings or points belong to no shape");
}

void lam_code_shapes(lam_codec *codec, lam_shape_list *shapes) {
  catalogue list = {0};
  for (int i = 0; i < shapes->count && lam_codec_ok(codec); i++)
    lam_codec_allocated(codec, list_shape(codec->heap, &list, shapes->items[i]));
  code_catalogue(codec, &list);
  if (codec->in)
    make_shapes(codec, &list, shapes);
  lam_release_array(codec->heap, list.summaries);
  lam_region_release(codec->heap, &list.all);
}
