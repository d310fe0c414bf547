// lamina shape and lamina drop, and scenes that name art.
#include "program.h"

static double number_from(const char *script, const char *key) {
  json_t *result = shell_json(script);
  double number = number_in(result, key);
  json_decref(result);
  return number;
}

static void shape_measures_and_writes_what_reads_back(void **state) {
  (void)state;
  write_file("frame.json", "{\"path\": \"M0 0H4V4H0Z M1 1H2V3H1Z\", \"fill\": \"evenodd\"}");
  json_t *first = shell_json("lamina shape frame.json -o copy.JSON --json");
  assert_near(number_in(first, "area"), 14, 1e-9);
  assert_near(number_in(first, "parts"), 1, 0);
  assert_near(number_in(first, "holes"), 1, 0);
  assert_near(json_number_value(json_array_get(json_object_get(first, "centroid"), 1)), -2, 1e-9);
  assert_near(number_from("lamina shape copy.JSON --json", "inertia"), number_in(first, "inertia"), 1e-9);
  json_decref(first);
  assert_near(number_from("lamina shape frame.json --height 2 --json", "area"), 3.5, 1e-9);
  assert_contains(shell("lamina shape $SCENES/art/sprite.png -o s.svg && cat s.svg").out, "data:image/png;base64,");
}

static void written_numbers_are_exact_and_short_where_they_can_be(void **state) {
  (void)state;
  write_file("short.json", "{\"circle\": 0.1}");
  assert_string_equal(shell("lamina shape short.json -o /dev/stdout").out, "{\n  \"circle\": 0.1\n}\n");
  write_file("long.json", "{\"circle\": 0.30000000000000004}");
  assert_contains(shell("lamina shape long.json -o /dev/stdout").out, "\"circle\": 0.30000000000000004\n");
  write_file("whole.json", "{\"box\": [2, 4]}");
  assert_contains(shell("lamina shape whole.json --json").out, "\"bounds\": [-1, -2, 1, 2]}\n");
}

static void files_are_found_and_told_apart_whatever_their_names(void **state) {
  (void)state;
  double area = number_from("lamina shape $SCENES/art/sprite.png --json", "area");
  assert_int_equal(shell("mkdir art && cp $SCENES/art/sprite.png 'art/mon été.SVG'").status, 0);
  write_file("ref.json", "\xEF\xBB\xBF{\"file\": \"art\\\\mon été.SVG\",\r\n\"height\": 32}\r\n");
  assert_near(number_from("cd art && lamina shape ../ref.json --json", "area"), 4 * area, 1e-9);
  assert_near(number_from("lamina overlap art/* art/* --json", "area"), area, 1e-3);
}

static void every_command_says_when_it_uses_the_background_colour(void **state) {
  (void)state;
  const char *notice = "flat.png: no transparency: used the background colour, #fbf7ef\n";
  assert_int_equal(shell("lamina shape $SCENES/shapes/ell.json --pixels 64 -o flat.png").status, 0);
  write_file("flat.json", "{\"bodies\": [{\"shape\": {\"file\": \"flat.png\"}}]}");
  assert_contains(shell("lamina shape flat.png").err, notice);
  assert_contains(shell("lamina overlap flat.png flat.png").err, notice);
  assert_contains(shell("lamina run flat.json --steps 0").err, notice);
}

static void a_file_that_names_itself_is_refused(void **state) {
  (void)state;
  write_file("loop.json", "{\"file\": \"loop.json\"}");
  expect_complaint("lamina shape loop.json", 1, "does one name itself?");
}

static void wrong_calls_and_bad_art_write_nothing(void **state) {
  (void)state;
  expect_complaint("lamina drop -o a.gif", 2, "nothing to drop");
  expect_complaint("lamina drop --text a", 2, "-o is missing");
  expect_complaint("lamina drop --text a -o a.jpg", 2, "cannot tell the format");
  expect_complaint("lamina drop --text \U0010FFFC -o a.gif", 1, "U+10FFFC");
  expect_complaint("lamina drop none.svg -o a.gif", 1, "none.svg: cannot read");
  expect_complaint("lamina drop drop.json -o drop.json", 1, "would replace the art");
  expect_complaint("lamina shape drop.json --edges round", 2, "auto, smooth or pixels");
  assert_string_equal(shell("ls -A").out, "drop.json\n");
}

static void drop_writes_a_scene_that_run_repeats_from_anywhere(void **state) {
  (void)state;
  json_t *dropped = shell_json("mkdir -p a/b && cd a && cp $SCENES/art/* . &&"
                               "lamina drop logo.svg $PWD/sprite.png --text 'Hi \"' -o b/s.json --json");
  json_t *repeated = shell_json("mv a away && cd / && lamina run $SCRATCH/work/away/b/s.json --json");
  assert_near(number_in(dropped, "bodies"), 6, 0);
  assert_true(json_equal(json_object_get(dropped, "hash"), json_object_get(repeated, "hash")));
  json_decref(dropped);
  json_decref(repeated);
  assert_int_equal(
      shell("for f in gif png svg; do lamina drop away/sprite.png --pixels 64 -o a.$f || exit; done").status, 0);
}

static void a_split_drawing_becomes_a_level(void **state) {
  (void)state;
  outcome result = shell("lamina run $SCENES/level.json --steps 0 --trace /dev/stdout | cut -d, -f3 | xargs");
  assert_string_equal(result.out, "body level.boulder level.arch word.l word.e word.v word.e.3 word.l.4 hero\n");
  write_file("typo.json",
             "{\"bodies\": [{\"shape\": {\"text\": \"ab\"}, \"split\": true, \"elements\": {\"c\": {}}}]}");
  expect_complaint("lamina run typo.json", 1, "bodies[0].elements: no top-level element has the id \"c\"");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(shape_measures_and_writes_what_reads_back),
      program_test(written_numbers_are_exact_and_short_where_they_can_be),
      program_test(files_are_found_and_told_apart_whatever_their_names),
      program_test(every_command_says_when_it_uses_the_background_colour),
      program_test(a_file_that_names_itself_is_refused),
      program_test(wrong_calls_and_bad_art_write_nothing),
      program_test(drop_writes_a_scene_that_run_repeats_from_anywhere),
      program_test(a_split_drawing_becomes_a_level),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
