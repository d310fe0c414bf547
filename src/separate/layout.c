// Places in a layout, and the measure of their overlaps.
#include "separate/layout.h"

#include "base/index_sort.h"
#include "base/platform.h"
#include "overlap/area.h"
#include "separate/estimate.h"

static lam_transform padded_frame(const lam_piece *piece, const lam_place *place) {
  return (lam_transform){transform_apply(place->frame, vec_sub(piece->padded->centroid, piece->shape->centroid)),
                         place->frame.rotation};
}

static lam_bounds bounds_at(const lam_layout *layout, const lam_place *place, double room) {
  lam_vec2 centre = place->frame.position;
  return lam_bounds_grown((lam_bounds){vec_add(centre, place->box.lower), vec_add(centre, place->box.upper)},
                          layout->padding + room);
}

bool lam_layout_open(lam_layout *layout, lam_allocator allocator, int count, double gap) {
  *layout = (lam_layout){.heap.allocator = allocator,
                         .width = lam_widest_lanes(),
                         .count = count,
                         .padding = LONGEST_MITRE * gap / 2,
                         .clock = 1};
  layout->pieces = lam_allocate(&layout->heap, (size_t)count, sizeof *layout->pieces);
  layout->tree = lam_tree_create(&layout->heap, layout->width);
  return layout->pieces && layout->tree && lam_tree_reserve(&layout->heap, layout->tree, count, count) &&
         lam_reserve(&layout->heap, layout->neighbours, count + 1);
}

void lam_layout_close(lam_layout *layout) {
  if (layout->tree)
    lam_tree_destroy(&layout->heap, layout->tree);
  lam_release(&layout->heap, layout->pieces);
  lam_release_array(&layout->heap, layout->neighbours);
}

void lam_layout_insert(lam_layout *layout, int item) {
  lam_tree_insert(layout->tree, item, bounds_at(layout, &layout->pieces[item].place, 0));
}

lam_place lam_place_at(const lam_layout *layout, const lam_shape *shape, lam_vec2 centre, double angle) {
  lam_place place = {
      {centre, lam_direction(angle)}, angle, lam_bounds_grown((lam_bounds){{0, 0}, {0, 0}}, shape->circle)};
  if (layout->sheets.pitch == 0) {
    place.box = lam_frame_bounds(shape, (lam_transform){{0, 0}, place.frame.rotation});
  } else if (shape->circle == 0) {
    const lam_outline *outline = lam_true_outline(shape);
    for (int i = 0; i < outline->count; i++) {
      lam_vec2 point = vec_rotate(place.frame.rotation, outline->points[i]);
      place.box = lam_bounds_joined(place.box, (lam_bounds){point, point});
    }
  }
  return place;
}

lam_place lam_place_moved(const lam_layout *layout, int item, const lam_place *place, lam_vec2 shift, double turn) {
  lam_vec2 centre = vec_add(place->frame.position, shift);
  return turn == 0 ? (lam_place){{centre, place->frame.rotation}, place->angle, place->box}
                   : lam_place_at(layout, layout->pieces[item].shape, centre, place->angle + turn);
}

bool lam_place_confine(const lam_sheets *sheets, lam_place *place) {
  if (sheets->pitch == 0)
    return true;
  lam_vec2 *centre = &place->frame.position;
  int sheet = lam_sheet_at(sheets, centre->x);
  double offset = sheet * sheets->pitch, right = sheet == sheets->last ? sheets->end : sheets->room.upper.x + offset;
  lam_vec2 least = vec_sub(vec(sheets->room.lower.x + offset, sheets->room.lower.y), place->box.lower);
  lam_vec2 most = vec_sub(vec(right, sheets->room.upper.y), place->box.upper);
  *centre = vec(lam_clamp(centre->x, least.x, most.x), lam_clamp(centre->y, least.y, most.y));
  double rounding = NOTHING * (sheets->room.upper.y - sheets->room.lower.y + offset);
  return least.x <= most.x + rounding && least.y <= most.y + rounding;
}

lam_transform lam_container_frame(const lam_layout *layout, const lam_place *place) {
  lam_transform frame = layout->container_frame;
  frame.position.x += lam_sheet_at(&layout->sheets, place->frame.position.x) * layout->sheets.pitch;
  return frame;
}

void lam_layout_move(lam_layout *layout, int item, lam_place place) {
  lam_piece *piece = &layout->pieces[item];
  piece->place = place;
  piece->moved = ++layout->clock;
  lam_tree_move(layout->tree, item, bounds_at(layout, &place, 0));
}

void lam_collect_neighbours(lam_layout *layout, int item, const lam_place *place, double room) {
  int *found = layout->neighbours.items;
  int count = lam_tree_collect(layout->tree, bounds_at(layout, place, room), found, layout->count);
  int kept = 0;
  for (int i = 0; i < count; i++) {
    found[kept] = found[i];
    kept += found[i] != item;
  }
  if (layout->container)
    found[kept++] = LAM_OUTSIDE;
  layout->neighbours.count = kept;
}

void lam_find_neighbours(lam_layout *layout, int item, const lam_place *place, double room) {
  lam_collect_neighbours(layout, item, place, room);
  lam_sort_ints(layout->neighbours.items, layout->neighbours.count);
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
  lam_transform frames[2] = {place->frame, place->frame};
  if (other == LAM_OUTSIDE) {
    frames[1] = lam_container_frame(layout, place);
  } else {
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

bool lam_estimate_clash(lam_layout *layout, int item, const lam_place *place, int other, lam_clash *clash) {
  const lam_piece *own = &layout->pieces[item], *next = other == LAM_OUTSIDE ? own : &layout->pieces[other];
  if (other == LAM_OUTSIDE || !own->strips || !next->strips)
    return lam_measure_clash(layout, item, place, other, false, clash);
  lam_transform a = padded_frame(own, place), b = padded_frame(next, &next->place);
  a.rotation = vec_rotate(a.rotation, own->strips->tilt);
  b.rotation = vec_rotate(b.rotation, next->strips->tilt);
  lam_transform a_in_b = transform_relative(a, b);
  float result[3];
  layout->measures++;
  LAM_DISPATCH(layout->width, lam_estimate)(own->strips, next->strips, &a_in_b, result);
  lam_vec2 push = vec_rotate(b.rotation, vec(result[1], result[2]));
  *clash = (lam_clash){other, result[0], {push.x, push.y}};
  double one = own->padded->radius, two = next->padded->radius;
  return result[0] > ESTIMATED_NOTHING * lam_min(one, two) * (one + two);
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
