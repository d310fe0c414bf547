// Cutting edges where they cross: the only step that rounds.
//
// An edge is cut only at points inside its box, taken in an order that never turns back. So the length of all edges,
// measured along the axes in steps from one double to the next, never grows, while cutting makes more of them. That
// cannot go on for ever. Using a vertex that is near, in place of a new one, is what makes it end in a few rounds.
#include "geometry/graph.h"
#include "geometry/predicates.h"

static lam_segment segment_of(const lam_graph *graph, int edge) {
  return (lam_segment){graph->vertices.items[graph->edges.items[edge].from],
                       graph->vertices.items[graph->edges.items[edge].to]};
}

static lam_vec2 clamp_to_box(lam_segment s, lam_vec2 point) {
  return vec(lam_clamp(point.x, s.from.x, s.to.x),
             lam_clamp(point.y, lam_min(s.from.y, s.to.y), lam_max(s.from.y, s.to.y)));
}

static bool box_holds(lam_segment s, lam_vec2 point) { return lam_same_point(clamp_to_box(s, point), point); }

static bool straddles(lam_segment s, lam_segment line) {
  return lam_orientation(line.from, line.to, s.from) * lam_orientation(line.from, line.to, s.to) < 0;
}

bool lam_find_crossing(lam_segment a, lam_segment b, lam_vec2 *point) {
  if (!straddles(a, b) || !straddles(b, a))
    return false;
  // With both heights good to the last few bits, the point is too, however small the angle.
  double start = lam_filtered_turn(b.from, b.to, a.from, 0x1p-4), end = lam_filtered_turn(b.from, b.to, a.to, 0x1p-4);
  *point = clamp_to_box(a, clamp_to_box(b, vec_lerp(a.from, a.to, start / (start - end))));
  return true;
}

// Moves `point` to an end of `s`, if that is nearer to `other` than `*gap`.
static void snap_to_ends(lam_segment s, lam_segment other, double *gap, lam_vec2 *point) {
  for (int i = 0; i < 2; i++) {
    lam_vec2 end = i ? s.to : s.from;
    if (!box_holds(other, end))
      continue;
    double distance = fabs(lam_turn(other.from, other.to, end)) / vec_length(vec_sub(other.to, other.from));
    if (distance < *gap) {
      *gap = distance;
      *point = end;
    }
  }
}

static bool add_cut(const lam_graph *graph, lam_tagged_list *cuts, int edge, lam_vec2 point) {
  lam_segment s = segment_of(graph, edge);
  return lam_same_point(point, s.from) || lam_same_point(point, s.to) ||
         lam_push(graph->heap, *cuts, (lam_tagged){point, edge});
}

static bool list_cuts(const lam_graph *graph, double grid, lam_tagged_list *cuts) {
  for (int i = 0; i < graph->crossings.count; i++) {
    lam_edge_pair pair = graph->crossings.items[i];
    lam_segment a = segment_of(graph, pair.first), b = segment_of(graph, pair.second);
    lam_vec2 point;
    if (!lam_find_crossing(a, b, &point))
      continue;
    // The grid makes one point of the crossings of many edges that all but meet. The boxes keep level edges level.
    point = clamp_to_box(a, clamp_to_box(b, vec(rint(point.x / grid) * grid + 0.0, rint(point.y / grid) * grid + 0.0)));
    double gap = grid;
    snap_to_ends(a, b, &gap, &point);
    snap_to_ends(b, a, &gap, &point);
    if (!add_cut(graph, cuts, pair.first, point) || !add_cut(graph, cuts, pair.second, point))
      return false;
  }
  return true;
}

// By edge, then along it.
static bool cut_precedes(const lam_tagged *a, const lam_tagged *b, const void *graph) {
  if (a->tag != b->tag)
    return a->tag < b->tag;
  lam_segment s = segment_of(graph, a->tag);
  double rise = s.to.y - s.from.y, across = b->point.x - a->point.x;
  double up = rise < 0 ? a->point.y - b->point.y : b->point.y - a->point.y;
  bool steep = fabs(rise) > s.to.x - s.from.x;
  double major = steep ? up : across, minor = steep ? across : up;
  return major != 0 ? major > 0 : minor > 0;
}

static bool apply_cuts(lam_graph *graph, const lam_tagged_list *cuts) {
  if (!lam_reserve(graph->heap, graph->vertices, graph->vertices.count + cuts->count) ||
      !lam_reserve(graph->heap, graph->edges, graph->edges.count + cuts->count))
    return false;
  for (int i = 0; i < cuts->count; i++) {
    lam_tagged cut = cuts->items[i];
    lam_segment rest = segment_of(graph, cut.tag);
    if (lam_same_point(cut.point, rest.from) || !box_holds(rest, cut.point))
      continue;
    lam_graph_edge *edge = &graph->edges.items[cut.tag], piece = *edge;
    piece.to = edge->from = graph->vertices.count++;
    graph->vertices.items[piece.to] = cut.point;
    graph->edges.items[graph->edges.count++] = piece;
  }
  return true;
}

bool lam_graph_cut(lam_graph *graph, double grid) {
  lam_tagged_list cuts = {0};
  bool done =
      list_cuts(graph, grid, &cuts) && lam_sort(graph->heap, &cuts, cut_precedes, graph) && apply_cuts(graph, &cuts);
  lam_release_array(graph->heap, cuts);
  return done && lam_graph_renumber(graph);
}
