// The push of fluids on the bodies in them.
#include "fluid/fluids.h"

#include "body/filter.h"
#include "body/motion.h"
#include "fluid/tuning.h"
#include "overlap/area.h"

void lam_start_fluids(lam_fluids *fluids, lam_contacts *contacts, const lam_events *events) {
  *fluids =
      (lam_fluids){.context = contacts->context, .bodies = contacts->bodies, .contacts = contacts, .events = events};
}

void lam_release_fluids(lam_heap *heap, lam_fluids *fluids) { lam_release(heap, fluids->pools.items); }

static bool is_fluid(const lam_part_state *part) { return part->sensor && part->fluid.density > 0; }

static bool wake_part(void *context, int part) {
  lam_fluids *fluids = context;
  lam_wake(fluids->contacts, lam_part_at(fluids->bodies, part)->body);
  return true;
}

void lam_wake_swimmers(lam_fluids *fluids, int part) {
  if (is_fluid(lam_part_at(fluids->bodies, part)))
    lam_tree_query(fluids->bodies->broadphase->trees[LAM_MOVING_TREE], *lam_box_of(fluids->bodies, part), wake_part,
                   fluids);
}

bool lam_list_fluids(lam_fluids *fluids) {
  fluids->pools.count = 0;
  for (int i = 0; i < fluids->events->watched.count; i++)
    if (is_fluid(lam_part_at(fluids->bodies, fluids->events->watched.items[i])) &&
        !lam_push(fluids->context->heap, fluids->pools, fluids->events->watched.items[i]))
      return false;
  for (int i = 0; fluids->pools.count && i < fluids->events->overlaps.count; i++) {
    const lam_sensor_overlap *overlap = &fluids->events->overlaps.items[i];
    if (!lam_has_part(fluids->bodies, overlap->sensor) || !lam_has_body(fluids->bodies, overlap->visitor_body) ||
        !is_fluid(lam_part_at(fluids->bodies, overlap->sensor.index)))
      continue;
    const lam_body_state *source =
        lam_body_at(fluids->bodies, lam_part_at(fluids->bodies, overlap->sensor.index)->body);
    if (source->velocity.x != 0 || source->velocity.y != 0 || source->spin != 0)
      lam_wake(fluids->contacts, (int)overlap->visitor_body.index);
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

static bool add_push(lam_fluids *fluids, int part, int pool, push *sum) {
  const lam_part_state *swimmer = lam_part_at(fluids->bodies, part);
  const lam_part_state *water = lam_part_at(fluids->bodies, pool);
  lam_transform frame = lam_path_of(fluids->bodies, pool)->to.transform;
  lam_overlap under;
  if (!lam_measure_overlap(fluids->context->heap, fluids->context->lanes, swimmer->shape, water->shape,
                           transform_relative(lam_path_of(fluids->bodies, part)->to.transform, frame), &under))
    return false;
  if (under.area == 0 || !lam_user_lets_meet(fluids->bodies, pool, part))
    return true;
  const lam_body_state *body = lam_body_at(fluids->bodies, swimmer->body);
  const lam_body_state *source = lam_body_at(fluids->bodies, water->body);
  lam_vec2 centroid = transform_apply(frame, under.centroid);
  lam_vec2 arm = vec_sub(centroid, body->centre);
  double displaced = water->fluid.density * under.area;
  add_force(sum->lift, vec_scale(-displaced, fluids->context->gravity), arm);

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
  double spring = water->fluid.density * vec_dot(vec_rotate(frame.rotation, vec(under.gradient[0], under.gradient[1])),
                                                 fluids->context->gravity);
  if (spring > 0) {
    double lead = FORESIGHT * fluids->context->dt * spring;
    add_force(sum->drag,
              vec_scale(-lead * vec_dot(slip, fluids->context->gravity) /
                            vec_dot(fluids->context->gravity, fluids->context->gravity),
                        fluids->context->gravity),
              arm);
    sum->drag[2] -= lead * gyration * turning;
    sum->spring[0] += spring;
    sum->spring[1] += spring * (gyration + vec_dot(arm, arm));
  }
  return true;
}

// A force that falls off as the body yields acts with its mean over the step, or a light body would be thrown out. A
// body that bears on another does not yield, so its lift is left whole unless that could not be steady.
static void apply_push(const lam_fluids *fluids, int index, const push *sum) {
  const lam_body_state *body = lam_body_at(fluids->bodies, index);
  double dt = fluids->context->dt;
  double weight = body->gravity_scale / body->inverse_mass;
  double others[3] = {body->force.x + weight * fluids->context->gravity.x,
                      body->force.y + weight * fluids->context->gravity.y, body->torque};
  bool borne = body->supported || lam_is_jointed(fluids->contacts->joints, index);
  double change[3];
  for (int i = 0; i < 3; i++) {
    double give = i < 2 ? body->inverse_mass : body->inverse_inertia;
    double share = lam_mean_decay(give * (sum->grip[i / 2] + FORESIGHT * dt * sum->spring[i / 2]), dt);
    double steady = borne ? lam_min(2 * share, 1) : share;
    change[i] = steady * (sum->lift[i] + others[i]) + share * sum->drag[i] - others[i];
  }
  lam_add_force(fluids->bodies, index, vec(change[0], change[1]), change[2]);
  if (!borne && vec_length(vec(sum->lift[0] + others[0], sum->lift[1] + others[1])) >
                    BALANCE * vec_length(vec(others[0], others[1])))
    lam_keep_awake(fluids->contacts->islands, index);
}

bool lam_float_movers(lam_fluids *fluids, int first) {
  for (int i = first; fluids->pools.count && i < fluids->bodies->movers.count; i++) {
    int body = fluids->bodies->movers.items[i];
    push sum = {0};
    if (!lam_is_dynamic(fluids->bodies, body))
      continue;
    LAM_EACH_PART(fluids->bodies, body, part) {
      const lam_part_state *swimmer = lam_part_at(fluids->bodies, part);
      for (const int *pool = fluids->pools.items; !swimmer->sensor && pool < fluids->pools.items + fluids->pools.count;
           pool++)
        if (lam_bounds_meet(lam_box_of(fluids->bodies, part), lam_box_of(fluids->bodies, *pool)) &&
            lam_part_at(fluids->bodies, *pool)->body != body &&
            lam_filters_meet(&swimmer->filter, &lam_part_at(fluids->bodies, *pool)->filter) &&
            !add_push(fluids, part, *pool, &sum))
          return false;
    }
    if (sum.grip[0] > 0 || sum.lift[0] != 0 || sum.lift[1] != 0)
      apply_push(fluids, body, &sum);
  }
  return true;
}
