// Linking the edges between material and space into rings.
#include "geometry/graph.h"
#include "geometry/predicates.h"

enum { UNTRACED = -1, DROPPED = -2 };

typedef struct corner {
  int leaving; // An edge that leaves the vertex; then, while loops are parted, its place on the path.
  int count;   // Of the edges that leave it.
} corner;

typedef struct tracer {
  const lam_graph *graph;
  const int8_t *sides;
  corner *corners;
  int *next;  // For each edge on a ring, the one that follows.
  int *path;  // Edges walked and not yet closed into a loop.
  int *owner; // For each edge, the outer ring of the piece that it borders or lies in, UNTRACED or DROPPED.
} tracer;

// Rings run with the material on their left.
static int tail_of(const tracer *t, int edge) {
  return t->sides[edge] > 0 ? t->graph->edges.items[edge].from : t->graph->edges.items[edge].to;
}
static int head_of(const tracer *t, int edge) {
  return t->sides[edge] > 0 ? t->graph->edges.items[edge].to : t->graph->edges.items[edge].from;
}
static lam_vec2 point_at(const tracer *t, int vertex) { return t->graph->vertices.items[vertex]; }

// A spoke is an edge seen from a vertex where rings touch. It has the edge's other end, and a tag that is the edge if
// that leaves the vertex, or ~edge if it arrives.
static int hub_of(const tracer *t, const lam_tagged *spoke) {
  return spoke->tag >= 0 ? tail_of(t, spoke->tag) : head_of(t, ~spoke->tag);
}

// By vertex, then clockwise about it.
static bool spoke_precedes(const lam_tagged *a, const lam_tagged *b, const void *context) {
  int hub = hub_of(context, a), other = hub_of(context, b);
  if (hub != other)
    return hub < other;
  lam_vec2 centre = point_at(context, hub);
  bool behind = lam_point_precedes(a->point, centre);
  return behind != lam_point_precedes(b->point, centre) ? behind : lam_orientation(centre, a->point, b->point) < 0;
}

// Where rings touch, the sharpest left turn stays beside the same material, so pieces that only touch stay separate.
static void link_spokes(tracer *t, const lam_tagged_list *spokes) {
  for (int i = 0, first = 0; i < spokes->count; i++) {
    const lam_tagged *spoke = &spokes->items[i];
    bool last = i + 1 == spokes->count || hub_of(t, spoke + 1) != hub_of(t, spoke);
    if (spoke->tag < 0)
      t->next[~spoke->tag] = spokes->items[last ? first : i + 1].tag;
    if (last)
      first = i + 1;
  }
}

// A walk that comes back to a vertex has gone round a hole that touches, which becomes a ring of its own.
static void part_loops(tracer *t) {
  const int walked = 1; // The owners are not needed yet, so they hold this mark.
  for (int vertex = 0; vertex < t->graph->vertices.count; vertex++)
    t->corners[vertex].leaving = LAM_NO_EDGE;
  memset(t->owner, 0, (size_t)t->graph->edges.count * sizeof *t->owner);
  for (int first = 0; first < t->graph->edges.count; first++)
    for (int edge = first, length = 0; t->sides[edge] && t->owner[edge] != walked;) {
      t->owner[edge] = walked;
      t->corners[tail_of(t, edge)].leaving = length;
      t->path[length++] = edge;
      int following = t->next[edge], place = t->corners[head_of(t, edge)].leaving;
      if (place != LAM_NO_EDGE) {
        t->next[edge] = t->path[place];
        while (length > place)
          t->corners[tail_of(t, t->path[--length])].leaving = LAM_NO_EDGE;
        if (length > 0)
          t->next[t->path[length - 1]] = following;
      }
      edge = following;
    }
}

