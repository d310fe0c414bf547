// Small functions that take the place of the C library's.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((import_module("host"), import_name("format"))) int format_in_host(char *buffer, size_t capacity,
                                                                                 const char *format, va_list arguments);

// See package/src/format.ts.
int vsnprintf(char *buffer, size_t capacity, const char *format, va_list arguments) {
  return format_in_host(buffer, capacity, format, arguments);
}

// Each of these is one instruction.
void *memcpy(void *dst, const void *src, size_t n) { return __builtin_memcpy(dst, src, n); }
void *memmove(void *dst, const void *src, size_t n) { return __builtin_memmove(dst, src, n); }
void *memset(void *dst, int c, size_t n) { return __builtin_memset(dst, c, n); }

void *memchr(const void *memory, int byte, size_t size) {
  for (const unsigned char *at = memory; size > 0; at++, size--)
    if (*at == (unsigned char)byte)
      return (void *)at;
  return NULL;
}

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}
