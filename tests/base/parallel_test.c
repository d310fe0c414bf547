// The parallel-for, on the built-in pool and on a host's threads.
#include "base/parallel.h"
#include "support/check.h"

#include <limits.h>
#include <stdatomic.h>
#include <time.h>

enum { MAX_ITEMS = 500 };

// Visits are plain numbers, so that ThreadSanitizer checks that the pool orders the writes to them.
typedef struct tally {
  int count, grain, threads;
  int visits[MAX_ITEMS];
  atomic_bool busy[LAM_MAX_THREADS], broken;
} tally;

static void visit(void *context, int begin, int end, int worker) {
  tally *t = context;
  if (worker < 0 || worker >= t->threads || atomic_exchange_explicit(&t->busy[worker], true, memory_order_relaxed) ||
      begin % t->grain || end != (begin + t->grain < t->count ? begin + t->grain : t->count)) {
    t->broken = true;
    return;
  }
  for (int i = begin; i < end; i++)
    t->visits[i]++;
  atomic_store_explicit(&t->busy[worker], false, memory_order_relaxed);
}

static void check_random_jobs(int threads, lam_parallel_for *host, void *user) {
  lam_heap heap = {0};
  lam_pool *pool = lam_pool_create(&heap, threads, host, user);
  test_random random = {(uint64_t)threads};
  for (int job = 0; job < 2000; job++) {
    tally t = {.count = random_below(&random, MAX_ITEMS), .threads = threads};
    t.grain = 1 + random_below(&random, job % 2 ? 8 : 300);
    lam_pool_run(pool, t.count, t.grain, visit, &t);
    assert_false(t.broken);
    for (int i = 0; i < MAX_ITEMS; i++)
      assert_int_equal(t.visits[i], i < t.count);
  }
  lam_pool_destroy(&heap, pool);
  assert_int_equal(heap.bytes, 0);
}

static void every_item_is_done_once(void **state) {
  (void)state;
  const int thread_counts[] = {1, 2, 3, 8, LAM_MAX_THREADS};
  for (size_t i = 0; i < sizeof thread_counts / sizeof *thread_counts; i++)
    check_random_jobs(thread_counts[i], NULL, NULL);
}

static void run_backwards(void *calls, int count, void (*task)(void *context, int index), void *context) {
  ++*(int *)calls;
  while (count--)
    task(context, count);
}

static void a_host_may_run_its_tasks_in_turn(void **state) {
  (void)state;
  int calls = 0;
  check_random_jobs(5, run_backwards, &calls);
  assert_true(calls > 1000);
}

static void add_lengths(void *total, int begin, int end, int worker) {
  (void)worker;
  *(_Atomic int64_t *)total += end - begin;
}

static void the_largest_count_does_not_overflow(void **state) {
  (void)state;
  lam_heap heap = {0};
  lam_pool *pool = lam_pool_create(&heap, 3, NULL, NULL);
  _Atomic int64_t total = 0;
  lam_pool_run(pool, INT_MAX, 1000000000, add_lengths, (void *)&total);
  assert_int_equal(total, INT_MAX);
  lam_pool_destroy(&heap, pool);
}

#ifndef LAM_NO_THREADS
static void rest(long milliseconds) { nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL); }

// The caller dawdles, which gives the other worker its chance.
static void note_help(void *helped, int begin, int end, int worker) {
  (void)begin, (void)end;
  if (worker)
    *(atomic_bool *)helped = true;
  else
    rest(1);
}

static void workers_come_back_after_a_long_idle(void **state) {
  (void)state;
  lam_heap heap = {0};
  lam_pool *pool = lam_pool_create(&heap, 2, NULL, NULL);
  for (int round = 0; round < 3; round++) {
    atomic_bool helped = false;
    for (int attempt = 0; attempt < 10000 && !helped; attempt++)
      lam_pool_run(pool, 2, 1, note_help, (void *)&helped);
    assert_true(helped);
    rest(50);
  }
  lam_pool_destroy(&heap, pool);
}
#endif

static void lack_of_memory_is_reported(void **state) {
  (void)state;
  test_memory memory = {.fail_from = 1};
  lam_heap heap = {.allocator = test_allocator(&memory)};
  assert_null(lam_pool_create(&heap, 4, NULL, NULL));
  lam_pool_destroy(&heap, NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_item_is_done_once),
      cmocka_unit_test(a_host_may_run_its_tasks_in_turn),
      cmocka_unit_test(the_largest_count_does_not_overflow),
#ifndef LAM_NO_THREADS
      cmocka_unit_test(workers_come_back_after_a_long_idle),
#endif
      cmocka_unit_test(lack_of_memory_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
