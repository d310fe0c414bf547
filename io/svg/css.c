// Scans CSS for data URLs, and for selectors that depend on nesting.
#include "svg/css.h"

#include <string.h>

static unsigned lower(unsigned code) { return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code; }

// Moves past a character or an escape, of which there must be one.
static unsigned next_code(const char **text) {
  static const char digits[] = "0123456789abcdef";
  const char *at = *text;
  unsigned code = (unsigned char)*at++;
  if (code == '\\' && *at) {
    size_t count = 0;
    const char *digit;
    for (code = 0; count < 6 && *at && (digit = strchr(digits, (int)lower((unsigned char)*at))); count++, at++)
      code = 16 * code + (unsigned)(digit - digits);
    if (count == 0)
      code = (unsigned char)*at++;
    else if (*at && strchr(" \t\r\n\f", *at))
      at++;
  }
  *text = at;
  return code;
}

// A URL's parser drops spaces in front, and tabs and line breaks anywhere.
static const char *data_url_at(const char *text) {
  const char *start = text, *wanted = "data:";
  for (size_t matched = 0; *text;) {
    unsigned code = lower(next_code(&text));
    if (code <= ' ')
      start = matched ? start : text;
    else if (code != (unsigned char)wanted[matched++])
      return NULL;
    else if (!wanted[matched])
      return start;
  }
  return NULL;
}

const char *lam_css_find_data_url(const char *text) {
  const char *found = NULL;
  while (!found && (text = strpbrk(text, "('\"")))
    found = data_url_at(++text);
  return found;
}

static bool is_in_name(char byte) {
  unsigned code = lower((unsigned char)byte);
  return (code >= 'a' && code <= 'z') || (code >= '0' && code <= '9') || code >= 0x80 || code == '-' || code == '_';
}

// Only classes, ids and names other than `g` are known to be safe. Strings and comments could hide a brace.
bool lam_css_sees_groups(const char *sheet) {
  bool in_block = false;
  for (const char *at = sheet; *at; at++) {
    if (*at == '{' && in_block)
      return true;
    in_block = *at == '{' || (in_block && *at != '}');
    if (in_block)
      continue;
    bool starts_name = at == sheet || !(is_in_name(at[-1]) || at[-1] == '.' || at[-1] == '#');
    if (strchr(">+~:*\\'\"", *at) || (starts_name && lower((unsigned char)*at) == 'g' && !is_in_name(at[1])))
      return true;
  }
  return strstr(sheet, "inherit") != NULL;
}
