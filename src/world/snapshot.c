// Snapshots: copies of the arrays and values that pass from one step to the next.
#include "world/snapshot.h"

#include "lamina/snapshot.h"
#include "world/access.h"

#include <string.h>

// All that lasts, beside the contact store. The rest of a world is the host's, is worked out again, or serves one step.
// clang-format off
#define LASTING_ARRAYS(X) \
  X(bodies) X(motions) X(holds) X(awake) X(parts) X(paths) X(gauges) X(proxies) X(moved) X(keys) X(pairs) X(active) \
  X(buckets) X(joints.keys) X(joints.states) X(events.meetings) X(events.overlaps)
#define LASTING_VALUES(X) \
  X(gravity) X(bounce_threshold) X(sleep) X(step_count) X(dt) X(rate) X(free_body) X(body_count) X(any_moved) \
  X(free_part) X(free_pair) X(joints.free) X(joints.count) X(resists_rolling) X(events.hit_threshold) \
  X(events.disturbed) X(placed_pairs) X(escaping) X(store.used) X(store.capacity)
// clang-format on

struct lam_snapshot {
  lam_world state; // With only its heap, its figures and what lasts.
  bool taken;
};

static void copy_items(void *to, const void *from, int count, size_t size) {
  if (count)
    memcpy(to, from, (size_t)count * size);
}

static bool reserve_store(lam_heap *heap, lam_contact_store *store, int wanted) {
  int room = store->room;
  if (wanted > room && !(lam_grow(heap, &store->contacts, &room, store->used, wanted, sizeof *store->contacts) &&
                         lam_grow(heap, &store->rows, &room, store->used, wanted, sizeof *store->rows) &&
                         lam_grow(heap, &store->owners, &room, store->used, wanted, sizeof *store->owners)))
    return false;
  store->room = room;
  return true;
}

static bool reserve_state(lam_world *to, const lam_world *from) {
  bool reserved = reserve_store(&to->heap, &to->store, from->store.capacity);
#define RESERVE(array) reserved = reserved && lam_reserve(&to->heap, to->array, from->array.count);
  LASTING_ARRAYS(RESERVE)
  return reserved;
}

static const lam_shape *shape_at(const lam_world *world, int part) {
  return part < world->parts.count ? world->parts.items[part].shape : NULL;
}

static void copy_state(lam_world *to, const lam_world *from) {
  for (int i = 0; i < to->parts.count || i < from->parts.count; i++)
    if (shape_at(to, i) != shape_at(from, i)) {
      lam_shape_retain(shape_at(from, i));
      lam_shape_release(shape_at(to, i));
    }
#define COPY_ARRAY(array)                                                                                              \
  copy_items(to->array.items, from->array.items, from->array.count, sizeof *to->array.items);                          \
  to->array.count = from->array.count;
#define COPY_VALUE(value) to->value = from->value;
  LASTING_ARRAYS(COPY_ARRAY)
  LASTING_VALUES(COPY_VALUE)
  copy_items(to->store.contacts, from->store.contacts, from->store.used, sizeof *to->store.contacts);
  copy_items(to->store.rows, from->store.rows, from->store.used, sizeof *to->store.rows);
  copy_items(to->store.owners, from->store.owners, from->store.used, sizeof *to->store.owners);
  int width = to->stats.lanes;
  to->stats = from->stats;
  to->stats.lanes = width;
}

// Which tree holds a part, if any.
static int tree_at(const lam_world *world, int part) {
  if (!shape_at(world, part))
    return LAM_NONE;
  const lam_body_state *body = &world->bodies.items[world->parts.items[part].body];
  return lam_tree_for(body->type, body->disabled);
}

