// The benchmark's command line.
#include "driver/report.h"
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

typedef struct request {
  bench_options options;
  bool json;
  const char *chart;
} request;

static void print_usage(void) {
  puts("Usage: lamina_bench [OPTION...] [SCENE...]\n\n"
       "  --engine NAME  Run only this engine; may be repeated\n"
       "  --threads N    For Lamina and Box2D 3 (default 1)\n"
       "  --lanes N      Lamina's widest SIMD: 4, or 8 (default)\n"
       "  --substeps N   For Box2D 3 (default 4, as its manual advises)\n"
       "  --rounds N     The engines take turns, and each one's best round counts (default 3)\n"
       "  --steps N      Timed steps, in place of each scene's own number\n"
       "  --amdahl       Run the work of Lamina's threads in turn, and report its serial share\n"
       "  --json         Print JSON in place of the table\n"
       "  --chart FILE   Also write an SVG bar chart\n");
  printf("Engines:");
  for (int i = 0; i < BENCH_ENGINES; i++)
    printf(" %s%s", bench_engines[i].name, bench_engines[i].program ? "" : " (not found)");
  printf("\nScenes:");
  for (int i = 0; i < bench_recipe_count; i++)
    printf(" %s", bench_recipes[i].name);
  putchar('\n');
}

static int parse_count(const char *option, const char *text, int most) {
  char *end;
  long value = strtol(text, &end, 10);
  if (*end || value < 1 || value > most)
    bench_fail("%s takes a whole number from 1 to %d, not '%s'", option, most, text);
  return (int)value;
}

static int find_engine(const char *name) {
  for (int i = 0; i < BENCH_ENGINES; i++)
    if (bench_engines[i].program && strcmp(bench_engines[i].name, name) == 0)
      return i;
  bench_fail("this build has no engine '%s'; --help lists them", name);
}

static int find_recipe(const char *name) {
  for (int i = 0; i < bench_recipe_count; i++)
    if (strcmp(bench_recipes[i].name, name) == 0)
      return i;
  bench_fail("there is no scene '%s'; --help lists them", name);
}

// Leaves optind at the first scene name.
static request parse_options(int argc, char **argv) {
  static const struct option known[] = {{"engine", required_argument, NULL, 'e'},
                                        {"threads", required_argument, NULL, 't'},
                                        {"lanes", required_argument, NULL, 'l'},
                                        {"rounds", required_argument, NULL, 'r'},
                                        {"steps", required_argument, NULL, 's'},
                                        {"chart", required_argument, NULL, 'c'},
                                        {"amdahl", no_argument, NULL, 'a'},
                                        {"json", no_argument, NULL, 'j'},
                                        {"help", no_argument, NULL, 'h'},
                                        {"substeps", required_argument, NULL, 'u'},
                                        {0}};
  request r = {.options = {.threads = 1, .lanes = 8, .substeps = 4, .rounds = 3}};
  bool engines_chosen = false;
  for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;)
    switch (option) {
    case 'e':
      r.options.engines[find_engine(optarg)] = engines_chosen = true;
      break;
    case 't':
      r.options.threads = parse_count("--threads", optarg, LAM_MAX_THREADS);
      break;
    case 'l':
      r.options.lanes = parse_count("--lanes", optarg, 8);
      break;
    case 'u':
      r.options.substeps = parse_count("--substeps", optarg, 1000);
      break;
    case 'r':
      r.options.rounds = parse_count("--rounds", optarg, 1000);
      break;
    case 's':
      r.options.steps = parse_count("--steps", optarg, 1000000);
      break;
    case 'c':
      r.chart = optarg;
      break;
    case 'a':
      r.options.amdahl = true;
      break;
    case 'j':
      r.json = true;
      break;
    case 'h':
      print_usage();
      exit(0);
    default:
      bench_fail("--help lists the options");
    }
  if (r.options.lanes != 4 && r.options.lanes != 8)
    bench_fail("--lanes takes 4 or 8");
  if (r.options.amdahl && r.options.threads == 1)
    bench_fail("--amdahl needs --threads above 1");
  for (int i = 0; i < BENCH_ENGINES && !engines_chosen; i++)
    r.options.engines[i] = bench_engines[i].program != NULL;
  return r;
}

static FILE *open_chart(const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file)
    bench_fail("cannot write %s", path);
  return file;
}

int main(int argc, char **argv) {
  request r = parse_options(argc, argv);
  int count = optind < argc ? argc - optind : bench_recipe_count;
  bench_race *races = bench_allocate(count, sizeof *races);
  // Names and the chart's path are checked before the first long run.
  for (int i = 0; i < count; i++)
    races[i].recipe = &bench_recipes[optind < argc ? find_recipe(argv[optind + i]) : i];
  if (r.chart)
    fclose(open_chart(r.chart, "a"));

  if (!r.json)
    bench_print_heading();
  for (int i = 0; i < count; i++) {
    races[i] = bench_run_race(races[i].recipe, &r.options);
    if (!r.json)
      bench_print_race(&races[i]);
  }
  if (r.json)
    bench_print_json(races, count, &r.options);
  else
    bench_print_ratios(races, count);
  if (r.chart) {
    FILE *chart = open_chart(r.chart, "w");
    bench_write_chart(chart, races, count);
    if (fclose(chart) != 0)
      bench_fail("cannot write %s", r.chart);
  }
  free(races);
  return 0;
}
