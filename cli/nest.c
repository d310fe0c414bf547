// lamina nest: lays the parts of a drawing or the bodies of a scene out on a strip or on sheets.
#include <glib.h>
#include <math.h>
#include <signal.h>

#include "audit.h"
#include "json.h"
#include "lamina/nest.h"
#include "meter.h"
#include "nest_options.h"
#include "progress.h"
#include "scratch.h"

typedef struct job {
  const call *given;
  nest_options options;
  output file;
  bool series; // Whether each sheet gets a file.
  layout plan;
  GArray *items, *parts; // What is nested, and which of the layout's items each is.
  lam_nest_def def;
  lam_shape *sheet; // In the file's coordinates.
  double pitch;     // From one sheet to the next in the file.
  progress bar;
  lam_nesting result;
} job;

static const lam_pose ORIGIN = {{0, 0}, 0};

static volatile sig_atomic_t interrupted;

static bool is_called(const job *task, int index, const char *id) {
  return task->plan.drawing ? lam_drawing_part_has(task->plan.drawing, index, id)
                            : lam_scene_find_body(task->plan.text.scene, id) == index;
}

// By a drawing's part or a scene's body. A count for all multiplies those for one.
static bool count_copies(const job *task, int *copies, int count) {
  double all = 1, total = 0;
  for (int i = 0; i < count; i++)
    copies[i] = 1;
  for (int k = 0; k < task->given->list_count; k++) {
    g_autofree char *id = NULL;
    int wanted = nest_copies(task->given->list[k], &id);
    bool found = !id;
    all = id ? all : wanted;
    for (int i = 0; i < count && id; i++)
      if (is_called(task, i, id))
        copies[i] = wanted, found = true;
    if (!found)
      return complain("--copies: nothing is called \"%s\"", id);
  }
  for (int i = 0; i < count; i++) {
    total += all * copies[i];
    copies[i] = (int)fmin(all * copies[i], LAM_MAX_NEST_ITEMS);
  }
  return total <= LAM_MAX_NEST_ITEMS || complain("that is over the limit of %d parts", LAM_MAX_NEST_ITEMS);
}

static bool read_scene(job *task) {
  scene_text *text = &task->plan.text;
  if (!scene_text_read(text, task->given->operands[0]))
    return false;
  int count = lam_scene_body_count(text->scene);
  if (task->given->list_count == 0 || count == 0)
    return true;
  g_autofree int *copies = scratch((size_t)count, sizeof(int)),
                 *by_entry = scratch((size_t)lam_scene_body_entry(text->scene, count - 1) + 1, sizeof(int));
  if (!count_copies(task, copies, count))
    return false;
  for (int i = 0; i < count; i++) {
    int *own = &by_entry[lam_scene_body_entry(text->scene, i)];
    if (lam_body_type_of(lam_scene_world(text->scene), lam_scene_body(text->scene, i)) == LAM_DYNAMIC &&
        !is_called(task, i, task->plan.options.sheet))
      *own = MAX(*own, copies[i]);
  }
  return scene_text_repeat(text, by_entry);
}

static bool list_items(job *task) {
  const layout *plan = &task->plan;
  g_autofree int *copies = scratch((size_t)plan->count + 1, sizeof(int));
  if (plan->drawing && !count_copies(task, copies, plan->count))
    return false;
  bool any = false;
  for (int i = 0; i < plan->count; i++) {
    const lam_item *own = &plan->items[i];
    lam_nest_item item = {own->shape,  own->pose,         0, lam_drawing_part_at(plan->drawing, i).tolerance,
                          own->pinned, own->lock_rotation};
    any |= !own->pinned;
    for (int copy = 0; copy < MAX(copies[i], 1); copy++) {
      g_array_append_val(task->items, item);
      g_array_append_val(task->parts, i);
    }
  }
  return any || complain("%s: there is no dynamic body to nest", task->given->operands[0]);
}

static bool make_box(double width, double height, lam_shape **shape) {
  lam_error error;
  return lam_shape_polygon((lam_vec2[]){{0, 0}, {width, 0}, {width, height}, {0, height}}, 4, shape, &error) ==
             LAM_OK ||
         complain("the sheet: %s", error.message);
}

static bool report(void *user, double fill) {
  job *task = user;
  progress_fill(&task->bar, task->options.seconds, fill);
  return !interrupted && clock_seconds() - task->bar.start < task->options.seconds;
}

