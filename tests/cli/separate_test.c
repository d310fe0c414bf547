// lamina separate.
#include "cli/program.h"

// Runs the command, and then again on its output, which must need no change.
static void expect_solved(const char *input, const char *output, const char *options) {
  char script[400];
  snprintf(script, sizeof script, "lamina separate %s -o %s %s --json", input, output, options);
  json_t *summary = shell_json(script);
  assert_true(number_in(summary, "overlap_before") > 0);
  assert_near(number_in(summary, "overlap_after"), 0, 0);
  json_decref(summary);
  snprintf(script, sizeof script, "cp %s ../first && lamina separate %s -o %s %s --json && cmp ../first %s", output,
           output, output, options, output);
  summary = shell_json(script);
  assert_near(number_in(summary, "overlap_before"), 0, 0);
  json_decref(summary);
}

static void only_poses_change(void **state) {
  (void)state;
  static const char head[] = "{ \"dt\":0.10, \"shapes\": {\"file\": {\"box\": [1, 1]}},\n\"b\\u006fdies\": [\n"
                             " {\"shape\": \"file\", \"type\": \"kinematic\", \"name\": \"a\\\"}\"},\n"
                             " {\"shape\": \"file\", \"sensor\": true},\n"
                             " {\"shape\": \"file\", \"fluid\": {\"density\": 1}},\n"
                             " {\"shape\": \"file\", \"enabled\": false, \"position\": [-2, 0]},\n"
                             " {\"lock_rotation\": true, \"position\": [";
  static const char tail[] =
      "], \"parts\": [{\"shape\": \"file\"}, {\"shape\": \"file\", \"position\": [0.5, 0]}]}]}\n";
  char text[1024];
  snprintf(text, sizeof text, "%s-1.3, 0.1%s", head, tail);
  write_file("in.json", text);
  expect_solved("in.json", "out.json", "");
  read_file("out.json", text, sizeof text);
  assert_memory_equal(text, head, strlen(head));
  assert_near(strtod(text + strlen(head), NULL), -1.5, 0.01);
  assert_string_equal(strchr(text + strlen(head), ']'), tail);
}

static void paths_lead_from_the_output(void **state) {
  (void)state;
  assert_int_equal(shell("mkdir -p a/b && cp -r \"$SCENES\" scenes").status, 0);
  expect_solved("scenes/separate.json", "a/b/out.json", "--container sheet --gap 0.05");
  assert_contains(shell("cat a/b/out.json").out, "\"../../scenes/shapes/ell.json\"");
}

static void split_bodies_get_a_pose_each(void **state) {
  (void)state;
  write_file("in.json", "{\"bodies\": [{\"shape\": {\"path\": \"M0 0h1v1h-1zM2 0h1v1h-1z\"}, \"split\": true},"
                        "{\"shape\": {\"box\": [1.4, 4]}, \"position\": [1.5, 0]}]}");
  expect_solved("in.json", "out.json", "--no-rotate");
  assert_contains(shell("cat out.json").out, "\"poses\": [[-0.");
  write_file("in.json", "{\"bodies\": [{\"shape\": {\"circle\": 1}, \"split\": true, \"poses\": []}]}");
  expect_complaint("lamina run in.json", 1, "one for each element");
}

static void drawings_come_back_moved(void **state) {
  (void)state;
  write_file("in.svg",
             "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><!-- kept -->"
             "<rect id='page' width='100' height='100' fill='#eee'/><circle id='a' cx='30' cy='30' r='15'/>"
             "<circle id='b' cx='50' cy='30' r='15'/><rect id='c' x='30' y='40' width='30' height='20'/></svg>");
  json_decref(shell_json("lamina separate in.svg -o out.svg --pin a --pin=b --container page --gap 1 --json"));
  outcome result = shell("cat out.svg");
  assert_contains(result.out, "<!-- kept --><rect id='page' width='100' height='100' fill='#eee'/>"
                              "<circle id='a' cx='30' cy='30' r='15'/><circle id='b' cx='50' cy='30' r='15'/>");
  assert_contains(result.out, "height='20' transform=\"matrix(");
  json_t *summary = shell_json("lamina separate out.svg -o /dev/null --pin a --pin b --container page --json");
  assert_near(number_in(summary, "overlap_before"), 0, 0);
  json_decref(summary);
}

static void failure_names_the_pairs_and_writes_nothing(void **state) {
  (void)state;
  write_file("slot.json", "{\"box\": [9, 0.5]}");
  outcome result = shell("lamina separate drop.json -o out.json --container slot.json --seconds 0.05");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "  b1 and ");
  assert_string_equal(shell("ls -A").out, "drop.json\nslot.json\n");
  expect_complaint("lamina separate drop.json", 2, "-o is missing");
  expect_complaint("lamina separate drop.json -o out.png", 2, "a .json file");
  expect_complaint("lamina separate drop.json -o out.json --gap -1", 2, "--gap");
  expect_complaint("lamina separate drop.json -o out.json --pin nobody", 1, "nobody");
  expect_complaint("lamina separate drop.json -o out.json --container nowhere", 1, "nowhere");
  expect_complaint("lamina separate missing.json -o out.json", 1, "cannot read");
  expect_complaint("lamina run drop.json --save a.lam >/dev/null; lamina separate a.lam -o out.json", 1, "saved world");
}

static void scenes_are_read_in_any_encoding_and_up_to_the_limit(void **state) {
  (void)state;
  write_file("in.json", "{\"bodies\": [{\"name\": \"\xC3\xA9\", \"shape\": {\"circle\": 1}}, {\"shape\": {\"circle\": "
                        "1}, \"position\": [1, 0]}]}");
  expect_solved("in.json", "out.json", "");
  expect_success("for e in 16LE 16BE 32LE 32BE; do for mark in '' '\\357\\273\\277'; do"
                 " (printf \"$mark\"; cat in.json) | iconv -f UTF-8 -t UTF-$e >wide.json &&"
                 " lamina separate wide.json -o wide.json && (printf \"$mark\"; cat out.json) | cmp wide.json"
                 " || exit; done; done");
  expect_complaint("lamina separate /dev/zero -o out.json", 1, "over the limit of 256 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(only_poses_change),
      program_test(paths_lead_from_the_output),
      program_test(split_bodies_get_a_pose_each),
      program_test(drawings_come_back_moved),
      program_test(failure_names_the_pairs_and_writes_nothing),
      program_test(scenes_are_read_in_any_encoding_and_up_to_the_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
