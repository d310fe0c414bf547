// What today's editors write: drawn as a browser draws it, or else named in a notice.
#include "io/svg/drawing.h"

#include "art/look.h"

#define BOX(keys) "<rect x='20' y='10' width='40' height='30' " keys "/>"
#define MASK "<mask id='m'><rect x='30' width='20' height='100' fill='#fff'/></mask>"

static void check_whole(const char *text, lam_colour colour, double area, lam_vec2 centroid) {
  lam_art *art = read_bytes(text, strlen(text), WHOLE);
  check_element(art, 0, "", colour, area, centroid);
  if (lam_art_notice(art) && !strstr(lam_art_notice(art), "traced"))
    fail_msg("%s", lam_art_notice(art));
  lam_art_destroy(art);
}

static void check_notice(const char *content, const char *words) {
  g_autofree char *text = g_strdup_printf("<!DOCTYPE svg SYSTEM 'svg.dtd'>" PAGE("%s<circle r='9'/>"), content);
  lam_art *art = read_bytes(text, strlen(text), WHOLE);
  if (!lam_art_notice(art) || !strstr(lam_art_notice(art), words))
    fail_msg("no notice of %s for %s", words, content);
  lam_art_destroy(art);
}

static void blend_modes_change_colours_and_not_outlines(void **state) {
  (void)state;
  const char *text = PAGE(
      BOX("fill='#ff0'") "<rect x='40' y='10' width='40' height='30' fill='#0ff' style='mix-blend-mode:multiply'/>");
  lam_art *art = read_bytes(text, strlen(text), (lam_art_options){.looks = true});
  assert_near(lam_shape_area(lam_art_element(art, 0).shape), 1800, 1e-6);
  const lam_look *look = lam_art_element(art, 0).look;
  assert_memory_equal(look->pixels + 4 * (look->height / 2 * look->width + look->width / 2), "\0\xFF\0\xFF", 4);
  assert_null(look->inks);
  lam_art_destroy(art);
}

static void variables_are_resolved(void **state) {
  (void)state;
  lam_vec2 middle = {40, -25};
  check_whole(PAGE("<g fill='none'>" BOX("fill='var(--fill-0, #D9D9D9)'") "</g>"), 0xD9D9D9, 1200, middle);
  check_whole(PAGE("<style>:root{--c:#00f} /* } */ g .a{fill:var(--c, red)}</style><g>" BOX("class='b a'") "</g>"),
              0x0000FF, 1200, middle);
  check_whole(PAGE("<g style='--w:2'>" BOX(
                  "style='fill:none;stroke:var(--a,var(--b,rgb(1,2,3)));stroke-width:var(--w)'") "</g>"),
              0x010203, 280, middle);
  check_whole(PAGE("<g fill='red' style='--a:var(--a)'>" BOX("fill='var(--a)'") "</g>"), 0xFF0000, 1200, middle);
}

static void masked_groups_and_layers_stay(void **state) {
  (void)state;
  check_whole(PAGE(MASK "<g mask='url(#m)'>" BOX("") "</g>"), 0, 600, (lam_vec2){40, -25});
  check_whole(PAGE(MASK "<style>#Layer_1{mask:url(#m)}</style><g id='Layer_1'>" BOX("") BOX("") "</g>"), 0, 600,
              (lam_vec2){40, -25});
}

static void faint_paint_is_left_out_unless_all_is(void **state) {
  (void)state;
  assert_near(area_of(PAGE("<rect width='100' height='100' fill-opacity='.01'/>" BOX(""))), 1200, 0);
  assert_near(area_of(PAGE("<g opacity='.2'><rect width='100' height='100' opacity='.2'/>" BOX("") "</g>")), 1200, 0);
  assert_near(area_of(PAGE(BOX("fill-opacity='.01'"))), 1200, 0);
}

static void transforms_have_origins(void **state) {
  (void)state;
  check_whole(PAGE(BOX("transform='rotate(90)' transform-origin='50 50'")), 0, 1200, (lam_vec2){75, -40});
  check_whole(
      PAGE("<style>svg>rect{transform:rotate(.5turn) translateX(10px);transform-origin:center}</style>" BOX("")), 0,
      1200, (lam_vec2){50, -75});
  check_whole(PAGE(BOX("style='transform:scale(.5);transform-origin:bottom right'")), 0, 300, (lam_vec2){70, -62.5});
  check_whole("<svg viewBox='0 0 100 100' transform='scale(-1 1)'>" BOX("") "</svg>", 0, 1200, (lam_vec2){60, -25});
}

static void strokes_may_keep_their_width(void **state) {
  (void)state;
#define THIN "<path transform='scale(10)' d='M1 5H9' stroke='red' stroke-width='2' vector-effect='non-scaling-stroke'/>"
  assert_near(area_of(PAGE(THIN)), 160, 0.1);
  assert_near(area_of("<svg viewBox='0 0 100 100' width='400' height='400'>" THIN "</svg>"), 40, 0.1);
}

