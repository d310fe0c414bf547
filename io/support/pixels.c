// Loops over whole images.
#include "support/pixels.h"

#include <string.h>

void lam_straighten_all(const void *words, size_t count, uint8_t *bytes) {
  uint32_t last = 0;
  uint8_t straight[4] = {0};
  for (size_t i = 0; i < count; i++) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)words + 4 * i, sizeof word);
    // Most pixels of a frame are the same as the one before.
    if (word != last)
      lam_straighten(word, straight);
    last = word;
    memcpy(bytes + 4 * i, straight, 4);
  }
}

lam_colour lam_mean_colour(const lam_look *look, bool *plain) {
  uint64_t sums[3] = {0}, weight = 0;
  const uint8_t *first = NULL;
  *plain = true;
  for (size_t at = 0; at < (size_t)look->width * (size_t)look->height; at++) {
    const uint8_t *pixel = look->pixels + 4 * at;
    if (pixel[3] == 0)
      continue;
    first = first ? first : pixel;
    *plain &= memcmp(first, pixel, 3) == 0;
    weight += pixel[3];
    for (int i = 0; i < 3; i++)
      sums[i] += (uint64_t)pixel[i] * pixel[3];
  }
  lam_colour mean = 0;
  for (int i = 0; i < 3 && weight; i++)
    mean = mean << 8 | (lam_colour)(sums[i] / weight);
  return mean;
}
