// Chooses the steps of a run that become frames, and writes them.
#include "film.h"

#include <glib.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>

#include "message.h"
#include "progress.h"
#include "video.h"

// With no frame rate, a run is played in real time if that takes between these two, and otherwise slower or faster.
#define SHORTEST_SECONDS 1.0
#define LONGEST_SECONDS 30.0
#define LOOPING_FPS 30.0
// Bounds the memory that frames take, and the size of an SVG file: by thinning them, or with a frame rate by refusing.
#define USUAL_POSES 4e6
#define MAX_POSES 16e6
#define MAX_FRAMES 1e6

enum { VIDEO_WIDTH = 1920, VIDEO_HEIGHT = 1080, VIDEO_FPS = 60, MAX_FPS = 240, MAX_GIF_FPS = 50 };

static bool is_video(format kind) { return VIDEO_FORMATS >> kind & 1; }

static bool is_side(long pixels) { return pixels >= LAM_MIN_PICTURE_PIXELS && pixels <= LAM_MAX_PICTURE_PIXELS; }

static bool read_size(const call *given, int index, bool even, lam_picture_style *style) {
  if (!given->values[index])
    return true;
  char *end;
  long width = strtol(given->values[index], &end, 10),
       height = g_ascii_tolower(*end) == 'x' ? strtol(end + 1, &end, 10) : 0;
  if (*end || !is_side(width) || !is_side(height))
    return call_refuse(given, index, "a width and a height from 16 to 8192, such as 1920x1080");
  style->width = (int)width, style->height = (int)height;
  return !even || (width % 2 == 0 && height % 2 == 0) || call_refuse(given, index, "even numbers for H.264");
}

bool film_choose(film *reel, const call *given, int path_index, int first, unsigned formats) {
  const char *const *values = given->values + first;
  if (!format_choose(given, path_index, first + FILM_FORMAT, formats, &reel->kind))
    return false;
  lam_picture_style *style = &reel->style;
  *style = lam_picture_style_defaults();
  style->format = reel->kind < FORMAT_LOTTIE ? (lam_picture_format)reel->kind : LAM_LOTTIE;
  style->transparent = values[FILM_TRANSPARENT] != NULL;
  style->fps = style->format == LAM_LOTTIE ? VIDEO_FPS : 0;
  if (style->format == LAM_LOTTIE && !values[FILM_PIXELS])
    style->width = VIDEO_WIDTH, style->height = VIDEO_HEIGHT;
  if (values[FILM_PIXELS] && values[FILM_SIZE])
    return complain("give --pixels or --size, not both");
  if (style->transparent && reel->kind == FORMAT_MP4)
    return complain("MP4 cannot be transparent; write .mov, .webm or numbered PNGs");
  return call_integer(given, first + FILM_PIXELS, LAM_MIN_PICTURE_PIXELS, LAM_MAX_PICTURE_PIXELS, &style->pixels) &&
         read_size(given, first + FILM_SIZE, is_video(reel->kind) && reel->kind != FORMAT_WEBM && !style->transparent,
                   style) &&
         call_between(given, first + FILM_FPS, 1, reel->kind == FORMAT_GIF ? MAX_GIF_FPS : MAX_FPS, &style->fps);
}

bool film_open(const film *reel, output *file, const char *path) {
  if (is_video(reel->kind) && !video_is_possible(path))
    return false;
  return (reel->kind == FORMAT_FRAMES ? output_open_series : output_open)(file, path);
}

static void plan_loop(film *reel) {
  double span = fmax(reel->steps, 1);
  double seconds = fmin(fmax(span * lam_scene_dt(reel->scene), SHORTEST_SECONDS), LONGEST_SECONDS);
  double frames = fmin(seconds * LOOPING_FPS, USUAL_POSES / (lam_scene_body_count(reel->scene) + 1));
  // A still needs the first frame too, to tell which bodies have fallen off the stage.
  reel->steps_per_frame = (int)(reel->kind == FORMAT_PNG ? span : fmin(fmax(round(span / frames), 1), span));
  reel->style.fps = 0;
  reel->style.frame_seconds = fmax(seconds * reel->steps_per_frame / span, 0.02);
}

