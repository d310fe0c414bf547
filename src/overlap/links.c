// Ordering crossings along each outline.
#include "overlap/links.h"
#include "base/index_sort.h"
#include "geometry/predicates.h"
#include "overlap/tuning.h"

typedef struct ordering {
  const lam_outline *other;
  const lam_transform *a_in_b;
  const lam_crossing *crossings;
  int side;
} ordering;

typedef struct segment {
  lam_vec2 from, to;
} segment;

// The other outline's edge at a crossing, in b's frame.
static segment crossed_edge(const ordering *along, const lam_crossing *crossing) {
  int edge = crossing->edge[1 - along->side];
  segment local = {along->other->points[edge], along->other->points[along->other->next[edge]]};
  if (along->side == 0)
    return local;
  return (segment){transform_apply(*along->a_in_b, local.from), transform_apply(*along->a_in_b, local.to)};
}

// Positive if the edge crossed at `second` lies wholly beyond the line of the one crossed at `first`, negative if
// wholly before it, and 0 if it straddles the line.
static int lies_beyond(const ordering *along, const lam_crossing *first, const lam_crossing *second) {
  segment line = crossed_edge(along, first), edge = crossed_edge(along, second);
  int left = lam_orientation(line.from, line.to, edge.from) + lam_orientation(line.from, line.to, edge.to);
  // Where a goes into b, b comes out of a.
  bool goes_left = first->enters == (along->side == 0);
  return goes_left ? left : -left;
}

// Two edges of one outline do not cross, so one of them keeps to one side of the other. The tie rule keeps a crossing
// off their ends, so that side gives the order even when both crossings are at a vertex that they share.
static bool precedes_closely(const ordering *along, int first, int second) {
  const lam_crossing *p = &along->crossings[first], *q = &along->crossings[second];
  int beyond = lies_beyond(along, p, q);
  if (beyond == 0)
    beyond = -lies_beyond(along, q, p);
  if (beyond != 0)
    return beyond > 0;
  return p->along[along->side] != q->along[along->side] ? p->along[along->side] < q->along[along->side]
                                                        : first < second;
}

static inline bool precedes(const void *context, int first, int second) {
  const ordering *along = context;
  const lam_crossing *p = &along->crossings[first], *q = &along->crossings[second];
  if (p->edge[along->side] != q->edge[along->side])
    return p->edge[along->side] < q->edge[along->side];
  double ahead = q->along[along->side] - p->along[along->side];
  return fabs(ahead) > FRACTION_DOUBT ? ahead > 0 : precedes_closely(along, first, second);
}

void lam_order_crossings(const lam_outline *a, const lam_outline *b, lam_transform a_in_b,
                         const lam_crossing *crossings, int count, int side, int *order) {
  ordering along = {side == 0 ? b : a, &a_in_b, crossings, side};
  for (int i = 0; i < count; i++)
    order[i] = i;
  lam_sort_indices(order, count, precedes, &along);
}

// How far crossings would have to move for a ring to alternate, given how it is to start.
static double cost_to_alternate(const lam_crossing *crossings, const int *order, int count, bool enters) {
  double cost = 0;
  const lam_crossing *misplaced = NULL;
  for (int i = 0; i < count; i++, enters = !enters) {
    const lam_crossing *crossing = &crossings[order[i]];
    if (crossing->enters == enters)
      continue;
    if (misplaced)
      cost += vec_length(vec_sub(crossing->point, misplaced->point));
    misplaced = misplaced ? NULL : crossing;
  }
  return cost;
}

// Moving a's points rounds them, so two of its rings that touch can come to cross. A ring of b through that spot then
// enters twice and leaves twice. The crossings to exchange are the ones that all but coincide.
static void make_alternate(const lam_crossing *crossings, int *order, int count) {
  bool enters = cost_to_alternate(crossings, order, count, true) < cost_to_alternate(crossings, order, count, false);
  for (int i = 0; i < count; i++, enters = !enters) {
    int wanted = i;
    while (wanted < count && crossings[order[wanted]].enters != enters)
      wanted++;
    if (wanted == count)
      return;
    int kept = order[i];
    order[i] = order[wanted];
    order[wanted] = kept;
  }
}

static void link_rings(const lam_outline *outline, const lam_crossing *crossings, int count, int side, int *order,
                       int *next) {
  for (int first = 0, end; first < count; first = end) {
    int ring = outline->ring_of[crossings[order[first]].edge[side]];
    bool alternates = true;
    for (end = first + 1; end < count && outline->ring_of[crossings[order[end]].edge[side]] == ring; end++)
      alternates &= crossings[order[end]].enters != crossings[order[end - 1]].enters;
    if (!alternates)
      make_alternate(crossings, order + first, end - first);
    for (int i = first; i + 1 < end; i++)
      next[order[i]] = order[i + 1];
    next[order[end - 1]] = ~order[first];
  }
}

// The usual contact. Each crossing leads to the other, and all that is open is which link wraps.
static inline void link_two(const ordering *along, int *next) {
  bool in_order = precedes(along, 0, 1);
  next[0] = in_order ? 1 : ~1;
  next[1] = in_order ? ~0 : 0;
}

void lam_link_crossings(const lam_outline *a, const lam_outline *b, lam_transform a_in_b, const lam_crossing *crossings,
                        int count, int *next_on_a, int *next_on_b, int *scratch) {
  if (count == 2) {
    link_two(&(ordering){b, &a_in_b, crossings, 0}, next_on_a);
    link_two(&(ordering){a, &a_in_b, crossings, 1}, next_on_b);
    return;
  }
  lam_order_crossings(a, b, a_in_b, crossings, count, 0, scratch);
  link_rings(a, crossings, count, 0, scratch, next_on_a);
  lam_order_crossings(a, b, a_in_b, crossings, count, 1, scratch);
  link_rings(b, crossings, count, 1, scratch, next_on_b);
}
