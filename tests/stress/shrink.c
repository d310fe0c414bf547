// Cutting down a plan that fails.
#include "stress/trial.h"

// The steps of single bodies that one plan's shrinking may spend. Only crowds come near it.
#define BUDGET 3e6

typedef struct shrinking {
  stress_plan *plan;
  fault found;
  double spent;
} shrinking;

// Removes those whose flags are listed, and puts them back unless a fault of the same kind stays.
static bool try_without(shrinking *job, bool *const *removed, int count) {
  for (int i = 0; i < count; i++)
    *removed[i] = true;
  fault again = try_plan(job->plan);
  job->spent += (double)again.step * kept_bodies(job->plan);
  if (again.kind == job->found.kind) {
    job->found = again;
    return true;
  }
  for (int i = 0; i < count; i++)
    *removed[i] = false;
  return false;
}

// Lists what is left to remove, the last made first. An escape needs its walls.
static int list_flags(const shrinking *job, bool joints, bool **flags) {
  stress_plan *plan = job->plan;
  int count = 0, first_body = job->found.kind == FAULT_ESCAPE ? plan->wall_count : 0;
  for (int i = plan->joint_count - 1; joints && i >= 0; i--)
    if (joint_is_kept(plan, &plan->joints[i]))
      flags[count++] = &plan->joints[i].removed;
  for (int i = plan->count - 1; !joints && i >= first_body; i--)
    if (!plan->bodies[i].removed)
      flags[count++] = &plan->bodies[i].removed;
  return count;
}

// Tries the bodies or the joints in batches of `size`, and says whether any went.
static bool sweep(shrinking *job, bool joints, int size) {
  bool *flags[MAX_JOINTS], shrunk = false;
  int count = list_flags(job, joints, flags);
  for (int i = 0; i < count && (size == 1 || size < count) && job->spent < BUDGET; i += size)
    shrunk |= try_without(job, flags + i, count - i < size ? count - i : size);
  return shrunk;
}

fault shrink_plan(stress_plan *plan, fault found) {
  shrinking job = {plan, found, 0};
  // With fewer bodies the fault may come later, so the steps are cut only at the end.
  for (bool shrunk = true; shrunk;) {
    shrunk = false;
    for (int size = MAX_MOVERS / 2; size >= 1; size /= 2) {
      shrunk |= sweep(&job, false, size);
      shrunk |= sweep(&job, true, size);
    }
  }
  plan->steps = job.found.step;
  return job.found;
}
