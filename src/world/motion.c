#include "world/motion.h"

#include "world/pairs.h"

// The speed limit, in each step: a dynamic body travels at most this many times its reach, and turns this many radians.
#define MOST_TRAVEL 8192.0
#define MOST_TURN 10.0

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
static inline acceleration acceleration_of(const lam_world *world, const lam_body_state *body) {
  if (body->type != LAM_DYNAMIC)
    return (acceleration){0};
  // A buried body is held by what it is buried in.
  double weight = body->escaping || body->trapped ? 0 : body->gravity_scale;
  acceleration a = {vec_step(vec_scale(weight, world->gravity), body->inverse_mass, body->force),
                    body->inverse_inertia * body->torque};
  if (body->linear_damping > 0)
    a.linear = vec_scale(lam_mean_decay(body->linear_damping, world->dt),
                         vec_step(a.linear, -body->linear_damping, body->velocity));
  if (body->angular_damping > 0)
    a.angular = lam_mean_decay(body->angular_damping, world->dt) * (a.angular - body->angular_damping * body->spin);
  return a;
}

static lam_vec2 limit_length(lam_vec2 v, double most) {
  return vec_dot(v, v) > most * most ? vec_scale(most / vec_length(v), v) : v;
}

static double top_speed(const lam_world *world, const lam_body_state *body) {
  return body->reach > 0 ? MOST_TRAVEL * body->reach * world->rate : 1e15;
}

static void limit_speed(const lam_world *world, lam_body_state *body) {
  double top_spin = MOST_TURN * world->rate;
  body->velocity = limit_length(body->velocity, top_speed(world, body));
  body->spin = lam_clamp(body->spin, -top_spin, top_spin);
}

static inline acceleration limited_acceleration(const lam_world *world, const lam_body_state *body) {
  acceleration a = acceleration_of(world, body);
  double most = MOST_TURN * world->rate * world->rate;
  return (acceleration){limit_length(a.linear, top_speed(world, body) * world->rate),
                        lam_clamp(a.angular, -most, most)};
}

