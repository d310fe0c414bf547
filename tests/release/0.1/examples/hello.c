// Drops an L onto a floor, and prints where it is twice a second.
#include <lamina/lamina.h>
#include <stdio.h>

int main(void) {
  const lam_vec2 corners[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};
  lam_shape *ell, *ground;
  lam_world *world = lam_world_create(NULL);
  if (!world || lam_shape_polygon(corners, 6, &ell, NULL) != LAM_OK || lam_shape_box(20, 1, &ground, NULL) != LAM_OK)
    return 1;

  lam_body_def def = lam_body_defaults();
  def.shape = ell, def.position.y = 4, def.angle = 0.3;
  lam_body piece = lam_body_create(world, &def);
  def.shape = ground, def.position.y = -0.5, def.angle = 0, def.type = LAM_STATIC;
  lam_body_create(world, &def);
  lam_shape_release(ell); // The world has references of its own.
  lam_shape_release(ground);

  for (int step = 1; step <= 180; step++) {
    lam_world_step(world, 1.0 / 60);
    lam_pose pose = lam_body_pose(world, piece);
    if (step % 30 == 0)
      printf("%.1f s: x %6.3f, y %6.3f, angle %6.3f\n", step / 60.0, pose.position.x, pose.position.y, pose.angle);
  }
  lam_world_destroy(world);
  return 0;
}
