// Recording a run as a picture, an animation or a video. Calls that fail say why.
#ifndef LAM_CLI_FILM_H
#define LAM_CLI_FILM_H

#include "format.h"
#include "lamina/scene.h"
#include "output.h"

// A command's options for a film follow each other in this order.
enum { FILM_FORMAT, FILM_PIXELS, FILM_SIZE, FILM_FPS, FILM_TRANSPARENT, FILM_OPTION_COUNT };
#define FILM_OPTIONS(first)                                                                                            \
  [(first) +                                                                                                           \
      FILM_FORMAT] = {"--format", "NAME", "The format, such as gif or lottie, where the file's name does not say"},    \
      [(first) + FILM_PIXELS] = {"--pixels", "N", "The picture's longer side (default 800)"},                          \
      [(first) + FILM_SIZE] = {"--size", "WxH", "Its width and height instead (default for video 1920x1080)"},         \
      [(first) + FILM_FPS] = {"--fps", "N", "Frames a second, in real time and with no rest (default for video 60)"},  \
      [(first) + FILM_TRANSPARENT] = {"--transparent", NULL, "Leave out the background"}

// Start it zeroed.
typedef struct film {
  format kind;
  lam_picture_style style;
  lam_scene *scene; // Borrowed.
  lam_picture *picture;
  int steps, steps_per_frame;
} film;

// Reads the options from `first` on, for the file that the option `path_index` names.
bool film_choose(film *reel, const call *given, int path_index, int first, unsigned formats);
bool film_open(const film *reel, output *file, const char *path);
bool film_start(film *reel, lam_scene *scene, int steps);
// Call it for step 0 and after each step.
bool film_record(film *reel, int step);
bool film_write(const film *reel, output *file);
void film_close(film *reel);

#endif
