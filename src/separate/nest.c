// Nesting: sets up the sheets and the pieces, and runs a packer on each thread, sharing the best layout among them.
#include "lamina/nest.h"

#include "base/error.h"
#include "base/parallel.h"
#include "separate/moves.h"
#include "separate/packer.h"
#include "separate/padding.h"
#include "separate/tuning.h"

#include <string.h>

enum { MAX_ANGLES = 360, RIGHT_ANGLES = 4 };

lam_nest_def lam_nest_defaults(void) { return (lam_nest_def){.effort = 1, .threads = 1}; }

typedef struct nest {
  const lam_nest_def *def;
  lam_heap heap;
  lam_padding padding;
  lam_shape *container;
  lam_place *turns;
  lam_pool *pool;
  lam_packer *packers;
  int packer_count;
  double area, left; // Of the loose items; and the first sheet's left end.
} nest;

static bool is_length(double length) { return length >= 0 && length <= LARGEST; }

static lam_status check_arguments(const lam_nest_def *def, const lam_nest_item *items, int count, lam_error *error) {
  if (count < 0 || count > LAM_MAX_NEST_ITEMS || (count && !items))
    return lam_fail(error, count > LAM_MAX_NEST_ITEMS ? LAM_ERROR_LIMIT : LAM_ERROR_ARGUMENT,
                    "there must be from 0 to %d items, and an array of them", LAM_MAX_NEST_ITEMS);
  if (!def || !is_length(def->width) || !is_length(def->height) ||
      (def->sheet ? def->width + def->height > 0 : def->height == 0))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "a nest needs either a sheet, or a height above 0 and perhaps a width");
  if (!is_length(def->gap) || !is_length(def->margin) || !(def->effort > 0) || def->threads < 1 ||
      def->threads > LAM_MAX_THREADS)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "gap, margin, effort or threads is out of range");
  bool sound = def->angle_count >= 0 && def->angle_count <= MAX_ANGLES && (def->angles || !def->angle_count);
  for (int i = 0; i < def->angle_count && sound; i++)
    sound = is_length(fabs(def->angles[i]));
  if (!sound)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "there must be from 0 to %d angles, all finite", MAX_ANGLES);
  for (int i = 0; i < count; i++)
    if (!items[i].shape || !is_length(items[i].padding) || !lam_pose_is_in_range(items[i].pose))
      return lam_fail(error, LAM_ERROR_ARGUMENT, "items[%d] has no shape, or a padding or pose that is out of range",
                      i);
  return LAM_OK;
}

static lam_status take_sheets(nest *n, lam_layout *layout, lam_error *error) {
  const lam_nest_def *def = n->def;
  lam_bounds whole = def->sheet ? lam_shape_bounds(def->sheet, (lam_pose){{0, 0}, 0})
                                : (lam_bounds){{0, 0}, {def->width > 0 ? def->width : INFINITY, def->height}};
  lam_bounds room = lam_bounds_grown(whole, -def->margin);
  n->left = whole.lower.x;
  // Far enough apart that no item reaches the next sheet, or has its centroid there.
  double pitch = def->sheet || def->width > 0 ? 1.001 * (whole.upper.x - whole.lower.x) + 2 * layout->padding : 1;
  layout->sheets = (lam_sheets){room, pitch, 0, room.upper.x};
  // A sheet that fills its box needs no outline.
  if (!def->sheet ||
      def->sheet->area >= (1 - NOTHING) * (whole.upper.x - whole.lower.x) * (whole.upper.y - whole.lower.y))
    return LAM_OK;
  lam_status status =
      def->margin > 0 ? lam_shape_offset(def->sheet, -OFFSET_EXCESS * def->margin, &n->container, error) : LAM_OK;
  if (status == LAM_ERROR_EMPTY)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the margin leaves nothing of the sheet");
  layout->container = n->container ? n->container : def->sheet;
  layout->container_frame = (lam_transform){layout->container->centroid, {1, 0}};
  return status;
}

