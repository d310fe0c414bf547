// Writes output through temporary files, and removes them after a failure or a signal.
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "message.h"
#include "progress.h"

enum { MAX_LINKS = 40, DIGITS = 10 };

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
enum { SIGNAL_COUNT = sizeof fatal_signals / sizeof *fatal_signals };

// The signal handler's only way to the temporary files.
static output *volatile unfinished;

// Safe in a signal handler.
static void name_further(const output *file, int number, char path[PATH_MAX + DIGITS]) {
  size_t length = strlen(file->temporary);
  memcpy(path, file->temporary, length);
  for (; number > 0; number /= 10)
    path[length++] = (char)('0' + number % 10);
  path[length] = '\0';
}

static void remove_temporaries(const output *file) {
  char path[PATH_MAX + DIGITS];
  for (int i = 0; i <= file->further; i++) {
    name_further(file, i, path);
    unlink(path);
  }
}

static void clean_up_and_die(int number) {
  for (const output *file = unfinished; file; file = file->next)
    remove_temporaries(file);
  progress_clear();
  signal(number, SIG_DFL);
  raise(number);
}

static void watch_signals(void) {
  struct sigaction cleaning = {.sa_handler = clean_up_and_die}, before;
  sigemptyset(&cleaning.sa_mask);
  // A signal that the caller ignores, as nohup does, stays ignored.
  for (int i = 0; i < SIGNAL_COUNT; i++)
    if (sigaction(fatal_signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(fatal_signals[i], &cleaning, NULL);
  // A limit on file size then shows as a failed write.
  signal(SIGXFSZ, SIG_IGN);
}

// Returns the mask to restore.
static sigset_t hold_signals(void) {
  sigset_t held, before;
  sigemptyset(&held);
  for (int i = 0; i < SIGNAL_COUNT; i++)
    sigaddset(&held, fatal_signals[i]);
  sigprocmask(SIG_BLOCK, &held, &before);
  return before;
}

static bool fail(const output *file) { return complain("%s: cannot write: %s", file->path, strerror(errno)); }

static bool same_file(const struct stat *a, const struct stat *b) {
  return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static const char *last_component(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

// The path of `name` in the folder of `neighbour`.
static bool path_beside(char path[PATH_MAX], const char *neighbour, const char *name) {
  int folder = name[0] == '/' ? 0 : (int)(last_component(neighbour) - neighbour);
  char joined[PATH_MAX];
  if (snprintf(joined, sizeof joined, "%.*s%s", folder, neighbour, name) >= PATH_MAX) {
    errno = ENAMETOOLONG;
    return false;
  }
  memcpy(path, joined, strlen(joined) + 1);
  return true;
}

// Unlike realpath, this follows a link to a file that does not exist yet.
static bool follow_links(char target[PATH_MAX], const char *path) {
  bool fits = path_beside(target, "", path);
  for (int i = 0; i < MAX_LINKS && fits; i++) {
    char link[PATH_MAX] = "";
    if (readlink(target, link, sizeof link - 1) < 0)
      break;
    fits = path_beside(target, target, link);
  }
  return fits;
}

static bool open_descriptor(output *file, int descriptor) {
  file->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
  if (file->stream)
    return true;
  fail(file);
  if (descriptor >= 0)
    close(descriptor);
  return false;
}

static bool open_temporary(output *file, mode_t mode) {
  if (!follow_links(file->target, file->path) || !path_beside(file->temporary, file->target, ".lamina-XXXXXX"))
    return fail(file);
  watch_signals();
  sigset_t before = hold_signals();
  int descriptor = mkstemp(file->temporary);
  if (descriptor >= 0) {
    file->next = unfinished;
    unfinished = file;
    // Some file systems have no modes, which is no reason to fail.
    fchmod(descriptor, mode);
  } else {
    file->temporary[0] = '\0';
  }
  bool opened = open_descriptor(file, descriptor);
  sigprocmask(SIG_SETMASK, &before, NULL);
  return opened;
}

bool output_open(output *file, const char *path) {
  file->path = path;
  struct stat about, standard;
  if (stat(path, &about) != 0) {
    mode_t mask = umask(0);
    umask(mask);
    return errno == ENOENT ? open_temporary(file, 0666 & ~mask) : fail(file);
  }
  // Sharing the descriptor keeps the shell's place in a file that the stream is redirected to.
  bool regular = S_ISREG(about.st_mode), discarded = strcmp(path, "/dev/null") == 0;
  for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO && !discarded; descriptor++) {
    if (fstat(descriptor, &standard) == 0 && same_file(&about, &standard)) {
      file->is_standard_output = descriptor == STDOUT_FILENO;
      return open_descriptor(file, dup(descriptor));
    }
  }
  if (regular)
    return access(path, W_OK) == 0 ? open_temporary(file, about.st_mode & 0777) : fail(file);
  file->stream = fopen(path, "wb");
  return file->stream || fail(file);
}

// Where the number's place starts, or NULL.
static const char *find_place(const char *path, int *width, const char **rest) {
  for (const char *at = strchr(last_component(path), '%'); at; at = strchr(at + 1, '%')) {
    size_t digits = strspn(at + 1, "0123456789");
    *width = (int)strtol(at + 1, NULL, 10);
    *rest = at + digits + 2;
    if (digits <= 2 && at[digits + 1] == 'd')
      return at;
  }
  return NULL;
}

bool output_is_numbered(const char *path) { return find_place(path, &(int){0}, &(const char *){NULL}); }

char *output_numbered_path(const char *pattern, int number) {
  int width = 0;
  const char *rest = "", *place = find_place(pattern, &width, &rest);
  return g_strdup_printf("%.*s%0*d%s", (int)(place - pattern), pattern, width, number, rest);
}

bool output_open_series(output *file, const char *pattern) {
  g_autofree char *first = output_numbered_path(pattern, 0);
  bool opened = output_open(file, first);
  file->path = pattern;
  return opened && (file->temporary[0] || complain("%s: a numbered picture must be a plain file", first));
}

static bool describe_folder(const char *path, struct stat *about) {
  char folder[PATH_MAX];
  return path_beside(folder, path, ".") && stat(folder, about) == 0;
}

bool output_replaces(const output *file, const char *path) {
  char other[PATH_MAX];
  struct stat first, second;
  return file->target[0] && follow_links(other, path) &&
         strcmp(last_component(file->target), last_component(other)) == 0 && describe_folder(file->target, &first) &&
         describe_folder(other, &second) && same_file(&first, &second);
}

bool output_spare(const output *file, bool is_input, const char *what) {
  return !file->target[0] || !is_input || complain("%s: writing this would replace %s", file->path, what);
}

bool output_check(const output *file) { return !file->stream || !ferror(file->stream) || fail(file); }

static bool close_stream(output *file) {
  FILE *stream = file->stream;
  if (!stream)
    return true;
  // EINVAL means that the file system cannot synchronise, not that anything was lost.
  if (fflush(stream) != 0 || ferror(stream) || (file->temporary[0] && fsync(fileno(stream)) != 0 && errno != EINVAL))
    return fail(file);
  file->stream = NULL;
  return fclose(stream) == 0 || fail(file);
}

// The last file's synchronisation stands for all, since one for each would take longer than drawing them.
bool output_advance(output *file) {
  struct stat about;
  if (fstat(fileno(file->stream), &about) != 0 || fclose(g_steal_pointer(&file->stream)) != 0)
    return fail(file);
  char path[PATH_MAX + DIGITS];
  name_further(file, ++file->further, path);
  return open_descriptor(file, open(path, O_WRONLY | O_CREAT | O_EXCL, about.st_mode & 0777));
}

// A folder in the way would stop the renaming part of the way through.
static bool place_further(output *file) {
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 1; i <= file->further; i++) {
      g_autofree char *target = output_numbered_path(file->path, i);
      char path[PATH_MAX + DIGITS];
      name_further(file, i, path);
      errno = EISDIR;
      if (pass == 0 ? g_file_test(target, G_FILE_TEST_IS_DIR) : rename(path, target) != 0)
        return complain("%s: cannot write: %s", target, strerror(errno));
    }
  }
  return true;
}

static void forget_temporary(output *file) {
  output *volatile *link = &unfinished;
  while (*link != file)
    link = &(*link)->next;
  *link = file->next;
  file->temporary[0] = '\0';
}

bool output_finish(output *files, int count) {
  for (int i = 0; i < count; i++)
    if (!close_stream(&files[i]))
      return false;
  sigset_t before = hold_signals();
  bool placed = true;
  for (int i = 0; i < count && placed; i++)
    placed = place_further(&files[i]);
  for (output *file = files; file < files + count && placed; file++) {
    if (!file->temporary[0])
      continue;
    placed = rename(file->temporary, file->target) == 0 || fail(file);
    if (placed)
      forget_temporary(file);
  }
  sigprocmask(SIG_SETMASK, &before, NULL);
  return placed;
}

void output_close(output *file) {
  if (file->stream)
    fclose(file->stream);
  file->stream = NULL;
  if (file->temporary[0]) {
    remove_temporaries(file);
    forget_temporary(file);
  }
}
