// Makes and prints JSON with jansson.
#include "json.h"

#include <math.h>
#include <stdlib.h>

#include "message.h"

json_t *number_value(double number) {
  bool whole = number == trunc(number) && fabs(number) < 1e15 && (number != 0 || !signbit(number));
  return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *numbers_value(const double *numbers, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++)
    list = append_value(list, number_value(numbers[i]));
  return list;
}

json_t *point_value(lam_vec2 point) { return numbers_value((double[]){point.x + 0.0, point.y + 0.0}, 2); }

json_t *append_value(json_t *list, json_t *item) {
  if (json_array_append_new(list, item) == 0)
    return list;
  json_decref(list);
  return NULL;
}

bool print_value(const json_t *value, FILE *stream) {
  // With all 17 digits 0.1 would be 0.10000000000000001, so 15 are tried first.
  char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
  json_t *read_back = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
  if (!json_equal(read_back, value)) {
    free(text);
    text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(17));
  }
  json_decref(read_back);
  if (!text)
    return false;
  fputs(text, stream);
  free(text);
  return true;
}

bool print_summary(json_t *summary) {
  bool printed = print_value(summary, stdout) || complain("out of memory");
  if (printed)
    putchar('\n');
  json_decref(summary);
  return printed;
}
