// The calls on parts.
#include "world/access.h"
#include "world/edit.h"

lam_part_def lam_part_defaults(void) {
  return (lam_part_def){.material = {.density = 1, .friction = 0.6}, .filter = {1, UINT64_MAX, 0}, .fluid.drag = 2};
}

lam_part lam_part_create(lam_world *world, lam_body body, const lam_part_def *def) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_shape(world, __func__, def ? def->shape : NULL) || !def ||
      !lam_check_pose(world, __func__, def->pose) || !lam_check_material(world, __func__, def->material) ||
      !lam_check_fluid(world, __func__, def->fluid) || !lam_check_vector(world, __func__, "one_way", def->one_way))
    return (lam_part){0};
  if (!lam_reserve_parts(world, lam_proxy_kind_of(state), 1)) {
    lam_out_of_memory(world, __func__);
    return (lam_part){0};
  }
  int part = lam_add_part(world, (int)body.index, def);
  lam_refresh_mass(world, (int)body.index);
  lam_place_part(world, part);
  return lam_part_id(&world->bodies, part);
}

lam_status lam_part_destroy(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  int body = state->body;
  lam_remove_part(world, (int)part.index);
  lam_refresh_mass(world, body);
  return LAM_OK;
}

int lam_body_parts(lam_world *world, lam_body body, lam_part *parts, int capacity) {
  int count = 0;
  if (!lam_read_body(world, __func__, body))
    return 0;
  LAM_EACH_PART(&world->bodies, body.index, part) {
    if (parts && count < capacity)
      parts[count] = lam_part_id(&world->bodies, part);
    count++;
  }
  return count;
}

lam_body lam_part_body(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? lam_body_id(&world->bodies, state->body) : (lam_body){0};
}

lam_pose lam_part_pose(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->pose : (lam_pose){0};
}

const lam_shape *lam_part_shape(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->shape : NULL;
}

lam_status lam_part_set_shape(lam_world *world, lam_part part, const lam_shape *shape) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_shape(world, __func__, shape))
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.shape = shape;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_refresh_mass(world, state->body);
  lam_place_part(world, (int)part.index);
  return LAM_OK;
}

lam_material lam_part_material(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->material : (lam_material){0};
}

lam_status lam_part_set_material(lam_world *world, lam_part part, lam_material material) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_material(world, __func__, material))
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.material = material;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_refresh_mass(world, state->body);
  LAM_EACH_PAIR_END(&world->contacts, part.index, end) {
    lam_wake(&world->contacts, world->contacts.keys.items[end / 2].body[!(end % 2)]);
  }
  return LAM_OK;
}

void *lam_part_user_data(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->user_data : NULL;
}

lam_status lam_part_set_user_data(lam_world *world, lam_part part, void *user_data) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.user_data = user_data;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  return LAM_OK;
}

static lam_status pair_afresh(lam_world *world, int part) {
  lam_place_part(world, part);
  lam_wake(&world->contacts, lam_part_at(&world->bodies, part)->body);
  return LAM_OK;
}

lam_status lam_world_set_filter_callback(lam_world *world, lam_filter_callback *callback, void *user) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  lam_set_filter_callback(&world->bodies, callback, user);
  for (int part = 0; part < world->bodies.parts.count; part++)
    if (lam_part_at(&world->bodies, part)->shape)
      pair_afresh(world, part);
  return LAM_OK;
}

lam_filter lam_part_filter(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->filter : (lam_filter){0};
}

lam_status lam_part_set_filter(lam_world *world, lam_part part, lam_filter filter) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.filter = filter;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  return pair_afresh(world, (int)part.index);
}

bool lam_part_sensor(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state && state->sensor;
}

lam_status lam_part_set_sensor(lam_world *world, lam_part part, bool sensor) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.sensor = sensor;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_outdate_events(&world->events);
  return pair_afresh(world, (int)part.index);
}

lam_vec2 lam_part_one_way(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->one_way : vec(0, 0);
}

lam_status lam_part_set_one_way(lam_world *world, lam_part part, lam_vec2 side) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_vector(world, __func__, "side", side))
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.one_way = side;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  return pair_afresh(world, (int)part.index);
}

bool lam_part_contact_events(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state && state->contact_events;
}

lam_status lam_part_set_contact_events(lam_world *world, lam_part part, bool report) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.contact_events = report;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_outdate_events(&world->events);
  return LAM_OK;
}

bool lam_part_hit_events(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state && state->hit_events;
}

lam_status lam_part_set_hit_events(lam_world *world, lam_part part, bool report) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.hit_events = report;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_outdate_events(&world->events);
  return LAM_OK;
}

lam_fluid lam_part_fluid(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->fluid : (lam_fluid){0};
}

lam_status lam_part_set_fluid(lam_world *world, lam_part part, lam_fluid fluid) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_fluid(world, __func__, fluid))
    return lam_failure(world);
  lam_wake_swimmers(&world->fluids, (int)part.index);
  lam_part_def def = lam_def_of_part(state);
  def.fluid = fluid;
  def.sensor |= fluid.density > 0;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_outdate_events(&world->events);
  lam_place_part(world, (int)part.index);
  return LAM_OK;
}

bool lam_part_pre_solve(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state && state->pre_solve;
}

lam_status lam_part_set_pre_solve(lam_world *world, lam_part part, bool ask) {
  const lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  lam_part_def def = lam_def_of_part(state);
  def.pre_solve = ask;
  lam_redefine_part(&world->bodies, (int)part.index, &def);
  lam_wake(&world->contacts, state->body);
  return LAM_OK;
}
