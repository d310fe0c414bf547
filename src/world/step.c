// One step, stage by stage.
#include "world/access.h"
#include "world/buried.h"
#include "world/events.h"
#include "world/fluids.h"
#include "world/joints.h"
#include "world/links.h"
#include "world/motion.h"
#include "world/narrow.h"
#include "world/pairs.h"
#include "world/rolling.h"
#include "world/sleep.h"
#include "world/untangle.h"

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

static void begin_step(lam_world *world, double dt) {
  world->step_count++;
  world->stats = (lam_stats){.lanes = world->stats.lanes};
  for (int i = 0; i < world->threads; i++)
    world->probers[i].probes = 0;
  // Impulses are those of a sub-step, so they scale with it.
  for (int i = 0; dt != world->dt && world->dt > 0 && i < world->store.used; i++) {
    lam_row *row = &world->store.rows[i];
    float ratio = (float)(dt / world->dt);
    row->impulse[0] *= ratio;
    row->impulse[1] *= ratio;
    row->tangent_impulse *= ratio;
  }
  for (int i = 0; dt != world->dt && i < world->keys.count; i++)
    world->keys.items[i].until = -INFINITY;
  for (int i = 0; dt != world->dt && world->dt > 0 && i < world->joints.states.count; i++)
    for (int k = 0; k <= LAM_TIE_ROLES; k++)
      world->joints.states.items[i].impulse[k] *= (float)(dt / world->dt);
  world->dt = dt;
  world->rate = 1 / dt;
  world->movers.count = lam_bits_list(&world->awake, world->movers.items);
  world->active_pairs.count = lam_bits_list(&world->active, world->active_pairs.items);
  world->buried_pairs.count = world->joints.breaks.count = 0;
  lam_wake_joined(world);
}

// Drops the pairs from `first` on that have parted, wakes what the others touch, and notes the buried ones. Returns
// where the pairs of the woken bodies start, or -1 if memory runs out.
static int sort_out_pairs(lam_world *world, int first) {
  int *pairs = world->active_pairs.items;
  int end = world->active_pairs.count;
  if (!world->noteworthy)
    return end;
  int kept = first;
  for (int i = first; i < end; i++) {
    const lam_pair_key *key = &world->keys.items[pairs[i]];
    if (key->flags & LAM_PAIR_PARTED) {
      lam_destroy_pair(world, pairs[i]);
      continue;
    }
    pairs[kept++] = pairs[i];
    if (key->flags & LAM_PAIR_BURIED && !lam_push(&world->heap, world->buried_pairs, pairs[i]))
      return -1;
    for (int side = 0; side < 2 && (key->count || key->flags & (LAM_PAIR_BURIED | LAM_PAIR_STRAYED)); side++)
      if (!lam_is_awake(world, key->body[side]) && lam_is_dynamic(world, key->body[side]))
        lam_wake(world, key->body[side]);
  }
  int woken = kept;
  for (int i = end; i < world->active_pairs.count; i++)
    pairs[kept++] = pairs[i];
  world->active_pairs.count = kept;
  return woken;
}

// Predicts every awake body's path, and finds what it meets. What that wakes goes through the same.
static bool find_contacts(lam_world *world, stopwatch *watch) {
  int movers = 0;
  int pairs = 0;
  do {
    do {
      if (!lam_float_movers(world, movers))
        return false;
      lam_predict_movers(world, movers);
      charge(watch, &world->stats.other_seconds);
      if (movers < world->movers.count)
        lam_list_moved(world, world->movers.items + movers, world->movers.count - movers);
      movers = world->stats.awake_bodies = world->movers.count;
      if (!lam_find_pairs(world))
        return false;
      charge(watch, &world->stats.broad_phase_seconds);
    } while (movers < world->movers.count);
    if (!lam_look_ahead(world, pairs) || (pairs = sort_out_pairs(world, pairs)) < 0)
      return false;
    charge(watch, &world->stats.narrow_phase_seconds);
  } while (movers < world->movers.count);
  return true;
}

static bool solve(lam_world *world) {
  if (!lam_list_links(world) || !lam_choose_trees(world, world->stats.patches))
    return false;
  lam_write_ties(world);
  lam_resist_rolling(world);
  lam_problem problem = {.motions = world->motions.items,
                         .movers = world->movers.items,
                         .mover_count = world->movers.count,
                         .rows = world->store.rows,
                         .ties = world->joints.ties.items,
                         .branches = world->joints.branches.items,
                         .braces = world->joints.braces.items,
                         .branch_count = world->joints.branches.count,
                         .brace_count = world->joints.braces.count,
                         .links = world->links.items,
                         .link_count = world->links.count,
                         .dt = (float)world->dt,
                         .unchanged = !world->rescheduling};
  bool solved = lam_solve(&world->heap, world->solver, world->pool, &problem);
  world->rescheduling = !solved;
  return solved;
}

// Leaves the bodies where the step found them.
static void abandon_step(lam_world *world) {
  for (int i = 0; i < world->stats.awake_bodies; i++)
    LAM_EACH_PART(world, world->movers.items[i], part) { world->paths.items[part].to = world->paths.items[part].from; }
}

// Checks the paths that the bodies really took, and puts back those that went through something.
static bool untangle(lam_world *world, stopwatch *watch) {
  lam_list_moved(world, world->movers.items, world->movers.count);
  bool done = lam_find_pairs(world);
  charge(watch, &world->stats.broad_phase_seconds);
  done = done && lam_follow_up(world) && lam_untangle(world);
  charge(watch, &world->stats.narrow_phase_seconds);
  return done;
}

static bool step(lam_world *world, stopwatch *watch) {
  bool solved = lam_begin_events(world) && lam_list_fluids(world) && find_contacts(world, watch) && lam_unbury(world);
  charge(watch, &world->stats.narrow_phase_seconds);
  solved = solved && solve(world);
  charge(watch, &world->stats.solver_seconds);
  if (!solved) {
    abandon_step(world);
    return false;
  }
  lam_advance_movers(world);
  bool reported = lam_report_contacts(world);

  charge(watch, &world->stats.other_seconds);
  if (!untangle(world, watch))
    return false;
  reported &= lam_report_sensors(world);
  lam_read_ties(world);
  lam_settle(world);
  return lam_report_moves(world) && reported;
}

lam_status lam_world_step(lam_world *world, double dt) {
  if (!lam_may_change(world, __func__) || (dt != 0 && !lam_check_range(world, __func__, "dt", dt, 1e-9, 1e9)))
    return lam_failure(world);
  if (dt == 0)
    return LAM_OK;
  world->stepping = true;
  stopwatch watch = {world->clock, world->clock ? world->clock() : 0};
  begin_step(world, dt);
  bool done = step(world, &watch);
  world->stats.pairs = world->active_pairs.count;

  for (int i = 0; i < world->threads; i++)
    world->stats.probes += world->probers[i].probes;
  charge(&watch, &world->stats.other_seconds);
  world->stepping = false;
  return done ? LAM_OK : lam_out_of_memory(world, __func__);
}
