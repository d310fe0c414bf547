// Formats a failure as one line of printable UTF-8.
#include "support/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/unicode.h"

enum { NAME_BYTES = 48, PATH_BYTES = 160 };

lam_status lam_io_fail(lam_error *error, lam_status status, const char *format, ...) {
  if (!error)
    return status;
  // The arguments may quote the message that is being replaced.
  char message[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);

  lam_make_printable(message);
  memcpy(error->message, message, strlen(message) + 1);
  error->status = status;
  return status;
}

lam_status lam_io_out_of_memory(lam_error *error) { return lam_io_fail(error, LAM_ERROR_MEMORY, "out of memory"); }

lam_status lam_io_check_size(size_t size, size_t limit, const char *what, lam_error *error) {
  return size <= limit ? LAM_OK
                       : lam_io_fail(error, LAM_ERROR_LIMIT, "%s is over the limit of %zu MiB", what, limit >> 20);
}

lam_excerpt lam_excerpt_of_name(const char *name) {
  size_t length = strlen(name), kept = length < NAME_BYTES ? length : NAME_BYTES;
  while (kept > 0 && lam_utf8_continues(name[kept]))
    kept--;
  lam_excerpt excerpt;
  (void)snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)kept, name, kept < length ? "..." : "");
  return excerpt;
}

lam_excerpt lam_excerpt_of_path(const char *path) {
  size_t length = strlen(path), skipped = length > PATH_BYTES ? length - PATH_BYTES : 0;
  while (lam_utf8_continues(path[skipped]))
    skipped++;
  lam_excerpt excerpt;
  (void)snprintf(excerpt.text, sizeof excerpt.text, "%s%s", skipped ? "..." : "", path + skipped);
  return excerpt;
}
