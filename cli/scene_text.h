// A scene file's text, and the scene that it describes. Calls that fail say why.
#ifndef LAM_CLI_SCENE_TEXT_H
#define LAM_CLI_SCENE_TEXT_H

#include "lamina/scene.h"

// Start it zeroed.
typedef struct scene_text {
  const char *path;
  char *bytes; // In UTF-8, and ending in a zero.
  size_t size;
  lam_scene *scene;
} scene_text;

bool scene_text_read(scene_text *text, const char *path);
void scene_text_close(scene_text *text);

#endif
