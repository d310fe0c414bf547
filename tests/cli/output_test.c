// Output files are replaced whole or not at all.
#include "program.h"

#include <glob.h>
#include <signal.h>

#define ENDLESS " --steps 2000000000"

static void expect_untouched(void) { assert_string_equal(shell("ls -A && cat t.csv").out, "drop.json\nt.csv\nold\n"); }

static void a_bad_scene_leaves_the_old_file(void **state) {
  (void)state;
  write_file("t.csv", "old\n");
  expect_complaint("lamina run absent.json --trace t.csv --render a.png", 1, "cannot read");
  expect_untouched();
}

static void a_failed_write_leaves_every_old_file(void **state) {
  (void)state;
  write_file("t.csv", "old\n");
  expect_complaint("ulimit -f 2; lamina run drop.json --trace t.csv" ENDLESS, 1, "t.csv: cannot write: File too large");
  expect_untouched();
  expect_complaint("ulimit -f 2; lamina run drop.json --trace t.csv --every 99 --render a.gif", 1,
                   "a.gif: cannot write");
  expect_untouched();
}

static void an_interrupt_leaves_the_old_file(void **state) {
  (void)state;
  write_file("t.csv", "old\n");
  pid_t child = fork();
  assert_true(child >= 0);
  if (child == 0) {
    signal(SIGINT, SIG_DFL);
    execl(LAMINA_PROGRAM, "lamina", "run", "drop.json", "--trace=t.csv", "--steps=2000000000", (char *)NULL);
    _exit(127);
  }
  int status = 0;
  for (bool writing = false; !writing; usleep(1000)) {
    assert_int_equal(waitpid(child, &status, WNOHANG), 0);
    glob_t matches = {0};
    writing = glob(".lamina-*", 0, NULL, &matches) == 0;
    globfree(&matches);
  }
  kill(child, SIGINT);
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
  expect_untouched();
}

static void bad_paths_are_refused_before_simulating(void **state) {
  (void)state;
  expect_complaint("lamina run drop.json --render absent/a.gif" ENDLESS, 1, "absent/a.gif: cannot write: No such");
  expect_complaint("lamina run drop.json --trace ." ENDLESS, 1, "Is a directory");
  expect_complaint("lamina run drop.json --trace ./drop.json" ENDLESS, 1, "would replace the scene");
  expect_complaint("lamina run drop.json --trace a.svg --render ../work/a.svg" ENDLESS, 1, "cannot share a file");
  assert_string_equal(shell("ls -A").out, "drop.json\n");
}

static void links_and_modes_survive(void **state) {
  (void)state;
  write_file("t.csv", "old\n");
  outcome result = shell("chmod 640 t.csv && ln -s t.csv link && lamina run drop.json --trace link >/dev/null && "
                         "test -L link && ls -l t.csv | cut -c 1-10 && head -c 4 t.csv");
  assert_string_equal(result.out, "-rw-r-----\nstep");
}

static void devices_and_streams_are_written_in_place(void **state) {
  (void)state;
  json_decref(shell_json("lamina run drop.json --trace /dev/null --render /dev/null --json && test -c /dev/null"));
  outcome result = shell("echo before; lamina run drop.json --steps 0 --trace /dev/stdout; echo after");
  assert_contains(result.out, "before\nstep,");
  assert_contains(result.out, ",0\nafter\n");
  if (access("/dev/full", W_OK) == 0) {
    expect_complaint("lamina run drop.json --trace /dev/full", 1, "No space left");
    expect_complaint("lamina run drop.json >/dev/full", 1, "standard output: cannot write");
  }
}

static void files_that_the_input_names_are_not_replaced(void **state) {
  (void)state;
  write_file("photo.svg", "<svg viewBox='0 0 9 9'><image width='9' height='9' href='sprite.png'/></svg>");
  write_file("photo.json", "{\"file\": \"photo.svg\"}");
  write_file("scene.json", "{\"bodies\": [{\"shape\": {\"file\": \"photo.json\"}}]}");
  assert_int_equal(shell("cp $SCENES/art/sprite.png . && ln -s sprite.png link.png && cksum * >../sums").status, 0);
  expect_complaint("lamina shape photo.json -o photo.svg", 1, "would replace the art");
  expect_complaint("lamina drop photo.svg -o sprite.png", 1, "would replace the art");
  expect_complaint("lamina drop --text a --font photo.svg -o photo.svg", 1, "would replace the font");
  static const char *const calls[] = {"lamina run scene.json --render link.png",
                                      "lamina run scene.json --save photo.svg",
                                      "lamina separate scene.json -o photo.json"};
  for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
    outcome result = shell(calls[i]);
    assert_contains(result.err, "would replace the scene's art");
    assert_int_equal(result.status, 1);
  }
  assert_int_equal(shell("cksum * | cmp ../sums").status, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      program_test(a_bad_scene_leaves_the_old_file),
      program_test(a_failed_write_leaves_every_old_file),
      program_test(an_interrupt_leaves_the_old_file),
      program_test(bad_paths_are_refused_before_simulating),
      program_test(links_and_modes_survive),
      program_test(devices_and_streams_are_written_in_place),
      program_test(files_that_the_input_names_are_not_replaced),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
