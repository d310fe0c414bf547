// One step of the solver. In each sub-step the strips take their pass in parallel, the rows between them take theirs
// alone, and then the systems are solved directly, in parallel again.
#include "solver/passes.h"
#include "solver/tuning.h"

struct lam_solver {
  const lam_passes *passes;
  const lam_direct_passes *wide_passes;
  lam_partition partition;
  lam_systems systems;
  lam_schedule schedule;
  LAM_ARRAY(quad) slots;
};

typedef struct run run;
typedef void stage(const run *r, const lam_group *group);

struct run {
  lam_pass pass;
  const lam_passes *passes;
  lam_pool *pool;
  stage *stage;
  lam_batch_pass *narrow, *wide;
};

lam_solver *lam_solver_create(lam_heap *heap, int width) {
  lam_solver *solver = lam_allocate(heap, 1, sizeof *solver);
  if (solver)
    *solver =
        (lam_solver){.passes = LAM_DISPATCH(width, lam_passes), .wide_passes = LAM_DISPATCH(width, lam_direct_passes)};
  return solver;
}

void lam_solver_destroy(lam_heap *heap, lam_solver *solver) {
  if (!solver)
    return;
  lam_schedule_destroy(heap, &solver->schedule);
  lam_release_array(heap, solver->slots);
  lam_systems_destroy(heap, &solver->systems);
  lam_partition_destroy(heap, &solver->partition);
  lam_release(heap, solver);
}

static void turn(const run *r, const lam_group *group, bool last) {
  if (group->flags & LAM_LINK_CURVED)
    r->passes->turn(&r->pass, group, last);
}

static void load(const run *r, const lam_group *group) {
  const lam_slots *slots = &r->pass.slots;
  for (int slot = group->first_slot; slot < group->end_slot; slot++) {
    int body = r->pass.schedule->slot_bodies.items[slot];
    const lam_motion *motion = body < 0 ? &(const lam_motion){0} : &r->pass.problem->motions[body];
    slots->velocity[slot] = motion->velocity;
    slots->shift[slot] = (quad){0, 0, 0, motion->acceleration[3]};
    slots->gain[slot] = slots->fall[slot] = motion->acceleration * (quad){r->pass.h, r->pass.h, r->pass.h, 0};
    if (motion->velocity[3] > 0 && lam_island_of(r->pass.partition, body)->flags & LAM_LINK_EASED)
      slots->fall[slot][3] = 1;
  }
  r->passes->prepare(&r->pass, group);
  r->passes->prepare_constraints(&r->pass, group);
  turn(r, group, false);
}

static void solve_substep(const run *r, const lam_group *group) {
  r->passes->predict(&r->pass, group);
  r->passes->solve_constraints(&r->pass, group);
  r->passes->solve(&r->pass, group);
}

static void advance(const run *r, const lam_group *group) {
  r->passes->advance(&r->pass, group);
  turn(r, group, false);
}

static void last_advance(const run *r, const lam_group *group) {
  r->passes->advance(&r->pass, group);
  turn(r, group, true);
}

static void begin_easing(const run *r, const lam_group *group) {
  const lam_vec2 *swells = r->pass.problem->swells;
  for (int slot = group->first_slot; slot < group->end_mover_slot; slot++)
    r->pass.slots.predicted[slot] = r->pass.slots.shift[slot];
  for (int slot = group->first_slot + 1; swells && slot < group->end_mover_slot; slot++) {
    lam_vec2 swell = swells[r->pass.schedule->slot_bodies.items[slot]];
    r->pass.slots.shift[slot] += (quad){(float)swell.x, (float)swell.y, 0, 0};
  }
}

static void next_substep(const run *r, const lam_group *group) {
  advance(r, group);
  solve_substep(r, group);
}

static void bounce(const run *r, const lam_group *group) { r->passes->bounce(&r->pass, group); }

static void advance_and_bounce(const run *r, const lam_group *group) {
  advance(r, group);
  bounce(r, group);
}

static void ease(const run *r, const lam_group *group) { r->passes->ease(&r->pass, group, EASE_SHARE); }
static void end_easing(const run *r, const lam_group *group) { r->passes->ease(&r->pass, group, 0); }

static void unload(const run *r, const lam_group *group) {
  r->passes->store(&r->pass, group);
  r->passes->store_constraints(&r->pass, group);
  for (int slot = group->first_slot + 1; slot < group->end_mover_slot; slot++) {
    lam_motion *motion = &r->pass.problem->motions[r->pass.schedule->slot_bodies.items[slot]];
    quad first = motion->velocity * (quad){1, 1, 1, 0};
    quad free = motion->acceleration * r->pass.h;
    quad held = r->pass.slots.gain[slot] - free;
    motion->supported = 16 * (held[0] * held[0] + held[1] * held[1]) > free[0] * free[0] + free[1] * free[1];
    motion->acceleration = r->pass.slots.shift[slot] - first * r->pass.problem->dt;
    motion->velocity = r->pass.slots.velocity[slot] - first;
  }
}

