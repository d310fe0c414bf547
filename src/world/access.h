// Checks that public calls share. Each records its failure in the world, under the name of the call.
#ifndef LAM_WORLD_ACCESS_H
#define LAM_WORLD_ACCESS_H

#include "base/error.h"
#include "world/world.h"

// The status of the check that has just failed.
static inline lam_status lam_failure(const lam_world *world) {
  return world ? world->error.status : LAM_ERROR_ARGUMENT;
}

// Whether the world exists and is not in the middle of a step.
bool lam_may_query(lam_world *world, const char *call);
// Nor of a query.
bool lam_may_change(lam_world *world, const char *call);
bool lam_check_pointer(lam_world *world, const char *call, const char *name, const void *pointer);
// An array that a call is to fill.
bool lam_check_results(lam_world *world, const char *call, const void *items, int capacity);
bool lam_check_bounds(lam_world *world, const char *call, lam_bounds bounds);
bool lam_check_range(lam_world *world, const char *call, const char *name, double value, double low, double high);
bool lam_check_number(lam_world *world, const char *call, const char *name, double value);
bool lam_check_vector(lam_world *world, const char *call, const char *name, lam_vec2 value);
bool lam_check_pose(lam_world *world, const char *call, lam_pose pose);
bool lam_check_shape(lam_world *world, const char *call, const lam_shape *shape);
bool lam_check_fluid(lam_world *world, const char *call, lam_fluid fluid);
bool lam_check_material(lam_world *world, const char *call, lam_material material);
lam_status lam_out_of_memory(lam_world *world, const char *call);

// Records the failure, and returns NULL.
void *lam_refuse_stale(lam_world *world, const char *call, const char *kind, uint32_t index);
// NULL for a stale id.
const lam_body_state *lam_read_body(lam_world *world, const char *call, lam_body body);
const lam_part_state *lam_read_part(lam_world *world, const char *call, lam_part part);
// NULL during a step too.
const lam_body_state *lam_edit_body(lam_world *world, const char *call, lam_body body);
const lam_part_state *lam_edit_part(lam_world *world, const char *call, lam_part part);

#endif
