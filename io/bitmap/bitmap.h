// Images in memory: decoding them, and finding what is solid in one that has no transparency.
#ifndef LAM_IO_BITMAP_H
#define LAM_IO_BITMAP_H

#include "lamina/picture.h"
#include "support/file.h"

#define LAM_MAX_BITMAP_PIXELS (1 << 25)

typedef struct lam_bitmap {
  uint8_t *pixels; // As a look's. To be freed, even after a failure.
  int width, height;
  bool lossy;
} lam_bitmap;

static inline uint8_t *lam_bitmap_pixel(const lam_bitmap *bitmap, int x, int y) {
  return bitmap->pixels + 4 * ((size_t)y * (size_t)bitmap->width + (size_t)x);
}

static inline lam_colour lam_pixel_colour(const uint8_t *pixel) {
  return (lam_colour)pixel[0] << 16 | (lam_colour)pixel[1] << 8 | pixel[2];
}

// "PNG", "JPEG", "GIF" or "WebP", by the file's first bytes; or NULL.
const char *lam_bitmap_kind(const lam_file *file);
// Reads a file of any of those kinds. A size past the limits is refused before any pixel is read.
lam_status lam_bitmap_read(const lam_file *file, lam_bitmap *bitmap, lam_error *error);
// For that call, and its readers.
lam_status lam_bitmap_check_size(uint32_t width, uint32_t height, lam_error *error);
lam_status lam_bitmap_from_png(const lam_file *file, lam_bitmap *bitmap, lam_error *error);
lam_status lam_bitmap_from_pixbuf(const lam_file *file, const char *kind, lam_bitmap *bitmap, lam_error *error);
// Makes the border's commonest colour transparent, and stores it in `background`. If that would leave nothing, it
// changes nothing and stores LAM_COLOUR_DEFAULT. Returns false if memory ran out.
bool lam_bitmap_clear_background(lam_bitmap *bitmap, lam_colour *background);

#endif
