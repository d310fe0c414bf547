// Recording a run as a picture or an animation. Calls that fail say why.
#ifndef LAM_CLI_FILM_H
#define LAM_CLI_FILM_H

#include "lamina/scene.h"
#include "output.h"

// Start it zeroed.
typedef struct film {
  lam_picture *picture;
  lam_picture_style style;
  int steps, steps_per_frame;
} film;

// `pixels` is along the longer side, or 0 for the default.
bool film_start(film *reel, lam_scene *scene, int steps, lam_picture_format format, int pixels);
// Call it for step 0 and after each step.
bool film_record(film *reel, lam_scene *scene, int step);
bool film_write(const film *reel, const output *file);
void film_close(film *reel);

#endif
