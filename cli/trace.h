// The states of a scene's moving bodies, as CSV.
#ifndef LAM_CLI_TRACE_H
#define LAM_CLI_TRACE_H

#include "lamina/scene.h"

void trace_write_header(FILE *stream);
void trace_write_step(FILE *stream, lam_scene *scene, int step);

#endif
