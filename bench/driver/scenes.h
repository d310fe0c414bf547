// The scenes of the benchmark.
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "common/scene.h"

typedef struct bench_recipe {
  const char *name;
  void (*build)(bench_scene *scene, int size);
  int size;
  bool lamina_only;
  const char *baseline; // An earlier scene that this one's time and memory are compared with, or NULL.
} bench_recipe;

extern const bench_recipe bench_recipes[];
extern const int bench_recipe_count;

// Everything but the convex pieces, threads and lanes.
bench_scene bench_scene_build(const bench_recipe *recipe);

#endif
