// Runs the engines on a scene, each run in a process of its own.
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "common/result.h"
#include "driver/residual.h"
#include "driver/scenes.h"

enum { BENCH_LAMINA, BENCH_BOX2D3, BENCH_BOX2D2, BENCH_CHIPMUNK, BENCH_ENGINES };

typedef struct bench_engine {
  const char *name, *title;
  const char *program; // NULL if the build did not find the engine.
} bench_engine;

extern const bench_engine bench_engines[BENCH_ENGINES];

typedef struct bench_options {
  int threads, lanes, substeps, rounds;
  int steps; // 0 leaves each scene its own.
  bool amdahl;
  bool engines[BENCH_ENGINES];
} bench_options;

typedef struct bench_entry {
  bool ran;
  bench_result result; // Of the fastest round, but the worst step is the least of any round.
  bench_residual residual;
} bench_entry;

typedef struct bench_race {
  const bench_recipe *recipe;
  int bodies, steps;
  int pieces; // Convex shapes over all bodies, or 0 if no engine needed them.
  bench_entry entries[BENCH_ENGINES];
} bench_race;

// Whether an engine's time was up before it had taken all the steps.
static inline bool bench_was_stopped(const bench_race *race, int engine) {
  return race->entries[engine].ran && race->entries[engine].result.steps < race->steps;
}

bench_race bench_run_race(const bench_recipe *recipe, const bench_options *options);

#endif
