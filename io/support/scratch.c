// Allocates as GLib does.
#include "support/scratch.h"

void *lam_scratch(size_t count, size_t size) { return g_malloc0_n(count, size); }
