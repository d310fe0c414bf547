// A child process that serves requests within limits of time and memory.
//
// It is for a library whose cost cannot be told from its input, and that aborts when memory runs out. The child is a
// fork, so it sees whatever was in memory at the first request, and nothing that it does comes back but its replies.
#ifndef LAM_IO_SUPPORT_WORKER_H
#define LAM_IO_SUPPORT_WORKER_H

#include <glib.h>
#include <sys/types.h>

#include "lamina/base.h"

enum { LAM_WORKER_MIB = 1024, LAM_WORKER_TOTAL_SECONDS = 120 };

// Set the first five, and zero the rest.
typedef struct lam_worker {
  lam_status (*serve)(void *context, void *request, GString *reply, lam_error *error);
  void *context;
  size_t request_size;
  int seconds;      // Of processor time, for one request.
  const char *task; // For messages, as in "drawing it".
  pid_t child;
  int socket;
} lam_worker;

// Passing a limit is LAM_ERROR_LIMIT.
lam_status lam_worker_ask(lam_worker *worker, const void *request, GString *reply, lam_error *error);
void lam_worker_close(lam_worker *worker);

#endif
