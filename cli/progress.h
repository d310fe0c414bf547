// One line of progress on standard error, drawn only if that is a terminal.
#ifndef LAM_CLI_PROGRESS_H
#define LAM_CLI_PROGRESS_H

typedef struct progress {
  int total;
  const char *unit; // What is counted.
  double start, next_drawing;
} progress;

progress progress_start(int total, const char *unit);
// Cheap enough to call at every step. A job that ends quickly shows nothing.
void progress_update(progress *bar, int done);
// For work whose end cannot be foreseen. Shows `fraction` as a percentage, followed by `words`.
void progress_share(progress *bar, double fraction, const char *words);
// For a search that lasts so many seconds.
void progress_fill(progress *bar, double seconds, double fill);
// For work that cannot be counted.
void progress_say(const char *activity);
// Wipes the line. Safe in a signal handler.
void progress_clear(void);

#endif
