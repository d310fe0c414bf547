// Shapes and looks from PNG files, and pictures of them.
#include "cli/program.h"

#include <png.h>
#include <zlib.h>

#include "lamina/io.h"

typedef struct form {
  int type, depth;
  bool transparent_colour, interlaced;
} form;

// An L of 4 pixels, with a margin.
static const char *const ell[] = {".....", ".#...", ".#...", ".##..", ".....", "....."};
enum { WIDTH = 5, HEIGHT = 6 };

// Solid pixels are white, on black.
static void write_ell(const char *path, form kind) {
  FILE *stream = fopen(path, "wb");
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, stream);
  png_set_IHDR(png, info, WIDTH, HEIGHT, kind.depth, kind.type, kind.interlaced, 0, 0);
  bool indexed = kind.type == PNG_COLOR_TYPE_PALETTE;
  if (indexed)
    png_set_PLTE(png, info, (png_color[]){{0, 0, 0}, {255, 255, 255}}, 2);
  if (kind.transparent_colour)
    png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){0});
  png_write_info(png, info);
  png_set_packing(png);
  size_t size = (size_t)png_get_channels(png, info) * (kind.depth == 16 ? 2 : 1);
  png_byte pixels[HEIGHT][8 * WIDTH], *rows[HEIGHT];
  for (int y = 0; y < HEIGHT; y++) {
    rows[y] = pixels[y];
    for (size_t x = 0; x < WIDTH; x++)
      memset(rows[y] + x * size, ell[y][x] == '.' ? 0 : indexed ? 1 : 0xFF, size);
  }
  png_write_image(png, rows);
  png_write_end(png, NULL);
  png_destroy_write_struct(&png, &info);
  fclose(stream);
}

static void write_rgba(const char *path, const uint8_t *pixels, int width, int height) {
  png_image image = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)width,
                     .height = (png_uint_32)height,
                     .format = PNG_FORMAT_RGBA};
  assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

static lam_art *read_art(const char *path, lam_art_options options) {
  lam_art *art;
  lam_error error;
  if (lam_art_read(path, &options, &art, &error) != LAM_OK)
    fail_msg("%s", error.message);
  return art;
}

static void check_form(form kind) {
  write_ell("ell.png", kind);
  lam_art *art = read_art("ell.png", lam_art_defaults());
  lam_element element = lam_art_element(art, 0);
  assert_near(lam_shape_area(element.shape), 4, 1e-9);
  assert_near(lam_shape_centroid(element.shape).x, 1.75, 1e-9);
  assert_near(lam_shape_centroid(element.shape).y, 3.25, 1e-9);
  assert_int_equal(element.colour, 0xFFFFFF);
  if (kind.transparent_colour || kind.type & PNG_COLOR_MASK_ALPHA)
    assert_null(lam_art_notice(art));
  else
    assert_string_equal(lam_art_notice(art), "no transparency: used the background colour, #000000");
  lam_art_destroy(art);
}

static void every_colour_type_and_depth_gives_the_same_shape(void **state) {
  (void)state;
  const int types[][3] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                          {PNG_COLOR_TYPE_PALETTE, 1, 8},
                          {PNG_COLOR_TYPE_RGB, 8, 16},
                          {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                          {PNG_COLOR_TYPE_RGBA, 8, 16}};
  for (int i = 0; i < 5; i++)
    for (int depth = types[i][1]; depth <= types[i][2]; depth *= 2)
      for (int flags = 0; flags < (types[i][0] & PNG_COLOR_MASK_ALPHA ? 2 : 4); flags++)
        check_form((form){types[i][0], depth, flags & 2, flags & 1});
}

static void blended_edges_on_a_background_are_traced_between_pixels(void **state) {
  (void)state;
  enum { SIDE = 64 };
  uint8_t pixels[SIDE][SIDE][4];
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      double from_ring = fabs(hypot(x - 31.5, y - 31.5) - 20), cover = fmin(fmax(6.5 - from_ring, 0), 1);
      memcpy(pixels[y][x], (uint8_t[]){255, (uint8_t)(255 - 100 * cover), (uint8_t)(255 - 200 * cover), 255}, 4);
    }
  }
  write_rgba("ring.png", pixels[0][0], SIDE, SIDE);
  lam_art *art = read_art("ring.png", lam_art_defaults());
  assert_near(lam_shape_area(lam_art_element(art, 0).shape), M_PI * (26 * 26 - 14 * 14), 12);
  assert_int_equal(lam_shape_hole_count(lam_art_element(art, 0).shape), 1);
  lam_art_destroy(art);
}

