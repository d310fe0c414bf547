// Base64 by way of GLib's steps, since its whole calls abort if memory runs out.
#include "support/base64.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

char *lam_base64_encode(const void *bytes, size_t size) {
  char *text = calloc(size / 3 + 3, 4);
  int state = 0, saved = 0;
  if (text)
    g_base64_encode_close(FALSE, text + g_base64_encode_step(bytes, size, FALSE, text, &state, &saved), &state, &saved);
  return text;
}

void *lam_base64_decode(const char *text, size_t *size) {
  size_t length = strlen(text);
  guchar *bytes = malloc(3 * (length / 4 + 2));
  if (!bytes)
    return NULL;
  int state = 0;
  guint saved = 0;
  *size = g_base64_decode_step(text, length, bytes, &state, &saved);
  // GLib holds back a last group that has no padding.
  *size += g_base64_decode_step("==", 2, bytes + *size, &state, &saved);
  return bytes;
}
