// Finding the boxes that each changed box newly meets.
#include "base/index_sort.h"
#include "base/vec.h"
#include "broadphase/broadphase.h"

enum { GRAIN = 32, MOST_HITS = 256, MOST_FINDS = 7 };

// The new neighbours of a box that moved. With more than there is room for, it is searched again on one thread.
typedef struct lam_finds {
  int count, others[MOST_FINDS];
} lam_finds;

typedef struct search {
  lam_broadphase *broadphase;
  lam_pair_maker maker;
} search;

// Boxes that met when pairs were last looked for have their pair already.
static bool is_new_pair(const search *s, int id, int other) {
  const lam_proxy *own = &s->broadphase->proxies.items[id], *proxy = &s->broadphase->proxies.items[other];
  return !lam_bounds_meet(&own->paired, &proxy->paired) && !(proxy->listed && other <= id) &&
         (own->kind == LAM_DYNAMIC_PROXY || proxy->kind == LAM_DYNAMIC_PROXY) &&
         s->maker.wants(s->maker.user, id, other);
}

// Writes the proxies that `id` should newly pair with, and returns how many; or how many boxes it meets, negated, if
// there is no room for those.
static int find_new(const search *s, int id, int *found, int capacity) {
  const lam_proxy *proxy = &s->broadphase->proxies.items[id];
  if (proxy->kind == LAM_IDLE_PROXY)
    return 0;
  int hits = lam_tree_collect(s->broadphase->trees[LAM_MOVING_TREE], proxy->box, found, capacity);
  if (proxy->kind == LAM_DYNAMIC_PROXY) {
    int used = hits < capacity ? hits : capacity;
    hits += lam_tree_collect(s->broadphase->trees[LAM_STATIC_TREE], proxy->box, found + used, capacity - used);
  }
  if (hits > capacity)
    return -hits;
  int count = 0;
  for (int i = 0; i < hits; i++)
    if (is_new_pair(s, id, found[i]))
      found[count++] = found[i];
  lam_sort_ints(found, count);
  return count;
}

static void search_moved(void *context, int begin, int end, int worker) {
  (void)worker;
  const search *s = context;
  for (int i = begin; i < end; i++) {
    int found[MOST_HITS];
    lam_finds *finds = &s->broadphase->finds.items[i];
    finds->count = find_new(s, s->broadphase->moved.items[i], found, MOST_HITS);
    for (int k = 0; k < finds->count && k < MOST_FINDS; k++)
      finds->others[k] = found[k];
  }
}

int lam_list_neighbours(lam_broadphase *broadphase, int id, int **others) {
  lam_tree *tree = broadphase->trees[LAM_MOVING_TREE];
  lam_tree_tidy(tree);
  if (!lam_reserve(broadphase->context->heap, broadphase->hits, lam_tree_count(tree)))
    return -1;
  *others = broadphase->hits.items;
  return lam_tree_collect(tree, broadphase->proxies.items[id].box, *others, broadphase->hits.capacity);
}

bool lam_offer_pairs(lam_broadphase *broadphase, lam_pair_maker maker) {
  lam_heap *heap = broadphase->context->heap;
  if (!lam_reserve(heap, broadphase->finds, broadphase->moved.count))
    return false;
  for (int tree = 0; tree < LAM_TREES; tree++)
    lam_tree_tidy(broadphase->trees[tree]);
  search s = {broadphase, maker};
  lam_pool_run(broadphase->context->pool, broadphase->moved.count, GRAIN, search_moved, &s);
  for (int i = 0; i < broadphase->moved.count; i++) {
    int id = broadphase->moved.items[i];
    int count = broadphase->finds.items[i].count;
    const int *found = broadphase->finds.items[i].others;
    if (count < 0 || count > MOST_FINDS) {
      if (!lam_reserve(heap, broadphase->hits, count < 0 ? -count : MOST_HITS))
        return false;
      found = broadphase->hits.items;
      count = find_new(&s, id, broadphase->hits.items, broadphase->hits.capacity);
    }
    if (count && !maker.makes(maker.user, id, found, count))
      return false;
  }
  for (int i = 0; i < broadphase->moved.count; i++) {
    lam_proxy *proxy = &broadphase->proxies.items[broadphase->moved.items[i]];
    *proxy = (lam_proxy){.box = proxy->box, .paired = proxy->box, .kind = proxy->kind};
  }
  broadphase->moved.count = 0;
  return true;
}
