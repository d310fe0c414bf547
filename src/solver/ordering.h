// The order in which a sparse factorisation eliminates the nodes of a graph, and the edges that this fills in.
#ifndef LAM_SOLVER_ORDERING_H
#define LAM_SOLVER_ORDERING_H

#include "base/context.h"

typedef struct lam_graph_node {
  int first_arc, degree;
  int previous, next; // Among the nodes of its degree.
  int rank;           // When it was eliminated, or LAM_NONE.
} lam_graph_node;

typedef struct lam_arc {
  int to, next;
} lam_arc;

typedef struct lam_ordering {
  LAM_ARRAY(lam_graph_node) nodes;
  LAM_ARRAY(lam_arc) arcs;
  lam_indices buckets; // The first node of each degree.
  // The result, by rank. Node i has an edge to each of below[columns[i]] to below[columns[i + 1] - 1], which rise.
  lam_indices order, columns, below;
  int64_t work; // How many products of two edges a factorisation takes.
} lam_ordering;

// The calls are false if memory runs out.
bool lam_begin_graph(lam_heap *heap, lam_ordering *ordering, int nodes);
// An edge may be given again.
bool lam_connect(lam_heap *heap, lam_ordering *ordering, int a, int b);
// Always takes a node of least degree. Gives up, with `work` above `most_work`, if that would be too much.
bool lam_order_graph(lam_heap *heap, lam_ordering *ordering, int64_t most_work);
// The index in `below` of the edge between two ranks, the lower first.
int lam_find_edge(const lam_ordering *ordering, int low, int high);
void lam_ordering_destroy(lam_heap *heap, lam_ordering *ordering);

#endif
