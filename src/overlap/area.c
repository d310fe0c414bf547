// From two shapes to their overlap's area, centroid and gradient.
#include "base/error.h"
#include "base/platform.h"
#include "overlap/area_sums.h"
#include <float.h>

// `size` is that of the numbers that went into the coordinates.
static lam_overlap overlap_from_sums(const lam_area_sums *sums, lam_vec2 centre_a, double size) {
  // Shapes that touch leave a sliver as thin as the rounding, or none, as it happens to fall.
  if (sums->area <= 2 * DBL_EPSILON * size * sums->boundary)
    return (lam_overlap){0};
  lam_vec2 push = vec_right(sums->chord);
  double turn_a = -sums->spread - vec_dot(sums->chord, vec_sub(sums->origin, centre_a));
  double turn_b = sums->spread + vec_dot(sums->chord, sums->origin);
  return (lam_overlap){sums->area,
                       vec_step(sums->origin, 1 / sums->area, sums->moment),
                       {push.x, push.y, turn_a, -push.x, -push.y, turn_b}};
}

// The same overlap, seen from the frame in which `frame` is given.
static lam_overlap move_overlap(lam_overlap overlap, lam_transform frame) {
  if (overlap.area == 0)
    return overlap;
  lam_vec2 push = vec_rotate(frame.rotation, vec(overlap.gradient[0], overlap.gradient[1]));
  lam_overlap moved = {overlap.area,
                       transform_apply(frame, overlap.centroid),
                       {push.x, push.y, overlap.gradient[2], -push.x, -push.y, overlap.gradient[5]}};
  // Adding zero turns -0, which would print as such, into 0.
  for (int i = 0; i < 6; i++)
    moved.gradient[i] += 0.0;
  return moved;
}

static lam_overlap swap_shapes(lam_overlap overlap) {
  const double *old = overlap.gradient;
  return (lam_overlap){overlap.area, overlap.centroid, {old[3], old[4], old[5], old[0], old[1], old[2]}};
}

bool lam_measure_overlap(lam_heap *heap, int width, const lam_shape *a, const lam_shape *b, lam_transform a_in_b,
                         lam_overlap *overlap) {
  *overlap = (lam_overlap){0};
  double reach = a->radius + b->radius;
  // Written so that a position that has overflowed is also far away.
  if (!(vec_length(a_in_b.position) < reach))
    return true;
  if (b->circle > 0 && a->circle == 0) {
    lam_transform b_in_a = transform_relative((lam_transform){.rotation = {1, 0}}, a_in_b);
    if (!lam_measure_overlap(heap, width, b, a, b_in_a, overlap))
      return false;
    *overlap = move_overlap(swap_shapes(*overlap), a_in_b);
    return true;
  }

  lam_area_sums sums = {0};
  if (b->circle > 0)
    lam_sum_discs(a_in_b.position, a->circle, b->circle, &sums);
  else if (a->circle > 0
               ? !lam_sum_disc_and_outline(heap, width, a_in_b.position, a->circle, lam_true_outline(b), &sums)
               : !lam_sum_outlines(heap, width, lam_true_outline(a), lam_true_outline(b), a_in_b, &sums))
    return false;
  *overlap = overlap_from_sums(&sums, a_in_b.position, reach + vec_length(a->centroid) + vec_length(b->centroid));
  // Turning a circle changes nothing, and rounding should not say otherwise.
  if (a->circle > 0)
    overlap->gradient[2] = 0;
  if (b->circle > 0)
    overlap->gradient[5] = 0;
  return true;
}

static bool pose_is_finite(lam_pose pose) { return vec_finite(pose.position) && isfinite(pose.angle); }

lam_status lam_shape_overlap(const lam_shape *first, lam_pose first_pose, const lam_shape *second, lam_pose second_pose,
                             lam_overlap *overlap, lam_error *error) {
  if (!overlap)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "overlap is null");
  *overlap = (lam_overlap){0};
  if (!first || !second)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the %s shape is null", first ? "second" : "first");
  if (!pose_is_finite(first_pose) || !pose_is_finite(second_pose))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the %s pose is not finite",
                    pose_is_finite(first_pose) ? "second" : "first");

  // Positions are subtracted before anything is added to them, so distance from the world's origin costs no digits.
  // Equal angles must give no rotation at all, or parallel edges would cease to be.
  lam_transform frame = {second_pose.position, lam_direction(second_pose.angle)};
  lam_vec2 rotation =
      first_pose.angle == second_pose.angle ? vec(1, 0) : vec_unrotate(frame.rotation, lam_direction(first_pose.angle));
  lam_vec2 between_centroids = vec_sub(vec_rotate(rotation, first->centroid), second->centroid);
  lam_transform relative = {vec_add(transform_undo(frame, first_pose.position), between_centroids), rotation};

  // The shape's own heap keeps a count, which other threads may be reading.
  lam_heap heap = {.allocator = first->heap.allocator};
  lam_overlap local;
  if (!lam_measure_overlap(&heap, lam_widest_lanes(), first, second, relative, &local))
    return lam_fail(error, LAM_ERROR_MEMORY, "no memory for the crossings of the two outlines");
  frame.position = transform_apply(frame, second->centroid);
  *overlap = move_overlap(local, frame);
  return LAM_OK;
}
