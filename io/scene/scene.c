// A scene's list of named bodies, and its getters.
#include <stdlib.h>
#include <string.h>

#include "scene/state.h"

// The slot that holds this name, or the free one where it belongs.
static int *slot_of(const lam_scene *scene, const char *name) {
  uint64_t hash = 0;
  for (const char *byte = name; *byte; byte++)
    hash = (hash + (unsigned char)*byte) * 0x9E3779B97F4A7C15U;
  size_t mask = 2 * (size_t)scene->capacity - 1, at = (size_t)(hash >> 32) & mask;
  while (scene->slots[at] && strcmp(scene->entries[scene->slots[at] - 1].name, name) != 0)
    at = (at + 1) & mask;
  return &scene->slots[at];
}

static bool grow(lam_scene *scene) {
  size_t capacity = scene->capacity ? 2 * (size_t)scene->capacity : 16;
  lam_scene_entry *entries = realloc(scene->entries, capacity * sizeof *entries);
  if (!entries)
    return false;
  scene->entries = entries;
  int *slots = calloc(2 * capacity, sizeof *slots);
  if (!slots)
    return false;
  free(scene->slots);
  scene->slots = slots;
  scene->capacity = (int)capacity;
  for (int i = 0; i < scene->count; i++)
    *slot_of(scene, entries[i].name) = i + 1;
  return true;
}

bool lam_scene_append(lam_scene *scene, lam_body body, const char *name, lam_colour colour) {
  if (scene->count == scene->capacity && !grow(scene))
    return false;
  char *copy = strdup(name);
  if (!copy)
    return false;
  *slot_of(scene, name) = scene->count + 1;
  scene->entries[scene->count++] =
      (lam_scene_entry){.body = body, .name = copy, .colour = colour, .painted = colour == LAM_COLOUR_DEFAULT};
  return true;
}

void lam_scene_stage(lam_scene *scene, int entry, bool hidden, int wait) {
  scene->waiting += (wait > 0) - (scene->entries[entry].wait > 0);
  scene->entries[entry].hidden = hidden;
  scene->entries[entry].wait = wait;
}

void lam_scene_advance(lam_scene *scene) {
  for (int i = 0; scene && scene->waiting > 0 && i < scene->count; i++) {
    lam_scene_entry *entry = &scene->entries[i];
    if (entry->wait == 0 || --entry->wait > 0)
      continue;
    scene->waiting--;
    if (lam_body_exists(scene->world, entry->body))
      lam_body_set_enabled(scene->world, entry->body, true);
  }
}

void lam_scene_destroy(lam_scene *scene) {
  if (!scene)
    return;
  lam_world_destroy(scene->world);
  for (int i = 0; i < scene->count; i++)
    free(scene->entries[i].name);
  free(scene->entries);
  free(scene->slots);
  lam_art_destroy(scene->paints);
  free(scene);
}

lam_world *lam_scene_world(lam_scene *scene) { return scene ? scene->world : NULL; }

double lam_scene_dt(const lam_scene *scene) { return scene ? scene->dt : 0; }

int lam_scene_steps(const lam_scene *scene) { return scene ? scene->steps : 0; }

int lam_scene_parts(lam_scene *scene, int entry, lam_part *parts, int capacity) {
  lam_body body = scene->entries[entry].body;
  return lam_body_exists(scene->world, body) ? lam_body_parts(scene->world, body, parts, capacity) : 0;
}

int lam_scene_first_step(const lam_scene *scene) { return scene ? scene->first_step : 0; }

const char *lam_scene_notice(const lam_scene *scene) { return scene ? lam_art_notice(scene->paints) : NULL; }

bool lam_scene_uses_file(const lam_scene *scene, const char *path) {
  return scene && lam_art_uses_file(scene->paints, path);
}

int lam_scene_body_count(const lam_scene *scene) { return scene ? scene->count : 0; }

lam_body lam_scene_body(const lam_scene *scene, int index) {
  return scene && index >= 0 && index < scene->count ? scene->entries[index].body : (lam_body){0, 0};
}

const char *lam_scene_body_name(const lam_scene *scene, int index) {
  return scene && index >= 0 && index < scene->count ? scene->entries[index].name : NULL;
}

int lam_scene_body_entry(const lam_scene *scene, int index) {
  return index >= 0 && index < lam_scene_body_count(scene) ? scene->entries[index].source : -1;
}

int lam_scene_find_body(const lam_scene *scene, const char *name) {
  return scene && name && scene->count > 0 ? *slot_of(scene, name) - 1 : -1;
}

lam_picture_style lam_scene_picture_style(const lam_scene *scene) {
  if (!scene)
    return lam_picture_style_defaults();
  lam_picture_style style = scene->style;
  style.y_down = lam_world_settings(scene->world).y_down;
  return style;
}
