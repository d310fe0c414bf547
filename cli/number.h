// Numbers as text. The program never calls setlocale, so the decimal point is always a full stop.
#ifndef LAM_CLI_NUMBER_H
#define LAM_CLI_NUMBER_H

typedef struct numeral {
  char text[32];
} numeral;

// Reads back as exactly the same double, and is short where a short form does that.
numeral number_text(double number);

#endif
