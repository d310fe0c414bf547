// JPEG, WebP and GIF files as 8-bit RGBA, by way of gdk-pixbuf. Of an animation, this is the first frame.
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdlib.h>
#include <string.h>

#include "bitmap/bitmap.h"
#include "support/failure.h"
#include "support/library.h"

// GObject is found through gdk-pixbuf, which depends on it.
#define PIXBUF_FUNCTIONS(X)                                                                                            \
  X(gdk_pixbuf_, apply_embedded_orientation)                                                                           \
  X(gdk_pixbuf_, get_height)                                                                                           \
  X(gdk_pixbuf_, get_n_channels)                                                                                       \
  X(gdk_pixbuf_, get_rowstride)                                                                                        \
  X(gdk_pixbuf_, get_width)                                                                                            \
  X(gdk_pixbuf_, loader_close)                                                                                         \
  X(gdk_pixbuf_, loader_get_pixbuf)                                                                                    \
  X(gdk_pixbuf_, loader_new_with_type)                                                                                 \
  X(gdk_pixbuf_, loader_set_size)                                                                                      \
  X(gdk_pixbuf_, loader_write)                                                                                         \
  X(gdk_pixbuf_, read_pixels)                                                                                          \
  X(g_, object_unref)                                                                                                  \
  X(g_, signal_connect_data)

// Where a WebP file says "VP8L".
enum { LOSSLESS_MARK = 15 };

typedef struct pixbuf_table {
  PIXBUF_FUNCTIONS(LAM_LIBRARY_MEMBER)
} pixbuf_table;

typedef struct decoder {
  pixbuf_table gdk;
  lam_status status;
  lam_error *error;
} decoder;

// A size of zero stops the loader.
static void check_size(GdkPixbufLoader *loader, int width, int height, void *user) {
  decoder *d = user;
  d->status = lam_bitmap_check_size((uint32_t)width, (uint32_t)height, d->error);
  if (d->status != LAM_OK)
    d->gdk.loader_set_size(loader, 0, 0);
}

// Cameras store the rows as the sensor had them, and say which way up they go.
static lam_status copy_upright(const pixbuf_table *gdk, GdkPixbuf *stored, lam_bitmap *bitmap, lam_error *error) {
  GdkPixbuf *upright = gdk->apply_embedded_orientation(stored);
  if (!upright)
    return lam_io_out_of_memory(error);
  int width = gdk->get_width(upright), height = gdk->get_height(upright), channels = gdk->get_n_channels(upright);
  *bitmap = (lam_bitmap){malloc(4 * (size_t)width * (size_t)height), width, height, false};
  for (int y = 0; y < height && bitmap->pixels; y++) {
    const uint8_t *in = gdk->read_pixels(upright) + (size_t)y * (size_t)gdk->get_rowstride(upright);
    for (int x = 0; x < width; x++, in += channels)
      memcpy(lam_bitmap_pixel(bitmap, x, y), (uint8_t[]){in[0], in[1], in[2], channels == 4 ? in[3] : 255}, 4);
  }
  gdk->object_unref(upright);
  return bitmap->pixels ? LAM_OK : lam_io_out_of_memory(error);
}

lam_status lam_bitmap_from_pixbuf(const lam_file *file, const char *kind, lam_bitmap *bitmap, lam_error *error) {
  static const char *const symbols[] = {PIXBUF_FUNCTIONS(LAM_LIBRARY_SYMBOL) NULL};
  const lam_library library = {LAM_LIBRARY_FILE("gdk_pixbuf-2.0", "0"), "libgdk-pixbuf-2.0-0",
                               "reading JPEG, WebP and GIF", symbols};
  decoder d = {.error = error};
  lam_status status = lam_library_load(&library, &d.gdk, error);
  if (status != LAM_OK)
    return status;
  g_autofree char *type = g_ascii_strdown(kind, -1);
  g_autoptr(GError) cause = NULL;
  GdkPixbufLoader *loader = d.gdk.loader_new_with_type(type, &cause);
  if (!loader)
    return lam_io_fail(error, LAM_ERROR_FILE, "gdk-pixbuf has no loader for %s%s", kind,
                       strcmp(kind, "WebP") == 0 ? " (Debian's package is webp-pixbuf-loader)" : "");
  d.gdk.signal_connect_data(loader, "size-prepared", G_CALLBACK(check_size), &d, NULL, 0);
  // A write that fails closes the loader.
  bool loaded =
      d.gdk.loader_write(loader, (const guchar *)file->bytes, file->size, &cause) && d.gdk.loader_close(loader, &cause);
  GdkPixbuf *stored = loaded ? d.gdk.loader_get_pixbuf(loader) : NULL;
  if (d.status == LAM_OK)
    d.status = stored ? copy_upright(&d.gdk, stored, bitmap, error)
                      : lam_io_fail(error, LAM_ERROR_FORMAT, "a damaged %s file: %s", kind,
                                    cause ? cause->message : "it has no image");
  d.gdk.object_unref(loader);
  bitmap->lossy = strcmp(kind, "JPEG") == 0 || (strcmp(kind, "WebP") == 0 && file->bytes[LOSSLESS_MARK] != 'L');
  return d.status;
}
