// One step, stage by stage.
#include "base/platform.h"
#include "body/motion.h"
#include "world/access.h"
#include "world/edit.h"

typedef struct stopwatch {
  double (*clock)(void);
  double last;
} stopwatch;

static void charge(stopwatch *watch, double *seconds) {
  if (!watch->clock)
    return;
  double now = watch->clock();
  *seconds += now - watch->last;
  watch->last = now;
}

// Wakes what moving kinematic bodies are joined to.
static void wake_joined(lam_world *world) {
  for (int i = 0; world->joints.count && i < world->bodies.movers.count; i++)
    if (lam_body_at(&world->bodies, world->bodies.movers.items[i])->type == LAM_KINEMATIC)
      LAM_EACH_JOINT_END(&world->joints, world->bodies.movers.items[i], end) {
        int other = world->joints.keys.items[end / 2].body[!(end % 2)];
        if (lam_joined_body(&world->bodies, other)->type == LAM_DYNAMIC && !lam_is_awake(&world->bodies, other))
          lam_wake(&world->contacts, other);
      }
}

// What follows the number of pairs is sized afresh once most of those have gone.
static void trim(lam_world *world) {
  if (!lam_trim_contacts(&world->contacts))
    return;
  lam_trim_solver(&world->heap, world->solver);
  lam_trim_continuous(&world->continuous);
  lam_trim_events(&world->events);
  lam_release_array(&world->heap, world->links);
  world->rescheduling = true;
}

static void begin_step(lam_world *world, double dt) {
  lam_context *context = &world->context;
  trim(world);
  lam_uncover_parts(&world->contacts);
  lam_begin_contacts(&world->contacts);
  context->pace = lam_next_pace(context->pace, dt, context->accuracy);
  context->dt = dt;
  context->rate = 1 / dt;
  context->step_count++;
  world->stats = (lam_stats){0};
  lam_list_movers(&world->bodies);
  wake_joined(world);
}

// Predicts every awake body's path, and finds what it meets. What that wakes goes through the same.
static bool find_contacts(lam_world *world, stopwatch *watch) {
  const lam_indices *movers = &world->bodies.movers;
  int predicted = 0;
  int pairs = 0;
  do {
    do {
      if (!lam_float_movers(&world->fluids, predicted))
        return false;
      lam_predict_movers(&world->bodies, predicted);
      charge(watch, &world->stats.other_seconds);
      lam_commit_proxies(&world->broadphase);
      bool first = !predicted;
      predicted = world->stats.awake_bodies = movers->count;
      if ((first && !lam_find_smothered(&world->contacts)) || !lam_find_pairs(&world->contacts))
        return false;
      charge(watch, &world->stats.broad_phase_seconds);
    } while (predicted < movers->count);
    if ((pairs = lam_look_ahead(&world->contacts, pairs)) < 0)
      return false;
    charge(watch, &world->stats.narrow_phase_seconds);
  } while (predicted < movers->count);
  if (!lam_propagate_shocks(&world->contacts))
    return false;
  lam_pre_solve(world);
  return true;
}

static void advance(lam_world *world) {
  if (lam_advance_movers(&world->bodies))
    return;
  lam_forget_contact_forces(&world->contacts);
  lam_forget_joint_loads(&world->joints);
}

// Checks the paths that the bodies really took, and puts back those that went through something.
static bool untangle(lam_world *world, stopwatch *watch) {
  lam_commit_proxies(&world->broadphase);
  bool done = lam_find_pairs(&world->contacts);
  charge(watch, &world->stats.broad_phase_seconds);
  done = done && lam_follow_up(&world->contacts) && lam_untangle(&world->continuous);
  charge(watch, &world->stats.narrow_phase_seconds);
  return done;
}

static void settle(lam_world *world) {
  lam_read_constraints(&world->joints);
  for (int i = 0; i < world->joints.breaks.count; i++)
    lam_remove_joint(world, (int)world->joints.breaks.items[i].joint.index);
  if (lam_settle(&world->islands, world->links.items, world->links.count)) {
    lam_rest_pairs(&world->contacts);
    lam_doubt_meetings(&world->events);
  }
}

static bool step(lam_world *world, stopwatch *watch) {
  bool solved = lam_begin_events(&world->events) && lam_list_fluids(&world->fluids) && find_contacts(world, watch) &&
                lam_unbury(&world->continuous, &world->stats.buried);
  charge(watch, &world->stats.narrow_phase_seconds);
  solved = solved && lam_solve_world(world);
  charge(watch, &world->stats.solver_seconds);
  if (!solved) {
    lam_abandon_paths(&world->bodies, world->stats.awake_bodies);
    return false;
  }
  advance(world);
  bool reported = lam_report_contacts(&world->events);
  charge(watch, &world->stats.other_seconds);
  if (!untangle(world, watch))
    return false;
  reported &= lam_report_sensors(&world->events);
  settle(world);
  return lam_report_moves(&world->events) && reported;
}

typedef struct step_call {
  lam_world *world;
  double dt;
  bool done;
} step_call;

static void take_step(void *context) {
  step_call *call = context;
  lam_world *world = call->world;
  lam_pool_prepare(world->context.pool);
  lam_start_sleepers(world);
  world->context.stepping = true;
  stopwatch watch = {world->clock, world->clock ? world->clock() : 0};
  begin_step(world, call->dt);
  call->done = step(world, &watch);
  world->stats.pairs = world->contacts.active_pairs.count;
  world->stats.probes = lam_count_probes(&world->contacts);
  charge(&watch, &world->stats.other_seconds);
  world->context.stepping = false;
}

lam_status lam_world_step(lam_world *world, double dt) {
  if (!lam_may_change(world, __func__) || (dt != 0 && !lam_check_range(world, __func__, "dt", dt, 1e-9, 1e9)))
    return lam_failure(world);
  if (dt == 0)
    return LAM_OK;
  step_call call = {world, dt, false};
  lam_with_standard_arithmetic(take_step, &call);
  return call.done ? LAM_OK : lam_out_of_memory(world, __func__);
}
