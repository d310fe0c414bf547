// How far bodies are left inside each other and joints are left open, measured on the true outlines whichever engine
// moved them.
#ifndef BENCH_RESIDUAL_H
#define BENCH_RESIDUAL_H

#include "common/scene.h"

typedef struct bench_residual {
  double total;     // All shared area, over the area of the dynamic bodies.
  double worst;     // The most that one pair shares, over the area of the smaller.
  double joint_gap; // The mean distance between a joint's two anchors.
} bench_residual;

bench_residual bench_measure_residual(const bench_scene *scene, const lam_pose *poses);

#endif
