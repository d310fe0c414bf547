// Files that are replaced whole or not at all.
//
// Text goes to a temporary file beside the target, which takes the target's name at the end, and is removed if the
// program fails or is interrupted. Devices, pipes and the program's own standard streams are written directly.
#ifndef LAM_CLI_OUTPUT_H
#define LAM_CLI_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

// Start it zeroed. Every call but the first accepts one that was never opened. Those that fail say why.
typedef struct output {
  const char *path; // As the user gave it.
  FILE *stream;
  bool is_standard_output;
  char target[PATH_MAX];    // With symbolic links followed; empty if written directly.
  char temporary[PATH_MAX]; // Empty unless it exists.
  volatile int further;     // Of a numbered output: how many temporary files follow the first.
  struct output *next;      // Among those with a temporary file.
} output;

bool output_open(output *file, const char *path);
// Whether a file's name has a place for a number, as in "f%04d.png".
bool output_is_numbered(const char *path);
// The path of one of those files. To be freed with g_free.
char *output_numbered_path(const char *pattern, int number);
// Opens the file numbered 0 of such a series, which is put in place or discarded as one.
bool output_open_series(output *file, const char *pattern);
// Moves the stream on to the next number.
bool output_advance(output *file);
// Whether finishing it would replace the file at `path`, which need not exist yet.
bool output_replaces(const output *file, const char *path);
// Refuses to replace a file that the caller has found to be an input. `what` says what that is.
bool output_spare(const output *file, bool is_input, const char *what);
// Whether everything so far was written.
bool output_check(const output *file);
// Puts the files in place, only once every one of them is safely written.
bool output_finish(output *files, int count);
// Discards what was not finished. Must be called for every output that was opened.
void output_close(output *file);

#endif
