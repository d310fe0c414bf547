// A scene file's text, written back with new poses and otherwise as it was. Calls that fail say why.
#ifndef LAM_CLI_SCENE_TEXT_H
#define LAM_CLI_SCENE_TEXT_H

#include "lamina/scene.h"
#include "output.h"

// Start it zeroed.
typedef struct scene_text {
  const char *path;
  char *bytes; // Ends in a zero.
  size_t size;
  lam_scene *scene;
} scene_text;

bool scene_text_read(scene_text *text, const char *path);
// There is a pose for each body. Paths in the scene are changed to lead from the output's folder to the same files.
bool scene_text_write(const scene_text *text, const lam_pose *poses, const output *file);
void scene_text_close(scene_text *text);

#endif
