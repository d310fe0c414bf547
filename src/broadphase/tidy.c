// Keeping the tree tight: refits and rebuilds, each put off until the edits since the last have paid for it.
#include "broadphase/nodes.h"
#include "broadphase/tuning.h"

static quad enclose(const tree_node *node) {
  lanes least[TREE_SIDES];
  for (int side = 0; side < TREE_SIDES; side++) {
    least[side] = lanes_load(node->sides[side]);
    for (int lane = LAM_LANES; lane < LAM_GROUP; lane += LAM_LANES)
      least[side] = lanes_min(least[side], lanes_load(node->sides[side] + lane));
  }
  lanes4 rows = lanes_transpose((lanes4){least[0], least[1], least[2], least[3]});
  return lanes_min(lanes_min(rows.x, rows.y), lanes_min(rows.z, rows.w));
}

// Tightens every box above a range of slots.
static void refit(lam_tree *tree, int begin, int end) {
  for (int level = 1; level < tree->level_count; level++) {
    begin /= LAM_GROUP;
    end = tree_nodes_for(end);
    for (int node = begin; node < end; node++)
      tree_set(tree->levels[level], node, enclose(&tree->levels[level - 1][node]));
  }
}

// Orders and packs the boxes in the slots from `begin` on.
static void reorder(lam_tree *tree, int begin) {
  int end = begin;
  for (int slot = begin; slot < tree->used; slot++) {
    int id = tree->ids[slot];
    if (id == TREE_NO_ID)
      continue;
    quad sides = tree_sides(tree, tree->bounds[id]), half = 0.5F * sides;
    tree->scratch[end++] = (lam_order_entry){{half[0] - half[2], half[1] - half[3], tree_round(tree_size(sides))}, id};
  }
  lam_order_boxes(tree->scratch, begin, end);
  for (int slot = begin; slot < end; slot++) {
    int id = tree->scratch[slot].id;
    tree->ids[slot] = id;
    tree->slots[id] = slot;
    tree_set(tree->levels[0], slot, tree_sides(tree, tree->bounds[id]));
  }
  for (int slot = end; slot < tree->used; slot++)
    tree_set(tree->levels[0], slot, tree_empty());
  refit(tree, begin, tree->used);
  for (int leaf = begin / LAM_GROUP; leaf < tree_nodes_for(end); leaf++)
    tree->fresh_sizes[leaf] = tree_size(tree_get(tree->levels[1], leaf));
  tree->ordered = tree->used = end;
}

static void insert_sorted(double *values, int count, double value) {
  for (; count > 0 && values[count - 1] > value; count--)
    values[count] = values[count - 1];
  values[count] = value;
}

// The median corner of a few boxes. A mean would follow one body that had fallen out of the scene.
static lam_vec2 choose_origin(const lam_tree *tree) {
  double x[ORIGIN_SAMPLES], y[ORIGIN_SAMPLES];
  int count = 0, stride = tree->used / ORIGIN_SAMPLES + 1;
  for (int slot = 0; slot < tree->used;) {
    int id = tree->ids[slot];
    if (id == TREE_NO_ID || !vec_finite(tree->bounds[id].lower)) {
      slot++;
      continue;
    }
    insert_sorted(x, count, tree->bounds[id].lower.x);
    insert_sorted(y, count, tree->bounds[id].lower.y);
    count++;
    slot += stride;
  }
  return count ? vec(x[count / 2], y[count / 2]) : tree->origin;
}

void lam_tree_rebuild(lam_tree *tree) {
  tree->origin = choose_origin(tree);
  reorder(tree, 0);
  tree->built = tree->used;
  tree->moves = 0;
  tree->waste = 0;
}

// Roughly how much slower queries are than after a rebuild: the mean growth in the area of a leaf. Each leaf is
// compared with its own past, so that one huge box does not hide what happens to the rest.
static double looseness(const lam_tree *tree) {
  int leaves = tree_nodes_for(tree->ordered);
  double sum = 0;
  for (int leaf = 0; leaf < leaves; leaf++) {
    double size = tree_size(tree_get(tree->levels[1], leaf)), fresh = tree->fresh_sizes[leaf];
    // The worst that one leaf can do is to be opened by every query, which opens about four anyway.
    if (size > fresh)
      sum += lam_min(size * size / (fresh * fresh + DBL_MIN) - 1, leaves / 4.0);
  }
  return sum / (leaves + 1);
}

void lam_tree_tidy(lam_tree *tree) {
  if (tree->moves > tree->count / 4) {
    refit(tree, 0, tree->used);
    // Each move stands for one query.
    tree->waste += (double)tree->moves * (least_looseness + looseness(tree));
    tree->moves = 0;
  }
  int gaps = tree->used - tree->count, tail = tree->used - tree->built;
  int64_t unordered = tree->used - tree->ordered;
  if (gaps + tail > tree->count / 8 || tree->waste > REBUILD_QUERIES_A_BOX * tree->count)
    lam_tree_rebuild(tree);
  // Every query opens the unordered leaves. Allowing the square root of the tail balances that against ordering it.
  else if (unordered > LAM_GROUP && unordered * unordered > 4 * (int64_t)tail)
    reorder(tree, tree->built);
}
