// Looks, resampled once to about the size at which a picture shows them.
#ifndef LAM_IO_PICTURE_TEXTURE_H
#define LAM_IO_PICTURE_TEXTURE_H

#include "lamina/picture.h"

typedef struct lam_texture {
  uint32_t *pixels; // 0xAARRGGBB, premultiplied, as cairo takes them.
  int width, height;
  lam_bounds bounds; // In the shape's coordinates.
} lam_texture;

// `scale` is in pixels to a unit of length. Returns NULL if memory ran out.
lam_texture *lam_textures_create(const lam_look *looks, int count, double scale, bool y_down);
void lam_textures_destroy(lam_texture *textures, int count);

// Writes a `data:` address that holds the texture as PNG. Returns false if memory ran out.
bool lam_texture_write_address(const lam_texture *texture, FILE *stream);

#endif
