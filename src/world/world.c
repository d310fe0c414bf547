// A world's life, and its settings.
#include "world/access.h"
#include "world/events.h"
#include "world/joints.h"

#include <string.h>

lam_world_def lam_world_defaults(void) {
  return (lam_world_def){
      .gravity = {0, -10}, .bounce_threshold = -1, .hit_threshold = -1, .sleep = true, .threads = 1, .max_lanes = 16};
}

lam_status lam_world_def_check(const lam_world_def *def, lam_error *error) {
  if (!def)
    return LAM_OK;
  if (!(fabs(def->gravity.x) <= LAM_LARGEST && fabs(def->gravity.y) <= LAM_LARGEST))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "gravity is (%g, %g), and must be within %g", def->gravity.x,
                    def->gravity.y, LAM_LARGEST);
  if (!(def->bounce_threshold <= LAM_LARGEST))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "bounce_threshold is %g, and must be at most %g", def->bounce_threshold,
                    LAM_LARGEST);
  if (!(def->hit_threshold <= LAM_LARGEST))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "hit_threshold is %g, and must be at most %g", def->hit_threshold,
                    LAM_LARGEST);
  if (def->threads < 1 || def->threads > LAM_MAX_THREADS)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "threads is %d, and must be from 1 to %d", def->threads,
                    LAM_MAX_THREADS);
  if (def->max_lanes != 4 && def->max_lanes != 8 && def->max_lanes != 16)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "max_lanes is %d, and must be 4, 8 or 16", def->max_lanes);
  return LAM_OK;
}

static bool create_probers(lam_world *world, int threads) {
  world->probers = lam_allocate(&world->heap, (size_t)threads, sizeof *world->probers);
  if (!world->probers)
    return false;
  world->threads = threads;
  memset(world->probers, 0, (size_t)threads * sizeof *world->probers);
  for (int i = 0; i < threads; i++) {
    world->probers[i].width = world->stats.lanes;
    if (!lam_prober_grow(&world->heap, &world->probers[i]))
      return false;
  }
  return true;
}

lam_world *lam_world_create(const lam_world_def *given) {
  lam_world_def def = given ? *given : lam_world_defaults();
  lam_heap heap = {def.allocator, 0};
  lam_world *world = lam_world_def_check(&def, NULL) ? NULL : lam_allocate(&heap, 1, sizeof *world);
  if (!world)
    return NULL;
  int width = lam_widest_lanes() < def.max_lanes ? lam_widest_lanes() : def.max_lanes;
  *world = (lam_world){.heap = heap,
                       .gravity = def.gravity,
                       .bounce_threshold = def.bounce_threshold,
                       .sleep = def.sleep,
                       .events.hit_threshold = def.hit_threshold,
                       .free_body = LAM_NONE,
                       .free_part = LAM_NONE,
                       .free_pair = LAM_NONE,
                       .joints.free = LAM_NONE,
                       .rescheduling = true,
                       .clock = def.clock,
                       .stats.lanes = width};
  world->pool = lam_pool_create(&world->heap, def.threads, def.parallel_for, def.parallel_user);
  world->solver = lam_solver_create(&world->heap, width);
  bool planted = true;
  for (int i = 0; planted && i < LAM_TREES; i++)
    planted = (world->trees[i] = lam_tree_create(&world->heap, width)) != NULL;
  if (world->pool && world->solver && planted && create_probers(world, def.threads))
    return world;
  lam_world_destroy(world);
  return NULL;
}

void lam_world_destroy(lam_world *world) {
  if (!lam_may_change(world, __func__))
    return;
  lam_heap *heap = &world->heap;
  for (int i = 0; i < world->parts.count; i++)
    lam_shape_release(world->parts.items[i].shape);
  for (int i = 0; i < world->threads; i++)
    lam_prober_destroy(heap, &world->probers[i]);
  if (world->pool)
    lam_pool_destroy(heap, world->pool);
  lam_solver_destroy(heap, world->solver);
  lam_release_joints(world);
  lam_release_events(world);
  for (int i = 0; i < LAM_TREES; i++)
    if (world->trees[i])
      lam_tree_destroy(heap, world->trees[i]);
  void *arrays[] = {world->bodies.items,       world->motions.items,      world->awake.items,
                    world->parts.items,        world->paths.items,        world->proxies.items,
                    world->moved.items,        world->keys.items,         world->pairs.items,
                    world->active.items,       world->store.contacts,     world->store.rows,
                    world->store.owners,       world->movers.items,       world->links.items,
                    world->active_pairs.items, world->buried_pairs.items, world->scratch.items,
                    world->fluids.items,       world->finds.items,        world->probers,
                    world->holds.items,        world->gauges.items,       world->buckets.items};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
    lam_release(heap, arrays[i]);
  lam_heap last = *heap;
  lam_release(&last, world);
}

const lam_error *lam_world_error(const lam_world *world) {
  static const lam_error no_world = {LAM_ERROR_ARGUMENT, "the world is NULL"};
  return world ? &world->error : &no_world;
}

void lam_world_clear_error(lam_world *world) {
  if (world)
    world->error = (lam_error){LAM_OK, ""};
}

lam_vec2 lam_world_gravity(const lam_world *world) { return world ? world->gravity : vec(0, 0); }

lam_status lam_world_set_gravity(lam_world *world, lam_vec2 gravity) {
  if (!lam_may_change(world, __func__) || !lam_check_vector(world, __func__, "gravity", gravity))
    return lam_failure(world);
  if (gravity.x == world->gravity.x && gravity.y == world->gravity.y)
    return LAM_OK;
  world->gravity = gravity;
  for (int i = 0; i < world->bodies.count; i++)
    if (world->bodies.items[i].slot.generation % 2)
      lam_body_wake(world, lam_body_id(world, i));
  return LAM_OK;
}

lam_stats lam_world_stats(const lam_world *world) {
  if (!world)
    return (lam_stats){0};
  lam_stats stats = world->stats;
  stats.bodies = world->body_count;
  stats.bytes = world->heap.bytes;
  return stats;
}

uint64_t lam_world_hash(const lam_world *world) {
  uint64_t hash = 0x9e3779b97f4a7c15U;
  for (int i = 0; world && i < world->bodies.count; i++) {
    const lam_body_state *body = &world->bodies.items[i];
    double numbers[] = {body->centre.x, body->centre.y, body->angle, body->velocity.x, body->velocity.y, body->spin};
    for (int k = 0; k < 6 && body->slot.generation % 2; k++) {
      uint64_t bits;
      double number = numbers[k] + 0.0; // Gives zero one sign.
      memcpy(&bits, &number, sizeof bits);
      hash = (hash ^ bits) * 0xff51afd7ed558ccdU;
      hash ^= hash >> 32;
    }
  }
  return hash;
}
