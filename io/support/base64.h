// Bytes as text.
#ifndef LAM_IO_SUPPORT_BASE64_H
#define LAM_IO_SUPPORT_BASE64_H

#include "support/buffer.h"

void lam_base64_encode(const void *bytes, size_t size, lam_buffer *out);
// Passes over anything that is not a digit, such as line breaks and padding.
void lam_base64_decode(const char *text, lam_buffer *out);

#endif
