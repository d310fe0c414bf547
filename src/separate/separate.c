// Separating: rounds of the correction formula over the pairs that overlap, with a search for each item that stays
// stuck.
#include "lamina/separate.h"
#include "base/error.h"
#include "separate/moves.h"
#include "separate/padding.h"
#include "separate/search.h"
#include "separate/tuning.h"

lam_item lam_item_defaults(void) { return (lam_item){.weight = 1}; }
lam_separate_def lam_separate_defaults(void) { return (lam_separate_def){.rotate = true, .effort = 1}; }

typedef struct rounds {
  lam_layout *layout;
  int *items, *next; // Those that may overlap something, in this round and the one after.
  int count, next_count;
  lam_place *best; // Every item's place when the overlap was least.
  double least;
} rounds;

static void list_next(rounds *r, int item) {
  lam_piece *piece = &r->layout->pieces[item];
  if (!piece->listed && piece->inverse_mass > 0)
    r->next[r->next_count++] = item;
  piece->listed = piece->inverse_mass > 0;
}

static void push(rounds *r, int item, const double change[3]) {
  lam_piece *piece = &r->layout->pieces[item];
  lam_place place = lam_place_moved(r->layout, item, &piece->place, vec(change[0], change[1]), change[2]);
  if (piece->inverse_mass > 0 && lam_way_is_open(r->layout, item, place.frame.position))
    lam_layout_move(r->layout, item, place);
  list_next(r, item);
}

// Corrects each of an item's overlaps in turn, and returns their area.
static double relax(rounds *r, int item) {
  lam_layout *layout = r->layout;
  lam_piece *piece = &layout->pieces[item];
  double area = 0;
  lam_find_neighbours(layout, item, &piece->place, 0);
  for (int i = 0; i < layout->neighbours.count; i++) {
    int other = layout->neighbours.items[i];
    const lam_piece *next = other == LAM_OUTSIDE ? NULL : &layout->pieces[other];
    lam_clash clash;
    if ((next && next->cleared > next->moved && next->cleared > piece->moved) ||
        !lam_measure_clash(layout, item, &piece->place, other, false, &clash))
      continue;
    area += clash.area;
    double change[6];
    lam_correct_clash(layout, item, &piece->place, &clash, true, lam_min(0.2 * piece->streak, 1), change);
    push(r, item, change);
    if (next)
      push(r, other, change + 3);
  }
  piece->streak = area > 0 ? piece->streak + 1 : 0;
  if (area == 0)
    piece->cleared = ++layout->clock;
  return area;
}

// Every few rounds of a streak, an item whose overlap has not halved looks for another place.
static void review(rounds *r, int item, double area) {
  lam_piece *piece = &r->layout->pieces[item];
  if (piece->streak % REVIEW_PERIOD != 1)
    return;
  bool stuck =
      piece->streak > 1 && area > piece->trouble / 2 && (area > 1e-3 * piece->shape->area || piece->streak > 20);
  piece->trouble = area;
  if (!stuck)
    return;
  int level = piece->searches < 40 ? piece->searches : 40;
  double reach = lam_min(piece->size * (1.5 + 0.08 * level * level), lam_max(r->layout->extent / 2, 2 * piece->size));
  lam_search search = {.near = 16 + 2 * level,
                       .reach = reach,
                       .keep = level < 4 ? 1 : 3,
                       .steps = level < 4 ? 3 : 10,
                       .move_cost = MOVE_COST / (1 + 0.03 * piece->searches * piece->searches)};
  piece->searches++;
  lam_penalise(r->layout, item);
  lam_search_place(r->layout, item, &search);
}

// Returns the overlap that it met.
static double run_round(rounds *r) {
  int *items = r->next;
  r->next = r->items;
  r->items = items;
  r->count = r->next_count;
  r->next_count = 0;
  r->layout->round++;
  double sum = 0;
  for (int i = 0; i < r->count; i++) {
    r->layout->pieces[items[i]].listed = false;
    double area = relax(r, items[i]);
    review(r, items[i], area);
    sum += area;
    if (i % 256 == 255)
      lam_tree_tidy(r->layout->tree);
  }
  lam_tree_tidy(r->layout->tree);
  return sum;
}

static lam_status run_rounds(rounds *r, const lam_separate_def *def) {
  lam_layout *layout = r->layout;
  for (int i = 0; i < layout->count; i++)
    list_next(r, i);
  double patience = def->effort * (PATIENCE + PATIENCE_EACH * layout->count);
  double first = 0;
  lam_status status = LAM_OK;
  while (r->next_count && status == LAM_OK && !layout->starved) {
    double area = run_round(r);
    first = first > 0 ? first : area;
    if (area < 0.9 * r->least) {
      r->least = area;
      for (int i = 0; i < layout->count; i++)
        r->best[i] = layout->pieces[i].place;
    }
    if (def->progress && !def->progress(def->user, first > 0 ? lam_min(area / first, 1) : 0))
      status = LAM_ERROR_CANCELLED;
    else if (r->next_count && (double)layout->measures > patience)
      status = LAM_ERROR_UNSOLVED;
  }
  for (int i = 0; i < layout->count; i++)
    if (status != LAM_OK)
      lam_layout_move(layout, i, r->best[i]);
  return status;
}

