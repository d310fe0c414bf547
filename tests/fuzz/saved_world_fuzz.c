// Loads any bytes as a saved world, with the size and the checksum made right, and steps what loads.
#include "support/yard.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  uint8_t *bytes = malloc(size + !size);
  memcpy(bytes, data, size);
  // A file from `lamina run --save` serves as a seed: what follows its world is cut off.
  size_t stated = size >= 20 ? bytes[12] | (size_t)bytes[13] << 8 | (size_t)bytes[14] << 16 : size;
  size = stated < size ? stated : size;
  yard_seal(bytes, size);
  lam_world *world = lam_world_create(NULL);
  if (lam_world_load(world, bytes, size) == LAM_OK) {
    // Enough for islands to be looked for.
    for (int step = 0; step < 9; step++)
      lam_world_step(world, 1.0 / 60);
    yard_digest(world);
    lam_world_save(world, NULL, 0);
    for (lam_body body; lam_world_bodies(world, &body, 1);)
      lam_body_destroy(world, body);
  }
  lam_world_destroy(world);
  free(bytes);
  return 0;
}
