// The lives of bodies, and the changes that other modules may make to one.
#include "body/bodies.h"

void lam_start_bodies(lam_bodies *bodies, const lam_context *context, lam_broadphase *broadphase) {
  *bodies = (lam_bodies){
      .context = context, .broadphase = broadphase, .free_body = LAM_NONE, .free_part = LAM_NONE, .changed = true};
}

static const lam_shape *shape_at(const lam_bodies *bodies, int part) {
  return part < bodies->parts.count ? lam_part_at(bodies, part)->shape : NULL;
}

void lam_release_bodies(lam_heap *heap, lam_bodies *bodies) {
  for (int i = 0; i < bodies->parts.count; i++)
    lam_shape_release(shape_at(bodies, i));
  lam_release_all(heap, bodies->states.items, bodies->motions.items, bodies->awake.items, bodies->dynamic.items,
                  bodies->parts.items, bodies->paths.items, bodies->gauges.items, bodies->movers.items,
                  bodies->treads.items, bodies->anchors.items);
}

void lam_copy_bodies(lam_copy *copy, lam_bodies *to, const lam_bodies *from) {
  for (int i = 0; copy->writing && (i < to->parts.count || i < from->parts.count); i++)
    if (shape_at(to, i) != shape_at(from, i)) {
      lam_shape_retain(shape_at(from, i));
      lam_shape_release(shape_at(to, i));
    }
  LAM_COPY_ARRAY(states);
  LAM_COPY_ARRAY(motions);
  LAM_COPY_ARRAY(awake);
  LAM_COPY_ARRAY(dynamic);
  LAM_COPY_ARRAY(parts);
  LAM_COPY_ARRAY(paths);
  LAM_COPY_ARRAY(gauges);
  LAM_COPY_VALUE(free_body);
  LAM_COPY_VALUE(count);
  LAM_COPY_VALUE(free_part);
  LAM_COPY_VALUE(resists_rolling);
  LAM_COPY_VALUE(any_locked);
  LAM_COPY_VALUE(any_drowsy);
  LAM_COPY_ARRAY(treads);
  LAM_COPY_ARRAY(anchors);
  LAM_COPY_ROOM(movers, from->states.count);
  to->changed = true;
}

bool lam_reserve_body_slots(lam_bodies *bodies, int limit) {
  lam_heap *heap = bodies->context->heap;
  return lam_reserve(heap, bodies->states, limit) && lam_reserve(heap, bodies->motions, limit) &&
         lam_reserve(heap, bodies->movers, limit) && lam_bits_reserve(heap, &bodies->awake, limit) &&
         lam_bits_reserve(heap, &bodies->dynamic, limit);
}

int lam_take_body_slot(lam_bodies *bodies, const lam_body_def *def) {
  int index = bodies->free_body;
  if (index == LAM_NONE) {
    index = bodies->states.count++;
    bodies->motions.count = bodies->states.count;
    lam_body_at(bodies, index)->slot = (lam_slot){0, LAM_NONE};
  }
  lam_body_state *body = lam_body_at(bodies, index);
  bodies->free_body = body->slot.next_free;
  bodies->count++;
  *body = (lam_body_state){.slot = {body->slot.generation + 1, LAM_NONE},
                           .type = def->type,
                           .first_part = LAM_NONE,
                           .centre = def->position,
                           .rotation = lam_direction(def->angle),
                           .angle = def->angle,
                           .disabled = !def->enabled};
  lam_set_body_options(bodies, index, def);
  lam_set_drowsy(bodies, index, def->asleep);
  bodies->motions.items[index] = (lam_motion){0};
  lam_bits_set(&bodies->dynamic, index, def->type == LAM_DYNAMIC);
  return index;
}

void lam_free_body_slot(lam_bodies *bodies, int index) {
  lam_body_state *body = lam_body_at(bodies, index);
  lam_drop_extras(bodies, index);
  lam_bits_remove(&bodies->awake, index);
  body->drowsy = false;
  body->slot = (lam_slot){body->slot.generation + 1, bodies->free_body};
  bodies->free_body = index;
  bodies->count--;
}

lam_body_def lam_body_options(const lam_body_state *body) {
  return (lam_body_def){.linear_damping = body->linear_damping,
                        .angular_damping = body->angular_damping,
                        .gravity_scale = body->gravity_scale,
                        .lock_rotation = body->lock_rotation,
                        .lock_x = body->lock_axis[0],
                        .lock_y = body->lock_axis[1],
                        .can_sleep = !body->sleepless,
                        .user_data = body->user_data};
}

