// The calls on bodies.
#include "world/access.h"
#include "world/edit.h"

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
  if (def->asleep && (def->type != LAM_DYNAMIC || def->velocity.x != 0 || def->velocity.y != 0 || def->spin != 0)) {
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: only a dynamic body at rest can start asleep", call);
    return false;
  }
  return check_type(world, call, def->type) && (!def->shape || lam_check_shape(world, call, def->shape)) &&
         lam_check_material(world, call, def->material) && lam_check_fluid(world, call, def->fluid) &&
         lam_check_pose(world, call, (lam_pose){def->position, def->angle}) &&
         lam_check_vector(world, call, "one_way", def->one_way) &&
         lam_check_vector(world, call, "velocity", def->velocity) && lam_check_number(world, call, "spin", def->spin) &&
         check_rate(world, call, "linear_damping", def->linear_damping) &&
         check_rate(world, call, "angular_damping", def->angular_damping) &&
         lam_check_number(world, call, "gravity_scale", def->gravity_scale) &&
         ((def->velocity.x == 0 && def->velocity.y == 0 && def->spin == 0) || check_moves(world, call, def->type));
}

lam_body lam_body_create(lam_world *world, const lam_body_def *def) {
  if (!lam_may_change(world, __func__) || !check_def(world, __func__, def))
    return (lam_body){0};
  if (!lam_reserve_bodies(world, 1) || !lam_reserve_parts(world, lam_proxy_kind_for(def->type, !def->enabled), 1)) {
    lam_out_of_memory(world, __func__);
    return (lam_body){0};
  }
  int index = lam_add_body(world, def);
  if (def->shape)
    lam_add_part(world, index,
                 &(lam_part_def){.shape = def->shape,
                                 .material = def->material,
                                 .filter = def->filter,
                                 .sensor = def->sensor,
                                 .contact_events = def->contact_events,
                                 .hit_events = def->hit_events,
                                 .pre_solve = def->pre_solve,
                                 .one_way = def->one_way,
                                 .fluid = def->fluid});
  lam_refresh_mass(world, index);
  if (def->shape)
    lam_place_part(world, lam_body_at(&world->bodies, index)->first_part);
  lam_set_velocity(&world->bodies, index, def->velocity, def->spin);
  return lam_body_id(&world->bodies, index);
}

lam_status lam_body_destroy(lam_world *world, lam_body body) {
  if (!lam_edit_body(world, __func__, body))
    return lam_failure(world);
  lam_remove_body(world, (int)body.index);
  return LAM_OK;
}

int lam_world_bodies(const lam_world *world, lam_body *bodies, int capacity) {
  if (!world)
    return 0;
  for (int i = 0, count = 0; bodies && i < world->bodies.states.count && count < capacity; i++)
    if (lam_body_at(&world->bodies, i)->slot.generation % 2)
      bodies[count++] = lam_body_id(&world->bodies, i);
  return world->bodies.count;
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
  const lam_body_state *state = lam_read_body(world, __func__, body);
  return state && lam_is_awake(&world->bodies, (int)body.index) && !(state->drowsy && world->islands.sleep);
}

static lam_status woken(lam_world *world, lam_body body) {
  lam_set_drowsy(&world->bodies, (int)body.index, false);
  lam_wake(&world->contacts, (int)body.index);
  return LAM_OK;
}

lam_status lam_body_wake(lam_world *world, lam_body body) {
  return lam_edit_body(world, __func__, body) ? woken(world, body) : lam_failure(world);
}

lam_status lam_body_sleep(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (state && state->type != LAM_DYNAMIC)
    lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: only a dynamic body can be put to sleep", __func__);
  if (!state || state->type != LAM_DYNAMIC)
    return lam_failure(world);
  lam_lull(&world->contacts, (int)body.index);
  lam_doubt_meetings(&world->events);
  return LAM_OK;
}

lam_status lam_body_set_pose(lam_world *world, lam_body body, lam_pose pose) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_pose(world, __func__, pose))
    return lam_failure(world);
  lam_teleport_body(world, (int)body.index, pose);
  return LAM_OK;
}

