// The version of the library that a program is running with.
#include "lamina/base.h"

const char *lam_version(void) { return LAM_VERSION; }
