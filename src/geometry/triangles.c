// Triangles for drawing a shape, by the one-pass sweep of Hertel and Mehlhorn. Collisions never use them.
//
// Each stretch of material on the sweep line is a strip. All that lies left of its chain has been covered. The chain
// runs from the start of its lower edge to that of its upper one, and bulges toward the line.
#include "geometry/combine.h"
#include "geometry/predicates.h"
#include "geometry/shape.h"
#include "geometry/sort.h"
#include "geometry/sweep_line.h"

enum { LOW, HIGH, END = -1 };

typedef struct knot {
  int point;
  int toward[2]; // The next knots toward the chain's low and high ends.
} knot;

// One for each slot of the line, which holds its lower edge, and the index of its upper one in `end`.
typedef struct strip {
  int ends[2], latest; // Knots.
  bool open[2];        // Whether an edge has ended at the present point.
} strip;

typedef struct triangulator {
  lam_heap heap;
  const lam_vec2 *points;
  int *next, *previous; // Edge i runs from point i to next[i].
  int *slot_of;         // For each edge on the line, its strip.
  lam_sweep_line line;
  LAM_ARRAY(strip) strips;
  LAM_ARRAY(knot) knots;
  lam_tagged_list leaving; // The far ends of the edges that start at the present point, tagged with those edges.
  int *corners, capacity, count;
} triangulator;

// Material is on an edge's left, so one that runs with the sweep has it above.
static int side_of(const triangulator *t, int edge) {
  return lam_point_precedes(t->points[edge], t->points[t->next[edge]]) ? LOW : HIGH;
}

// There is always room.
static int add_knot(triangulator *t, knot fresh) {
  t->knots.items[t->knots.count] = fresh;
  return t->knots.count++;
}

// Makes a point one end of a strip's chain, and covers all of the chain that it can see.
static void extend(triangulator *t, int slot, int side, int point) {
  strip *s = &t->strips.items[slot];
  knot *knots = t->knots.items;
  int end = s->ends[side];
  for (int inner; (inner = knots[end].toward[!side]) != END; end = inner) {
    int low = knots[side == LOW ? end : inner].point, high = knots[side == LOW ? inner : end].point;
    if (lam_orientation(t->points[low], t->points[point], t->points[high]) <= 0)
      break;
    if (t->count < t->capacity)
      memcpy(t->corners + 3 * (size_t)t->count++, (int[]){low, point, high}, sizeof(int[3]));
  }
  s->latest = s->ends[side] = knots[end].toward[side] = add_knot(t, (knot){point, {END, END}});
  knots[s->latest].toward[!side] = end;
}

// The highest strip whose lower edge passes under a point, or 0.
static int strip_under(const triangulator *t, lam_vec2 point) {
  const lam_slot *slots = t->line.slots.items;
  int found = 0;
  for (int slot = slots[0].child[1], above; slot; slot = slots[slot].child[above])
    if ((above = lam_orientation(slots[slot].edge.from, slots[slot].edge.to, point) > 0))
      found = slot;
  return found;
}

// Returns 0 if memory runs out.
static int add_strip(triangulator *t, int below, strip fresh) {
  int slot = lam_sweep_line_insert(&t->heap, &t->line, below);
  if (!slot || !lam_reserve(&t->heap, t->strips, t->line.slots.count))
    return 0;
  t->strips.count = t->line.slots.count;
  t->strips.items[slot] = fresh;
  return slot;
}

static bool is_on_line(const triangulator *t, int slot) {
  return slot && t->line.slots.items[slot].parent != LAM_FREE_SLOT;
}

static void end_edge(triangulator *t, int edge, int point) {
  int slot = t->slot_of[edge], side = side_of(t, edge);
  if (!is_on_line(t, slot))
    return;
  t->strips.items[slot].open[side] = true;
  if (t->strips.items[slot].open[!side])
    lam_sweep_line_remove(&t->line, slot);
  else
    extend(t, slot, side, point);
}

static void start_edge(triangulator *t, int edge, int slot) {
  int side = side_of(t, edge);
  t->slot_of[edge] = slot;
  t->strips.items[slot].open[side] = false;
  if (side == HIGH)
    t->line.slots.items[slot].edge.end = edge;
  else
    t->line.slots.items[slot].edge.from = t->points[edge], t->line.slots.items[slot].edge.to = t->points[t->next[edge]];
}

static void merge(triangulator *t, int lower, int upper) {
  strip *low = &t->strips.items[lower], *high = &t->strips.items[upper];
  int onward = t->knots.items[high->ends[LOW]].toward[HIGH];
  t->knots.items[low->ends[HIGH]].toward[HIGH] = onward;
  t->knots.items[onward].toward[LOW] = low->ends[HIGH];
  low->ends[HIGH] = high->ends[HIGH];
  start_edge(t, t->line.slots.items[upper].edge.end, lower);
  lam_sweep_line_remove(&t->line, upper);
}

