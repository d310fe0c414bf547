// Snapshots: copies of the arrays and values that pass from one step to the next.
#include "lamina/snapshot.h"
#include "world/access.h"

struct lam_snapshot {
  lam_world state; // With only its heap, its figures and what lasts.
  bool taken;
};

lam_snapshot *lam_snapshot_create(const lam_allocator *allocator) {
  lam_heap heap = {allocator ? *allocator : (lam_allocator){0}, 0};
  lam_snapshot *snapshot = lam_allocate(&heap, 1, sizeof *snapshot);
  if (snapshot) {
    memset(snapshot, 0, sizeof *snapshot);
    snapshot->state.heap = heap;
  }
  return snapshot;
}

void lam_snapshot_destroy(lam_snapshot *snapshot) {
  if (!snapshot)
    return;
  lam_heap heap = snapshot->state.heap;
  lam_release_modules(&heap, &snapshot->state);
  lam_release(&heap, snapshot);
}

lam_status lam_world_snapshot(lam_world *world, lam_snapshot *snapshot) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  if (!snapshot)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the snapshot is NULL", __func__);
  if (!lam_copy_world(&snapshot->state, world, false))
    return lam_out_of_memory(world, __func__);
  snapshot->taken = true;
  return LAM_OK;
}

lam_status lam_world_restore(lam_world *world, const lam_snapshot *snapshot) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  if (!snapshot || !snapshot->taken)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the snapshot is %s", __func__, snapshot ? "empty" : "NULL");
  return lam_copy_world(world, &snapshot->state, true) ? LAM_OK : lam_out_of_memory(world, __func__);
}
