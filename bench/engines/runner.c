// Reads a scene from standard input, times one engine on it, and writes the result to standard output.
#include "engines/engine.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double bench_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

static double peak_bytes(void) {
  // On Linux, getrusage would count what the parent held before the exec.
  FILE *status = fopen("/proc/self/status", "r");
  if (status) {
    char line[256];
    double kibibytes = 0;
    while (fgets(line, sizeof line, status))
      if (strncmp(line, "VmHWM:", 6) == 0)
        kibibytes = strtod(line + 6, NULL);
    fclose(status);
    return 1024 * kibibytes;
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return 1024.0 * usage.ru_maxrss;
#endif
}

// FNV-1a.
static uint64_t digest(const void *data, size_t size) {
  const unsigned char *bytes = data;
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ bytes[i]) * 0x100000001b3;
  return hash;
}

// An engine that a scene has overwhelmed could take hours, so a run stops when its time is up.
static bench_result time_steps(engine *e, int steps) {
  bench_result result = {.threads = 1};
  double budget = fmax(20, 2 * steps * BENCH_DT);
  for (; result.steps < steps && result.step < budget; result.steps++) {
    double start = bench_clock();
    engine_step(e);
    double seconds = bench_clock() - start;
    result.step += seconds;
    result.worst_step = fmax(result.worst_step, seconds);
    bench_stages stages = engine_stages(e);
    result.stages.broad_phase += stages.broad_phase;
    result.stages.narrow_phase += stages.narrow_phase;
    result.stages.solver += stages.solver;
  }
  result.step /= result.steps;
  result.stages.broad_phase /= result.steps;
  result.stages.narrow_phase /= result.steps;
  result.stages.solver /= result.steps;
  return result;
}

// Keeps standard output for the result alone: some builds of Chipmunk print a banner there.
static FILE *take_output(void) {
  FILE *output = fdopen(dup(STDOUT_FILENO), "wb");
  if (!output || !freopen("/dev/null", "w", stdout))
    bench_fail("cannot set standard output aside");
  return output;
}

int main(void) {
  FILE *output = take_output();
  bench_scene scene = bench_scene_read(stdin);
  engine *e = engine_load(&scene);
  for (int i = 0; i < scene.settings.warm_up; i++)
    engine_step(e);
  bench_result result = time_steps(e, scene.settings.steps);
  result.peak_bytes = peak_bytes();

  lam_pose *poses = bench_allocate(scene.body_count, sizeof *poses);
  for (int i = 0; i < scene.body_count; i++)
    poses[i] = engine_pose(e, i);
  result.hash = digest(poses, scene.body_count * sizeof *poses);
  engine_describe(e, &result);
  bench_write(output, &result, 1, sizeof result);
  bench_write(output, poses, scene.body_count, sizeof *poses);

  fclose(output);
  free(poses);
  engine_destroy(e);
  bench_scene_free(&scene);
  return 0;
}
