// Zeroed arrays for g_autofree. clang's analyser would take one from g_new0 for a leak.
#ifndef LAM_CLI_SCRATCH_H
#define LAM_CLI_SCRATCH_H

#include <glib.h>

void *scratch(size_t count, size_t size);

#endif
