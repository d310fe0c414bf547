#include "world/pairs.h"

#include "base/index_sort.h"
#include "world/filter.h"
#include "world/joints.h"
#include "world/motion.h"
#include "world/sleep.h"
#include <string.h>

// A new box has room for this share of the shape's radius all round, and for this many more steps like this one.
#define ROOM 0.07
#define STEPS_AHEAD 1.0

enum { GRAIN = 32, MOST_HITS = 256 };

static const lam_bounds nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static lam_bounds grown(lam_bounds box, double by) {
  return (lam_bounds){{box.lower.x - by, box.lower.y - by}, {box.upper.x + by, box.upper.y + by}};
}

static lam_bounds joined(lam_bounds a, lam_bounds b) {
  return (lam_bounds){{lam_min(a.lower.x, b.lower.x), lam_min(a.lower.y, b.lower.y)},
                      {lam_max(a.upper.x, b.upper.x), lam_max(a.upper.y, b.upper.y)}};
}

static double girth(lam_bounds box) { return (box.upper.x - box.lower.x) + (box.upper.y - box.lower.y); }

static void list_moved(lam_world *world, int part) {
  lam_proxy *proxy = &world->proxies.items[part];
  if (!proxy->listed)
    world->moved.items[world->moved.count++] = part;
  proxy->listed = true;
}

void lam_place_proxy(lam_world *world, int part) {
  lam_proxy *proxy = &world->proxies.items[part];
  const lam_part_state *state = &world->parts.items[part];
  proxy->box = lam_frame_bounds(state->shape, world->paths.items[part].to.transform);
  proxy->paired = nowhere;
  world->gauges.items[part].box_until = 0;
  proxy->moved = proxy->placed = true;
  lam_tree_move(lam_tree_of(world, state->body), part, proxy->box);
  list_moved(world, part);
}

void lam_fit_proxy(lam_world *world, int part) {
  lam_gauge *gauge = &world->gauges.items[part];
  lam_proxy *proxy = &world->proxies.items[part];
  const lam_path *path = &world->paths.items[part];
  const lam_shape *shape = world->parts.items[part].shape;
  lam_bounds need = joined(lam_frame_bounds(shape, path->from.transform), lam_frame_bounds(shape, path->to.transform));
  // Turning carries a point outside its chord by at most this.
  double swing = (shape->circle > 0 ? 0 : shape->radius) + fabs(path->arm.x) + fabs(path->arm.y);
  need = grown(need, swing * lam_min(path->turn * path->turn / 8, 2));
  lam_vec2 ahead = vec_scale(STEPS_AHEAD, vec_sub(path->to.transform.position, path->from.transform.position));
  double room = ROOM * shape->radius;
  lam_bounds box = proxy->box;
  double spare = lam_min(lam_min(need.lower.x - box.lower.x, need.lower.y - box.lower.y),
                         lam_min(box.upper.x - need.upper.x, box.upper.y - need.upper.y));
  double excess = girth(box) - girth(need) - 8 * room;
  if (spare >= 0 && excess < 2 * (fabs(ahead.x) + fabs(ahead.y))) {
    // A corner of the shape's own box is up to root 2 radii out.
    gauge->box_until = excess < 0 ? gauge->odometer + spare / 1.5 : 0;
    return;
  }
  // A bullet would otherwise pair with everything in the line of fire.
  double most = 4 * shape->radius;
  ahead = vec(lam_clamp(ahead.x, -most, most), lam_clamp(ahead.y, -most, most));
  box = grown(need, room);
  proxy->box = joined(box, (lam_bounds){vec_add(box.lower, ahead), vec_add(box.upper, ahead)});
  proxy->moved = true;
  if (!atomic_load_explicit(&world->any_moved, memory_order_relaxed))
    atomic_store_explicit(&world->any_moved, true, memory_order_relaxed);
}

void lam_list_moved(lam_world *world, const int *bodies, int count) {
  if (!atomic_exchange_explicit(&world->any_moved, false, memory_order_relaxed))
    return;
  for (int i = 0; i < count; i++)
    LAM_EACH_PART(world, bodies[i], part) {
      if (world->proxies.items[part].moved) {
        lam_tree_move(world->trees[LAM_MOVING_TREE], part, world->proxies.items[part].box);
        list_moved(world, part);
      }
    }
}

