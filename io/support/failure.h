// Reporting failures whose messages quote what users wrote.
#ifndef LAM_IO_SUPPORT_FAILURE_H
#define LAM_IO_SUPPORT_FAILURE_H

#include "lamina/base.h"

// Fills `error`, if there is one, and returns `status`. Whatever the arguments hold, the message is one line of UTF-8.
__attribute__((format(printf, 3, 4))) lam_status lam_io_fail(lam_error *error, lam_status status, const char *format,
                                                             ...);
lam_status lam_io_out_of_memory(lam_error *error);
// Refuses a size in bytes that is past a limit of whole MiB. `what` is the message's subject.
lam_status lam_io_check_size(size_t size, size_t limit, const char *what, lam_error *error);

// Text cut short, so that a long name or path cannot push the cause out of a message.
typedef struct lam_excerpt {
  char text[168];
} lam_excerpt;

// Keeps the start.
lam_excerpt lam_excerpt_of_name(const char *name);
// Keeps the end.
lam_excerpt lam_excerpt_of_path(const char *path);

#endif
