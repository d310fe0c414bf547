// The sweep of Bentley and Ottmann, arranged so that rounding cannot break it.
//
// Whether two neighbours must swap is decided exactly, by their order where the first of them ends, so a pair swaps at
// most once. Only the moment of the swap is rounded. That can hide a crossing from this sweep, but never the first.
#include "geometry/graph.h"
#include "geometry/predicates.h"
#include "geometry/sweep_line.h"

enum {
  LONG_LINE = 256, // With fewer slots than this, the tree is in the cache and hints save nothing.
  HINT_REACH = 16, // How far along a ring to look for a hint,
  HINT_STEPS = 6   // and how far along the line to walk from it.
};

typedef struct swap {
  lam_vec2 point;
  int lower, upper;
} swap;

// What the sweep keeps beside each edge that it has placed on the line.
typedef struct placement {
  int slot;          // 0 once the line has passed it.
  int next_arriving; // Another edge with the same end.
  int source;
} placement;

// The heads of two lists.
typedef struct junction {
  int leaving, arriving;
} junction;

typedef struct sweep {
  lam_graph *graph;
  lam_heap *heap;
  const lam_vec2 *vertices;
  lam_graph_edges waiting; // Edges that the line has not reached, linked through `below`.
  LAM_ARRAY(placement) placements;
  junction *junctions;
  int *hints; // For each edge of the operands, the slot that a part of it was put in, until that part ends.
  int hint_count;
  lam_sweep_line line;
  LAM_ARRAY(swap) swaps; // A binary heap, with the earliest first.
  lam_tagged_list fan;   // The waiting edges that leave this vertex, and their ends.
} sweep;

static lam_slot *slot_at(const sweep *s, int slot) { return &s->line.slots.items[slot]; }
static lam_held_edge *edge_in(const sweep *s, int slot) { return &slot_at(s, slot)->edge; }

// 1 if the point is above the edge's line, -1 if it is below.
static inline int side_of(const lam_held_edge *edge, lam_vec2 point) {
  return lam_orientation(edge->from, edge->to, point);
}

static inline bool meets(const sweep *s, int slot, int vertex) {
  return slot && (edge_in(s, slot)->end == vertex || side_of(edge_in(s, slot), s->vertices[vertex]) == 0);
}

static bool push_swap(sweep *s, swap added) {
  if (!lam_reserve(s->heap, s->swaps, s->swaps.count + 1))
    return false;
  swap *swaps = s->swaps.items;
  int place = s->swaps.count++;
  for (; place > 0 && lam_point_precedes(added.point, swaps[(place - 1) / 2].point); place = (place - 1) / 2)
    swaps[place] = swaps[(place - 1) / 2];
  swaps[place] = added;
  return true;
}

static swap pop_swap(sweep *s) {
  swap *swaps = s->swaps.items, first = swaps[0], last = swaps[--s->swaps.count];
  int place = 0;
  for (int child = 1; child < s->swaps.count; place = child, child = 2 * child + 1) {
    child += child + 1 < s->swaps.count && lam_point_precedes(swaps[child + 1].point, swaps[child].point);
    if (!lam_point_precedes(swaps[child].point, last.point))
      break;
    swaps[place] = swaps[child];
  }
  swaps[place] = last;
  return first;
}

static bool must_swap(const lam_held_edge *lower, const lam_held_edge *upper) {
  if (lower->end == upper->end)
    return side_of(lower, upper->from) < 0;
  return lower->end < upper->end ? side_of(upper, lower->to) > 0 : side_of(lower, upper->to) < 0;
}

// Plans the swap of a slot's edge with the one above, if they need one.
static bool check_neighbours(sweep *s, int slot) {
  int above = slot_at(s, slot)->above;
  if (!slot || !above || !must_swap(edge_in(s, slot), edge_in(s, above)))
    return true;
  lam_edge_pair pair = {edge_in(s, slot)->index, edge_in(s, above)->index};
  lam_held_edge a = *edge_in(s, slot), b = *edge_in(s, above);
  lam_vec2 point, end = a.end < b.end ? a.to : b.to;
  // Edges that are out of order without crossing were misplaced, and swap at once.
  if (!lam_find_crossing((lam_segment){a.from, a.to}, (lam_segment){b.from, b.to}, &point))
    point = s->vertices[0];
  // All was exact up to the first crossing, so that one is listed whatever becomes of its swap.
  if (s->graph->crossings.count == 0 && !lam_push(s->heap, s->graph->crossings, pair))
    return false;
  return push_swap(s, (swap){lam_point_precedes(end, point) ? end : point, pair.first, pair.second});
}

