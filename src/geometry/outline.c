// Making an outline from rings of points.
#include "geometry/outline.h"
#include "geometry/edge_tree.h"

// Sums are taken about the ring's first point, so that a small ring far from the origin keeps its digits.
static lam_ring measure_ring(const lam_vec2 *points, int first, int count) {
  lam_ring ring = {.first = first, .count = count};
  if (count == 0)
    return ring;
  lam_vec2 base = points[first], moment = {0, 0};
  double twice_area = 0;
  for (int i = first + 1; i + 1 < first + count; i++) {
    lam_vec2 from = vec_sub(points[i], base), to = vec_sub(points[i + 1], base);
    double cross = vec_cross(from, to);
    twice_area += cross;
    moment = vec_step(moment, cross, vec_add(from, to));
  }
  ring.area = twice_area / 2;
  ring.centroid = twice_area != 0 ? vec_step(base, 1 / (3 * twice_area), moment) : base;
  return ring;
}

static void link_rings(lam_outline *outline, const int *sizes) {
  for (int ring = 0, first = 0; ring < outline->ring_count; first += sizes[ring++]) {
    outline->rings[ring] = measure_ring(outline->points, first, sizes[ring]);
    outline->hole_count += outline->rings[ring].area < 0;
    for (int i = first, end = first + sizes[ring]; i < end; i++) {
      outline->next[i] = i + 1 < end ? i + 1 : first;
      outline->ring_of[i] = ring;
      lam_vec2 edge = vec_sub(outline->points[outline->next[i]], outline->points[i]);
      double length = vec_length(edge);
      outline->directions[i] = length > 0 ? vec(edge.x / length, edge.y / length) : vec(1, 0);
    }
  }
}

static void copy_points(lam_outline *outline, const lam_vec2 *points, lam_vec2 origin) {
  double square = 0;
  lam_bounds *bounds = &outline->bounds;
  for (int i = 0; i < outline->count; i++) {
    lam_vec2 point = vec_sub(points[i], origin);
    outline->points[i] = point;
    if (i == 0)
      *bounds = (lam_bounds){point, point};
    bounds->lower = vec(lam_min(bounds->lower.x, point.x), lam_min(bounds->lower.y, point.y));
    bounds->upper = vec(lam_max(bounds->upper.x, point.x), lam_max(bounds->upper.y, point.y));
    square = lam_max(square, vec_dot(point, point));
  }
  outline->radius = sqrt(square);
}

bool lam_outline_create(lam_heap *heap, lam_outline *outline, const lam_vec2 *points, const int *sizes, int ring_count,
                        lam_vec2 origin) {
  *outline = (lam_outline){.ring_count = ring_count};
  for (int ring = 0; ring < ring_count; ring++)
    outline->count += sizes[ring];
  size_t count = (size_t)outline->count;
  outline->points = lam_allocate(heap, count, sizeof *outline->points);
  outline->directions = lam_allocate(heap, count, sizeof *outline->directions);
  outline->next = lam_allocate(heap, count, sizeof *outline->next);
  outline->ring_of = lam_allocate(heap, count, sizeof *outline->ring_of);
  outline->rings = lam_allocate(heap, (size_t)ring_count, sizeof *outline->rings);
  if (outline->points && outline->directions && outline->next && outline->ring_of && outline->rings) {
    copy_points(outline, points, origin);
    link_rings(outline, sizes);
    if (lam_edge_tree_build(heap, outline))
      return true;
  }
  lam_outline_destroy(heap, outline);
  return false;
}

void lam_outline_destroy(lam_heap *heap, lam_outline *outline) {
  lam_release(heap, outline->points);
  lam_release(heap, outline->directions);
  lam_release(heap, outline->next);
  lam_release(heap, outline->ring_of);
  lam_release(heap, outline->rings);
  lam_release(heap, outline->nodes);
  *outline = (lam_outline){0};
}
