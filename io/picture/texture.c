// Resamples looks for a picture, and encodes them for SVG.
//
// Resampling is by whole factors, and the renderer's bilinear filter does the rest. So pixel art that is turned keeps
// its squares without ragged edges, and a large image costs no more in each frame than a small one.
#include "picture/texture.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

#include "support/base64.h"
#include "support/pixels.h"

enum { MAX_ENLARGED_SIDE = 2048 };

static uint32_t block_mean(const lam_look *look, int left, int top, int side) {
  uint64_t sums[4] = {0}, count = 0;
  for (int y = top; y < top + side && y < look->height; y++) {
    for (int x = left; x < left + side && x < look->width; x++, count++) {
      const uint8_t *pixel = look->pixels + 4 * ((size_t)y * (size_t)look->width + (size_t)x);
      sums[0] += 255U * pixel[3];
      for (int i = 0; i < 3; i++)
        sums[i + 1] += (uint64_t)pixel[i] * pixel[3];
    }
  }
  uint32_t mean = 0;
  for (int i = 0; i < 4 && count > 0; i++)
    mean = mean << 8 | (uint32_t)((sums[i] + 127 * count) / (255 * count));
  return mean;
}

static bool resample(const lam_look *look, double scale, bool y_down, lam_texture *texture) {
  lam_bounds box = look->bounds;
  lam_vec2 pitch = {(box.upper.x - box.lower.x) / look->width, (box.upper.y - box.lower.y) / look->height};
  double zoom = scale * fmax(pitch.x, pitch.y), side = fmax(look->width, look->height);
  int up = look->crisp ? (int)fmax(fmin(ceil(zoom), MAX_ENLARGED_SIDE / side), 1) : 1;
  int down = (int)fmax(fmin(round(1 / zoom), side), 1);
  texture->width = (look->width * up + down - 1) / down;
  texture->height = (look->height * up + down - 1) / down;
  // The last blocks may reach past the look.
  lam_vec2 size = {pitch.x * texture->width * down / up, pitch.y * texture->height * down / up};
  texture->bounds = (lam_bounds){{box.lower.x, y_down ? box.lower.y : box.upper.y - size.y},
                                 {box.lower.x + size.x, y_down ? box.lower.y + size.y : box.upper.y}};
  texture->pixels = calloc((size_t)texture->width * (size_t)texture->height, sizeof *texture->pixels);
  uint32_t *out = texture->pixels;
  for (int y = 0; y < texture->height && out; y++)
    for (int x = 0; x < texture->width; x++)
      *out++ = block_mean(look, x * down / up, y * down / up, down);
  return texture->pixels != NULL;
}

lam_texture *lam_textures_create(const lam_look *looks, int count, double scale, bool y_down) {
  lam_texture *textures = calloc((size_t)count + 1, sizeof *textures);
  for (int i = 0; i < count && textures; i++) {
    if (!resample(&looks[i], scale, y_down, &textures[i])) {
      lam_textures_destroy(textures, i);
      return NULL;
    }
  }
  return textures;
}

void lam_textures_destroy(lam_texture *textures, int count) {
  for (int i = 0; i < count; i++)
    free(textures[i].pixels);
  free(textures);
}

bool lam_texture_write_address(const lam_texture *texture, FILE *stream) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)texture->width,
                     .height = (png_uint_32)texture->height,
                     .format = PNG_FORMAT_RGBA};
  size_t count = (size_t)texture->width * (size_t)texture->height;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  uint8_t *straight = malloc(4 * count), *file = malloc(size);
  if (straight)
    lam_straighten_all(texture->pixels, count, straight);
  bool encoded = straight && file && png_image_write_to_memory(&image, file, &size, 0, straight, 0, NULL);
  char *text = encoded ? lam_base64_encode(file, size) : NULL;
  bool written = text != NULL;
  if (written)
    (void)fprintf(stream, "data:image/png;base64,%s", text);
  free(text);
  free(straight);
  free(file);
  return written;
}
