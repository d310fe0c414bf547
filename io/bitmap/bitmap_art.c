// From an image's pixels to elements.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "art/state.h"
#include "bitmap/bitmap.h"
#include "lamina/trace.h"
#include "support/failure.h"
#include "support/pixels.h"

// Art that is no larger than this, and has no partly covered pixels, is taken for pixel art.
enum { MAX_PIXEL_ART_SIDE = 128 };

// Lossy compression scatters specks of up to this many pixels round an edge.
enum { RINGING_AREA = 24 };

typedef struct sprite {
  lam_bitmap bitmap;
  bool crisp, looks;
  long long budget; // Pixels left for looks. Pieces that lie within each other would otherwise multiply the image.
} sprite;

typedef struct opacities {
  bool clear, partial;
  int most;
} opacities;

static opacities survey(const lam_bitmap *bitmap) {
  opacities found = {0};
  for (size_t at = 0; at < (size_t)bitmap->width * (size_t)bitmap->height; at++) {
    int alpha = bitmap->pixels[4 * at + 3];
    found.clear |= alpha == 0;
    found.partial |= alpha != 0 && alpha != 255;
    found.most = alpha > found.most ? alpha : found.most;
  }
  return found;
}

static lam_status use_background(lam_bitmap *bitmap, lam_art *art, lam_error *error) {
  lam_colour background;
  if (!lam_bitmap_clear_background(bitmap, &background))
    return lam_io_out_of_memory(error);
  if (background == LAM_COLOUR_DEFAULT)
    lam_notice_add(&art->notice, "no transparency and only one colour: used the whole image");
  else
    lam_notice_add(&art->notice, "no transparency: used the background colour, #%06x", (unsigned)background);
  return LAM_OK;
}

static lam_status append_piece(sprite *image, const lam_shape *shape, lam_art *art, lam_error *error) {
  const lam_bitmap *bitmap = &image->bitmap;
  lam_bounds box = lam_shape_bounds(shape, (lam_pose){{0, 0}, 0});
  box = (lam_bounds){{fmax(floor(box.lower.x), 0), fmax(floor(box.lower.y), 0)},
                     {fmin(ceil(box.upper.x), bitmap->width), fmin(ceil(box.upper.y), bitmap->height)}};
  lam_look look = {.width = (int)(box.upper.x - box.lower.x),
                   .height = (int)(box.upper.y - box.lower.y),
                   .bounds = box,
                   .crisp = image->crisp};
  lam_element element = {.shape = shape, .colour = LAM_COLOUR_DEFAULT};
  image->budget -= (long long)look.width * look.height;
  if (image->budget < 0 || look.width < 1 || look.height < 1)
    return lam_art_append(art, &element, error);
  size_t row_size = 4 * (size_t)look.width;
  uint8_t *pixels = calloc((size_t)look.height, row_size);
  if (!pixels)
    return lam_io_out_of_memory(error);
  for (int y = 0; y < look.height; y++)
    memcpy(pixels + row_size * (size_t)y,
           lam_bitmap_pixel(bitmap, (int)box.lower.x, bitmap->height - (int)box.upper.y + y), row_size);
  look.pixels = pixels;
  bool plain;
  element.colour = lam_mean_colour(&look, &plain);
  element.look = image->looks && !plain ? &look : NULL;
  lam_status status = lam_art_append(art, &element, error);
  free(pixels);
  return status;
}

static lam_status append_pieces(sprite *image, const lam_shape *whole, lam_art *art, lam_error *error) {
  lam_art *pieces = calloc(1, sizeof *pieces);
  lam_status status = pieces ? lam_art_append_pieces(pieces, whole, error) : lam_io_out_of_memory(error);
  for (int i = 0; i < lam_art_element_count(pieces) && status == LAM_OK; i++)
    status = append_piece(image, lam_art_element(pieces, i).shape, art, error);
  lam_art_destroy(pieces);
  return status;
}

static lam_status trace(sprite *image, const lam_art_options *options, lam_shape **shape, lam_error *error) {
  const lam_bitmap *bitmap = &image->bitmap;
  opacities found = survey(bitmap);
  if (found.most < options->threshold)
    return lam_io_fail(error, LAM_ERROR_EMPTY, "nothing is solid: the highest alpha is %d, and the threshold is %d",
                       found.most, options->threshold);
  bool pixel_art = !found.partial && bitmap->width <= MAX_PIXEL_ART_SIDE && bitmap->height <= MAX_PIXEL_ART_SIDE;
  bool along_pixels = options->edges == LAM_EDGES_AUTO ? pixel_art : options->edges == LAM_EDGES_PIXELS;
  image->crisp = along_pixels || !found.partial;
  lam_mask mask = {.alpha = bitmap->pixels + 3,
                   .width = bitmap->width,
                   .height = bitmap->height,
                   .pixel_stride = 4,
                   .threshold = options->threshold,
                   .tracing = along_pixels ? LAM_TRACE_PIXELS : LAM_TRACE_SMOOTH,
                   .speck_area = options->speck_area};
  return lam_shape_from_mask(&mask, shape, error);
}

lam_status lam_read_bitmap_art(const lam_file *file, const lam_art_options *options, lam_art *art, lam_error *error) {
  sprite image = {.looks = options->looks, .budget = 2LL * LAM_MAX_BITMAP_PIXELS};
  lam_status status = lam_bitmap_read(file, &image.bitmap, error);
  opacities found = status == LAM_OK ? survey(&image.bitmap) : (opacities){0};
  lam_art_options chosen = *options;
  if (status == LAM_OK && !found.clear && !found.partial && !options->keep_background) {
    status = use_background(&image.bitmap, art, error);
    if (chosen.speck_area == 0 && image.bitmap.lossy)
      chosen.speck_area = RINGING_AREA;
  }
  lam_shape *shape = NULL;
  if (status == LAM_OK)
    status = trace(&image, &chosen, &shape, error);
  if (status == LAM_OK)
    status = (options->split ? append_pieces : append_piece)(&image, shape, art, error);
  art->top = image.bitmap.height;
  lam_shape_release(shape);
  free(image.bitmap.pixels);
  return status;
}
