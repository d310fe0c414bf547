// Allocates as GLib does.
#include "scratch.h"

void *scratch(size_t count, size_t size) { return g_malloc0_n(count, size); }
