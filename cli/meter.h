// What a run costs in time and memory.
#ifndef LAM_CLI_METER_H
#define LAM_CLI_METER_H

#include <stdio.h>

#include "lamina/world.h"

// Sums over the steps so far. Start it zeroed.
typedef struct meter {
  int steps;
  double seconds, worst_seconds;
  double broad_phase_seconds, narrow_phase_seconds, solver_seconds, other_seconds;
  double pairs, patches, probes;
} meter;

// Wall time from an arbitrary origin.
double clock_seconds(void);
// Steps the world, and counts what that cost.
lam_status meter_step(meter *sums, lam_world *world, double dt);
void meter_print(const meter *sums, const lam_world *world, double dt, FILE *stream);
// On standard output. A failure says why.
bool meter_print_json(const meter *sums, const lam_world *world, double dt);

#endif
