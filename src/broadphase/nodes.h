// How the tree is stored.
//
// It is a complete tree with LAM_GROUP children a node and no pointers: lane i of node n stands for node
// LAM_GROUP * n + i of the level below or, at level 0, for the box in the slot of that number.
//
// Nodes hold floats, measured from an origin among the boxes. Rounding never reverses the order of two numbers, so the
// floats decide every comparison rightly unless they are equal, and only then are the doubles read.
#ifndef LAM_BROADPHASE_NODES_H
#define LAM_BROADPHASE_NODES_H

#include "base/simd.h"
#include "base/vec.h"
#include "broadphase/order.h"
#include "broadphase/tree.h"

#include <float.h>

enum { TREE_MAX_LEVELS = 8, TREE_SIDES = 4, TREE_NO_ID = -1 };

// The sides are lower x, lower y, minus upper x and minus upper y, so that a union is a minimum on all four.
// An empty lane is infinite on every side, and any other is finite.
typedef struct tree_node {
  float sides[TREE_SIDES][LAM_GROUP];
} tree_node;

typedef struct tree_kernel {
  int (*collect)(const lam_tree *tree, lam_bounds bounds, int *ids, int capacity);
  bool (*query)(const lam_tree *tree, lam_bounds bounds, lam_tree_visitor *visit, void *context);
} tree_kernel;

extern const tree_kernel lam_tree_kernel_x4, lam_tree_kernel_x8;

struct lam_tree {
  const tree_kernel *kernel;
  lam_vec2 origin;
  int count;

  // By id. Entries for ids that are not in the tree are undefined.
  lam_bounds *bounds;
  int *slots;
  int id_capacity;

  // By slot. Slots below `built` were ordered by the last rebuild. Those from there to `used` are the tail of later
  // arrivals, which has an order of its own as far as `ordered`.
  int *ids;
  lam_order_entry *scratch;
  int built, ordered, used, slot_capacity;

  tree_node *levels[TREE_MAX_LEVELS]; // Parts of one allocation, leaves first.
  int level_count;                    // At least 2, so that every leaf has its own box stored.

  float *fresh_sizes; // By leaf: width plus height when it was last ordered.
  int64_t moves;      // Since the last refit.
  double waste;       // Time lost to loose leaves since the last rebuild, counted in queries.
};

static inline float tree_round(double x) { return (float)lam_clamp(x, -FLT_MAX, FLT_MAX); }

static inline quad tree_sides(const lam_tree *tree, lam_bounds bounds) {
  lam_vec2 lower = vec_sub(bounds.lower, tree->origin), upper = vec_sub(bounds.upper, tree->origin);
  return (quad){tree_round(lower.x), tree_round(lower.y), -tree_round(upper.x), -tree_round(upper.y)};
}

// Width plus height.
static inline float tree_size(quad sides) { return -(sides[0] + sides[2]) - (sides[1] + sides[3]); }

static inline quad tree_empty(void) { return (quad){INFINITY, INFINITY, INFINITY, INFINITY}; }

// `index` counts lanes along the whole level.
static inline quad tree_get(const tree_node *level, unsigned index) {
  const tree_node *node = &level[index / LAM_GROUP];
  unsigned lane = index % LAM_GROUP;
  return (quad){node->sides[0][lane], node->sides[1][lane], node->sides[2][lane], node->sides[3][lane]};
}

static inline void tree_set(tree_node *level, unsigned index, quad sides) {
  for (int side = 0; side < TREE_SIDES; side++)
    level[index / LAM_GROUP].sides[side][index % LAM_GROUP] = sides[side];
}

// How many nodes it takes to hold this many lanes.
static inline int tree_nodes_for(int lane_count) { return (lane_count + LAM_GROUP - 1) / LAM_GROUP; }

// Orders all the boxes afresh, and closes the gaps that removals have left.
void lam_tree_rebuild(lam_tree *tree);

#endif