void lam_set_body_options(lam_bodies *bodies, int index, const lam_body_def *def) {
  lam_body_state *body = lam_body_at(bodies, index);
  body->linear_damping = def->linear_damping;
  body->angular_damping = def->angular_damping;
  body->gravity_scale = def->gravity_scale;
  body->lock_rotation = def->lock_rotation;
  body->lock_axis[0] = def->lock_x;
  body->lock_axis[1] = def->lock_y;
  for (int axis = 0; axis < 2; axis++)
    body->lock_loads[axis] = body->lock_axis[axis] ? body->lock_loads[axis] : 0;
  bodies->any_locked |= def->lock_x || def->lock_y;
  body->sleepless = !def->can_sleep;
  body->user_data = def->user_data;
  lam_set_velocity(bodies, index, body->velocity, body->spin);
}

void lam_set_body_kind(lam_bodies *bodies, int index, lam_body_type type, bool disabled) {
  lam_body_state *body = lam_body_at(bodies, index);
  body->type = type;
  lam_bits_set(&bodies->dynamic, index, type == LAM_DYNAMIC);
  body->disabled = disabled;
  body->force = vec(0, 0);
  body->torque = 0;
  bodies->motions.items[index] = (lam_motion){0};
  if (type == LAM_STATIC)
    lam_set_velocity(bodies, index, vec(0, 0), 0);
  if (!lam_can_move(body))
    lam_bits_remove(&bodies->awake, index);
  LAM_EACH_PART(bodies, index, part) {
    lam_set_proxy_kind(bodies->broadphase, part, lam_proxy_kind_of(body), *lam_box_of(bodies, part));
  }
}

void lam_set_origin(lam_bodies *bodies, int index, lam_pose pose) {
  lam_body_state *body = lam_body_at(bodies, index);
  body->angle = pose.angle;
  body->rotation = lam_direction(pose.angle);
  body->centre = vec_add(pose.position, vec_rotate(body->rotation, body->mass.centre));
}

void lam_set_velocity(lam_bodies *bodies, int index, lam_vec2 velocity, double spin) {
  lam_body_state *body = lam_body_at(bodies, index);
  body->velocity = lam_free_axes(body, velocity);
  body->spin = body->lock_rotation ? 0 : spin;
}

void lam_add_force(lam_bodies *bodies, int index, lam_vec2 force, double torque) {
  lam_body_state *body = lam_body_at(bodies, index);
  body->force = vec_add(body->force, force);
  body->torque += torque;
}

void lam_set_burial(lam_bodies *bodies, int index, lam_burial burial, lam_vec2 exit) {
  lam_body_at(bodies, index)->burial = (uint8_t)burial;
  lam_body_at(bodies, index)->exit = exit;
}

void lam_set_filter_callback(lam_bodies *bodies, lam_filter_callback *callback, void *user) {
  bodies->filter_callback = callback;
  bodies->filter_user = user;
}

void lam_set_awake(lam_bodies *bodies, int index, bool awake) {
  bodies->changed = true;
  if (awake) {
    lam_bits_add(&bodies->awake, index);
    if (bodies->context->stepping)
      bodies->movers.items[bodies->movers.count++] = index;
    return;
  }
  lam_set_velocity(bodies, index, vec(0, 0), 0);
  lam_body_at(bodies, index)->force = vec(0, 0);
  lam_body_at(bodies, index)->torque = 0;
  bodies->motions.items[index] = (lam_motion){.direct = bodies->motions.items[index].direct};
  lam_bits_remove(&bodies->awake, index);
  LAM_EACH_PART(bodies, index, part) {
    lam_path *path = lam_path_of(bodies, part);
    *path = (lam_path){.from = path->to, .to = path->to, .radius = path->radius};
  }
}

void lam_list_movers(lam_bodies *bodies) { bodies->movers.count = lam_bits_list(&bodies->awake, bodies->movers.items); }

void lam_set_drowsy(lam_bodies *bodies, int index, bool drowsy) {
  lam_body_at(bodies, index)->drowsy = drowsy;
  bodies->any_drowsy |= drowsy;
}

bool lam_take_drowsiness(lam_bodies *bodies) {
  bool any = bodies->any_drowsy;
  bodies->any_drowsy = false;
  return any;
}

void lam_set_lock_load(lam_bodies *bodies, int index, int axis, float force) {
  lam_body_at(bodies, index)->lock_loads[axis] = force;
}

bool lam_take_body_changes(lam_bodies *bodies) {
  return atomic_exchange_explicit(&bodies->changed, false, memory_order_relaxed);
}
