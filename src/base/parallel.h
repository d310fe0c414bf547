// One parallel-for, over a built-in pool of threads or the host's own.
#ifndef LAM_BASE_PARALLEL_H
#define LAM_BASE_PARALLEL_H

#include "base/memory.h"
#include "lamina/world.h"

typedef struct lam_pool lam_pool;

// Does items begin to end - 1. No two calls that run at once have the same `worker`, which is below the thread count.
typedef void lam_job(void *context, int begin, int end, int worker);

// With `host` NULL it starts threads - 1 threads, or as many as the platform allows. NULL if memory runs out.
lam_pool *lam_pool_create(lam_heap *heap, int threads, lam_parallel_for *host, void *user);
void lam_pool_destroy(lam_heap *heap, lam_pool *pool);
int lam_pool_workers(const lam_pool *pool);
// Call it before a series of jobs. In a forked child it starts the threads again.
void lam_pool_prepare(lam_pool *pool);

// Runs a job over `count` items in runs of `grain`, and returns when all are done. Each worker starts on the same
// share of the items every time, which keeps them in its cache, and then takes from the others' shares.
void lam_pool_run(lam_pool *pool, int count, int grain, lam_job *job, void *context);

#endif
