// Sums the cost of each step, and prints a run's summary.
#include "meter.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "json.h"

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double peak_bytes(void) {
  // Linux's getrusage includes the memory of the process that started this one, so its own record comes first.
  static const char label[] = "VmHWM:";
  double kibibytes = 0;
  FILE *status = fopen("/proc/self/status", "r");
  if (status) {
    for (char line[256]; fgets(line, sizeof line, status);)
      if (strncmp(line, label, sizeof label - 1) == 0)
        kibibytes = strtod(line + sizeof label - 1, NULL);
    fclose(status);
  }
  struct rusage usage;
  if (kibibytes > 0 || getrusage(RUSAGE_SELF, &usage) != 0)
    return 1024 * kibibytes;
#ifdef __APPLE__
  return (double)usage.ru_maxrss;
#else
  return 1024 * (double)usage.ru_maxrss;
#endif
}

lam_status meter_step(meter *sums, lam_world *world, double dt) {
  double start = clock_seconds();
  lam_status status = lam_world_step(world, dt);
  double seconds = clock_seconds() - start;
  lam_stats stats = lam_world_stats(world);
  sums->steps++;
  sums->seconds += seconds;
  sums->worst_seconds = fmax(sums->worst_seconds, seconds);
  sums->broad_phase_seconds += stats.broad_phase_seconds;
  sums->narrow_phase_seconds += stats.narrow_phase_seconds;
  sums->solver_seconds += stats.solver_seconds;
  sums->other_seconds += stats.other_seconds;
  sums->pairs += stats.pairs;
  sums->patches += stats.patches;
  sums->probes += stats.probes;
  return status;
}

static double mean(const meter *sums, double sum) { return sums->steps ? sum / sums->steps : 0; }

static double mean_ms(const meter *sums, double seconds) { return 1000 * mean(sums, seconds); }

void meter_print(const meter *sums, const lam_world *world, double dt, FILE *stream) {
  lam_stats last = lam_world_stats(world);
  fprintf(stream, "steps     %d (%g s simulated, in %.3f s)\n", sums->steps, sums->steps * dt, sums->seconds);
  fprintf(stream, "bodies    %d (%d awake and %d buried at the end)\n", last.bodies, last.awake_bodies, last.buried);
  fprintf(stream, "a step    %.3f ms (worst %.3f): broad phase %.3f, narrow phase %.3f, solver %.3f, other %.3f\n",
          mean_ms(sums, sums->seconds), 1000 * sums->worst_seconds, mean_ms(sums, sums->broad_phase_seconds),
          mean_ms(sums, sums->narrow_phase_seconds), mean_ms(sums, sums->solver_seconds),
          mean_ms(sums, sums->other_seconds));
  fprintf(stream, "contacts  %.1f pairs, %.1f patches and %.1f probes a step\n", mean(sums, sums->pairs),
          mean(sums, sums->patches), mean(sums, sums->probes));
  fprintf(stream, "memory    %.1f MB in the world, %.1f MB at the process's peak\n", (double)last.bytes / 1e6,
          peak_bytes() / 1e6);
  fprintf(stream, "hash      %016" PRIx64 "\n", lam_world_hash(world));
}

bool meter_print_json(const meter *sums, const lam_world *world, double dt) {
  lam_stats last = lam_world_stats(world);
  json_t *stages = json_pack("{so so so so}", "broad_phase", number_value(mean_ms(sums, sums->broad_phase_seconds)),
                             "narrow_phase", number_value(mean_ms(sums, sums->narrow_phase_seconds)), "solver",
                             number_value(mean_ms(sums, sums->solver_seconds)), "other",
                             number_value(mean_ms(sums, sums->other_seconds)));
  return print_summary(json_pack(
      "{si so so si si si si so so so so so so so so}", "steps", sums->steps, "time", number_value(sums->steps * dt),
      "hash", json_sprintf("%016" PRIx64, lam_world_hash(world)), "bodies", last.bodies, "awake", last.awake_bodies,
      "buried", last.buried, "lanes", last.lanes, "ms_per_step", number_value(mean_ms(sums, sums->seconds)), "worst_ms",
      number_value(1000 * sums->worst_seconds), "stage_ms", stages, "pairs", number_value(mean(sums, sums->pairs)),
      "patches", number_value(mean(sums, sums->patches)), "probes", number_value(mean(sums, sums->probes)),
      "world_bytes", number_value((double)last.bytes), "peak_bytes", number_value(peak_bytes())));
}
