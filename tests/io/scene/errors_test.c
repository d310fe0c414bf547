// Scenes that are refused, and what is said about them.
#include "support/check.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lamina/io.h"

// In these tables a backquote stands for a double quote.
typedef struct refusal {
  const char *text, *message_start;
} refusal;

#define BODY(keys) "{`bodies`: [{`shape`: {`circle`: 1}}, {`shape`: {`circle`: 1}, " keys "}]}"
#define SHAPE(shape) "{`bodies`: [{`shape`: " shape "}]}"

static void requote(char *text) {
  while ((text = strchr(text, '`')))
    *text = '"';
}

static lam_error refuse(const void *bytes, size_t size) {
  lam_scene *scene;
  lam_error error = {0};
  lam_status status = lam_scene_parse("s.json", bytes, size, NULL, &scene, &error);
  assert_int_not_equal(status, LAM_OK);
  assert_int_equal(status, error.status);
  assert_null(scene);
  assert_memory_equal(error.message, "s.json: ", 8);
  assert_null(strpbrk(error.message, "\r\n\033"));
  return error;
}

static void expect_refusals(const refusal *cases) {
  for (; cases->text; cases++) {
    char text[512], expected[512];
    snprintf(text, sizeof text, "%s", cases->text);
    snprintf(expected, sizeof expected, "s.json: %s", cases->message_start);
    requote(text);
    requote(expected);
    lam_error error = refuse(text, strlen(text));
    if (strncmp(error.message, expected, strlen(expected)) != 0)
      fail_msg("%s\ngave: %s\n not: %s", text, error.message, expected);
  }
}

static void bad_syntax_is_placed_by_line_and_column(void **state) {
  (void)state;
  expect_refusals(
      (const refusal[]){{" \n", "the file is empty"},
                        {"<svg/>", "line 1, column 1: expected a JSON object"},
                        {"{`dt`: 1\r\n `bodies`: []}", "line 2, column 9: '}' expected"},
                        {"{`bodies`: [\n{`shape`: {`circle`: 1}}\n{}]}", "line 3, column 1: ',' or ']' expected"},
                        {"{`bodies`: [\n{`shape`: {`circle`: 1}}\n],\n`dt` 1}", "line 4, column 6: ':' expected"},
                        {"{`bodies`: [\n{`shape`: {`circle`: 1}}},\n{}]}", "line 2, column 25: ',' or ']' expected"},
                        {"{`bodies`: [\n{`name`: `é`, `spin`: x}]}", "line 2, column 23: invalid token"},
                        {"{`bodies`: [{`shape`: {`circle`: 1}},\n]}", "line 1, column 37: JSON does not allow a comma"},
                        {"{\n  // floor\n`bodies`: []}", "line 2, column 3: JSON does not allow comments"},
                        {"{'bodies': []}", "line 1, column 2: JSON needs double quotes"},
                        {"{“bodies”: []}", "line 1, column 2: a typographic quote"},
                        {"{`dt`: NaN}", "line 1, column 8: expected a value; JSON has no NaN"},
                        {"{`bodies`: [{`shape`: {", "line 1, column 24: the file ends too soon"},
                        {"{`bodies`: [{`name`: `caf\xE9`}]}", "line 1, column 26: the text is not UTF-8"},
                        {"{`bodies`: [], `bodies`: []}", "line 1, column 23: duplicate object key"},
                        {"{`bodies`: [{`spin`: 1, `spin`: 2}]}", "line 1, column 30: duplicate object key"},
                        {"{`bodies`: []} {}", "line 1, column 16: end of file expected"},
                        {0}});
}

static void unknown_words_get_the_nearest_known_one(void **state) {
  (void)state;
  expect_refusals(
      (const refusal[]){{"{`gravtiy`: [0, 0], `bodies`: []}", "unknown key `gravtiy`; did you mean `gravity`?"},
                        {BODY("`color`: `#fff`"), "bodies[1]: unknown key `color`; did you mean `colour`?"},
                        {BODY("`pos`: [0, 0]"), "bodies[1]: unknown key `pos`; did you mean `position`?"},
                        {BODY("`dens\\nity`: 1"), "bodies[1]: unknown key `dens?ity`; did you mean `density`?"},
                        {BODY("`type`: `Static`"), "bodies[1].type: unknown value `Static`; did you mean `static`?"},
                        {SHAPE("{`polygon`: []}"), "bodies[0].shape: unknown key `polygon`; the nearest is"},
                        {SHAPE("{`circle`: 1, `fill`: `nonzero`}"), "bodies[0].shape: unknown key `fill`"},
                        {"{`shapes`: {`floor`: {`box`: [9, 1]}}, `bodies`: [{`shape`: `flor`}]}",
                         "bodies[0].shape: no shape is named `flor`; did you mean `floor`?"},
                        {0}});
}

