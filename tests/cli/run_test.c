// lamina run: the summary, the trace and pictures.
#include "program.h"

#include <inttypes.h>

#include "lamina/io.h"

static lam_scene *simulate(const char *path) {
  lam_scene *scene;
  assert_int_equal(lam_scene_read(path, NULL, &scene, NULL), LAM_OK);
  for (int step = 0; step < lam_scene_steps(scene); step++)
    assert_int_equal(lam_world_step(lam_scene_world(scene), lam_scene_dt(scene)), LAM_OK);
  return scene;
}

static void the_summary_agrees_with_the_library(void **state) {
  (void)state;
  lam_scene *scene = simulate("drop.json");
  char hash[17];
  snprintf(hash, sizeof hash, "%016" PRIx64, lam_world_hash(lam_scene_world(scene)));
  lam_scene_destroy(scene);
  assert_contains(shell("cat drop.json | lamina run /dev/stdin").out, hash);
  json_t *summary = shell_json("lamina run --json drop.json --threads=2 --lanes 4");
  assert_string_equal(json_string_value(json_object_get(summary, "hash")), hash);
  assert_near(number_in(summary, "steps"), 25, 0);
  assert_near(number_in(summary, "lanes"), 4, 0);
  assert_true(number_in(summary, "patches") > 0);
  assert_true(number_in(summary, "worst_ms") >= number_in(summary, "ms_per_step"));
  assert_true(number_in(summary, "peak_bytes") > number_in(summary, "world_bytes"));
  assert_int_equal(json_object_size(json_object_get(summary, "stage_ms")), 4);
  json_decref(summary);
}

static void no_steps_is_a_valid_run(void **state) {
  (void)state;
  json_t *summary = shell_json("lamina run drop.json --steps 0 --json --trace t.csv --render still.gif");
  assert_near(number_in(summary, "ms_per_step"), 0, 0);
  json_decref(summary);
  assert_string_equal(shell("cat t.csv").out, "step,time,body,x,y,angle,vx,vy,spin\n0,0,b1,0.1,1.3,0.3,0,0,0\n");
}

static void the_trace_has_the_first_every_nth_and_last_steps(void **state) {
  (void)state;
  outcome rows = shell("lamina run drop.json --trace /dev/stdout --every 10 | cut -d, -f1,3");
  assert_string_equal(rows.out, "step,body\n0,b1\n10,b1\n20,b1\n25,b1\n");
  assert_contains(rows.err, "hash");
}

static void trace_numbers_read_back_exactly(void **state) {
  (void)state;
  lam_scene *scene = simulate("drop.json");
  lam_world *world = lam_scene_world(scene);
  lam_body body = lam_scene_body(scene, 1);
  lam_pose pose = lam_body_pose(world, body);
  lam_vec2 velocity = lam_body_velocity(world, body);
  const double expected[] = {pose.position.x, pose.position.y, pose.angle,
                             velocity.x,      velocity.y,      lam_body_spin(world, body)};
  lam_scene_destroy(scene);
  outcome row = shell("LC_ALL=de_DE.UTF-8 \"$LAMINA\" run drop.json --trace /dev/stdout | tail -n 1 | cut -d, -f4-");
  char *cursor = row.out;
  for (int i = 0; i < 6; i++, cursor++)
    assert_near(strtod(cursor, &cursor), expected[i], 0);
}

static void names_stay_text(void **state) {
  (void)state;
  write_file("names.json", "{\"steps\": 0, \"shapes\": {\"o\": {\"circle\": 1}}, \"bodies\": ["
                           "{\"shape\": \"o\", \"name\": \"a,\\\"b\\\"\"}, {\"shape\": \"o\", \"name\": \"=1+1\"},"
                           "{\"shape\": \"o\", \"name\": \"'tis\"}, {\"shape\": \"o\", \"name\": \"é-1\"}]}");
  outcome rows = shell("lamina run names.json --trace /dev/stdout");
  assert_contains(rows.out, "\n0,0,\"a,\"\"b\"\"\",0,");
  assert_contains(rows.out, "\n0,0,\"'=1+1\",0,");
  assert_contains(rows.out, "\n0,0,\"''tis\",0,");
  assert_contains(rows.out, "\n0,0,é-1,0,");
}

static void the_picture_format_follows_the_name_or_the_option(void **state) {
  (void)state;
  assert_contains(shell("lamina run drop.json --render 'été 1.PNG' >/dev/null && head -c 4 été*").out, "\x89PNG");
  assert_contains(shell("lamina run drop.json --render a.gif --pixels 65 >/dev/null && head -c 7 a.gif").out,
                  "GIF89aA");
  outcome drawing = shell("lamina run drop.json --render /dev/stdout --format svg");
  assert_contains(drawing.out, "<title>b1</title><animateTransform");
  assert_string_equal(strstr(drawing.out, "</svg>"), "</svg>\n");
}

static void a_font_is_found_beside_the_scene(void **state) {
  (void)state;
  assert_int_equal(shell("mkdir art && echo broken >art/DejaVuSans.ttf").status, 0);
  write_file("art/a.json", "{\"bodies\": [{\"shape\": {\"text\": \"a\", \"font\": \"DejaVuSans.ttf\"}}]}");
  expect_complaint("lamina run art/a.json", 1, "bodies[0].shape.font: art/DejaVuSans.ttf: not a font file");
}

static void the_demo_ends_with_the_letters_in_the_bowl(void **state) {
  (void)state;
  lam_scene *scene = simulate(LAMINA_SOURCE_DIR "/scenes/demo.json");
  lam_world *world = lam_scene_world(scene);
  lam_bounds view = lam_scene_picture_style(scene).view;
  int outside = 0;
  for (int i = 0; i < lam_scene_body_count(scene); i++) {
    lam_vec2 centre = lam_body_centre(world, lam_scene_body(scene, i));
    outside += !(centre.y > view.lower.y && centre.y < view.upper.y);
  }
  // The tumble is chaotic, and a sound change to the solver may tip one letter over the rim.
  assert_in_range(outside, 0, 1);
  assert_int_equal(lam_world_stats(world).buried, 0);
  lam_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(the_summary_agrees_with_the_library),
      program_test(no_steps_is_a_valid_run),
      program_test(the_trace_has_the_first_every_nth_and_last_steps),
      program_test(trace_numbers_read_back_exactly),
      program_test(names_stay_text),
      program_test(the_picture_format_follows_the_name_or_the_option),
      program_test(a_font_is_found_beside_the_scene),
      cmocka_unit_test(the_demo_ends_with_the_letters_in_the_bowl),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