// The room that a step counts on, and does not ask for.
static bool reserve_workspace(lam_world *world, const lam_world *from) {
  lam_heap *heap = &world->heap;
  int boxes[LAM_TREES] = {0};
  for (int i = 0; i < from->parts.count; i++) {
    int tree = tree_at(from, i);
    if (tree != LAM_NONE)
      boxes[tree]++;
  }
  for (int i = 0; i < LAM_TREES; i++)
    if (!lam_tree_reserve(heap, world->trees[i], boxes[i], from->parts.count))
      return false;
  return lam_reserve(heap, world->movers, from->bodies.count) && lam_reserve(heap, world->moved, from->parts.count) &&
         lam_reserve(heap, world->active_pairs, from->pairs.count) &&
         lam_reserve(heap, world->joints.active, from->joints.keys.count);
}

static bool same_box(const lam_bounds *a, const lam_bounds *b) {
  return a->lower.x == b->lower.x && a->lower.y == b->lower.y && a->upper.x == b->upper.x && a->upper.y == b->upper.y;
}

// A rollback changes few boxes, so the trees are edited and not built again.
static void update_trees(lam_world *world, const lam_world *from) {
  for (int i = 0; i < world->parts.count; i++)
    if (shape_at(world, i) && tree_at(world, i) != tree_at(from, i))
      lam_tree_remove(lam_tree_of(world, world->parts.items[i].body), i);
  for (int i = 0; i < from->parts.count; i++) {
    int tree = tree_at(from, i);
    const lam_bounds *box = &from->proxies.items[i].box;
    if (tree == LAM_NONE)
      continue;
    if (tree != tree_at(world, i))
      lam_tree_insert(world->trees[tree], i, *box);
    else if (world->proxies.items[i].moved || !same_box(box, &world->proxies.items[i].box))
      lam_tree_move(world->trees[tree], i, *box);
  }
  lam_tree_tidy(world->trees[LAM_MOVING_TREE]);
  lam_tree_tidy(world->trees[LAM_STATIC_TREE]);
}

bool lam_adopt_state(lam_world *world, const lam_world *from) {
  if (!reserve_state(world, from) || !reserve_workspace(world, from))
    return false;
  update_trees(world, from);
  copy_state(world, from);
  world->rescheduling = true;
  world->joints.planted = false;
  world->movers.count = world->active_pairs.count = world->buried_pairs.count = world->links.count = 0;
  world->joints.active.count = world->joints.breaks.count = 0;
  lam_event_state *events = &world->events;
  events->outdated = true;
  events->contact_begins.count = events->contact_ends.count = events->hits.count = 0;
  events->sensor_begins.count = events->sensor_ends.count = events->moves.count = 0;
  return true;
}

lam_snapshot *lam_snapshot_create(const lam_allocator *allocator) {
  lam_heap heap = {allocator ? *allocator : (lam_allocator){0}, 0};
  lam_snapshot *snapshot = lam_allocate(&heap, 1, sizeof *snapshot);
  if (snapshot)
    *snapshot = (lam_snapshot){.state.heap = heap};
  return snapshot;
}

void lam_snapshot_destroy(lam_snapshot *snapshot) {
  if (!snapshot)
    return;
  const lam_world *state = &snapshot->state;
  lam_heap heap = state->heap;
  for (int i = 0; i < state->parts.count; i++)
    lam_shape_release(shape_at(state, i));
#define RELEASE(array) lam_release(&heap, state->array.items);
  LASTING_ARRAYS(RELEASE)
  lam_release(&heap, state->store.contacts);
  lam_release(&heap, state->store.rows);
  lam_release(&heap, state->store.owners);
  lam_release(&heap, snapshot);
}

lam_status lam_world_snapshot(lam_world *world, lam_snapshot *snapshot) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  if (!snapshot)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the snapshot is NULL", __func__);
  if (!reserve_state(&snapshot->state, world))
    return lam_out_of_memory(world, __func__);
  copy_state(&snapshot->state, world);
  snapshot->taken = true;
  return LAM_OK;
}

lam_status lam_world_restore(lam_world *world, const lam_snapshot *snapshot) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  if (!snapshot || !snapshot->taken)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the snapshot is %s", __func__, snapshot ? "empty" : "NULL");
  return lam_adopt_state(world, &snapshot->state) ? LAM_OK : lam_out_of_memory(world, __func__);
}
