// Walking the tree, with all the children of a node tested at once.
#include "broadphase/nodes.h"

// Bit i stands for lane i.
typedef struct verdict {
  unsigned near;   // Overlaps or touches, as far as floats can tell.
  unsigned unsure; // Of those, the ones that seem only to touch.
} verdict;

static inline verdict test_node(const tree_node *node, lanes4 limits) {
  unsigned near = 0, not_inside = 0;
  for (int lane = 0; lane < LAM_GROUP; lane += LAM_LANES) {
    lanes after = lanes_max(lanes_load(node->sides[0] + lane) - limits.x, lanes_load(node->sides[1] + lane) - limits.y);
    lanes before =
        lanes_max(lanes_load(node->sides[2] + lane) - limits.z, lanes_load(node->sides[3] + lane) - limits.w);
    lanes gap = lanes_max(after, before);
    near |= lanes_at_most(gap, lanes_all(0)) << lane;
    not_inside |= lanes_at_most(lanes_all(0), gap) << lane;
  }
  return (verdict){near, near & not_inside};
}

static inline bool touches(const lam_bounds *a, const lam_bounds *b) {
  return a->lower.x <= b->upper.x && a->lower.y <= b->upper.y && b->lower.x <= a->upper.x && b->lower.y <= a->upper.y;
}

static inline unsigned leaf_hits(const lam_tree *tree, unsigned leaf, lanes4 limits, const lam_bounds *bounds) {
  verdict found = test_node(&tree->levels[0][leaf], limits);
  for (; found.unsure; found.unsure &= found.unsure - 1) {
    unsigned lane = __builtin_ctz(found.unsure);
    if (!touches(&tree->bounds[tree->ids[leaf * LAM_GROUP + lane]], bounds))
      found.near ^= 1U << lane;
  }
  return found.near;
}

// Inlined, so that collecting pays for no call through a pointer.
__attribute__((always_inline)) static inline bool walk(const lam_tree *tree, lam_bounds bounds, lam_tree_visitor *visit,
                                                       void *context) {
  // A box is apart from the query if any of its sides is beyond the query's opposite side.
  quad opposite = -tree_sides(tree, bounds);
  lanes4 limits = {lanes_all(opposite[2]), lanes_all(opposite[3]), lanes_all(opposite[0]), lanes_all(opposite[1])};

  struct pending {
    unsigned level, node;
  } stack[TREE_MAX_LEVELS * LAM_GROUP];
  // Start from the lowest node that holds every slot in use.
  stack[0] = (struct pending){1, 0};
  for (int rest = (tree->used - 1) / (LAM_GROUP * LAM_GROUP); rest; rest /= LAM_GROUP)
    stack[0].level++;

  for (int depth = 1; depth;) {
    struct pending top = stack[--depth];
    unsigned children = test_node(&tree->levels[top.level][top.node], limits).near, first = top.node * LAM_GROUP;
    if (top.level > 1) {
      for (; children; children &= children - 1)
        stack[depth++] = (struct pending){top.level - 1, first + __builtin_ctz(children)};
      continue;
    }
    for (; children; children &= children - 1) {
      unsigned leaf = first + __builtin_ctz(children);
      const int *ids = tree->ids + leaf * LAM_GROUP;
      for (unsigned hits = leaf_hits(tree, leaf, limits, &bounds); hits; hits &= hits - 1)
        if (!visit(context, ids[__builtin_ctz(hits)]))
          return false;
    }
  }
  return true;
}

typedef struct collection {
  int *ids;
  int count, capacity;
} collection;

static inline bool keep(void *context, int id) {
  collection *found = context;
  if (found->count < found->capacity)
    found->ids[found->count] = id;
  found->count++;
  return true;
}

static int collect(const lam_tree *tree, lam_bounds bounds, int *ids, int capacity) {
  collection found = {ids, 0, capacity};
  (void)walk(tree, bounds, keep, &found);
  return found.count;
}

static bool query(const lam_tree *tree, lam_bounds bounds, lam_tree_visitor *visit, void *context) {
  return walk(tree, bounds, visit, context);
}

const tree_kernel LAM_KERNEL(lam_tree_kernel) = {collect, query};
