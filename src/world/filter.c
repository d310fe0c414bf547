#include "world/filter.h"

#include "world/access.h"
#include "world/parts.h"
#include "world/sleep.h"

bool lam_user_lets_meet(const lam_world *world, int part, int other) {
  return !world->filter_callback ||
         world->filter_callback(world->filter_user, lam_part_id(world, part), lam_part_id(world, other));
}

static lam_status pair_afresh(lam_world *world, int part) {
  lam_place_part(world, part);
  lam_wake(world, world->parts.items[part].body);
  return LAM_OK;
}

lam_status lam_world_set_filter_callback(lam_world *world, lam_filter_callback *callback, void *user) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  world->filter_callback = callback;
  world->filter_user = user;
  for (int part = 0; part < world->parts.count; part++)
    if (world->parts.items[part].shape)
      pair_afresh(world, part);
  return LAM_OK;
}

lam_filter lam_part_filter(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->filter : (lam_filter){0};
}

lam_status lam_part_set_filter(lam_world *world, lam_part part, lam_filter filter) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  state->filter = filter;
  return pair_afresh(world, (int)part.index);
}

bool lam_part_sensor(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state && state->sensor;
}

lam_status lam_part_set_sensor(lam_world *world, lam_part part, bool sensor) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  state->sensor = sensor;
  world->events.outdated = true;
  return pair_afresh(world, (int)part.index);
}

lam_vec2 lam_part_one_way(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->one_way : vec(0, 0);
}

lam_status lam_part_set_one_way(lam_world *world, lam_part part, lam_vec2 side) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_vector(world, __func__, "side", side))
    return lam_failure(world);
  state->one_way = side;
  return pair_afresh(world, (int)part.index);
}
