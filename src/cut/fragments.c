// From regions to fragments: pieces, and tiles.
#include "cut/fragments.h"

#include "base/index_sort.h"
#include "cut/tuning.h"
#include "geometry/build.h"

#include <string.h>

static void release_fragments(lam_plan *plan, lam_fragments *list) {
  for (int i = 0; i < list->count; i++)
    if (list->items[i].fresh)
      lam_shape_release(list->items[i].shape);
  lam_release_array(&plan->world->heap, *list);
}

lam_status lam_plan_finish(lam_plan *plan, const char *call) {
  release_fragments(plan, &plan->fragments);
  release_fragments(plan, &plan->origins);
  lam_release_array(&plan->world->heap, plan->replaced);
  lam_release_array(&plan->world->heap, plan->partings);
  return plan->status == LAM_OK ? LAM_OK
                                : lam_fail(&plan->world->error, plan->status, "%s: %.400s", call, plan->error.message);
}

bool lam_plan_check(lam_plan *plan, bool enough) {
  if (!enough && plan->status == LAM_OK)
    plan->status = lam_fail(&plan->error, LAM_ERROR_MEMORY, "out of memory");
  return plan->status == LAM_OK;
}

bool lam_plan_combine(lam_plan *plan, lam_operand first, lam_operation operation, lam_operand second,
                      lam_region *result) {
  if (plan->status == LAM_OK)
    plan->status = lam_combine(&plan->world->heap, first, operation, second, LAM_MAX_CROSSINGS, result, &plan->error);
  return plan->status == LAM_OK;
}

lam_shape *lam_plan_shape(lam_plan *plan, const lam_region *region) {
  lam_shape *shape = NULL;
  if (plan->status != LAM_OK || !region->sizes.count)
    return NULL;
  lam_status status = lam_shape_from_region(&plan->world->heap, region, &shape, &plan->error);
  plan->status = status == LAM_ERROR_EMPTY ? LAM_OK : status;
  return shape;
}

bool lam_copy_piece(lam_plan *plan, const lam_region *region, int ring, lam_region *piece) {
  lam_heap *heap = &plan->world->heap;
  const lam_vec2 *points = region->points.items;
  for (int i = 0; i < region->sizes.count; points += region->sizes.items[i++]) {
    int size = region->sizes.items[i];
    if (region->owners.items[i] != ring)
      continue;
    if (!lam_plan_check(plan, lam_reserve(heap, piece->points, piece->points.count + size) &&
                                  lam_push(heap, piece->sizes, size) && lam_push(heap, piece->owners, 0)))
      return false;
    memcpy(piece->points.items + piece->points.count, points, (size_t)size * sizeof *points);
    piece->points.count += size;
  }
  return true;
}

static void add_fragment(lam_plan *plan, const lam_region *region, int part, int origin) {
  lam_shape *shape = lam_plan_shape(plan, region);
  if (shape && !lam_plan_check(plan, lam_push(&plan->world->heap, plan->fragments,
                                              (lam_fragment){shape, part, true, origin, LAM_NONE, false})))
    lam_shape_release(shape);
}

static bool lies_before(const void *context, int first, int second) {
  const double *places = context;
  return places[first] < places[second];
}

// A line that divides a region in two.
typedef struct division {
  bool upright;
  double border; // NaN if there is none.
  double merit;
} division;

static double place_of(lam_vec2 point, bool upright) { return upright ? point.x : point.y; }

// A border that runs along a surface would cut it into slivers, which have skins of their own and meet at every ripple.
// So the best is far from every point and crosses the outline seldom, and has about half of the points on each side.
static division judge_border(const lam_region *region, bool upright, double border) {
  double room = INFINITY;
  int crossings = 1, before = 0;
  const lam_vec2 *points = region->points.items;
  for (int ring = 0; ring < region->sizes.count; points += region->sizes.items[ring++])
    for (int i = 0, last = region->sizes.items[ring] - 1; i < region->sizes.items[ring]; last = i++) {
      double place = place_of(points[i], upright);
      room = lam_min(room, fabs(place - border));
      before += place < border;
      crossings += (place < border) != (place_of(points[last], upright) < border);
    }
  double balance = (double)before * (region->points.count - before);
  return (division){upright, border, sqrt(room) * balance * balance / crossings};
}

static division choose_division(const lam_region *region) {
  division best = {.border = NAN};
  for (int upright = 0; upright < 2; upright++) {
    double places[SAMPLES];
    int order[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      places[i] = place_of(region->points.items[(int64_t)i * region->points.count / SAMPLES], upright);
      order[i] = i;
    }
    lam_sort_indices(order, SAMPLES, lies_before, places);
    for (int k = SAMPLES / 6; k < SAMPLES - SAMPLES / 6; k++) {
      double low = places[order[k - 1]], high = places[order[k]];
      // Evenly spaced points would have one in the very middle.
      division trial = judge_border(region, upright, low + (high - low) * (k % 2 ? 0.5 : 0.382));
      best = trial.merit > best.merit ? trial : best;
    }
  }
  return best;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by MOST_LEVELS.
static void add_tiles(lam_plan *plan, const lam_region *region, int part, int origin, int most_points, int level) {
  lam_heap *heap = &plan->world->heap;
  if (!region->sizes.count)
    return;
  lam_bounds box = lam_points_bounds(region->points.items, region->points.count);
  division best =
      region->points.count > most_points && level < MOST_LEVELS ? choose_division(region) : (division){.border = NAN};
  double border = best.border;
  for (int ring = 0; isnan(border) && ring < region->sizes.count; ring++) {
    lam_region piece = {0};
    if (region->owners.items[ring] == ring && lam_copy_piece(plan, region, ring, &piece))
      add_fragment(plan, &piece, part, origin);
    lam_region_release(heap, &piece);
  }
  double size = lam_bounds_size(box);
  lam_vec2 low = vec_sub(box.lower, vec(size, size));
  lam_vec2 high = best.upright ? vec(border, box.upper.y + size) : vec(box.upper.x + size, border);
  const lam_vec2 corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
  for (int side = 0; side < 2 && !isnan(border); side++) {
    lam_region half = {0};
    if (lam_plan_combine(plan, lam_region_operand(region), side ? LAM_DIFFERENCE : LAM_INTERSECTION,
                         (lam_operand){corners, &(int){4}, 1, LAM_WIND_POSITIVE}, &half))
      add_tiles(plan, &half, part, origin, TILE_GOAL, level + 1);
    lam_region_release(heap, &half);
  }
}

void lam_plan_region(lam_plan *plan, const lam_region *region, int part, int origin, bool split) {
  const lam_body_state *body = lam_body_at(&plan->world->bodies, plan->body);
  bool fixed = body->type == LAM_STATIC;
  bool tiled = fixed && (region->points.count > LAM_TILE_POINTS ||
                         lam_part_at(&plan->world->bodies, body->first_part)->next != LAM_NONE);
  if (split || tiled)
    add_tiles(plan, region, part, origin, fixed ? LAM_TILE_POINTS : INT32_MAX, 0);
  else
    add_fragment(plan, region, part, origin);
}
