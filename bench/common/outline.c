// Makes Lamina shapes from a benchmark scene's outlines.
#include "common/outline.h"
#include <stdlib.h>

static lam_status create_outline(const bench_scene *scene, const bench_shape *shape, lam_shape **outline,
                                 lam_error *error) {
  if (shape->radius > 0)
    return lam_shape_circle(shape->radius, outline, error);
  lam_rings rings = {.points = scene->points + shape->points.first,
                     .sizes = scene->ring_sizes + shape->rings.first,
                     .count = shape->rings.count};
  return lam_shape_from_rings(&rings, outline, error);
}

lam_shape **bench_outlines_create(const bench_scene *scene) {
  lam_shape **outlines = bench_allocate(scene->shape_count, sizeof(lam_shape *));
  lam_error error;
  for (int i = 0; i < scene->shape_count; i++)
    if (create_outline(scene, &scene->shapes[i], &outlines[i], &error) != LAM_OK)
      bench_fail("shape %d: %s", i, error.message);
  return outlines;
}

void bench_outlines_destroy(const bench_scene *scene, lam_shape **outlines) {
  for (int i = 0; i < scene->shape_count; i++)
    lam_shape_release(outlines[i]);
  free(outlines);
}
