// A scene file's text, written back with new poses and otherwise as it was. A failure says why.
#ifndef LAM_CLI_SCENE_EDIT_H
#define LAM_CLI_SCENE_EDIT_H

#include "output.h"
#include "scene_text.h"

// There is a pose for each body. Paths in the scene are changed to lead from the output's folder to the same files.
bool scene_edit_write(const scene_text *text, const lam_pose *poses, const output *file);

#endif
