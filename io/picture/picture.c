// Keeping figures and frames.
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/look.h"
#include "picture/state.h"
#include "support/failure.h"

enum { SLATE = 0x3D4A5C };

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
  originals[picture->look_count] = look;
  lam_look *copy = &picture->looks[picture->look_count++];
  return lam_look_copy(look, copy) ? copy : NULL;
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
  picture->entrances = calloc((size_t)count + 1, sizeof *picture->entrances);
  if (!picture->figures || !picture->entrances)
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
    lam_look_close(&picture->looks[i]);
  free(picture->looks);
  free(picture->figures);
  free(picture->entrances);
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

lam_status lam_picture_hold_back(lam_picture *picture, int figure, lam_error *error) {
  if (!picture || figure < 0 || figure >= picture->count)
    return lam_io_fail(error, LAM_ERROR_ARGUMENT, "the picture has no figure %d", figure);
  picture->entrances[figure] = picture->frames;
  return LAM_OK;
}
