// The edges that a sweep line meets, from the bottom up: a linked list, with a treap over it for searching.
//
// It never compares edges, so it stays sound even while rounding has left a few of them out of order.
#ifndef LAM_GEOMETRY_SWEEP_LINE_H
#define LAM_GEOMETRY_SWEEP_LINE_H

#include "base/memory.h"

// An edge with a copy of its ends, so that a search reads one cache line at each level.
typedef struct lam_held_edge {
  lam_vec2 from, to;
  int index, end; // The edge, and the vertex where it ends.
} lam_held_edge;

enum { LAM_FREE_SLOT = -1 }; // The parent of a slot that has been removed.

// Slot 0 holds no edge. It closes the list at both ends, stands for no child, and has the root as its upper child.
typedef struct lam_slot {
  lam_held_edge edge;
  int below, above;
  int parent, child[2]; // The lower child, then the upper.
  uint32_t priority;
} lam_slot;

typedef struct lam_sweep_line {
  LAM_ARRAY(lam_slot) slots;
  int spare; // The first free slot, or 0. They are linked through `above`.
  uint64_t random;
} lam_sweep_line;

// Sets up a zeroed line. False if memory runs out.
bool lam_sweep_line_start(lam_heap *heap, lam_sweep_line *line);
// A new slot just above another, or 0 if memory runs out.
int lam_sweep_line_insert(lam_heap *heap, lam_sweep_line *line, int below);
void lam_sweep_line_remove(lam_sweep_line *line, int slot);

#endif
