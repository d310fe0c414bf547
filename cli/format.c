// Chooses an output's format.
#include "format.h"

#include <string.h>
#include <strings.h>

static bool picture_format_named(const char *name, lam_picture_format *format) {
  static const char *const names[] = {[LAM_PNG] = "png", [LAM_SVG] = "svg", [LAM_GIF] = "gif"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    if (strcasecmp(name, names[i]) == 0) {
      *format = (lam_picture_format)i;
      return true;
    }
  }
  return false;
}

bool format_choose(const call *given, int path_index, int format_index, bool *json, lam_picture_format *format) {
  const char *path = given->values[path_index], *name = given->values[format_index];
  const char *dot = path ? strrchr(path, '.') : NULL;
  if (!name && (!path || (!dot && strncmp(path, "/dev/", 5) == 0)))
    return true;
  const char *word = name ? name : dot ? dot + 1 : "";
  if (json)
    *json = strcasecmp(word, "json") == 0;
  if ((json && *json) || picture_format_named(word, format))
    return true;
  if (name)
    return call_refuse(given, format_index, json ? "json, png, svg or gif" : "png, svg or gif");
  return complain("cannot tell the format of \"%s\"; end its name in %s.png, .svg or .gif, or give --format", path,
                  json ? ".json, " : "");
}
