// The overlap of two outlines. Its boundary is each outline weighted by how often the other winds round it, a number
// that changes only at crossings. It is 0 or 1, but the sums also hold where rounding makes rings that touch cross.
#include "overlap/area_sums.h"
#include "overlap/links.h"

// One of the two outlines, as it is walked.
typedef struct walk {
  const lam_outline *outline, *other;
  lam_transform a_in_b;
  int side; // 0 for a, and 1 for b.
  lam_area_sums *sums;
} walk;

static lam_vec2 to_frame(const walk *along, lam_vec2 point) {
  return along->side == 0 ? transform_apply(along->a_in_b, point) : point;
}

static lam_vec2 vertex(const walk *along, int index) { return to_frame(along, along->outline->points[index]); }

// By the same tie rule as the crossings, in which a moves forward and so b, as a sees it, moves back.
static int winding_at(const walk *along, int index) {
  if (along->side == 0)
    return lam_outline_winding(along->other, (lam_transform){.rotation = {1, 0}}, vertex(along, index), 1);
  return lam_outline_winding(along->other, along->a_in_b, vertex(along, index), -1);
}

// From a point on one edge to a point on the same or a later one.
static void add_stretch(const walk *along, lam_vec2 from, int from_edge, lam_vec2 to, int to_edge, int weight) {
  if (weight == 0)
    return;
  for (int index = from_edge + 1; index <= to_edge; index++) {
    lam_vec2 corner = vertex(along, index);
    sums_add_segment(along->sums, from, corner, weight);
    from = corner;
  }
  sums_add_segment(along->sums, from, to, weight);
}

static void add_ring(const walk *along, const lam_ring *ring, const lam_crossing *crossings, const int *order,
                     int count) {
  int weight = winding_at(along, ring->first), edge = ring->first;
  if (count == 0) {
    sums_add_region(along->sums, weight * ring->area, to_frame(along, ring->centroid));
    return;
  }
  lam_vec2 start = vertex(along, ring->first), from = start;
  for (int i = 0; i < count; i++) {
    const lam_crossing *crossing = &crossings[order[i]];
    add_stretch(along, from, edge, crossing->point, crossing->edge[along->side], weight);
    from = crossing->point;
    edge = crossing->edge[along->side];
    weight += crossing->enters == (along->side == 0) ? 1 : -1;
  }
  add_stretch(along, from, edge, start, ring->first + ring->count - 1, weight);
}

static void add_outline(const walk *along, const lam_crossing *crossings, const int *order, int count) {
  for (int index = 0, end = 0; index < along->outline->ring_count; index++) {
    const lam_ring *ring = &along->outline->rings[index];
    int first = end;
    while (end < count && crossings[order[end]].edge[along->side] < ring->first + ring->count)
      end++;
    add_ring(along, ring, crossings, order + first, end - first);
  }
}

// The search places a crossing by a fraction of a's edge. A fraction of a much shorter edge of b has more digits.
static void sharpen(const lam_outline *a, const lam_outline *b, lam_crossing *crossing) {
  int edge_a = crossing->edge[0], edge_b = crossing->edge[1];
  lam_vec2 step_a = vec_sub(a->points[a->next[edge_a]], a->points[edge_a]);
  lam_vec2 step_b = vec_sub(b->points[b->next[edge_b]], b->points[edge_b]);
  if (vec_dot(step_b, step_b) < vec_dot(step_a, step_a))
    crossing->point = vec_step(b->points[edge_b], crossing->along[1], step_b);
}

static void add_boundary(const lam_outline *a, const lam_outline *b, lam_transform a_in_b, lam_crossing *crossings,
                         int count, int *order, lam_area_sums *sums) {
  sums->origin = count > 0 ? crossings[0].point : a->radius < b->radius ? a_in_b.position : vec(0, 0);
  for (int i = 0; i < count; i++) {
    sharpen(a, b, &crossings[i]);
    sums_add_crossing(sums, crossings[i].point, crossings[i].enters);
  }
  for (int side = 0; side < 2; side++) {
    lam_order_crossings(a, b, a_in_b, crossings, count, side, order);
    add_outline(&(walk){side ? b : a, side ? a : b, a_in_b, side, sums}, crossings, order, count);
  }
}

bool lam_sum_outlines(lam_heap *heap, int width, const lam_outline *a, const lam_outline *b, lam_transform a_in_b,
                      lam_area_sums *sums) {
  lam_crossing few[LAM_AREA_STACK_ITEMS];
  double clearance;
  int count = lam_find_crossings(width, a, b, a_in_b, 0, few, LAM_AREA_STACK_ITEMS, &clearance);
  if (count <= LAM_AREA_STACK_ITEMS) {
    int order[LAM_AREA_STACK_ITEMS];
    add_boundary(a, b, a_in_b, few, count, order, sums);
    return true;
  }
  // The count stops at the largest int, and then it is not all of them.
  lam_crossing *many = count < INT32_MAX ? lam_allocate(heap, (size_t)count, sizeof *many) : NULL;
  int *order = many ? lam_allocate(heap, (size_t)count, sizeof *order) : NULL;
  if (order) {
    lam_find_crossings(width, a, b, a_in_b, 0, many, count, &clearance);
    add_boundary(a, b, a_in_b, many, count, order, sums);
  }
  bool fitted = order != NULL;
  lam_release(heap, many);
  lam_release(heap, order);
  return fitted;
}
