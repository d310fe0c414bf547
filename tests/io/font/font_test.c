// Formats of fonts, and text as an element for each glyph.
#include "cli/program.h"

#include <png.h>
#include <zlib.h>

#include "font/font.h"
#include "lamina/art.h"

static lam_font *open_font(const char *path) {
  lam_font *font;
  lam_error error;
  if (lam_font_open(path, &font, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return font;
}

static double area_of(lam_font *font, const char *characters) {
  lam_shape *shape;
  assert_int_equal(lam_shape_from_text(font, &(lam_text){.characters = characters}, &shape, NULL), LAM_OK);
  double area = lam_shape_area(shape);
  lam_shape_release(shape);
  return area;
}

static void write_bytes(const char *path, const void *bytes, size_t size) {
  FILE *stream = fopen(path, "wb");
  assert_int_equal(fwrite(bytes, 1, size, stream), size);
  assert_int_equal(fclose(stream), 0);
}

// WOFF is the same tables, each deflated. Its numbers are big-endian, as PNG's are.
static void write_woff(const char *path, const lam_file *source) {
  const uint8_t *sfnt = (const uint8_t *)source->bytes;
  uint8_t *woff = calloc(2, source->size);
  uint32_t tables = png_get_uint_16(sfnt + 4), end = 44 + 20 * tables, unpacked = 12 + 16 * tables;
  for (size_t i = 0; i < tables; i++) {
    const uint8_t *record = sfnt + 12 + 16 * i, *table = sfnt + png_get_uint_32(record + 8);
    uint32_t size = png_get_uint_32(record + 12);
    uLongf packed = size - 1;
    if (compress2(woff + end, &packed, table, size, 1) != Z_OK) {
      packed = size;
      memcpy(woff + end, table, size);
    }
    const uint32_t entry[] = {png_get_uint_32(record), end, (uint32_t)packed, size, png_get_uint_32(record + 4)};
    for (size_t j = 0; j < 5; j++)
      png_save_uint_32(woff + 44 + 20 * i + 4 * j, entry[j]);
    end += ((uint32_t)packed + 3) & ~3U;
    unpacked += (size + 3) & ~3U;
  }
  const uint32_t header[] = {0x774F4646, png_get_uint_32(sfnt), end, tables << 16, unpacked};
  for (size_t j = 0; j < 5; j++)
    png_save_uint_32(woff + 4 * j, header[j]);
  write_bytes(path, woff, end);
  free(woff);
}

static void woff_gives_the_outlines_of_the_font_that_it_packs(void **state) {
  (void)state;
  lam_font *plain = open_font("DejaVuSans.ttf");
  write_woff("Packed.WOFF", &plain->own.file);
  lam_font *packed = open_font("Packed.WOFF");
  assert_near(area_of(packed, "Größe 8"), area_of(plain, "Größe 8"), 0);
  lam_font_close(packed);
  lam_font_close(plain);
}

static void otf_gives_cubic_outlines(void **state) {
  (void)state;
  // One glyph, "A": the curve (0, 0) (0, 100) (100, 100) (100, 0), which closes round 6,000 of an em's million units.
  static const char otf[] = "OTTO\0\2\0\x20\0\1\0\0"
                            "CFF \0\0\0\0\0\0\0\x30\0\0\0\x2F"
                            "cmap\0\0\0\0\0\0\0\x2C\0\0\0\4"
                            "\0\0\0\0"                   // No map of characters, so the glyphs' names serve.
                            "\1\0\4\1"                   // The header of CFF.
                            "\0\1\1\1\2T"                // Names.
                            "\0\1\1\1\5\xA2\x0F\xA5\x11" // Where the glyphs' names and outlines are.
                            "\0\0\0\0"                   // No strings or subroutines.
                            "\0\0\x22"                   // The standard name of "A".
                            "\0\2\1\1\2\x0D\x0E"         // Two outlines, the first empty.
                            "\x8B\x8B\x15\x8B\xEF\xEF\x8B\x8B\x27\x08\x0E\0\0\0";
  write_bytes("arch.otf", otf, sizeof otf - 1);
  lam_font *font = open_font("arch.otf");
  assert_near(area_of(font, "A"), 0.006, 2e-5);
  lam_font_close(font);
}

static void glyphs_are_elements_that_add_up_to_the_text(void **state) {
  (void)state;
  const char *words = "i e\xCC\x81\r\nж\xEF\xB8\x8F", *names[] = {"i", "e\xCC\x81", "ж"};
  lam_font *font = open_font("DejaVuSans.ttf");
  lam_art *art;
  assert_int_equal(lam_art_from_text(font, &(lam_text){.characters = words}, &art, NULL), LAM_OK);
  assert_int_equal(lam_art_element_count(art), 3);
  double area = 0;
  for (int i = 0; i < 3; i++) {
    assert_string_equal(lam_art_element(art, i).name, names[i]);
    area += lam_shape_area(lam_art_element(art, i).shape);
  }
  assert_near(area, area_of(font, words), 1e-6);
  lam_art_destroy(art);

  lam_error error;
  assert_int_equal(lam_art_from_text(font, &(lam_text){.characters = "a\U0010FFFC"}, &art, &error), LAM_ERROR_FORMAT);
  assert_contains(error.message, "\"\U0010FFFC\" (U+10FFFC)");
  assert_null(art);
  assert_int_equal(lam_art_from_text(font, &(lam_text){.characters = " "}, &art, &error), LAM_ERROR_EMPTY);
  lam_font_close(font);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(woff_gives_the_outlines_of_the_font_that_it_packs),
      program_test(otf_gives_cubic_outlines),
      program_test(glyphs_are_elements_that_add_up_to_the_text),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
