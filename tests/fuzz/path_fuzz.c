// The input is path data. Its length chooses the options.
#include "sound_shape.h"

#include "lamina/trace.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // Longer paths reach no more code, and cross themselves so often that the search would crawl.
  if (size > 256)
    return 0;
  char *text = calloc(size + 1, 1);
  if (!text)
    return 0;
  memcpy(text, data, size);
  const lam_affine shear = {{2, 0.5}, {1, -3}, {7, 0}};
  lam_path_data path = {.text = text,
                        .fill = size & 1 ? LAM_FILL_NONZERO : LAM_FILL_EVEN_ODD,
                        .transform = size & 2 ? &shear : NULL,
                        .tolerance = size & 4 ? 1e9 : 0};
  lam_shape *shape;
  lam_error error = {0};
  lam_status status = lam_shape_from_path(&path, &shape, &error);
  require_sound(status, shape, &error);
  require(status != LAM_ERROR_FORMAT || strstr(error.message, "offset"));
  lam_shape_release(shape);
  free(text);
  return 0;
}
