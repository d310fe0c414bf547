// Prints the results as a table or as JSON.
#include "driver/report.h"
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <string.h>

static double staged_seconds(const bench_result *r) {
  return r->stages.broad_phase + r->stages.narrow_phase + r->stages.solver;
}

static double other_seconds(const bench_result *r) { return fmax(0, r->step - staged_seconds(r)); }

// Lamina's time and memory in one race, over those in its baseline. Returns false if either was not run.
static bool find_ratios(const bench_race *races, int count, const bench_race *race, double *time, double *memory) {
  const bench_entry *entry = &race->entries[BENCH_LAMINA];
  for (int i = 0; i < count && race->recipe->baseline && entry->ran; i++)
    if (strcmp(races[i].recipe->name, race->recipe->baseline) == 0) {
      *time = entry->result.step / races[i].entries[BENCH_LAMINA].result.step;
      *memory = entry->result.peak_bytes / races[i].entries[BENCH_LAMINA].result.peak_bytes;
      return true;
    }
  return false;
}

void bench_print_heading(void) {
  puts("Times are milliseconds a step. Ratio is the time over Lamina's. Overlap is in percent.\n");
  printf("  %-9s %8s %6s %7s %7s %7s %7s %8s %7s %7s %7s %6s  %s\n", "engine", "step", "ratio", "broad", "narrow",
         "solver", "other", "worst", "peak MB", "overlap", "deepest", "awake", "hash");
}

void bench_print_race(const bench_race *race) {
  const bench_entry *lamina = &race->entries[BENCH_LAMINA];
  printf("%s: %d bodies, %d steps", race->recipe->name, race->bodies, race->steps);
  if (race->pieces)
    printf(", %d convex pieces", race->pieces);
  if (lamina->ran)
    printf(", %d lanes", lamina->result.lanes);
  putchar('\n');
  for (int i = 0; i < BENCH_ENGINES; i++) {
    const bench_entry *entry = &race->entries[i];
    const bench_result *r = &entry->result;
    if (!entry->ran)
      continue;
    printf("  %-9s %8.3f ", bench_engines[i].name, 1e3 * r->step);
    if (lamina->ran)
      printf("%6.2f ", r->step / lamina->result.step);
    else
      printf("%6s ", "-");
    if (staged_seconds(r) > 0)
      printf("%7.3f %7.3f %7.3f %7.3f ", 1e3 * r->stages.broad_phase, 1e3 * r->stages.narrow_phase,
             1e3 * r->stages.solver, 1e3 * other_seconds(r));
    else
      printf("%7s %7s %7s %7s ", "-", "-", "-", "-");
    printf("%8.3f %7.1f %7.3f %7.2f %6d  %016" PRIx64, 1e3 * r->worst_step, 1e-6 * r->peak_bytes,
           100 * entry->residual.total, 100 * entry->residual.worst, r->awake_bodies, r->hash);
    if (entry->residual.joint_gap > 0)
      printf("  joint gap %.3g mm", 1e3 * entry->residual.joint_gap);
    if (r->ideal > 0)
      printf("  serial %.0f%%, at best %.1f times as fast on %d threads", 100 * r->serial / r->step, r->step / r->ideal,
             r->threads);
    if (bench_was_stopped(race, i))
      printf("  stopped after %d steps", r->steps);
    putchar('\n');
  }
  fflush(stdout);
}

void bench_print_ratios(const bench_race *races, int count) {
  double time, memory;
  for (const bench_race *race = races; race < races + count; race++)
    if (find_ratios(races, count, race, &time, &memory))
      printf("Lamina, %s over %s: time %.3g, memory %.3g\n", race->recipe->name, race->recipe->baseline, time, memory);
}

static json_t *entry_json(const bench_entry *entry) {
  const bench_result *r = &entry->result;
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, r->hash);
  json_t *stages = NULL;
  if (staged_seconds(r) > 0)
    stages = json_pack("{sf sf sf sf}", "broad_phase", 1e3 * r->stages.broad_phase, "narrow_phase",
                       1e3 * r->stages.narrow_phase, "solver", 1e3 * r->stages.solver, "other", 1e3 * other_seconds(r));
  return json_pack("{si sf sf so? sf sf sf sf si si so? so* so* ss}", "steps", r->steps, "step_ms", 1e3 * r->step,
                   "worst_step_ms", 1e3 * r->worst_step, "stages_ms", stages, "peak_mb", 1e-6 * r->peak_bytes,
                   "overlap", entry->residual.total, "deepest_overlap", entry->residual.worst, "joint_gap",
                   entry->residual.joint_gap, "awake_bodies", r->awake_bodies, "threads", r->threads, "lanes",
                   r->lanes ? json_integer(r->lanes) : NULL, "serial_ms",
                   r->ideal > 0 ? json_real(1e3 * r->serial) : NULL, "ideal_ms",
                   r->ideal > 0 ? json_real(1e3 * r->ideal) : NULL, "hash", hash);
}

void bench_print_json(const bench_race *races, int count, const bench_options *options) {
  json_t *scenes = json_array();
  for (const bench_race *race = races; race < races + count; race++) {
    json_t *engines = json_object();
    for (int i = 0; i < BENCH_ENGINES; i++)
      if (race->entries[i].ran)
        json_object_set_new(engines, bench_engines[i].name, entry_json(&race->entries[i]));
    json_t *baseline = NULL;
    double time, memory;
    if (find_ratios(races, count, race, &time, &memory))
      baseline = json_pack("{ss sf sf}", "name", race->recipe->baseline, "time_ratio", time, "memory_ratio", memory);
    json_array_append_new(scenes,
                          json_pack("{ss si si so* so so*}", "name", race->recipe->name, "bodies", race->bodies,
                                    "steps", race->steps, "pieces", race->pieces ? json_integer(race->pieces) : NULL,
                                    "engines", engines, "baseline", baseline));
  }
  json_t *root = json_pack("{si so}", "rounds", options->rounds, "scenes", scenes);
  if (!root || json_dumpf(root, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) != 0)
    bench_fail("cannot write the JSON");
  putchar('\n');
  json_decref(root);
}
