// A world inside a host that forks, takes signals, or has changed the processor's arithmetic.
#include "support/stage.h"
#include "support/yard.h"

#include <fenv.h>
#include <stdlib.h>
#ifndef _WIN32
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

static stage open_yard(void) {
  lam_world_def def = lam_world_defaults();
  def.threads = 3;
  stage s = stage_open(&def);
  yard_fill(s.world, 60);
  return s;
}

static void the_hosts_rounding_changes_no_bit_and_is_given_back(void **state) {
  (void)state;
  stage plain = open_yard(), changed = open_yard();
  stage_run(&plain, 0.5);
  assert_int_equal(fesetround(FE_UPWARD), 0);
  for (int step = 0; step < 30; step++)
    lam_world_step(changed.world, STAGE_DT);
  int rounding = fegetround();
  assert_int_equal(fesetround(FE_TONEAREST), 0);
  assert_int_equal(rounding, FE_UPWARD);
  assert_int_equal(lam_world_hash(changed.world), lam_world_hash(plain.world));
  stage_close(&plain);
  stage_close(&changed);
}

#ifndef _WIN32

// A child cannot start threads under qemu, nor always under AddressSanitizer, whose own locks may stay held.
static void a_forked_child_steps_and_destroys_a_world(void **state) {
  (void)state;
  if (getenv("LAMINA_NO_FORK"))
    return;
  stage s = open_yard(), twin = open_yard();
  stage_run(&twin, 0.25);
  uint64_t expected = lam_world_hash(twin.world);
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    lam_world_destroy(twin.world);
    for (int step = 0; step < 15; step++)
      lam_world_step(s.world, STAGE_DT);
    bool same = lam_world_hash(s.world) == expected;
    lam_world_destroy(s.world);
    _exit(!same);
  }
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
  stage_close(&s);
  stage_close(&twin);
}

// If a worker took the signal, it would end the process.
static void a_signal_waits_for_the_host(void **state) {
  (void)state;
  stage s = open_yard();
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  sigprocmask(SIG_BLOCK, &set, NULL);
  kill(getpid(), SIGUSR1);
  stage_run(&s, 0.1);
  int taken = 0;
  assert_int_equal(sigwait(&set, &taken), 0);
  assert_int_equal(taken, SIGUSR1);
  stage_close(&s);
}

#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_hosts_rounding_changes_no_bit_and_is_given_back),
#ifndef _WIN32
      cmocka_unit_test(a_forked_child_steps_and_destroys_a_world),
      cmocka_unit_test(a_signal_waits_for_the_host),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
