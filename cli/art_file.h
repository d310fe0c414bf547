// What the commands that take art have in common. Calls that fail say why.
#ifndef LAM_CLI_ART_FILE_H
#define LAM_CLI_ART_FILE_H

#include "command.h"
#include "lamina/art.h"
#include "output.h"

// Chooses JSON or a picture format from two options, a path and a format's name. With neither, it changes nothing.
bool art_output_format(const call *given, int path_index, int format_index, bool *json, lam_picture_format *format);
// Reads art, unless `target` would replace it, and passes on its notice. `target` may be NULL.
bool art_load(const char *path, const lam_art_options *options, const output *target, lam_art **art);
// As JSON that reads back as the same shape.
void art_write_rings(const lam_shape *shape, FILE *stream);

#endif
