// Setting up a layout, and measuring its overlaps.
#include "separate/layout.h"

#include "base/error.h"
#include "base/index_sort.h"
#include "base/platform.h"
#include "geometry/build.h"
#include "geometry/offset.h"
#include "overlap/area.h"
#include "separate/tuning.h"

#include <string.h>

static lam_status pad_shape(lam_layout *layout, const lam_shape *shape, double gap, const lam_shape **padded,
                            lam_error *error) {
  lam_shape *made = NULL;
  lam_status status;
  if (shape->circle > 0) {
    status = lam_shape_from_primitive(
        &(lam_primitive){.type = LAM_CIRCLE, .radius = shape->circle + gap / 2, .allocator = layout->heap.allocator},
        &made, error);
  } else {
    lam_region region = {0};
    lam_operand rings = {shape->rings.points, shape->rings.sizes, shape->rings.count, LAM_WIND_POSITIVE};
    status = lam_offset(&layout->heap, rings, PADDING * gap, &region, error);
    if (status == LAM_OK)
      status = lam_shape_from_region(&layout->heap, &region, &made, error);
    lam_region_release(&layout->heap, &region);
  }
  *padded = made;
  return status;
}

// Items share shapes, and so their padded ones. The table only finds those again, so its order has no effect.
static lam_status pad_shapes(lam_layout *layout, double gap, lam_error *error) {
  size_t size = 2 * (size_t)layout->count + 1;
  int *firsts = gap > 0 ? lam_allocate(&layout->heap, size, sizeof *firsts) : NULL;
  if (gap > 0 && !firsts)
    return LAM_ERROR_MEMORY;
  if (firsts)
    memset(firsts, -1, size * sizeof *firsts);
  lam_status status = LAM_OK;
  for (int i = 0; i < layout->count && status == LAM_OK; i++) {
    lam_piece *piece = &layout->pieces[i];
    size_t slot = (uintptr_t)piece->shape / 64 * 2654435761U % size;
    while (firsts && firsts[slot] >= 0 && layout->pieces[firsts[slot]].shape != piece->shape)
      slot = (slot + 1) % size;
    if (!firsts || firsts[slot] >= 0) {
      piece->padded = lam_shape_retain(firsts ? layout->pieces[firsts[slot]].padded : piece->shape);
    } else {
      firsts[slot] = i;
      status = pad_shape(layout, piece->shape, gap, &piece->padded, error);
    }
  }
  lam_release(&layout->heap, firsts);
  return status;
}

static lam_transform padded_frame(const lam_piece *piece, const lam_place *place) {
  return (lam_transform){transform_apply(place->frame, vec_sub(piece->padded->centroid, piece->shape->centroid)),
                         place->frame.rotation};
}

static lam_bounds bounds_at(const lam_piece *piece, const lam_place *place, double room) {
  lam_bounds box = lam_frame_bounds(piece->padded, padded_frame(piece, place));
  return (lam_bounds){vec_sub(box.lower, vec(room, room)), vec_add(box.upper, vec(room, room))};
}

static void take_item(lam_piece *piece, const lam_item *item, bool rotate) {
  const lam_shape *shape = item->shape;
  lam_place place = lam_place_at(lam_pose_to_world(item->pose, shape->centroid), item->pose.angle);
  bool turns = rotate && !item->pinned && !item->lock_rotation && shape->circle == 0;
  *piece = (lam_piece){.shape = shape,
                       .place = place,
                       .home = place,
                       .inverse_mass = item->pinned ? 0 : 1 / (item->weight * shape->area),
                       .inverse_inertia = turns ? 1 / (item->weight * shape->inertia) : 0,
                       .size = sqrt(shape->area),
                       .moved = 1};
}

static void join_walls(lam_layout *layout) {
  for (int i = 0; i < layout->count; i++) {
    lam_piece *piece = &layout->pieces[i];
    if (piece->inverse_mass > 0)
      continue;
    lam_find_neighbours(layout, i, &piece->place, 1e-3 * piece->size);
    for (int k = 0; k < layout->neighbours.count; k++) {
      int other = layout->neighbours.items[k];
      piece->joined |= other != LAM_OUTSIDE && layout->pieces[other].inverse_mass == 0;
    }
  }
}

lam_status lam_layout_open(lam_layout *layout, const lam_separate_def *def, const lam_item *items, int count,
                           lam_error *error) {
  *layout = (lam_layout){
      .heap.allocator = def->allocator, .width = lam_widest_lanes(), .container = def->container, .clock = 1};
  layout->pieces = lam_allocate(&layout->heap, (size_t)count, sizeof *layout->pieces);
  layout->tree = lam_tree_create(&layout->heap, layout->width);
  if (!layout->pieces || !layout->tree || !lam_tree_reserve(&layout->heap, layout->tree, count, count) ||
      !lam_reserve(&layout->heap, layout->neighbours, count + 1))
    return LAM_ERROR_MEMORY;
  layout->count = count;
  for (int i = 0; i < count; i++)
    take_item(&layout->pieces[i], &items[i], def->rotate);
  lam_status status = pad_shapes(layout, def->gap, error);
  if (status != LAM_OK)
    return status;
  lam_vec2 corners[2] = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (int i = 0; i < count; i++) {
    lam_bounds box = bounds_at(&layout->pieces[i], &layout->pieces[i].place, 0);
    lam_tree_insert(layout->tree, i, box);
    corners[0] = vec(lam_min(corners[0].x, box.lower.x), lam_min(corners[0].y, box.lower.y));
    corners[1] = vec(lam_max(corners[1].x, box.upper.x), lam_max(corners[1].y, box.upper.y));
    layout->has_walls |= items[i].pinned;
  }
  lam_tree_tidy(layout->tree);
  join_walls(layout);
  layout->extent = count ? vec_length(vec_sub(corners[1], corners[0])) : 0;
  if (def->container) {
    layout->container_frame = (lam_transform){lam_pose_to_world(def->container_pose, def->container->centroid),
                                              lam_direction(def->container_pose.angle)};
    layout->extent = 2 * def->container->radius;
  }
  return LAM_OK;
}

