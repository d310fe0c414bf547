// SVG files as shapes, and written back with their elements moved.
#include "io/svg/drawing.h"

#include <zlib.h>

static void inkscape_layers_are_looked_through(void **state) {
  (void)state;
  lam_art *art = read_drawing(DRAWINGS "inkscape.svg", SPLIT);
  assert_int_equal(lam_art_element_count(art), 4);
  check_element(art, 0, "floor", 0x008000, 2000, (lam_vec2){100, -95});
  check_element(art, 1, "crate", 0xFF0000, 200, (lam_vec2){20, -25});
  check_element(art, 2, "clone", 0xFF0000, 200, (lam_vec2){90, -25});
  check_element(art, 3, "", 0x0000FF, 500, (lam_vec2){151, -43});
  assert_null(lam_art_element(art, 3).look);
  assert_non_null(strstr(lam_art_notice(art), "hidden"));
  lam_art_destroy(art);
}

static void illustrator_entities_styles_and_clips_apply(void **state) {
  (void)state;
  lam_art *art = read_drawing(DRAWINGS "illustrator.svg", SPLIT);
  assert_int_equal(lam_art_element_count(art), 2);
  check_element(art, 0, "quarter", 0xFF8000, 100 * PI, (lam_vec2){80 / (3 * PI), -80 / (3 * PI)});
  check_element(art, 1, "bar", 0x0000FF, 120, (lam_vec2){-25, 40});
  lam_art_destroy(art);
}

static void figma_masks_and_shadows_are_traced(void **state) {
  (void)state;
  lam_art *art = read_drawing(DRAWINGS "figma.svg", LOOKS);
  assert_int_equal(lam_art_element_count(art), 3);
  check_element(art, 0, "Mask group", 0xFF0000, 400, (lam_vec2){20, -20});
  check_element(art, 1, "Card", LAM_COLOUR_DEFAULT, 600, (lam_vec2){65, -20});
  check_element(art, 2, "Glass", 0x0000FF, 100, (lam_vec2){85, -65});
  const lam_look *look = lam_art_element(art, 0).look;
  assert_memory_equal(look->pixels + 4 * (look->height / 2 * look->width + look->width / 2), "\xFF\0\0\xFF", 4);
  lam_art_destroy(art);
  art = read_drawing(DRAWINGS "figma.svg", WHOLE);
  assert_near(lam_shape_area(lam_art_element(art, 0).shape), 1100, 5);
  lam_art_destroy(art);
}

static void strokes_have_caps_joins_and_dashes(void **state) {
  (void)state;
  assert_near(area_of(LINE("M20 20h50", "")), 500, 0.1);
  assert_near(area_of(LINE("M20 20h50", "stroke-linecap='square'")), 600, 0.1);
  assert_near(area_of(LINE("M20 20h50", "stroke-linecap='round'")), 500 + 25 * PI, 0.2);
  assert_near(area_of(LINE("M20 20h0", "stroke-linecap='round'")), 25 * PI, 0.2);
  assert_near(area_of(LINE("M20 20h50v50", "")), 1000, 0.1);
  assert_near(area_of(LINE("M20 20h50v50", "stroke-miterlimit='1.4'")), 987.5, 0.1);
  assert_near(area_of(LINE("M20 20h50v50", "stroke-linejoin='round'")), 975 + 6.25 * PI, 0.1);
  assert_near(area_of(LINE("M20 20h50h-20", "")), 500, 0.1);
  assert_near(area_of(LINE("M20 20h50v50h-50z", "")), 2000, 0.1);
  assert_near(area_of(LINE("M20 20h4v4h-4z", "")), 196, 0.1);
  assert_near(area_of(LINE("M20 20h50", "stroke-dasharray='10'")), 300, 0.1);
  assert_near(area_of(LINE("M20 20h50", "stroke-dasharray='10' stroke-dashoffset='5'")), 250, 0.1);
  assert_near(area_of(LINE("M20 20h50v50h-50z", "stroke-dasharray='25' stroke-dashoffset='12.5'")), 1000, 0.1);
  assert_near(area_of(LINE("M20 20h50", "transform='scale(1 3)'")), 1500, 0.1);
}

static void pages_units_and_text(void **state) {
  (void)state;
  assert_near(area_of("<svg width='2in' height='72pt'><rect width='50%' height='25.4mm'/></svg>"), 96 * 96, 0.1);
  assert_near(area_of("<svg><rect x='-20' y='500' width='400' height='10'/></svg>"), 4000, 0.1);
  assert_near(area_of(PAGE("<rect x='90' width='50' height='10'/>")), 100, 0.1);
  assert_near(area_of("\n<?xml version='1.0'?>" PAGE("<path fill-rule='evenodd' d='M0 0h9v9H0zM1 1h2v2H1z'/>")), 77,
              0.1);
  assert_true(area_of(PAGE("<text y='50' font-size='40'>Hi</text>")) > 100);
}

