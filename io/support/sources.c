// Remembers files by their device and inode.
#include "support/sources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct identity {
  uint64_t device, number;
} identity;

static bool identify(const char *path, identity *file) {
  struct stat about;
  if (!path || stat(path, &about) != 0 || !S_ISREG(about.st_mode))
    return false;
  *file = (identity){(uint64_t)about.st_dev, (uint64_t)about.st_ino};
  return true;
}

static bool append(lam_sources *sources, const void *identities, size_t size) {
  sources->identities.limit = SIZE_MAX;
  lam_buffer_add(&sources->identities, identities, size);
  return sources->identities.status == LAM_OK;
}

bool lam_sources_add(lam_sources *sources, const char *path) {
  identity file;
  return !identify(path, &file) || append(sources, &file, sizeof file);
}

bool lam_sources_add_all(lam_sources *sources, const lam_sources *more) {
  return append(sources, more->identities.bytes, more->identities.size);
}

bool lam_sources_include(const lam_sources *sources, const char *path) {
  identity file;
  if (!identify(path, &file))
    return false;
  for (size_t at = 0; at < sources->identities.size; at += sizeof file)
    if (memcmp(sources->identities.bytes + at, &file, sizeof file) == 0)
      return true;
  return false;
}

void lam_sources_close(lam_sources *sources) { free(sources->identities.bytes); }