static bool swap_up_to(sweep *s, int vertex, int crossing_limit) {
  while (s->swaps.count > 0 && !lam_point_precedes(s->vertices[vertex], s->swaps.items[0].point) &&
         s->graph->crossings.count <= crossing_limit) {
    swap due = pop_swap(s);
    int lower = s->placements.items[due.lower].slot, upper = s->placements.items[due.upper].slot;
    if (!lower || !upper || slot_at(s, lower)->above != upper)
      continue;
    lam_held_edge rising = *edge_in(s, lower);
    *edge_in(s, lower) = *edge_in(s, upper);
    *edge_in(s, upper) = rising;
    s->placements.items[due.lower].slot = upper;
    s->placements.items[due.upper].slot = lower;
    if (!lam_push(s->heap, s->graph->crossings, (lam_edge_pair){due.lower, due.upper}) ||
        !check_neighbours(s, slot_at(s, lower)->below) || !check_neighbours(s, upper))
      return false;
  }
  return true;
}

static void wait_at(sweep *s, int edge, int vertex) {
  s->waiting.items[edge].from = vertex;
  s->waiting.items[edge].below = s->junctions[vertex].leaving;
  s->junctions[vertex].leaving = edge;
}

// A slot that is likely to be near the vertex: that of an edge which comes shortly before or after it in its ring.
static int find_hint(const sweep *s, int vertex) {
  int edge = s->junctions[vertex].leaving;
  if (edge == LAM_NO_EDGE || s->line.slots.count < LONG_LINE)
    return 0;
  int source = s->waiting.items[edge].source;
  for (int i = 1; i <= HINT_REACH; i++) {
    if (source >= i && s->hints[source - i])
      return s->hints[source - i];
    if (source + i < s->hint_count && s->hints[source + i])
      return s->hints[source + i];
  }
  return 0;
}

// A jagged outline puts a good share of its edges on the line at once, and a search of the tree then misses the cache
// at most levels. This is 0 if the floor is not near the hint.
static int find_floor_nearby(const sweep *s, int vertex) {
  int slot = find_hint(s, vertex);
  if (!slot || slot_at(s, slot)->parent == LAM_FREE_SLOT)
    return 0;
  bool rising = side_of(edge_in(s, slot), s->vertices[vertex]) > 0;
  for (int i = 0; i < HINT_STEPS; i++) {
    int next = rising ? slot_at(s, slot)->above : slot_at(s, slot)->below;
    if (!next || (side_of(edge_in(s, next), s->vertices[vertex]) > 0) != rising)
      return rising ? slot : next;
    slot = next;
  }
  return 0;
}

// The highest slot whose edge passes below the vertex, or 0.
static int find_floor(const sweep *s, int vertex) {
  int slot = 0;
  for (int edge = s->junctions[vertex].arriving; edge != LAM_NO_EDGE && !slot;) {
    slot = s->placements.items[edge].slot;
    edge = s->placements.items[edge].next_arriving;
  }
  if (slot) {
    do
      slot = slot_at(s, slot)->below;
    while (meets(s, slot, vertex));
    return slot;
  }
  slot = find_floor_nearby(s, vertex);
  if (slot)
    return slot;
  for (int node = slot_at(s, 0)->child[1]; node;) {
    bool above = side_of(edge_in(s, node), s->vertices[vertex]) > 0;
    slot = above ? node : slot;
    node = slot_at(s, node)->child[above];
  }
  return slot;
}

static void retire(sweep *s, int edge) {
  s->placements.items[edge].slot = 0;
  s->hints[s->placements.items[edge].source] = 0;
}

// Ends the edges above the floor that meet the vertex, and counts their slots. The rest of each waits as a new edge.
static bool end_edges(sweep *s, int vertex, int floor, int *vacant) {
  for (int slot = slot_at(s, floor)->above; meets(s, slot, vertex); slot = slot_at(s, slot)->above) {
    if (edge_in(s, slot)->end != vertex) {
      lam_graph_edge *edge = &s->graph->edges.items[edge_in(s, slot)->index];
      if (!lam_push(s->heap, s->waiting, *edge))
        return false;
      wait_at(s, s->waiting.count - 1, vertex);
      edge->to = vertex;
    }
    retire(s, edge_in(s, slot)->index);
    ++*vacant;
  }
  return true;
}

