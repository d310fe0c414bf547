// What one engine measured on one scene. A runner writes this, and then the last pose of each body.
#ifndef BENCH_RESULT_H
#define BENCH_RESULT_H

#include <stdint.h>

typedef struct bench_stages {
  double broad_phase, narrow_phase, solver;
} bench_stages;

typedef struct bench_result {
  double step, worst_step; // Seconds: the mean and the longest.
  bench_stages stages;     // Mean seconds. All are 0 if the engine does not time them.
  double serial, ideal; // With `amdahl`, mean seconds: outside parallel loops, and in all if those were shared evenly.
  double peak_bytes;    // Resident, of the whole process.
  uint64_t hash;
  int steps;          // Timed. Fewer than the scene's if the run's time was up.
  int threads, lanes; // In use. Lanes are 0 if the engine does not say.
  int awake_bodies;   // After the last step.
} bench_result;

#endif
