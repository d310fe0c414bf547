// lamina run --save, and resuming.
#include "cli/program.h"

static void a_resumed_run_is_an_unbroken_one(void **state) {
  (void)state;
  expect_success("lamina run drop.json --trace whole.csv --save whole.lam &&"
                 "lamina run drop.json --steps 10 --save part.lam &&"
                 "lamina run part.lam --threads 2 --trace rest.csv --save part.lam &&"
                 "cmp whole.lam part.lam && tail -n 16 whole.csv >a && tail -n +2 rest.csv | cmp a");
  json_decref(shell_json("lamina run \"$SCENES/../tests/saved/version1.lam\" --json"));
}

static void bad_files_are_refused(void **state) {
  (void)state;
  assert_int_equal(shell("lamina run drop.json --save s.lam").status, 0);
  expect_complaint("head -c 500 s.lam >cut.lam; lamina run cut.lam", 1, "cut.lam: the saved world is cut short");
  expect_complaint("head -c $(($(wc -c <s.lam) - 3)) s.lam >cut.lam; lamina run cut.lam", 1, "cut short");
  expect_complaint("lamina run drop.json --save drop.json", 1, "would replace the scene");
}

static void a_resumed_run_keeps_its_art(void **state) {
  (void)state;
  write_file("art.json", "{\"shapes\": {\"cat\": {\"file\": \"sprite.png\", \"height\": 1}}, \"bodies\": ["
                         "{\"shape\": \"cat\", \"colour\": \"#00f\"}, {\"shape\": \"cat\", \"position\": [2, 0]},"
                         "{\"parts\": [{\"shape\": {\"box\": [1, 1]}}, {\"shape\": \"cat\"}, {\"shape\": {\"file\": "
                         "\"logo.svg\", \"height\": 1}}], \"position\": [5, 0]}]}");
  expect_success("cp $SCENES/art/* . && lamina run art.json --steps 0 --render a.svg --save a.lam &&"
                 "rm sprite.png logo.svg && lamina run a.lam --steps 0 --render b.svg --save b.lam &&"
                 "grep -q image/png b.svg && cmp a.svg b.svg && cmp a.lam b.lam");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(a_resumed_run_is_an_unbroken_one),
      program_test(bad_files_are_refused),
      program_test(a_resumed_run_keeps_its_art),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