static void bad_values_are_placed_by_path(void **state) {
  (void)state;
  expect_refusals((const refusal[]){
      {"{}", "the key `bodies` is missing"},
      {"{`springs`: [], `lamina`: 2}", "lamina: format version 2 needs a newer Lamina"},
      {"{`bodies`: {}}", "bodies: expected a list of bodies, found an object"},
      {"{`bodies`: [3]}", "bodies[0]: expected an object, found 3"},
      {"{`bodies`: [{`angle`: 1}]}", "bodies[0]: the key `shape` is missing"},
      {"{`dt`: 1e-10, `bodies`: []}", "dt: expected from 1e-9 to 1e9 seconds, found 1e-10"},
      {"{`dt`: 0, `bodies`: []}", "dt: expected a number above 0, found 0"},
      {"{`steps`: 1.5, `bodies`: []}", "steps: expected a whole number"},
      {"{`sleep`: 0, `bodies`: []}", "sleep: expected true or false, found 0"},
      {"{`view`: [1, 0, 0, 1], `bodies`: []}", "view: expected [left, bottom, right, top]"},
      {"{`shapes`: {`a`: {`box`: [1, -1]}}, `bodies`: []}", "shapes.a.box[1]: expected a number above 0, found -1"},
      {BODY("`position`: [1, 2, 3]"), "bodies[1].position: expected [x, y], found a list of 3"},
      {BODY("`position`: [1e300, 0]"), "bodies[1].position[0]: expected a magnitude"},
      {BODY("`angle`: `0,5`"), "bodies[1].angle: expected a number, found the text `0,5`"},
      {BODY("`restitution`: 2"), "bodies[1].restitution: expected a number from 0 to 1, found 2"},
      {BODY("`colour`: `red`"), "bodies[1].colour: expected a colour"},
      {BODY("`type`: `static`, `spin`: 1"), "bodies[1].spin: a static body cannot move"},
      {BODY("`name`: `b0`"), "bodies[1].name: `b0` is already the name of bodies[0]"},
      {BODY("`parts`: [{`shape`: {`circle`: 1}, `density`: null}]"), "bodies[1].parts[0].density: expected a number"},
      {SHAPE("{`box`: [1, 1], `circle`: 1}"), "bodies[0].shape: a shape cannot be both `box` and `circle`"},
      {SHAPE("{`rings`: [[0, 0], [1, 0], [0, 1]]}"), "bodies[0].shape.rings: expected a list of rings"},
      {SHAPE("{`rings`: [[[0, 0], [1, 0], [0]]]}"), "bodies[0].shape.rings[0][2]: expected [x, y]"},
      {SHAPE("{`rings`: [[[0, 0], [1, 1], [2, 2]]]}"), "bodies[0].shape.rings: the rings enclose no area"},
      {SHAPE("{`text`: `a`, `size`: 1, `height`: 1}"), "bodies[0].shape: give `size` or `height`, not both"},
      {SHAPE("{`text`: `a`, `font`: `none.ttf`}"), "bodies[0].shape.font: no font file is named `none.ttf`"},
      {0}});
}

static void expect_limit(const char *start, const char *piece, size_t repeats, const char *cause) {
  size_t size = strlen(start) + repeats * strlen(piece);
  char *text = test_malloc(size + 1), *end = stpcpy(text, start);
  for (size_t i = 0; i < repeats; i++)
    end = stpcpy(end, piece);
  lam_error error = refuse(text, size);
  assert_int_equal(error.status, LAM_ERROR_LIMIT);
  assert_non_null(strstr(error.message, cause));
  test_free(text);
}

