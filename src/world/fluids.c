#include "world/fluids.h"

#include "overlap/area.h"
#include "world/access.h"
#include "world/filter.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/parts.h"
#include "world/sleep.h"

// The buoyancy of a step is that of this far through it. A half would keep the energy of a bob, and more is steadier.
#define FORESIGHT 0.6
// A floating body stays awake until its weight is borne to within this share.
#define BALANCE 0.001

static bool is_fluid(const lam_part_state *part) { return part->sensor && part->fluid.density > 0; }

static bool wake_part(void *context, int part) {
  lam_world *world = context;
  lam_wake(world, world->parts.items[part].body);
  return true;
}

void lam_wake_swimmers(lam_world *world, int part) {
  if (is_fluid(&world->parts.items[part]))
    lam_tree_query(world->trees[LAM_MOVING_TREE], world->proxies.items[part].box, wake_part, world);
}

bool lam_list_fluids(lam_world *world) {
  world->fluids.count = 0;
  for (int i = 0; i < world->events.watched.count; i++)
    if (is_fluid(&world->parts.items[world->events.watched.items[i]]) &&
        !lam_push(&world->heap, world->fluids, world->events.watched.items[i]))
      return false;
  for (int i = 0; world->fluids.count && i < world->events.overlaps.count; i++) {
    const lam_sensor_overlap *overlap = &world->events.overlaps.items[i];
    if (!lam_part_exists(world, overlap->sensor) || !lam_body_exists(world, overlap->visitor_body) ||
        !is_fluid(&world->parts.items[overlap->sensor.index]))
      continue;
    const lam_body_state *source = &world->bodies.items[world->parts.items[overlap->sensor.index].body];
    if (source->velocity.x != 0 || source->velocity.y != 0 || source->spin != 0)
      lam_wake(world, (int)overlap->visitor_body.index);
  }
  return true;
}

// What fluids do to one body: a force along x and y and a torque, in each of the first two arrays.
typedef struct push {
  double lift[3], drag[3];
  double grip[2];   // How drag grows with speed, and with spin.
  double spring[2]; // How lift grows with depth, and with tilt.
} push;

static void add_force(double sum[3], lam_vec2 force, lam_vec2 arm) {
  sum[0] += force.x;
  sum[1] += force.y;
  sum[2] += vec_cross(arm, force);
}

static bool add_push(lam_world *world, int part, int pool, push *sum) {
  const lam_part_state *swimmer = &world->parts.items[part];
  const lam_part_state *water = &world->parts.items[pool];
  lam_transform frame = world->paths.items[pool].to.transform;
  lam_overlap under;
  if (!lam_measure_overlap(&world->heap, world->stats.lanes, swimmer->shape, water->shape,
                           transform_relative(world->paths.items[part].to.transform, frame), &under))
    return false;
  if (under.area == 0 || !lam_user_lets_meet(world, pool, part))
    return true;
  const lam_body_state *body = &world->bodies.items[swimmer->body];
  const lam_body_state *source = &world->bodies.items[water->body];
  lam_vec2 centroid = transform_apply(frame, under.centroid);
  lam_vec2 arm = vec_sub(centroid, body->centre);
  double displaced = water->fluid.density * under.area;
  add_force(sum->lift, vec_scale(-displaced, world->gravity), arm);

  lam_vec2 slip = vec_sub(vec_step(body->velocity, body->spin, vec_left(arm)),
                          vec_step(source->velocity, source->spin, vec_left(vec_sub(centroid, source->centre))));
  double turning = body->spin - source->spin;
  double gyration = swimmer->shape->inertia / swimmer->shape->area;
  double grip = water->fluid.drag * displaced;
  add_force(sum->drag, vec_scale(-grip, vec_sub(slip, water->fluid.current)), arm);
  sum->drag[2] -= grip * gyration * turning;
  sum->grip[0] += grip;
  sum->grip[1] += grip * (gyration + vec_dot(arm, arm));

  // The gradient along gravity is the length of the waterline, which says how the lift will change within the step.
  double spring = water->fluid.density *
                  vec_dot(vec_rotate(frame.rotation, vec(under.gradient[0], under.gradient[1])), world->gravity);
  if (spring > 0) {
    double lead = FORESIGHT * world->dt * spring;
    add_force(
        sum->drag,
        vec_scale(-lead * vec_dot(slip, world->gravity) / vec_dot(world->gravity, world->gravity), world->gravity),
        arm);
    sum->drag[2] -= lead * gyration * turning;
    sum->spring[0] += spring;
    sum->spring[1] += spring * (gyration + vec_dot(arm, arm));
  }
  return true;
}

// A force that falls off as the body yields acts with its mean over the step, or a light body would be thrown out. A
// body that bears on another does not yield, so its lift is left whole unless that could not be steady.
static void apply_push(const lam_world *world, lam_body_state *body, const push *sum) {
  double dt = world->dt;
  double weight = body->gravity_scale / body->inverse_mass;
  double others[3] = {body->force.x + weight * world->gravity.x, body->force.y + weight * world->gravity.y,
                      body->torque};
  bool borne = body->supported || body->first_joint != LAM_NONE;
  double change[3];
  for (int i = 0; i < 3; i++) {
    double give = i < 2 ? body->inverse_mass : body->inverse_inertia;
    double share = lam_mean_decay(give * (sum->grip[i / 2] + FORESIGHT * dt * sum->spring[i / 2]), dt);
    double steady = borne ? lam_min(2 * share, 1) : share;
    change[i] = steady * (sum->lift[i] + others[i]) + share * sum->drag[i] - others[i];
  }
  body->force = vec_add(body->force, vec(change[0], change[1]));
  body->torque += change[2];
  if (!borne && vec_length(vec(sum->lift[0] + others[0], sum->lift[1] + others[1])) >
                    BALANCE * vec_length(vec(others[0], others[1])))
    body->rest = 0;
}

bool lam_float_movers(lam_world *world, int first) {
  for (int i = first; world->fluids.count && i < world->movers.count; i++) {
    int body = world->movers.items[i];
    push sum = {0};
    if (!lam_is_dynamic(world, body))
      continue;
    LAM_EACH_PART(world, body, part) {
      const lam_part_state *swimmer = &world->parts.items[part];
      for (const int *pool = world->fluids.items; !swimmer->sensor && pool < world->fluids.items + world->fluids.count;
           pool++)
        if (lam_bounds_meet(&world->proxies.items[part].box, &world->proxies.items[*pool].box) &&
            world->parts.items[*pool].body != body &&
            lam_filters_meet(&swimmer->filter, &world->parts.items[*pool].filter) &&
            !add_push(world, part, *pool, &sum))
          return false;
    }
    if (sum.grip[0] > 0 || sum.lift[0] != 0 || sum.lift[1] != 0)
      apply_push(world, &world->bodies.items[body], &sum);
  }
  return true;
}

lam_fluid lam_part_fluid(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state ? state->fluid : (lam_fluid){0};
}

lam_status lam_part_set_fluid(lam_world *world, lam_part part, lam_fluid fluid) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state || !lam_check_fluid(world, __func__, fluid))
    return lam_failure(world);
  lam_wake_swimmers(world, (int)part.index);
  state->fluid = fluid;
  state->sensor |= fluid.density > 0;
  world->events.outdated = true;
  lam_place_part(world, (int)part.index);
  return LAM_OK;
}