static bool has_moved(const lam_piece *piece) {
  return piece->place.angle != piece->home.angle || piece->place.frame.position.x != piece->home.frame.position.x ||
         piece->place.frame.position.y != piece->home.frame.position.y;
}

// Measures every pair, and returns their area. Conflicts are counted in `result`, and listed if there is a `def`.
static double survey(lam_layout *layout, bool bare, const lam_separate_def *def, lam_separation *result) {
  double area = 0;
  lam_tree_tidy(layout->tree);
  for (int item = 0; item < layout->count; item++) {
    const lam_piece *piece = &layout->pieces[item];
    layout->neighbours.count = 0;
    if (piece->inverse_mass > 0)
      lam_find_neighbours(layout, item, &piece->place, 0);
    for (int i = 0; i < layout->neighbours.count; i++) {
      int other = layout->neighbours.items[i];
      lam_clash clash;
      if ((other >= 0 && other < item && layout->pieces[other].inverse_mass > 0) ||
          !lam_measure_clash(layout, item, &piece->place, other, bare, &clash))
        continue;
      area += clash.area;
      if (def && result->conflict_count++ < def->conflict_capacity)
        def->conflicts[result->conflict_count - 1] = (lam_conflict){{item, other}, clash.area};
    }
  }
  return area;
}

static void check(lam_layout *layout, const lam_separate_def *def, lam_separation *result) {
  int loose = 0;
  for (int i = 0; i < layout->count; i++) {
    lam_piece *piece = &layout->pieces[i];
    loose += piece->inverse_mass > 0;
    if (!has_moved(piece))
      continue;
    double move = vec_length(vec_sub(piece->place.frame.position, piece->home.frame.position));
    result->moved++;
    result->mean_move += move;
    result->most_move = lam_max(result->most_move, move);
  }
  result->mean_move /= loose ? loose : 1;
  result->overlap_after = survey(layout, false, def, result);
  if (def->gap > 0 && result->conflict_count)
    result->overlap_after = survey(layout, true, NULL, NULL);
}

static lam_status separate(lam_layout *layout, const lam_separate_def *def, lam_separation *result) {
  size_t count = (size_t)layout->count;
  rounds r = {layout,
              lam_allocate(&layout->heap, count, sizeof(int)),
              lam_allocate(&layout->heap, count, sizeof(int)),
              0,
              0,
              lam_allocate(&layout->heap, count, sizeof(lam_place)),
              INFINITY};
  lam_status status = LAM_ERROR_MEMORY;
  if (r.items && r.next && r.best) {
    result->overlap_before = survey(layout, true, NULL, NULL);
    status = run_rounds(&r, def);
    // Each item that goes back makes room for others.
    for (int pass = 0; pass < HOMEWARD_PASSES && status == LAM_OK; pass++)
      for (int i = 0; i < layout->count; i++)
        if (has_moved(&layout->pieces[i]))
          lam_draw_home(layout, i);
    check(layout, def, result);
    if (status != LAM_ERROR_CANCELLED)
      status = result->conflict_count ? LAM_ERROR_UNSOLVED : LAM_OK;
  }
  lam_release(&layout->heap, r.items);
  lam_release(&layout->heap, r.next);
  lam_release(&layout->heap, r.best);
  return layout->starved ? LAM_ERROR_MEMORY : status;
}

static void join_walls(lam_layout *layout) {
  for (int i = 0; i < layout->count; i++) {
    lam_piece *piece = &layout->pieces[i];
    if (piece->inverse_mass > 0)
      continue;
    layout->has_walls = true;
    lam_find_neighbours(layout, i, &piece->place, 1e-3 * piece->size);
    for (int k = 0; k < layout->neighbours.count; k++) {
      int other = layout->neighbours.items[k];
      piece->joined |= other != LAM_OUTSIDE && layout->pieces[other].inverse_mass == 0;
    }
  }
}