void lam_layout_close(lam_layout *layout) {
  for (int i = 0; i < layout->count; i++)
    lam_shape_release(layout->pieces[i].padded);
  if (layout->tree)
    lam_tree_destroy(&layout->heap, layout->tree);
  lam_release(&layout->heap, layout->pieces);
  lam_release_array(&layout->heap, layout->neighbours);
}

lam_place lam_place_moved(const lam_place *place, lam_vec2 shift, double turn) {
  lam_vec2 centre = vec_add(place->frame.position, shift);
  return turn == 0 ? (lam_place){{centre, place->frame.rotation}, place->angle}
                   : lam_place_at(centre, place->angle + turn);
}

void lam_layout_move(lam_layout *layout, int item, lam_place place) {
  lam_piece *piece = &layout->pieces[item];
  piece->place = place;
  piece->moved = ++layout->clock;
  lam_tree_move(layout->tree, item, bounds_at(piece, &place, 0));
}

void lam_find_neighbours(lam_layout *layout, int item, const lam_place *place, double room) {
  int *found = layout->neighbours.items;
  int count = lam_tree_collect(layout->tree, bounds_at(&layout->pieces[item], place, room), found, layout->count);
  int kept = 0;
  for (int i = 0; i < count; i++) {
    found[kept] = found[i];
    kept += found[i] != item;
  }
  if (layout->container)
    found[kept++] = LAM_OUTSIDE;
  lam_sort_ints(found, kept);
  layout->neighbours.count = kept;
}

// Writes one shape's part of a gradient that was measured in `frame`, for turning about `centre`.
static void take_gradient(const double *measured, lam_vec2 rotation, lam_vec2 from_centre, double sign,
                          double *gradient) {
  lam_vec2 push = vec_rotate(rotation, vec(measured[0], measured[1]));
  gradient[0] = sign * push.x;
  gradient[1] = sign * push.y;
  gradient[2] = sign * (measured[2] + vec_cross(from_centre, push));
}

bool lam_measure_clash(lam_layout *layout, int item, const lam_place *place, int other, bool bare, lam_clash *clash) {
  const lam_piece *own = &layout->pieces[item];
  const lam_piece *next = NULL;
  const lam_shape *shapes[2] = {own->shape, layout->container};
  lam_transform frames[2] = {place->frame, layout->container_frame};
  if (other != LAM_OUTSIDE) {
    next = &layout->pieces[other];
    shapes[1] = next->shape;
    frames[1] = next->place.frame;
    if (!bare) {
      shapes[0] = own->padded;
      shapes[1] = next->padded;
      frames[0] = padded_frame(own, place);
      frames[1] = padded_frame(next, &next->place);
    }
  }
  lam_transform relative = transform_relative(frames[0], frames[1]);
  lam_overlap overlap;
  layout->measures++;
  layout->starved |= !lam_measure_overlap(&layout->heap, layout->width, shapes[0], shapes[1], relative, &overlap);
  clash->other = other;
  clash->area = next ? overlap.area : own->shape->area - overlap.area;
  if (clash->area <= NOTHING * lam_min(shapes[0]->area, shapes[1]->area) * (next ? 1 : 100))
    return false;
  take_gradient(overlap.gradient, frames[1].rotation, vec_sub(frames[0].position, place->frame.position), next ? 1 : -1,
                clash->gradient);
  take_gradient(overlap.gradient + 3, frames[1].rotation,
                next ? vec_sub(frames[1].position, next->place.frame.position) : vec(0, 0), next != NULL,
                clash->gradient + 3);
  return true;
}

typedef struct journey {
  const lam_layout *layout;
  double radius;
  lam_vec2 from, to;
} journey;

// Steps along the way, each time by the distance to the outline.
static bool keeps_out(void *context, int other) {
  const journey *way = context;
  const lam_piece *wall = &way->layout->pieces[other];
  if (wall->inverse_mass > 0 || wall->shape->circle > 0 || (!wall->joined && wall->shape->radius < 1.5 * way->radius))
    return true;
  const lam_outline *outline = lam_true_outline(wall->shape);
  lam_vec2 from = transform_undo(wall->place.frame, way->from);
  lam_vec2 to = transform_undo(wall->place.frame, way->to);
  double length = vec_length(vec_sub(to, from));
  double gone = 0;
  for (int steps = 0; steps < 48; steps++) {
    lam_vec2 point = vec_lerp(from, to, gone / length);
    double room = vec_length(vec_sub(lam_outline_nearest(outline, point, NULL), point));
    if (gone + room > length || (!steps && (room < 1e-6 * way->radius || lam_outline_contains(outline, from))))
      return true;
    if (room < 1e-6 * way->radius)
      return false;
    gone += room;
  }
  return false;
}

bool lam_way_is_open(lam_layout *layout, int item, lam_vec2 to) {
  const lam_piece *piece = &layout->pieces[item];
  journey way = {layout, piece->shape->radius, piece->place.frame.position, to};
  lam_bounds box = {{lam_min(way.from.x, to.x), lam_min(way.from.y, to.y)},
                    {lam_max(way.from.x, to.x), lam_max(way.from.y, to.y)}};
  return !layout->has_walls || (way.from.x == to.x && way.from.y == to.y) ||
         lam_tree_query(layout->tree, box, keeps_out, &way);
}

// SplitMix64.
double lam_layout_random(lam_layout *layout) {
  uint64_t bits = layout->random += 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