static void compressed_and_wide_files_are_read(void **state) {
  (void)state;
  char text[] = PAGE("<rect width='5' height='4'/>"), wide[2 * sizeof text] = "\xFF\xFE";
  for (size_t i = 0; text[i]; i++)
    wide[2 + 2 * i] = text[i];
  lam_art *art = read_bytes(wide, sizeof wide, SPLIT);
  lam_file same = write_moved(art, &(lam_pose){{0, 0}, 0});
  assert_int_equal(same.size, sizeof wide);
  assert_memory_equal(same.bytes, wide, sizeof wide);
  free(same.bytes);
  lam_art_destroy(art);

  unsigned char packed[256];
  z_stream stream = {
      .next_in = (Bytef *)text, .avail_in = sizeof text - 1, .next_out = packed, .avail_out = sizeof packed};
  assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY), Z_OK);
  assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
  deflateEnd(&stream);
  art = read_bytes(packed, stream.total_out, WHOLE);
  check_element(art, 0, "", 0, 20, (lam_vec2){2.5, -2});
  lam_art_destroy(art);
  check_refused_at("a.svgz", packed, stream.total_out - 12, LAM_ERROR_FORMAT, "cut short");
}

static void moved_drawings_keep_their_encoding(void **state) {
  (void)state;
  static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  const char *before = "\xEF\xBB\xBF" PAGE("<circle id='é😀' r='9'/>");
  const char *after = "\xEF\xBB\xBF" PAGE("<circle id='é😀' r='9' transform=\"matrix(1 0 0 1 3 0)\"/>");
  for (int i = 0; i < 8; i++) {
    int skipped = i % 2 ? 3 : 0; // The mark.
    gsize size, expected_size;
    g_autofree char *wide = g_convert(before + skipped, -1, encodings[i / 2], "UTF-8", NULL, &size, NULL);
    g_autofree char *expected = g_convert(after + skipped, -1, encodings[i / 2], "UTF-8", NULL, &expected_size, NULL);
    lam_art *art = read_bytes(wide, size, SPLIT);
    assert_string_equal(lam_art_element(art, 0).name, "é😀");
    lam_file moved = write_moved(art, &(lam_pose){{3, 0}, 0});
    assert_int_equal(moved.size, expected_size);
    assert_memory_equal(moved.bytes, expected, expected_size);
    free(moved.bytes);
    lam_art_destroy(art);
  }
}

static void large_private_data_is_passed_over(void **state) {
  (void)state;
  g_autofree char *data = g_strnfill(12000000, 'A');
  g_autofree char *text = g_strdup_printf(PAGE("<metadata a='%s'/><rect width='5' height='4'/>"), data);
  assert_near(area_of(text), 20, 0.1);
}

static void moved_elements_follow_their_poses(void **state) {
  (void)state;
  const lam_pose poses[] = {{{0, 0}, 0}, {{5, -20}, 0.3}, {{0, 0}, 0}, {{-30, 10}, -0.2}};
  lam_art *before = read_drawing(DRAWINGS "inkscape.svg", SPLIT);
  lam_file moved = write_moved(before, poses);
  lam_art *after = read_bytes(moved.bytes, moved.size, SPLIT);
  for (int i = 0; i < 4; i++) {
    lam_element old = lam_art_element(before, i);
    check_element(after, i, old.name, old.colour, lam_shape_area(old.shape),
                  lam_pose_to_world(poses[i], lam_shape_centroid(old.shape)));
  }
  free(moved.bytes);
  lam_art_destroy(before);
  lam_art_destroy(after);
}

static void moving_changes_nothing_but_transforms(void **state) {
  (void)state;
  const char text[] =
      "\xEF\xBB\xBF" PAGE("<!-- a -->\r\n<circle r='9' /><circle id='transform' transform = 'scale(2)' r='9'/>");
  lam_art *art = read_bytes(text, sizeof text - 1, SPLIT);
  lam_file moved = write_moved(art, (lam_pose[]){{{1.5, -2}, 0}, {{3, 0}, 0}});
  assert_string_equal(moved.bytes,
                      "\xEF\xBB\xBF" PAGE("<!-- a -->\r\n<circle r='9' transform=\"matrix(1 0 0 1 1.5 2)\" />"
                                          "<circle id='transform' transform = 'matrix(1 0 0 1 3 0) scale(2)' r='9'/>"));
  assert_int_equal(lam_art_write_svg(art, &(lam_pose){{0, 0}, 0}, 1, stdout, NULL), LAM_ERROR_ARGUMENT);
  free(moved.bytes);
  lam_art_destroy(art);
}

