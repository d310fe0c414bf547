// From decimal text to a double.
#include "geometry/decimal.h"

#include <stdbool.h>
#include <stdint.h>

enum {
  EXACT_POWER = 22,      // The greatest power of ten that a double holds.
  USEFUL_POWER = 400,    // Past this, every number is zero or infinite.
  HUGE_POWER = 100000000 // More than any text has digits to make up for.
};

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_sign(char c) { return c == '+' || c == '-'; }

static double scale_by_ten(double value, int power) {
  static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                                 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  int left = power < 0 ? -power : power;
  for (left = left < USEFUL_POWER ? left : USEFUL_POWER; left > 0; left -= EXACT_POWER) {
    double factor = powers[left < EXACT_POWER ? left : EXACT_POWER];
    value = power < 0 ? value / factor : value * factor;
  }
  return value;
}

static const char *read_exponent(const char *text, int *power) {
  if (*text != 'e' && *text != 'E')
    return text;
  const char *cursor = text + 1 + is_sign(text[1]);
  if (!is_digit(*cursor))
    return text;
  int exponent = 0;
  for (; is_digit(*cursor); cursor++)
    if (exponent < HUGE_POWER)
      exponent = 10 * exponent + (*cursor - '0');
  *power += text[1] == '-' ? -exponent : exponent;
  return cursor;
}

const char *lam_read_decimal(const char *text, double *value) {
  const char *cursor = text + is_sign(*text);
  if (!is_digit(cursor[*cursor == '.']))
    return text;
  uint64_t digits = 0;
  int power = 0;
  for (bool fraction = false; is_digit(*cursor) || (*cursor == '.' && !fraction); cursor++) {
    if (*cursor == '.') {
      fraction = true;
    } else if (digits < UINT64_MAX / 10) {
      digits = 10 * digits + (uint64_t)(*cursor - '0');
      power -= fraction;
    } else {
      power += !fraction;
    }
  }
  cursor = read_exponent(cursor, &power);
  // Padding with zeros must not change a number, or edges that were meant to meet would not.
  for (; digits > 0 && digits % 10 == 0 && power < 0; digits /= 10)
    power++;
  *value = scale_by_ten(*text == '-' ? -(double)digits : (double)digits, power);
  return cursor;
}
