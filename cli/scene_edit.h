// A scene file's text, read and then written back with new poses and otherwise as it was. A failure says why.
#ifndef LAM_CLI_SCENE_EDIT_H
#define LAM_CLI_SCENE_EDIT_H

#include "lamina/scene.h"
#include "output.h"

// The text, and the scene that it describes. Start it zeroed.
typedef struct scene_text {
  const char *path;
  char *bytes; // In UTF-8, and ending in a zero.
  size_t size;
  lam_scene *scene;
} scene_text;

bool scene_text_read(scene_text *text, const char *path);
// Appends entries to the bodies, until there are `copies[i]` of entry i. The text is laid out afresh.
bool scene_text_repeat(scene_text *text, const int *copies);
void scene_text_close(scene_text *text);

// There is a pose for each body, and joints go with theirs. Paths are changed to lead from the output's folder to the
// same files.
bool scene_edit_write(const scene_text *text, const lam_pose *poses, const output *file, FILE *stream);

#endif
