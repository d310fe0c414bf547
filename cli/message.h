// Exit statuses, and what the program says on standard error.
#ifndef LAM_CLI_MESSAGE_H
#define LAM_CLI_MESSAGE_H

#include <stdbool.h>

typedef enum exit_status {
  STATUS_DONE = 0,
  STATUS_FAILED = 1, // Bad input, or a job that could not be done.
  STATUS_WRONG_CALL = 2
} exit_status;

// Prints one line, after the program's name. Returns false, for its caller to return.
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

#endif