static lam_status recast(lam_world *world, const char *call, lam_body body, lam_body_type type, bool disabled) {
  return lam_recast_body(world, (int)body.index, type, disabled) ? LAM_OK : lam_out_of_memory(world, call);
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
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  options.can_sleep = can_sleep;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  return woken(world, body);
}

lam_status lam_body_set_velocity(lam_world *world, lam_body body, lam_vec2 velocity) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_vector(world, __func__, "velocity", velocity) || !check_moves(world, __func__, state->type))
    return lam_failure(world);
  lam_set_velocity(&world->bodies, (int)body.index, velocity, state->spin);
  return woken(world, body);
}

lam_status lam_body_set_spin(lam_world *world, lam_body body, double spin) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_number(world, __func__, "spin", spin) || !check_moves(world, __func__, state->type))
    return lam_failure(world);
  lam_set_velocity(&world->bodies, (int)body.index, state->velocity, spin);
  return woken(world, body);
}

// A push is a force or an impulse, at `point` if there is one and otherwise at the centre, with a twist besides.
static lam_status apply(lam_world *world, const char *call, lam_body body, bool impulse, lam_vec2 push,
                        const lam_vec2 *point, double twist) {
  const lam_body_state *state = lam_edit_body(world, call, body);
  if (!state || !lam_check_vector(world, call, impulse ? "impulse" : "force", push) ||
      !lam_check_number(world, call, impulse ? "impulse" : "torque", twist) ||
      (point && !lam_check_vector(world, call, "point", *point)))
    return lam_failure(world);
  if (state->type != LAM_DYNAMIC || state->disabled)
    return LAM_OK;
  if (point)
    twist += vec_cross(vec_sub(*point, state->centre), push);
  const lam_tread *tread = lam_tread_of(&world->bodies, (int)body.index);
  if (impulse && tread) {
    lam_tread shoved = *tread;
    shoved.shove = vec_step(shoved.shove, state->inverse_mass, push);
    lam_set_tread(&world->bodies, &shoved);
  }
  if (impulse)
    lam_set_velocity(&world->bodies, (int)body.index, vec_step(state->velocity, state->inverse_mass, push),
                     state->spin + state->inverse_inertia * twist);
  else
    lam_add_force(&world->bodies, (int)body.index, push, twist);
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
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_rate(world, __func__, "rate", rate))
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  options.linear_damping = rate;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  return woken(world, body);
}

lam_status lam_body_set_angular_damping(lam_world *world, lam_body body, double rate) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_rate(world, __func__, "rate", rate))
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  options.angular_damping = rate;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  return woken(world, body);
}

lam_status lam_body_set_gravity_scale(lam_world *world, lam_body body, double scale) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_number(world, __func__, "scale", scale))
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  options.gravity_scale = scale;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  return woken(world, body);
}

lam_status lam_body_set_rotation_locked(lam_world *world, lam_body body, bool lock) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  options.lock_rotation = lock;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  lam_refresh_mass(world, (int)body.index);
  return LAM_OK;
}

bool lam_body_x_locked(lam_world *world, lam_body body) { return view(world, __func__, body)->lock_axis[0]; }
bool lam_body_y_locked(lam_world *world, lam_body body) { return view(world, __func__, body)->lock_axis[1]; }

static lam_status lock_axis(lam_world *world, const char *call, lam_body body, int axis, bool lock) {
  const lam_body_state *state = lam_edit_body(world, call, body);
  if (!state)
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  *(axis ? &options.lock_y : &options.lock_x) = lock;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  lam_wake(&world->contacts, (int)body.index);
  return LAM_OK;
}

lam_status lam_body_set_x_locked(lam_world *world, lam_body body, bool lock) {
  return lock_axis(world, __func__, body, 0, lock);
}
lam_status lam_body_set_y_locked(lam_world *world, lam_body body, bool lock) {
  return lock_axis(world, __func__, body, 1, lock);
}

lam_status lam_body_set_user_data(lam_world *world, lam_body body, void *user_data) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  lam_body_def options = lam_body_options(state);
  options.user_data = user_data;
  lam_set_body_options(&world->bodies, (int)body.index, &options);
  return LAM_OK;
}
