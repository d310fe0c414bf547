// The calls on bodies.
#include "world/access.h"
#include "world/joints.h"
#include "world/mass.h"
#include "world/parts.h"
#include "world/sleep.h"

lam_body_def lam_body_defaults(void) {
  return (lam_body_def){.type = LAM_DYNAMIC,
                        .material = lam_part_defaults().material,
                        .filter = lam_part_defaults().filter,
                        .fluid = lam_part_defaults().fluid,
                        .gravity_scale = 1,
                        .enabled = true,
                        .can_sleep = true};
}

static bool check_type(lam_world *world, const char *call, lam_body_type type) {
  return lam_check_range(world, call, "type", type, LAM_DYNAMIC, LAM_STATIC);
}

static bool check_rate(lam_world *world, const char *call, const char *name, double rate) {
  return lam_check_range(world, call, name, rate, 0, LAM_LARGEST);
}

static bool check_moves(lam_world *world, const char *call, lam_body_type type) {
  if (type == LAM_STATIC)
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: a static body cannot have a velocity; make it kinematic", call);
  return type != LAM_STATIC;
}

static bool check_def(lam_world *world, const char *call, const lam_body_def *def) {
  if (!def) {
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the definition is NULL", call);
    return false;
  }
  return check_type(world, call, def->type) && lam_check_material(world, call, def->material) &&
         lam_check_fluid(world, call, def->fluid) &&
         lam_check_pose(world, call, (lam_pose){def->position, def->angle}) &&
         lam_check_vector(world, call, "one_way", def->one_way) &&
         lam_check_vector(world, call, "velocity", def->velocity) && lam_check_number(world, call, "spin", def->spin) &&
         check_rate(world, call, "linear_damping", def->linear_damping) &&
         check_rate(world, call, "angular_damping", def->angular_damping) &&
         lam_check_number(world, call, "gravity_scale", def->gravity_scale) &&
         ((def->velocity.x == 0 && def->velocity.y == 0 && def->spin == 0) || check_moves(world, call, def->type));
}

bool lam_reserve_bodies(lam_world *world, int count) {
  int limit = world->bodies.count + count;
  return lam_reserve(&world->heap, world->bodies, limit) && lam_reserve(&world->heap, world->motions, limit) &&
         lam_reserve(&world->heap, world->holds, limit) && lam_reserve(&world->heap, world->movers, limit) &&
         lam_bits_reserve(&world->heap, &world->awake, limit);
}

int lam_add_body(lam_world *world, const lam_body_def *def) {
  int index = world->free_body;
  if (index == LAM_NONE) {
    index = world->bodies.count++;
    world->motions.count = world->holds.count = world->bodies.count;
    world->bodies.items[index].slot = (lam_slot){0, LAM_NONE};
  }
  lam_body_state *body = &world->bodies.items[index];
  world->free_body = body->slot.next_free;
  world->body_count++;
  *body = (lam_body_state){.slot = {body->slot.generation + 1, LAM_NONE},
                           .type = def->type,
                           .first_part = LAM_NONE,
                           .first_joint = LAM_NONE,
                           .centre = def->position,
                           .rotation = lam_direction(def->angle),
                           .angle = def->angle,
                           .gravity_scale = def->gravity_scale,
                           .linear_damping = def->linear_damping,
                           .angular_damping = def->angular_damping,
                           .next_asleep = index,
                           .lock_rotation = def->lock_rotation,
                           .disabled = !def->enabled,
                           .sleepless = !def->can_sleep,
                           .user_data = def->user_data};
  world->motions.items[index] = (lam_motion){0};
  world->holds.items[index] = (lam_hold){.step = world->step_count};
  return index;
}

lam_body lam_body_create(lam_world *world, const lam_body_def *def) {
  if (!lam_may_change(world, __func__) || !check_def(world, __func__, def))
    return (lam_body){0};
  if (!lam_reserve_bodies(world, 1) ||
      !lam_reserve_parts(world, world->trees[lam_tree_for(def->type, !def->enabled)], 1)) {
    lam_out_of_memory(world, __func__);
    return (lam_body){0};
  }
  int index = lam_add_body(world, def);
  lam_body_state *body = &world->bodies.items[index];
  if (def->shape)
    lam_add_part(world, index,
                 &(lam_part_def){.shape = def->shape,
                                 .material = def->material,
                                 .filter = def->filter,
                                 .sensor = def->sensor,
                                 .contact_events = def->contact_events,
                                 .one_way = def->one_way,
                                 .fluid = def->fluid});
  lam_refresh_mass(world, index);
  if (def->shape)
    lam_place_part(world, body->first_part);
  body->velocity = def->velocity;
  body->spin = def->lock_rotation ? 0 : def->spin;
  return lam_body_id(world, index);
}

