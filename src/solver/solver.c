// One step of the solver, task by task. In each sub-step a task's strips take their pass, then the rows between them,
// and then its systems are solved directly. Threads take whole tasks, and share the strips and systems of a large one.
#include "solver/passes.h"
#include "solver/tuning.h"

struct lam_solver {
  const lam_passes *passes;
  const lam_direct_passes *wide_passes;
  lam_partition partition;
  lam_systems systems;
  lam_schedule schedule;
  LAM_ARRAY(quad) slots;
  LAM_ARRAY(double) numbers; // For the batches of one task on each thread.
};

typedef struct run run;
typedef void stage(const run *r, const lam_group *group);

struct run {
  lam_pass pass;
  const lam_passes *passes;
  const lam_direct_passes *wide_passes;
  const lam_task *task;
  lam_pool *pool; // NULL if one thread has the task.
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

void lam_trim_solver(lam_heap *heap, lam_solver *solver) {
  lam_schedule_destroy(heap, &solver->schedule);
  lam_release_all(heap, solver->slots.items, solver->numbers.items);
  lam_systems_destroy(heap, &solver->systems);
  lam_partition_destroy(heap, &solver->partition);
  *solver = (lam_solver){.passes = solver->passes, .wide_passes = solver->wide_passes};
}

void lam_solver_destroy(lam_heap *heap, lam_solver *solver) {
  if (solver)
    lam_trim_solver(heap, solver);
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
  for (int slot = group->first_slot; slot < group->end_slot; slot++)
    r->pass.slots.predicted[slot] = r->pass.slots.shift[slot];
  for (int slot = group->first_slot + 1; swells && slot < group->end_mover_slot; slot++) {
    lam_vec2 swell = swells[r->pass.schedule->slot_bodies.items[slot]];
    r->pass.slots.shift[slot] += (quad){(float)swell.x, (float)swell.y, 0, 0};
  }
  r->passes->prepare_easing(&r->pass, group);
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

static void ease(const run *r, const lam_group *group) { r->passes->ease(&r->pass, group, false); }
static void end_easing(const run *r, const lam_group *group) { r->passes->ease(&r->pass, group, true); }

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

static void share_out(run *r, int count, int grain, lam_job *job) {
  if (r->pool)
    lam_pool_run(r->pool, count, grain, job, r);
  else
    job(r, 0, count, 0);
}

static void run_strips(void *context, int begin, int end, int worker) {
  (void)worker;
  const run *r = context;
  for (int strip = begin; strip < end; strip++)
    r->stage(r, &r->pass.schedule->groups.items[r->task->first_group + strip]);
}

static void run_stage(run *r, stage *work) {
  r->stage = work;
  share_out(r, r->task->strips, 1, run_strips);
  if (r->task->strips > 1)
    work(r, &r->pass.schedule->groups.items[r->task->end_group - 1]);
}

static void run_batches(void *context, int begin, int end, int worker) {
  (void)worker;
  const run *r = context;
  for (int i = begin; i < end; i++) {
    const lam_batch *batch = &r->pass.systems->batches.items[r->task->first_batch + i];
    (batch->count > 1 ? r->wide : r->narrow)(&r->pass, batch);
  }
}

// A thread takes batches of a few dozen bodies at a time.
static void run_systems(run *r, lam_batch_pass *narrow, lam_batch_pass *wide) {
  int count = r->task->end_batch - r->task->first_batch;
  r->narrow = narrow;
  r->wide = wide;
  if (count)
    share_out(r, count, (int)(32 * (int64_t)count / r->task->direct_bodies), run_batches);
}

#define RUN_SYSTEMS(name) run_systems(r, lam_direct_passes_x4.name, r->wide_passes->name)

static void judge_easing(const run *r, const lam_group *group) { r->passes->judge_easing(&r->pass, group); }

// Takes back the easing of the islands that it has not relieved. The sums are made on one thread.
static void undo_jams(const run *shared) {
  run alone = *shared, *r = &alone;
  alone.pool = NULL;
  run_stage(r, judge_easing);
  RUN_SYSTEMS(judge_easing);
  const lam_partition *partition = r->pass.partition;
  for (int k = r->task->first_island; k < r->task->end_island; k++) {
    lam_island *island = &partition->islands.items[k];
    for (int i = 0; island->relief < 0 && i < island->bodies; i++) {
      int slot = r->pass.problem->motions[partition->members.items[island->first_body + i]].slot;
      r->pass.slots.shift[slot] = r->pass.slots.predicted[slot];
    }
    island->relief = 0;
  }
}

static void ease_overlaps(run *r) {
  run_stage(r, begin_easing);
  for (int round = 0; round <= EASE_ROUNDS; round++) {
    run_stage(r, round < EASE_ROUNDS ? ease : end_easing);
    RUN_SYSTEMS(ease);
  }
  undo_jams(r);
}

static void run_task(run *r) {
  run_stage(r, load);
  RUN_SYSTEMS(prepare);
  for (int substep = 0; substep < r->pass.problem->pace.substeps; substep++) {
    // Bounces come before the warm start, which holds impulses that the next pass may take back.
    bool bouncy = r->task->flags & LAM_LINK_BOUNCY;
    if (bouncy) {
      run_stage(r, substep ? advance_and_bounce : bounce);
      RUN_SYSTEMS(bounce);
    }
    run_stage(r, substep && !bouncy ? next_substep : solve_substep);
    RUN_SYSTEMS(solve);
  }
  run_stage(r, last_advance);
  if (r->task->flags & LAM_LINK_EASED)
    ease_overlaps(r);
  RUN_SYSTEMS(store);
  run_stage(r, unload);
}

typedef struct dealing {
  run first;
  int workers;
  size_t numbers; // For each thread.
} dealing;

// Whether a task is so much of the work that the threads must share it.
static bool is_shared(const dealing *deal, const lam_task *task) {
  return task->strips > 1 && 2 * (int64_t)deal->workers * task->links > deal->first.pass.problem->link_count;
}

static void run_tasks(void *context, int begin, int end, int worker) {
  const dealing *deal = context;
  run r = deal->first;
  r.pass.numbers += (size_t)worker * deal->numbers;
  for (int t = begin; t < end; t++)
    if (!is_shared(deal, r.task = &r.pass.partition->tasks.items[t]))
      run_task(&r);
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

static bool reserve_numbers(lam_heap *heap, lam_solver *solver, dealing *deal) {
  size_t most = 1;
  for (int t = 0; t < solver->partition.tasks.count; t++) {
    const lam_task *task = &solver->partition.tasks.items[t];
    size_t *size = is_shared(deal, task) ? &most : &deal->numbers;
    *size = task->numbers > *size ? task->numbers : *size;
  }
  size_t dealt = (size_t)deal->workers * deal->numbers;
  return lam_reserve(heap, solver->numbers, (int64_t)(dealt > most ? dealt : most));
}

bool lam_solve(lam_heap *heap, lam_solver *solver, lam_pool *pool, const lam_problem *problem) {
  if (!plan(heap, solver, problem))
    return false;
  if (!problem->link_count)
    return true;
  const lam_pace *pace = &problem->pace;
  dealing deal = {.first = {.pass = {.problem = problem,
                                     .partition = &solver->partition,
                                     .systems = &solver->systems,
                                     .schedule = &solver->schedule,
                                     .h = (float)pace->substep,
                                     .softness = (float)(lam_contact_compliance(pace, 1) /
                                                         (pace->substep * (pace->substep + pace->relaxation)))},
                            .passes = solver->passes,
                            .wide_passes = solver->wide_passes},
                  .workers = lam_pool_workers(pool)};
  size_t count = (size_t)solver->schedule.slot_count;
  if (!lam_reserve(heap, solver->slots, 5 * (int64_t)count) || !reserve_numbers(heap, solver, &deal))
    return false;
  quad *slots = solver->slots.items;
  deal.first.pass.slots = (lam_slots){slots, slots + count, slots + 2 * count, slots + 3 * count, slots + 4 * count};
  deal.first.pass.numbers = solver->numbers.items;
  lam_pool_run(pool, solver->partition.tasks.count, 1, run_tasks, &deal);
  run r = deal.first;
  r.pool = pool;
  for (int t = 0; t < solver->partition.tasks.count; t++)
    if (is_shared(&deal, r.task = &solver->partition.tasks.items[t]))
      run_task(&r);
  return true;
}
