// A step forks and joins dozens of times, so handing over a job takes no lock and no system call.
//
// The caller cuts a job into runs, deals them into one share a worker, and works like the rest. It then waits for the
// runs that others have claimed, not for the workers: one that is asleep or descheduled just loses its share.
#include "base/parallel.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

#include "base/platform.h"

enum {
  CACHE_LINE = 64,
  PAUSES = 1000, // Tens of microseconds, which covers the gaps within a step.
  YIELDS = 4000  // A few milliseconds, which covers the gap between steps that run back to back.
};

typedef struct work {
  lam_job *job;
  void *context;
  int count, grain;
} work;

// A worker watches only its own share, and finds all that it needs to start in that one cache line.
typedef struct share {
  // The unclaimed runs: the first in the low half, and one past the last in the high half.
  alignas(CACHE_LINE) _Atomic uint64_t runs;
  // Read only while holding one of the runs, which keeps the caller from going on to the next job.
  work work;
  lam_pool *pool;
#ifndef LAM_NO_THREADS
  lam_thread thread;
#endif
} share;

struct lam_pool {
  int workers; // The caller, who is worker 0, included.
  lam_parallel_for *host;
  void *user;
#ifndef LAM_NO_THREADS
  atomic_bool stopping, has_sleepers;
  int started;  // Workers that have a thread, and the caller. The others' shares are taken from them.
  long process; // That the threads are in.
  lam_monitor monitor;
  unsigned wakings; // Under its lock.
  // Runs of this job that the pool's threads have finished.
  alignas(CACHE_LINE) atomic_int finished;
#endif
  share shares[];
};

static void do_run(const work *w, int run, int worker) {
  int begin = run * w->grain;
  w->job(w->context, begin, w->count - begin > w->grain ? begin + w->grain : w->count, worker);
}

static uint32_t first_run(uint64_t runs) { return (uint32_t)runs; }
static uint32_t end_run(uint64_t runs) { return (uint32_t)(runs >> 32); }

// A run, or -1. Owners take from the front and thieves from the back, so each tends to get the same runs every time.
static int claim(share *from, bool owner) {
  uint64_t runs = atomic_load_explicit(&from->runs, memory_order_relaxed);
  while (first_run(runs) < end_run(runs)) {
    uint64_t rest = owner ? runs + 1 : runs - ((uint64_t)1 << 32);
    if (atomic_compare_exchange_weak_explicit(&from->runs, &runs, rest, memory_order_acquire, memory_order_relaxed))
      return (int)(owner ? first_run(runs) : end_run(rest));
  }
  return -1;
}

// Works until no run is unclaimed, and returns how many it did.
static int drain(lam_pool *pool, int worker) {
  int done = 0;
  for (int i = 0; i < pool->workers; i++) {
    share *from = &pool->shares[(worker + i) % pool->workers];
    for (int run; (run = claim(from, i == 0)) >= 0; done++)
      do_run(&from->work, run, worker);
  }
  return done;
}

static void deal(lam_pool *pool, const work *w, int runs, int workers) {
  for (int i = 0; i < workers; i++) {
    uint64_t first = (uint64_t)runs * (uint64_t)i / (uint64_t)workers;
    uint64_t end = (uint64_t)runs * (uint64_t)(i + 1) / (uint64_t)workers;
    pool->shares[i].work = *w;
    atomic_store_explicit(&pool->shares[i].runs, end << 32 | first, memory_order_release);
  }
}

static void drain_share(void *argument) {
  share *own = argument;
  (void)drain(own->pool, (int)(own - own->pool->shares));
}

static void host_task(void *pool, int index) {
  lam_with_standard_arithmetic(drain_share, &((lam_pool *)pool)->shares[index]);
}

#ifdef LAM_NO_THREADS

static void start_threads(lam_pool *pool) { pool->workers = 1; }
static void stop_threads(lam_pool *pool) { (void)pool; }
void lam_pool_prepare(lam_pool *pool) { (void)pool; }
static void run_with_threads(lam_pool *pool, int runs) { (void)runs, (void)drain(pool, 0); }

#else

static void relax(int attempt) {
  if (attempt >= PAUSES) {
    lam_thread_yield();
    return;
  }
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("isb");
#endif
}

