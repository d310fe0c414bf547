// Makes the choices that a style leaves open, works out poses between frames, and hands the shot to a writer.
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/look.h"
#include "picture/raster.h"
#include "support/failure.h"
#include "support/pixels.h"

enum { PAPER = 0xFBF7EF, MAX_FPS = 240, MAX_GIF_FPS = 50 };
// How long an animation with no frame rate rests on its last frame.
#define REST_SECONDS 1.0

static bool is_side(int pixels) { return pixels >= LAM_MIN_PICTURE_PIXELS && pixels <= LAM_MAX_PICTURE_PIXELS; }

static const char *fault_in(const lam_picture *picture, const lam_picture_style *style) {
  double width = style->view.upper.x - style->view.lower.x, height = style->view.upper.y - style->view.lower.y;
  if (!picture || picture->frames == 0)
    return "writing needs a picture with a frame";
  if ((unsigned)style->format > LAM_LOTTIE)
    return "the picture's format is unknown";
  if (style->width || style->height ? !is_side(style->width) || !is_side(style->height) : !is_side(style->pixels))
    return "the picture's longer side, or its width and height, must be from 16 to 8192 pixels";
  if (!(width == 0 && height == 0) && !(width > 1e-100 && height > 1e-100 && isfinite(width + height)))
    return "the picture's view must be zeroed, or have a finite width and height above 0";
  if (style->background > 0xFFFFFF && style->background != LAM_COLOUR_DEFAULT)
    return "the picture's background is not a colour";
  if (style->fps == 0)
    return style->frame_seconds >= 0.02 && style->frame_seconds <= 60 ? NULL
                                                                      : "a frame must last from 0.02 to 60 seconds";
  if (!(style->fps >= 1 && style->fps <= (style->format == LAM_GIF ? MAX_GIF_FPS : MAX_FPS)))
    return "there must be from 1 to 240 frames a second, and in a GIF at most 50";
  if (!(style->frame_seconds > 0 && style->frame_seconds * picture->frames * style->fps < INT_MAX / 2))
    return "the picture's frames must be apart in time, and give fewer than a billion";
  return NULL;
}

static void choose_frames(lam_shot *shot, const lam_picture_style *style) {
  int last = shot->picture->frames - 1;
  shot->frames = last + 1;
  shot->stride = 1;
  shot->frame_seconds = style->frame_seconds;
  if (style->format == LAM_PNG) {
    shot->first = last;
    shot->frames = 1;
  } else if (style->fps > 0) {
    shot->frame_seconds = 1 / style->fps;
    shot->stride = shot->frame_seconds / style->frame_seconds;
    shot->frames = (int)fmax(round(last / shot->stride), 1);
  } else {
    shot->rest_seconds = REST_SECONDS;
  }
}

lam_status lam_shot_open(lam_shot *shot, const lam_picture *picture, const lam_picture_style *style, lam_error *error) {
  *shot = (lam_shot){.picture = picture,
                     .background = style->background == LAM_COLOUR_DEFAULT ? PAPER : style->background,
                     .transparent = style->transparent,
                     .y_down = style->y_down};
  if (fault_in(picture, style)) {
    lam_io_fail(error, LAM_ERROR_ARGUMENT, "%s", fault_in(picture, style));
    return LAM_ERROR_ARGUMENT;
  }
  choose_frames(shot, style);
  lam_shot_frame(shot, style);
  shot->cairo = calloc(1, sizeof *shot->cairo);
  shot->textures = lam_textures_create(picture->looks, picture->look_count, shot->scale, shot->y_down);
  if (!shot->cairo || !shot->textures) {
    lam_io_out_of_memory(error);
    return LAM_ERROR_MEMORY;
  }
  return style->format == LAM_SVG ? LAM_OK : lam_cairo_load(shot->cairo, error);
}

void lam_shot_close(lam_shot *shot) {
  if (shot->textures)
    lam_textures_destroy(shot->textures, shot->picture->look_count);
  free(shot->cairo);
}

lam_affine lam_shot_local(const lam_shot *shot, const lam_figure *figure) {
  lam_vec2 centroid = lam_shape_centroid(figure->shape);
  double down = lam_shot_down(shot, shot->scale);
  return lam_matrix(shot->scale, 0, 0, down, -shot->scale * centroid.x, -down * centroid.y);
}

