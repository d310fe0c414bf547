// What can go wrong, and the limits. A thickness is 2 area / perimeter: the width of a strip, or the radius of a disc.
#ifndef LAM_TESTS_STRESS_FAULT_H
#define LAM_TESTS_STRESS_FAULT_H

#include <stdint.h>

// Of the faults in one step, the first in this order is reported.
typedef enum fault_kind {
  FAULT_STEP,      // lam_world_step failed. The figure is its status.
  FAULT_NAN,       // A pose or a velocity is not finite.
  FAULT_ESCAPE,    // The middle of a piece is outside the container.
  FAULT_SWALLOWED, // The figure is the share of a piece that is inside another.
  FAULT_POKED,     // Two pieces cross. The figure is the least distance that either stands out beyond the other.
  FAULT_DEEP,      // The figure is the thickness of a region of overlap.
  FAULT_STABBED,   // The figure is the depth of a point of one piece in another. A needle's overlap is never thick.
  FAULT_ENERGY,    // The figure is the gain, as a share of the kinetic energy at the start plus all that a fall gives.
  FAULT_NONE
} fault_kind;

#define SWALLOWED_LIMIT 0.99
#define ENERGY_LIMIT 0.01
// These, and their figures, are in thicknesses of the thinner of the two pieces.
#define POKED_LIMIT 0.25
#define DEEP_LIMIT 0.25
#define STABBED_LIMIT 0.5

typedef struct fault {
  fault_kind kind;
  double figure, limit;
  int bodies[2]; // Indices in the plan, or -1.
  int step;      // Counted from 1.
  uint64_t hash; // Of the world after that step.
} fault;

static inline fault make_fault(fault_kind kind, double figure, double limit) {
  return (fault){.kind = kind, .figure = figure, .limit = limit, .bodies = {-1, -1}};
}

static inline fault no_fault(void) { return make_fault(FAULT_NONE, 0, 0); }

static inline fault worse_fault(fault first, fault second) {
  return second.kind < first.kind || (second.kind == first.kind && second.figure > first.figure) ? second : first;
}

#endif