// Edges that end here, but that disorder has parted from the others.
static bool remove_strays(sweep *s, int vertex) {
  for (int edge = s->junctions[vertex].arriving; edge != LAM_NO_EDGE; edge = s->placements.items[edge].next_arriving) {
    int slot = s->placements.items[edge].slot;
    if (!slot)
      continue;
    int below = slot_at(s, slot)->below;
    retire(s, edge);
    lam_sweep_line_remove(&s->line, slot);
    if (!check_neighbours(s, below))
      return false;
  }
  return true;
}

// From the bottom up, and the shorter first.
static bool leaves_lower(const lam_tagged *a, const lam_tagged *b, const void *origin) {
  int turn = lam_orientation(*(const lam_vec2 *)origin, a->point, b->point);
  return turn != 0 ? turn > 0 : lam_point_precedes(a->point, b->point);
}

static bool has_weight(const lam_graph_edge *edge) { return edge->weight[0] != 0 || edge->weight[1] != 0; }

// Sorts the edges that leave the vertex. Of those that run together the shortest takes the weight of all, and the
// others wait further on.
static bool gather_fan(sweep *s, int vertex) {
  s->fan.count = 0;
  for (int edge = s->junctions[vertex].leaving; edge != LAM_NO_EDGE; edge = s->waiting.items[edge].below)
    if (has_weight(&s->waiting.items[edge]) &&
        !lam_push(s->heap, s->fan, (lam_tagged){s->vertices[s->waiting.items[edge].to], edge}))
      return false;
  if (!lam_sort(s->heap, &s->fan, leaves_lower, &s->vertices[vertex]))
    return false;
  for (int i = s->fan.count - 1; i > 0; i--) {
    lam_tagged *fan = s->fan.items;
    lam_graph_edge *shorter = &s->waiting.items[fan[i - 1].tag], *longer = &s->waiting.items[fan[i].tag];
    if (lam_orientation(s->vertices[vertex], fan[i - 1].point, fan[i].point) != 0)
      continue;
    shorter->weight[0] += longer->weight[0];
    shorter->weight[1] += longer->weight[1];
    if (longer->to != shorter->to)
      wait_at(s, fan[i].tag, shorter->to);
    fan[i].tag = LAM_NO_EDGE;
    if (!lam_push(s->heap, s->graph->overlaps, vertex))
      return false;
  }
  return true;
}

static bool place_edge(sweep *s, lam_graph_edge edge, int slot) {
  int index = s->graph->edges.count;
  edge.below = edge_in(s, slot_at(s, slot)->below)->index;
  for (int operand = 0; operand < 2; operand++)
    edge.winding[operand] =
        edge.weight[operand] + (edge.below == LAM_NO_EDGE ? 0 : s->graph->edges.items[edge.below].winding[operand]);
  placement placed = {slot, s->junctions[edge.to].arriving, edge.source};
  s->hints[edge.source] = slot;
  s->junctions[edge.to].arriving = index;
  *edge_in(s, slot) = (lam_held_edge){s->vertices[edge.from], s->vertices[edge.to], index, edge.to};
  return lam_push(s->heap, s->graph->edges, edge) && lam_push(s->heap, s->placements, placed);
}

static bool pass_vertex(sweep *s, int vertex) {
  int floor = find_floor(s, vertex), top = floor, vacant = 0;
  if (!end_edges(s, vertex, floor, &vacant) || !gather_fan(s, vertex))
    return false;
  // Most vertices end one edge and start one, which takes over its slot and leaves the tree alone.
  for (int i = 0; i < s->fan.count; i++) {
    int edge = s->fan.items[i].tag;
    if (edge == LAM_NO_EDGE || !has_weight(&s->waiting.items[edge]))
      continue;
    top = vacant-- > 0 ? slot_at(s, top)->above : lam_sweep_line_insert(s->heap, &s->line, top);
    if (!top || !place_edge(s, s->waiting.items[edge], top))
      return false;
  }
  for (; vacant > 0; vacant--)
    lam_sweep_line_remove(&s->line, slot_at(s, top)->above);
  return check_neighbours(s, floor) && (top == floor || check_neighbours(s, top)) && remove_strays(s, vertex);
}

