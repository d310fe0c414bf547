// Starts each engine's runner on a scene, and keeps its best round.
#include "driver/race.h"
#include "driver/pieces.h"
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef BENCH_PROGRAM_box2d3
#define BENCH_PROGRAM_box2d3 NULL
#endif
#ifndef BENCH_PROGRAM_box2d2
#define BENCH_PROGRAM_box2d2 NULL
#endif
#ifndef BENCH_PROGRAM_chipmunk
#define BENCH_PROGRAM_chipmunk NULL
#endif

const bench_engine bench_engines[BENCH_ENGINES] = {
    [BENCH_LAMINA] = {"lamina", "Lamina", BENCH_PROGRAM_lamina},
    [BENCH_BOX2D3] = {"box2d3", "Box2D 3", BENCH_PROGRAM_box2d3},
    [BENCH_BOX2D2] = {"box2d2", "Box2D 2.4", BENCH_PROGRAM_box2d2},
    [BENCH_CHIPMUNK] = {"chipmunk", "Chipmunk", BENCH_PROGRAM_chipmunk},
};

static void run_program(const char *program, FILE *input, FILE *output) {
  pid_t child = fork();
  if (child == 0) {
    if (dup2(fileno(input), STDIN_FILENO) >= 0 && dup2(fileno(output), STDOUT_FILENO) >= 0)
      execl(program, program, (char *)NULL);
    perror(program);
    _exit(1);
  }
  int status;
  if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
    bench_fail("%s failed", program);
}

static bench_result run_once(const bench_engine *engine, const bench_scene *scene, lam_pose *poses) {
  FILE *input = tmpfile();
  FILE *output = tmpfile();
  if (!input || !output)
    bench_fail("cannot create a temporary file");
  bench_scene_write(input, *scene);
  rewind(input);
  run_program(engine->program, input, output);
  rewind(output);
  bench_result result;
  bench_read(output, &result, 1, sizeof result);
  bench_read(output, poses, scene->body_count, sizeof *poses);
  fclose(input);
  fclose(output);
  return result;
}

static void take_turn(const bench_engine *engine, const bench_scene *scene, bench_entry *entry) {
  lam_pose *poses = bench_allocate(scene->body_count, sizeof *poses);
  bench_result result = run_once(engine, scene, poses);
  if (!entry->ran)
    *entry = (bench_entry){true, result, bench_measure_residual(scene, poses)};
  free(poses);
  if (result.steps < entry->result.steps)
    return;
  if (result.hash != entry->result.hash)
    fprintf(stderr, "bench: %s ended two rounds in different states\n", engine->title);
  double worst_step = fmin(result.worst_step, entry->result.worst_step);
  if (result.step < entry->result.step)
    entry->result = result;
  entry->result.worst_step = worst_step;
}

static int count_pieces(const bench_scene *scene) {
  int count = 0;
  for (int i = 0; i < scene->body_count; i++) {
    const bench_shape *shape = &scene->shapes[scene->bodies[i].shape];
    count += shape->radius > 0 ? 1 : shape->pieces.count;
  }
  return count;
}

bench_race bench_run_race(const bench_recipe *recipe, const bench_options *options) {
  bench_scene scene = bench_scene_build(recipe);
  scene.settings.threads = options->threads;
  scene.settings.amdahl = options->amdahl;
  scene.settings.lanes = options->lanes;
  scene.settings.substeps = options->substeps;
  if (options->steps)
    scene.settings.steps = options->steps;
  bench_race race = {.recipe = recipe, .bodies = scene.body_count, .steps = scene.settings.steps};

  for (int round = 0; round < options->rounds; round++)
    for (int i = 0; i < BENCH_ENGINES; i++) {
      bool peer = i != BENCH_LAMINA;
      if (!options->engines[i] || (peer && recipe->lamina_only) || bench_was_stopped(&race, i))
        continue;
      if (peer && !race.pieces) {
        bench_cut_pieces(&scene);
        race.pieces = count_pieces(&scene);
      }
      take_turn(&bench_engines[i], &scene, &race.entries[i]);
    }
  bench_scene_free(&scene);
  return race;
}
