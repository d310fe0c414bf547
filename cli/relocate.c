// Finds the path from an output's folder to a file that a scene names.
#include "relocate.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "message.h"

// Absolute, with no links, and ending in a slash.
static bool find_folder(const char *path, char folder[PATH_MAX + 1]) {
  const char *slash = strrchr(path, '/');
  char given[PATH_MAX];
  if (snprintf(given, sizeof given, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path) >= PATH_MAX ||
      !realpath(given, folder))
    return complain("%s: cannot find its folder", path);
  if (folder[1])
    memcpy(folder + strlen(folder), "/", 2);
  return true;
}

static bool is_file_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  struct stat about;
  return snprintf(path, sizeof path, "%s%s", folder, name) < PATH_MAX && stat(path, &about) == 0 &&
         S_ISREG(about.st_mode);
}

static bool append(char path[PATH_MAX], const char *text) {
  size_t used = strlen(path), size = strlen(text) + 1;
  if (used + size > PATH_MAX)
    return complain("%s: the path would be too long", text);
  memcpy(path + used, text, size);
  return true;
}

bool relocate(const char *scene, const output *file, const char *name, bool font, char path[PATH_MAX]) {
  char from[PATH_MAX + 1] = "", to[PATH_MAX + 1] = "";
  path[0] = '\0';
  if (!find_folder(scene, from) || (file->target[0] && !find_folder(file->path, to)))
    return false;
  if (name[0] == '/' || (font && !strchr(name, '/') && !is_file_in(from, name)))
    return append(path, name);
  size_t shared = 0;
  for (size_t i = 0; from[i] && from[i] == to[i]; i++)
    shared = from[i] == '/' ? i + 1 : shared;
  for (const char *at = to + shared; *at; at++)
    if (*at == '/' && !append(path, "../"))
      return false;
  return append(path, from + shared) && append(path, name);
}
