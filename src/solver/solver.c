// One step of the solver, as passes over the strips in parallel and over the rows between them alone.
#include "solver/exact.h"
#include "solver/tuning.h"

struct lam_solver {
  const lam_passes *passes;
  lam_schedule schedule;
  LAM_ARRAY(quad) slots;
  LAM_ARRAY(lam_equations) equations;
  LAM_ARRAY(lam_tree_link_view) views;
};

typedef struct run run;
typedef void stage(const run *r, const lam_group *group);

struct run {
  lam_pass pass;
  const lam_passes *passes;
  stage *stage;
};

lam_solver *lam_solver_create(lam_heap *heap, int width) {
  lam_solver *solver = lam_allocate(heap, 1, sizeof *solver);
  if (solver)
    *solver = (lam_solver){.passes = LAM_DISPATCH(width, lam_passes)};
  return solver;
}

void lam_solver_destroy(lam_heap *heap, lam_solver *solver) {
  if (!solver)
    return;
  lam_schedule_destroy(heap, &solver->schedule);
  lam_release_array(heap, solver->slots);
  lam_release_array(heap, solver->equations);
  lam_release_array(heap, solver->views);
  lam_release(heap, solver);
}

static void load(const run *r, const lam_group *group) {
  const lam_slots *slots = &r->pass.slots;
  for (int slot = group->first_slot; slot < group->end_slot; slot++) {
    int body = r->pass.schedule->slot_bodies.items[slot];
    const lam_motion *motion = body < 0 ? &(const lam_motion){0} : &r->pass.problem->motions[body];
    slots->velocity[slot] = motion->velocity;
    slots->shift[slot] = (quad){0, 0, 0, motion->acceleration[3]};
    slots->gain[slot] = slots->fall[slot] = motion->acceleration * (quad){r->pass.h, r->pass.h, r->pass.h, 0};
  }
  r->passes->prepare(&r->pass, group);
  r->passes->prepare_constraints(&r->pass, group);
}

static void solve_substep(const run *r, const lam_group *group) {
  r->passes->predict(&r->pass, group);
  r->passes->solve_constraints(&r->pass, group);
  r->passes->solve(&r->pass, group);
}

static void last_advance(const run *r, const lam_group *group) { r->passes->advance(&r->pass, group); }

static void next_substep(const run *r, const lam_group *group) {
  last_advance(r, group);
  solve_substep(r, group);
}

static void bounce(const run *r, const lam_group *group) { r->passes->bounce(&r->pass, group); }

static void advance_and_bounce(const run *r, const lam_group *group) {
  last_advance(r, group);
  bounce(r, group);
}

static void ease(const run *r, const lam_group *group) { r->passes->ease(&r->pass, group); }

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

static void advance_and_unload(const run *r, const lam_group *group) {
  last_advance(r, group);
  unload(r, group);
}

static void run_strips(void *context, int begin, int end, int worker) {
  (void)worker;
  const run *r = context;
  for (int strip = begin; strip < end; strip++)
    r->stage(r, &r->pass.schedule->groups[strip]);
}

static void run_stage(run *r, lam_pool *pool, stage *work) {
  const lam_schedule *schedule = r->pass.schedule;
  r->stage = work;
  lam_pool_run(pool, schedule->strip_count, 1, run_strips, r);
  work(r, &schedule->groups[schedule->strip_count]);
}

bool lam_solve(lam_heap *heap, lam_solver *solver, lam_pool *pool, const lam_problem *problem) {
  lam_schedule *schedule = &solver->schedule;
  if (!problem->unchanged && !lam_make_schedule(heap, schedule, problem))
    return false;
  size_t count = (size_t)schedule->groups[schedule->strip_count].end_slot;
  if (!lam_reserve(heap, solver->slots, 5 * (int64_t)count) ||
      !lam_reserve(heap, solver->equations, problem->branch_count) ||
      !lam_reserve(heap, solver->views, problem->tree_link_count))
    return false;
  if (!problem->link_count)
    return true;
  quad *slots = solver->slots.items;
  run r = {.pass = {problem,
                    schedule,
                    {slots, slots + count, slots + 2 * count, slots + 3 * count, slots + 4 * count},
                    problem->dt / LAM_SUBSTEPS},
           .passes = solver->passes};
  int flags = 0;
  for (int g = 0; g <= schedule->strip_count; g++)
    flags |= schedule->groups[g].flags;

  run_stage(&r, pool, load);
  for (int substep = 0; substep < LAM_SUBSTEPS; substep++) {
    // Bounces come before the warm start, which holds impulses that the next pass may take back.
    bool bouncy = flags & LAM_LINK_BOUNCY;
    if (bouncy)
      run_stage(&r, pool, substep ? advance_and_bounce : bounce);
    run_stage(&r, pool, substep && !bouncy ? next_substep : solve_substep);
    if (problem->tree_link_count)
      lam_solve_exactly(&r.pass, solver->equations.items, solver->views.items);
  }
  if (flags & LAM_LINK_EASED) {
    run_stage(&r, pool, last_advance);
    for (int round = 0; round < EASE_ROUNDS; round++)
      run_stage(&r, pool, ease);
  }
  run_stage(&r, pool, flags & LAM_LINK_EASED ? unload : advance_and_unload);
  return true;
}
