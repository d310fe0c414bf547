// Parts: the shapes on a body.
#include "world/parts.h"

#include "world/access.h"
#include "world/fluids.h"
#include "world/mass.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/sleep.h"

bool lam_reserve_parts(lam_world *world, lam_tree *tree, int count) {
  lam_heap *heap = &world->heap;
  int limit = world->parts.count + count;
  return lam_reserve(heap, world->parts, limit) && lam_reserve(heap, world->paths, limit) &&
         lam_reserve(heap, world->proxies, limit) && lam_reserve(heap, world->gauges, limit) &&
         lam_reserve(heap, world->moved, limit) && lam_tree_reserve(heap, tree, lam_tree_count(tree) + count, limit);
}

int lam_add_part(lam_world *world, int body, const lam_part_def *def) {
  int index = world->free_part;
  if (index == LAM_NONE) {
    index = world->parts.count++;
    world->paths.count = world->gauges.count = world->proxies.count = world->parts.count;
    world->parts.items[index].slot = (lam_slot){0, LAM_NONE};
    world->proxies.items[index] = (lam_proxy){0};
  }
  lam_part_state *part = &world->parts.items[index];
  world->free_part = part->slot.next_free;
  *part = (lam_part_state){.slot = {part->slot.generation + 1, LAM_NONE},
                           .body = body,
                           .next = LAM_NONE,
                           .shape = lam_shape_retain(def->shape),
                           .rotation = lam_direction(def->pose.angle),
                           .pose = def->pose,
                           .material = def->material,
                           .filter = def->filter,
                           .sensor = def->sensor || def->fluid.density > 0,
                           .fluid = def->fluid,
                           .contact_events = def->contact_events,
                           .one_way = def->one_way,
                           .first_pair = LAM_NONE,
                           .user_data = def->user_data};
  world->events.outdated |= part->sensor || def->contact_events;
  world->resists_rolling |= def->material.rolling_resistance > 0;
  int *link = &world->bodies.items[body].first_part;
  while (*link != LAM_NONE)
    link = &world->parts.items[*link].next;
  *link = index;
  lam_vec2 centre = world->bodies.items[body].centre;
  lam_tree_insert(lam_tree_of(world, body), index, (lam_bounds){centre, centre});
  return index;
}

lam_part_def lam_def_of_part(const lam_part_state *part) {
  return (lam_part_def){.shape = part->shape,
                        .pose = part->pose,
                        .material = part->material,
                        .filter = part->filter,
                        .sensor = part->sensor,
                        .contact_events = part->contact_events,
                        .one_way = part->one_way,
                        .fluid = part->fluid,
                        .user_data = part->user_data};
}

void lam_remove_part(lam_world *world, int index) {
  lam_part_state *part = &world->parts.items[index];
  world->events.outdated |= part->sensor || part->contact_events;
  lam_wake_swimmers(world, index);
  lam_forget_pairs(world, index);
  lam_tree_remove(lam_tree_of(world, part->body), index);
  int *link = &world->bodies.items[part->body].first_part;
  while (*link != index)
    link = &world->parts.items[*link].next;
  *link = part->next;
  lam_shape_release(part->shape);
  *part = (lam_part_state){.slot = {part->slot.generation + 1, world->free_part}};
  world->free_part = index;
}

void lam_place_part(lam_world *world, int part) {
  lam_forget_pairs(world, part);
  world->events.disturbed = true;
  lam_wake_swimmers(world, part);
  lam_body_state *body = &world->bodies.items[world->parts.items[part].body];
  body->escaping = body->trapped = body->supported = false;
  lam_frame frame = lam_frame_of(&world->parts.items[part], body->centre, body->rotation, body->angle);
  const lam_shape *shape = world->parts.items[part].shape;
  world->paths.items[part] = (lam_path){.from = frame, .to = frame, .radius = lam_path_radius(shape)};
  world->gauges.items[part] = (lam_gauge){0};
  lam_place_proxy(world, part);
  lam_wake_swimmers(world, part);
}

lam_part_def lam_part_defaults(void) {
  return (lam_part_def){.material = {.density = 1, .friction = 0.6}, .filter = {1, UINT64_MAX, 0}, .fluid.drag = 2};
}

lam_part lam_part_create(lam_world *world, lam_body body, const lam_part_def *def) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_shape(world, __func__, def ? def->shape : NULL) || !def ||
      !lam_check_pose(world, __func__, def->pose) || !lam_check_material(world, __func__, def->material) ||
      !lam_check_fluid(world, __func__, def->fluid) || !lam_check_vector(world, __func__, "one_way", def->one_way))
    return (lam_part){0};
  if (!lam_reserve_parts(world, lam_tree_of(world, (int)body.index), 1)) {
    lam_out_of_memory(world, __func__);
    return (lam_part){0};
  }
  int part = lam_add_part(world, (int)body.index, def);
  lam_refresh_mass(world, (int)body.index);
  lam_place_part(world, part);
  return lam_part_id(world, part);
}

lam_status lam_part_destroy(lam_world *world, lam_part part) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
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
  LAM_EACH_PART(world, body.index, part) {
    if (parts && count < capacity)
      parts[count] = lam_part_id(world, part);
    count++;
  }
  return count;
}

lam_body lam_part_body(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? lam_body_id(world, state->body) : (lam_body){0};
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
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_shape(world, __func__, shape))
    return lam_failure(world);
  const lam_shape *old = state->shape;
  state->shape = lam_shape_retain(shape);
  lam_shape_release(old);
  lam_refresh_mass(world, state->body);
  lam_place_part(world, (int)part.index);
  return LAM_OK;
}

lam_material lam_part_material(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->material : (lam_material){0};
}

lam_status lam_part_set_material(lam_world *world, lam_part part, lam_material material) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_material(world, __func__, material))
    return lam_failure(world);
  state->material = material;
  world->resists_rolling |= material.rolling_resistance > 0;
  lam_refresh_mass(world, state->body);
  LAM_EACH_PAIR_END(world, part.index, end) { lam_wake(world, world->keys.items[end / 2].body[!(end % 2)]); }
  return LAM_OK;
}

void *lam_part_user_data(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->user_data : NULL;
}

lam_status lam_part_set_user_data(lam_world *world, lam_part part, void *user_data) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  state->user_data = user_data;
  return LAM_OK;
}