static void pieces_keep_their_own_colours_and_scale_together(void **state) {
  (void)state;
  write_rgba("two.png", (uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255}, 3, 1);
  lam_art_options options = lam_art_defaults();
  options.split = options.looks = true;
  options.height = 3;
  lam_art *art = read_art("two.png", options);
  assert_int_equal(lam_art_element_count(art), 2);
  for (int i = 0; i < 2; i++) {
    lam_element piece = lam_art_element(art, i);
    assert_near(lam_shape_area(piece.shape), 9, 1e-9);
    assert_int_equal(piece.colour, lam_shape_centroid(piece.shape).x < 4 ? 0xFF0000 : 0x0000FF);
    assert_null(piece.look);
  }
  assert_null(lam_art_element(art, 2).shape);
  lam_art_destroy(art);
}

static void expect_refusal(const char *path, lam_status status, const char *part) {
  lam_shape *shape;
  lam_error error;
  assert_int_equal(lam_shape_read(path, &shape, &error), status);
  assert_int_equal(lam_shape_read(path, &shape, NULL), status);
  assert_contains(error.message, path);
  assert_contains(error.message, part);
}

static void bad_files_are_refused_with_the_cause(void **state) {
  (void)state;
  write_rgba("clear.png", (uint8_t[]){9, 9, 9, 40}, 1, 1);
  expect_refusal("clear.png", LAM_ERROR_EMPTY, "the highest alpha is 40");
  write_file("photo.png", "\xFF\xD8\xFF\xE0");
  expect_refusal("photo.png", LAM_ERROR_FORMAT, "JPEG");
  write_ell("cut.png", (form){PNG_COLOR_TYPE_RGBA, 8, false, false});
  assert_int_equal(truncate("cut.png", 50), 0);
  expect_refusal("cut.png", LAM_ERROR_FORMAT, "ends too soon");

  uint8_t header[] = {'I', 'H', 'D', 'R', 0, 0, 32, 0, 0, 0, 32, 0, 8, 6, 0, 0, 0, 0, 0, 0, 0};
  png_save_uint_32(header + 17, (png_uint_32)crc32(0, header, 17));
  FILE *stream = fopen("cut.png", "r+b");
  fseek(stream, 12, SEEK_SET);
  fwrite(header, 1, sizeof header, stream);
  fclose(stream);
  expect_refusal("cut.png", LAM_ERROR_LIMIT, "8192 by 8192 pixels");
}

static void an_enlarged_sprite_is_crisp_and_turns_with_its_body(void **state) {
  (void)state;
  write_rgba("pair.png", (uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255, 0, 0, 0, 0}, 3, 1);
  write_file(
      "pair.json",
      "{\"view\": [-1, 0, 0, 2], \"bodies\": [{\"shape\": {\"file\": \"pair.png\"}, \"angle\": 1.5707963267949}]}");
  lam_scene *scene;
  lam_picture *picture;
  assert_int_equal(lam_scene_read("pair.json", NULL, &scene, NULL), LAM_OK);
  assert_int_equal(lam_scene_create_picture(scene, &picture, NULL), LAM_OK);
  assert_int_equal(lam_scene_add_frame(scene, picture, NULL), LAM_OK);
  lam_picture_style style = lam_scene_picture_style(scene);
  lam_scene_destroy(scene);
  style.pixels = 64;
  FILE *stream = fopen("out.png", "wb");
  assert_int_equal(lam_picture_write(picture, &style, stream, NULL), LAM_OK);
  fclose(stream);
  lam_picture_destroy(picture);

  png_image image = {.version = PNG_IMAGE_VERSION};
  uint8_t pixels[64][32][3];
  assert_true(png_image_begin_read_from_file(&image, "out.png"));
  assert_int_equal(image.width * image.height, 64 * 32);
  image.format = PNG_FORMAT_RGB;
  assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
  assert_memory_equal(pixels[30][16], "\0\0\xFF", 3);
  assert_memory_equal(pixels[33][16], "\xFF\0\0", 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(every_colour_type_and_depth_gives_the_same_shape),
      program_test(blended_edges_on_a_background_are_traced_between_pixels),
      program_test(pieces_keep_their_own_colours_and_scale_together),
      program_test(bad_files_are_refused_with_the_cause),
      program_test(an_enlarged_sprite_is_crisp_and_turns_with_its_body),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
