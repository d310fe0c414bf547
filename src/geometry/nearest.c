// The outline's own tree groups edges that follow each other, so in a spiral a search meets every turn outside its
// point. The tree here lasts for one call, and groups edges by where they lie.
#include "geometry/nearest.h"

#include "geometry/region.h"

enum {
  LEAF_EDGES = 8,
  FREE_DEPTH = 48 // Deeper nodes are simply halved, which bounds the recursion.
};

typedef struct segment {
  lam_vec2 from, to;
  int edge;
} segment;

typedef struct node {
  lam_vec2 axis;
  lam_bounds box; // In the frame of the axis.
  int first, count;
  int second_child; // The first child is the next node. 0 in a leaf.
} node;

typedef struct tree {
  lam_heap *heap;
  segment *segments;
  LAM_ARRAY(node) nodes;
} tree;

typedef struct search {
  lam_vec2 point;
  double square;
  segment best;
} search;

static void include(lam_bounds *box, lam_vec2 point) {
  box->lower = vec(lam_min(box->lower.x, point.x), lam_min(box->lower.y, point.y));
  box->upper = vec(lam_max(box->upper.x, point.x), lam_max(box->upper.y, point.y));
}

// The prevailing direction of the segments, whichever way each runs.
static lam_vec2 choose_axis(const segment *segments, int count) {
  lam_vec2 sum = {0, 0};
  for (int i = 0; i < count; i += 1 + count / 16) {
    lam_vec2 edge = vec_sub(segments[i].to, segments[i].from);
    sum = vec_step(sum, vec_dot(sum, edge) < 0 ? -1 : 1, edge);
  }
  double length = vec_length(sum);
  return length > 0 ? vec_scale(1 / length, sum) : vec(1, 0);
}

// Moves the segments whose middles are below a level to the front, and counts them.
static int partition(segment *segments, int count, lam_vec2 direction, double level) {
  int front = 0;
  for (int i = 0; i < count; i++) {
    segment moved = segments[i];
    if (vec_dot(direction, vec_lerp(moved.from, moved.to, 0.5)) < level) {
      segments[i] = segments[front];
      segments[front++] = moved;
    }
  }
  return front;
}

static bool build(tree *t, int first, int count, int depth) {
  segment *segments = t->segments + first;
  lam_vec2 axis = choose_axis(segments, count);
  lam_bounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}, middles = box;
  double run = 0;
  for (int i = 0; i < count; i++) {
    lam_vec2 from = vec_unrotate(axis, segments[i].from), to = vec_unrotate(axis, segments[i].to);
    include(&box, from);
    include(&box, to);
    include(&middles, vec_lerp(from, to, 0.5));
    run += fabs(to.x - from.x);
  }
  int index = t->nodes.count;
  if (!lam_push(t->heap, t->nodes, (node){axis, box, first, count, 0}))
    return false;
  if (count <= LEAF_EDGES)
    return true;
  // Long edges side by side are only parted by a cut that runs between them.
  lam_vec2 spread = vec_sub(middles.upper, middles.lower), centre = vec_lerp(middles.lower, middles.upper, 0.5);
  bool lengthwise = spread.x > spread.y + 4 * run / count;
  int front =
      lengthwise ? partition(segments, count, axis, centre.x) : partition(segments, count, vec_left(axis), centre.y);
  if (front == 0 || front == count)
    front = partition(segments, count, axis, centre.x);
  if (front == 0 || front == count || depth > FREE_DEPTH)
    front = count / 2;
  if (!build(t, first, front, depth + 1))
    return false;
  t->nodes.items[index].second_child = t->nodes.count;
  return build(t, first + front, count - front, depth + 1);
}

static double gap_squared(const node *around, lam_vec2 point) {
  lam_vec2 local = vec_unrotate(around->axis, point);
  lam_vec2 gap = {local.x - lam_clamp(local.x, around->box.lower.x, around->box.upper.x),
                  local.y - lam_clamp(local.y, around->box.lower.y, around->box.upper.y)};
  return vec_dot(gap, gap);
}

static void consider(search *s, segment edge) {
  double square = lam_segment_gap_squared(edge.from, edge.to, s->point);
  if (square < s->square) {
    s->square = square;
    s->best = edge;
  }
}

static void visit(const tree *t, int index, search *s) {
  const node *here = &t->nodes.items[index];
  if (!here->second_child) {
    for (int i = 0; i < here->count; i++)
      consider(s, t->segments[here->first + i]);
    return;
  }
  int children[2] = {index + 1, here->second_child};
  double gaps[2] = {gap_squared(here + 1, s->point), gap_squared(&t->nodes.items[children[1]], s->point)};
  int nearer = gaps[1] < gaps[0];
  if (gaps[nearer] < s->square)
    visit(t, children[nearer], s);
  if (gaps[!nearer] < s->square)
    visit(t, children[!nearer], s);
}

bool lam_find_nearest(lam_heap *heap, const lam_outline *outline, const lam_vec2 *points, int count, lam_vec2 *nearest,
                      int *edges) {
  tree t = {.heap = heap, .segments = lam_allocate(heap, (size_t)outline->count, sizeof(segment))};
  if (!t.segments)
    return false;
  for (int i = 0; i < outline->count; i++)
    t.segments[i] = (segment){outline->points[i], outline->points[outline->next[i]], i};
  bool done = build(&t, 0, outline->count, 0);
  for (int i = 0; done && i < count; i++) {
    search s = {.point = points[i], .square = INFINITY};
    visit(&t, 0, &s);
    nearest[i] = vec_lerp(s.best.from, s.best.to, vec_nearest_fraction(s.best.from, s.best.to, s.point));
    edges[i] = s.best.edge;
  }
  lam_release(heap, t.segments);
  lam_release_array(heap, t.nodes);
  return done;
}
