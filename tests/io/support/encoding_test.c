// Base64 and Unicode, at the edges where GLib alone would differ from what files need.
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#include "support/base64.h"
#include "support/unicode.h"

static void expect_decoded(const char *text, const char *expected) {
  size_t size;
  char *bytes = lam_base64_decode(text, &size);
  assert_int_equal(size, strlen(expected));
  assert_memory_equal(bytes, expected, size);
  free(bytes);
}

static void base64_is_read_with_or_without_padding(void **state) {
  (void)state;
  static const char *const pairs[][2] = {
      {"", ""}, {"L", "TA=="}, {"La", "TGE="}, {"Lam", "TGFt"}, {"Lami", "TGFtaQ=="}};
  for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
    char *text = lam_base64_encode(pairs[i][0], strlen(pairs[i][0]));
    assert_string_equal(text, pairs[i][1]);
    expect_decoded(text, pairs[i][0]);
    text[strcspn(text, "=")] = '\0';
    expect_decoded(text, pairs[i][0]);
    free(text);
  }
  expect_decoded(",TG\r\n Ft\taQ=", "Lami");
}

static void malformed_utf8_is_passed_a_byte_at_a_time(void **state) {
  (void)state;
  // Too long a form, a surrogate, past the last character, cut short, and a stray continuation.
  static const char *const malformed[] = {"\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"};
  for (size_t i = 0; i < sizeof malformed / sizeof *malformed; i++) {
    const char *cursor = malformed[i];
    assert_int_equal(lam_utf8_next(&cursor), LAM_NOT_UTF8);
    assert_ptr_equal(cursor, malformed[i] + 1);
  }
  const char *cursor = "\xF0\x9F\x98\x80!";
  assert_int_equal(lam_utf8_next(&cursor), 0x1F600);
  assert_string_equal(cursor, "!");
}

static void expect_broken(const char *bytes, size_t size, const char *message) {
  lam_utf8 text;
  lam_error error;
  assert_int_equal(lam_utf8_from_file_bytes(bytes, size, &text, &error), LAM_ERROR_FORMAT);
  assert_string_equal(error.message, message);
}

static void broken_wide_text_is_named_by_its_byte(void **state) {
  (void)state;
  expect_broken("{\0}\0\n", 5, "byte 4: broken UTF-16; save the file as UTF-8");
  expect_broken("\0{\xDC\0\0}", 6, "byte 2: broken UTF-16; save the file as UTF-8");
  expect_broken("{\0\0\0\0\0\x11\0", 8, "byte 4: broken UTF-32; save the file as UTF-8");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(base64_is_read_with_or_without_padding),
                                     cmocka_unit_test(malformed_utf8_is_passed_a_byte_at_a_time),
                                     cmocka_unit_test(broken_wide_text_is_named_by_its_byte)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
