// Holds a growing string to its limit.
#include "support/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

void lam_buffer_add(lam_buffer *buffer, const void *bytes, size_t size) {
  if (buffer->status == LAM_OK && size > buffer->limit - buffer->size)
    buffer->status = LAM_ERROR_LIMIT;
  if (buffer->status != LAM_OK || size == 0)
    return;
  if (buffer->size + size > buffer->capacity) {
    size_t capacity = 2 * buffer->size + size;
    char *grown = realloc(buffer->bytes, capacity);
    if (!grown) {
      buffer->status = LAM_ERROR_MEMORY;
      return;
    }
    buffer->bytes = grown;
    buffer->capacity = capacity;
  }
  memcpy(buffer->bytes + buffer->size, bytes, size);
  buffer->size += size;
}

void lam_buffer_add_text(lam_buffer *buffer, const char *text) { lam_buffer_add(buffer, text, strlen(text)); }

lam_status lam_buffer_check(const lam_buffer *buffer, const char *what, lam_error *error) {
  if (buffer->status == LAM_ERROR_LIMIT)
    return lam_io_fail(error, LAM_ERROR_LIMIT, "%s is over the limit of %zu MiB", what, buffer->limit >> 20);
  return buffer->status == LAM_OK ? LAM_OK : lam_io_out_of_memory(error);
}
