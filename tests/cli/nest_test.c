// lamina nest, and what lamina separate shares with it: drawings as parts.
#include "program.h"

#define CUT "fill='none' stroke='red' stroke-width='0.1'"
#define DRAWING(content)                                                                                               \
  "<svg xmlns='http://www.w3.org/2000/svg' width='200mm' height='100mm' viewBox='0 0 400 200'>" content "</svg>"
#define SQUARE(x, y, side) "<rect x='" #x "' y='" #y "' width='" #side "' height='" #side "'/>"

static json_t *summary;

static void run(const char *script) {
  outcome result = shell(script);
  json_decref(summary);
  summary = json_loads(result.out, 0, NULL);
  if (result.status != 0)
    fail_msg("%s", result.err);
}

static void nest(const char *drawing, const char *options) {
  write_file("in.svg", drawing);
  setenv("OPTIONS", options, 1);
  run("lamina nest in.svg -o out.svg --seconds 0.3 --threads 1 --json $OPTIONS");
}

static double overlap_in(const char *drawing, const char *options) {
  write_file("in.svg", drawing);
  setenv("OPTIONS", options, 1);
  run("lamina separate in.svg -o out.svg $OPTIONS >/dev/null && lamina separate out.svg -o /dev/null --json $OPTIONS");
  assert_near(number_in(summary, "overlap_before"), 0, 1e-3);
  run("lamina separate in.svg -o out.svg --json $OPTIONS");
  return number_in(summary, "overlap_before");
}

#define check(key, value, tolerance) assert_near(number_in(summary, key), value, tolerance)

static void holes_and_marks_travel_and_small_parts_go_in_holes(void **state) {
  (void)state;
  nest(DRAWING("<g id='cut' " CUT ">" SQUARE(500, -90, 100) SQUARE(520, -70, 60) SQUARE(
           0, 0, 40) "</g>"
                     "<g id='engrave'><circle cx='510' cy='-80' r='3'/><path d='M5 5h20' stroke='blue'/></g>"),
       "--strip 52mm --gap 2mm --margin 1mm");
  check("parts", 2, 0);
  check("length", 104, 0.5);
  check("fill", (6400 + 1600) / (104.0 * 104), 0.005);
  outcome result = shell("cat out.svg");
  assert_contains(result.out, "height='52mm'");
  assert_contains(result.out, "<g id='engrave'><circle cx='510' cy='-80' r='3' transform=");
  run("lamina nest out.svg -o /dev/null --strip 104 --seconds 0.01 --json");
  check("parts", 2, 0);
}

static void an_engraved_outline_is_no_hole(void **state) {
  (void)state;
  nest(DRAWING("<g " CUT ">" SQUARE(0, 0, 100) "<g stroke='blue'>" SQUARE(20, 20, 60) "</g>" SQUARE(200, 0, 40) "</g>"),
       "--strip 100 --angles 0");
  check("length", 140, 0.5);
}

static void lines_that_meet_are_an_outline(void **state) {
  (void)state;
  nest(DRAWING("<g " CUT "><path d='M0 0h50'/><path d='M50 50V0'/><path d='M50 50H0V0'/><path d='M50 50l-9-9'/>"
               "<path d='M10 10h20v20'/><path d='M10 10v20h20'/></g>"),
       "--strip 50 --angles 0");
  check("parts", 1, 0);
  check("fill", 2100.0 / 2500, 0.001);
}

static void an_open_outline_keeps_others_out(void **state) {
  (void)state;
  nest(DRAWING("<g " CUT "><path d='M0 0h50v50h-50v-45'/><path d='M99 0l30 9'/></g>"), "--strip 51 --angles 0,30");
  check("parts", 2, 0);
  assert_true(number_in(summary, "length") > 70);
}

