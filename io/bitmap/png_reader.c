// PNG files as 8-bit RGBA.
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "bitmap/bitmap.h"
#include "support/failure.h"

typedef struct source {
  const lam_file *file;
  size_t offset;
  lam_error *error;
} source;

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
  source *from = png_get_io_ptr(png);
  if (size > from->file->size - from->offset)
    png_error(png, "it ends too soon");
  memcpy(bytes, from->file->bytes + from->offset, size);
  from->offset += size;
}

static void stop(png_structp png, png_const_charp cause) {
  const source *from = png_get_error_ptr(png);
  lam_io_fail(from->error, LAM_ERROR_FORMAT, "a damaged PNG file: %s", cause);
  png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp warning) {
  (void)png;
  (void)warning;
}

static lam_status decode(png_structp png, png_infop info, lam_bitmap *bitmap, lam_error *error) {
  // Text and colour profiles have no bearing on a shape, and can unpack to any size. This skips all but tRNS.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  png_read_info(png, info);
  png_uint_32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
  if (lam_bitmap_check_size(width, height, error) != LAM_OK)
    return LAM_ERROR_LIMIT;
  // From here on, libpng would only warn of a wrong checksum of the pixels, or of too many of them.
  png_set_benign_errors(png, 0);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  *bitmap = (lam_bitmap){calloc((size_t)width * height, 4), (int)width, (int)height, false};
  if (!bitmap->pixels)
    return lam_io_out_of_memory(error);
  for (int pass = 0; pass < passes; pass++)
    for (int y = 0; y < bitmap->height; y++)
      png_read_row(png, lam_bitmap_pixel(bitmap, 0, y), NULL);
  png_set_benign_errors(png, 1);
  png_read_end(png, NULL);
  return LAM_OK;
}

static lam_status decode_or_stop(png_structp png, png_infop info, lam_bitmap *bitmap, lam_error *error) {
  if (setjmp(png_jmpbuf(png)))
    return LAM_ERROR_FORMAT;
  return decode(png, info, bitmap, error);
}

lam_status lam_bitmap_from_png(const lam_file *file, lam_bitmap *bitmap, lam_error *error) {
  source from = {file, 0, error};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &from, stop, ignore);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &from, read_bytes);
  lam_status status = info ? decode_or_stop(png, info, bitmap, error) : lam_io_out_of_memory(error);
  png_destroy_read_struct(&png, &info, NULL);
  return status;
}