lam_affine lam_shot_ink_local(const lam_shot *shot, const lam_figure *figure) {
  lam_bounds from = figure->look->inks->bounds, to = figure->look->bounds;
  double x = (to.upper.x - to.lower.x) / (from.upper.x - from.lower.x);
  double y = -lam_shot_down(shot, (to.upper.y - to.lower.y) / (from.upper.y - from.lower.y));
  return lam_matrix_product(lam_shot_local(shot, figure), lam_matrix(x, 0, 0, y, to.lower.x - x * from.lower.x,
                                                                     lam_shot_top(shot, to) - y * from.upper.y));
}

static lam_pose recorded_pose(const lam_shot *shot, int frame, int figure) {
  lam_pose pose = lam_picture_pose(shot->picture, frame, figure);
  lam_vec2 centre = lam_pose_to_world(pose, lam_shape_centroid(shot->picture->figures[figure].shape));
  return (lam_pose){lam_shot_pixel(shot, centre), lam_shot_down(shot, pose.angle)};
}

// It is the centroid that moves in a line. The shape's origin may be far from it, and swing round.
lam_pose lam_shot_pose(const lam_shot *shot, int frame, int figure) {
  double time = fmin(shot->first + frame * shot->stride, shot->picture->frames - 1), share = time - floor(time);
  lam_pose a = recorded_pose(shot, (int)time, figure);
  if (share == 0)
    return a;
  lam_pose b = recorded_pose(shot, (int)time + 1, figure);
  return (lam_pose){
      {a.position.x + share * (b.position.x - a.position.x), a.position.y + share * (b.position.y - a.position.y)},
      a.angle + share * (b.angle - a.angle)};
}

int lam_shot_entrance(const lam_shot *shot, int figure) {
  double frame = ceil((shot->picture->entrances[figure] - shot->first) / shot->stride - 1e-6);
  return shot->picture->figures[figure].hidden ? shot->frames : (int)fmax(0, fmin(frame, shot->frames));
}

lam_status lam_picture_write(const lam_picture *picture, const lam_picture_style *style, FILE *stream,
                             lam_error *error) {
  static bool (*const writers[])(const lam_shot *, FILE *) = {
      [LAM_PNG] = lam_write_png, [LAM_SVG] = lam_write_svg, [LAM_GIF] = lam_write_gif, [LAM_LOTTIE] = lam_write_lottie};
  if (!stream)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "writing needs a stream");
  lam_picture_style chosen = style ? *style : lam_picture_style_defaults();
  lam_shot shot;
  lam_status status = lam_shot_open(&shot, picture, &chosen, error);
  bool written = status == LAM_OK && writers[chosen.format](&shot, stream);
  if (status == LAM_OK && (fflush(stream) != 0 || ferror(stream)))
    status = lam_io_fail(error, LAM_ERROR_FILE, "cannot write: %s", strerror(errno));
  lam_shot_close(&shot);
  return status == LAM_OK && !written ? lam_io_out_of_memory(error) : status;
}

static lam_status draw_frames(const lam_shot *shot, lam_frame_fn *take, void *user, lam_error *error) {
  cairo_surface_t *surface = lam_raster_create(shot);
  bool drawn = true, wanted = true;
  for (int i = 0; i < shot->frames && wanted && (drawn = lam_raster_draw(surface, shot, i)); i++) {
    uint8_t *pixels = shot->cairo->image_surface_get_data(surface);
    lam_straighten_all(pixels, (size_t)shot->width * (size_t)shot->height, pixels);
    shot->cairo->surface_mark_dirty(surface);
    wanted = take(user, &(lam_frame){pixels, shot->width, shot->height, i, shot->frames});
  }
  shot->cairo->surface_destroy(surface);
  return drawn ? LAM_OK : lam_io_out_of_memory(error);
}

lam_status lam_picture_draw(const lam_picture *picture, const lam_picture_style *style, lam_frame_fn *take, void *user,
                            lam_error *error) {
  if (!take)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "drawing needs a function to take the frames");
  lam_picture_style chosen = style ? *style : lam_picture_style_defaults();
  chosen.format = LAM_LOTTIE; // It has every frame, at any rate.
  lam_shot shot;
  lam_status status = lam_shot_open(&shot, picture, &chosen, error);
  if (status == LAM_OK)
    status = draw_frames(&shot, take, user, error);
  lam_shot_close(&shot);
  return status;
}
