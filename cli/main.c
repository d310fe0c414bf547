// The lamina program: chooses a command.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "command.h"

static const command *const commands[] = {
    &run_command, &overlap_command, &shape_command, &drop_command, &separate_command, &nest_command, NULL};

static void print_help(FILE *stream) {
  fputs("Usage: lamina COMMAND [ARGUMENTS]\n\nSimulates 2D rigid bodies of any outline.\n\nCommands:\n", stream);
  for (int i = 0; commands[i]; i++)
    fprintf(stream, "  %-11s %s\n", commands[i]->name, commands[i]->summary);
  fputs("\nOptions:\n"
        "  -h, --help  Show this help; after a command, show that command's\n"
        "  --version   Show the version\n\n"
        "The exit status is 0 for success, 1 for bad input or a job not done, and 2 for a wrong call.\n",
        stream);
}

static exit_status dispatch(int count, char **arguments) {
  if (count < 1) {
    print_help(stderr);
    return STATUS_WRONG_CALL;
  }
  const char *word = arguments[0];
  if (strcmp(word, "--version") == 0) {
    puts("lamina " LAM_VERSION);
    return STATUS_DONE;
  }
  bool help = strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
  for (int i = 0; commands[i]; i++) {
    if (strcmp(word, commands[i]->name) == 0)
      return command_main(commands[i], count - 1, arguments + 1);
    if (help && count > 1 && strcmp(arguments[1], commands[i]->name) == 0)
      return command_main(commands[i], 1, (char *[]){"--help"});
  }
  if (help) {
    print_help(stdout);
    return STATUS_DONE;
  }
  complain("unknown %s \"%s\"; try \"lamina --help\"", word[0] == '-' ? "option" : "command", word);
  return STATUS_WRONG_CALL;
}

int main(int count, char **arguments) {
  exit_status status = dispatch(count - 1, arguments + 1);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    complain("standard output: cannot write: %s", strerror(errno));
    return STATUS_FAILED;
  }
  return (int)status;
}