static void wake_sleepers(lam_pool *pool) {
  lam_monitor_lock(&pool->monitor);
  pool->wakings++;
  atomic_store(&pool->has_sleepers, false);
  lam_monitor_unlock(&pool->monitor);
  lam_monitor_wake_all(&pool->monitor);
}

// A job dealt just before this goes ahead without the sleeper, and the next one wakes it.
static void sleep_until_woken(lam_pool *pool) {
  lam_monitor_lock(&pool->monitor);
  atomic_store(&pool->has_sleepers, true);
  for (unsigned seen = pool->wakings; seen == pool->wakings && !atomic_load(&pool->stopping);)
    lam_monitor_wait(&pool->monitor);
  lam_monitor_unlock(&pool->monitor);
}

// False when the pool is stopping.
static bool await_work(lam_pool *pool, share *own) {
  for (int attempt = 0; attempt < PAUSES + YIELDS; attempt++) {
    uint64_t runs = atomic_load_explicit(&own->runs, memory_order_acquire);
    if (first_run(runs) < end_run(runs))
      return true;
    if (atomic_load_explicit(&pool->stopping, memory_order_relaxed))
      return false;
    relax(attempt);
  }
  sleep_until_woken(pool);
  return !atomic_load(&pool->stopping);
}

static void serve(void *argument) {
  share *own = argument;
  lam_pool *pool = own->pool;
  while (await_work(pool, own)) {
    int done = drain(pool, (int)(own - pool->shares));
    if (done)
      atomic_fetch_add_explicit(&pool->finished, done, memory_order_release);
  }
}

static void start_threads(lam_pool *pool) {
  pool->process = lam_process_id();
  lam_monitor_init(&pool->monitor);
  for (pool->started = 1; pool->started < pool->workers; pool->started++) {
    share *own = &pool->shares[pool->started];
    own->thread = (lam_thread){.work = serve, .context = own};
    if (!lam_thread_start(&own->thread))
      break;
  }
}

static bool has_lost_threads(const lam_pool *pool) { return pool->started > 1 && pool->process != lam_process_id(); }

void lam_pool_prepare(lam_pool *pool) {
  if (has_lost_threads(pool))
    start_threads(pool);
}

static void stop_threads(lam_pool *pool) {
  if (has_lost_threads(pool))
    return;
  atomic_store(&pool->stopping, true);
  wake_sleepers(pool);
  for (int i = 1; i < pool->started; i++)
    lam_thread_join(&pool->shares[i].thread);
  lam_monitor_destroy(&pool->monitor);
}

static void run_with_threads(lam_pool *pool, int runs) {
  if (atomic_load_explicit(&pool->has_sleepers, memory_order_relaxed))
    wake_sleepers(pool);
  int taken = runs - drain(pool, 0);
  for (int attempt = 0; atomic_load_explicit(&pool->finished, memory_order_acquire) != taken;
       attempt += attempt < PAUSES)
    relax(attempt);
  atomic_store_explicit(&pool->finished, 0, memory_order_relaxed);
}

#endif

lam_pool *lam_pool_create(lam_heap *heap, int threads, lam_parallel_for *host, void *user) {
  int workers = threads > 1 ? threads : 1;
  size_t size = sizeof(lam_pool) + (size_t)workers * sizeof(share);
  lam_pool *pool = lam_allocate(heap, 1, size);
  if (!pool)
    return NULL;
  memset(pool, 0, size);
  pool->workers = workers;
  pool->host = host;
  pool->user = user;
  for (int i = 0; i < workers; i++)
    pool->shares[i].pool = pool;
  if (!host)
    start_threads(pool);
  return pool;
}

void lam_pool_destroy(lam_heap *heap, lam_pool *pool) {
  if (pool && !pool->host)
    stop_threads(pool);
  lam_release(heap, pool);
}

int lam_pool_workers(const lam_pool *pool) { return pool->workers; }

void lam_pool_run(lam_pool *pool, int count, int grain, lam_job *job, void *context) {
  if (count <= 0)
    return;
  work w = {job, context, count, grain > 1 ? grain : 1};
  int runs = (count - 1) / w.grain + 1;
  int workers = runs < pool->workers ? runs : pool->workers;
  if (workers == 1) {
    for (int run = 0; run < runs; run++)
      do_run(&w, run, 0);
    return;
  }
  deal(pool, &w, runs, workers);
  if (pool->host)
    pool->host(pool->user, workers, host_task, pool);
  else
    run_with_threads(pool, runs);
}
