// Draws the results as an SVG bar chart.
//
// One group of bars a scene. Times differ too much between scenes for one axis, so each group has its own scale.
#include "driver/report.h"
#include <math.h>

enum { WIDTH = 720, LEFT = 110, LONGEST_BAR = 520, ROW = 15, GAP = 12, TOP = 62 };

static const char *const colours[BENCH_ENGINES] = {"#d55e00", "#0072b2", "#56b4e9", "#999999"};

static int count_bars(const bench_race *race) {
  int bars = 0;
  for (int i = 0; i < BENCH_ENGINES; i++)
    bars += race->entries[i].ran && !race->recipe->lamina_only;
  return bars;
}

static void write_bar(FILE *file, int engine, int x, int y, double length, const char *label) {
  fprintf(file, "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>", x, y, length, ROW - 2, colours[engine]);
  fprintf(file, "<text x='%.1f' y='%d'>%s</text>\n", x + length + 5, y + ROW - 4, label);
}

static void write_legend(FILE *file, const bench_race *races, int count) {
  int x = LEFT;
  for (int engine = 0; engine < BENCH_ENGINES; engine++) {
    bool ran = false;
    for (int i = 0; i < count; i++)
      ran |= races[i].entries[engine].ran;
    if (ran) {
      write_bar(file, engine, x, 32, ROW - 2, bench_engines[engine].title);
      x += 110;
    }
  }
}

static void write_group(FILE *file, const bench_race *race, int y) {
  double slowest = 0;
  for (int i = 0; i < BENCH_ENGINES; i++)
    slowest = fmax(slowest, race->entries[i].result.step);
  fprintf(file, "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", LEFT - 8, y + count_bars(race) * ROW / 2 + 3,
          race->recipe->name);
  for (int i = 0; i < BENCH_ENGINES; i++)
    if (race->entries[i].ran) {
      double seconds = race->entries[i].result.step;
      char label[32];
      snprintf(label, sizeof label, "%.2f ms%s", 1e3 * seconds, bench_was_stopped(race, i) ? "*" : "");
      write_bar(file, i, LEFT, y, LONGEST_BAR * seconds / slowest, label);
      y += ROW;
    }
}

static int group_height(const bench_race *race) { return count_bars(race) ? count_bars(race) * ROW + GAP : 0; }

void bench_write_chart(FILE *file, const bench_race *races, int count) {
  int height = TOP;
  for (int i = 0; i < count; i++)
    height += group_height(&races[i]);
  fprintf(file,
          "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>\n"
          "<rect width='100%%' height='100%%' fill='white'/>\n"
          "<text x='%d' y='20' font-size='14'>Time a step. Each scene has its own scale. * marks a run that was "
          "stopped early.</text>\n",
          WIDTH, height, LEFT);
  write_legend(file, races, count);
  for (int i = 0, y = TOP; i < count; y += group_height(&races[i++]))
    if (count_bars(&races[i]))
      write_group(file, &races[i], y);
  fputs("</svg>\n", file);
}
