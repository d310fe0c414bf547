// Keeping figures and frames, and handing them to a writer.
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "picture/state.h"
#include "support/cairo_table.h"
#include "support/failure.h"

enum { PAPER = 0xFBF7EF, SLATE = 0x3D4A5C };

static lam_colour colour_of(const lam_figure *figure) {
  // A prime number of them, so that rows and columns of a grid of bodies seldom repeat.
  static const lam_colour palette[] = {0xE4572E, 0x1B9AAA, 0xF3A712, 0x7B5EA7, 0x5FAD56, 0xE56B9A, 0x2F6DB5};
  if (figure->colour != LAM_COLOUR_DEFAULT)
    return figure->colour;
  return figure->scenery ? SLATE : palette[(size_t)figure->group % (sizeof palette / sizeof *palette)];
}

static bool is_colour(lam_colour colour) { return colour <= 0xFFFFFF || colour == LAM_COLOUR_DEFAULT; }

lam_figure lam_figure_defaults(void) { return (lam_figure){.colour = LAM_COLOUR_DEFAULT}; }

lam_picture_style lam_picture_style_defaults(void) {
  return (lam_picture_style){
      .format = LAM_PNG, .pixels = 800, .background = LAM_COLOUR_DEFAULT, .frame_seconds = 1.0 / 30};
}

static bool is_look(const lam_look *look) {
  double width = look->bounds.upper.x - look->bounds.lower.x, height = look->bounds.upper.y - look->bounds.lower.y;
  return look->pixels && look->width > 0 && look->width <= LAM_MAX_LOOK_PIXELS && look->height > 0 &&
         look->height <= LAM_MAX_LOOK_PIXELS && width > 0 && height > 0 && isfinite(width + height);
}

// `originals` lists where the picture's looks came from. Returns NULL if memory ran out.
static const lam_look *copy_look(lam_picture *picture, const lam_look **originals, const lam_look *look) {
  for (int i = picture->look_count - 1; i >= 0; i--)
    if (originals[i] == look)
      return &picture->looks[i];
  size_t size = 4 * (size_t)look->width * (size_t)look->height;
  uint8_t *pixels = malloc(size);
  if (!pixels)
    return NULL;
  originals[picture->look_count] = look;
  lam_look *copy = &picture->looks[picture->look_count++];
  *copy = *look;
  copy->pixels = memcpy(pixels, look->pixels, size);
  return copy;
}

static bool copy_looks(lam_picture *picture) {
  size_t most = 1;
  for (int i = 0; i < picture->count; i++)
    most += picture->figures[i].look != NULL;
  picture->looks = calloc(most, sizeof *picture->looks);
  const lam_look **originals = calloc(most, sizeof(const lam_look *));
  bool copied = picture->looks && originals;
  for (int i = 0; i < picture->count && copied; i++) {
    lam_figure *figure = &picture->figures[i];
    if (figure->look) {
      figure->look = copy_look(picture, originals, figure->look);
      copied = figure->look != NULL;
    }
  }
  free(originals);
  return copied;
}

static bool copy_figures(lam_picture *picture, const lam_figure *figures, int count) {
  picture->figures = calloc((size_t)count + 1, sizeof *figures);
  if (!picture->figures)
    return false;
  for (int i = 0; i < count; i++) {
    lam_figure figure = figures[i];
    figure.colour = colour_of(&figure);
    figure.name = figure.name ? strdup(figure.name) : NULL;
    if (figures[i].name && !figure.name)
      return false;
    figure.shape = lam_shape_retain(figure.shape);
    picture->figures[picture->count++] = figure;
  }
  return copy_looks(picture);
}

lam_status lam_picture_create(const lam_figure *figures, int count, lam_picture **picture, lam_error *error) {
  if (picture)
    *picture = NULL;
  if (!picture || count < 0 || (count > 0 && !figures))
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "a picture needs a list of figures and a place to be stored");
  for (int i = 0; i < count; i++) {
    if (figures[i].look && !is_look(figures[i].look))
      return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the look of figure %d has no pixels, too many, or no extent", i);
    if (!figures[i].shape || figures[i].group < 0 || !is_colour(figures[i].colour))
      return lam_io_fail(error, LAM_ERROR_ARGUMENT, "figure %d has no shape, a negative group or a bad colour", i);
  }
  lam_picture *result = calloc(1, sizeof *result);
  if (!result || !copy_figures(result, figures, count)) {
    lam_picture_destroy(result);
    return lam_io_out_of_memory(error);
  }
  *picture = result;
  return LAM_OK;
}

