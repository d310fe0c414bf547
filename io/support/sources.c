// Remembers files by their device and inode.
#include "support/sources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct lam_file_identity {
  uint64_t device, number;
} identity;

static bool identify(const char *path, identity *file) {
  struct stat about;
  if (!path || stat(path, &about) != 0 || !S_ISREG(about.st_mode))
    return false;
  *file = (identity){(uint64_t)about.st_dev, (uint64_t)about.st_ino};
  return true;
}

static bool append(lam_sources *sources, const identity *more, size_t count) {
  if (count == 0)
    return true;
  identity *files = realloc(sources->files, (sources->count + count) * sizeof *files);
  if (!files)
    return false;
  memcpy(files + sources->count, more, count * sizeof *files);
  *sources = (lam_sources){files, sources->count + count};
  return true;
}

bool lam_sources_add(lam_sources *sources, const char *path) {
  identity file;
  return !identify(path, &file) || append(sources, &file, 1);
}

bool lam_sources_add_all(lam_sources *sources, const lam_sources *more) {
  return append(sources, more->files, more->count);
}

bool lam_sources_include(const lam_sources *sources, const char *path) {
  identity file;
  if (!identify(path, &file))
    return false;
  for (size_t i = 0; i < sources->count; i++)
    if (sources->files[i].device == file.device && sources->files[i].number == file.number)
      return true;
  return false;
}

void lam_sources_close(lam_sources *sources) { free(sources->files); }