static int *bucket_of(const lam_world *world, int a, int b) {
  uint64_t hash = ((uint64_t)(a + b) << 32 | (uint32_t)(a ^ b)) * 0x9e3779b97f4a7c15U >> 32;
  return &world->buckets.items[hash * (uint64_t)world->buckets.count >> 32];
}

// Adds a pair to the table.
static void hash_pair(lam_world *world, int index) {
  lam_pair_key *key = &world->keys.items[index];
  int *bucket = bucket_of(world, key->part[0], key->part[1]);
  key->next_hashed = *bucket;
  *bucket = index;
}

static bool is_paired(const lam_world *world, int a, int b) {
  for (int i = world->buckets.count ? *bucket_of(world, a, b) : LAM_NONE; i != LAM_NONE;
       i = world->keys.items[i].next_hashed) {
    const int *parts = world->keys.items[i].part;
    if ((parts[0] == a && parts[1] == b) || (parts[0] == b && parts[1] == a))
      return true;
  }
  return false;
}

// Boxes that met when pairs were last looked for have their pair already, which spares most looks in the table.
static bool is_new_pair(const lam_world *world, int part, int other) {
  const lam_proxy *proxy = &world->proxies.items[other];
  if (lam_bounds_meet(&world->proxies.items[part].paired, &proxy->paired) || (proxy->listed && other <= part))
    return false;
  int a = world->parts.items[part].body;
  int b = world->parts.items[other].body;
  return a != b && (lam_is_dynamic(world, a) || lam_is_dynamic(world, b)) && !is_paired(world, part, other) &&
         !(world->joints.count && lam_joined_apart(world, a, b));
}

// Writes the parts that `part` should newly pair with, and returns how many; or how many boxes it meets, negated, if
// there is no room for those.
static int find_new(const lam_world *world, int part, int *found, int capacity) {
  if (!world->parts.items[part].shape || lam_is_part_disabled(world, part))
    return 0;
  lam_bounds box = world->proxies.items[part].box;
  int hits = lam_tree_collect(world->trees[LAM_MOVING_TREE], box, found, capacity);
  if (lam_is_dynamic(world, world->parts.items[part].body)) {
    int used = hits < capacity ? hits : capacity;
    hits += lam_tree_collect(world->trees[LAM_STATIC_TREE], box, found + used, capacity - used);
  }
  if (hits > capacity)
    return -hits;
  int count = 0;
  for (int i = 0; i < hits; i++)
    if (is_new_pair(world, part, found[i]) &&
        lam_parts_collide(&world->parts.items[part], &world->parts.items[found[i]]))
      found[count++] = found[i];
  // The order must not depend on the shape of the trees.
  lam_sort_ints(found, count);
  return count;
}

static void search(void *context, int begin, int end, int worker) {
  (void)worker;
  lam_world *world = context;
  for (int i = begin; i < end; i++) {
    int found[MOST_HITS];
    lam_finds *finds = &world->finds.items[i];
    finds->count = find_new(world, world->moved.items[i], found, MOST_HITS);
    for (int k = 0; k < finds->count && k < LAM_FINDS; k++)
      finds->parts[k] = found[k];
  }
}

bool lam_reserve_buckets(lam_world *world, int pairs) {
  if (2 * (int64_t)pairs <= world->buckets.count)
    return true;
  if (!lam_reserve(&world->heap, world->buckets, 2 * (int64_t)pairs))
    return false;
  world->buckets.count = world->buckets.capacity;
  memset(world->buckets.items, LAM_NONE, (size_t)world->buckets.count * sizeof(int));
  for (int i = 0; i < world->keys.count; i++)
    if (world->keys.items[i].part[0] != LAM_NONE)
      hash_pair(world, i);
  return true;
}

static bool reserve_pairs(lam_world *world, int more) {
  lam_heap *heap = &world->heap;
  int limit = world->pairs.count + more;
  return lam_reserve(heap, world->pairs, limit) && lam_reserve(heap, world->keys, limit) &&
         lam_reserve(heap, world->active_pairs, limit) && lam_bits_reserve(heap, &world->active, limit) &&
         lam_reserve_buckets(world, limit);
}

