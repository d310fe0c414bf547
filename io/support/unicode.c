// Tells a file's encoding, and converts text from one encoding to another.
#include "support/unicode.h"

#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

typedef struct encoding {
  size_t width; // Bytes in a code unit.
  bool big_endian;
} encoding;

static bool is_scalar(uint32_t code) { return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF); }

static int continuation_count(uint32_t code) { return (code >= 0x80) + (code >= 0x800) + (code >= 0x10000); }

uint32_t lam_utf8_next(const char **cursor) {
  const char *start = (*cursor)++;
  uint32_t code = (unsigned char)*start;
  if (code < 0x80)
    return code;
  if (code < 0xC0 || code > 0xF4)
    return LAM_NOT_UTF8;
  int count = 1 + (code >= 0xE0) + (code >= 0xF0);
  code &= 0x3FU >> count;
  for (int i = 1; i <= count; i++) {
    if (!lam_utf8_continues(start[i]))
      return LAM_NOT_UTF8;
    code = code << 6 | ((unsigned char)start[i] & 0x3FU);
  }
  if (!is_scalar(code) || continuation_count(code) != count)
    return LAM_NOT_UTF8;
  *cursor += count;
  return code;
}

static char *put_utf8(char *out, uint32_t code) {
  static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
  int count = continuation_count(code);
  *out++ = (char)(leads[count] | code >> (6 * count));
  while (count-- > 0)
    *out++ = (char)(0x80 | (code >> (6 * count) & 0x3F));
  return out;
}

static uint32_t unit_at(const unsigned char *bytes, encoding form) {
  uint32_t unit = 0;
  for (size_t i = 0; i < form.width; i++)
    unit = unit << 8 | bytes[form.big_endian ? i : form.width - 1 - i];
  return unit;
}

// Only in the right encoding does the first unit read as a byte-order mark or as ASCII.
static encoding detect(const unsigned char *bytes, size_t size) {
  static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
  for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
    uint32_t first = size >= wide[i].width ? unit_at(bytes, wide[i]) : 0;
    if (first == 0xFEFF || (first > 0 && first < 0x80))
      return wide[i];
  }
  return (encoding){1, false};
}

static lam_status convert(const unsigned char *bytes, size_t size, encoding form, lam_utf8 *result, lam_error *error) {
  char *copy = malloc(size / 2 * 3 + 1), *out = copy;
  if (!copy)
    return lam_io_out_of_memory(error);
  size_t at = 0;
  while (at + form.width <= size) {
    uint32_t code = unit_at(bytes + at, form);
    size_t used = form.width;
    if (form.width == 2 && (code & 0xFC00) == 0xD800 && at + 4 <= size) {
      uint32_t low = unit_at(bytes + at + 2, form);
      if ((low & 0xFC00) == 0xDC00)
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
      used = 4;
    }
    if (!is_scalar(code))
      break;
    out = put_utf8(out, code);
    at += used;
  }
  if (at < size) {
    free(copy);
    return lam_io_fail(error, LAM_ERROR_FORMAT, "byte %zu: broken UTF-%zu; save the file as UTF-8", at, 8 * form.width);
  }
  *result = (lam_utf8){copy, (size_t)(out - copy), copy};
  return LAM_OK;
}

lam_status lam_utf8_from_file_bytes(const void *bytes, size_t size, lam_utf8 *result, lam_error *error) {
  *result = (lam_utf8){bytes, size, NULL};
  encoding form = detect(bytes, size);
  lam_status status = form.width > 1 ? convert(bytes, size, form, result, error) : LAM_OK;
  while (result->size >= 3 && memcmp(result->text, "\xEF\xBB\xBF", 3) == 0) {
    result->text += 3;
    result->size -= 3;
  }
  return status;
}