static int count_turns(const lam_nest_def *def) { return def->angle_count ? def->angle_count : RIGHT_ANGLES; }

static lam_status take_item(nest *n, lam_layout *layout, int index, const lam_nest_item *item, lam_error *error) {
  const lam_nest_def *def = n->def;
  lam_piece *piece = &layout->pieces[index];
  *piece = (lam_piece){0};
  lam_status status = lam_pad(&n->padding, item->shape, item->padding, true, &piece->shape, NULL, error);
  if (status == LAM_OK)
    status = lam_pad(&n->padding, piece->shape, def->gap / 2, false, &piece->padded, &piece->strips, error);
  if (status != LAM_OK)
    return status;
  const lam_shape *shape = piece->shape;
  bool locked = item->pinned || item->lock_rotation;
  lam_place *turns = n->turns + (size_t)index * (size_t)count_turns(def);
  piece->turn_count = locked || shape->circle > 0 ? 1 : count_turns(def);
  bool repeats = index > 0 && piece->turn_count > 1 && piece[-1].shape == shape && piece[-1].turn_count > 1;
  for (int i = 0; i < piece->turn_count && !repeats; i++)
    turns[i] = lam_place_at(layout, shape, lam_pose_to_world(item->pose, shape->centroid),
                            locked             ? item->pose.angle
                            : def->angle_count ? def->angles[i]
                                               : (i - 1) * LAM_PI / 2);
  piece->turns = repeats ? piece[-1].turns : turns;
  piece->place = piece->home = piece->turns[0];
  piece->size = sqrt(shape->area);
  piece->inverse_mass = item->pinned ? 0 : 1 / shape->area;
  piece->inverse_inertia = piece->turn_count > 1 && !def->angle_count ? 1 / shape->inertia : 0;
  n->area += item->pinned ? 0 : item->shape->area;
  return LAM_OK;
}

static bool open_nest(nest *n, int count) {
  const lam_nest_def *def = n->def;
  n->pool = lam_pool_create(&n->heap, def->threads, NULL, NULL);
  n->turns = lam_allocate(&n->heap, (size_t)count * (size_t)count_turns(def), sizeof *n->turns);
  n->packers = lam_allocate(&n->heap, (size_t)def->threads, sizeof *n->packers);
  bool opened = lam_padding_open(&n->padding, def->allocator, 2 * count) && n->pool && n->turns && n->packers;
  while (opened && n->packer_count < def->threads)
    opened = lam_packer_open(&n->packers[n->packer_count++], def->allocator, count, def->gap);
  return opened;
}

static void close_nest(nest *n) {
  for (int i = 0; i < n->packer_count; i++)
    lam_packer_close(&n->packers[i]);
  if (n->pool)
    lam_pool_destroy(&n->heap, n->pool);
  lam_release_all(&n->heap, n->packers, n->turns);
  lam_padding_close(&n->padding);
  lam_shape_release(n->container);
}

static void start_packers(nest *n) {
  lam_packer *first = n->packers;
  lam_fill_sheets(&first->layout, first->items);
  lam_nest_record_take(&first->best, &first->layout);
  for (int i = n->packer_count - 1; i >= 0; i--) {
    lam_layout *layout = &n->packers[i].layout;
    layout->sheets = first->layout.sheets;
    layout->container = first->layout.container;
    layout->container_frame = first->layout.container_frame;
    layout->random = (uint64_t)i << 32;
    for (int item = 0; i > 0 && item < layout->count; item++) {
      layout->pieces[item] = first->layout.pieces[item];
      lam_layout_insert(layout, item);
    }
    lam_packer_start(&n->packers[i], &first->best, FIRST_CUT);
  }
}

