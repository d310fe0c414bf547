// The options of `lamina nest`: lengths with units, angles and quantities. Calls that fail say why.
#ifndef LAM_CLI_NEST_OPTIONS_H
#define LAM_CLI_NEST_OPTIONS_H

#include "command.h"

enum {
  NEST_OUTPUT,
  NEST_STRIP,
  NEST_SHEET,
  NEST_GAP,
  NEST_MARGIN,
  NEST_ANGLES,
  NEST_COPIES,
  NEST_SECONDS,
  NEST_THREADS,
  NEST_JSON
};
enum { MAX_NEST_ANGLES = 360 };

typedef struct length {
  double number;
  double millimetres; // In its unit; or 0 if it is in the file's own.
} length;

typedef struct nest_options {
  length width, height, gap, margin; // The width is 0 for a strip, and both are for a sheet that is named.
  double angles[MAX_NEST_ANGLES];    // In radians.
  int angle_count, threads;
  double seconds;
} nest_options;

bool nest_options_read(nest_options *options, const call *given);
// The N of a value of --copies that has been checked. `*id` is to be freed with g_free, and is NULL if it is for all.
int nest_copies(const char *value, char **id);

// In a file that has this many units to a millimetre.
static inline double length_in(length amount, double millimetre) {
  return amount.millimetres > 0 ? amount.number * amount.millimetres * millimetre : amount.number;
}

#endif
