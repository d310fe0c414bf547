// Prints the hashes of a world with contacts, every type of joint, and cuts. All builds must print the same.
#include "support/yard.h"

#include <inttypes.h>
#include <stdio.h>

// Whole numbers, so that the flags of this file have nothing to change.
static void cut(lam_world *world, int step) {
  lam_shape *blast;
  lam_shape_ellipse(3, 2, &blast, NULL);
  lam_world_subtract(world, blast, (lam_pose){{step % 17 - 8, step % 3}, step}, NULL, NULL);
  lam_world_slice(world, (lam_vec2){step % 13 - 6, 1}, (lam_vec2){step % 7 - 3, 4}, NULL, NULL);
  lam_shape_release(blast);
}

int main(void) {
  lam_world_def def = lam_world_defaults();
  def.threads = 2;
  lam_world *world = lam_world_create(&def);
  if (!world)
    return 1;
  yard_fill(world, 150);
  bool touched = false;
  for (int step = 1; step <= 240; step++) {
    if (lam_world_step(world, 1.0 / 60) != LAM_OK)
      return 1;
    if (step > 140 && step % 5 == 0)
      cut(world, step);
    touched |= lam_world_stats(world).patches > 0;
    if (step % 60 == 0)
      printf("step %d: state %016" PRIx64 ", all %016" PRIx64 "\n", step, lam_world_hash(world), yard_digest(world));
  }
  lam_world_destroy(world);
  return touched ? 0 : 1;
}
