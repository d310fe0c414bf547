// Help, wrong calls and exit statuses.
#include "program.h"

static void help_and_version_go_to_standard_output(void **state) {
  (void)state;
  outcome help = shell("lamina --help && lamina run -h && lamina help overlap && lamina --version");
  assert_int_equal(help.status, 0);
  assert_string_equal(help.err, "");
  assert_contains(help.out, "Usage: lamina COMMAND");
  assert_contains(help.out, "--trace FILE");
  assert_contains(help.out, "Usage: lamina overlap A B");
  assert_contains(help.out, "lamina " LAM_VERSION "\n");
  outcome bare = shell("lamina");
  assert_int_equal(bare.status, 2);
  assert_contains(bare.err, "Usage:");
}

static void wrong_calls_exit_with_2(void **state) {
  (void)state;
  expect_complaint("lamina walk", 2, "unknown command \"walk\"");
  expect_complaint("lamina run", 2, "SCENE is missing");
  expect_complaint("lamina run drop.json more.json", 2, "unexpected argument \"more.json\"");
  expect_complaint("lamina run drop.json --step=3", 2, "unknown option --step;");
  expect_complaint("lamina run drop.json --trace --json", 2, "--trace needs a value");
  expect_complaint("lamina run drop.json --json=no", 2, "--json takes no value");
  expect_complaint("lamina run drop.json --steps -1", 2, "--steps takes a whole number from 0");
  expect_complaint("lamina run drop.json --every 0", 2, "--every takes a whole number from 1");
  expect_complaint("lamina run drop.json --threads 2x", 2, "not \"2x\"");
  expect_complaint("lamina run drop.json --lanes 5", 2, "4, 8 or 16");
  expect_complaint("lamina run drop.json --render a.jpg", 2, ".png, .svg, .gif, .lottie.json, .mp4, .webm or .mov");
  expect_complaint("lamina overlap a b --a 1,5", 2, "three numbers");
  expect_complaint("lamina overlap a b --b 0,nan,0", 2, "three numbers");
}

static void bad_input_exits_with_1(void **state) {
  (void)state;
  expect_complaint("lamina run -- -absent.json", 1, "lamina: -absent.json: cannot read");
  write_file("bad.json", "{\"bodies\": [{\"shape\": 3}]}");
  expect_complaint("lamina run bad.json --json", 1, "lamina: bad.json: bodies[0].shape: expected");
  expect_complaint("lamina overlap drop.json drop.json", 1, "this is a scene");
  assert_int_equal(truncate("bad.json", 300 << 20), 0);
  expect_complaint("lamina run bad.json", 1, "over the limit of 256 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(help_and_version_go_to_standard_output),
      program_test(wrong_calls_exit_with_2),
      program_test(bad_input_exits_with_1),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
