// UTF-8, and the other encodings that editors save text in.
#ifndef LAM_IO_SUPPORT_UNICODE_H
#define LAM_IO_SUPPORT_UNICODE_H

#include "lamina/base.h"

#define LAM_NOT_UTF8 UINT32_MAX
#define LAM_UTF8_MARK "\xEF\xBB\xBF"

// Decodes the character at `*cursor` in a terminated string and moves past it. A malformed sequence gives LAM_NOT_UTF8
// and moves by one byte.
uint32_t lam_utf8_next(const char **cursor);

static inline bool lam_utf8_continues(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

// False for controls, which terminals act on, and for what XML cannot hold.
static inline bool lam_is_printable(uint32_t code) {
  return code >= 0x20 && (code < 0x7F || code > 0x9F) && code != 0xFFFE && code != 0xFFFF && code != LAM_NOT_UTF8;
}

// Puts a question mark for each character that is not.
void lam_make_printable(char *text);

// A text file's contents as UTF-8 with no byte-order mark. It is not terminated.
typedef struct lam_utf8 {
  const char *text;
  size_t size;
  size_t mark_size;     // Bytes of marks just before `text`.
  const char *encoding; // The file's, by iconv's name; or NULL for UTF-8.
  char *copy; // To be freed. It starts with the marks, and has a byte to spare. NULL for UTF-8, which is not copied.
} lam_utf8;

// Takes UTF-8, UTF-16 or UTF-32 whose first character, after any mark, is ASCII. UTF-8 is passed through unchecked.
lam_status lam_utf8_from_file_bytes(const void *bytes, size_t size, lam_utf8 *result, lam_error *error);

#endif