static void stacked_copies_clones_and_styled_transforms_come_apart(void **state) {
  (void)state;
  nest(DRAWING("<style>.a{transform:rotate(30deg);transform-origin:center}</style><g " CUT
               " transform='scale(2 2)'>" SQUARE(0, 0, 20) SQUARE(5, 5, 5) SQUARE(0, 0, 20)
                   SQUARE(5, 5, 5) "<rect id='r' class='a' width='20' height='20'/><use href='#r' x='70'/></g>"),
       "--strip 200 --copies r=2 --gap 1");
  check("parts", 5, 0);
  assert_contains(shell("cat out.svg").out, "id='r-copy2'");
}

static void sheets_go_side_by_side_or_to_a_file_each(void **state) {
  (void)state;
  nest(DRAWING("<rect width='400' height='200' fill='#fff'/>" SQUARE(0, 0, 40)),
       "--sheet 45x45mm --gap 1mm --copies 9");
  check("sheets", 3, 0);
  assert_contains(shell("cat out.svg").out, "width='137mm'");
  run("lamina nest in.svg -o s%d.svg --sheet 45mmx45mm --gap 1mm --copies 9 --seconds 0.3 --json");
  assert_string_equal(shell("grep -c '<rect' s?.svg | xargs").out, "s0.svg:4 s1.svg:4 s2.svg:1\n");
}

static void a_sheet_may_be_an_element(void **state) {
  (void)state;
  nest(DRAWING("<g " CUT "><path id='offcut' d='M0 0h100v50h-50v50h-50z'/>" SQUARE(5, 5, 40) "</g>"),
       "--sheet offcut --copies 4 --margin 1");
  check("sheets", 2, 0);
  check("fill", 6400.0 / 15000, 1e-6);
  assert_contains(shell("cat out.svg").out, "offcut-copy2");
}

static void illustrator_counts_in_points(void **state) {
  (void)state;
  nest("<!-- Generator: Adobe Illustrator --><svg viewBox='0 0 720 720'>" SQUARE(9, 9, 72) "</svg>",
       "--strip 1in --angles 0");
  assert_contains(shell("cat out.svg").out, "width=\"25.4mm\"");
}

static void scenes_keep_their_bodies_and_may_gain_copies(void **state) {
  (void)state;
  run("lamina nest drop.json -o out.json --strip 3 --copies 4 --angles 0 --seconds 0.3 --json");
  // The floor stays, and takes half a unit of the strip.
  check("parts", 5, 0);
  check("length", 2, 0.02);
  run("lamina run out.json --steps 0 --json");
  check("bodies", 5, 0);
}

static void interrupting_writes_the_best_so_far(void **state) {
  (void)state;
  run("timeout --preserve-status -s INT 1.5 \"$LAMINA\" nest $SCENES/art/parts.svg -o out.svg --strip 90mm --seconds "
      "100 --threads 1 --json && test -s out.svg");
  assert_true(json_is_true(json_object_get(summary, "interrupted")));
}

static void faults_are_named_and_write_nothing(void **state) {
  (void)state;
  write_file("in.svg", DRAWING("<rect id='plank' width='300' height='20'/>"));
  expect_complaint("lamina nest in.svg -o out.svg --sheet 90x90mm", 1,
                   "plank, which is 150 by 10 mm, fits on no sheet");
  expect_complaint("lamina nest in.svg -o out.svg --sheet nothing", 1, "nothing");
  expect_complaint("lamina nest in.svg -o out.svg --strip 90 --copies plonk=2", 1, "plonk");
  expect_complaint("lamina nest in.svg -o out.svg", 2, "--strip");
  expect_complaint("lamina nest in.svg -o out.svg --strip 9 --gap 1,5mm", 2, "--gap");
  expect_complaint("lamina nest drop.json -o out.json --strip 9mm", 2, "no real size");
  write_file("in.svg", DRAWING("<rect width='10%' height='20'/>" SQUARE(99, 0, 9)));
  expect_complaint("lamina nest in.svg -o out.svg --strip 30 --seconds 0.01", 1, "would not be drawn as it was");
  assert_string_equal(shell("ls -A | xargs").out, "drop.json in.svg\n");
}

