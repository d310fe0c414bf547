// Drops a raft of density 0.4 into water, and prints how much of it is under the surface each second.
#include <lamina/lamina.h>
#include <stdio.h>

int main(void) {
  lam_shape *pool, *plank;
  lam_world *world = lam_world_create(NULL);
  if (!world || lam_shape_box(20, 4, &pool, NULL) != LAM_OK || lam_shape_box(4, 1, &plank, NULL) != LAM_OK)
    return 1;

  lam_body_def def = lam_body_defaults();
  def.shape = pool, def.type = LAM_STATIC, def.position.y = -2, def.fluid.density = 1;
  lam_body_create(world, &def);
  def = lam_body_defaults();
  def.shape = plank, def.position.y = 1, def.material.density = 0.4;
  lam_body raft = lam_body_create(world, &def);
  lam_shape_release(pool);
  lam_shape_release(plank);

  for (int step = 1; step <= 480; step++) {
    lam_world_step(world, 1.0 / 60);
    if (step % 60 == 0)
      printf("%d s: %4.1f%% under%s\n", step / 60, 100 * (0.5 - lam_body_pose(world, raft).position.y),
             lam_body_awake(world, raft) ? "" : ", asleep");
  }
  lam_world_destroy(world);
  return 0;
}
