// Forks a worker, limits it, and talks to it through a socket.
#include "support/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/failure.h"

// How long to wait for each try, in multiples of the processor time allowed.
enum { FIRST_PATIENCE = 3, LAST_PATIENCE = 30, FOR_EVER = -1 };

typedef struct heading {
  lam_error outcome;
  size_t size;
} heading;

static bool send_all(int socket, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR)
      return false;
    done += count > 0 ? (size_t)count : 0;
  }
  return true;
}

static bool receive_all(int socket, void *bytes, size_t size, int milliseconds) {
  for (size_t done = 0; done < size;) {
    int ready = poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, milliseconds);
    ssize_t count = ready > 0 ? recv(socket, (char *)bytes + done, size - done, 0) : ready;
    if (count == 0 || (count < 0 && errno != EINTR))
      return false;
    done += count > 0 ? (size_t)count : 0;
  }
  return true;
}

// A limit that is lower already stays.
static void lower_limit(int resource, rlim_t most) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur)
    setrlimit(resource, &(struct rlimit){most, limit.rlim_max});
}

// The host's handlers and streams are not the child's to use, and its memory does not count.
static void leave_host(void) {
  for (int number = 1; number < NSIG; number++)
    (void)signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_CPU, LAM_WORKER_TOTAL_SECONDS);
  g_autofree char *status = NULL;
  const char *data = g_file_get_contents("/proc/self/status", &status, NULL, NULL) ? strstr(status, "VmData:") : NULL;
  if (data)
    lower_limit(RLIMIT_DATA, (strtoull(data + strlen("VmData:"), NULL, 10) + 1024ULL * LAM_WORKER_MIB) * 1024);
}

static _Noreturn void work(const lam_worker *worker, int socket) {
  // A host that has closed its standard streams leaves their numbers to the socket.
  socket = fcntl(socket, F_DUPFD, STDERR_FILENO + 1);
  leave_host();
  void *request = g_malloc(worker->request_size);
  while (receive_all(socket, request, worker->request_size, FOR_EVER)) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = worker->seconds}, NULL);
    g_autoptr(GString) reply = g_string_new(NULL);
    heading head = {0};
    head.outcome.status = worker->serve(worker->context, request, reply, &head.outcome);
    head.size = head.outcome.status == LAM_OK ? reply->len : 0;
    if (!send_all(socket, &head, sizeof head) || !send_all(socket, reply->str, head.size))
      break;
  }
  _exit(0);
}

static bool start(lam_worker *worker) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
    return false;
  fcntl(ends[0], F_SETFD, FD_CLOEXEC);
  pid_t child = fork();
  int cause = errno;
  close(ends[child != 0]);
  if (child == 0)
    work(worker, ends[1]);
  if (child > 0)
    worker->child = child, worker->socket = ends[0];
  else
    close(ends[0]);
  errno = cause;
  return child > 0;
}

// Returns the signal that ended the child, which is SIGKILL if it was still there; or 0.
static int stop(lam_worker *worker) {
  int status = 0;
  // A host that reaps children itself may have done so, and the id would then be free for another process.
  if (waitpid(worker->child, &status, WNOHANG) == 0 && kill(worker->child, SIGKILL) == 0)
    while (waitpid(worker->child, &status, 0) < 0 && errno == EINTR)
      continue;
  close(worker->socket);
  worker->child = 0;
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static bool exchange(const lam_worker *worker, const void *request, int patience, heading *head, GString *reply) {
  int milliseconds = 1000 * patience * worker->seconds;
  return send_all(worker->socket, request, worker->request_size) &&
         receive_all(worker->socket, head, sizeof *head, milliseconds) &&
         receive_all(worker->socket, g_string_set_size(reply, head->size)->str, head->size, milliseconds);
}

lam_status lam_worker_ask(lam_worker *worker, const void *request, GString *reply, lam_error *error) {
  int ending = SIGKILL;
  // A child can inherit a lock that another of the host's threads held. It then stalls, and is replaced once.
  for (int tries = 0; tries < 2 && ending == SIGKILL; tries++) {
    if (!worker->child && !start(worker))
      return lam_io_fail(error, LAM_ERROR_MEMORY, "cannot start a process for %s: %s", worker->task, strerror(errno));
    heading head;
    if (exchange(worker, request, tries ? LAST_PATIENCE : FIRST_PATIENCE, &head, reply))
      return head.outcome.status == LAM_OK ? LAM_OK
                                           : lam_io_fail(error, head.outcome.status, "%s", head.outcome.message);
    ending = stop(worker);
  }
  if (ending == SIGPROF || ending == SIGXCPU)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "%s is over the limit of %d seconds", worker->task,
                       ending == SIGPROF ? worker->seconds : LAM_WORKER_TOTAL_SECONDS);
  return lam_io_fail(error, LAM_ERROR_LIMIT,
                     "%s is over the limit of %d MiB of memory, or crashes the library that does it", worker->task,
                     LAM_WORKER_MIB);
}

void lam_worker_close(lam_worker *worker) {
  if (worker->child)
    stop(worker);
}