void lam_picture_destroy(lam_picture *picture) {
  if (!picture)
    return;
  for (int i = 0; i < picture->count; i++) {
    lam_shape_release(picture->figures[i].shape);
    free((char *)picture->figures[i].name);
  }
  for (int i = 0; i < picture->look_count; i++)
    free((uint8_t *)picture->looks[i].pixels);
  free(picture->looks);
  free(picture->figures);
  free(picture->poses);
  free(picture);
}

static bool grow(lam_picture *picture) {
  size_t capacity = 2 * (size_t)picture->frame_capacity + 1, frame_size = (size_t)picture->count * sizeof(lam_pose);
  if (capacity > INT_MAX / 2 || frame_size >= SIZE_MAX / capacity)
    return false;
  lam_pose *poses = realloc(picture->poses, capacity * frame_size + 1);
  if (!poses)
    return false;
  picture->poses = poses;
  picture->frame_capacity = (int)capacity;
  return true;
}

lam_status lam_picture_add_frame(lam_picture *picture, const lam_pose *poses, int count, lam_error *error) {
  if (!picture || (count > 0 && !poses))
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the picture and the poses must not be NULL");
  if (count != picture->count)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "%d poses for a picture of %d figures", count, picture->count);
  if (picture->frames == picture->frame_capacity && !grow(picture))
    return lam_io_out_of_memory(error);
  lam_pose *frame = picture->poses + (size_t)picture->frames * (size_t)count;
  for (int i = 0; i < count; i++) {
    if (!isfinite(poses[i].position.x) || !isfinite(poses[i].position.y) || !isfinite(poses[i].angle))
      return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the pose of figure %d is not finite", i);
    frame[i] = poses[i];
  }
  picture->frames++;
  return LAM_OK;
}

static const char *fault_in(const lam_picture_style *style) {
  double width = style->view.upper.x - style->view.lower.x, height = style->view.upper.y - style->view.lower.y;
  if (style->format != LAM_PNG && style->format != LAM_SVG && style->format != LAM_GIF)
    return "the picture's format is unknown";
  if (style->pixels < LAM_MIN_PICTURE_PIXELS || style->pixels > LAM_MAX_PICTURE_PIXELS)
    return "the picture's longer side must be from 16 to 8192 pixels";
  if (!(width == 0 && height == 0) && !(width > 1e-100 && height > 1e-100 && isfinite(width + height)))
    return "the picture's view must be zeroed, or have a finite width and height above 0";
  if (!is_colour(style->background))
    return "the picture's background is not a colour";
  if (!(style->frame_seconds >= 0.02 && style->frame_seconds <= 60))
    return "a frame must last from 0.02 to 60 seconds";
  return NULL;
}

lam_status lam_picture_write(const lam_picture *picture, const lam_picture_style *style, FILE *stream,
                             lam_error *error) {
  static bool (*const writers[])(const lam_shot *, FILE *) = {
      [LAM_PNG] = lam_write_png, [LAM_SVG] = lam_write_svg, [LAM_GIF] = lam_write_gif};
  lam_picture_style chosen = style ? *style : lam_picture_style_defaults();
  if (!picture || picture->frames == 0 || !stream)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "writing needs a picture with a frame, and a stream");
  if (fault_in(&chosen))
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "%s", fault_in(&chosen));
  lam_cairo cairo = {0};
  lam_status status = chosen.format == LAM_SVG ? LAM_OK : lam_cairo_load(&cairo, error);
  if (status != LAM_OK)
    return status;
  lam_shot shot = {.picture = picture,
                   .cairo = &cairo,
                   .first_frame = chosen.format == LAM_PNG ? picture->frames - 1 : 0,
                   .background = chosen.background == LAM_COLOUR_DEFAULT ? PAPER : chosen.background,
                   .frame_seconds = chosen.frame_seconds,
                   .y_down = chosen.y_down};
  lam_shot_frame(&shot, chosen.view, chosen.pixels);
  shot.textures = lam_textures_create(picture->looks, picture->look_count, shot.scale, shot.y_down);
  if (!shot.textures)
    return lam_io_out_of_memory(error);
  bool written = writers[chosen.format](&shot, stream);
  lam_textures_destroy(shot.textures, picture->look_count);
  if (fflush(stream) != 0 || ferror(stream))
    return lam_io_fail(error, LAM_ERROR_FILE, "cannot write: %s", strerror(errno));
  return written ? LAM_OK : lam_io_out_of_memory(error);
}
