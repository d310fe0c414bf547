// Predicting the movers' paths, and ending them where the solver says.
#include "body/motion.h"

#include "body/tuning.h"

enum { GRAIN = 128 };

lam_frame lam_frame_on_path(const lam_path *path, double time) {
  lam_vec2 turned = lam_direction(time * path->turn);
  lam_vec2 start = vec_sub(path->from.transform.position, path->arm);
  lam_vec2 end = vec_sub(path->to.transform.position, vec_rotate(lam_direction(path->turn), path->arm));
  lam_frame frame = path->from;
  frame.transform.position = vec_add(vec_lerp(start, end, time), vec_rotate(turned, path->arm));
  if (path->to.angle != frame.angle) {
    frame.transform.rotation = vec_rotate(turned, frame.transform.rotation);
    frame.angle += time * path->turn;
  }
  return frame;
}

typedef struct acceleration {
  lam_vec2 linear;
  double angular;
} acceleration;

// The steady acceleration that leaves a free body with the right velocity at the end of the step.
static inline acceleration acceleration_of(const lam_bodies *bodies, const lam_body_state *body) {
  if (body->type != LAM_DYNAMIC)
    return (acceleration){0};
  // A buried body is held by what it is buried in.
  double weight = body->burial != LAM_IN_THE_OPEN ? 0 : body->gravity_scale;
  acceleration a = {vec_step(vec_scale(weight, bodies->context->gravity), body->inverse_mass, body->force),
                    body->inverse_inertia * body->torque};
  if (bodies->any_locked)
    a.linear = lam_free_axes(body, a.linear);
  if (body->linear_damping > 0)
    a.linear = vec_scale(lam_mean_decay(body->linear_damping, bodies->context->dt),
                         vec_step(a.linear, -body->linear_damping, body->velocity));
  if (body->angular_damping > 0)
    a.angular =
        lam_mean_decay(body->angular_damping, bodies->context->dt) * (a.angular - body->angular_damping * body->spin);
  return a;
}

static lam_vec2 limit_length(lam_vec2 v, double most) {
  return vec_dot(v, v) > most * most ? vec_scale(most / vec_length(v), v) : v;
}

static double top_speed(const lam_bodies *bodies, const lam_body_state *body) {
  return body->reach > 0 ? MOST_TRAVEL * body->reach * bodies->context->rate : 1e15;
}

static void limit_speed(const lam_bodies *bodies, lam_body_state *body) {
  double top_spin = MOST_TURN * bodies->context->rate;
  body->velocity = limit_length(body->velocity, top_speed(bodies, body));
  body->spin = lam_clamp(body->spin, -top_spin, top_spin);
}

static inline acceleration limited_acceleration(const lam_bodies *bodies, const lam_body_state *body) {
  acceleration a = acceleration_of(bodies, body);
  double most = MOST_TURN * bodies->context->rate * bodies->context->rate;
  return (acceleration){limit_length(a.linear, top_speed(bodies, body) * bodies->context->rate),
                        lam_clamp(a.angular, -most, most)};
}

// The solver's velocities belong half a sub-step before its positions. A body in flight is given that half on the way
// in and out, so that its fall is the exact parabola with or without rows. What one step adds, the
// next takes off, or a pendulum would climb.
static lam_vec2 solver_velocity(const lam_bodies *bodies, const lam_body_state *body, lam_vec2 linear) {
  return body->supported ? body->velocity : vec_step(body->velocity, -bodies->context->pace.substep / 2, linear);
}

// `rotation`, which is that of `angle` less `turn`, turned on by that much.
static lam_vec2 turned_on(lam_vec2 rotation, double turn, double angle) {
  if (fabs(turn) > 0.1)
    return lam_direction(angle);
  double square = turn * turn;
  double versine = square * (1.0 / 2 - square * (1.0 / 24 - square * (1.0 / 720 - square * (1.0 / 40320))));
  double sine =
      turn * (1 - square * (1.0 / 6 - square * (1.0 / 120 - square * (1.0 / 5040 - square * (1.0 / 362880)))));
  return vec_add(rotation, vec_rotate(vec(-versine, sine), rotation));
}

static void fit_box(lam_bodies *bodies, int part) {
  const lam_path *path = lam_path_of(bodies, part);
  const lam_shape *shape = lam_part_at(bodies, part)->shape;
  lam_bounds need =
      lam_bounds_joined(lam_frame_bounds(shape, path->from.transform), lam_frame_bounds(shape, path->to.transform));
  // Turning carries a point outside its chord by at most this.
  double swing = (shape->circle > 0 ? 0 : shape->radius) + fabs(path->arm.x) + fabs(path->arm.y);
  need = lam_bounds_grown(need, swing * lam_min(path->turn * path->turn / 8, 2));
  lam_vec2 travel = vec_sub(path->to.transform.position, path->from.transform.position);
  // A corner of the shape's own box is up to root 2 radii out.
  lam_gauge *gauge = &bodies->gauges.items[part];
  gauge->box_until = gauge->odometer + lam_fit_proxy(bodies->broadphase, part, need, travel, shape->radius) / 1.5;
}

