// An output's format, from --format or from its name.
#ifndef LAM_CLI_FORMAT_H
#define LAM_CLI_FORMAT_H

#include "command.h"
#include "lamina/picture.h"

// The indices are those of the two options. `json` is NULL where only a picture will do. With no output, or with a
// device and no --format, the results keep their values. A failure says why.
bool format_choose(const call *given, int path_index, int format_index, bool *json, lam_picture_format *format);

#endif