lam_status lam_body_destroy(lam_world *world, lam_body body) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  lam_wake(world, (int)body.index);
  while (state->first_joint != LAM_NONE)
    lam_remove_joint(world, state->first_joint / 2);
  while (state->first_part != LAM_NONE)
    lam_remove_part(world, state->first_part);
  lam_bits_remove(&world->awake, (int)body.index);
  state->slot = (lam_slot){state->slot.generation + 1, world->free_body};
  world->free_body = (int)body.index;
  world->body_count--;
  return LAM_OK;
}

int lam_world_bodies(const lam_world *world, lam_body *bodies, int capacity) {
  if (!world)
    return 0;
  for (int i = 0, count = 0; bodies && i < world->bodies.count && count < capacity; i++)
    if (world->bodies.items[i].slot.generation % 2)
      bodies[count++] = lam_body_id(world, i);
  return world->body_count;
}

// A stale id reads as a body of zeros.
static const lam_body_state *view(lam_world *world, const char *call, lam_body body) {
  static const lam_body_state nothing;
  const lam_body_state *state = lam_read_body(world, call, body);
  return state ? state : &nothing;
}

lam_pose lam_body_pose(lam_world *world, lam_body body) { return lam_origin_of(view(world, __func__, body)); }
lam_vec2 lam_body_centre(lam_world *world, lam_body body) { return view(world, __func__, body)->centre; }
lam_mass lam_body_mass(lam_world *world, lam_body body) { return view(world, __func__, body)->mass; }
lam_vec2 lam_body_velocity(lam_world *world, lam_body body) { return view(world, __func__, body)->velocity; }
double lam_body_spin(lam_world *world, lam_body body) { return view(world, __func__, body)->spin; }
lam_body_type lam_body_type_of(lam_world *world, lam_body body) { return view(world, __func__, body)->type; }
double lam_body_linear_damping(lam_world *world, lam_body body) { return view(world, __func__, body)->linear_damping; }
double lam_body_angular_damping(lam_world *world, lam_body body) {
  return view(world, __func__, body)->angular_damping;
}
double lam_body_gravity_scale(lam_world *world, lam_body body) { return view(world, __func__, body)->gravity_scale; }
bool lam_body_rotation_locked(lam_world *world, lam_body body) { return view(world, __func__, body)->lock_rotation; }
void *lam_body_user_data(lam_world *world, lam_body body) { return view(world, __func__, body)->user_data; }

bool lam_body_awake(lam_world *world, lam_body body) {
  return lam_read_body(world, __func__, body) && lam_is_awake(world, (int)body.index);
}

// What is joined to a body that has no island of its own must hear of a change to it.
static void wake_joined(lam_world *world, int body) {
  LAM_EACH_JOINT_END(world, body, end) {
    int other = world->joints.keys.items[end / 2].body[!(end % 2)];
    if (other != LAM_NONE)
      lam_wake(world, other);
  }
}

static lam_status woken(lam_world *world, lam_body body) {
  lam_wake(world, (int)body.index);
  return LAM_OK;
}

lam_status lam_body_wake(lam_world *world, lam_body body) {
  return lam_edit_body(world, __func__, body) ? woken(world, body) : lam_failure(world);
}

lam_status lam_body_set_pose(lam_world *world, lam_body body, lam_pose pose) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_pose(world, __func__, pose))
    return lam_failure(world);
  state->angle = pose.angle;
  state->rotation = lam_direction(pose.angle);
  state->centre = vec_add(pose.position, vec_rotate(state->rotation, state->mass.centre));
  LAM_EACH_PART(world, body.index, part) { lam_place_part(world, part); }
  wake_joined(world, (int)body.index);
  return woken(world, body);
}

// Gives a body another type, or takes it out of the simulation or back in.
static lam_status recast(lam_world *world, const char *call, lam_body body, lam_body_type type, bool disabled) {
  int index = (int)body.index;
  lam_body_state *state = &world->bodies.items[index];
  if (type == state->type && disabled == state->disabled)
    return LAM_OK;
  lam_tree *old_tree = lam_tree_of(world, index), *tree = world->trees[lam_tree_for(type, disabled)];
  if (!lam_reserve_parts(world, tree, lam_body_parts(world, body, NULL, 0)))
    return lam_out_of_memory(world, call);
  lam_wake(world, index);
  wake_joined(world, index);
  world->joints.planted = false;
  world->events.outdated = true;
  state->type = type;
  state->disabled = disabled;
  state->next_asleep = index;
  state->force = vec(0, 0);
  state->torque = 0;
  world->motions.items[index] = (lam_motion){0};
  if (type == LAM_STATIC) {
    state->velocity = vec(0, 0);
    state->spin = 0;
  }
  if (!lam_can_move(state))
    lam_bits_remove(&world->awake, index);
  lam_refresh_mass(world, index);
  LAM_EACH_PART(world, index, part) {
    lam_tree_remove(old_tree, part);
    lam_tree_insert(tree, part, world->proxies.items[part].box);
    lam_place_part(world, part);
  }
  return LAM_OK;
}

