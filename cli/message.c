// Prints a complaint as one line on standard error.
#include "message.h"

#include <stdarg.h>
#include <stdio.h>

#include "progress.h"

bool complain(const char *format, ...) {
  char line[4608];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  for (char *byte = line; *byte; byte++)
    if ((unsigned char)*byte < ' ')
      *byte = '?';
  progress_clear();
  fprintf(stderr, "lamina: %s\n", line);
  return false;
}
