// The rounds of a boolean operation.
#include "geometry/combine.h"

#include "geometry/graph.h"

enum {
  GRID_BITS = 44,     // Crossings are rounded to this many bits of the input's size,
  PATIENT_ROUNDS = 4, // and to one fewer in each round after these, which dissolves knots of nearly equal edges.
  MAX_ROUNDS = 32
};

static double power_of_two_below(double x) {
  int exponent;
  frexp(x, &exponent);
  return x > 0 ? ldexp(0.5, exponent) : 0;
}

// Never finer than the doubles are at the farthest vertex.
static double choose_grid(const lam_graph *graph) {
  lam_bounds bounds = lam_points_bounds(graph->vertices.items, graph->vertices.count);
  double reach = lam_max(lam_max(-bounds.lower.x, -bounds.lower.y), lam_max(bounds.upper.x, bounds.upper.y));
  return power_of_two_below(lam_max(ldexp(lam_bounds_size(bounds), -GRID_BITS), 0x1p-52 * reach));
}

static lam_status untangle(lam_graph *graph, double grid, int crossing_limit, lam_error *error) {
  for (int round = 0; round < MAX_ROUNDS; round++) {
    if (!lam_graph_sweep(graph, crossing_limit))
      return lam_geometry_out_of_memory(error);
    if (graph->crossings.count == 0)
      return LAM_OK;
    // Later rounds only mend what rounding did, and have a limit of the same size to themselves.
    if (graph->crossings.count > crossing_limit)
      return lam_fail(error, LAM_ERROR_LIMIT, "the rings cross more often than the limit of %d times", crossing_limit);
    if (round >= PATIENT_ROUNDS)
      grid *= 2;
    if (!lam_graph_cut(graph, grid))
      return lam_geometry_out_of_memory(error);
  }
  return lam_fail(error, LAM_ERROR_LIMIT, "the rings still cross after the limit of %d rounds of repair", MAX_ROUNDS);
}

static bool is_filled(lam_winding_rule rule, int winding) {
  return rule == LAM_WIND_ODD ? winding % 2 != 0 : rule == LAM_WIND_NONZERO ? winding != 0 : winding > 0;
}

static bool is_material(lam_operation operation, bool first, bool second) {
  return operation == LAM_UNION ? first || second : first && second == (operation == LAM_INTERSECTION);
}

static bool extract(const lam_graph *graph, lam_winding_rule first, lam_operation operation, lam_winding_rule second,
                    double sliver, lam_region *result) {
  int8_t *sides = lam_allocate(graph->heap, (size_t)graph->edges.count, sizeof *sides);
  if (!sides)
    return false;
  for (int i = 0; i < graph->edges.count; i++) {
    const int *winding = graph->edges.items[i].winding, *weight = graph->edges.items[i].weight;
    bool above = is_material(operation, is_filled(first, winding[0]), is_filled(second, winding[1]));
    bool below =
        is_material(operation, is_filled(first, winding[0] - weight[0]), is_filled(second, winding[1] - weight[1]));
    sides[i] = (int8_t)(above - below);
  }
  bool done = lam_graph_trace(graph, sides, sliver, result);
  lam_release(graph->heap, sides);
  return done;
}

lam_status lam_combine(lam_heap *heap, lam_operand first, lam_operation operation, lam_operand second,
                       int crossing_limit, lam_region *result, lam_error *error) {
  lam_graph graph = {.heap = heap};
  lam_status status = lam_graph_load(&graph, first, second) ? LAM_OK : lam_geometry_out_of_memory(error);
  if (status == LAM_OK && graph.edges.count > 0) {
    double grid = choose_grid(&graph);
    status = untangle(&graph, grid, crossing_limit, error);
    if (status == LAM_OK && !extract(&graph, first.rule, operation, second.rule, 2 * grid, result))
      status = lam_geometry_out_of_memory(error);
  }
  lam_graph_release(&graph);
  if (status != LAM_OK)
    lam_region_release(heap, result);
  return status;
}
