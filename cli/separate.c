// lamina separate: removes the overlap from a scene or a drawing.
#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "art_file.h"
#include "command.h"
#include "json.h"
#include "lamina/svg.h"
#include "layout.h"
#include "meter.h"
#include "progress.h"
#include "scene_edit.h"

enum { OUTPUT, GAP, NO_ROTATE, CONTAINER, PIN, SECONDS, JSON };
enum { CONFLICTS_SHOWN = 50 };

typedef struct job {
  lam_separate_def def;
  double seconds;
  output file;
  scene_text text; // Either this is read,
  lam_art *art;    // or this.
  layout plan;
  progress bar;
  double least; // The smallest share of the overlap that has been left.
  lam_separation result;
  double taken; // Seconds.
} job;

static bool has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

static bool is_drawing(const char *path) { return has_extension(path, ".svg") || has_extension(path, ".svgz"); }

static bool read_options(job *task, const call *given) {
  const char *target = given->values[OUTPUT];
  bool drawing = is_drawing(given->operands[0]);
  if (!target)
    return complain("-o is missing; name the file to write");
  if (has_extension(target, drawing ? ".json" : ".svg") || has_extension(target, ".svgz") ||
      has_extension(target, ".png") || has_extension(target, ".gif"))
    return call_refuse(given, OUTPUT, drawing ? "a .svg file for a drawing" : "a .json file for a scene");
  task->def.rotate = !given->values[NO_ROTATE];
  task->plan.container_name = given->values[CONTAINER];
  return call_between(given, GAP, 0, 1e15, &task->def.gap) && call_between(given, SECONDS, 0.001, 1e9, &task->seconds);
}

static bool read_layout(job *task, const char *path) {
  if (!is_drawing(path))
    return scene_text_read(&task->text, path) &&
           output_spare(&task->file, lam_scene_uses_file(task->text.scene, task->file.path), "the scene's art") &&
           layout_from_scene(&task->plan, task->text.scene);
  lam_art_options options = lam_art_defaults();
  options.split = true;
  return art_load(path, &options, NULL, &task->art) && layout_from_art(&task->plan, task->art);
}

// A container that nothing in the layout is called is a shape file.
static bool read_container(job *task) {
  layout *plan = &task->plan;
  if (!plan->container_name || plan->container)
    return true;
  if (access(plan->container_name, F_OK) != 0)
    return complain("--container: no body, top-level element or file is called \"%s\"", plan->container_name);
  lam_art *art = NULL;
  if (art_load(plan->container_name, NULL, &task->file, &art))
    plan->container = lam_shape_retain(lam_art_element(art, 0).shape);
  lam_art_destroy(art);
  return plan->container != NULL;
}

static bool report_round(void *user, double overlap) {
  job *task = user;
  task->least = fmin(task->least, overlap);
  progress_share(&task->bar, 1 - task->least, "of the overlap removed");
  return clock_seconds() - task->bar.start < task->seconds;
}

static void print_item(const layout *plan, int item) {
  if (item < 0)
    fputs("the outside of the container", stderr);
  else if (!plan->names[plan->sources[item]][0])
    fprintf(stderr, "element %d", plan->sources[item]);
  else
    for (const char *at = plan->names[plan->sources[item]]; *at; at++)
      fputc((unsigned char)*at < ' ' || *at == 127 ? '?' : *at, stderr);
}

static void list_conflicts(const job *task, const lam_conflict *conflicts) {
  for (int i = 0; i < task->result.conflict_count && i < CONFLICTS_SHOWN; i++) {
    fputs("  ", stderr);
    print_item(&task->plan, conflicts[i].items[0]);
    fputs(" and ", stderr);
    print_item(&task->plan, conflicts[i].items[1]);
    fprintf(stderr, ", by an area of %.3g\n", conflicts[i].area);
  }
  if (task->result.conflict_count > CONFLICTS_SHOWN)
    fprintf(stderr, "  and %d more\n", task->result.conflict_count - CONFLICTS_SHOWN);
}

