// The input is three bytes of options, then pixels.
#include "sound_shape.h"

#include "lamina/trace.h"

enum { HEADER = 3, MAX_SIZE = 512 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int count_solid(const lam_mask *mask) {
  int count = 0;
  for (ptrdiff_t y = 0; y < mask->height; y++)
    for (ptrdiff_t x = 0; x < mask->width; x++)
      count += mask->alpha[y * mask->row_stride + x * mask->pixel_stride] >= (mask->threshold ? mask->threshold : 128);
  return count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size < HEADER || size > MAX_SIZE)
    return 0;
  lam_mask mask = {.alpha = data + HEADER,
                   .width = 1 + data[0] % 32,
                   .pixel_stride = data[2] & 1 ? 2 : 1,
                   .threshold = data[1],
                   .tracing = data[2] & 2 ? LAM_TRACE_PIXELS : LAM_TRACE_SMOOTH,
                   .speck_area = data[2] & 4 ? 2.5 : 0,
                   .tolerance = (data[2] >> 4) / 4.0};
  mask.row_stride = mask.width * mask.pixel_stride;
  mask.height = ((int)size - HEADER) / mask.row_stride;
  if (data[2] & 8 && mask.height > 0) {
    mask.alpha += (ptrdiff_t)(mask.height - 1) * mask.row_stride;
    mask.row_stride = -mask.row_stride;
  }
  lam_shape *shape;
  lam_error error = {0};
  lam_status status = lam_shape_from_mask(&mask, &shape, &error);
  require_sound(status, shape, &error);
  if (mask.speck_area == 0) {
    int solid = count_solid(&mask);
    require((status == LAM_OK) == (solid > 0));
    require(mask.tracing == LAM_TRACE_SMOOTH || fabs(lam_shape_area(shape) - solid) < 1e-9);
  }
  lam_bounds bounds = lam_shape_bounds(shape, (lam_pose){0});
  require(bounds.lower.x >= 0 && bounds.lower.y >= 0 && bounds.upper.x <= mask.width && bounds.upper.y <= mask.height);
  lam_shape_release(shape);
  return 0;
}
