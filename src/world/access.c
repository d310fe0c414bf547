// Checking the arguments of public calls.
#include "world/access.h"

// Queries on several threads may fail at once.
#define FAIL(world, ...)                                                                                               \
  do {                                                                                                                 \
    while (atomic_exchange(&(world)->failing, true))                                                                   \
      continue;                                                                                                        \
    lam_fail(&(world)->error, __VA_ARGS__);                                                                            \
    atomic_store(&(world)->failing, false);                                                                            \
  } while (0)

bool lam_may_query(lam_world *world, const char *call) {
  if (world && world->context.stepping)
    FAIL(world, LAM_ERROR_BUSY, "%s: the world is in the middle of a step", call);
  return world && !world->context.stepping;
}

bool lam_may_change(lam_world *world, const char *call) {
  if (!lam_may_query(world, call))
    return false;
  bool asking = atomic_load_explicit(&world->asking, memory_order_relaxed);
  if (asking)
    FAIL(world, LAM_ERROR_BUSY, "%s: the world is in the middle of a query", call);
  return !asking;
}

bool lam_check_pointer(lam_world *world, const char *call, const char *name, const void *pointer) {
  if (!pointer)
    FAIL(world, LAM_ERROR_ARGUMENT, "%s: %s is NULL", call, name);
  return pointer;
}

bool lam_check_results(lam_world *world, const char *call, const void *items, int capacity) {
  return lam_check_range(world, call, "capacity", capacity, 0, INT32_MAX) &&
         (capacity == 0 || lam_check_pointer(world, call, "the array", items));
}

bool lam_check_range(lam_world *world, const char *call, const char *name, double value, double low, double high) {
  if (value >= low && value <= high)
    return true;
  FAIL(world, LAM_ERROR_ARGUMENT, "%s: %s is %g, and must be from %g to %g", call, name, value, low, high);
  return false;
}

bool lam_check_number(lam_world *world, const char *call, const char *name, double value) {
  return lam_check_range(world, call, name, value, -LAM_LARGEST, LAM_LARGEST);
}

bool lam_check_vector(lam_world *world, const char *call, const char *name, lam_vec2 value) {
  return lam_check_number(world, call, name, value.x) && lam_check_number(world, call, name, value.y);
}

bool lam_check_pose(lam_world *world, const char *call, lam_pose pose) {
  return lam_check_vector(world, call, "position", pose.position) && lam_check_number(world, call, "angle", pose.angle);
}

bool lam_check_material(lam_world *world, const char *call, lam_material material) {
  return lam_check_range(world, call, "density", material.density, 0, LAM_LARGEST) &&
         lam_check_range(world, call, "friction", material.friction, 0, LAM_LARGEST) &&
         lam_check_number(world, call, "surface_speed", material.surface_speed) &&
         lam_check_range(world, call, "rolling_resistance", material.rolling_resistance, 0, LAM_LARGEST) &&
         lam_check_range(world, call, "restitution", material.restitution, 0, 1);
}

bool lam_check_fluid(lam_world *world, const char *call, lam_fluid fluid) {
  return lam_check_range(world, call, "fluid.density", fluid.density, 0, LAM_LARGEST) &&
         lam_check_range(world, call, "fluid.drag", fluid.drag, 0, LAM_LARGEST) &&
         lam_check_vector(world, call, "fluid.current", fluid.current);
}

bool lam_check_shape(lam_world *world, const char *call, const lam_shape *shape) {
  if (!lam_check_pointer(world, call, "the shape", shape))
    return false;
  bool upside_down = shape->turned_over && world->context.y_down;
  if (upside_down)
    FAIL(world, LAM_ERROR_ARGUMENT,
         "%s: the world has y down, and would show this shape upside down; trace it with y_down", call);
  return !upside_down;
}

lam_status lam_out_of_memory(lam_world *world, const char *call) {
  FAIL(world, LAM_ERROR_MEMORY, "%s: out of memory", call);
  return LAM_ERROR_MEMORY;
}

bool lam_body_exists(const lam_world *world, lam_body body) { return world && lam_has_body(&world->bodies, body); }
bool lam_part_exists(const lam_world *world, lam_part part) { return world && lam_has_part(&world->bodies, part); }

void *lam_refuse_stale(lam_world *world, const char *call, const char *kind, uint32_t index) {
  if (world)
    FAIL(world, LAM_ERROR_STALE, "%s: %s %u was destroyed, or is not of this world", call, kind, index);
  return NULL;
}

const lam_body_state *lam_read_body(lam_world *world, const char *call, lam_body body) {
  return lam_body_exists(world, body) ? lam_body_at(&world->bodies, (int)body.index)
                                      : lam_refuse_stale(world, call, "body", body.index);
}

const lam_part_state *lam_read_part(lam_world *world, const char *call, lam_part part) {
  return lam_part_exists(world, part) ? lam_part_at(&world->bodies, (int)part.index)
                                      : lam_refuse_stale(world, call, "part", part.index);
}

const lam_body_state *lam_edit_body(lam_world *world, const char *call, lam_body body) {
  return lam_may_change(world, call) ? lam_read_body(world, call, body) : NULL;
}

const lam_part_state *lam_edit_part(lam_world *world, const char *call, lam_part part) {
  return lam_may_change(world, call) ? lam_read_part(world, call, part) : NULL;
}

bool lam_check_bounds(lam_world *world, const char *call, lam_bounds bounds) {
  return lam_check_vector(world, call, "lower", bounds.lower) &&
         lam_check_range(world, call, "upper.x", bounds.upper.x, bounds.lower.x, LAM_LARGEST) &&
         lam_check_range(world, call, "upper.y", bounds.upper.y, bounds.lower.y, LAM_LARGEST);
}