static void limits_are_named(void **state) {
  (void)state;
  expect_limit("{\"shapes\": ", "[", 100000, "32 levels of nesting");
  expect_limit("{\"bodies\": [", "0,", 2000000, "2000000 items");
  expect_limit("{\"gravity\": [", "0,", 5000000, "5000000 values");
}

static void unreadable_files_are_named(void **state) {
  (void)state;
  lam_scene *scene;
  lam_error error;
  assert_int_equal(lam_scene_read("no such scene.json", NULL, &scene, &error), LAM_ERROR_FILE);
  assert_string_equal(error.message, "no such scene.json: cannot read: No such file or directory");
  assert_int_equal(lam_scene_read(LAMINA_SOURCE_DIR, NULL, &scene, NULL), LAM_ERROR_FILE);
  assert_int_equal(lam_scene_read(NULL, NULL, &scene, NULL), LAM_ERROR_ARGUMENT);
  assert_non_null(strstr(refuse("\xFF\xFE{\0\0\xD8}\0", 8).message, "broken UTF-16"));
}

static void expect_text(const char *path, const char *bytes, size_t size, const char *expected) {
  assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
  char *text;
  assert_int_equal(lam_scene_read_text(path, &text, &size, NULL), LAM_OK);
  assert_string_equal(text, expected);
  assert_int_equal(size, strlen(expected));
  free(text);
}

static void text_is_read_as_utf8_or_refused_by_its_byte(void **state) {
  (void)state;
  char path[] = "/tmp/lamina-text-XXXXXX", *text;
  assert_int_equal(close(mkstemp(path)), 0);
  expect_text(path, "", 0, "");
  expect_text(path, "\xEF\xBB\xBF{ é", 7, "\xEF\xBB\xBF{ é");
  expect_text(path, "\xFF\xFE{\0\xAC\x20", 6, "\xEF\xBB\xBF{€");
  assert_true(g_file_set_contents(path, "{\0}", 3, NULL));
  size_t size;
  lam_error error;
  assert_int_equal(lam_scene_read_text(path, &text, &size, &error), LAM_ERROR_FORMAT);
  assert_null(text);
  assert_string_equal(error.message + strlen(path), ": byte 2: broken UTF-16; save the file as UTF-8");
  assert_int_equal(unlink(path), 0);
  assert_int_equal(lam_scene_read_text(path, &text, &size, NULL), LAM_ERROR_FILE);
  assert_int_equal(lam_scene_read_text(path, &text, NULL, NULL), LAM_ERROR_ARGUMENT);
}

static void damaged_scenes_are_read_or_refused_in_one_line(void **state) {
  (void)state;
  char whole[] = "{`shapes`: {`a`: {`rings`: [[[0, 0], [1, 0], [0, 1]]]}}, `bodies`: [{`shape`: `a`, `name`: `é`}, "
                 "{`parts`: [{`shape`: {`box`: [1, 2]}}], `colour`: `#123`}], `dt`: 0.5}";
  requote(whole);
  for (size_t size = 0; size < sizeof whole - 1; size++)
    refuse(whole, size);
  test_random random = {11};
  for (int trial = 0; trial < 3000; trial++) {
    static const char damage[] = "{}[],:\"\\-0e \n\xFF";
    char text[sizeof whole];
    memcpy(text, whole, sizeof whole);
    for (int i = 0; i <= trial % 3; i++)
      text[random_below(&random, sizeof whole - 1)] = damage[random_below(&random, sizeof damage)];
    lam_scene *scene;
    if (lam_scene_parse("s.json", text, sizeof whole - 1, NULL, &scene, NULL) == LAM_OK)
      assert_int_equal(lam_scene_body_count(scene), 2);
    else
      assert_int_not_equal(refuse(text, sizeof whole - 1).status, LAM_ERROR_MEMORY);
    lam_scene_destroy(scene);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bad_syntax_is_placed_by_line_and_column),
      cmocka_unit_test(unknown_words_get_the_nearest_known_one),
      cmocka_unit_test(bad_values_are_placed_by_path),
      cmocka_unit_test(limits_are_named),
      cmocka_unit_test(unreadable_files_are_named),
      cmocka_unit_test(text_is_read_as_utf8_or_refused_by_its_byte),
      cmocka_unit_test(damaged_scenes_are_read_or_refused_in_one_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