static void a_page_may_be_stretched(void **state) {
  (void)state;
  const char *text =
      "<svg viewBox='10 0 100 100' width='30mm' height='10mm' preserveAspectRatio='none'>" BOX("") "</svg>";
  check_whole(text, 0, 3600, (lam_vec2){120, -25});
  lam_art *art = read_bytes(text, strlen(text), SPLIT);
  lam_file moved = write_moved(art, &(lam_pose){{30, -5}, 0});
  check_whole(moved.bytes, 0, 3600, (lam_vec2){150, -30});
  free(moved.bytes);
  lam_art_destroy(art);
}

static void paths_may_reach_far_off_the_page(void **state) {
  (void)state;
  assert_near(area_of(PAGE("<rect x='-100000' y='40' width='200000' height='20'/>")), 2000, 1);
  check_notice("<path d='M10 10L9e8 50L10 90z'/>", "far off the page");
}

static void what_is_not_drawn_is_named(void **state) {
  (void)state;
  check_notice("<path id='p' d='M0 9h99'/><text><textPath href='#p'>a</textPath></text>", "textPath");
  check_notice("<text x='1 20' y='9'>ab</text>", "lists of x");
  check_notice("<text font-family='No Such Font' y='9'>ab</text>", "\"No Such Font\" is not installed");
  check_notice("<clipPath id='c'>" BOX("") BOX("") "</clipPath>", "several children");
  check_notice(BOX("style='transform:rotate(9deg);transform-box:fill-box;transform-origin:center'"), "transform-box");
  check_notice(BOX("transform='scale(1 2)' vector-effect='non-scaling-stroke'"), "vector-effect");
  check_notice(BOX("style='clip-path:circle(30%)'"), "clip-path");
  check_notice(BOX("fill='oklch(.6 .2 30)'"), "oklch");
  check_notice(BOX("rx='&corner;'"), "&corner;");
  check_notice("<text>&nbsp;</text>", "&nbsp;");
  check_notice("<foreignObject/>", "foreignObject");
  check_notice("<style>@import 'other.css';</style>", "@import");
  check_whole(PAGE(BOX("style='fill:#f00;fill:color(display-p3 1 0 0)'")), 0xFF0000, 1200, (lam_vec2){40, -25});
}

static void declared_encodings_are_read_and_kept(void **state) {
  (void)state;
  static const char *const cases[][3] = {{"windows-1252", "windows-1252", "€“"},
                                         {"ISO-8859-1", "windows-1252", "é€"},
                                         {"Shift_JIS", "Shift_JIS", "日本"},
                                         {"koi8-r", "KOI8-R", "мир"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("<?xml version='1.0' encoding='%s'?>" PAGE(BOX("id='%s'")), cases[i][0], cases[i][2]);
    g_autofree char *bytes = g_convert(text, -1, cases[i][1], "UTF-8", NULL, NULL, NULL);
    lam_art *art = read_bytes(bytes, strlen(bytes), SPLIT);
    assert_string_equal(lam_art_element(art, 0).name, cases[i][2]);
    lam_file same = write_moved(art, &(lam_pose){{0, 0}, 0});
    assert_string_equal(same.bytes, bytes);
    free(same.bytes);
    lam_art_destroy(art);
  }
  check_refused("<?xml version='1.0' encoding='x-none'?>" PAGE("\xE9"), LAM_ERROR_FORMAT, "x-none is unknown");
}

static void looks_keep_their_fills_clipped(void **state) {
  (void)state;
  const char *text =
      PAGE("<clipPath id='c'>" BOX("") "</clipPath><g clip-path='url(#c)'><rect width='30' height='99' fill='red'/>"
                                       "<rect x='50' width='30' height='99' fill='blue'/></g>");
  lam_art *art = read_bytes(text, strlen(text), (lam_art_options){.looks = true});
  const lam_inks *inks = lam_art_element(art, 0).look->inks;
  assert_int_equal(inks->list->len, 2);
  assert_int_equal(lam_inks_at(inks, 1)->colour, 0x0000FF);
  assert_near(lam_shape_area(lam_inks_at(inks, 1)->shape), 300, 1e-6);
  lam_art_destroy(art);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(blend_modes_change_colours_and_not_outlines),
      cmocka_unit_test(variables_are_resolved),
      cmocka_unit_test(masked_groups_and_layers_stay),
      cmocka_unit_test(faint_paint_is_left_out_unless_all_is),
      cmocka_unit_test(transforms_have_origins),
      cmocka_unit_test(strokes_may_keep_their_width),
      cmocka_unit_test(a_page_may_be_stretched),
      cmocka_unit_test(paths_may_reach_far_off_the_page),
      cmocka_unit_test(what_is_not_drawn_is_named),
      cmocka_unit_test(declared_encodings_are_read_and_kept),
      cmocka_unit_test(looks_keep_their_fills_clipped),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
