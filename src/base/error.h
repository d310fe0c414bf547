// Reporting failures.
#ifndef LAM_BASE_ERROR_H
#define LAM_BASE_ERROR_H

#include "lamina/base.h"

// Fills `error`, if there is one, and returns `status`.
__attribute__((format(printf, 3, 4))) lam_status lam_fail(lam_error *error, lam_status status, const char *format, ...);

#endif
