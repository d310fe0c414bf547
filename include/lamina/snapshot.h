// Going back to an earlier state of a world: snapshots in memory, for rollback, and saved worlds, for files.
//
// After a restore or a load, the same calls give the same bits, ids and events as they did, or would have, the first
// time. Ids that were valid then are valid again, and later ones will be given out anew. The last step's events are
// emptied, but for the sensors' current overlaps. The world keeps its own threads, clock, allocator and filter
// callback.
#ifndef LAMINA_SNAPSHOT_H
#define LAMINA_SNAPSHOT_H

#include "lamina/world.h"

// A copy of a world, in memory.
typedef struct lam_snapshot lam_snapshot;

// An empty snapshot for the caller to destroy, or NULL if memory runs out. A NULL allocator means malloc.
LAM_API lam_snapshot *lam_snapshot_create(const lam_allocator *allocator);
// Frees a snapshot, which may outlive its world. NULL is allowed.
LAM_API void lam_snapshot_destroy(lam_snapshot *snapshot);

// Replaces what a snapshot holds, and allocates only if the world has outgrown it. It keeps references to the shapes,
// and the user pointers as they are. On failure it holds what it held.
LAM_API lam_status lam_world_snapshot(lam_world *world, lam_snapshot *snapshot);
// Replaces all that is in a world, which need not be the one that the snapshot was taken of.
LAM_API lam_status lam_world_restore(lam_world *world, const lam_snapshot *snapshot);

// Returns the size of the world as bytes that any platform can load, shapes included, or 0 on failure. They are
// complete only if that is at most `capacity`; `bytes` may be NULL if that is 0. User pointers are not saved.
LAM_API size_t lam_world_save(lam_world *world, void *bytes, size_t capacity);
// Replaces all that is in a world with a saved one, whose user pointers are NULL. Anything after its end is ignored.
// Bytes that are cut short, damaged or of a newer format are LAM_ERROR_FORMAT.
LAM_API lam_status lam_world_load(lam_world *world, const void *bytes, size_t size);

#endif
