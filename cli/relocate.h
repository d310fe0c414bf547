// Paths that a scene names, for a copy of it in another folder.
#ifndef LAM_CLI_RELOCATE_H
#define LAM_CLI_RELOCATE_H

#include "output.h"

// Writes the path that leads from the output to what `name` means beside `scene`: an absolute one if the output is not
// a file. With `font`, a bare name that is not beside the scene is an installed font's, and stays. A failure says why.
bool relocate(const char *scene, const output *file, const char *name, bool font, char path[PATH_MAX]);

#endif
