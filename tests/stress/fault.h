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
  FAULT_GAP,       // A joint is apart, or past a limit on a length. The figure is in lengths of the largest body.
  FAULT_BENT,      // A joint has turned where it may not, or past a limit. The figure is in radians.
  FAULT_ENERGY,    // The figure is the gain, as a share of the kinetic energy at the start plus all that a fall gives.
  FAULT_NONE
} fault_kind;

#define SWALLOWED_LIMIT 0.99
#define ENERGY_LIMIT 0.01
#define GAP_LIMIT 0.05
#define BENT_LIMIT 0.1
// These, and their figures, are in thicknesses of the thinner of the two pieces.
#define POKED_LIMIT 0.25
#define DEEP_LIMIT 0.25
#define STABBED_LIMIT 0.5

// The engine lets moving bodies overlap for a while when more than CROWD are awake. Their pairs are then looked at once
// in CROWD_PERIOD steps, and fail if they are at fault in CROWD_LOOKS looks running.
enum { CROWD = 64, CROWD_PERIOD = 10, CROWD_LOOKS = 4 };
// Under the weight of such a crowd, bodies may sink this many times as deep.
#define CROWD_SINK 3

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
