// Images in each format, whole and damaged. ffmpeg writes them.
#include "program.h"

// A red square of 40 pixels, on white.
#define SQUARE(file)                                                                                                   \
  "ffmpeg -v error -f lavfi -i color=white:s=96x64,format=rgb24,drawbox=11:13:40:40:red:fill -frames:v 1 " file

static void check_shape(const char *script, double area, int parts) {
  json_t *shape = json_loads(shell(script).out, 0, NULL);
  assert_near(number_in(shape, "area"), area, 0.08 * area);
  assert_near(number_in(shape, "parts"), parts, 0);
  json_decref(shape);
}

static void each_format_gives_the_square(void **state) {
  (void)state;
  check_shape(SQUARE("-q:v 8 a.jpg") " && lamina shape a.jpg --json", 1600, 1);
  check_shape(SQUARE("a.webp") " && lamina shape a.webp --json", 1600, 1);
  check_shape(SQUARE("a.gif") " && mv a.gif misnamed.png && lamina shape misnamed.png --json", 1600, 1);
}

static void the_background_may_be_kept(void **state) {
  (void)state;
  check_shape(SQUARE("a.png") " && lamina shape a.png --keep-background --json", 96 * 64, 1);
  write_file("tile.json", "{\"file\": \"a.png\", \"keep_background\": true}");
  json_t *shape = shell_json("lamina shape tile.json --json");
  assert_near(number_in(shape, "area"), 96 * 64, 0);
  json_decref(shape);
}

static void files_that_were_cut_short_are_errors(void **state) {
  (void)state;
  static const char *const endings[] = {"png", "jpg", "webp", "gif"};
  for (int i = 0; i < 4; i++) {
    setenv("FILE", endings[i], 1);
    expect_complaint(SQUARE("a.$FILE") " && head -c -6 a.$FILE >cut && lamina shape cut", 1, "ends too soon");
  }
}

static void a_png_with_a_wrong_checksum_is_an_error(void **state) {
  (void)state;
  expect_complaint(SQUARE("a.png") " && (head -c -13 a.png; printf x; tail -c 12 a.png) >b.png && lamina shape b.png",
                   1, "CRC");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(each_format_gives_the_square),
      program_test(the_background_may_be_kept),
      program_test(files_that_were_cut_short_are_errors),
      program_test(a_png_with_a_wrong_checksum_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