// What a vertex needs is scattered, and each link to it is known only once the one before has loaded. So each is asked
// for in turn, some vertices ahead. It is forced inline because gcc drops a call whose only effects are prefetches.
__attribute__((always_inline)) static inline void look_ahead(const sweep *s, int vertex) {
  const int lead = 4;
  if (s->line.slots.count < LONG_LINE || vertex + 3 * lead >= s->graph->vertices.count)
    return;
  junction third = s->junctions[vertex + 3 * lead], second = s->junctions[vertex + 2 * lead];
  if (third.leaving != LAM_NO_EDGE)
    __builtin_prefetch(&s->waiting.items[third.leaving]);
  if (third.arriving != LAM_NO_EDGE)
    __builtin_prefetch(&s->placements.items[third.arriving]);
  if (second.leaving != LAM_NO_EDGE) {
    const lam_graph_edge *edge = &s->waiting.items[second.leaving];
    __builtin_prefetch(&s->vertices[edge->to]);
    __builtin_prefetch(&s->junctions[edge->to]);
    __builtin_prefetch(&s->hints[edge->source]);
  }
  if (second.arriving != LAM_NO_EDGE) {
    __builtin_prefetch(slot_at(s, s->placements.items[second.arriving].slot));
    __builtin_prefetch(&s->hints[s->placements.items[second.arriving].source]);
  }
  junction first = s->junctions[vertex + lead];
  if (first.arriving != LAM_NO_EDGE) {
    const lam_slot *slot = slot_at(s, s->placements.items[first.arriving].slot);
    __builtin_prefetch(slot_at(s, slot->below));
    __builtin_prefetch(slot_at(s, slot->above));
    __builtin_prefetch(slot_at(s, slot->parent == LAM_FREE_SLOT ? 0 : slot->parent));
  } else if (first.leaving != LAM_NO_EDGE) {
    const lam_graph_edge *edge = &s->waiting.items[first.leaving];
    if (edge->below != LAM_NO_EDGE) {
      __builtin_prefetch(&s->vertices[s->waiting.items[edge->below].to]);
      __builtin_prefetch(&s->junctions[s->waiting.items[edge->below].to]);
    }
    __builtin_prefetch(slot_at(s, find_hint(s, vertex + lead)));
  }
}

static bool start_hints(sweep *s) {
  for (int edge = 0; edge < s->waiting.count; edge++)
    if (s->waiting.items[edge].source >= s->hint_count)
      s->hint_count = s->waiting.items[edge].source + 1;
  s->hints = lam_allocate(s->heap, (size_t)s->hint_count, sizeof *s->hints);
  if (s->hints)
    memset(s->hints, 0, (size_t)s->hint_count * sizeof *s->hints);
  return s->hints != NULL;
}

static bool run(sweep *s, int crossing_limit) {
  lam_graph *graph = s->graph;
  s->junctions = lam_allocate(s->heap, (size_t)graph->vertices.count, sizeof *s->junctions);
  if (!s->junctions || !start_hints(s) || !lam_sweep_line_start(s->heap, &s->line) ||
      !lam_reserve(s->heap, graph->edges, s->waiting.count) || !lam_reserve(s->heap, s->placements, s->waiting.count))
    return false;
  for (int vertex = 0; vertex < graph->vertices.count; vertex++)
    s->junctions[vertex] = (junction){LAM_NO_EDGE, LAM_NO_EDGE};
  for (int edge = 0; edge < s->waiting.count; edge++)
    wait_at(s, edge, s->waiting.items[edge].from);
  for (int vertex = 0; vertex < graph->vertices.count && graph->crossings.count <= crossing_limit; vertex++) {
    look_ahead(s, vertex);
    if (!swap_up_to(s, vertex, crossing_limit) || !pass_vertex(s, vertex))
      return false;
  }
  return true;
}

bool lam_graph_sweep(lam_graph *graph, int crossing_limit) {
  sweep s = {.graph = graph, .heap = graph->heap, .vertices = graph->vertices.items, .waiting = graph->edges};
  graph->edges = (lam_graph_edges){0};
  graph->crossings.count = graph->overlaps.count = 0;
  bool done = run(&s, crossing_limit);
  lam_release_array(s.heap, s.waiting);
  lam_release_array(s.heap, s.placements);
  lam_release(s.heap, s.junctions);
  lam_release(s.heap, s.hints);
  lam_release_array(s.heap, s.line.slots);
  lam_release_array(s.heap, s.swaps);
  lam_release_array(s.heap, s.fan);
  return done;
}