static bool separate(job *task) {
  lam_conflict conflicts[CONFLICTS_SHOWN];
  lam_separate_def def = task->def;
  def.container = task->plan.container;
  def.container_pose = task->plan.container_pose;
  def.effort = isfinite(task->seconds) ? INFINITY : def.effort;
  def.progress = report_round;
  def.user = task;
  def.conflicts = conflicts;
  def.conflict_capacity = CONFLICTS_SHOWN;
  task->bar = progress_start(1, "step");
  lam_error error;
  lam_status status = lam_separate(&def, task->plan.items, task->plan.count, &task->result, &error);
  task->taken = clock_seconds() - task->bar.start;
  progress_clear();
  // The time may run out in the very round that ends the overlap.
  if (status == LAM_OK || (status == LAM_ERROR_CANCELLED && task->result.conflict_count == 0))
    return true;
  if (status == LAM_ERROR_CANCELLED)
    complain("no layout was found in %g s; these still overlap:", task->seconds);
  else
    complain("%s%s", error.message, status == LAM_ERROR_UNSOLVED ? "; these still overlap:" : "");
  list_conflicts(task, conflicts);
  return false;
}

static bool write_layout(job *task) {
  layout *plan = &task->plan;
  layout_settle(plan);
  if (!task->art)
    return scene_edit_write(&task->text, plan->poses, &task->file);
  lam_error error;
  return lam_art_write_svg(task->art, plan->poses, plan->source_count, task->file.stream, &error) == LAM_OK ||
         complain("%s: %s", task->file.path, error.message);
}

static bool summarise(const job *task, bool json) {
  const lam_separation *result = &task->result;
  if (json)
    return print_summary(json_pack("{so so si si so so so}", "overlap_before", number_value(result->overlap_before),
                                   "overlap_after", number_value(result->overlap_after), "items", task->plan.count,
                                   "moved", result->moved, "mean_move", number_value(result->mean_move), "most_move",
                                   number_value(result->most_move), "seconds", number_value(task->taken)));
  FILE *stream = task->file.is_standard_output ? stderr : stdout;
  fprintf(stream, "overlap   %.6g before, %.6g after\n", result->overlap_before, result->overlap_after);
  fprintf(stream, "moved     %d of %d, by %.3g on average and %.3g at most\n", result->moved, task->plan.count,
          result->mean_move, result->most_move);
  if (task->file.target[0])
    fprintf(stream, "wrote     %s\n", task->file.path);
  return true;
}

static exit_status perform(const call *given) {
  job task = {.def = lam_separate_defaults(), .seconds = INFINITY, .least = 1};
  if (!read_options(&task, given))
    return STATUS_WRONG_CALL;
  bool done =
      output_open(&task.file, given->values[OUTPUT]) && read_layout(&task, given->operands[0]) && read_container(&task);
  for (int i = 0; i < given->list_count && done; i++)
    done = layout_pin(&task.plan, given->list[i]);
  done = done && separate(&task) && write_layout(&task) && output_finish(&task.file, 1) &&
         summarise(&task, given->values[JSON] != NULL);
  layout_close(&task.plan);
  lam_art_destroy(task.art);
  scene_text_close(&task.text);
  output_close(&task.file);
  return done ? STATUS_DONE : STATUS_FAILED;
}

const command separate_command = {
    .name = "separate",
    .summary = "Move the bodies of a scene, or the elements of an SVG drawing, until none overlaps.",
    .operands = {"SCENE"},
    .repeated = "--pin",
    .options =
        {
            [OUTPUT] = {"-o", "FILE", "Write the scene or drawing here, changed only in its poses"},
            [GAP] = {"--gap", "D", "The least distance between shapes (default 0)"},
            [NO_ROTATE] = {"--no-rotate", NULL, "Slide shapes without turning them"},
            [CONTAINER] = {"--container", "C", "Keep everything within this body, element or shape file"},
            [PIN] = {"--pin", "ID", "Keep this element or body where it is; may be repeated"},
            [SECONDS] = {"--seconds", "S", "Try for this long (default: a fixed effort, of some seconds)"},
            [JSON] = {"--json", NULL, "Print the summary as one JSON object"},
        },
    .example = "scenes/separate.json --container sheet --gap 0.05 -o apart.json",
    .perform = perform,
};
