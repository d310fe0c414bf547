// What every module of a world may read: its memory, its threads, its settings and its clock.
#ifndef LAM_BASE_CONTEXT_H
#define LAM_BASE_CONTEXT_H

#include "base/owner.h"
#include "base/parallel.h"

// An index that names nothing.
#define LAM_NONE (-1)
// No number that describes a world is larger than this, so that their products stay finite.
#define LAM_LARGEST 1e15

typedef LAM_ARRAY(int) lam_indices;

// How a step is divided. Every stiffness follows the grain, which is the longest sub-step, and not the step itself.
typedef struct lam_pace {
  double usual_grain; // What recent steps have asked for, or 0 before the first.
  double patience;    // Lengthens the relaxation for a while, in a world that was saved with other stiffnesses.
  double grain, substep;
  double relaxation; // How long a row takes to close its error.
  int substeps;
} lam_pace;

typedef LAM_OF_WORLD struct lam_context {
  lam_heap *heap;
  lam_pool *pool;
  int threads, lanes;
  lam_vec2 gravity;
  double bounce_threshold, accuracy;
  lam_mixing friction_mixing, restitution_mixing;
  bool y_down;
  double dt, rate; // The step, and its inverse.
  lam_pace pace;
  uint32_t step_count;
  bool stepping;
} lam_context;

// A speed that is clockwise as the user sees it, as one that turns from y toward x.
static inline double lam_clockwise(const lam_context *context, double speed) {
  return context->y_down ? -speed : speed;
}

#endif