static void only_images_in_the_folder_are_read(void **state) {
  (void)state;
  char folder[] = "/tmp/lamina-svg-XXXXXX";
  assert_int_equal(chdir(mkdtemp(folder)) | mkdir("inner", 0700) | symlink("../a b.png", "inner/link.png"), 0);
  lam_art *art = read_drawing(DRAWINGS "illustrator.svg", WHOLE);
  lam_figure figure = lam_figure_defaults();
  figure.shape = lam_art_element(art, 0).shape;
  lam_picture *picture;
  FILE *stream = fopen("a b.png", "wb");
  assert_int_equal(lam_picture_create(&figure, 1, &picture, NULL), LAM_OK);
  assert_int_equal(lam_picture_add_frame(picture, &(lam_pose){{0, 0}, 0}, 1, NULL), LAM_OK);
  assert_int_equal(lam_picture_write(picture, NULL, stream, NULL) | fclose(stream), 0);
  lam_picture_destroy(picture);
  lam_art_destroy(art);

  const char beside[] = PAGE("<image href='a%20b.png' width='20' height='10' preserveAspectRatio='none'/>");
  art = try_read("a.svg", beside, strlen(beside), WHOLE, NULL);
  assert_non_null(art);
  assert_near(lam_shape_area(lam_art_element(art, 0).shape), 200, 2);
  lam_art_destroy(art);
  const char *outside[] = {PAGE("<image href='../a b.png'/>"), PAGE("<image href='%2E%2E/a b.png'/>"),
                           PAGE("<image href='link.png'/>")};
  for (int i = 0; i < 3; i++)
    check_refused_at("inner/a.svg", outside[i], strlen(outside[i]), LAM_ERROR_FILE, "not in the drawing's folder");
  assert_int_equal(unlink("inner/link.png") | unlink("a b.png"), 0);
  assert_int_equal(rmdir("inner") | chdir("/"), 0);
  assert_int_equal(rmdir(folder), 0);
}

static void errors_name_the_cause(void **state) {
  (void)state;
  check_refused(PAGE("\n<g>\n  </a>"), LAM_ERROR_FORMAT, "line 3, column 5: mismatched tag");
  check_refused("<html/>", LAM_ERROR_FORMAT, "expected <svg>, found <html>");
  check_refused("<svg viewBox='0 0 1'/>", LAM_ERROR_FORMAT, "viewBox");
  check_refused(PAGE("<circle r='9' opacity='0'/>"), LAM_ERROR_EMPTY, "nothing is painted");
  check_refused(PAGE("<g id='a'><use href='#a'/></g>"), LAM_ERROR_EMPTY, "refers to itself");
  check_refused(PAGE("<use href='figma.svg#Card'/>"), LAM_ERROR_FILE, "other drawings are not read");
  check_refused("<!DOCTYPE svg [<!ENTITY a SYSTEM 'figma.svg'>]>" PAGE("&a;"), LAM_ERROR_FORMAT, "another file");
  check_refused(LINE("M0 9h99", "stroke-dasharray='0.002'"), LAM_ERROR_LIMIT, "dashes");
}

static void long_runs_of_elements_keep_their_styles(void **state) {
  (void)state;
  static const char *const sheets[] = {".a{fill:#f00}", "svg>rect{fill:#f00}", "rect{fill:#f00} g rect{fill:#00f}"};
  for (size_t sheet = 0; sheet < sizeof sheets / sizeof *sheets; sheet++) {
    GString *text = g_string_new(NULL);
    g_string_append(text, OPEN "<style>");
    g_string_append(text, sheets[sheet]);
    g_string_append(text, "</style>");
    REPEAT(text, 210, "<rect class='a' id='r%d' x='%d' y='%d' width='1' height='1'/>", i, i % 50, i / 50)
    g_string_append(text, "</svg>");
    lam_art *art = read_bytes(text->str, text->len, SPLIT);
    assert_int_equal(lam_art_element_count(art), 210);
    check_element(art, 204, "r205", 0xFF0000, 1, (lam_vec2){5.5, -4.5});
    lam_art_destroy(art);
    g_string_free(text, TRUE);
  }
}

static void the_environments_language_changes_nothing(void **state) {
  (void)state;
  for (int i = 0; i < 2; i++) {
    setenv("LANG", i ? "de_DE.UTF-8" : "C", 1);
    assert_near(
        area_of(PAGE("<switch><rect systemLanguage='de' width='1' height='1'/>"
                     "<rect systemLanguage='fr, en-GB' width='2' height='2'/><rect width='3' height='3'/></switch>")),
        4, 1e-6);
    assert_near(
        area_of(PAGE("<switch><rect systemLanguage='de' width='1' height='1'/><rect width='3' height='3'/></switch>")),
        9, 1e-6);
  }
  unsetenv("LANG");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_environments_language_changes_nothing),
      cmocka_unit_test(inkscape_layers_are_looked_through),
      cmocka_unit_test(illustrator_entities_styles_and_clips_apply),
      cmocka_unit_test(figma_masks_and_shadows_are_traced),
      cmocka_unit_test(strokes_have_caps_joins_and_dashes),
      cmocka_unit_test(pages_units_and_text),
      cmocka_unit_test(compressed_and_wide_files_are_read),
      cmocka_unit_test(moved_drawings_keep_their_encoding),
      cmocka_unit_test(large_private_data_is_passed_over),
      cmocka_unit_test(moved_elements_follow_their_poses),
      cmocka_unit_test(moving_changes_nothing_but_transforms),
      cmocka_unit_test(only_images_in_the_folder_are_read),
      cmocka_unit_test(errors_name_the_cause),
      cmocka_unit_test(long_runs_of_elements_keep_their_styles),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
