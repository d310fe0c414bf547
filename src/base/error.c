// Writing an error's message.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

lam_status lam_fail(lam_error *error, lam_status status, const char *format, ...) {
  if (error) {
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
  }
  return status;
}
