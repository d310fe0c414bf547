// Prints a double so that it reads back the same.
#include "number.h"

#include <stdio.h>
#include <stdlib.h>

numeral number_text(double number) {
  numeral result;
  snprintf(result.text, sizeof result.text, "%.15g", number);
  if (strtod(result.text, NULL) != number)
    snprintf(result.text, sizeof result.text, "%.17g", number);
  return result;
}