lam_status lam_body_set_type(lam_world *world, lam_body body, lam_body_type type) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_type(world, __func__, type))
    return lam_failure(world);
  return recast(world, __func__, body, type, state->disabled);
}

bool lam_body_enabled(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_read_body(world, __func__, body);
  return state && !state->disabled;
}

lam_status lam_body_set_enabled(lam_world *world, lam_body body, bool enabled) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  return state ? recast(world, __func__, body, state->type, !enabled) : lam_failure(world);
}

bool lam_body_can_sleep(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_read_body(world, __func__, body);
  return state && !state->sleepless;
}

lam_status lam_body_set_can_sleep(lam_world *world, lam_body body, bool can_sleep) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  state->sleepless = !can_sleep;
  return woken(world, body);
}

lam_status lam_body_set_velocity(lam_world *world, lam_body body, lam_vec2 velocity) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_vector(world, __func__, "velocity", velocity) || !check_moves(world, __func__, state->type))
    return lam_failure(world);
  state->velocity = velocity;
  return woken(world, body);
}

lam_status lam_body_set_spin(lam_world *world, lam_body body, double spin) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_number(world, __func__, "spin", spin) || !check_moves(world, __func__, state->type))
    return lam_failure(world);
  state->spin = state->lock_rotation ? 0 : spin;
  return woken(world, body);
}

// A push is a force or an impulse, at `point` if there is one and otherwise at the centre, with a twist besides.
static lam_status apply(lam_world *world, const char *call, lam_body body, bool impulse, lam_vec2 push,
                        const lam_vec2 *point, double twist) {
  lam_body_state *state = lam_edit_body(world, call, body);
  if (!state || !lam_check_vector(world, call, impulse ? "impulse" : "force", push) ||
      !lam_check_number(world, call, impulse ? "impulse" : "torque", twist) ||
      (point && !lam_check_vector(world, call, "point", *point)))
    return lam_failure(world);
  if (state->type != LAM_DYNAMIC || state->disabled)
    return LAM_OK;
  if (point)
    twist += vec_cross(vec_sub(*point, state->centre), push);
  if (impulse) {
    state->velocity = vec_step(state->velocity, state->inverse_mass, push);
    state->spin += state->inverse_inertia * twist;
  } else {
    state->force = vec_add(state->force, push);
    state->torque += twist;
  }
  return woken(world, body);
}

lam_status lam_body_apply_force(lam_world *world, lam_body body, lam_vec2 force) {
  return apply(world, __func__, body, false, force, NULL, 0);
}
lam_status lam_body_apply_force_at(lam_world *world, lam_body body, lam_vec2 force, lam_vec2 point) {
  return apply(world, __func__, body, false, force, &point, 0);
}
lam_status lam_body_apply_torque(lam_world *world, lam_body body, double torque) {
  return apply(world, __func__, body, false, vec(0, 0), NULL, torque);
}
lam_status lam_body_apply_impulse(lam_world *world, lam_body body, lam_vec2 impulse) {
  return apply(world, __func__, body, true, impulse, NULL, 0);
}
lam_status lam_body_apply_impulse_at(lam_world *world, lam_body body, lam_vec2 impulse, lam_vec2 point) {
  return apply(world, __func__, body, true, impulse, &point, 0);
}
lam_status lam_body_apply_angular_impulse(lam_world *world, lam_body body, double impulse) {
  return apply(world, __func__, body, true, vec(0, 0), NULL, impulse);
}

lam_status lam_body_set_linear_damping(lam_world *world, lam_body body, double rate) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_rate(world, __func__, "rate", rate))
    return lam_failure(world);
  state->linear_damping = rate;
  return woken(world, body);
}

lam_status lam_body_set_angular_damping(lam_world *world, lam_body body, double rate) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_rate(world, __func__, "rate", rate))
    return lam_failure(world);
  state->angular_damping = rate;
  return woken(world, body);
}

lam_status lam_body_set_gravity_scale(lam_world *world, lam_body body, double scale) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_number(world, __func__, "scale", scale))
    return lam_failure(world);
  state->gravity_scale = scale;
  return woken(world, body);
}

lam_status lam_body_set_rotation_locked(lam_world *world, lam_body body, bool lock) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  state->lock_rotation = lock;
  state->spin = lock ? 0 : state->spin;
  lam_refresh_mass(world, (int)body.index);
  return LAM_OK;
}

lam_status lam_body_set_user_data(lam_world *world, lam_body body, void *user_data) {
  lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  state->user_data = user_data;
  return LAM_OK;
}
