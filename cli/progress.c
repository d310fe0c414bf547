// Draws and clears the progress line.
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

progress progress_start(int total, const char *unit) {
  double now = clock_seconds();
  return (progress){total, unit, now, on_terminal() ? now + REDRAW_SECONDS : INFINITY};
}

// Draws the bar, if it is time to.
static bool draw(progress *bar, double fraction) {
  static const char cells[] = "########################";
  enum { WIDTH = sizeof cells - 1 };
  double now = clock_seconds();
  if (now < bar->next_drawing)
    return false;
  bar->next_drawing = now + REDRAW_SECONDS;
  shown = 1;
  fprintf(stderr, WIPE "[%-*.*s] ", WIDTH, (int)(fraction * WIDTH), cells);
  return true;
}

void progress_update(progress *bar, int done) {
  double fraction = done ? (double)done / bar->total : 0;
  if (done && draw(bar, fraction))
    fprintf(stderr, "%s %d of %d, %.0f s left", bar->unit, done, bar->total,
            ceil((clock_seconds() - bar->start) * (1 / fraction - 1)));
}

void progress_share(progress *bar, double fraction, const char *words) {
  if (draw(bar, fraction))
    fprintf(stderr, "%.1f%% %s, %.0f s", floor(1000 * fraction) / 10, words, clock_seconds() - bar->start);
}

void progress_fill(progress *bar, double seconds, double fill) {
  double taken = fmin(clock_seconds() - bar->start, seconds);
  if (draw(bar, taken / seconds))
    fprintf(stderr, "fill %.1f%%, %.0f s left; Ctrl-C writes it now", 100 * fill, ceil(seconds - taken));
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
