// The lives of parts: the shapes on a body.
#include "body/motion.h"

bool lam_reserve_part_slots(lam_bodies *bodies, lam_proxy_kind kind, int count) {
  lam_heap *heap = bodies->context->heap;
  int limit = bodies->parts.count + count;
  return lam_reserve(heap, bodies->parts, limit) && lam_reserve(heap, bodies->paths, limit) &&
         lam_reserve(heap, bodies->gauges, limit) && lam_reserve_proxies(bodies->broadphase, kind, count, limit);
}

// The link that leads to a part in its body's list, or past the last for LAM_NONE.
static int *link_to(lam_bodies *bodies, int body, int part) {
  int *link = &lam_body_at(bodies, body)->first_part;
  while (*link != part)
    link = &lam_part_at(bodies, *link)->next;
  return link;
}

int lam_take_part_slot(lam_bodies *bodies, int body, const lam_part_def *def) {
  int index = bodies->free_part;
  if (index == LAM_NONE) {
    index = bodies->parts.count++;
    bodies->paths.count = bodies->gauges.count = bodies->parts.count;
    lam_part_at(bodies, index)->slot = (lam_slot){0, LAM_NONE};
  }
  lam_part_state *part = lam_part_at(bodies, index);
  bodies->free_part = part->slot.next_free;
  *part = (lam_part_state){.slot = {part->slot.generation + 1, LAM_NONE},
                           .body = body,
                           .next = LAM_NONE,
                           .rotation = lam_direction(def->pose.angle),
                           .pose = def->pose};
  lam_redefine_part(bodies, index, def);
  part->sensor |= def->fluid.density > 0;
  *link_to(bodies, body, LAM_NONE) = index;
  const lam_body_state *owner = lam_body_at(bodies, body);
  lam_set_proxy_kind(bodies->broadphase, index, lam_proxy_kind_of(owner), (lam_bounds){owner->centre, owner->centre});
  return index;
}

void lam_free_part_slot(lam_bodies *bodies, int index) {
  lam_part_state *part = lam_part_at(bodies, index);
  lam_set_proxy_kind(bodies->broadphase, index, LAM_IDLE_PROXY, (lam_bounds){0});
  *link_to(bodies, part->body, index) = part->next;
  lam_shape_release(part->shape);
  *part = (lam_part_state){.slot = {part->slot.generation + 1, bodies->free_part}};
  bodies->free_part = index;
}

lam_part_def lam_def_of_part(const lam_part_state *part) {
  return (lam_part_def){.shape = part->shape,
                        .pose = part->pose,
                        .material = part->material,
                        .filter = part->filter,
                        .sensor = part->sensor,
                        .contact_events = part->contact_events,
                        .hit_events = part->hit_events,
                        .pre_solve = part->pre_solve,
                        .one_way = part->one_way,
                        .fluid = part->fluid,
                        .user_data = part->user_data};
}

void lam_redefine_part(lam_bodies *bodies, int index, const lam_part_def *def) {
  lam_part_state *part = lam_part_at(bodies, index);
  const lam_shape *old = part->shape;
  part->shape = lam_shape_retain(def->shape);
  lam_shape_release(old);
  part->material = def->material;
  part->filter = def->filter;
  part->sensor = def->sensor;
  part->contact_events = def->contact_events;
  part->hit_events = def->hit_events;
  part->pre_solve = def->pre_solve;
  part->one_way = def->one_way;
  part->fluid = def->fluid;
  part->user_data = def->user_data;
  bodies->resists_rolling |= def->material.rolling_resistance > 0;
}

void lam_restart_path(lam_bodies *bodies, int part) {
  const lam_part_state *state = lam_part_at(bodies, part);
  lam_body_state *body = lam_body_at(bodies, state->body);
  body->burial = LAM_IN_THE_OPEN;
  body->supported = false;
  lam_frame frame = lam_frame_of(state, body->centre, body->rotation, body->angle);
  *lam_path_of(bodies, part) = (lam_path){.from = frame, .to = frame, .radius = lam_path_radius(state->shape)};
  bodies->gauges.items[part] = (lam_gauge){.place = frame.transform.position};
  lam_restart_box(bodies, part);
}

void lam_set_smothered(lam_bodies *bodies, int part, int neighbours) {
  bodies->gauges.items[part].smothered = neighbours;
}

void lam_restart_box(lam_bodies *bodies, int part) {
  bodies->gauges.items[part].box_until = 0;
  lam_place_proxy(bodies->broadphase, part,
                  lam_frame_bounds(lam_part_at(bodies, part)->shape, lam_path_of(bodies, part)->to.transform));
}