// Poses are kept at least as often as frames are shown, and evenly to the very end.
static bool plan_real_time(film *reel) {
  double dt = lam_scene_dt(reel->scene), frames = reel->steps * dt * reel->style.fps;
  reel->steps_per_frame = (int)fmax(fmin(floor(1 / (dt * reel->style.fps) + 1e-6), reel->steps), 1);
  while (reel->steps % reel->steps_per_frame != 0)
    reel->steps_per_frame--;
  reel->style.frame_seconds = dt * reel->steps_per_frame;
  if (frames > MAX_FRAMES ||
      fmax(frames, (double)reel->steps / reel->steps_per_frame) * lam_scene_body_count(reel->scene) > MAX_POSES)
    return complain("that is over the limit of %.0f frames, or %.0f poses of bodies; take fewer --steps", MAX_FRAMES,
                    MAX_POSES);
  return true;
}

bool film_start(film *reel, lam_scene *scene, int steps) {
  lam_picture_style own = lam_scene_picture_style(scene);
  reel->style.view = own.view;
  reel->style.background = own.background;
  reel->style.y_down = own.y_down;
  reel->scene = scene;
  reel->steps = steps;
  if (reel->style.fps == 0 || reel->kind == FORMAT_PNG)
    plan_loop(reel);
  else if (!plan_real_time(reel))
    return false;
  lam_error error;
  return lam_scene_create_picture(scene, &reel->picture, &error) == LAM_OK || complain("%s", error.message);
}

bool film_record(film *reel, int step) {
  if (!reel->picture || (step % reel->steps_per_frame != 0 && step != reel->steps))
    return true;
  lam_error error;
  return lam_scene_add_frame(reel->scene, reel->picture, &error) == LAM_OK ||
         complain("step %d: %s", step, error.message);
}

typedef struct projector {
  const film *reel;
  output *file;
  video clip;
  progress bar;
  bool failed;
} projector;

static bool write_numbered(const projector *p, const lam_frame *frame) {
  g_autofree char *path = output_numbered_path(p->file->path, frame->index);
  if (!output_spare(p->file, lam_scene_uses_file(p->reel->scene, path), "the scene's art") ||
      (frame->index > 0 && !output_advance(p->file)))
    return false;
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)frame->width,
                     .height = (png_uint_32)frame->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
  return png_image_write_to_stdio(&image, p->file->stream, 0, frame->pixels, 0, NULL) ||
         (output_check(p->file) && complain("%s: %s", path, image.message));
}

static bool take_frame(void *user, const lam_frame *frame) {
  projector *p = user;
  p->failed = !(p->reel->kind == FORMAT_FRAMES ? write_numbered(p, frame) : video_add(&p->clip, frame));
  p->bar.total = frame->count;
  progress_update(&p->bar, frame->index + 1);
  return !p->failed;
}

static bool project(const film *reel, output *file) {
  projector p = {reel,
                 file,
                 {.file = file, .kind = reel->kind, .fps = reel->style.fps, .transparent = reel->style.transparent},
                 progress_start(0, "frame"),
                 false};
  lam_error error;
  bool drawn = lam_picture_draw(reel->picture, &reel->style, take_frame, &p, &error) == LAM_OK ||
               complain("%s: %s", file->path, error.message);
  bool done = (reel->kind == FORMAT_FRAMES || video_finish(&p.clip)) && drawn && !p.failed;
  progress_clear();
  g_autofree char *next = done && reel->kind == FORMAT_FRAMES ? output_numbered_path(file->path, p.bar.total) : NULL;
  if (next && g_file_test(next, G_FILE_TEST_EXISTS))
    complain("%s is left from a longer series, and an editor would take it for the next frame", next);
  return done;
}

bool film_write(const film *reel, output *file) {
  if (!reel->picture)
    return true;
  if (reel->kind > FORMAT_LOTTIE)
    return project(reel, file);
  if (!file->is_standard_output)
    progress_say("drawing...");
  lam_error error;
  lam_status status = lam_picture_write(reel->picture, &reel->style, file->stream, &error);
  progress_clear();
  return status == LAM_OK || complain("%s: %s", file->path, error.message);
}

void film_close(film *reel) { lam_picture_destroy(reel->picture); }
