// Systems: connected sets of links that are solved directly, and the batches in which they share SIMD lanes.
//
// Systems whose links are alike, such as ragdolls, have one pattern, which is ordered once. A lane's result does not
// depend on its batch.
#ifndef LAM_SOLVER_SYSTEMS_H
#define LAM_SOLVER_SYSTEMS_H

#include "solver/ordering.h"
#include "solver/partition.h"

enum { LAM_BATCH_LANES = 4 };

// A link of a pattern. Its ends are nodes: first those with mass, in the order of elimination, and then the others.
typedef struct lam_term {
  int a, b, flags;
  int first_row;
} lam_term;

// A run of rows between the same two nodes.
typedef struct lam_bond {
  int a, b;
  int edge; // Of the factor, or LAM_NONE if an end has no mass.
  int first_row, end_row;
} lam_bond;

typedef struct lam_pattern {
  int movers, nodes, terms, rows, bonds, edges;
  int flags; // Of all its terms.
  int first_term, first_bond;
  // In `words`: the ordering's columns and below; and then, for each column and each two of its edges, the edge that
  // their product is taken from.
  int first_word;
} lam_pattern;

typedef struct lam_system {
  int movers, nodes, links, bonds;
  int first_link; // In `links` and `signatures`.
  int first_node; // In `bodies`.
  int island, task;
  uint32_t hash; // Of its signature.
} lam_system;

typedef struct lam_batch {
  int pattern, count;
  int systems[LAM_BATCH_LANES];
  size_t memory; // Where its numbers start, among its task's.
} lam_batch;

typedef struct lam_systems {
  LAM_ARRAY(bool) direct; // For each of the problem's links.
  LAM_ARRAY(lam_system) systems;
  lam_indices links, bodies;      // Of each system. A body is LAM_NONE for the fixed world.
  LAM_ARRAY(lam_term) signatures; // Each system's links, with its nodes in the order that they are first met.
  LAM_ARRAY(lam_pattern) patterns;
  LAM_ARRAY(lam_term) terms;
  LAM_ARRAY(lam_bond) bonds;
  lam_indices words;
  LAM_ARRAY(lam_batch) batches; // Task by task.
  // Scratch.
  LAM_ARRAY(lam_batch) unsorted;
  lam_indices roots, places, order;
  lam_ordering ordering;
} lam_systems;

// With `in_lanes`, a batch may have several systems. False if memory runs out.
bool lam_make_systems(lam_heap *heap, lam_systems *systems, lam_partition *partition, const lam_problem *problem,
                      bool in_lanes);
void lam_systems_destroy(lam_heap *heap, lam_systems *systems);

#endif
