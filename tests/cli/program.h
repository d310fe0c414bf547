// Running the program from a shell, in a scratch folder that is made afresh for each test.
#ifndef LAM_TESTS_CLI_PROGRAM_H
#define LAM_TESTS_CLI_PROGRAM_H

#include "support/check.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define program_test(function) cmocka_unit_test_setup_teardown(function, enter_scratch_folder, remove_scratch_folder)
#define assert_contains(text, part)                                                                                    \
  do {                                                                                                                 \
    if (!strstr(text, part))                                                                                           \
      fail_msg("\"%s\" is not in:\n%s", part, text);                                                                   \
  } while (0)

typedef struct outcome {
  int status;
  char out[8192], err[2048];
} outcome;

static inline void write_file(const char *path, const char *text) {
  FILE *stream = fopen(path, "w");
  assert_non_null(stream);
  fputs(text, stream);
  assert_int_equal(fclose(stream), 0);
}

static inline void read_file(const char *path, char *text, size_t capacity) {
  FILE *stream = fopen(path, "r");
  assert_non_null(stream);
  text[fread(text, 1, capacity - 1, stream)] = '\0';
  fclose(stream);
}

// In the script, `lamina` is the program and $SCENES is the project's folder of scenes.
static inline outcome shell(const char *script) {
  char line[1024];
  snprintf(line, sizeof line, "lamina() { \"$LAMINA\" \"$@\"; }; (%s) >../out 2>../err", script);
  int status = system(line);
  outcome result = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1};
  read_file("../out", result.out, sizeof result.out);
  read_file("../err", result.err, sizeof result.err);
  return result;
}

// For a script that must succeed with no complaint.
static inline outcome expect_success(const char *script) {
  outcome result = shell(script);
  assert_string_equal(result.err, "");
  assert_int_equal(result.status, 0);
  return result;
}

// The same, for one that prints one object. The result is to be released.
static inline json_t *shell_json(const char *script) {
  outcome result = expect_success(script);
  json_t *object = json_loads(result.out, 0, NULL);
  assert_true(json_is_object(object));
  return object;
}

static inline double number_in(const json_t *object, const char *key) {
  assert_true(json_is_number(json_object_get(object, key)));
  return json_number_value(json_object_get(object, key));
}

static inline void expect_complaint(const char *script, int status, const char *part) {
  outcome result = shell(script);
  assert_contains(result.err, part);
  assert_int_equal(result.status, status);
  assert_string_equal(result.out, "");
  assert_string_equal(strchr(result.err, '\n'), "\n");
}

// The folder holds drop.json: a tilted crate, just above a floor.
static inline int enter_scratch_folder(void **state) {
  (void)state;
  char folder[] = "/tmp/lamina-test-XXXXXX";
  if (!mkdtemp(folder) || setenv("SCRATCH", folder, 1) || setenv("LAMINA", LAMINA_PROGRAM, 1) ||
      setenv("SCENES", LAMINA_SOURCE_DIR "/scenes", 1) || chdir(folder) || system("mkdir work") || chdir("work"))
    return -1;
  write_file("drop.json", "{\"steps\": 25, \"bodies\": ["
                          "{\"shape\": {\"box\": [9, 1]}, \"type\": \"static\"},"
                          "{\"shape\": {\"box\": [1, 1]}, \"position\": [0.1, 1.3], \"angle\": 0.3}]}");
  return 0;
}

static inline int remove_scratch_folder(void **state) {
  (void)state;
  return chdir("/") || system("rm -r \"$SCRATCH\"");
}

#endif
