// Prints the hashes of a world with contacts and every type of joint. All builds must print the same.
#include "support/yard.h"

#include <inttypes.h>
#include <stdio.h>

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
    touched |= lam_world_stats(world).patches > 0;
    if (step % 60 == 0)
      printf("step %d: state %016" PRIx64 ", all %016" PRIx64 "\n", step, lam_world_hash(world), yard_digest(world));
  }
  lam_world_destroy(world);
  return touched ? 0 : 1;
}
