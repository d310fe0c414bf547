// What the core asks of the processor and the system: its arithmetic, its SIMD width and its threads.
#ifndef LAM_BASE_PLATFORM_H
#define LAM_BASE_PLATFORM_H

#include <stdbool.h>

// A host may round another way, or flush tiny numbers to zero, as linking with -ffast-math does. This calls `work`
// with the standard arithmetic, and then gives the host's back.
void lam_with_standard_arithmetic(void (*work)(void *context), void *context);

// The widest kernels that this processor can run.
int lam_widest_lanes(void);

#ifndef LAM_NO_THREADS

#ifdef _WIN32
// A handle; and a slim lock and a condition variable, which are each one pointer.
typedef void *lam_thread_handle, *lam_mutex, *lam_condition;
#else
#include <pthread.h>
typedef pthread_t lam_thread_handle;
typedef pthread_mutex_t lam_mutex;
typedef pthread_cond_t lam_condition;
#endif

typedef struct lam_thread {
  void (*work)(void *context);
  void *context;
  lam_thread_handle handle;
} lam_thread;

// The thread has the standard arithmetic, and takes none of the host's signals.
bool lam_thread_start(lam_thread *thread);
void lam_thread_join(lam_thread *thread);
void lam_thread_yield(void);
// Differs in a forked child, which has none of its parent's threads.
long lam_process_id(void);

// Where threads sleep.
typedef struct lam_monitor {
  lam_mutex mutex;
  lam_condition condition;
} lam_monitor;

void lam_monitor_init(lam_monitor *monitor);
void lam_monitor_destroy(lam_monitor *monitor);
void lam_monitor_lock(lam_monitor *monitor);
void lam_monitor_unlock(lam_monitor *monitor);
// Gives up the lock while it waits. It may return unasked.
void lam_monitor_wait(lam_monitor *monitor);
void lam_monitor_wake_all(lam_monitor *monitor);

#endif

#endif
