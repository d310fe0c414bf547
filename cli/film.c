// Chooses the steps of a run that become frames, and writes the picture.
#include "film.h"

#include <math.h>

#include "message.h"
#include "progress.h"

#define FRAMES_A_SECOND 30.0
// A run is played in real time if that takes between these two, and otherwise slower or faster.
#define SHORTEST_SECONDS 1.0
#define LONGEST_SECONDS 30.0
// Bounds the memory that frames take, and the size of an SVG file.
#define MAX_POSES 4e6

bool film_start(film *reel, lam_scene *scene, int steps, lam_picture_format format, int pixels) {
  double span = fmax(steps, 1);
  double seconds = fmin(fmax(span * lam_scene_dt(scene), SHORTEST_SECONDS), LONGEST_SECONDS);
  double frames = fmin(seconds * FRAMES_A_SECOND, MAX_POSES / (lam_scene_body_count(scene) + 1));
  reel->steps = steps;
  // A still needs the first frame too, to tell which bodies have fallen off the stage.
  reel->steps_per_frame = (int)(format == LAM_PNG ? span : fmin(fmax(round(span / frames), 1), span));
  reel->style = lam_scene_picture_style(scene);
  reel->style.format = format;
  reel->style.frame_seconds = fmax(seconds * reel->steps_per_frame / span, 0.02);
  if (pixels)
    reel->style.pixels = pixels;
  lam_error error;
  return lam_scene_create_picture(scene, &reel->picture, &error) == LAM_OK || complain("%s", error.message);
}

bool film_record(film *reel, lam_scene *scene, int step) {
  if (!reel->picture || (step % reel->steps_per_frame != 0 && step != reel->steps))
    return true;
  lam_error error;
  return lam_scene_add_frame(scene, reel->picture, &error) == LAM_OK || complain("step %d: %s", step, error.message);
}

bool film_write(const film *reel, const output *file) {
  if (!reel->picture)
    return true;
  if (!file->is_standard_output)
    progress_say("drawing...");
  lam_error error;
  lam_status status = lam_picture_write(reel->picture, &reel->style, file->stream, &error);
  progress_clear();
  return status == LAM_OK || complain("%s: %s", file->path, error.message);
}

void film_close(film *reel) { lam_picture_destroy(reel->picture); }