// Parts a strip round a point inside it, and returns the upper half, or 0 if memory runs out.
static int split(triangulator *t, int lower, int point) {
  strip whole = t->strips.items[lower];
  knot *latest = &t->knots.items[whole.latest];
  int twin = add_knot(t, (knot){latest->point, {END, latest->toward[HIGH]}});
  int upper = add_strip(t, lower, (strip){.ends = {twin, latest->toward[HIGH] == END ? twin : whole.ends[HIGH]}});
  if (!upper)
    return 0;
  if (latest->toward[HIGH] != END)
    t->knots.items[latest->toward[HIGH]].toward[LOW] = twin;
  latest->toward[HIGH] = END;
  t->strips.items[lower].ends[HIGH] = whole.latest;
  start_edge(t, t->line.slots.items[lower].edge.end, upper);
  extend(t, lower, HIGH, point);
  extend(t, upper, LOW, point);
  return upper;
}

static bool leaves_below(const lam_tagged *a, const lam_tagged *b, const void *centre) {
  return lam_orientation(*(const lam_vec2 *)centre, a->point, b->point) > 0;
}

// Gives the edges that leave a point their strips, from the bottom up. The point is between `slot` and `above`.
static bool start_edges(triangulator *t, int point, int slot, int above) {
  int count = t->leaving.count;
  if (!lam_sort(&t->heap, &t->leaving, leaves_below, &t->points[point]))
    return false;
  const lam_tagged *edges = t->leaving.items;
  if (slot && side_of(t, edges[0].tag) == HIGH && !t->strips.items[slot].open[HIGH] && !(above = split(t, slot, point)))
    return false;
  for (int i = 0; i < count; i++) {
    if (side_of(t, edges[i].tag) == LOW && i + 1 < count) {
      int first = add_knot(t, (knot){point, {END, END}});
      if (!(slot = add_strip(t, slot, (strip){.ends = {first, first}, .latest = first})))
        return false;
    } else if (side_of(t, edges[i].tag) == LOW) {
      slot = above;
    }
    if (slot)
      start_edge(t, edges[i].tag, slot);
  }
  return true;
}

// Takes all the rings' points that are in one place.
static bool pass_point(triangulator *t, const lam_tagged *same, int count) {
  int point = same->tag;
  t->leaving.count = 0;
  if (!lam_reserve(&t->heap, t->knots, t->knots.count + 2 * count + 3))
    return false;
  for (int i = 0; i < 2 * count; i++) {
    int own = same[i / 2].tag, edge = i % 2 ? own : t->previous[own];
    lam_vec2 far = t->points[i % 2 ? t->next[own] : edge];
    if (lam_point_precedes(far, same->point))
      end_edge(t, edge, point);
    else if (!lam_push(&t->heap, t->leaving, (lam_tagged){far, edge}))
      return false;
  }
  int below = strip_under(t, same->point), above = t->line.slots.items[below].above;
  if (t->leaving.count)
    return start_edges(t, point, below, above);
  if (below && above && t->strips.items[below].open[HIGH])
    merge(t, below, above);
  return true;
}

static bool in_sweep_order(const lam_tagged *a, const lam_tagged *b, const void *context) {
  (void)context;
  return lam_point_precedes(a->point, b->point);
}

static bool sweep(triangulator *t, const lam_rings *rings, lam_tagged_list *order) {
  for (int ring = 0, first = 0; ring < rings->count; first += rings->sizes[ring++])
    for (int i = first, end = first + rings->sizes[ring]; i < end; i++) {
      t->next[i] = i + 1 < end ? i + 1 : first;
      t->previous[t->next[i]] = i;
      t->slot_of[i] = 0;
      order->items[order->count++] = (lam_tagged){t->points[i], i};
    }
  bool done = lam_sort(&t->heap, order, in_sweep_order, NULL) && lam_sweep_line_start(&t->heap, &t->line);
  for (int i = 0, end = 0; done && i < order->count; i = end) {
    while (end < order->count && lam_same_point(order->items[end].point, order->items[i].point))
      end++;
    done = pass_point(t, &order->items[i], end - i);
  }
  return done;
}

int lam_shape_most_triangles(const lam_shape *shape) {
  return shape ? lam_count_points(shape) + 2 * shape->rings.count - 4 : 0;
}

lam_status lam_shape_triangulate(const lam_shape *shape, int *corners, int capacity, int *count, lam_error *error) {
  if (count)
    *count = 0;
  if (!shape || !corners || !count)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the shape, the corners and the count must not be NULL");
  if (capacity < lam_shape_most_triangles(shape))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "there is room for %d triangles, and the shape may need %d", capacity,
                    lam_shape_most_triangles(shape));
  int points = lam_count_points(shape);
  triangulator t = {.heap.allocator = shape->heap.allocator, .points = shape->rings.points, .capacity = capacity};
  t.corners = corners;
  t.next = lam_allocate(&t.heap, (size_t)points, 3 * sizeof *t.next);
  lam_tagged_list order = {0};
  bool done = t.next && lam_reserve(&t.heap, order, points) && order.items;
  if (done) {
    t.previous = t.next + points;
    t.slot_of = t.previous + points;
    done = sweep(&t, &shape->rings, &order);
  }
  lam_release_all(&t.heap, t.next, order.items, t.line.slots.items, t.strips.items, t.knots.items, t.leaving.items);
  *count = done ? t.count : 0;
  return done ? LAM_OK : lam_fail(error, LAM_ERROR_MEMORY, "out of memory while making triangles");
}