static bool link_edges(tracer *t) {
  lam_heap *heap = t->graph->heap;
  int count = t->graph->edges.count;
  memset(t->corners, 0, (size_t)t->graph->vertices.count * sizeof *t->corners);
  for (int edge = 0; edge < count; edge++)
    if (t->sides[edge]) {
      t->corners[tail_of(t, edge)].leaving = edge;
      t->corners[tail_of(t, edge)].count++;
    }
  lam_tagged_list spokes = {0};
  bool done = true;
  for (int edge = 0; done && edge < count; edge++) {
    if (!t->sides[edge])
      continue;
    int tail = tail_of(t, edge), head = head_of(t, edge);
    t->next[edge] = t->corners[head].leaving;
    done = (t->corners[tail].count == 1 || lam_push(heap, spokes, (lam_tagged){point_at(t, head), edge})) &&
           (t->corners[head].count == 1 || lam_push(heap, spokes, (lam_tagged){point_at(t, tail), ~edge}));
  }
  done = done && lam_sort(heap, &spokes, spoke_precedes, t);
  if (done)
    link_spokes(t, &spokes);
  bool touching = spokes.count > 0;
  lam_release_array(heap, spokes);
  if (done && touching)
    part_loops(t);
  return done;
}

// Appends the ring's points, less those in the middle of a straight run. A point of contact stays even there, so that
// the rings still touch exactly when they are moved and rounded.
static bool copy_ring(const tracer *t, int first, lam_region *result) {
  // The ring starts at its lowest vertex, which is always a corner.
  int start = t->sides[first] > 0 ? first : t->next[first];
  lam_vec2 before = point_at(t, tail_of(t, start));
  for (int edge = start, walked = 0; !walked || edge != start; edge = t->next[edge], walked++) {
    int tail = tail_of(t, edge);
    lam_vec2 point = point_at(t, tail);
    bool needed =
        !walked || t->corners[tail].count > 1 || lam_orientation(before, point, point_at(t, head_of(t, edge)));
    if (needed && !lam_push(t->graph->heap, result->points, point))
      return false;
    before = point;
  }
  return true;
}

// Edges are in the sweep's order, so a ring is first met at the lower edge from its leftmost vertex. It is a hole if
// the material is below that edge, and then it belongs to the same piece as the next edge down.
static bool collect_rings(tracer *t, double sliver, lam_region *result) {
  const lam_graph *graph = t->graph;
  for (int edge = 0; edge < graph->edges.count; edge++)
    t->owner[edge] = UNTRACED;
  for (int first = 0; first < graph->edges.count; first++) {
    if (t->owner[first] != UNTRACED)
      continue;
    int below = graph->edges.items[first].below;
    int owner = t->sides[first] > 0 ? result->sizes.count : below == LAM_NO_EDGE ? DROPPED : t->owner[below];
    t->owner[first] = owner;
    if (!t->sides[first])
      continue;
    int start = result->points.count;
    if (!copy_ring(t, first, result))
      return false;
    int size = result->points.count - start;
    if (owner == DROPPED || lam_thickness(lam_ring_mass(result->points.items + start, size, vec(0, 0))) <= sliver) {
      result->points.count = start;
      owner = t->sides[first] > 0 ? DROPPED : owner;
    } else if (!lam_push(graph->heap, result->sizes, size) || !lam_push(graph->heap, result->owners, owner)) {
      return false;
    }
    t->owner[first] = owner;
    for (int edge = t->next[first]; edge != first; edge = t->next[edge])
      t->owner[edge] = owner;
  }
  return true;
}

bool lam_graph_trace(const lam_graph *graph, const int8_t *sides, double sliver, lam_region *result) {
  size_t count = (size_t)graph->edges.count;
  int *block = lam_allocate(graph->heap, count, 3 * sizeof *block);
  corner *corners = lam_allocate(graph->heap, (size_t)graph->vertices.count, sizeof *corners);
  bool done = block && corners;
  if (done) {
    tracer t = {graph, sides, corners, block, block + count, block + 2 * count};
    done = link_edges(&t) && collect_rings(&t, sliver, result);
  }
  lam_release(graph->heap, block);
  lam_release(graph->heap, corners);
  return done;
}