static bool define(job *task) {
  const nest_options *options = &task->options;
  const layout *plan = &task->plan;
  double millimetre = lam_drawing_millimetre(plan->drawing);
  task->def = (lam_nest_def){.width = length_in(options->width, millimetre),
                             .height = length_in(options->height, millimetre),
                             .gap = length_in(options->gap, millimetre),
                             .margin = length_in(options->margin, millimetre) + plan->container_tolerance,
                             .angles = options->angles,
                             .angle_count = options->angle_count,
                             .effort = INFINITY,
                             .threads = options->threads,
                             .progress = report,
                             .user = task};
  lam_vec2 turn = lam_direction(plan->container_pose.angle);
  lam_error error;
  if (plan->container &&
      lam_shape_transform(plan->container, (lam_affine){turn, {-turn.y, turn.x}, plan->container_pose.position},
                          &task->sheet, &error) != LAM_OK)
    return complain("the sheet: %s", error.message);
  task->def.sheet = task->sheet;
  return true;
}

static void note_interruption(int number) { interrupted = number; }

static bool refuse_misfit(const job *task) {
  int part = g_array_index(task->parts, int, task->result.misfit);
  g_autofree char *name = layout_name(&task->plan, part);
  lam_bounds box = lam_shape_bounds(task->plan.items[part].shape, ORIGIN);
  double unit = task->plan.drawing ? lam_drawing_millimetre(task->plan.drawing) : 1;
  return complain("%s: %s, which is %.4g by %.4g%s, fits on no %s%s", task->given->operands[0], name,
                  (box.upper.x - box.lower.x) / unit, (box.upper.y - box.lower.y) / unit,
                  task->plan.drawing ? " mm" : "", task->given->values[NEST_STRIP] ? "strip of that height" : "sheet",
                  task->def.angle_count ? " at those angles" : "");
}

static bool nest(job *task) {
  struct sigaction noting = {.sa_handler = note_interruption, .sa_flags = SA_RESTART}, before;
  sigemptyset(&noting.sa_mask);
  sigaction(SIGINT, &noting, &before);
  lam_error error;
  lam_status status =
      lam_nest(&task->def, (lam_nest_item *)task->items->data, (int)task->items->len, &task->result, &error);
  sigaction(SIGINT, &before, NULL);
  progress_clear();
  if (status != LAM_OK)
    return status == LAM_ERROR_UNSOLVED && task->result.misfit >= 0 ? refuse_misfit(task)
                                                                    : complain("%s", error.message);
  if (task->items->len == 1 && !task->plan.container && task->plan.drawing &&
      lam_shape_hole_count(task->plan.items->shape) > 1)
    complain("the drawing is one part with holes; if its outline is the sheet, give its id to --sheet");
  if (!task->sheet &&
      !make_box(task->def.width > 0 ? task->def.width : task->result.length, task->def.height, &task->sheet))
    return false;
  lam_bounds box = lam_shape_bounds(task->sheet, ORIGIN);
  task->pitch = box.upper.x - box.lower.x + fmax(task->def.gap - 2 * task->def.margin, 0);
  return true;
}

// A sheet that is an element stays on the page that it had, which grows if it must.
static lam_bounds page_for(const job *task, int sheets) {
  lam_bounds box = lam_shape_bounds(task->sheet, ORIGIN), old = lam_drawing_page(task->plan.drawing);
  box.upper.x += (sheets - 1) * task->pitch;
  if (!task->plan.container || old.upper.x == old.lower.x)
    return box;
  return (lam_bounds){{fmin(box.lower.x, old.lower.x), fmin(box.lower.y, old.lower.y)},
                      {fmax(box.upper.x, old.upper.x), fmax(box.upper.y, old.upper.y)}};
}

// These sheets, side by side.
static bool write_sheets(const job *task, int first, int count) {
  g_autofree lam_placing *placings = scratch(task->items->len + (size_t)count, sizeof(lam_placing));
  g_autofree lam_pose *sheets = scratch(task->items->len, sizeof(lam_pose));
  int placed = 0;
  for (guint i = 0; i < task->items->len; i++) {
    lam_nest_item item = g_array_index(task->items, lam_nest_item, i);
    if (item.sheet < first || item.sheet >= first + count)
      continue;
    sheets[placed] = (lam_pose){{(item.sheet - first) * task->pitch, 0}, 0};
    item.pose.position.x += sheets[placed].position.x;
    placings[placed++] = (lam_placing){g_array_index(task->parts, int, i), item.pose};
  }
  for (int i = 0; i < count && lam_drawing_part_at(task->plan.drawing, LAM_DRAWING_SHEET).shape; i++)
    placings[placed++] = (lam_placing){LAM_DRAWING_SHEET, {{i * task->pitch, 0}, 0}};
  lam_bounds page = page_for(task, count);
  rules law = {task->def.gap, task->def.margin - task->plan.container_tolerance, task->sheet, sheets};
  return audit_write(&task->plan, placings, placed, &page, law, &task->file);
}

