// Converts between bytes and base64.
#include "support/base64.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void lam_base64_encode(const void *bytes, size_t size, lam_buffer *out) {
  for (size_t i = 0; i < size; i += 3) {
    uint32_t bits = 0;
    for (size_t j = 0; j < 3; j++)
      bits = bits << 8 | (i + j < size ? ((const uint8_t *)bytes)[i + j] : 0);
    char digits[4];
    for (size_t j = 0; j < 4; j++)
      digits[j] = i + j <= size ? DIGITS[bits >> (18 - 6 * j) & 63] : '=';
    lam_buffer_add(out, digits, 4);
  }
}

void lam_base64_decode(const char *text, lam_buffer *out) {
  uint32_t bits = 0;
  for (int count = 0; *text; text++) {
    const char *digit = strchr(DIGITS, *text);
    if (!digit)
      continue;
    bits = bits << 6 | (uint32_t)(digit - DIGITS);
    count += 6;
    if (count >= 8) {
      count -= 8;
      lam_buffer_add(out, &(uint8_t){(uint8_t)(bits >> count)}, 1);
    }
  }
}
