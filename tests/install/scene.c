// A user of lamina_io: reads the scene that it is given, and takes a step.
#include <lamina/io.h>
#include <lamina/lamina.h>

int main(int count, char **arguments) {
  lam_scene *scene;
  if (count != 2 || lam_scene_read(arguments[1], NULL, &scene, NULL) != LAM_OK)
    return 1;
  lam_status status = lam_world_step(lam_scene_world(scene), lam_scene_dt(scene));
  lam_scene_destroy(scene);
  return status == LAM_OK ? 0 : 1;
}
