// A wide tree of axis-aligned boxes with integer ids: boxes in, overlapping ids out.
#ifndef LAM_BROADPHASE_TREE_H
#define LAM_BROADPHASE_TREE_H

#include "base/memory.h"

typedef struct lam_tree lam_tree;

// Called for each id that a query finds. Returning false ends the query.
typedef bool lam_tree_visitor(void *context, int id);

// `width` is the SIMD width to use. NULL if memory runs out.
lam_tree *lam_tree_create(lam_heap *heap, int width);
void lam_tree_destroy(lam_heap *heap, lam_tree *tree);

// Makes room for `count` boxes with ids below `id_limit`, so that no other call allocates. False if memory runs out.
bool lam_tree_reserve(lam_heap *heap, lam_tree *tree, int count, int id_limit);
int lam_tree_count(const lam_tree *tree);
void lam_tree_insert(lam_tree *tree, int id, lam_bounds bounds);
void lam_tree_remove(lam_tree *tree, int id);
void lam_tree_move(lam_tree *tree, int id, lam_bounds bounds);
// Refits or rebuilds when the changes so far have made that worth its cost. Queries are right without it, but slower.
void lam_tree_tidy(lam_tree *tree);

// Both queries find exactly the boxes that overlap or touch `bounds`, in no promised order, and may run on many
// threads at once. This one writes up to `capacity` ids and returns how many there are.
int lam_tree_collect(const lam_tree *tree, lam_bounds bounds, int *ids, int capacity);
// Returns false if the visitor ended the query.
bool lam_tree_query(const lam_tree *tree, lam_bounds bounds, lam_tree_visitor *visit, void *context);

#endif
