// The memory and moments of lists of rings.
#include "geometry/region.h"

void lam_region_release(lam_heap *heap, lam_region *region) {
  lam_release_array(heap, region->points);
  lam_release_array(heap, region->sizes);
  lam_release_array(heap, region->owners);
}

lam_bounds lam_points_bounds(const lam_vec2 *points, int count) {
  lam_bounds bounds = {points[0], points[0]};
  for (int i = 1; i < count; i++) {
    bounds.lower = vec(lam_min(bounds.lower.x, points[i].x), lam_min(bounds.lower.y, points[i].y));
    bounds.upper = vec(lam_max(bounds.upper.x, points[i].x), lam_max(bounds.upper.y, points[i].y));
  }
  return bounds;
}

lam_moments lam_ring_mass(const lam_vec2 *points, int count, lam_vec2 origin) {
  // A fan of triangles from one of the ring's own points loses no digits however far away the ring lies.
  double twice_area = 0, second = 0, perimeter = 0;
  lam_vec2 first = {0, 0}, a = vec_sub(points[count - 1], points[0]);
  for (int i = 0; i < count; i++) {
    lam_vec2 b = vec_sub(points[i], points[0]), edge = vec_sub(b, a);
    double cross = vec_cross(a, edge);
    twice_area += cross;
    first = vec_step(first, cross, vec_add(a, b));
    second += cross * (vec_dot(a, a) + vec_dot(a, b) + vec_dot(b, b));
    perimeter += vec_length(edge);
    a = b;
  }
  lam_vec2 centre = twice_area != 0 ? vec(first.x / (3 * twice_area), first.y / (3 * twice_area)) : vec(0, 0);
  return (lam_moments){.area = twice_area / 2,
                       .perimeter = perimeter,
                       .inertia = second / 12 - twice_area / 2 * vec_dot(centre, centre),
                       .centroid = vec_add(vec_sub(points[0], origin), centre)};
}

lam_moments lam_region_mass(const lam_region *region) {
  lam_bounds bounds = lam_points_bounds(region->points.items, region->points.count);
  lam_vec2 middle = vec_lerp(bounds.lower, bounds.upper, 0.5), centre = {0, 0};
  lam_moments total = {0};
  const lam_vec2 *points = region->points.items;
  for (int ring = 0; ring < region->sizes.count; points += region->sizes.items[ring++]) {
    lam_moments mass = lam_ring_mass(points, region->sizes.items[ring], middle);
    // Each ring joins by the parallel-axis rule, about the centroid so far. A hole comes after its outer ring.
    lam_vec2 apart = vec_sub(mass.centroid, centre);
    double share = mass.area / (total.area + mass.area);
    total.inertia += mass.inertia + total.area * share * vec_dot(apart, apart);
    total.area += mass.area;
    total.perimeter += mass.perimeter;
    centre = vec_step(centre, share, apart);
  }
  // Rounding must not put a symmetric shape off balance.
  lam_vec2 noise = vec_scale(0x1p-47, vec_sub(bounds.upper, bounds.lower));
  total.centroid =
      vec_add(middle, vec(fabs(centre.x) < noise.x ? 0 : centre.x, fabs(centre.y) < noise.y ? 0 : centre.y));
  return total;
}