static void separate_sees_cut_lines_layers_and_all_of_a_part(void **state) {
  (void)state;
  assert_near(overlap_in(DRAWING("<g " CUT ">" SQUARE(10, 10, 40) SQUARE(30, 30, 40) SQUARE(12, 12, 5) "</g>"), ""),
              400, 5);
  check("items", 2, 0);
  assert_near(
      overlap_in(DRAWING("<g id='Background'><rect id='sheet' width='400' height='200'/></g><g id='Things'>" SQUARE(
                     10, 10, 40) SQUARE(30, 30, 40) "</g>"),
                 "--container sheet"),
      400, 0);
  assert_near(overlap_in(DRAWING("<rect id='sheet' width='400' height='200' " CUT "/>" SQUARE(390, 10, 40)),
                         "--container sheet"),
              1200, 0);
  assert_near(overlap_in(DRAWING("<style>#a{transform:translate(20px,20px)}</style>" SQUARE(
                             10, 10, 40) "<g id='a'>" SQUARE(10, 10, 40) "</g>"),
                         ""),
              400, 0);
  assert_near(overlap_in(DRAWING("<rect width='400' height='200' " CUT "/>" SQUARE(10, 10, 40) SQUARE(30, 30, 40)), ""),
              400, 0);
}

static void jointed_bodies_move_together_with_their_anchors(void **state) {
  (void)state;
  write_file("in.json", "{\"gravity\": [0, 0], \"bodies\": [{\"name\": \"a\", \"shape\": {\"box\": [2, 1]}}, "
                        "{\"name\": \"b\", \"shape\": {\"box\": [2, 1]}, \"position\": [1.5, 0]},"
                        "{\"name\": \"wall\", \"shape\": {\"box\": [2, 1]}, \"position\": [-0.5, -0.6]}],"
                        "\"joints\": [{\"type\": \"prismatic\", \"bodies\": [\"a\", \"b\"], \"anchor\": [0.75, 0]}, "
                        "{\"type\": \"revolute\", \"bodies\": [\"wall\"]}]}");
  run("lamina separate in.json -o out.json --json");
  check("moved", 1, 0);
  json_t *scene = json_load_file("out.json", 0, NULL);
  double a[3], b[3], anchor[2], axis[2];
  assert_int_equal(json_unpack(scene, "{s[{s[FF]sF}{s[FF]sF}] s[{s[FF]s[FF]}]}", "bodies", "position", a, a + 1,
                               "angle", a + 2, "position", b, b + 1, "angle", b + 2, "joints", "anchor", anchor,
                               anchor + 1, "axis", axis, axis + 1),
                   0);
  assert_true(a[1] > 0.3);
  assert_near(a[2], b[2], 0);
  for (int i = 0; i < 2; i++) {
    assert_near(anchor[i], (a[i] + b[i]) / 2, 1e-9);
    assert_near(1.5 * axis[i], b[i] - a[i], 1e-9);
  }
  json_decref(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(holes_and_marks_travel_and_small_parts_go_in_holes),
      program_test(an_engraved_outline_is_no_hole),
      program_test(lines_that_meet_are_an_outline),
      program_test(an_open_outline_keeps_others_out),
      program_test(stacked_copies_clones_and_styled_transforms_come_apart),
      program_test(sheets_go_side_by_side_or_to_a_file_each),
      program_test(a_sheet_may_be_an_element),
      program_test(illustrator_counts_in_points),
      program_test(scenes_keep_their_bodies_and_may_gain_copies),
      program_test(interrupting_writes_the_best_so_far),
      program_test(faults_are_named_and_write_nothing),
      program_test(separate_sees_cut_lines_layers_and_all_of_a_part),
      program_test(jointed_bodies_move_together_with_their_anchors),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
