// The tree's storage, and the edits to it. An edit only ever widens the boxes above it; tidy.c tightens them again.
#include "broadphase/nodes.h"

#include <string.h>

enum { MAX_BOXES = 1 << 29 };

lam_tree *lam_tree_create(lam_heap *heap, int width) {
  lam_tree *tree = lam_allocate(heap, 1, sizeof *tree);
  if (tree)
    *tree = (lam_tree){.kernel = LAM_DISPATCH(width, lam_tree_kernel)};
  return tree;
}

static void release_slots(lam_heap *heap, lam_tree *tree) {
  lam_release(heap, tree->ids);
  lam_release(heap, tree->scratch);
  lam_release(heap, tree->fresh_sizes);
  lam_release(heap, tree->levels[0]);
}

void lam_tree_destroy(lam_heap *heap, lam_tree *tree) {
  if (!tree)
    return;
  release_slots(heap, tree);
  lam_release(heap, tree->bounds);
  lam_release(heap, tree->slots);
  lam_release(heap, tree);
}

static bool grow_ids(lam_heap *heap, lam_tree *tree, int capacity) {
  lam_bounds *bounds = lam_allocate(heap, (size_t)capacity, sizeof *bounds);
  int *slots = lam_allocate(heap, (size_t)capacity, sizeof *slots);
  if (!bounds || !slots) {
    lam_release(heap, bounds);
    lam_release(heap, slots);
    return false;
  }
  // Entry by entry, so that the pages for ids that belong to some other tree are never touched.
  for (int slot = 0; slot < tree->used; slot++) {
    int id = tree->ids[slot];
    if (id != TREE_NO_ID) {
      bounds[id] = tree->bounds[id];
      slots[id] = slot;
    }
  }
  lam_release(heap, tree->bounds);
  lam_release(heap, tree->slots);
  tree->bounds = bounds;
  tree->slots = slots;
  tree->id_capacity = capacity;
  return true;
}

static bool grow_slots(lam_heap *heap, lam_tree *tree, int capacity) {
  lam_tree grown = *tree;
  grown.slot_capacity = capacity;
  grown.level_count = 0;
  int starts[TREE_MAX_LEVELS], node_count = 0;
  for (int nodes = capacity; nodes > 1 || grown.level_count < 2; node_count += nodes) {
    starts[grown.level_count++] = node_count;
    nodes = tree_nodes_for(nodes);
  }
  grown.ids = lam_allocate(heap, (size_t)capacity, sizeof *grown.ids);
  grown.scratch = lam_allocate(heap, (size_t)capacity, sizeof *grown.scratch);
  grown.fresh_sizes = lam_allocate(heap, (size_t)tree_nodes_for(capacity), sizeof *grown.fresh_sizes);
  grown.levels[0] = lam_allocate(heap, (size_t)node_count, sizeof(tree_node));
  if (!grown.ids || !grown.scratch || !grown.fresh_sizes || !grown.levels[0]) {
    release_slots(heap, &grown);
    return false;
  }
  for (int level = 1; level < grown.level_count; level++)
    grown.levels[level] = grown.levels[0] + starts[level];
  for (int lane = 0; lane < node_count * LAM_GROUP; lane++)
    tree_set(grown.levels[0], lane, tree_empty());
  if (tree->used)
    memcpy(grown.ids, tree->ids, (size_t)tree->used * sizeof *grown.ids);
  release_slots(heap, tree);
  *tree = grown;
  lam_tree_rebuild(tree);
  return true;
}

bool lam_tree_reserve(lam_heap *heap, lam_tree *tree, int count, int id_limit) {
  if (count > MAX_BOXES || id_limit > MAX_BOXES)
    return false;
  if (id_limit > tree->id_capacity && !grow_ids(heap, tree, id_limit + id_limit / 2))
    return false;
  // Only a rebuild reclaims the slots of removed boxes, so there are always enough to spare to make that rare.
  return count + count / 8 + LAM_GROUP <= tree->slot_capacity ||
         grow_slots(heap, tree, count + count / 2 + 2 * LAM_GROUP);
}

int lam_tree_count(const lam_tree *tree) { return tree->count; }

static bool encloses(quad outer, quad inner) { return lanes_at_most(outer, inner) == (1U << TREE_SIDES) - 1; }

static void place(lam_tree *tree, unsigned slot, quad sides) {
  tree_set(tree->levels[0], slot, sides);
  unsigned index = slot / LAM_GROUP;
  for (int level = 1; level < tree->level_count; level++, index /= LAM_GROUP) {
    quad above = tree_get(tree->levels[level], index);
    if (encloses(above, sides))
      return;
    tree_set(tree->levels[level], index, lanes_min(above, sides));
  }
}

void lam_tree_insert(lam_tree *tree, int id, lam_bounds bounds) {
  if (tree->used == tree->slot_capacity)
    lam_tree_rebuild(tree);
  int slot = tree->used++;
  tree->count++;
  tree->ids[slot] = id;
  tree->slots[id] = slot;
  tree->bounds[id] = bounds;
  place(tree, slot, tree_sides(tree, bounds));
}

void lam_tree_remove(lam_tree *tree, int id) {
  int slot = tree->slots[id];
  tree->count--;
  tree->ids[slot] = TREE_NO_ID;
  tree_set(tree->levels[0], slot, tree_empty());
}

void lam_tree_move(lam_tree *tree, int id, lam_bounds bounds) {
  unsigned slot = tree->slots[id];
  quad sides = tree_sides(tree, bounds), leaf = tree_get(tree->levels[1], slot / LAM_GROUP);
  // A box that leaps far would stretch its leaf across the scene, so it leaves for the tail.
  if (tree_size(lanes_min(leaf, sides)) > 2 * tree_size(leaf)) {
    lam_tree_remove(tree, id);
    lam_tree_insert(tree, id, bounds);
    return;
  }
  tree->moves++;
  tree->bounds[id] = bounds;
  place(tree, slot, sides);
}

int lam_tree_collect(const lam_tree *tree, lam_bounds bounds, int *ids, int capacity) {
  return tree->count ? tree->kernel->collect(tree, bounds, ids, capacity) : 0;
}

bool lam_tree_query(const lam_tree *tree, lam_bounds bounds, lam_tree_visitor *visit, void *context) {
  return !tree->count || tree->kernel->query(tree, bounds, visit, context);
}
