// Measures the overlap and the joint gap that a run leaves.
#include "driver/residual.h"
#include "common/outline.h"
#include "lamina/overlap.h"
#include <math.h>
#include <stdlib.h>

typedef struct placed {
  lam_bounds box;
  lam_pose pose;
  const lam_shape *outline;
} placed;

static int by_left_side(const void *first, const void *second) {
  double a = ((const placed *)first)->box.lower.x;
  double b = ((const placed *)second)->box.lower.x;
  return (a > b) - (a < b);
}

static void add_pair(const placed *a, const placed *b, bench_residual *residual) {
  lam_overlap overlap;
  lam_error error;
  if (lam_shape_overlap(a->outline, a->pose, b->outline, b->pose, &overlap, &error) != LAM_OK)
    bench_fail("%s", error.message);
  residual->total += overlap.area;
  residual->worst = fmax(residual->worst, overlap.area / fmin(lam_shape_area(a->outline), lam_shape_area(b->outline)));
}

static double measure_joint_gap(const bench_scene *scene, const lam_pose *poses) {
  double sum = 0;
  for (const bench_pin *pin = scene->pins; pin < scene->pins + scene->pin_count; pin++) {
    lam_vec2 ends[2];
    for (int k = 0; k < 2; k++)
      ends[k] =
          lam_pose_to_world(poses[pin->bodies[k]], lam_pose_to_local(scene->bodies[pin->bodies[k]].pose, pin->anchor));
    sum += hypot(ends[0].x - ends[1].x, ends[0].y - ends[1].y);
  }
  return sum / scene->pin_count;
}

bench_residual bench_measure_residual(const bench_scene *scene, const lam_pose *poses) {
  lam_shape **outlines = bench_outlines_create(scene);
  int count = scene->body_count;
  placed *bodies = bench_allocate(count, sizeof *bodies);
  double area = 0;
  for (int i = 0; i < count; i++) {
    if (!isfinite(poses[i].position.x + poses[i].position.y + poses[i].angle))
      bench_fail("the pose of body %d is not finite", i);
    const lam_shape *outline = outlines[scene->bodies[i].shape];
    bodies[i] = (placed){lam_shape_bounds(outline, poses[i]), poses[i], outline};
    if (scene->bodies[i].type == LAM_DYNAMIC)
      area += lam_shape_area(outline);
  }
  qsort(bodies, count, sizeof *bodies, by_left_side);

  bench_residual residual = {.joint_gap = scene->pin_count ? measure_joint_gap(scene, poses) : 0};
  for (const placed *a = bodies; a < bodies + count; a++)
    for (const placed *b = a + 1; b < bodies + count && b->box.lower.x < a->box.upper.x; b++)
      if (b->box.lower.y < a->box.upper.y && a->box.lower.y < b->box.upper.y)
        add_pair(a, b, &residual);
  residual.total /= area;
  free(bodies);
  bench_outlines_destroy(scene, outlines);
  return residual;
}
