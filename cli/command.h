// Commands, described by tables from which both their parsing and their help follow.
#ifndef LAM_CLI_COMMAND_H
#define LAM_CLI_COMMAND_H

#include "lamina/base.h"
#include "message.h"

enum { MAX_OPERANDS = 2, MAX_OPTIONS = 20 };

typedef struct option {
  const char *name;  // With its dashes.
  const char *value; // What help calls its value; NULL for a flag.
  const char *help;
} option;

// A command as it was called.
typedef struct call {
  const struct command *command;
  const char *operands[MAX_OPERANDS];
  char **list; // The operands of a command that takes any number, or the values of its repeated option.
  int list_count;
  const char *values[MAX_OPTIONS]; // In the order of the command's options: NULL if absent, empty for a flag.
} call;

typedef struct command {
  const char *name;
  const char *summary;
  const char *operands[MAX_OPERANDS]; // Their names. Each one is required.
  const char *list;                   // What help calls any number of further operands; NULL if there can be none.
  const char *repeated;               // The option that may be given many times, in a command with no `list`; or NULL.
  option options[MAX_OPTIONS];
  const char *example;
  exit_status (*perform)(const call *given);
} command;

extern const command run_command, overlap_command, shape_command, drop_command, separate_command, nest_command;

// Performs a command with the arguments that follow its name, or prints its help.
exit_status command_main(const command *chosen, int count, char **arguments);

// These leave the result alone if the option is absent. For a bad value they complain and return false.
bool call_integer(const call *given, int index, int low, int high, int *result);
bool call_between(const call *given, int index, double low, double high, double *result);
bool call_pose(const call *given, int index, lam_pose *result);
// Complains that an option's value is not what was `wanted`, and returns false.
bool call_refuse(const call *given, int index, const char *wanted);

#endif
