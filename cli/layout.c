// Reads a scene or a drawing as items, with their container.
#include "layout.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "art_file.h"

static bool has_ending(const char *path, const char *pattern) {
  return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool layout_is_drawing(const char *path) { return has_ending(path, "\\.svgz?$"); }

bool layout_check_output(const call *given, int index) {
  bool drawing = layout_is_drawing(given->operands[0]);
  if (!given->values[index])
    return complain("-o is missing; name the file to write");
  if (has_ending(given->values[index], drawing ? "\\.(json|svgz|png|gif|dxf|pdf)$" : "\\.(svgz?|png|gif|dxf|pdf)$"))
    return call_refuse(given, index, drawing ? "a .svg file for a drawing" : "a .json file for a scene");
  return true;
}

static bool read_drawing(layout *plan, const char *path) {
  lam_error error;
  if (lam_drawing_read(path, &plan->options, &plan->drawing, &error) != LAM_OK)
    return complain("%s", error.message);
  if (lam_drawing_notice(plan->drawing))
    complain("%s: %s", path, lam_drawing_notice(plan->drawing));
  plan->count = lam_drawing_part_count(plan->drawing);
  plan->items = g_new(lam_item, (size_t)plan->count);
  for (int i = 0; i < plan->count; i++)
    plan->items[i] = (lam_item){.shape = lam_shape_retain(lam_drawing_part_at(plan->drawing, i).shape), .weight = 1};
  lam_drawing_part sheet = lam_drawing_part_at(plan->drawing, LAM_DRAWING_SHEET);
  plan->container = sheet.shape ? lam_shape_retain(sheet.shape) : NULL;
  plan->container_tolerance = sheet.tolerance;
  for (int k = 0; k < plan->options.pin_count; k++) {
    const char *pin = plan->options.pins[k];
    bool found = sheet.shape && strcmp(pin, sheet.name) == 0;
    for (int i = 0; i < plan->count; i++)
      if (lam_drawing_part_has(plan->drawing, i, pin))
        found = plan->items[i].pinned = true;
    if (!found)
      return complain("--pin: no element is called \"%s\"", pin);
  }
  return true;
}

static bool read_container(layout *plan, const output *target, const char *flag) {
  const char *name = plan->options.sheet;
  if (!name || plan->container)
    return true;
  if (access(name, F_OK) != 0)
    return complain("%s: no body, element or file is called \"%s\"", flag, name);
  lam_art *art = NULL;
  lam_shape *shape = NULL;
  lam_error error;
  // Art has y upward, and a drawing's parts have it downward.
  if (art_load(name, NULL, target, &art) &&
      lam_shape_transform(lam_art_element(art, 0).shape, (lam_affine){.x = {1, 0}, .y = {0, plan->drawing ? -1 : 1}},
                          &shape, &error) != LAM_OK)
    complain("%s: %s", name, error.message);
  lam_art_destroy(art);
  plan->container = shape;
  return shape != NULL;
}

bool layout_read(layout *plan, const char *path, const output *target, const char *flag) {
  bool read = layout_is_drawing(path)
                  ? read_drawing(plan, path)
                  : (plan->text.scene || scene_text_read(&plan->text, path)) &&
                        output_spare(target, lam_scene_uses_file(plan->text.scene, target->path), "the scene's art") &&
                        layout_from_scene(plan);
  return read && read_container(plan, target, flag);
}

char *layout_name(const layout *plan, int item) {
  lam_drawing_part part = lam_drawing_part_at(plan->drawing, item);
  if (plan->drawing && !part.name[0])
    return g_strdup_printf("part %d (line %d)", item + 1, part.line);
  char *name =
      g_strdup(plan->drawing ? part.name
                             : lam_scene_body_name(plan->text.scene, MAX(plan->bodies[item], -1 - plan->bodies[item])));
  for (char *at = name; *at; at++)
    *at = g_ascii_iscntrl(*at) ? '?' : *at;
  return name;
}

void layout_close(layout *plan) {
  for (int i = 0; i < plan->count; i++)
    lam_shape_release(plan->items[i].shape);
  lam_shape_release(plan->container);
  g_free(plan->items);
  g_free(plan->item_of);
  g_free(plan->bodies);
  lam_drawing_destroy(plan->drawing);
  scene_text_close(&plan->text);
}
