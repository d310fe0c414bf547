// Reading numbers with no regard to the locale, and with the same bits on every platform.
#ifndef LAM_GEOMETRY_DECIMAL_H
#define LAM_GEOMETRY_DECIMAL_H

// Reads the longest number of SVG's grammar at `text` and returns its end, which is `text` if there is none. The value
// is correctly rounded for up to 15 digits and 22 places, and otherwise nearly so. It is infinite if it overflows.
const char *lam_read_decimal(const char *text, double *value);

#endif