static inline void move_path_end(lam_bodies *bodies, int part, lam_frame end) {
  lam_path *path = lam_path_of(bodies, part);
  lam_gauge *gauge = &bodies->gauges.items[part];
  // A disc keeps the world's axes, but the arms of its rows turn with its body.
  double turned = end.angle != path->to.angle ? path->radius * fabs(end.angle - path->to.angle) + 2 * lam_bulge(path)
                                              : vec_rough_length(path->arm) * fabs(path->turn);
  gauge->turning += turned;
  gauge->odometer += vec_rough_length(vec_sub(end.transform.position, gauge->place)) + turned;
  gauge->place = end.transform.position;
  path->to = end;
  if (gauge->odometer >= gauge->box_until)
    fit_box(bodies, part);
}

typedef struct prediction {
  lam_bodies *bodies;
  const int *list;
} prediction;

static void predict(void *context, int begin, int end, int worker) {
  (void)worker;
  const prediction *job = context;
  lam_bodies *bodies = job->bodies;
  double dt = bodies->context->dt;
  bool jumped = false;
  for (int i = begin; i < end; i++) {
    int index = job->list[i];
    lam_body_state *body = lam_body_at(bodies, index);
    if (body->type == LAM_DYNAMIC)
      limit_speed(bodies, body);
    acceleration a = limited_acceleration(bodies, body);
    lam_vec2 velocity = solver_velocity(bodies, body, a.linear);
    lam_motion *motion = &bodies->motions.items[index];
    motion->velocity = (quad){(float)velocity.x, (float)velocity.y, (float)body->spin, (float)body->inverse_mass};
    motion->acceleration = (quad){(float)a.linear.x, (float)a.linear.y, (float)a.angular, (float)body->inverse_inertia};
    motion->supported = false;
    if (vec_rough_length(vec_sub(body->centre, body->place)) > body->reach / 2) {
      body->place = body->centre;
      jumped |= motion->rows > 0;
    }
    motion->reach = (float)body->reach;
    motion->x = (float)body->place.x;
    motion->y = (float)body->place.y;
    // What contacts held up last step, they are expected to hold up again.
    double lead = body->supported ? 0 : dt / 2;
    lam_vec2 centre = vec_step(body->centre, dt, vec_step(body->velocity, lead, a.linear));
    double turn = dt * (body->spin + lead * a.angular);
    lam_vec2 rotation = turned_on(body->rotation, turn, body->angle + turn);
    LAM_EACH_PART(bodies, index, k) {
      const lam_part_state *part = lam_part_at(bodies, k);
      lam_path *path = lam_path_of(bodies, k);
      path->from = path->to;

      path->arm = vec_rotate(body->rotation, part->arm);
      path->turn = turn;
      move_path_end(bodies, k, lam_frame_of(part, centre, rotation, body->angle + turn));
    }
  }
  if (jumped)
    atomic_store_explicit(&bodies->changed, true, memory_order_relaxed);
}

void lam_predict_movers(lam_bodies *bodies, int first) {
  if (first == bodies->movers.count)
    return;
  prediction job = {bodies, bodies->movers.items + first};
  lam_pool_run(bodies->context->pool, bodies->movers.count - first, GRAIN, predict, &job);
}

void lam_shift_prediction(lam_bodies *bodies, int index, lam_vec2 shift) {
  LAM_EACH_PART(bodies, index, part) {
    lam_frame end = lam_path_of(bodies, part)->to;
    end.transform.position = vec_add(end.transform.position, shift);
    move_path_end(bodies, part, end);
  }
}

// `expected_angle` is where the body's paths end now.
static inline void end_paths(lam_bodies *bodies, int index, double expected_angle, lam_vec2 rotation, bool packed) {
  lam_body_state *body = lam_body_at(bodies, index);
  body->rotation = rotation;
  LAM_EACH_PART(bodies, index, part) {
    const lam_part_state *state = lam_part_at(bodies, part);
    lam_gauge *gauge = &bodies->gauges.items[part];
    double predicted = gauge->odometer;
    lam_path_of(bodies, part)->turn += body->angle - expected_angle;
    move_path_end(bodies, part, lam_frame_of(state, body->centre, rotation, body->angle));
    gauge->rode = false;
    gauge->jostled = packed && state->shape->convex && gauge->odometer - predicted < state->shape->thickness;
  }
}

