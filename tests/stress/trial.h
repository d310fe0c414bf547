// Runs a plan under watch, and cuts down one that fails.
#ifndef LAM_TESTS_STRESS_TRIAL_H
#define LAM_TESTS_STRESS_TRIAL_H

#include "lamina/scene.h"
#include "stress/fault.h"
#include "stress/plan.h"

// Reads the text of its scene file. The caller destroys the scene.
lam_scene *load_plan(const stress_plan *plan);
// Checks every step, and stops at the first with a fault.
fault try_plan(const stress_plan *plan);
// Removes bodies and joints for as long as a fault of the same kind stays, within a budget of work, and ends the plan
// at its step. Returns that fault.
fault shrink_plan(stress_plan *plan, fault found);

#endif
