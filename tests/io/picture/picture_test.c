// Pictures, written to memory and read back.
#include "support/check.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "lamina/picture.h"

enum { RED = 0xFF0000, BLUE = 0x0000FF, WHITE = 0xFFFFFF, SIDE = 100 };

typedef struct contents {
  char *bytes; // Terminated, and to be freed.
  size_t size;
} contents;

typedef struct image {
  int width, height;
  uint8_t channels[3 * SIDE * SIDE];
} image;

// A red frame, 2 across with a hole of 1, that goes through these poses above a blue floor whose top is at y = -2.
static lam_picture *frame_over_floor(double floor_width, const lam_pose *poses, int count) {
  const lam_vec2 points[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
  lam_shape *frame, *ground;
  assert_int_equal(lam_shape_from_rings(&(lam_rings){points, (int[]){4, 4}, .count = 2}, &frame, NULL), LAM_OK);
  assert_int_equal(lam_shape_box(floor_width, 1, &ground, NULL), LAM_OK);
  lam_figure figures[] = {{frame, "<b>&\x01é", .colour = RED}, {ground, .colour = BLUE, .scenery = true}};
  lam_picture *picture;
  assert_int_equal(lam_picture_create(figures, 2, &picture, NULL), LAM_OK);
  lam_shape_release(frame);
  lam_shape_release(ground);
  for (int i = 0; i < count; i++)
    assert_int_equal(lam_picture_add_frame(picture, (lam_pose[]){poses[i], {{0, -2.5}, 0}}, 2, NULL), LAM_OK);
  return picture;
}

// Destroys the picture.
static contents write_out(lam_picture *picture, lam_picture_format format, lam_bounds view) {
  lam_picture_style style = {
      .format = format, .pixels = SIDE, .view = view, .background = WHITE, .frame_seconds = 0.025};
  contents file;
  FILE *stream = open_memstream(&file.bytes, &file.size);
  assert_int_equal(lam_picture_write(picture, &style, stream, NULL), LAM_OK);
  fclose(stream);
  lam_picture_destroy(picture);
  return file;
}

static image draw(lam_picture *picture, lam_bounds view) {
  contents file = write_out(picture, LAM_PNG, view);
  png_image png = {.version = PNG_IMAGE_VERSION};
  assert_true(png_image_begin_read_from_memory(&png, file.bytes, file.size));
  image result = {.width = (int)png.width, .height = (int)png.height};
  assert_int_equal(result.width > result.height ? result.width : result.height, SIDE);
  png.format = PNG_FORMAT_RGB;
  assert_true(png_image_finish_read(&png, NULL, result.channels, 0, NULL));
  free(file.bytes);
  return result;
}

static int pixel(const image *drawn, int x, int y) {
  const uint8_t *channels = &drawn->channels[3 * (y * drawn->width + x)];
  return channels[0] << 16 | channels[1] << 8 | channels[2];
}

static int count_pixels(const image *drawn, int colour) {
  int count = 0;
  for (int i = 0; i < drawn->width * drawn->height; i++)
    count += pixel(drawn, i, 0) == colour;
  return count;
}

static int count_text(const char *text, const char *part) {
  int count = 0;
  for (; (text = strstr(text, part)); text++)
    count++;
  return count;
}

static const lam_bounds fixed_view = {{-5, -4}, {5, 4}}, fitted_view = {{0, 0}, {0, 0}};
static const lam_pose slide[] = {{{-3, 2}, 0}, {{0, 2}, 0.5}, {{3, 2}, M_PI / 2}};

static void png_shows_the_last_frame_with_y_upward(void **state) {
  (void)state;
  image drawn = draw(frame_over_floor(8, slide, 3), fixed_view);
  assert_int_equal(drawn.height, 80);
  assert_int_equal(pixel(&drawn, 72, 20), RED);
  assert_int_equal(pixel(&drawn, 80, 20), WHITE);
  assert_int_equal(pixel(&drawn, 50, 65), BLUE);
  assert_int_equal(count_pixels(&drawn, RED), 300);
}

static void the_fitted_view_has_a_margin_all_round(void **state) {
  (void)state;
  image drawn = draw(frame_over_floor(8, slide, 3), fitted_view);
  for (int x = 0; x < drawn.width; x++)
    assert_int_equal(pixel(&drawn, x, 0) & pixel(&drawn, x, drawn.height - 1), WHITE);
  for (int y = 0; y < drawn.height; y++)
    assert_int_equal(pixel(&drawn, 0, y) & pixel(&drawn, drawn.width - 1, y), WHITE);
  assert_true(count_pixels(&drawn, RED) > 300);
}

static void neither_a_long_floor_nor_a_long_fall_shrinks_the_view(void **state) {
  (void)state;
  image on_long_floor = draw(frame_over_floor(1e7, slide, 3), fitted_view);
  assert_true(count_pixels(&on_long_floor, RED) > 150);
  assert_true(count_pixels(&on_long_floor, BLUE) > 500);
  image after_fall = draw(frame_over_floor(8, (lam_pose[]){{{5, 0}, 0}, {{5, -500}, 0}}, 2), fitted_view);
  assert_true(count_pixels(&after_fall, BLUE) > 500);
}

static void svg_animates_what_moves_and_escapes_names(void **state) {
  (void)state;
  contents file = write_out(frame_over_floor(8, slide, 3), LAM_SVG, fixed_view);
  assert_non_null(strstr(file.bytes, "<title>&lt;b&gt;&amp; é</title>"));
  assert_non_null(strstr(file.bytes, "fill=\"#ff0000\" transform=\"translate(800 200) rotate(-90)\""));
  assert_non_null(strstr(file.bytes, "dur=\"1.05s\" values=\"200 200;500 200;800 200;800 200\""));
  assert_non_null(strstr(file.bytes, "values=\"0;-28.6;-90;-90\" keyTimes=\"0;0.0238;0.04761;1\""));
  assert_int_equal(count_text(file.bytes, "<animateTransform"), 2);
  free(file.bytes);
}

static void svg_defines_a_shared_shape_once(void **state) {
  (void)state;
  lam_shape *disc;
  assert_int_equal(lam_shape_circle(1, &disc, NULL), LAM_OK);
  lam_figure figures[3];
  for (int i = 0; i < 3; i++)
    figures[i] = (lam_figure){disc, .colour = LAM_COLOUR_DEFAULT, .group = i / 2};
  lam_picture *picture;
  assert_int_equal(lam_picture_create(figures, 3, &picture, NULL), LAM_OK);
  lam_shape_release(disc);
  assert_int_equal(lam_picture_add_frame(picture, slide, 3, NULL), LAM_OK);
  contents file = write_out(picture, LAM_SVG, fitted_view);
  assert_int_equal(count_text(file.bytes, "<circle"), 1);
  assert_int_equal(count_text(file.bytes, "href=\"#s0\""), 3);
  assert_int_equal(count_text(file.bytes, "fill=\"#e4572e\""), 2);
  assert_int_equal(count_text(file.bytes, "<animateTransform"), 0);
  free(file.bytes);
}

static void gif_has_every_frame_and_keeps_time(void **state) {
  (void)state;
  contents file = write_out(frame_over_floor(8, slide, 3), LAM_GIF, fixed_view);
  assert_memory_equal(file.bytes, "GIF89a\x64\0\x50\0", 10);
  assert_memory_equal(file.bytes + 13, "\xFF\xFF\xFF\xFF\0\0\0\0\xFF", 9);
  const uint8_t *at = (const uint8_t *)file.bytes + 13 + (6 << (file.bytes[10] & 7));
  int frames = 0, hundredths = 0;
  while (*at != ';') {
    frames += *at == ',';
    hundredths += at[0] == '!' && at[1] == 0xF9 ? at[4] : 0;
    for (at += *at == ',' ? 11 : 2; *at;)
      at += *at + 1;
    at++;
  }
  assert_int_equal(frames, 3);
  assert_int_equal(hundredths, 105);
  free(file.bytes);
}

static void gif_takes_more_colours_than_its_palette_holds(void **state) {
  (void)state;
  enum { COUNT = 1000 };
  lam_shape *box;
  assert_int_equal(lam_shape_box(1, 1, &box, NULL), LAM_OK);
  test_random random = {5};
  lam_figure figures[COUNT];
  lam_pose poses[COUNT];
  for (int i = 0; i < COUNT; i++) {
    figures[i] = (lam_figure){box, .colour = (lam_colour)random_below(&random, 1 << 24)};
    poses[i] = (lam_pose){{random_between(&random, 0, 30), random_between(&random, 0, 30)}, 0};
  }
  lam_picture *picture;
  assert_int_equal(lam_picture_create(figures, COUNT, &picture, NULL), LAM_OK);
  lam_shape_release(box);
  assert_int_equal(lam_picture_add_frame(picture, poses, COUNT, NULL), LAM_OK);
  contents file = write_out(picture, LAM_GIF, fitted_view);
  assert_int_equal(2 << (file.bytes[10] & 7), 256);
  assert_int_equal(file.bytes[file.size - 1], ';');
  free(file.bytes);
}

static void misuse_and_full_streams_are_errors(void **state) {
  (void)state;
  char small[64];
  FILE *stream = fmemopen(small, sizeof small, "w");
  lam_picture *picture = frame_over_floor(8, NULL, 0);
  assert_int_equal(lam_picture_write(picture, NULL, stream, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_picture_add_frame(picture, slide, 3, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_picture_add_frame(picture, (lam_pose[2]){{{NAN, 0}, 0}}, 2, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_picture_add_frame(picture, slide, 2, NULL), LAM_OK);
  lam_picture_style style = lam_picture_style_defaults();
  for (style.format = LAM_PNG; style.format <= LAM_LOTTIE; style.format++) {
    rewind(stream);
    assert_int_equal(lam_picture_write(picture, &style, stream, NULL), LAM_ERROR_FILE);
  }
  assert_int_equal(lam_picture_write(picture, &style, stream, NULL), LAM_ERROR_ARGUMENT);
  lam_picture_destroy(picture);
  fclose(stream);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(png_shows_the_last_frame_with_y_upward),
      cmocka_unit_test(the_fitted_view_has_a_margin_all_round),
      cmocka_unit_test(neither_a_long_floor_nor_a_long_fall_shrinks_the_view),
      cmocka_unit_test(svg_animates_what_moves_and_escapes_names),
      cmocka_unit_test(svg_defines_a_shared_shape_once),
      cmocka_unit_test(gif_has_every_frame_and_keeps_time),
      cmocka_unit_test(gif_takes_more_colours_than_its_palette_holds),
      cmocka_unit_test(misuse_and_full_streams_are_errors),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
