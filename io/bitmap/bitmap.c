// Tells the kinds of image apart, and refuses those that were cut short.
#include "bitmap/bitmap.h"

#include <string.h>

#include "support/failure.h"

const char *lam_bitmap_kind(const lam_file *file) {
  static const struct {
    const char *name, *signature;
    size_t offset;
  } kinds[] = {{"PNG", "\x89PNG", 0}, {"JPEG", "\xFF\xD8\xFF", 0}, {"GIF", "GIF8", 0}, {"WebP", "WEBPVP8", 8}};
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
    size_t size = strlen(kinds[i].signature);
    if (file->size >= kinds[i].offset + size && memcmp(file->bytes + kinds[i].offset, kinds[i].signature, size) == 0)
      return kinds[i].name;
  }
  return NULL;
}

lam_status lam_bitmap_check_size(uint32_t width, uint32_t height, lam_error *error) {
  if (width <= LAM_MAX_LOOK_PIXELS && height <= LAM_MAX_LOOK_PIXELS && width * height <= LAM_MAX_BITMAP_PIXELS)
    return LAM_OK;
  return lam_io_fail(error, LAM_ERROR_LIMIT, "%lu by %lu pixels is over the limit of %d a side or %d in all",
                     (unsigned long)width, (unsigned long)height, LAM_MAX_LOOK_PIXELS, LAM_MAX_BITMAP_PIXELS);
}

// gdk-pixbuf fills in whatever is missing from a JPEG. Segments are skipped, since a thumbnail has an end of its own.
static bool jpeg_ends(const uint8_t *bytes, size_t size) {
  enum { FIRST_RESTART = 0xD0, END = 0xD9 };
  for (size_t at = 2; at + 1 < size; at++) {
    uint8_t marker = bytes[at] == 0xFF ? bytes[at + 1] : 0;
    if (marker == END)
      return true;
    if (marker > 1 && marker != 0xFF && (marker < FIRST_RESTART || marker > END) && at + 3 < size)
      at += 1 + (size_t)(bytes[at + 2] << 8 | bytes[at + 3]);
  }
  return false;
}

// Likewise from the first image of a GIF.
static bool gif_ends(const uint8_t *bytes, size_t size) {
  enum { IMAGE = 0x2C, HAS_PALETTE = 0x80 };
  size_t at = size > 10 && bytes[10] & HAS_PALETTE ? 13 + (6U << (bytes[10] & 7)) : 13;
  for (bool image = false; !image; at++) {
    image = at + 9 < size && bytes[at] == IMAGE;
    at += !image ? 2 : bytes[at + 9] & HAS_PALETTE ? 11 + (6U << (bytes[at + 9] & 7)) : 11;
    while (at < size && bytes[at])
      at += 1U + bytes[at];
    if (at >= size)
      return false;
  }
  return true;
}

static bool is_whole(const char *kind, const uint8_t *bytes, size_t size) {
  if (strcmp(kind, "WebP") == 0)
    return size - 8 >= ((size_t)bytes[7] << 24 | (size_t)bytes[6] << 16 | (size_t)bytes[5] << 8 | bytes[4]);
  return strcmp(kind, "JPEG") == 0 ? jpeg_ends(bytes, size) : strcmp(kind, "GIF") != 0 || gif_ends(bytes, size);
}

lam_status lam_bitmap_read(const lam_file *file, lam_bitmap *bitmap, lam_error *error) {
  *bitmap = (lam_bitmap){0};
  const char *kind = lam_bitmap_kind(file);
  if (!kind)
    return lam_io_fail(error, LAM_ERROR_FORMAT, "not a PNG, JPEG, WebP or GIF file");
  if (!is_whole(kind, (const uint8_t *)file->bytes, file->size))
    return lam_io_fail(error, LAM_ERROR_FORMAT, "a damaged %s file: it ends too soon", kind);
  return strcmp(kind, "PNG") == 0 ? lam_bitmap_from_png(file, bitmap, error)
                                  : lam_bitmap_from_pixbuf(file, kind, bitmap, error);
}
