// Between the two forms of a pixel: a look's four bytes, and cairo's word, 0xAARRGGBB and premultiplied.
#ifndef LAM_IO_SUPPORT_PIXELS_H
#define LAM_IO_SUPPORT_PIXELS_H

#include "lamina/picture.h"

static inline void lam_straighten(uint32_t word, uint8_t bytes[4]) {
  uint32_t alpha = word >> 24;
  for (int i = 0; i < 3; i++) {
    uint32_t value = word >> (16 - 8 * i) & 0xFF;
    bytes[i] = (uint8_t)(alpha == 0 || alpha == 255 ? value : value >= alpha ? 255 : (value * 255 + alpha / 2) / alpha);
  }
  bytes[3] = (uint8_t)alpha;
}

// `bytes` may be where the words are.
void lam_straighten_all(const void *words, size_t count, uint8_t *bytes);
// The mean, weighted by opacity. `*plain` says whether every visible pixel has that colour.
lam_colour lam_mean_colour(const lam_look *look, bool *plain);

#endif
