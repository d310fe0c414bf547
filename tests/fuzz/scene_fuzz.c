// Scene files: any bytes give a scene that can be stepped and drawn, or a message of one line.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../io/support/unicode.h"
#include "lamina/io.h"

enum { MAX_BODIES_TO_STEP = 64, PATH_SIZE = 64 };

// The only files that an input can reach.
static const char *const files[][2] = {
    {"a.json", "{\"path\": \"M0 0H2V2H0ZM3 0H4V1Z\"}"},
    {"b.json", "{\"file\": \"a.json\", \"height\": 2}"},
    {"loop.json", "{\"file\": \"loop.json\"}"},
};
static char folder[] = "/tmp/lamina-fuzz-XXXXXX";

static const char *in_folder(const char *name) {
  static char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return path;
}

static void remove_folder(void) {
  for (size_t i = 0; i < sizeof files / sizeof *files; i++)
    unlink(in_folder(files[i][0]));
  rmdir(folder);
}

static void make_folder(void) {
  if (!mkdtemp(folder) || atexit(remove_folder))
    abort();
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
    FILE *stream = fopen(in_folder(files[i][0]), "w");
    if (!stream || fputs(files[i][1], stream) < 0 || fclose(stream))
      abort();
  }
}

static bool holds(lam_utf8 source, const char *word) {
  for (size_t at = 0; at + strlen(word) <= source.size; at++)
    if (memcmp(source.text + at, word, strlen(word)) == 0)
      return true;
  return false;
}

// A font's name is looked for in other folders, and an escape could spell either key.
static bool may_leave_folder(const uint8_t *data, size_t size) {
  lam_utf8 source;
  if (lam_utf8_from_file_bytes(data, size, &source, NULL) != LAM_OK)
    return false;
  bool has_path = holds(source, "/") || holds(source, "\\") || holds(source, "..");
  bool leaves = holds(source, "\"font\"") || holds(source, "\\u006") || (holds(source, "\"file\"") && has_path) ||
                holds(source, "\\u0074");
  free(source.copy);
  return leaves;
}

static void exercise(lam_scene *scene) {
  lam_picture *picture;
  if (lam_scene_create_picture(scene, &picture, NULL) == LAM_OK)
    lam_scene_add_frame(scene, picture, NULL);
  lam_picture_destroy(picture);
  for (int i = 0; i < lam_scene_body_count(scene); i++)
    if (lam_scene_find_body(scene, lam_scene_body_name(scene, i)) != i)
      abort();
  if (lam_scene_body_count(scene) <= MAX_BODIES_TO_STEP)
    lam_world_step(lam_scene_world(scene), lam_scene_dt(scene));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static bool ready;
  if (!ready)
    make_folder();
  ready = true;
  if (may_leave_folder(data, size))
    return 0;
  char path[PATH_SIZE];
  snprintf(path, sizeof path, "%s", in_folder("scene.json"));
  lam_scene *scene;
  lam_error error = {0};
  if (lam_scene_parse(path, data, size, NULL, &scene, &error) == LAM_OK)
    exercise(scene);
  else if (scene || !error.message[0] || strchr(error.message, '\n'))
    abort();
  lam_scene_destroy(scene);
  return 0;
}
