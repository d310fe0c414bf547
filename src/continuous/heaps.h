// Heaps: crowds of moving bodies that are buried in each other.
#ifndef LAM_CONTINUOUS_HEAPS_H
#define LAM_CONTINUOUS_HEAPS_H

#include "continuous/continuous.h"
#include "continuous/tuning.h"

static inline bool lam_is_heaped(const lam_continuous *continuous, int body) {
  return continuous->graves.items[body].heaped_until - continuous->context->step_count - 1 < HEAP_STEPS &&
         lam_is_dynamic(continuous->bodies, body);
}

static inline bool lam_are_heaped(const lam_continuous *continuous, const int bodies[2]) {
  return lam_is_heaped(continuous, bodies[0]) && lam_is_heaped(continuous, bodies[1]);
}

// Sets `swells`. False if memory runs out.
bool lam_swell_heaps(lam_continuous *continuous);

#endif