static lam_nesting describe(const nest *n) {
  const lam_nest_def *def = n->def;
  const lam_nest_record *best = &n->packers->best;
  lam_nesting found = {.length = best->end - best->last * n->packers->layout.sheets.pitch + def->margin - n->left,
                       .sheets = best->last + 1,
                       .misfit = -1};
  double each = def->sheet ? def->sheet->area : def->height * (def->width > 0 ? def->width : found.length);
  found.fill = n->area > 0 ? n->area / (found.sheets * each) : 0;
  return found;
}

static void run_packers(void *context, int begin, int end, int worker) {
  (void)worker;
  for (lam_packer *packer = (lam_packer *)context + begin; begin < end; begin++)
    lam_packer_run(packer++, SPELL);
}

static void search(nest *n) {
  const lam_nest_def *def = n->def;
  for (double spent = 0;
       spent < def->effort * PATIENCE && (!def->progress || def->progress(def->user, describe(n).fill));
       spent += SPELL) {
    lam_pool_run(n->pool, n->packer_count, 1, run_packers, n->packers);
    const lam_packer *leader = n->packers;
    for (int i = 1; i < n->packer_count; i++)
      leader = n->packers[i].best.end < leader->best.end ? &n->packers[i] : leader;
    for (int i = 0; i < n->packer_count; i++)
      if (n->packers[i].best.end > leader->best.end)
        lam_packer_start(&n->packers[i], &leader->best, leader->cut);
    if (lam_packer_is_done(leader))
      return;
  }
}

// Measures the best layout afresh, and gives it to the items.
static lam_status deliver(nest *n, lam_nest_item *items, lam_error *error) {
  lam_layout *layout = &n->packers->layout;
  layout->sheets.last = n->packers->best.last;
  for (int i = 0; i < layout->count; i++)
    lam_layout_move(layout, i, n->packers->best.places[i]);
  lam_tree_tidy(layout->tree);
  for (int i = 0; i < layout->count; i++)
    if (!items[i].pinned && !lam_is_free(layout, i, &layout->pieces[i].place))
      return lam_fail(error, LAM_ERROR_UNSOLVED, "no layout was found");
  if (layout->starved)
    return LAM_ERROR_MEMORY;
  for (int i = 0; i < layout->count; i++) {
    lam_place place = layout->pieces[i].place;
    items[i].sheet = items[i].pinned ? 0 : lam_sheet_at(&layout->sheets, place.frame.position.x);
    place.frame.position.x -= items[i].sheet * layout->sheets.pitch;
    items[i].pose = items[i].pinned ? items[i].pose : lam_place_pose(&place, layout->pieces[i].shape);
  }
  return LAM_OK;
}

lam_status lam_nest(const lam_nest_def *def, lam_nest_item *items, int count, lam_nesting *result, lam_error *error) {
  lam_status status = check_arguments(def, items, count, error);
  if (status != LAM_OK)
    return status;
  nest n = {.def = def, .heap.allocator = def->allocator};
  lam_nesting found = {.misfit = -1};
  status = open_nest(&n, count) ? take_sheets(&n, &n.packers->layout, error) : LAM_ERROR_MEMORY;
  for (int i = 0; i < count; i++)
    n.padding.least_hole = i ? lam_min(n.padding.least_hole, items[i].shape->area) : items[i].shape->area;
  for (int i = 0; i < count && status == LAM_OK; i++)
    status = take_item(&n, &n.packers->layout, i, &items[i], error);
  if (status == LAM_OK && (found.misfit = lam_find_homes(&n.packers->layout)) >= 0)
    status = lam_fail(error, LAM_ERROR_UNSOLVED, "items[%d] fits on no sheet", found.misfit);
  if (status == LAM_OK && n.area > 0) {
    start_packers(&n);
    search(&n);
    found = describe(&n);
    status = deliver(&n, items, error);
  }
  close_nest(&n);
  if (result && (status == LAM_OK || status == LAM_ERROR_UNSOLVED))
    *result = found;
  return status == LAM_ERROR_MEMORY ? lam_fail(error, status, "out of memory while nesting") : status;
}