static void run_strips(void *context, int begin, int end, int worker) {
  (void)worker;
  const run *r = context;
  for (int strip = begin; strip < end; strip++)
    r->stage(r, &r->pass.schedule->groups[strip]);
}

static void run_stage(run *r, stage *work) {
  const lam_schedule *schedule = r->pass.schedule;
  r->stage = work;
  lam_pool_run(r->pool, schedule->strip_count, 1, run_strips, r);
  work(r, &schedule->groups[schedule->strip_count]);
}

static void run_batches(void *context, int begin, int end, int worker) {
  (void)worker;
  const run *r = context;
  const lam_batch *batches = r->pass.systems->batches.items;
  for (int i = begin; i < end; i++)
    (batches[i].count > 1 ? r->wide : r->narrow)(&r->pass, &batches[i]);
}

// A thread takes batches of a few dozen bodies at a time.
static void run_systems(run *r, lam_batch_pass *narrow, lam_batch_pass *wide) {
  const lam_systems *systems = r->pass.systems;
  r->narrow = narrow;
  r->wide = wide;
  if (systems->batches.count)
    lam_pool_run(r->pool, systems->batches.count, (int)(64 * (int64_t)systems->batches.count / systems->bodies.count),
                 run_batches, r);
}

#define RUN_SYSTEMS(name) run_systems(r, lam_direct_passes_x4.name, solver->wide_passes->name)

static void ease_overlaps(run *r, lam_solver *solver) {
  run_stage(r, begin_easing);
  for (int round = 0; round <= EASE_ROUNDS; round++) {
    run_stage(r, round < EASE_ROUNDS ? ease : end_easing);
    RUN_SYSTEMS(ease);
  }
  lam_undo_jams(&r->pass, &solver->partition);
}

static void run_step(run *r, lam_solver *solver) {
  int flags = 0;
  for (int i = 0; i < solver->partition.islands.count; i++)
    flags |= solver->partition.islands.items[i].flags;
  run_stage(r, load);
  RUN_SYSTEMS(prepare);
  for (int substep = 0; substep < r->pass.problem->pace.substeps; substep++) {
    // Bounces come before the warm start, which holds impulses that the next pass may take back.
    bool bouncy = flags & LAM_LINK_BOUNCY;
    if (bouncy) {
      run_stage(r, substep ? advance_and_bounce : bounce);
      RUN_SYSTEMS(bounce);
    }
    run_stage(r, substep && !bouncy ? next_substep : solve_substep);
    RUN_SYSTEMS(solve);
  }
  run_stage(r, last_advance);
  if (flags & LAM_LINK_EASED)
    ease_overlaps(r, solver);
  RUN_SYSTEMS(store);
  run_stage(r, unload);
}

static bool plan(lam_heap *heap, lam_solver *solver, const lam_problem *problem) {
  if (!problem->unchanged && !lam_find_islands(heap, &solver->partition, problem))
    return false;
  if (!lam_choose_direct(&solver->partition, problem) && problem->unchanged)
    return true;
  bool wide = solver->wide_passes != &lam_direct_passes_x4;
  return lam_make_systems(heap, &solver->systems, &solver->partition, problem, wide) &&
         lam_make_schedule(heap, &solver->schedule, problem, &solver->partition, solver->systems.direct.items);
}

bool lam_solve(lam_heap *heap, lam_solver *solver, lam_pool *pool, const lam_problem *problem) {
  lam_schedule *schedule = &solver->schedule;
  if (!plan(heap, solver, problem))
    return false;
  size_t count = (size_t)schedule->groups[schedule->strip_count].end_slot;
  if (!lam_reserve(heap, solver->slots, 5 * (int64_t)count))
    return false;
  if (!problem->link_count)
    return true;
  const lam_pace *pace = &problem->pace;
  quad *slots = solver->slots.items;
  run r = {.pass = {problem,
                    &solver->partition,
                    &solver->systems,
                    schedule,
                    {slots, slots + count, slots + 2 * count, slots + 3 * count, slots + 4 * count},
                    (float)pace->substep,
                    (float)(lam_contact_compliance(pace, 1) / (pace->substep * (pace->substep + pace->relaxation)))},
           .passes = solver->passes,
           .pool = pool};
  run_step(&r, solver);
  return true;
}
