// What an adapter provides. Each is linked with runner.c into a program of its own, because the two Box2Ds share
// names, and so that peak memory is that of one engine.
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include "common/result.h"
#include "common/scene.h"

typedef struct engine engine;

LAM_LINKAGE engine *engine_load(const bench_scene *scene);
LAM_LINKAGE void engine_step(engine *e);
// Of the last step, in seconds.
LAM_LINKAGE bench_stages engine_stages(engine *e);
LAM_LINKAGE lam_pose engine_pose(engine *e, int body);
// Sets awake_bodies. It may replace threads (1), lanes (0) and hash (a digest of the poses).
LAM_LINKAGE void engine_describe(engine *e, bench_result *result);
LAM_LINKAGE void engine_destroy(engine *e);

// Seconds on a monotonic clock.
LAM_LINKAGE double bench_clock(void);

#endif