static lam_status take_items(lam_layout *layout, lam_padding *padding, const lam_separate_def *def,
                             const lam_item *items, lam_error *error) {
  lam_bounds all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (int i = 0; i < layout->count; i++) {
    const lam_item *item = &items[i];
    const lam_shape *shape = item->shape;
    lam_place place = lam_place_at(layout, shape, lam_pose_to_world(item->pose, shape->centroid), item->pose.angle);
    bool turns = def->rotate && !item->pinned && !item->lock_rotation && shape->circle == 0;
    layout->pieces[i] = (lam_piece){.shape = shape,
                                    .place = place,
                                    .home = place,
                                    .inverse_mass = item->pinned ? 0 : 1 / (item->weight * shape->area),
                                    .inverse_inertia = turns ? 1 / (item->weight * shape->inertia) : 0,
                                    .size = sqrt(shape->area),
                                    .moved = 1};
    lam_status status =
        lam_pad(padding, shape, def->gap / 2, false, &layout->pieces[i].padded, &layout->pieces[i].strips, error);
    if (status != LAM_OK)
      return status;
    lam_layout_insert(layout, i);
    all = lam_bounds_joined(all, lam_frame_bounds(shape, place.frame));
  }
  lam_tree_tidy(layout->tree);
  join_walls(layout);
  layout->extent = layout->count ? vec_length(vec_sub(all.upper, all.lower)) + 2 * def->gap : 0;
  layout->container = def->container;
  if (def->container) {
    layout->container_frame = (lam_transform){lam_pose_to_world(def->container_pose, def->container->centroid),
                                              lam_direction(def->container_pose.angle)};
    layout->extent = 2 * def->container->radius;
  }
  return LAM_OK;
}

static lam_status check_arguments(const lam_separate_def *def, const lam_item *items, int count, lam_error *error) {
  if (count < 0 || count > LAM_MAX_ITEMS || (count && !items))
    return lam_fail(error, count > LAM_MAX_ITEMS ? LAM_ERROR_LIMIT : LAM_ERROR_ARGUMENT,
                    "there must be from 0 to %d items, and an array of them", LAM_MAX_ITEMS);
  if (!(def->gap >= 0 && def->gap <= LARGEST) || !(def->effort > 0))
    return lam_fail(error, LAM_ERROR_ARGUMENT,
                    "gap is %g and effort is %g; the first must be from 0 to %g, and the second above 0", def->gap,
                    def->effort, LARGEST);
  if (!lam_pose_is_in_range(def->container_pose))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "container_pose must be within %g", LARGEST);
  if (def->conflict_capacity < 0 || (def->conflict_capacity && !def->conflicts))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "conflicts has no room for conflict_capacity, which is %d",
                    def->conflict_capacity);
  for (int i = 0; i < count; i++) {
    const char *fault = !items[i].shape                        ? "shape is NULL"
                        : !lam_pose_is_in_range(items[i].pose) ? "pose is not finite, or too large"
                        : !(items[i].weight >= 1 / LARGEST && items[i].weight <= LARGEST)
                            ? "weight must be from 1e-15 to 1e15"
                            : NULL;
    if (fault)
      return lam_fail(error, LAM_ERROR_ARGUMENT, "items[%d].%s", i, fault);
  }
  return LAM_OK;
}

// How many times the container's area the loose items have.
static double fill_of(const lam_separate_def *def, const lam_item *items, int count) {
  double area = 0;
  for (int i = 0; def->container && i < count; i++)
    area += items[i].pinned ? 0 : items[i].shape->area / def->container->area;
  return area;
}

lam_status lam_separate(const lam_separate_def *given, lam_item *items, int count, lam_separation *result,
                        lam_error *error) {
  lam_separate_def def = given ? *given : lam_separate_defaults();
  lam_status status = check_arguments(&def, items, count, error);
  if (status != LAM_OK)
    return status;
  double fill = fill_of(&def, items, count);
  if (fill > 1 + 1e-9)
    def.effort = lam_min(def.effort, 0.01);
  lam_layout layout;
  lam_separation done = {0};
  lam_padding padding;
  bool opened = lam_layout_open(&layout, def.allocator, count, def.gap);
  status = lam_padding_open(&padding, def.allocator, count) && opened
               ? take_items(&layout, &padding, &def, items, error)
               : LAM_ERROR_MEMORY;
  if (status == LAM_OK)
    status = separate(&layout, &def, &done);
  if (status == LAM_OK || status == LAM_ERROR_UNSOLVED || status == LAM_ERROR_CANCELLED) {
    for (int i = 0; i < count; i++)
      items[i].pose =
          has_moved(&layout.pieces[i]) ? lam_place_pose(&layout.pieces[i].place, items[i].shape) : items[i].pose;
    if (result)
      *result = done;
  }
  lam_layout_close(&layout);
  lam_padding_close(&padding);
  if (status == LAM_ERROR_UNSOLVED && fill > 1 + 1e-9)
    return lam_fail(error, status, "the items have %.3g times the container's area", fill);
  if (status == LAM_ERROR_UNSOLVED || status == LAM_ERROR_CANCELLED)
    return lam_fail(error, status, "%s, with %d overlap%s left",
                    status == LAM_ERROR_UNSOLVED ? "no layout was found" : "cancelled", done.conflict_count,
                    done.conflict_count == 1 ? "" : "s");
  return status == LAM_ERROR_MEMORY ? lam_fail(error, status, "out of memory while separating") : status;
}
