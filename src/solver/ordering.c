// Minimum-degree ordering, which fills in nothing for a tree and little for a graph of few loops.
#include "solver/ordering.h"

#include "base/index_sort.h"

bool lam_begin_graph(lam_heap *heap, lam_ordering *ordering, int nodes) {
  if (!lam_reserve(heap, ordering->nodes, nodes) || !lam_reserve(heap, ordering->buckets, nodes) ||
      !lam_reserve(heap, ordering->order, nodes) || !lam_reserve(heap, ordering->columns, nodes + 1))
    return false;
  for (int i = 0; i < nodes; i++) {
    ordering->nodes.items[i] = (lam_graph_node){.first_arc = LAM_NONE, .rank = LAM_NONE};
    ordering->buckets.items[i] = LAM_NONE;
  }
  ordering->nodes.count = nodes;
  ordering->arcs.count = ordering->below.count = 0;
  ordering->work = 0;
  return true;
}

bool lam_connect(lam_heap *heap, lam_ordering *ordering, int a, int b) {
  lam_graph_node *nodes = ordering->nodes.items;
  int ends[2] = {a, b};
  int side = nodes[b].degree < nodes[a].degree;
  for (int arc = nodes[ends[side]].first_arc; arc != LAM_NONE; arc = ordering->arcs.items[arc].next)
    if (ordering->arcs.items[arc].to == ends[!side])
      return true;
  for (side = 0; side < 2; side++) {
    if (!lam_push(heap, ordering->arcs, (lam_arc){ends[!side], nodes[ends[side]].first_arc}))
      return false;
    nodes[ends[side]].first_arc = ordering->arcs.count - 1;
    nodes[ends[side]].degree++;
  }
  return true;
}

static void file_node(lam_ordering *ordering, int index) {
  lam_graph_node *node = &ordering->nodes.items[index];
  node->previous = LAM_NONE;
  node->next = ordering->buckets.items[node->degree];
  if (node->next != LAM_NONE)
    ordering->nodes.items[node->next].previous = index;
  ordering->buckets.items[node->degree] = index;
}

static void unfile_node(lam_ordering *ordering, int index) {
  lam_graph_node *nodes = ordering->nodes.items, *node = &nodes[index];
  *(node->previous == LAM_NONE ? &ordering->buckets.items[node->degree] : &nodes[node->previous].next) = node->next;
  if (node->next != LAM_NONE)
    nodes[node->next].previous = node->previous;
}

// Takes a node out of the graph, and joins its neighbours to each other.
static bool eliminate(lam_heap *heap, lam_ordering *ordering, int index) {
  lam_graph_node *nodes = ordering->nodes.items;
  lam_indices *below = &ordering->below;
  int first = below->count;
  if (!lam_reserve(heap, *below, first + nodes[index].degree))
    return false;
  unfile_node(ordering, index);
  for (int arc = nodes[index].first_arc; arc != LAM_NONE; arc = ordering->arcs.items[arc].next) {
    int other = ordering->arcs.items[arc].to;
    if (nodes[other].rank != LAM_NONE)
      continue;
    unfile_node(ordering, other);
    nodes[other].degree--;
    for (int i = first; i < below->count; i++)
      if (!lam_connect(heap, ordering, below->items[i], other))
        return false;
    below->items[below->count++] = other;
  }
  for (int i = first; i < below->count; i++)
    file_node(ordering, below->items[i]);
  return true;
}

bool lam_order_graph(lam_heap *heap, lam_ordering *ordering, int64_t most_work) {
  lam_graph_node *nodes = ordering->nodes.items;
  int *columns = ordering->columns.items;
  int count = ordering->nodes.count;
  for (int i = 0; i < count; i++)
    file_node(ordering, i);
  columns[0] = 0;
  for (int rank = 0, degree = 0; rank<count; rank++, degree -= degree> 0) {
    while (ordering->buckets.items[degree] == LAM_NONE)
      degree++;
    ordering->work += (int64_t)degree * (degree + 1) / 2;
    if (ordering->work > most_work)
      return true;
    int index = ordering->order.items[rank] = ordering->buckets.items[degree];
    nodes[index].rank = rank;
    if (!eliminate(heap, ordering, index))
      return false;
    columns[rank + 1] = ordering->below.count;
  }
  for (int i = 0; i < ordering->below.count; i++)
    ordering->below.items[i] = nodes[ordering->below.items[i]].rank;
  for (int rank = 0; rank < count; rank++)
    if (columns[rank + 1] - columns[rank] > 1)
      lam_sort_ints(ordering->below.items + columns[rank], columns[rank + 1] - columns[rank]);
  return true;
}

int lam_find_edge(const lam_ordering *ordering, int low, int high) {
  int edge = ordering->columns.items[low];
  while (ordering->below.items[edge] != high)
    edge++;
  return edge;
}

void lam_ordering_destroy(lam_heap *heap, lam_ordering *ordering) {
  lam_release_all(heap, ordering->nodes.items, ordering->arcs.items, ordering->buckets.items, ordering->order.items,
                  ordering->columns.items, ordering->below.items);
}
