// Bytes that grow up to a limit.
#ifndef LAM_IO_SUPPORT_BUFFER_H
#define LAM_IO_SUPPORT_BUFFER_H

#include "lamina/base.h"

// Set `limit` and zero the rest.
typedef struct lam_buffer {
  size_t limit;
  char *bytes; // To be freed.
  size_t size, capacity;
  lam_status status; // LAM_ERROR_MEMORY or LAM_ERROR_LIMIT once something has been lost.
} lam_buffer;

void lam_buffer_add(lam_buffer *buffer, const void *bytes, size_t size);
void lam_buffer_add_text(lam_buffer *buffer, const char *text);
// Says why bytes were lost, if any were. `what` is the message's subject.
lam_status lam_buffer_check(const lam_buffer *buffer, const char *what, lam_error *error);

#endif
