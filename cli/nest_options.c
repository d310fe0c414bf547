// Parses the options of `lamina nest`.
#include "nest_options.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/nest.h"
#include "lamina/world.h"
#include "layout.h"

#define LARGEST 1e12
#define DEFAULT_SECONDS 10

// Returns where the length ends, or NULL if there is none.
static const char *read_length(const char *text, length *result) {
  static const struct {
    const char *name;
    double millimetres;
  } units[] = {{"mm", 1}, {"cm", 10}, {"m", 1000}, {"in", 25.4}, {"\"", 25.4}, {"ft", 304.8}, {"pt", 25.4 / 72}};
  // strtod alone would read "0x9" as hexadecimal.
  g_autofree char *digits = g_strndup(text, strspn(text, "0123456789.eE+-"));
  char *end;
  *result = (length){strtod(digits, &end), 0};
  if (end == digits || !(result->number >= 0 && result->number <= LARGEST))
    return NULL;
  text += end - digits;
  text += strspn(text, " ");
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    if (g_ascii_strncasecmp(text, units[i].name, strlen(units[i].name)) == 0) {
      result->millimetres = units[i].millimetres;
      return text + strlen(units[i].name);
    }
  }
  return text;
}

static bool call_length(const call *given, int index, length *result) {
  const char *end = given->values[index] ? read_length(given->values[index], result) : "";
  return (end && !*end) || call_refuse(given, index, "a length that is not negative, such as 2, 2.5mm or 0.1in");
}

// Whatever is no size is a name. A unit after the second number serves for both.
static void read_sheet(nest_options *options, const char *text) {
  length width, height;
  const char *rest = read_length(text, &width);
  rest = rest ? rest + strspn(rest, " ") : NULL;
  rest = rest && g_ascii_tolower(*rest) == 'x' ? read_length(rest + 1 + strspn(rest + 1, " "), &height) : NULL;
  if (!rest || *rest || width.number == 0 || height.number == 0)
    return;
  options->width = (length){width.number, width.millimetres > 0 ? width.millimetres : height.millimetres};
  options->height = (length){height.number, height.millimetres > 0 ? height.millimetres : width.millimetres};
}

static bool read_angles(nest_options *options, const call *given) {
  for (const char *text = given->values[NEST_ANGLES]; text;) {
    char *end;
    double degrees = strtod(text, &end);
    if (end == text || (*end && *end != ',') || !(fabs(degrees) <= 360) || options->angle_count == MAX_NEST_ANGLES)
      return call_refuse(given, NEST_ANGLES, "up to 360 angles in degrees, such as 0,90,180,270");
    options->angles[options->angle_count++] = degrees * (M_PI / 180);
    text = *end ? end + 1 : NULL;
  }
  return true;
}

int nest_copies(const char *value, char **id) {
  const char *equals = strrchr(value, '='), *digits = equals ? equals + 1 : value;
  *id = equals ? g_strndup(value, (size_t)(equals - value)) : NULL;
  guint64 count;
  return g_ascii_string_to_unsigned(digits, 10, 1, LAM_MAX_NEST_ITEMS, &count, NULL) ? (int)count : 0;
}

bool nest_options_read(nest_options *options, const call *given) {
  *options = (nest_options){.threads = (int)MIN(g_get_num_processors(), LAM_MAX_THREADS), .seconds = DEFAULT_SECONDS};
  if (!given->values[NEST_STRIP] == !given->values[NEST_SHEET])
    return complain("give either --strip HEIGHT or --sheet WxH; a sheet may also be named by its id");
  if (given->values[NEST_SHEET])
    read_sheet(options, given->values[NEST_SHEET]);
  for (int i = 0; i < given->list_count; i++) {
    g_autofree char *id = NULL;
    if (nest_copies(given->list[i], &id) == 0)
      return complain("--copies takes N or ID=N, with N from 1 to %d, not \"%s\"", LAM_MAX_NEST_ITEMS, given->list[i]);
  }
  if (!layout_check_output(given, NEST_OUTPUT) || !call_length(given, NEST_STRIP, &options->height) ||
      !call_length(given, NEST_GAP, &options->gap) || !call_length(given, NEST_MARGIN, &options->margin) ||
      !read_angles(options, given))
    return false;
  if (given->values[NEST_STRIP] && options->height.number == 0)
    return call_refuse(given, NEST_STRIP, "a height above 0");
  if (!layout_is_drawing(given->operands[0]) &&
      options->height.millimetres + options->gap.millimetres + options->margin.millimetres > 0)
    return complain("a scene has no real size, so give lengths as plain numbers");
  return call_between(given, NEST_SECONDS, 0.001, 1e9, &options->seconds) &&
         call_integer(given, NEST_THREADS, 1, LAM_MAX_THREADS, &options->threads);
}