void lam_move_end(lam_bodies *bodies, int index, lam_vec2 centre, double angle) {
  lam_body_state *body = lam_body_at(bodies, index);
  double expected = body->angle;
  body->centre = centre;
  body->angle = angle;
  end_paths(bodies, index, expected, lam_direction(angle), false);
}

void lam_note_rider(lam_bodies *bodies, int index) {
  LAM_EACH_PART(bodies, index, part) { bodies->gauges.items[part].rode = true; }
}

// Rounding would otherwise leave a body at rest with ever smaller speeds, which some processors are slow to work on.
static double flushed(double speed) { return fabs(speed) < 1e-18 ? 0 : speed; }

typedef struct advancing {
  lam_bodies *bodies;
  atomic_bool overflowed;
} advancing;

// True for NaN too.
static bool has_overflowed(const lam_motion *motion) {
  quad squares = motion->velocity * motion->velocity + motion->acceleration * motion->acceleration;
  return !(squares[0] + squares[1] + squares[2] < INFINITY);
}

static void advance(void *context, int begin, int end, int worker) {
  (void)worker;
  advancing *job = context;
  lam_bodies *bodies = job->bodies;
  double dt = bodies->context->dt;
  for (int i = begin; i < end; i++) {
    int index = bodies->movers.items[i];
    lam_body_state *body = lam_body_at(bodies, index);
    const lam_motion *motion = &bodies->motions.items[index];
    double expected = body->angle + (body->first_part == LAM_NONE ? 0 : lam_path_of(bodies, body->first_part)->turn);
    double start = body->angle;
    bool free = !motion->rows;
    acceleration a =
        free || !body->supported || !motion->supported ? limited_acceleration(bodies, body) : (acceleration){0};
    if (free) {
      body->centre = vec_step(body->centre, dt, vec_step(body->velocity, dt / 2, a.linear));
      body->angle += dt * (body->spin + dt / 2 * a.angular);
      body->velocity = vec_step(body->velocity, dt, a.linear);
      body->spin += dt * a.angular;
    } else if (has_overflowed(motion)) {
      body->velocity = vec(0, 0);
      body->spin = 0;
      bodies->motions.items[index].velocity = (quad){0};
      atomic_store_explicit(&job->overflowed, true, memory_order_relaxed);
    } else {
      lam_vec2 extra = vec(motion->acceleration[0], motion->acceleration[1]);
      lam_vec2 velocity = solver_velocity(bodies, body, a.linear);
      body->centre = vec_add(body->centre, lam_free_axes(body, vec_step(extra, dt, velocity)));
      body->angle += dt * body->spin + motion->acceleration[2];
      velocity = vec_step(velocity, motion->supported ? 0 : bodies->context->pace.substep / 2, a.linear);
      body->velocity = lam_free_axes(
          body, vec(flushed(velocity.x + motion->velocity[0]), flushed(velocity.y + motion->velocity[1])));
      body->spin = flushed(body->spin + motion->velocity[2]);
    }
    body->supported = motion->supported;
    body->force = vec(0, 0);
    body->torque = 0;
    // Now and then the rotation is made afresh, so that rounding cannot build up.
    bool afresh = (bodies->context->step_count + (uint32_t)index / GRAIN) % 64 == 0;
    end_paths(bodies, index, expected,
              afresh ? lam_direction(body->angle) : turned_on(body->rotation, body->angle - start, body->angle),
              lam_is_packed(motion));
  }
}

bool lam_advance_movers(lam_bodies *bodies) {
  advancing job = {bodies, false};
  lam_pool_run(bodies->context->pool, bodies->movers.count, GRAIN, advance, &job);
  return !job.overflowed;
}

void lam_abandon_paths(lam_bodies *bodies, int count) {
  for (int i = 0; i < count; i++)
    LAM_EACH_PART(bodies, bodies->movers.items[i], part) {
      lam_path_of(bodies, part)->to = lam_path_of(bodies, part)->from;
      bodies->gauges.items[part].place = lam_path_of(bodies, part)->to.transform.position;
    }
}

void lam_hold_still(lam_bodies *bodies, int index) {
  lam_set_velocity(bodies, index, vec(0, 0), 0);
  bodies->motions.items[index].velocity *= (quad){0, 0, 0, 1};
  bodies->motions.items[index].acceleration *= (quad){0, 0, 0, 1};
}

void lam_add_predicted_torque(lam_bodies *bodies, int index, double torque) {
  bodies->motions.items[index].acceleration[2] += (float)(lam_body_at(bodies, index)->inverse_inertia * torque);
}
