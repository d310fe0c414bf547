// The last frame as a PNG file.
#include "picture/raster.h"

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned size) {
  return fwrite(bytes, 1, size, stream) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

bool lam_write_png(const lam_shot *shot, FILE *stream) {
  cairo_surface_t *surface = lam_raster_create(shot);
  bool written = lam_raster_draw(surface, shot, 0) &&
                 shot->cairo->surface_write_to_png_stream(surface, write_bytes, stream) == CAIRO_STATUS_SUCCESS;
  shot->cairo->surface_destroy(surface);
  return written;
}
