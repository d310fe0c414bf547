// The files that something was read from, whatever names they go by.
#ifndef LAM_IO_SUPPORT_SOURCES_H
#define LAM_IO_SUPPORT_SOURCES_H

#include "lamina/base.h"

// Start it zeroed. Calls that add return false if memory ran out.
typedef struct lam_sources {
  struct lam_file_identity *files;
  size_t count;
} lam_sources;

bool lam_sources_add(lam_sources *sources, const char *path);
bool lam_sources_add_all(lam_sources *sources, const lam_sources *more);
bool lam_sources_include(const lam_sources *sources, const char *path);
void lam_sources_close(lam_sources *sources);

#endif
