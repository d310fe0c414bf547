// How far bodies are left inside each other, measured on the true outlines whichever engine moved them.
#ifndef BENCH_RESIDUAL_H
#define BENCH_RESIDUAL_H

#include "common/scene.h"

typedef struct bench_residual {
  double total; // All shared area, over the area of the dynamic bodies.
  double worst; // The most that one pair shares, over the area of the smaller.
} bench_residual;

bench_residual bench_measure_residual(const bench_scene *scene, const lam_pose *poses);

#endif