// The solver's velocities belong half a sub-step before its positions. A body in flight is given that half on the way
// in and out, so that its fall is the exact parabola with or without rows.
static lam_vec2 solver_velocity(const lam_world *world, const lam_body_state *body, lam_vec2 linear) {
  return body->supported ? body->velocity : vec_step(body->velocity, -0.5 / LAM_SUBSTEPS * world->dt, linear);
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

static inline void move_path_end(lam_world *world, int part, lam_frame end) {
  lam_path *path = &world->paths.items[part];
  world->gauges.items[part].odometer += vec_rough_length(vec_sub(end.transform.position, path->to.transform.position)) +
                                        path->radius * fabs(end.angle - path->to.angle) + 2 * lam_bulge(path);
  path->to = end;
  if (world->gauges.items[part].odometer >= world->gauges.items[part].box_until)
    lam_fit_proxy(world, part);
}

typedef struct prediction {
  lam_world *world;
  const int *bodies;
} prediction;

static void predict(void *context, int begin, int end, int worker) {
  (void)worker;
  const prediction *job = context;
  lam_world *world = job->world;
  double dt = world->dt;
  bool jumped = false;
  for (int i = begin; i < end; i++) {
    int index = job->bodies[i];
    lam_body_state *body = &world->bodies.items[index];
    if (body->type == LAM_DYNAMIC)
      limit_speed(world, body);
    acceleration a = limited_acceleration(world, body);
    lam_vec2 velocity = solver_velocity(world, body, a.linear);
    lam_motion *motion = &world->motions.items[index];
    motion->velocity = (quad){(float)velocity.x, (float)velocity.y, (float)body->spin, (float)body->inverse_mass};
    motion->acceleration = (quad){(float)a.linear.x, (float)a.linear.y, (float)a.angular, (float)body->inverse_inertia};
    motion->supported = false;
    if (vec_rough_length(vec_sub(body->centre, body->place)) > body->reach / 2) {
      body->place = body->centre;
      jumped |= motion->rows > 0;
    }
    motion->x = (float)body->place.x;
    motion->y = (float)body->place.y;
    // What contacts held up last step, they are expected to hold up again.
    double lead = body->supported ? 0 : dt / 2;
    lam_vec2 centre = vec_step(body->centre, dt, vec_step(body->velocity, lead, a.linear));
    double turn = dt * (body->spin + lead * a.angular);
    lam_vec2 rotation = turned_on(body->rotation, turn, body->angle + turn);
    LAM_EACH_PART(world, index, k) {
      const lam_part_state *part = &world->parts.items[k];
      lam_path *path = &world->paths.items[k];
      path->from = path->to;

      path->arm = vec_rotate(body->rotation, part->arm);
      path->turn = turn;
      move_path_end(world, k, lam_frame_of(part, centre, rotation, body->angle + turn));
    }
  }
  if (jumped)
    atomic_store_explicit(&world->rescheduling, true, memory_order_relaxed);
}

void lam_predict_movers(lam_world *world, int first) {
  if (first == world->movers.count)
    return;
  prediction job = {world, world->movers.items + first};
  lam_pool_run(world->pool, world->movers.count - first, GRAIN, predict, &job);
}

// `expected_angle` is where the body's paths end now.
static inline void end_paths(lam_world *world, int index, double expected_angle, lam_vec2 rotation) {
  lam_body_state *body = &world->bodies.items[index];
  body->rotation = rotation;
  LAM_EACH_PART(world, index, part) {
    world->paths.items[part].turn += body->angle - expected_angle;
    move_path_end(world, part, lam_frame_of(&world->parts.items[part], body->centre, rotation, body->angle));
  }
}

void lam_move_end(lam_world *world, int index, lam_vec2 centre, double angle) {
  lam_body_state *body = &world->bodies.items[index];
  double expected = body->angle;
  body->centre = centre;
  body->angle = angle;
  end_paths(world, index, expected, lam_direction(angle));
}

// Rounding would otherwise leave a body at rest with ever smaller speeds, which some processors are slow to work on.
static double flushed(double speed) { return fabs(speed) < 1e-18 ? 0 : speed; }

typedef struct advancing {
  lam_world *world;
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
  lam_world *world = job->world;
  double dt = world->dt;
  for (int i = begin; i < end; i++) {
    int index = world->movers.items[i];
    lam_body_state *body = &world->bodies.items[index];
    const lam_motion *motion = &world->motions.items[index];
    double expected = body->angle + (body->first_part == LAM_NONE ? 0 : world->paths.items[body->first_part].turn);
    double start = body->angle;
    bool free = !motion->rows;
    acceleration a = free || !body->supported ? limited_acceleration(world, body) : (acceleration){0};
    if (free) {
      body->centre = vec_step(body->centre, dt, vec_step(body->velocity, dt / 2, a.linear));
      body->angle += dt * (body->spin + dt / 2 * a.angular);
      body->velocity = vec_step(body->velocity, dt, a.linear);
      body->spin += dt * a.angular;
    } else if (has_overflowed(motion)) {
      body->velocity = vec(0, 0);
      body->spin = 0;
      world->motions.items[index].velocity = (quad){0};
      atomic_store_explicit(&job->overflowed, true, memory_order_relaxed);
    } else {
      lam_vec2 extra = vec(motion->acceleration[0], motion->acceleration[1]);
      body->centre = vec_add(body->centre, vec_step(extra, dt, solver_velocity(world, body, a.linear)));
      body->angle += dt * body->spin + motion->acceleration[2];
      body->velocity =
          vec(flushed(body->velocity.x + motion->velocity[0]), flushed(body->velocity.y + motion->velocity[1]));
      body->spin = flushed(body->spin + motion->velocity[2]);
    }
    body->supported = motion->supported;
    LAM_EACH_PART(world, index, part) { world->paths.items[part].links = motion->rows; }
    body->force = vec(0, 0);
    body->torque = 0;
    // Now and then the rotation is made afresh, so that rounding cannot build up.
    bool afresh = (world->step_count + (uint32_t)index / GRAIN) % 64 == 0;
    end_paths(world, index, expected,
              afresh ? lam_direction(body->angle) : turned_on(body->rotation, body->angle - start, body->angle));
  }
}

// Impulses that overflowed would do so again in every step, and spread to whatever they touch.
static void forget_impulses(lam_world *world) {
  for (int i = 0; i < world->active_pairs.count; i++) {
    lam_pair_key *key = &world->keys.items[world->active_pairs.items[i]];
    key->until = -INFINITY;
    for (int k = key->first; k < key->first + key->count; k++)
      world->store.rows[k] = (lam_row){0};
  }
  for (int i = world->stats.patches; i < world->links.count; i++)
    world->joints.ties.items[world->links.items[i].row] = (lam_tie){0};
}

void lam_advance_movers(lam_world *world) {
  advancing job = {world, false};
  lam_pool_run(world->pool, world->movers.count, GRAIN, advance, &job);
  if (job.overflowed)
    forget_impulses(world);
}