static void create_pair(lam_world *world, int part, int other) {
  int index = world->free_pair;
  if (index == LAM_NONE)
    index = world->pairs.count++;
  else
    world->free_pair = world->pairs.items[index].next[0];
  world->keys.count = world->pairs.count;
  double larger = world->parts.items[other].shape->radius - world->parts.items[part].shape->radius;
  bool first = larger != 0 ? larger > 0 : part > other;
  int parts[2] = {first ? part : other, first ? other : part};
  lam_part_state *a = &world->parts.items[parts[0]];
  lam_part_state *b = &world->parts.items[parts[1]];
  bool placed = world->proxies.items[part].placed || world->proxies.items[other].placed;
  // Unless one was placed there, their boxes were apart when the step began.
  world->keys.items[index] = (lam_pair_key){.part = {parts[0], parts[1]},
                                            .body = {a->body, b->body},
                                            .flags = LAM_PAIR_AFAR | LAM_PAIR_STALE | (placed ? LAM_PAIR_UNCHECKED : 0),
                                            .until = -INFINITY};
  hash_pair(world, index);
  world->placed_pairs += placed;
  lam_pair *pair = &world->pairs.items[index];
  *pair = (lam_pair){0};
  for (int side = 0; side < 2; side++) {
    lam_part_state *owner = side ? b : a;
    pair->next[side] = owner->first_pair;
    pair->previous[side] = LAM_NONE;
    if (owner->first_pair != LAM_NONE)
      world->pairs.items[owner->first_pair / 2].previous[owner->first_pair % 2] = 2 * index + side;
    owner->first_pair = 2 * index + side;
  }
  if (lam_is_awake(world, a->body) || lam_is_awake(world, b->body))
    lam_activate_pair(world, index);
  else
    lam_wake(world, lam_is_dynamic(world, a->body) ? a->body : b->body);
}

bool lam_find_pairs(lam_world *world) {
  if (!lam_reserve(&world->heap, world->finds, world->moved.count))
    return false;
  lam_tree_tidy(world->trees[LAM_MOVING_TREE]);
  lam_tree_tidy(world->trees[LAM_STATIC_TREE]);
  lam_pool_run(world->pool, world->moved.count, GRAIN, search, world);
  for (int i = 0; i < world->moved.count; i++) {
    int part = world->moved.items[i];
    int count = world->finds.items[i].count;
    const int *found = world->finds.items[i].parts;
    if (count < 0 || count > LAM_FINDS) {
      if (!lam_reserve(&world->heap, world->scratch, count < 0 ? -count : MOST_HITS))
        return false;
      found = world->scratch.items;
      count = find_new(world, part, world->scratch.items, world->scratch.capacity);
    }
    if (count && !reserve_pairs(world, count))
      return false;
    for (int k = 0; k < count; k++)
      if (lam_user_lets_meet(world, part, found[k]))
        create_pair(world, part, found[k]);
  }
  for (int i = 0; i < world->moved.count; i++) {
    lam_proxy *proxy = &world->proxies.items[world->moved.items[i]];
    *proxy = (lam_proxy){.box = proxy->box, .paired = proxy->box};
  }
  world->moved.count = 0;
  return true;
}

void lam_destroy_pair(lam_world *world, int index) {
  lam_pair *pair = &world->pairs.items[index];
  lam_pair_key *key = &world->keys.items[index];
  for (int side = 0; side < 2; side++) {
    lam_part_state *owner = &world->parts.items[key->part[side]];
    int next = pair->next[side];
    int previous = pair->previous[side];
    *(previous == LAM_NONE ? &owner->first_pair : &world->pairs.items[previous / 2].next[previous % 2]) = next;
    if (next != LAM_NONE)
      world->pairs.items[next / 2].previous[next % 2] = previous;
  }
  int *link = bucket_of(world, key->part[0], key->part[1]);
  while (*link != index)
    link = &world->keys.items[*link].next_hashed;
  *link = key->next_hashed;
  key->part[0] = LAM_NONE;
  key->count = key->capacity = 0;
  pair->next[0] = world->free_pair;
  world->free_pair = index;
  lam_bits_remove(&world->active, index);
}

void lam_forget_pairs(lam_world *world, int part) {
  while (world->parts.items[part].first_pair != LAM_NONE) {
    int end = world->parts.items[part].first_pair;
    const lam_pair_key *key = &world->keys.items[end / 2];
    if (key->count || key->flags & LAM_PAIR_BURIED)
      lam_wake(world, key->body[!(end % 2)]);
    lam_destroy_pair(world, end / 2);
  }
}
