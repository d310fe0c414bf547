// Parses a command's arguments, and prints its help.
#include "command.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_option(const option *entry) {
  char form[64];
  snprintf(form, sizeof form, "%s %s", entry->name, entry->value ? entry->value : "");
  printf("  %-18s %s\n", form, entry->help);
}

static void print_help(const command *chosen) {
  printf("Usage: lamina %s", chosen->name);
  for (int i = 0; i < MAX_OPERANDS && chosen->operands[i]; i++)
    printf(" %s", chosen->operands[i]);
  if (chosen->list)
    printf(" %s", chosen->list);
  printf(" [OPTIONS]\n\n%s\n\nOptions:\n", chosen->summary);
  for (int i = 0; i < MAX_OPTIONS && chosen->options[i].name; i++)
    print_option(&chosen->options[i]);
  print_option(&(option){"-h, --help", NULL, "Show this help"});
  printf("\nExample:\n  lamina %s %s\n", chosen->name, chosen->example);
}

static int find_option(const command *chosen, const char *name, size_t length) {
  for (int i = 0; i < MAX_OPTIONS && chosen->options[i].name; i++)
    if (strlen(chosen->options[i].name) == length && strncmp(chosen->options[i].name, name, length) == 0)
      return i;
  return -1;
}

// `next` is NULL after the last argument. Returns how many arguments the option took, or 0 after a complaint.
static int take_option(call *given, const char *argument, const char *next) {
  size_t length = strcspn(argument, "=");
  int index = find_option(given->command, argument, length);
  if (index < 0)
    return complain("unknown option %.*s; try \"lamina %s --help\"", (int)length, argument, given->command->name);
  const option *entry = &given->command->options[index];
  const char *attached = argument[length] ? argument + length + 1 : NULL;
  if (!entry->value) {
    given->values[index] = "";
    return attached ? complain("%s takes no value", entry->name) : 1;
  }
  // One dash may start a negative number, but two start the next option.
  const char *value = attached ? attached : next && strncmp(next, "--", 2) != 0 ? next : "";
  if (!*value)
    return complain("%s needs a value, as in %s %s", entry->name, entry->name, entry->value);
  given->values[index] = value;
  if (given->command->repeated && strcmp(given->command->repeated, entry->name) == 0)
    given->list[given->list_count++] = (char *)value;
  return attached ? 1 : 2;
}

static bool parse(call *given, int count, char **arguments) {
  const command *chosen = given->command;
  int operands = 0;
  bool options_ended = false;
  for (int i = 0, taken = 1; i < count; i += taken, taken = 1) {
    const char *argument = arguments[i];
    if (options_ended || argument[0] != '-' || !argument[1]) {
      if (operands < MAX_OPERANDS && chosen->operands[operands])
        given->operands[operands++] = argument;
      else if (chosen->list)
        given->list[given->list_count++] = arguments[i];
      else
        return complain("unexpected argument \"%s\"; try \"lamina %s --help\"", argument, chosen->name);
    } else if (strcmp(argument, "--") == 0) {
      options_ended = true;
    } else {
      taken = take_option(given, argument, i + 1 < count ? arguments[i + 1] : NULL);
      if (taken == 0)
        return false;
    }
  }
  if (operands < MAX_OPERANDS && chosen->operands[operands])
    return complain("%s is missing; try \"lamina %s --help\"", chosen->operands[operands], chosen->name);
  return true;
}

exit_status command_main(const command *chosen, int count, char **arguments) {
  for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
    if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
      print_help(chosen);
      return STATUS_DONE;
    }
  }
  // The list is gathered over the arguments that have been read.
  call given = {.command = chosen, .list = arguments};
  return parse(&given, count, arguments) ? chosen->perform(&given) : STATUS_WRONG_CALL;
}

bool call_refuse(const call *given, int index, const char *wanted) {
  return complain("%s takes %s, not \"%s\"", given->command->options[index].name, wanted, given->values[index]);
}

bool call_integer(const call *given, int index, int low, int high, int *result) {
  const char *text = given->values[index];
  if (!text)
    return true;
  char *end;
  long long number = strtoll(text, &end, 10);
  if (*end || number < low || number > high) {
    char wanted[64];
    snprintf(wanted, sizeof wanted, "a whole number from %d to %d", low, high);
    return call_refuse(given, index, wanted);
  }
  *result = (int)number;
  return true;
}

bool call_between(const call *given, int index, double low, double high, double *result) {
  const char *text = given->values[index];
  if (!text)
    return true;
  char *end;
  double number = strtod(text, &end);
  if (*end || !(number >= low && number <= high)) {
    char wanted[96];
    snprintf(wanted, sizeof wanted, "a number from %g to %g, with a full stop for decimals", low, high);
    return call_refuse(given, index, wanted);
  }
  *result = number;
  return true;
}

bool call_pose(const call *given, int index, lam_pose *result) {
  const char *text = given->values[index];
  if (!text)
    return true;
  // All three are required: with the angle optional, "1,5" could as well be meant as one and a half.
  double numbers[3];
  for (int i = 0; i < 3; i++) {
    char *end;
    numbers[i] = strtod(text, &end);
    if (end == text || !isfinite(numbers[i]) || *end != (i < 2 ? ',' : '\0'))
      return call_refuse(given, index, "three numbers, X,Y,ANGLE");
    text = end + 1;
  }
  *result = (lam_pose){{numbers[0], numbers[1]}, numbers[2]};
  return true;
}
