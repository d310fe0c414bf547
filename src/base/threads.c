// Threads, on Windows and on POSIX.
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): strict C hides signal masks.
#endif

#include "base/platform.h"

#if !defined(LAM_NO_THREADS) && defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *argument) {
  const lam_thread *thread = argument;
  lam_with_standard_arithmetic(thread->work, thread->context);
  return 0;
}

bool lam_thread_start(lam_thread *thread) {
  thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
  return thread->handle != NULL;
}

void lam_thread_join(lam_thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
}

void lam_thread_yield(void) { SwitchToThread(); }
long lam_process_id(void) { return 0; }

void lam_monitor_init(lam_monitor *monitor) {
  InitializeSRWLock((SRWLOCK *)&monitor->mutex);
  InitializeConditionVariable((CONDITION_VARIABLE *)&monitor->condition);
}

void lam_monitor_destroy(lam_monitor *monitor) { (void)monitor; }
void lam_monitor_lock(lam_monitor *monitor) { AcquireSRWLockExclusive((SRWLOCK *)&monitor->mutex); }
void lam_monitor_unlock(lam_monitor *monitor) { ReleaseSRWLockExclusive((SRWLOCK *)&monitor->mutex); }
void lam_monitor_wake_all(lam_monitor *monitor) { WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->condition); }

void lam_monitor_wait(lam_monitor *monitor) {
  SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->condition, (SRWLOCK *)&monitor->mutex, INFINITE, 0);
}

#elif !defined(LAM_NO_THREADS)

#include <sched.h>
#include <signal.h>
#include <unistd.h>

static void *enter(void *argument) {
  const lam_thread *thread = argument;
  lam_with_standard_arithmetic(thread->work, thread->context);
  return NULL;
}

// A thread starts with its maker's mask. Its own faults still reach the host's handlers.
bool lam_thread_start(lam_thread *thread) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  sigset_t blocked, hosts;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
    sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_BLOCK, &blocked, &hosts);
  bool started = pthread_create(&thread->handle, NULL, enter, thread) == 0;
  pthread_sigmask(SIG_SETMASK, &hosts, NULL);
  return started;
}

void lam_thread_join(lam_thread *thread) { pthread_join(thread->handle, NULL); }
void lam_thread_yield(void) { sched_yield(); }
long lam_process_id(void) { return getpid(); }

void lam_monitor_init(lam_monitor *monitor) {
  *monitor = (lam_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void lam_monitor_destroy(lam_monitor *monitor) {
  pthread_cond_destroy(&monitor->condition);
  pthread_mutex_destroy(&monitor->mutex);
}

void lam_monitor_lock(lam_monitor *monitor) { pthread_mutex_lock(&monitor->mutex); }
void lam_monitor_unlock(lam_monitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }
void lam_monitor_wait(lam_monitor *monitor) { pthread_cond_wait(&monitor->condition, &monitor->mutex); }
void lam_monitor_wake_all(lam_monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

#endif
