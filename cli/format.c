// Chooses an output's format.
#include "format.h"

#include <glib.h>
#include <string.h>

#include "output.h"

// Of two endings that fit, the first counts.
static const struct {
  const char *name, *ending;
} formats[] = {[FORMAT_PNG] = {"png", ".png"}, [FORMAT_SVG] = {"svg", ".svg"},
               [FORMAT_GIF] = {"gif", ".gif"}, [FORMAT_LOTTIE] = {"lottie", ".lottie.json"},
               [FORMAT_MP4] = {"mp4", ".mp4"}, [FORMAT_WEBM] = {"webm", ".webm"},
               [FORMAT_MOV] = {"mov", ".mov"}, [FORMAT_JSON] = {"json", ".json"}};

const char *format_name(format kind) { return formats[kind].name; }

bool format_choose(const call *given, int path_index, int format_index, unsigned allowed, format *result) {
  const char *path = given->values[path_index], *name = given->values[format_index];
  if (!name && (!path || (!strchr(path, '.') && g_str_has_prefix(path, "/dev/"))))
    return true;
  g_autofree char *word = g_ascii_strdown(name ? name : path, -1);
  g_autoptr(GString) choices = g_string_new(NULL);
  for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++) {
    if (!(allowed >> i & 1))
      continue;
    if (name ? strcmp(word, formats[i].name) == 0 : g_str_has_suffix(word, formats[i].ending)) {
      *result =
          i == FORMAT_PNG && allowed >> FORMAT_FRAMES && path && output_is_numbered(path) ? FORMAT_FRAMES : (format)i;
      return true;
    }
    bool last = (allowed & ~(1U << FORMAT_FRAMES)) >> i == 1;
    g_string_append_printf(choices, "%s%s",
                           choices->len == 0 ? ""
                           : last            ? " or "
                                             : ", ",
                           name ? formats[i].name : formats[i].ending);
  }
  if (name)
    return call_refuse(given, format_index, choices->str);
  return complain("cannot tell the format of \"%s\"; end its name in %s, or give --format", path, choices->str);
}
