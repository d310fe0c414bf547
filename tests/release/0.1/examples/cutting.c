// Digs into the terrain of scenes/cutting.json, slices off its overhang, and draws how everything comes to rest.
#include <lamina/io.h>
#include <lamina/lamina.h>
#include <stdio.h>

enum { MOST_BODIES = 64 };

static bool dig(lam_world *world, lam_body terrain) {
  const lam_vec2 craters[] = {{-5, 0}, {-4.4, -0.9}, {-3.4, -1.4}, {-0.5, -1.7}};
  lam_shape *blast;
  bool dug = lam_shape_circle(0.9, &blast, NULL) == LAM_OK;
  for (int i = 0; i < 4 && dug; i++)
    dug = lam_body_subtract(world, terrain, blast, (lam_pose){craters[i], 0}, NULL) == LAM_OK;
  lam_shape_release(blast);
  // The piece that this leaves loose becomes a dynamic body.
  return dug && lam_body_slice(world, terrain, (lam_vec2){3.6, 2}, (lam_vec2){3.2, 5}, NULL) == LAM_OK;
}

static bool draw(lam_world *world, lam_picture_style style, FILE *stream) {
  lam_body bodies[MOST_BODIES];
  lam_figure figures[MOST_BODIES];
  lam_pose poses[MOST_BODIES];
  int total = lam_world_bodies(world, bodies, MOST_BODIES), count = 0;
  for (int i = 0; i < total && i < MOST_BODIES; i++) {
    lam_shape *shape;
    if (lam_shape_from_body(world, bodies[i], &shape) != LAM_OK)
      continue; // It was cut away altogether.
    bool fixed = lam_body_type_of(world, bodies[i]) == LAM_STATIC;
    figures[count] = (lam_figure){.shape = shape, .colour = LAM_COLOUR_DEFAULT, .group = i, .scenery = fixed};
    poses[count++] = lam_body_pose(world, bodies[i]);
  }
  lam_picture *picture;
  bool drawn = lam_picture_create(figures, count, &picture, NULL) == LAM_OK &&
               lam_picture_add_frame(picture, poses, count, NULL) == LAM_OK &&
               lam_picture_write(picture, &style, stream, NULL) == LAM_OK;
  lam_picture_destroy(picture);
  for (int i = 0; i < count; i++)
    lam_shape_release(figures[i].shape);
  return drawn;
}

int main(int count, char **arguments) {
  lam_scene *scene;
  lam_error error = {.message = "Usage: cutting scenes/cutting.json OUT.png"};
  if (count != 3 || lam_scene_read(arguments[1], NULL, &scene, &error) != LAM_OK) {
    puts(error.message);
    return 1;
  }
  lam_world *world = lam_scene_world(scene);
  bool done = dig(world, lam_scene_body(scene, lam_scene_find_body(scene, "terrain")));
  for (int step = 0; step < lam_scene_steps(scene) && done; step++)
    done = lam_world_step(world, lam_scene_dt(scene)) == LAM_OK;

  FILE *stream = done ? fopen(arguments[2], "wb") : NULL;
  bool drawn = stream && draw(world, lam_scene_picture_style(scene), stream);
  drawn = stream && fclose(stream) == 0 && drawn;
  if (!drawn)
    puts(done ? "The picture could not be written." : lam_world_error(world)->message);
  lam_scene_destroy(scene);
  return !drawn;
}
