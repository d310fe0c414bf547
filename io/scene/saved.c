// A saved scene: a saved world, then what the scene adds to it as JSON, then a checksum of that text.
#include <jansson.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/snapshot.h"
#include "scene/saved_paints.h"
#include "support/failure.h"
#include "support/file.h"
#include "support/locale.h"

// Where a saved world has its size, and the bytes of that and of a checksum.
enum { SIZE_OFFSET = 12, WORD = 8 };

static uint64_t checksum(const void *text, size_t size) {
  uint64_t hash = 0xcbf29ce484222325U;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const uint8_t *)text)[i]) * 0x100000001b3U;
  return hash;
}

static uint64_t word_at(const char *bytes) {
  uint64_t word = 0;
  for (int i = 0; i < WORD; i++)
    word |= (uint64_t)(uint8_t)bytes[i] << 8 * i;
  return word;
}

// Adds the key `staged`, if any body is hidden or has yet to enter.
static bool describe_staging(const lam_scene *scene, json_t *root) {
  json_t *list = json_array();
  bool listed = list != NULL;
  for (int i = 0; i < scene->count && listed; i++)
    if (scene->entries[i].hidden || scene->entries[i].wait)
      listed = !json_array_append_new(list, json_pack("[ibi]", i, scene->entries[i].hidden, scene->entries[i].wait));
  listed = listed && (json_array_size(list) == 0 || !json_object_set(root, "staged", list));
  json_decref(list);
  return listed;
}

static bool take_staging(lam_scene *scene, json_t *list) {
  for (size_t i = 0; i < json_array_size(list); i++) {
    json_int_t entry, wait;
    int hidden;
    if (json_unpack(json_array_get(list, i), "[IbI]", &entry, &hidden, &wait) || entry < 0 || entry >= scene->count ||
        wait < 0 || wait > INT_MAX)
      return false;
    lam_scene_stage(scene, (int)entry, hidden, (int)wait);
  }
  return !list || json_is_array(list);
}

// To be freed; NULL if memory ran out.
static char *describe(lam_scene *scene, int step) {
  json_t *bodies = json_array();
  bool listed = true;
  for (const lam_scene_entry *entry = scene->entries; listed && entry < scene->entries + scene->count; entry++)
    listed = !json_array_append_new(bodies, json_pack("[sIII]", entry->name, (json_int_t)entry->body.index,
                                                      (json_int_t)entry->body.generation, (json_int_t)entry->colour));
  lam_bounds view = scene->style.view;
  json_t *root = json_pack("{sf si si s[ffff] sI so}", "dt", scene->dt, "steps", scene->steps, "step", step, "view",
                           view.lower.x, view.lower.y, view.upper.x, view.upper.y, "background",
                           (json_int_t)scene->style.background, "bodies", bodies);
  char *text = listed && root && describe_staging(scene, root) && lam_saved_paints_write(scene, root)
                   ? json_dumps(root, JSON_COMPACT)
                   : NULL;
  json_decref(root);
  return text;
}

static lam_status write_parts(FILE *stream, const void *world, size_t size, const char *text, lam_error *error) {
  size_t length = strlen(text);
  lam_status status = lam_file_check_size("the saved scene", size + length + WORD, error);
  if (status != LAM_OK)
    return status;
  uint64_t sum = checksum(text, length);
  uint8_t end[WORD];
  for (int i = 0; i < WORD; i++)
    end[i] = (uint8_t)(sum >> 8 * i);
  if (fwrite(world, size, 1, stream) && fwrite(text, length, 1, stream) && fwrite(end, WORD, 1, stream))
    return LAM_OK;
  return lam_io_fail(error, LAM_ERROR_FILE, "cannot write the saved scene");
}

