// lamina separate: removes the overlap from a scene or a drawing.
#include <glib.h>
#include <math.h>

#include "audit.h"
#include "json.h"
#include "meter.h"
#include "progress.h"
#include "scratch.h"

enum { OUTPUT, GAP, NO_ROTATE, CONTAINER, PIN, LAYERS, SECONDS, JSON };
enum { CONFLICTS_SHOWN = 50 };

typedef struct job {
  lam_separate_def def;
  double seconds;
  output file;
  layout plan;
  progress bar;
  double least; // The smallest share of the overlap that has been left.
  lam_separation result;
  double taken; // Seconds.
} job;

static bool read_options(job *task, const call *given) {
  task->def.rotate = !given->values[NO_ROTATE];
  task->plan.options = (lam_drawing_options){.layers = given->values[LAYERS] != NULL,
                                             .sheet = given->values[CONTAINER],
                                             .pins = (const char *const *)given->list,
                                             .pin_count = given->list_count};
  return layout_check_output(given, OUTPUT) && call_between(given, GAP, 0, 1e15, &task->def.gap) &&
         call_between(given, SECONDS, 0.001, 1e9, &task->seconds);
}

static bool report_round(void *user, double overlap) {
  job *task = user;
  task->least = fmin(task->least, overlap);
  progress_share(&task->bar, 1 - task->least, "of the overlap removed");
  return clock_seconds() - task->bar.start < task->seconds;
}

static void print_item(const layout *plan, int item) {
  g_autofree char *name = item < 0 ? NULL : layout_name(plan, item);
  fputs(name ? name : "the outside of the container", stderr);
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

static bool write_layout(const job *task) {
  const layout *plan = &task->plan;
  g_autofree lam_placing *placings = scratch((size_t)plan->count + 1, sizeof(lam_placing));
  g_autofree lam_pose *sheets = scratch((size_t)plan->count + 1, sizeof(lam_pose));
  int count = 0;
  for (; count < plan->count; count++) {
    placings[count] = (lam_placing){count, plan->items[count].pose};
    sheets[count] = plan->container_pose;
  }
  if (lam_drawing_part_at(plan->drawing, LAM_DRAWING_SHEET).shape)
    placings[count++] = (lam_placing){.part = LAM_DRAWING_SHEET};
  return audit_write(plan, placings, count, NULL, (rules){task->def.gap, 0, plan->container, sheets}, &task->file);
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
  bool done = output_open(&task.file, given->values[OUTPUT]) &&
              layout_read(&task.plan, given->operands[0], &task.file, "--container") && separate(&task) &&
              write_layout(&task) && output_finish(&task.file, 1) && summarise(&task, given->values[JSON] != NULL);
  layout_close(&task.plan);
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
            [LAYERS] = {"--layers", NULL, "Take every group in a drawing's root for a layer, and move what is in it"},
            [SECONDS] = {"--seconds", "S", "Try for this long (default: a fixed effort, of some seconds)"},
            [JSON] = {"--json", NULL, "Print the summary as one JSON object"},
        },
    .example = "scenes/separate.json --container sheet --gap 0.05 -o apart.json",
    .perform = perform,
};
