// Keeping each proxy's box round its part, and in the right tree.
#include "base/vec.h"
#include "broadphase/broadphase.h"
#include "broadphase/tuning.h"

#include <string.h>

static const lam_bounds nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static int tree_for(lam_proxy_kind kind) {
  return kind == LAM_IDLE_PROXY ? LAM_NONE : kind == LAM_STATIC_PROXY ? LAM_STATIC_TREE : LAM_MOVING_TREE;
}

static int tree_at(const lam_broadphase *broadphase, int id) {
  return id < broadphase->proxies.count ? tree_for(broadphase->proxies.items[id].kind) : LAM_NONE;
}

bool lam_start_broadphase(lam_broadphase *broadphase, const lam_context *context) {
  broadphase->context = context;
  for (int i = 0; i < LAM_TREES; i++)
    if (!(broadphase->trees[i] = lam_tree_create(context->heap, context->lanes)))
      return false;
  return true;
}

void lam_release_broadphase(lam_heap *heap, lam_broadphase *broadphase) {
  for (int i = 0; i < LAM_TREES; i++)
    if (broadphase->trees[i])
      lam_tree_destroy(heap, broadphase->trees[i]);
  lam_release_all(heap, broadphase->proxies.items, broadphase->moved.items, broadphase->finds.items,
                  broadphase->hits.items, broadphase->refitted.items);
}

bool lam_reserve_proxies(lam_broadphase *broadphase, lam_proxy_kind kind, int count, int limit) {
  lam_heap *heap = broadphase->context->heap;
  lam_tree *tree = kind == LAM_IDLE_PROXY ? NULL : broadphase->trees[tree_for(kind)];
  return lam_reserve(heap, broadphase->proxies, limit) && lam_reserve(heap, broadphase->moved, limit) &&
         lam_reserve(heap, broadphase->refitted, limit) &&
         (!tree || lam_tree_reserve(heap, tree, lam_tree_count(tree) + count, limit));
}

void lam_set_proxy_kind(lam_broadphase *broadphase, int id, lam_proxy_kind kind, lam_bounds box) {
  if (id == broadphase->proxies.count) {
    broadphase->proxies.items[broadphase->proxies.count++] = (lam_proxy){0};
    broadphase->refitted.items[broadphase->refitted.count++] = false;
  }
  if (tree_at(broadphase, id) != LAM_NONE)
    lam_tree_remove(broadphase->trees[tree_at(broadphase, id)], id);
  broadphase->proxies.items[id].kind = kind;
  if (kind != LAM_IDLE_PROXY)
    lam_tree_insert(broadphase->trees[tree_for(kind)], id, box);
}

void lam_commit_proxy(lam_broadphase *broadphase, int id) {
  if (!broadphase->refitted.items[id])
    return;
  broadphase->refitted.items[id] = false;
  lam_proxy *proxy = &broadphase->proxies.items[id];
  if (proxy->kind != LAM_IDLE_PROXY)
    lam_tree_move(broadphase->trees[tree_for(proxy->kind)], id, proxy->box);
  if (!proxy->listed)
    broadphase->moved.items[broadphase->moved.count++] = id;
  proxy->listed = true;
}

void lam_place_proxy(lam_broadphase *broadphase, int id, lam_bounds box) {
  lam_proxy *proxy = &broadphase->proxies.items[id];
  proxy->box = box;
  proxy->paired = nowhere;
  proxy->moved = proxy->placed = broadphase->refitted.items[id] = true;
  lam_commit_proxy(broadphase, id);
}

static double girth(lam_bounds box) { return (box.upper.x - box.lower.x) + (box.upper.y - box.lower.y); }

double lam_fit_proxy(lam_broadphase *broadphase, int id, lam_bounds need, lam_vec2 travel, double radius) {
  lam_proxy *proxy = &broadphase->proxies.items[id];
  double room = BOX_ROOM * radius;
  lam_bounds box = proxy->box;
  double spare = lam_min(lam_min(need.lower.x - box.lower.x, need.lower.y - box.lower.y),
                         lam_min(box.upper.x - need.upper.x, box.upper.y - need.upper.y));
  double excess = girth(box) - girth(need) - 8 * room;
  if (spare >= 0 && excess < 2 * (fabs(travel.x) + fabs(travel.y)))
    return excess < 0 ? spare : 0;
  if (lam_max(fabs(travel.x), fabs(travel.y)) > MOST_LEAD * radius)
    travel = vec(0, 0);
  box = lam_bounds_grown(need, room);
  proxy->box = lam_bounds_joined(box, (lam_bounds){vec_add(box.lower, travel), vec_add(box.upper, travel)});
  proxy->moved = broadphase->refitted.items[id] = true;
  if (!atomic_load_explicit(&broadphase->any_moved, memory_order_relaxed))
    atomic_store_explicit(&broadphase->any_moved, true, memory_order_relaxed);
  return 0;
}

void lam_commit_proxies(lam_broadphase *broadphase) {
  if (!atomic_exchange_explicit(&broadphase->any_moved, false, memory_order_relaxed))
    return;
  const bool *first = broadphase->refitted.items, *end = first + broadphase->refitted.count;
  for (const bool *at = first; at < end && (at = memchr(at, true, (size_t)(end - at))); at++)
    lam_commit_proxy(broadphase, (int)(at - first));
}

static bool reserve_trees(lam_heap *heap, lam_broadphase *to, const lam_broadphase *from) {
  for (int tree = 0; tree < LAM_TREES; tree++) {
    int boxes = 0;
    for (int i = 0; i < from->proxies.count; i++)
      boxes += tree_at(from, i) == tree;
    if (!lam_tree_reserve(heap, to->trees[tree], boxes, from->proxies.count))
      return false;
  }
  return true;
}

static bool same_box(const lam_bounds *a, const lam_bounds *b) {
  return a->lower.x == b->lower.x && a->lower.y == b->lower.y && a->upper.x == b->upper.x && a->upper.y == b->upper.y;
}

// A rollback changes few boxes, so the trees are edited and not built again.
static void update_trees(lam_broadphase *to, const lam_broadphase *from) {
  for (int i = 0; i < to->proxies.count; i++)
    if (tree_at(to, i) != LAM_NONE && tree_at(to, i) != tree_at(from, i))
      lam_tree_remove(to->trees[tree_at(to, i)], i);
  for (int i = 0; i < from->proxies.count; i++) {
    int tree = tree_at(from, i);
    const lam_bounds *box = &from->proxies.items[i].box;
    if (tree == LAM_NONE)
      continue;
    if (tree != tree_at(to, i))
      lam_tree_insert(to->trees[tree], i, *box);
    else if (to->proxies.items[i].moved || !same_box(box, &to->proxies.items[i].box))
      lam_tree_move(to->trees[tree], i, *box);
  }
  for (int tree = 0; tree < LAM_TREES; tree++)
    lam_tree_tidy(to->trees[tree]);
}

void lam_copy_broadphase(lam_copy *copy, lam_broadphase *to, const lam_broadphase *from) {
  if (copy->restoring && copy->writing)
    update_trees(to, from);
  else if (copy->restoring)
    copy->failed = copy->failed || !reserve_trees(copy->heap, to, from);
  LAM_COPY_ARRAY(proxies);
  LAM_COPY_ARRAY(refitted);
  LAM_COPY_ROOM(moved, from->proxies.count);
  LAM_COPY_ARRAY(moved);
  LAM_COPY_VALUE(any_moved);
}
