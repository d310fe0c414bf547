// Building the graph of edges from rings.
#include "geometry/graph.h"

// Exact signs need products that do not underflow.
static double flush_tiny(double x) { return x != 0 && fabs(x) < 1e-60 ? 0 : x; }

static bool add_operand(lam_graph *graph, lam_operand operand, int which) {
  int total = graph->vertices.count;
  for (int ring = 0; ring < operand.count; ring++)
    total += operand.sizes[ring];
  if (!lam_reserve(graph->heap, graph->vertices, total) || !lam_reserve(graph->heap, graph->edges, total))
    return false;
  for (int ring = 0, source = 0; ring < operand.count; ring++) {
    int first = graph->vertices.count, size = operand.sizes[ring];
    for (int i = 0; i < size; i++, source++) {
      lam_vec2 point = operand.points[source];
      lam_graph_edge edge = {.from = first + i, .to = i + 1 < size ? first + i + 1 : first, .source = source};
      edge.weight[which] = 1;
      graph->vertices.items[graph->vertices.count++] = vec(flush_tiny(point.x), flush_tiny(point.y));
      graph->edges.items[graph->edges.count++] = edge;
    }
  }
  return true;
}

bool lam_graph_load(lam_graph *graph, lam_operand first, lam_operand second) {
  return add_operand(graph, first, 0) && add_operand(graph, second, 1) && lam_graph_renumber(graph);
}

static bool vertex_precedes(const lam_tagged *a, const lam_tagged *b, const void *context) {
  (void)context;
  return lam_point_precedes(a->point, b->point);
}

static bool rank_vertices(lam_graph *graph, int *ranks) {
  lam_tagged_list order = {0};
  bool done = lam_reserve(graph->heap, order, graph->vertices.count);
  for (int i = 0; done && i < graph->vertices.count; i++)
    order.items[order.count++] = (lam_tagged){graph->vertices.items[i], i};
  done = done && lam_sort(graph->heap, &order, vertex_precedes, NULL);
  graph->vertices.count = 0;
  for (int i = 0; done && i < order.count; i++) {
    if (i == 0 || !lam_same_point(order.items[i].point, order.items[i - 1].point))
      graph->vertices.items[graph->vertices.count++] = order.items[i].point;
    ranks[order.items[i].tag] = graph->vertices.count - 1;
  }
  lam_release_array(graph->heap, order);
  return done;
}

bool lam_graph_renumber(lam_graph *graph) {
  int *ranks = lam_allocate(graph->heap, (size_t)graph->vertices.count, sizeof *ranks);
  bool done = ranks && rank_vertices(graph, ranks);
  int count = 0;
  for (int i = 0; done && i < graph->edges.count; i++) {
    lam_graph_edge edge = graph->edges.items[i];
    int from = ranks[edge.from], to = ranks[edge.to], sign = from < to ? 1 : -1;
    if (from != to)
      graph->edges.items[count++] = (lam_graph_edge){.from = from < to ? from : to,
                                                     .to = from < to ? to : from,
                                                     .weight = {sign * edge.weight[0], sign * edge.weight[1]},
                                                     .source = edge.source};
  }
  graph->edges.count = count;
  lam_release(graph->heap, ranks);
  return done;
}

void lam_graph_release(lam_graph *graph) {
  lam_release_array(graph->heap, graph->vertices);
  lam_release_array(graph->heap, graph->edges);
  lam_release_array(graph->heap, graph->crossings);
  lam_release_array(graph->heap, graph->overlaps);
}
