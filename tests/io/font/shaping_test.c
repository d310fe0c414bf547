// Text that needs shaping, and fonts by their names.
#include "cli/program.h"

#include <glib.h>

#include "lamina/io.h"

static lam_art *set(lam_font_def def, const char *characters) {
  lam_font *font;
  lam_art *art = NULL;
  lam_error error;
  if (lam_font_create(&def, &font, &error) != LAM_OK ||
      lam_art_from_text(font, &(lam_text){.characters = characters}, &art, &error) != LAM_OK)
    fail_msg("%s", error.message);
  lam_font_close(font);
  return art;
}

static lam_bounds box_of(const lam_art *art, int index) {
  return lam_shape_bounds(lam_art_element(art, index).shape, (lam_pose){{0, 0}, 0});
}

// The elements' names from left to right, each after a bar.
static void check_names(const char *characters, const char *expected) {
  lam_art *art = set((lam_font_def){0}, characters);
  g_autoptr(GString) names = g_string_new(NULL);
  for (int i = 0; i < lam_art_element_count(art); i++) {
    g_string_append_printf(names, "|%s", lam_art_element(art, i).name);
    assert_true(i == 0 || box_of(art, i).upper.x > box_of(art, i - 1).upper.x);
  }
  assert_string_equal(names->str, expected);
  lam_art_destroy(art);
}

static double area_in(lam_font_def def, const char *characters, const char *notice) {
  lam_art *art = set(def, characters);
  double area = lam_shape_area(lam_art_element(art, 0).shape);
  assert_string_equal(lam_art_notice(art) ? lam_art_notice(art) : "", notice);
  lam_art_destroy(art);
  return area;
}

static double last_edge(lam_font_def def, const char *characters) {
  lam_art *art = set(def, characters);
  double edge = box_of(art, lam_art_element_count(art) - 1).upper.x;
  lam_art_destroy(art);
  return edge;
}

static void clusters_and_joined_runs_are_elements(void **state) {
  (void)state;
  check_names("office", "|o|ffi|c|e");
  check_names("E\u0301a\u00ADb", "|E\u0301|a|b");
  check_names("\u05D0\u05D1 12", "|1|2|\u05D1|\u05D0");
  // An alef joins nothing after it.
  check_names("\u0633\u0644\u0627\u0645", "|\u0645|\u0633\u0644\u0627");
}

static void kerning_comes_from_gpos(void **state) {
  (void)state;
  lam_font_def inter = {.name = "Inter"};
  assert_true(last_edge(inter, "AV") - last_edge(inter, "V") < last_edge(inter, "AH") - last_edge(inter, "H") - 0.05);
  assert_near(last_edge(inter, "a\u00ADb"), last_edge(inter, "ab"), 1e-9);
}

static void lines_from_right_to_left_end_together(void **state) {
  (void)state;
  lam_art *art = set((lam_font_def){0}, "\u05D0\u05D1\u05D1\n\u05D0");
  assert_near(box_of(art, 3).upper.x, box_of(art, 2).upper.x, 1e-6);
  lam_art_destroy(art);
}

static void fonts_go_by_family_weight_and_other_names(void **state) {
  (void)state;
  double bold = area_in((lam_font_def){.name = "DejaVuSans-Bold.ttf"}, "l", "");
  assert_near(area_in((lam_font_def){.name = "dejavu sans", .weight = 700}, "l", ""), bold, 0);
  assert_near(area_in((lam_font_def){.name = "DejaVu Sans Bold"}, "l", ""), bold, 0);
  assert_near(area_in((lam_font_def){.name = "DejaVuSans-Bold"}, "l", ""), bold, 0);
  assert_true(area_in((lam_font_def){.name = "DejaVu Sans"}, "l", "") < 0.6 * bold);
  assert_near(area_in((lam_font_def){.name = "DejaVuSans-Bold.ttf", .weight = 300}, "l",
                      "\"DejaVu Sans\" has no weight 300 here: used 700"),
              bold, 0);
  lam_art *art = set((lam_font_def){.name = "No Such Family"}, "l");
  assert_contains(lam_art_notice(art), "\"No Such Family\" is not installed");
  lam_art_destroy(art);
}

static void variable_fonts_take_any_weight_and_a_slant(void **state) {
  (void)state;
  double last = 0;
  for (int weight = 150; weight < 900; weight += 125) {
    double area = area_in((lam_font_def){.name = "Inter", .weight = weight}, "l", "");
    assert_true(area > last);
    last = area;
  }
  assert_near(area_in((lam_font_def){.name = "Inter"}, "l", ""),
              area_in((lam_font_def){.name = "Inter", .weight = 400}, "l", ""), 0);
  assert_true(last_edge((lam_font_def){.name = "Inter", .italic = true}, "l") >
              last_edge((lam_font_def){.name = "Inter"}, "l") + 0.03);
}

static void a_collection_has_faces(void **state) {
  (void)state;
  lam_font_def def = {.name = "wqy-microhei.ttc", .face = 1};
  assert_near(last_edge(def, "iH"), last_edge(def, "WH"), 1e-9);
  def.face = 0;
  assert_true(last_edge(def, "iH") < last_edge(def, "WH") - 0.3);
  def.face = 2;
  lam_font *font;
  lam_error error;
  assert_int_equal(lam_font_create(&def, &font, &error), LAM_ERROR_FORMAT);
  assert_contains(error.message, "no face 2");
}

static void other_fonts_stand_in_and_emoji_have_colours(void **state) {
  (void)state;
  lam_art *art = set((lam_font_def){0}, "a漢😀👍🏽🇯🇵");
  assert_int_equal(lam_art_element_count(art), 5);
  assert_contains(lam_art_notice(art), "for what \"DejaVu Sans\" lacks");
  assert_null(lam_art_element(art, 1).look);
  assert_string_equal(lam_art_element(art, 3).name, "👍🏽");
  const lam_look *look = lam_art_element(art, 2).look;
  const uint8_t *forehead = look->pixels + 4 * (look->height / 5 * look->width + look->width / 2);
  assert_true(forehead[0] > 200 && forehead[1] > 180 && forehead[2] < 120);
  assert_near(look->bounds.lower.x, box_of(art, 2).lower.x, 0.15);
  lam_art_destroy(art);
}

static void a_scene_that_counts_on_single_letters_still_opens(void **state) {
  (void)state;
  const char *text = "{\"bodies\": [{\"shape\": {\"text\": \"fit\"}, \"split\": true, \"elements\": {\"i\": {\"type\": "
                     "\"static\"}}}]}";
  lam_scene *scene;
  assert_int_equal(lam_scene_parse("a.json", text, strlen(text), NULL, &scene, NULL), LAM_OK);
  assert_string_equal(lam_scene_body_name(scene, 1), "b0.i");
  assert_contains(lam_scene_notice(scene), "unshaped");
  lam_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(clusters_and_joined_runs_are_elements),
      cmocka_unit_test(kerning_comes_from_gpos),
      cmocka_unit_test(lines_from_right_to_left_end_together),
      cmocka_unit_test(fonts_go_by_family_weight_and_other_names),
      cmocka_unit_test(variable_fonts_take_any_weight_and_a_slant),
      cmocka_unit_test(a_collection_has_faces),
      cmocka_unit_test(other_fonts_stand_in_and_emoji_have_colours),
      cmocka_unit_test(a_scene_that_counts_on_single_letters_still_opens),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
