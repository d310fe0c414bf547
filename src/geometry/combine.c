// So far this only orients rings that are already clean.
#include "geometry/combine.h"

#include "geometry/predicates.h"

static bool encloses(const lam_vec2 *ring, int size, lam_vec2 p) {
  bool inside = false;
  for (int i = 0, j = size - 1; i < size; j = i++)
    if ((ring[i].y > p.y) != (ring[j].y > p.y) && (lam_orientation(ring[j], ring[i], p) > 0) == (ring[i].y > p.y))
      inside = !inside;
  return inside;
}

lam_status lam_combine(lam_heap *heap, lam_operand first, lam_operation operation, lam_operand second,
                       int crossing_limit, lam_region *result, lam_error *error) {
  (void)operation, (void)second, (void)crossing_limit;
  const lam_vec2 *ring = first.points;
  for (int r = 0; r < first.count; ring += first.sizes[r++]) {
    int size = first.sizes[r], start = result->points.count;
    while (size > 1 && lam_same_point(ring[0], ring[size - 1]))
      size--;
    double area = size < 3 ? 0 : lam_ring_mass(ring, size, ring[0]).area;
    if (area == 0)
      continue;
    bool hole = false;
    const lam_vec2 *other = first.points;
    for (int o = 0; o < first.count; other += first.sizes[o++])
      hole ^= o != r && encloses(other, first.sizes[o], ring[0]);
    bool done = true;
    for (int k = 0; k < size; k++) {
      int i = hole == (area < 0) ? k : size - 1 - k;
      if (lam_orientation(ring[(i + size - 1) % size], ring[i], ring[(i + 1) % size]) != 0)
        done = done && lam_push(heap, result->points, ring[i]);
    }
    int owner = hole ? 0 : result->sizes.count;
    if (!done || !lam_push(heap, result->owners, owner) || !lam_push(heap, result->sizes, result->points.count - start))
      return lam_geometry_out_of_memory(error);
  }
  return LAM_OK;
}
