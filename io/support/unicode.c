// Decodes characters, and brings a file's text to UTF-8.
#include "support/unicode.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "support/failure.h"

uint32_t lam_utf8_next(const char **cursor) {
  gunichar code = g_utf8_get_char_validated(*cursor, -1);
  bool valid = g_unichar_validate(code);
  *cursor = valid ? g_utf8_next_char(*cursor) : *cursor + 1;
  return valid ? code : LAM_NOT_UTF8;
}

void lam_make_printable(char *text) {
  char *out = text;
  for (const char *in = text; *in;) {
    const char *start = in;
    if (lam_is_printable(lam_utf8_next(&in))) {
      memmove(out, start, (size_t)(in - start));
      out += in - start;
    } else {
      *out++ = '?';
    }
  }
  *out = '\0';
}

// Only in the right encoding does the first unit read as a byte-order mark or as ASCII.
static const char *wide_encoding(const unsigned char *bytes, size_t size) {
  static const struct {
    const char *name;
    size_t width;
    bool big_endian;
  } forms[] = {{"UTF-32LE", 4, false}, {"UTF-32BE", 4, true}, {"UTF-16LE", 2, false}, {"UTF-16BE", 2, true}};
  for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
    uint32_t first = 0;
    for (size_t j = 0, width = forms[i].width; j < width && size >= width; j++)
      first = first << 8 | bytes[forms[i].big_endian ? j : width - 1 - j];
    if (first == 0xFEFF || (first > 0 && first < 0x80))
      return forms[i].name;
  }
  return NULL;
}

// g_convert would abort if memory ran out.
static lam_status convert(lam_utf8 *utf8, lam_error *error) {
  GIConv converter = g_iconv_open("UTF-8", utf8->encoding);
  if ((intptr_t)converter == -1)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "this system cannot convert %s; save the file as UTF-8",
                       utf8->encoding);
  gsize left = utf8->size, room = utf8->size / 2 * 3;
  char *copy = malloc(room + 1), *from = (char *)utf8->text, *to = copy;
  if (copy)
    g_iconv(converter, &from, &left, &to, &room);
  g_iconv_close(converter);
  if (!copy)
    return lam_io_out_of_memory(error);
  if (left > 0) {
    free(copy);
    return lam_io_fail(error, LAM_ERROR_FORMAT, "byte %zu: broken %.6s; save the file as UTF-8", utf8->size - left,
                       utf8->encoding);
  }
  utf8->text = utf8->copy = copy;
  utf8->size = (size_t)(to - copy);
  return LAM_OK;
}

lam_status lam_utf8_from_file_bytes(const void *bytes, size_t size, lam_utf8 *result, lam_error *error) {
  *result = (lam_utf8){.text = bytes, .size = size, .encoding = wide_encoding(bytes, size)};
  lam_status status = result->encoding ? convert(result, error) : LAM_OK;
  while (result->size >= 3 && memcmp(result->text, LAM_UTF8_MARK, 3) == 0) {
    result->text += 3;
    result->size -= 3;
    result->mark_size += 3;
  }
  return status;
}
