// A scene's true outlines as Lamina shapes.
#ifndef BENCH_OUTLINE_H
#define BENCH_OUTLINE_H

#include "common/scene.h"

// One for each of the scene's shapes.
lam_shape **bench_outlines_create(const bench_scene *scene);
void bench_outlines_destroy(const bench_scene *scene, lam_shape **outlines);

#endif
