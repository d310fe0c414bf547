#include "geometry/offset.h"

static lam_vec2 unit(lam_vec2 a) { return vec_scale(1 / vec_length(a), a); }

lam_status lam_offset(lam_heap *heap, lam_operand rings, double distance, lam_region *result, lam_error *error) {
  const lam_vec2 *ring = rings.points;
  for (int r = 0; r < rings.count; ring += rings.sizes[r++]) {
    int size = rings.sizes[r], start = result->points.count;
    if (!lam_reserve(heap, result->points, start + 2 * size))
      return lam_geometry_out_of_memory(error);
    for (int i = 0; i < size; i++) {
      lam_vec2 in = unit(vec_sub(ring[i], ring[(i + size - 1) % size])),
               out = unit(vec_sub(ring[(i + 1) % size], ring[i]));
      double cosine = vec_dot(in, out);
      if (cosine < -0.18 && vec_cross(in, out) > 0) {
        double run = distance * (1 - sqrt((1 + cosine) / 2)) / sqrt((1 - cosine) / 2);
        result->points.items[result->points.count++] = vec_step(vec_step(ring[i], distance, vec_right(in)), run, in);
        result->points.items[result->points.count++] = vec_step(vec_step(ring[i], distance, vec_right(out)), -run, out);
      } else {
        result->points.items[result->points.count++] =
            vec_step(ring[i], distance / lam_max(1 + cosine, 0.01), vec_right(vec_add(in, out)));
      }
    }
    if (!lam_push(heap, result->sizes, result->points.count - start))
      return lam_geometry_out_of_memory(error);
  }
  return LAM_OK;
}
