// Shapes from glyphs, in DejaVu Sans.
#include "support/check.h"

#include <string.h>

#include "lamina/text.h"
#include "support/pen.h"

typedef struct measures {
  lam_bounds box;
  double area;
  int pieces, holes, points;
} measures;

static int open_font(void **state) { return lam_font_open("DejaVuSans.ttf", (lam_font **)state, NULL); }

static int close_font(void **state) {
  lam_font_close(*state);
  return 0;
}

static measures measure(lam_font *font, lam_text text) {
  lam_shape *shape;
  lam_error error;
  if (lam_shape_from_text(font, &text, &shape, &error) != LAM_OK)
    fail_msg("%s: %s", text.characters, error.message);
  measures found = {lam_shape_bounds(shape, (lam_pose){{0, 0}, 0}), lam_shape_area(shape), lam_shape_piece_count(shape),
                    lam_shape_hole_count(shape), lam_shape_rings(shape).sizes[0]};
  lam_shape_release(shape);
  return found;
}

static measures plain(lam_font *font, const char *characters) {
  return measure(font, (lam_text){.characters = characters});
}

static void letters_keep_their_holes_and_pieces(void **state) {
  assert_int_equal(plain(*state, "B").holes, 2);
  assert_int_equal(plain(*state, "i").pieces, 2);
  assert_int_equal(plain(*state, "ö").pieces, 3);
  assert_int_equal(plain(*state, "Lamina 8").holes, 4);
}

static void overlapping_contours_are_solid(void **state) {
  // The stroke is a combining mark that lies across the ring, and cuts its hole in two.
  measures slashed = plain(*state, "o\u0338");
  assert_int_equal(slashed.pieces, 1);
  assert_int_equal(slashed.holes, 2);
}

static void height_is_that_of_the_outline(void **state) {
  lam_bounds box = measure(*state, (lam_text){"g", .height = 2}).box;
  assert_near(box.upper.y - box.lower.y, 2, 1e-6);
  assert_true(box.lower.y < -0.3);
}

static void size_is_the_em(void **state) {
  lam_bounds capital = measure(*state, (lam_text){"H", .size = 2048}).box;
  assert_near(capital.lower.y, 0, 1e-3);
  assert_near(capital.upper.y, 1493, 1e-3);
  assert_near(plain(*state, "x").box.upper.y, 1120.0 / 2048, 1e-6);
}

static void flattening_follows_the_size(void **state) {
  measures small = measure(*state, (lam_text){"O", .size = 1e-3}),
           large = measure(*state, (lam_text){"O", .size = 1e3});
  assert_int_equal(small.points, large.points);
  assert_near(small.area * 1e12 / large.area, 1, 1e-9);
}

static void flattened_curves_stay_within_the_tolerance(void **state) {
  (void)state;
  lam_pen pen = {.tolerance = 1e-3};
  lam_pen_move(&pen, (lam_vec2){-1, 1});
  lam_pen_quadratic(&pen, (lam_vec2){0, -1}, (lam_vec2){1, 1});
  assert_in_range(pen.point_count, 20, 40);
  for (int i = 1; i < pen.point_count; i++) {
    lam_vec2 middle = {(pen.points[i - 1].x + pen.points[i].x) / 2, (pen.points[i - 1].y + pen.points[i].y) / 2};
    assert_near(middle.y, middle.x * middle.x, 1e-3);
  }
  lam_pen_close(&pen);
}

static void pairs_are_kerned(void **state) {
  double after_a = plain(*state, "AV").box.upper.x - plain(*state, "V").box.upper.x;
  double advance = plain(*state, "AH").box.upper.x - plain(*state, "H").box.upper.x;
  assert_true(after_a < advance - 0.03);
}

static void a_newline_starts_a_line_below(void **state) {
  measures one = plain(*state, "H"), two = plain(*state, "H\r\nH");
  assert_near(two.box.upper.x, one.box.upper.x, 1e-6);
  assert_near(two.area, 2 * one.area, 1e-9);
  assert_true(two.box.lower.y < -1);
}

static void faults_are_named(void **state) {
  lam_shape *shape;
  lam_error error;
  assert_int_equal(lam_shape_from_text(*state, &(lam_text){.characters = "a\U0010FFFC"}, &shape, &error),
                   LAM_ERROR_FORMAT);
  assert_string_equal(error.message, "the font \"DejaVu Sans\" has no glyph for \"\U0010FFFC\" (U+10FFFC)");
  assert_int_equal(lam_shape_from_text(*state, &(lam_text){.characters = "\xC0\xA0"}, &shape, NULL), LAM_ERROR_FORMAT);
  assert_int_equal(lam_shape_from_text(*state, &(lam_text){.characters = " "}, &shape, NULL), LAM_ERROR_EMPTY);
  assert_int_equal(lam_shape_from_text(*state, &(lam_text){"a", .size = 1, .height = 1}, &shape, NULL),
                   LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_from_text(*state, &(lam_text){"a", .size = NAN}, &shape, NULL), LAM_ERROR_ARGUMENT);
  assert_null(shape);
  lam_font *font;
  assert_int_equal(lam_font_open(LAMINA_SOURCE_DIR "/CMakeLists.txt", &font, &error), LAM_ERROR_FORMAT);
  assert_non_null(strstr(error.message, "not a font file"));
  assert_int_equal(lam_font_open("*.ttf", &font, NULL), LAM_ERROR_FILE);
}

static void the_default_font_is_dejavu_sans(void **state) {
  lam_font *font;
  assert_int_equal(lam_font_open(NULL, &font, NULL), LAM_OK);
  assert_near(plain(font, "g").area, plain(*state, "g").area, 0);
  lam_font_close(font);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(letters_keep_their_holes_and_pieces),
      cmocka_unit_test(overlapping_contours_are_solid),
      cmocka_unit_test(height_is_that_of_the_outline),
      cmocka_unit_test(size_is_the_em),
      cmocka_unit_test(flattening_follows_the_size),
      cmocka_unit_test(flattened_curves_stay_within_the_tolerance),
      cmocka_unit_test(pairs_are_kerned),
      cmocka_unit_test(a_newline_starts_a_line_below),
      cmocka_unit_test(faults_are_named),
      cmocka_unit_test(the_default_font_is_dejavu_sans),
  };
  return cmocka_run_group_tests(tests, open_font, close_font);
}