static bool write_files(job *task) {
  bool written = write_sheets(task, 0, task->series ? 1 : task->result.sheets);
  for (int sheet = 1; task->series && sheet < task->result.sheets && written; sheet++)
    written = output_advance(&task->file) && write_sheets(task, sheet, 1);
  return written && output_finish(&task->file, 1);
}

static bool summarise(const job *task) {
  const lam_nesting *result = &task->result;
  double millimetre = lam_drawing_millimetre(task->plan.drawing);
  if (task->given->values[NEST_JSON])
    return print_summary(json_pack("{so so si si so so* so sb}", "fill", number_value(result->fill), "length",
                                   number_value(result->length), "sheets", result->sheets, "parts",
                                   (int)task->items->len, "pitch", number_value(task->pitch), "millimetre",
                                   millimetre > 0 ? number_value(millimetre) : NULL, "seconds",
                                   number_value(clock_seconds() - task->bar.start), "interrupted", interrupted != 0));
  FILE *stream = task->file.is_standard_output ? stderr : stdout;
  fprintf(stream, "parts     %u\nfill      %.1f%%\n", task->items->len, 100 * result->fill);
  if (!task->given->values[NEST_STRIP])
    fprintf(stream, "sheets    %d\n", result->sheets);
  fprintf(stream, "length    %.6g%s%s\n", result->length / (millimetre > 0 ? millimetre : 1),
          millimetre > 0 ? " mm" : "", task->given->values[NEST_STRIP] ? "" : " of the last sheet");
  if (task->file.target[0])
    fprintf(stream, "wrote     %s\n", task->file.path);
  return true;
}

static exit_status perform(const call *given) {
  job task = {.given = given, .bar = progress_start(1, "second")};
  if (!nest_options_read(&task.options, given))
    return STATUS_WRONG_CALL;
  const char *path = given->operands[0], *target = given->values[NEST_OUTPUT];
  task.plan.options =
      (lam_drawing_options){.loose = true, .sheet = task.options.height.number > 0 ? NULL : given->values[NEST_SHEET]};
  task.series = layout_is_drawing(path) && output_is_numbered(target);
  task.items = g_array_new(FALSE, FALSE, sizeof(lam_nest_item));
  task.parts = g_array_new(FALSE, FALSE, sizeof(int));
  bool done = (task.series ? output_open_series : output_open)(&task.file, target) &&
              (layout_is_drawing(path) || read_scene(&task)) && layout_read(&task.plan, path, &task.file, "--sheet") &&
              list_items(&task) && define(&task) && nest(&task) && write_files(&task) && summarise(&task);
  g_array_unref(task.items);
  g_array_unref(task.parts);
  lam_shape_release(task.sheet);
  layout_close(&task.plan);
  output_close(&task.file);
  return done ? STATUS_DONE : STATUS_FAILED;
}

const command nest_command = {
    .name = "nest",
    .summary = "Lay out the parts of an SVG drawing, or the bodies of a scene, on as little material as can be found.",
    .operands = {"INPUT"},
    .repeated = "--copies",
    .options =
        {
            [NEST_OUTPUT] = {"-o", "FILE", "Write the drawing or scene here; sheet%d.svg gives a file for each sheet"},
            [NEST_STRIP] = {"--strip", "HEIGHT", "Use a strip of this height, as short as possible"},
            [NEST_SHEET] = {"--sheet", "WxH|ID",
                            "Use as few sheets as possible, of this size or this element's outline"},
            [NEST_GAP] = {"--gap", "D", "The least distance between parts, such as 2mm (default 0)"},
            [NEST_MARGIN] = {"--margin", "D", "The least distance from a part to the edge (default 0)"},
            [NEST_ANGLES] = {"--angles", "LIST", "The angles allowed, in degrees, such as 0,180 (default: any)"},
            [NEST_COPIES] = {"--copies", "N|ID=N", "How many of everything, or of one part; may be repeated"},
            [NEST_SECONDS] = {"--seconds", "S", "Search for this long (default 10); Ctrl-C writes the best so far"},
            [NEST_THREADS] = {"--threads", "N", "Threads to use (default: one for each core)"},
            [NEST_JSON] = {"--json", NULL, "Print the summary as one JSON object"},
        },
    .example = "scenes/art/parts.svg --sheet 300x200mm --gap 2mm --copies 3 -o nested.svg",
    .perform = perform,
};
