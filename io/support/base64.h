// Bytes as text. Results are to be freed, and are NULL if memory ran out.
#ifndef LAM_IO_SUPPORT_BASE64_H
#define LAM_IO_SUPPORT_BASE64_H

#include <stddef.h>

char *lam_base64_encode(const void *bytes, size_t size);
// Passes over anything that is not a digit, such as line breaks. The padding may be missing.
void *lam_base64_decode(const char *text, size_t *size);

#endif
