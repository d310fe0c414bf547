// Joins remarks into a notice.
#include "support/notice.h"

#include <glib.h>
#include <stdarg.h>
#include <string.h>

#include "support/unicode.h"

#define MORE "; and more"

void lam_notice_add(lam_notice *notice, const char *format, ...) {
  char remark[sizeof notice->text - sizeof "; " MORE];
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(remark, sizeof remark, format, arguments);
  va_end(arguments);
  lam_make_printable(remark);
  if (strstr(notice->text, remark) || g_str_has_suffix(notice->text, MORE))
    return;
  size_t length = strlen(notice->text);
  if (length + strlen(remark) < sizeof remark)
    g_snprintf(notice->text + length, sizeof notice->text - length, "%s%s", length ? "; " : "", remark);
  else
    g_strlcat(notice->text, MORE, sizeof notice->text);
}
