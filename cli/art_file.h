// What the commands that take art have in common. Calls that fail say why.
#ifndef LAM_CLI_ART_FILE_H
#define LAM_CLI_ART_FILE_H

#include "lamina/art.h"
#include "output.h"

// Reads art, unless `target` would replace it, and passes on its notice. `target` may be NULL.
bool art_load(const char *path, const lam_art_options *options, const output *target, lam_art **art);

#endif