lam_status lam_scene_save(lam_scene *scene, int step, FILE *stream, lam_error *error) {
  if (!scene || !stream || step < 0)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the scene and the stream must not be NULL, nor the step negative");
  size_t size = lam_world_save(scene->world, NULL, 0);
  void *world = size ? malloc(size) : NULL;
  locale_t locale = lam_locale_set_aside();
  char *text = describe(scene, step);
  lam_locale_restore(locale);
  const lam_error *cause = lam_world_error(scene->world);
  lam_status status;
  if (size && (!world || !text))
    status = lam_io_out_of_memory(error);
  else if (!size || !lam_world_save(scene->world, world, size))
    status = lam_io_fail(error, cause->status, "%s", cause->message);
  else
    status = write_parts(stream, world, size, text, error);
  free(world);
  free(text);
  return status;
}

bool lam_scene_is_saved(const void *bytes, size_t size) {
  return size && memcmp(bytes, "\x89LAM", size < 4 ? size : 4) == 0;
}

static lam_status take_description(lam_scene *scene, json_t *root) {
  json_t *bodies;
  json_int_t steps, step, background;
  scene->style = lam_picture_style_defaults();
  lam_bounds *view = &scene->style.view;
  if (json_unpack(root, "{sF sI sI s[FFFF] sI so}", "dt", &scene->dt, "steps", &steps, "step", &step, "view",
                  &view->lower.x, &view->lower.y, &view->upper.x, &view->upper.y, "background", &background, "bodies",
                  &bodies) ||
      scene->dt <= 0 || steps < 0 || steps > INT_MAX || step < 0 || step > INT_MAX ||
      !lam_is_saved_colour(background) || !json_is_array(bodies))
    return LAM_ERROR_FORMAT;
  scene->steps = (int)steps;
  scene->first_step = (int)step;
  scene->style.background = (lam_colour)background;
  for (size_t i = 0; i < json_array_size(bodies); i++) {
    const char *name;
    json_int_t index, generation, colour;
    if (json_unpack(json_array_get(bodies, i), "[sIII]", &name, &index, &generation, &colour) ||
        index != (uint32_t)index || generation != (uint32_t)generation || !lam_is_saved_colour(colour) ||
        lam_scene_find_body(scene, name) >= 0)
      return LAM_ERROR_FORMAT;
    if (!lam_scene_append(scene, (lam_body){(uint32_t)index, (uint32_t)generation}, name, (lam_colour)colour))
      return LAM_ERROR_MEMORY;
  }
  return take_staging(scene, json_object_get(root, "staged")) ? lam_saved_paints_read(scene, root) : LAM_ERROR_FORMAT;
}

lam_status lam_scene_resume(lam_scene *scene, const char *path, const char *bytes, size_t size,
                            const lam_world_def *def, lam_error *error) {
  lam_excerpt name = lam_excerpt_of_path(path);
  lam_status status = lam_world_def_check(def, error);
  if (status != LAM_OK)
    return status;
  scene->world = lam_world_create(def);
  if (!scene->world)
    return lam_io_out_of_memory(error);
  status = lam_world_load(scene->world, bytes, size);
  // The message starts with the name of the call.
  if (status != LAM_OK)
    return lam_io_fail(error, status, "%s%s", name.text, strchr(lam_world_error(scene->world)->message, ':'));
  size_t start = (size_t)word_at(bytes + SIZE_OFFSET);
  if (size == start)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "%s: the file is cut short, or is a saved world with no scene",
                       name.text);
  if (size - start < WORD || word_at(bytes + size - WORD) != checksum(bytes + start, size - WORD - start))
    return lam_io_fail(error, LAM_ERROR_FORMAT, "%s: the saved scene is cut short or damaged: its checksum is wrong",
                       name.text);
  json_t *root = json_loadb(bytes + start, size - WORD - start, 0, NULL);
  status = take_description(scene, root);
  json_decref(root);
  if (status == LAM_ERROR_FORMAT)
    return lam_io_fail(error, status, "%s: the saved scene is damaged: its names, art or settings are wrong",
                       name.text);
  return status == LAM_OK ? LAM_OK : lam_io_out_of_memory(error);
}
