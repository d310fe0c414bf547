#include "progress.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "meter.h"

#define REDRAW_SECONDS 0.1
#define WIPE "\r\033[K"

static volatile sig_atomic_t shown;

static bool on_terminal(void) {
  const char *kind = getenv("TERM");
  return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
}

progress progress_start(int total) {
  double now = clock_seconds();
  return (progress){total, now, on_terminal() ? now + REDRAW_SECONDS : INFINITY};
}

void progress_update(progress *bar, int done) {
  static const char cells[] = "########################";
  enum { WIDTH = sizeof cells - 1 };
  double now = clock_seconds();
  if (now < bar->next_drawing || done == 0)
    return;
  bar->next_drawing = now + REDRAW_SECONDS;
  double fraction = (double)done / bar->total;
  shown = 1;
  fprintf(stderr, WIPE "[%-*.*s] step %d of %d, %.0f s left", WIDTH, (int)(fraction * WIDTH), cells, done, bar->total,
          ceil((now - bar->start) * (1 / fraction - 1)));
}

void progress_say(const char *activity) {
  if (!on_terminal())
    return;
  shown = 1;
  fprintf(stderr, WIPE "%s", activity);
}

void progress_clear(void) {
  if (shown && write(STDERR_FILENO, WIPE, sizeof WIPE - 1) > 0)
    shown = 0;
}
