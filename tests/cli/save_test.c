// lamina run --save, and resuming.
#include "cli/program.h"

static void a_resumed_run_is_an_unbroken_one(void **state) {
  (void)state;
  outcome result = shell("lamina run drop.json --trace whole.csv --save whole.lam &&"
                         "lamina run drop.json --steps 10 --save part.lam &&"
                         "lamina run part.lam --threads 2 --trace rest.csv --save part.lam &&"
                         "cmp whole.lam part.lam && tail -n 16 whole.csv >a && tail -n +2 rest.csv | cmp a");
  assert_string_equal(result.err, "");
  assert_int_equal(result.status, 0);
  json_decref(shell_json("lamina run \"$SCENES/../tests/saved/version1.lam\" --json"));
}

static void bad_files_are_refused(void **state) {
  (void)state;
  assert_int_equal(shell("lamina run drop.json --save s.lam").status, 0);
  expect_complaint("head -c 500 s.lam >cut.lam; lamina run cut.lam", 1, "cut.lam: the saved world is cut short");
  expect_complaint("head -c $(($(wc -c <s.lam) - 3)) s.lam >cut.lam; lamina run cut.lam", 1, "cut short");
  expect_complaint("lamina run drop.json --save drop.json", 1, "would replace the scene");
}

int main(void) {
  const struct CMUnitTest tests[] = {program_test(a_resumed_run_is_an_unbroken_one),
                                     program_test(bad_files_are_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
