// The values of the program's JSON, and their printing. A value is NULL if memory ran out, as jansson's are.
#ifndef LAM_CLI_JSON_H
#define LAM_CLI_JSON_H

#include <jansson.h>

#include "lamina/base.h"

// A whole number is printed with no point.
json_t *number_value(double number);
json_t *numbers_value(const double *numbers, int count);
// Turns -0 into 0.
json_t *point_value(lam_vec2 point);
// Appends to `list`, and returns it. Both are released if either is NULL.
json_t *append_value(json_t *list, json_t *item);

// Prints on one line, with no end, such that every double reads back the same. A failed write shows in the stream.
bool print_value(const json_t *value, FILE *stream);
// Prints a command's --json output as a line of standard output, and releases it. A failure says why.
bool print_summary(json_t *summary);

#endif
