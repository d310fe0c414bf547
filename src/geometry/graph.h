// Rings as a set of weighted edges, and the stages that turn them back into clean rings.
//
// A sweep finds the edges that cross, and they are cut there. Cuts are rounded, which can make new crossings, so the
// two repeat until a sweep finds none. That last sweep has used only exact signs, so it proves the result.
#ifndef LAM_GEOMETRY_GRAPH_H
#define LAM_GEOMETRY_GRAPH_H

#include "geometry/combine.h"
#include "geometry/sort.h"

enum { LAM_NO_EDGE = -1 };

typedef struct lam_graph_edge {
  int from, to;   // Vertices, with from < to. The edge's left is called above, even if it is upright.
  int weight[2];  // For each operand, how much the winding number rises from below the edge to above.
  int source;     // The edge of the operand that it is a part of.
  int winding[2]; // After a sweep with no crossings: the winding numbers just above,
  int below;      // and the edge just below its start, which comes earlier in the list, or LAM_NO_EDGE.
} lam_graph_edge;

typedef LAM_ARRAY(lam_graph_edge) lam_graph_edges;

typedef struct lam_edge_pair {
  int first, second;
} lam_edge_pair;

// Zeroed but for its heap, a graph is empty.
typedef struct lam_graph {
  lam_heap *heap;
  LAM_ARRAY(lam_vec2) vertices; // Distinct, and in the order of lam_point_precedes.
  lam_graph_edges edges;
  // From the last sweep:
  LAM_ARRAY(lam_edge_pair) crossings; // Edges that may cross. If it is empty, none do.
  LAM_ARRAY(int) overlaps;            // Vertices from which two edges ran together.
} lam_graph;

// The functions that return a bool return false if memory runs out, and the graph is then only fit to be released.

bool lam_graph_load(lam_graph *graph, lam_operand first, lam_operand second);
// Restores the order of the vertices and of each edge's ends after more have been added, and joins equal vertices.
bool lam_graph_renumber(lam_graph *graph);
void lam_graph_release(lam_graph *graph);

// Splits edges at the vertices that lie on them, merges those that run together, and lists crossings, none of which
// moves anything. The edges end up ordered by their start, then from the bottom up. With more than `crossing_limit`
// crossings it stops early, and the graph has lost edges.
bool lam_graph_sweep(lam_graph *graph, int crossing_limit);

// Whether two edges, each given from its earlier end, cross at a point inside both. If so, that point to within
// rounding, inside the boxes of both.
bool lam_find_crossing(lam_segment a, lam_segment b, lam_vec2 *point);
// Cuts the listed crossings, at multiples of `grid`, which is a power of two, or at vertices about that near.
bool lam_graph_cut(lam_graph *graph, double grid);

// The rings of a graph with no crossings, less those no thicker than `sliver`. `sides` has, for each edge, 1 if only
// above it is material, -1 if only below it is, and otherwise 0.
bool lam_graph_trace(const lam_graph *graph, const int8_t *sides, double sliver, lam_region *result);

#endif
