// lamina run: simulates a scene.
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "film.h"
#include "meter.h"
#include "output.h"
#include "progress.h"
#include "trace.h"

enum { STEPS, THREADS, LANES, TRACE, EVERY, RENDER, FILM, SAVE = FILM + FILM_OPTION_COUNT, JSON };
enum { TRACE_FILE, PICTURE_FILE, SAVED_FILE, FILE_COUNT };

typedef struct job {
  const char *path;
  lam_world_def def;
  int steps; // Negative until it is known.
  int every;
  lam_scene *scene;
  output files[FILE_COUNT];
  film reel;
  meter sums;
} job;

static bool read_lanes(const call *given, int *lanes) {
  const char *text = given->values[LANES];
  if (text && strcmp(text, "4") != 0 && strcmp(text, "8") != 0 && strcmp(text, "16") != 0)
    return call_refuse(given, LANES, "4, 8 or 16");
  return call_integer(given, LANES, 4, 16, lanes);
}

static bool read_options(job *run, const call *given) {
  return call_integer(given, STEPS, 0, INT_MAX, &run->steps) && call_integer(given, EVERY, 1, INT_MAX, &run->every) &&
         call_integer(given, THREADS, 1, LAM_MAX_THREADS, &run->def.threads) &&
         read_lanes(given, &run->def.max_lanes) && film_choose(&run->reel, given, RENDER, FILM, FILM_FORMATS);
}

static bool spare_scene(const job *run, const output *file) {
  return output_spare(file, output_replaces(file, run->path), "the scene");
}

static bool open_files(job *run, const call *given) {
  const char *paths[FILE_COUNT] = {
      [TRACE_FILE] = given->values[TRACE], [PICTURE_FILE] = given->values[RENDER], [SAVED_FILE] = given->values[SAVE]};
  for (int i = 0; i < FILE_COUNT; i++) {
    if (!paths[i])
      continue;
    if (!(i == PICTURE_FILE ? film_open(&run->reel, &run->files[i], paths[i]) : output_open(&run->files[i], paths[i])))
      return false;
    if (i != SAVED_FILE && !spare_scene(run, &run->files[i]))
      return false;
    for (int earlier = 0; earlier < i; earlier++)
      if (output_replaces(&run->files[earlier], paths[i]))
        return complain("%s: two outputs cannot share a file", paths[i]);
  }
  return true;
}

static bool load(job *run) {
  lam_error error;
  if (lam_scene_read(run->path, &run->def, &run->scene, &error) != LAM_OK)
    return complain("%s", error.message);
  if (lam_scene_notice(run->scene))
    complain("%s: %s", run->path, lam_scene_notice(run->scene));
  int first = lam_scene_first_step(run->scene), length = lam_scene_steps(run->scene);
  // A run that was resumed may be saved over the file that it came from.
  if (first == 0 && !spare_scene(run, &run->files[SAVED_FILE]))
    return false;
  for (const output *file = run->files; file < run->files + FILE_COUNT; file++)
    if (!output_spare(file, lam_scene_uses_file(run->scene, file->path), "the scene's art"))
      return false;
  if (run->steps < 0)
    run->steps = length ? length - first % length : 0;
  if (run->steps > INT_MAX - first)
    return complain("%s: %d more steps would pass the limit of %d in all", run->path, run->steps, INT_MAX);
  return !run->files[PICTURE_FILE].stream || film_start(&run->reel, run->scene, run->steps);
}

static bool record(job *run) {
  int step = run->sums.steps;
  const output *trace = &run->files[TRACE_FILE];
  if (trace->stream && step == 0)
    trace_write_header(trace->stream);
  int overall = lam_scene_first_step(run->scene) + step;
  if (trace->stream && (overall % run->every == 0 || step == 0 || step == run->steps))
    trace_write_step(trace->stream, run->scene, overall);
  return output_check(trace) && film_record(&run->reel, step);
}

static bool simulate(job *run) {
  lam_world *world = lam_scene_world(run->scene);
  FILE *trace = run->files[TRACE_FILE].stream;
  bool rows_on_screen = trace && isatty(fileno(trace));
  progress bar = progress_start(run->steps, "step");
  while (record(run)) {
    if (run->sums.steps == run->steps) {
      progress_clear();
      return true;
    }
    if (meter_step(&run->sums, world, lam_scene_dt(run->scene)) != LAM_OK)
      return complain("%s: step %d: %s", run->path, run->sums.steps, lam_world_error(world)->message);
    lam_scene_advance(run->scene);
    if (!rows_on_screen)
      progress_update(&bar, run->sums.steps);
  }
  return false;
}

static bool save(job *run) {
  const output *file = &run->files[SAVED_FILE];
  lam_error error;
  if (!file->stream ||
      lam_scene_save(run->scene, lam_scene_first_step(run->scene) + run->steps, file->stream, &error) == LAM_OK)
    return true;
  return output_check(file) && complain("%s: %s", file->path, error.message);
}

static bool summarise(const job *run, bool json) {
  const lam_world *world = lam_scene_world(run->scene);
  if (json)
    return meter_print_json(&run->sums, world, lam_scene_dt(run->scene));
  // Words for people must not end up in a trace or a picture that goes down a pipe.
  FILE *stream = stdout;
  for (int i = 0; i < FILE_COUNT; i++)
    if (run->files[i].is_standard_output)
      stream = stderr;
  meter_print(&run->sums, world, lam_scene_dt(run->scene), stream);
  for (int i = 0; i < FILE_COUNT; i++)
    if (run->files[i].target[0])
      fprintf(stream, "wrote     %s\n", run->files[i].path);
  return true;
}

static exit_status perform(const call *given) {
  job run = {.path = given->operands[0], .def = lam_world_defaults(), .steps = -1, .every = 1};
  run.def.clock = clock_seconds;
  if (!read_options(&run, given))
    return STATUS_WRONG_CALL;
  bool done = open_files(&run, given) && load(&run) && simulate(&run) && save(&run) &&
              film_write(&run.reel, &run.files[PICTURE_FILE]) && output_finish(run.files, FILE_COUNT) &&
              summarise(&run, given->values[JSON] != NULL);
  film_close(&run.reel);
  lam_scene_destroy(run.scene);
  for (int i = 0; i < FILE_COUNT; i++)
    output_close(&run.files[i]);
  return done ? STATUS_DONE : STATUS_FAILED;
}

const command run_command = {
    .name = "run",
    .summary = "Simulate a scene file, and say what that cost.",
    .operands = {"SCENE"},
    .options =
        {
            [STEPS] = {"--steps", "N", "Steps to take (default: as the scene says)"},
            [THREADS] = {"--threads", "N", "Threads to use (default 1); results do not depend on it"},
            [LANES] = {"--lanes", "N", "Widest SIMD to use: 4, 8 or 16 (default); results do not depend on it"},
            [TRACE] = {"--trace", "FILE", "Write the moving bodies' poses and velocities as CSV"},
            [EVERY] = {"--every", "N", "Trace only every Nth step, with the first and the last (default 1)"},
            [RENDER] = {"--render", "FILE",
                        "Draw the last step to a .png, or the run to a .gif, .svg, .mp4, .webm, .mov, .lottie.json or "
                        "f%04d.png"},
            FILM_OPTIONS(FILM),
            [SAVE] = {"--save", "FILE", "Write the final state, which run resumes exactly when given it as SCENE"},
            [JSON] = {"--json", NULL, "Print the summary as one JSON object"},
        },
    .example = "scenes/demo.json --render demo.gif",
    .perform = perform,
};
