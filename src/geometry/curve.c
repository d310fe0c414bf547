// Fitting arcs to an outline.
#include "geometry/curve.h"

#include "geometry/tuning.h"

typedef struct vertex {
  bool smooth;
  double curvature;
  lam_vec2 tangent;
} vertex;

static double length_of(const lam_outline *outline, int edge) {
  return vec_dot(outline->directions[edge], vec_sub(outline->points[outline->next[edge]], outline->points[edge]));
}

// The one at the end of an edge.
static vertex vertex_after(const lam_outline *outline, int edge, double tolerance) {
  lam_vec2 in = outline->directions[edge], out = outline->directions[outline->next[edge]];
  if (vec_dot(in, out) <= CORNER_COSINE)
    return (vertex){0};
  double before = length_of(outline, edge), after = length_of(outline, outline->next[edge]);
  double across = vec_length(vec_step(vec_scale(before, in), after, out)), longer = lam_max(before, after);
  double curvature = 2 * vec_cross(in, out) / across;
  if (!(fabs(curvature) * longer * longer <= 8 * tolerance && longer <= MOST_UNEVEN * lam_min(before, after)))
    return (vertex){0};
  return (vertex){true, curvature, vec_scale(1 / across, vec_step(vec_scale(after, in), before, out))};
}

static lam_curve_edge fit_edge(const lam_outline *outline, int edge, const vertex ends[2]) {
  double curvature = (ends[0].curvature + ends[1].curvature) / (1 + (ends[0].smooth && ends[1].smooth));
  double length = length_of(outline, edge), sine = curvature * length / 2, cosine = sqrt(1 - sine * sine);
  lam_curve_edge fitted = {.curvature = (float)curvature, .sag = (float)(sine * length / (2 + 2 * cosine))};
  for (int k = 0; k < 2; k++) {
    lam_vec2 tangent =
        ends[k].smooth ? ends[k].tangent : vec_rotate(vec(cosine, k ? sine : -sine), outline->directions[edge]);
    fitted.tangents[k][0] = (float)tangent.x;
    fitted.tangents[k][1] = (float)tangent.y;
  }
  return fitted;
}

bool lam_fit_curve(lam_heap *heap, const lam_outline *outline, double tolerance, lam_curve_edge **curve) {
  *curve = NULL;
  int first = 0;
  while (first < outline->count && !vertex_after(outline, first, tolerance).smooth)
    first++;
  if (first == outline->count)
    return true;
  if (!(*curve = lam_allocate(heap, (size_t)outline->count, sizeof **curve)))
    return false;
  for (const lam_ring *ring = outline->rings; ring < outline->rings + outline->ring_count; ring++) {
    vertex ends[2] = {{0}, vertex_after(outline, ring->first + ring->count - 1, tolerance)};
    for (int edge = ring->first; edge < ring->first + ring->count; edge++) {
      ends[0] = ends[1];
      ends[1] = vertex_after(outline, edge, tolerance);
      (*curve)[edge] = fit_edge(outline, edge, ends);
    }
  }
  return true;
}
