// The tree is built from the top. Consecutive edges are already close together, so a ring is only ever cut into runs,
// and nothing is sorted. Many rings are first parted into groups by where they are.
#include "geometry/edge_tree.h"
#include <float.h>
#include <string.h>

#define UNUSED_SIZE (-FLT_MAX / 4)
#define NO_NODE (-1)

// Consecutive edges of one ring, or consecutive entries of the builder's list of rings.
typedef struct span {
  int first, count;
} span;

typedef struct placed_ring {
  span edges;
  double centre[2], half_size[2];
} placed_ring;

typedef struct box {
  lam_vec2 centre, axis;
  double half_length, half_width;
} box;

typedef struct builder {
  lam_heap *heap;
  const lam_outline *outline;
  double *travelled; // The summed length of the edges before each.
  placed_ring *rings;
  LAM_ARRAY(lam_edge_node) nodes;
} builder;

// The children of a node in the making.
typedef struct plan {
  span runs[LAM_GROUP];
  int long_edge[LAM_GROUP]; // In each run, or -1.
  int count;
  int64_t limit; // The most edges that a child may have, which keeps the tree balanced.
} plan;

// Boxes

static lam_vec2 run_end(const lam_outline *outline, span run) {
  return outline->points[outline->next[run.first + run.count - 1]];
}

static double run_length(const builder *build, span run) {
  return build->travelled[run.first + run.count] - build->travelled[run.first];
}

static box box_along(const lam_outline *outline, span run, lam_vec2 axis) {
  lam_vec2 low = vec_unrotate(axis, run_end(outline, run)), high = low;
  for (int i = run.first; i < run.first + run.count; i++) {
    lam_vec2 point = vec_unrotate(axis, outline->points[i]);
    low = vec(lam_min(low.x, point.x), lam_min(low.y, point.y));
    high = vec(lam_max(high.x, point.x), lam_max(high.y, point.y));
  }
  return (box){vec_rotate(axis, vec_lerp(low, high, 0.5)), axis, (high.x - low.x) / 2, (high.y - low.y) / 2};
}

static int longest_edge(const builder *build, span run) {
  int longest = run.first;
  double most = 0;
  for (int i = run.first; i < run.first + run.count; i++) {
    double length = run_length(build, (span){i, 1});
    if (length > most) {
      most = length;
      longest = i;
    }
  }
  return longest;
}

// The chord suits an arc, and the longest edge suits a closed ring or a run with square corners.
static box box_around_run(const builder *build, span run) {
  const lam_outline *outline = build->outline;
  box by_edge = box_along(outline, run, outline->directions[longest_edge(build, run)]);
  if (run.count == 1) {
    by_edge.half_width = 0;
    return by_edge;
  }
  lam_vec2 chord = vec_sub(run_end(outline, run), outline->points[run.first]);
  double length = vec_length(chord);
  if (length == 0)
    return by_edge;
  box by_chord = box_along(outline, run, vec_scale(1 / length, chord));
  return by_chord.half_length * by_chord.half_width <= by_edge.half_length * by_edge.half_width ? by_chord : by_edge;
}

static box box_around_rings(const placed_ring *rings, int count) {
  double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
  for (int i = 0; i < count; i++) {
    for (int axis = 0; axis < 2; axis++) {
      low[axis] = lam_min(low[axis], rings[i].centre[axis] - rings[i].half_size[axis]);
      high[axis] = lam_max(high[axis], rings[i].centre[axis] + rings[i].half_size[axis]);
    }
  }
  return (box){vec((low[0] + high[0]) / 2, (low[1] + high[1]) / 2), vec(1, 0), (high[0] - low[0]) / 2,
               (high[1] - low[1]) / 2};
}

// Nodes

static int add_node(builder *build) {
  if (!lam_reserve(build->heap, build->nodes, build->nodes.count + 1))
    return NO_NODE;
  lam_edge_node *node = &build->nodes.items[build->nodes.count];
  memset(node, 0, sizeof *node);
  for (int lane = 0; lane < LAM_GROUP; lane++) {
    node->axis_x[lane] = 1;
    node->half_length[lane] = node->half_width[lane] = UNUSED_SIZE;
  }
  return build->nodes.count++;
}

static void add_child(builder *build, int parent, box around, int child) {
  lam_edge_node *node = &build->nodes.items[parent];
  int lane = node->count++;
  node->x[lane] = (float)around.centre.x;
  node->y[lane] = (float)around.centre.y;
  node->axis_x[lane] = (float)around.axis.x;
  node->axis_y[lane] = (float)around.axis.y;
  node->half_length[lane] = (float)around.half_length;
  node->half_width[lane] = (float)around.half_width;
  node->child[lane] = child;
}

// Cutting rings into runs

// An edge so much longer than the rest of its run that it is better off in a box of its own, or -1.
static int find_long_edge(const builder *build, span run) {
  int edge = longest_edge(build, run);
  double length = run_length(build, (span){edge, 1}), rest = run_length(build, run) - length;
  return run.count > 1 && 3 * length > rest && length * (run.count - 1) > 4 * rest ? edge : -1;
}

// How many edges go before the best cut: at a corner that stands out from the chord, and near the middle.
static int find_corner(const builder *build, span run) {
  const lam_vec2 *points = build->outline->points + run.first;
  lam_vec2 chord = vec_sub(run_end(build->outline, run), points[0]);
  // This keeps the middle in favour where the run is straight.
  double base = 0.05 * vec_dot(chord, chord), most = 0;
  int best = run.count / 2;
  for (int i = 1; i < run.count; i++) {
    double score = (base + fabs(vec_cross(chord, vec_sub(points[i], points[0])))) * i * (run.count - i);
    if (score > most) {
      most = score;
      best = i;
    }
  }
  return best;
}

static int lanes_needed(const plan *children, int edges) { return (int)((edges - 1) / children->limit) + 1; }

// The lanes that would be left if every run were cut down to the limit.
static int64_t spare_lanes(const plan *children) {
  int64_t spare = LAM_GROUP;
  for (int i = 0; i < children->count; i++)
    spare -= lanes_needed(children, children->runs[i].count);
  return spare;
}

static void set_run(const builder *build, plan *children, int index, span run) {
  children->runs[index] = run;
  children->long_edge[index] = find_long_edge(build, run);
}

static void cut_run(const builder *build, plan *children, int index) {
  span run = children->runs[index];
  int edge = children->long_edge[index];
  int before = edge < 0 ? find_corner(build, run) : edge > run.first ? edge - run.first : 1;
  int needed = lanes_needed(children, run.count);
  if (spare_lanes(children) == 0 &&
      lanes_needed(children, before) + lanes_needed(children, run.count - before) > needed)
    before = (int)(needed / 2 * children->limit);
  for (int i = children->count++; i > index + 1; i--) {
    children->runs[i] = children->runs[i - 1];
    children->long_edge[i] = children->long_edge[i - 1];
  }
  set_run(build, children, index, (span){run.first, before});
  set_run(build, children, index + 1, (span){run.first + before, run.count - before});
}

// The longest run that has a reason to be cut, or -1.
static int choose_run(const builder *build, const plan *children, int fan_out) {
  bool has_room = spare_lanes(children) > 0;
  int best = -1;
  for (int i = 0; i < children->count; i++) {
    span run = children->runs[i];
    bool gains = run.count > 1 && (children->count < fan_out || children->long_edge[i] >= 0);
    if ((run.count > children->limit || (has_room && gains)) &&
        (best < 0 || run_length(build, run) > run_length(build, children->runs[best])))
      best = i;
  }
  return best;
}

// About the same at each of the levels to come, and a whole number of the narrowest vectors.
static int choose_fan_out(int edges, int levels) {
  int fan_out = 4;
  for (; fan_out < LAM_GROUP; fan_out += 4) {
    double reach = 1;
    for (int level = 0; level < levels; level++)
      reach *= fan_out + 1;
    if (reach >= edges)
      break;
  }
  return fan_out;
}

static plan plan_node(const builder *build, const span *runs, int count) {
  plan children = {.limit = 1};
  int edges = 0, levels = 1;
  for (int i = 0; i < count; i++)
    edges += runs[i].count;
  if (edges <= LAM_GROUP) {
    for (int i = 0; i < count; i++)
      for (int edge = 0; edge < runs[i].count; edge++)
        children.runs[children.count++] = (span){runs[i].first + edge, 1};
    return children;
  }
  for (; children.count < count; children.count++)
    set_run(build, &children, children.count, runs[children.count]);
  for (; spare_lanes(&children) < 0; levels++)
    children.limit *= LAM_GROUP;
  int fan_out = choose_fan_out(edges, levels);
  for (int index = choose_run(build, &children, fan_out); index >= 0; index = choose_run(build, &children, fan_out))
    cut_run(build, &children, index);
  return children;
}

// The node over at most LAM_GROUP runs.
static int build_runs(builder *build, const span *runs, int count) {
  int node = add_node(build);
  if (node == NO_NODE)
    return NO_NODE;
  plan children = plan_node(build, runs, count);
  for (int i = 0; i < children.count; i++) {
    span run = children.runs[i];
    int child = run.count == 1 ? ~run.first : build_runs(build, &run, 1);
    if (run.count > 1 && child == NO_NODE)
      return NO_NODE;
    add_child(build, node, box_around_run(build, run), child);
  }
  return node;
}

// Grouping rings

static void swap_rings(placed_ring *rings, int i, int j) {
  placed_ring kept = rings[i];
  rings[i] = rings[j];
  rings[j] = kept;
}

// Moves the `rank` rings that are lowest on an axis to the front.
static void select_lowest(placed_ring *rings, int count, int rank, int axis) {
  uint32_t random = 1;
  for (int low = 0, high = count - 1; low < high;) {
    random = random * 1664525U + 1013904223U;
    double pivot = rings[low + (int)(((uint64_t)random * (uint64_t)(high - low + 1)) >> 32)].centre[axis];
    int up = low, down = high;
    while (up <= down) {
      while (rings[up].centre[axis] < pivot)
        up++;
      while (rings[down].centre[axis] > pivot)
        down--;
      if (up <= down)
        swap_rings(rings, up++, down--);
    }
    if (rank <= down)
      high = down;
    else if (rank >= up)
      low = up;
    else
      return;
  }
}

// Parts rings into `count` groups of equal number, by halving across the longer side.
static void part_rings(placed_ring *rings, span all, span *groups, int count) {
  if (count == 1) {
    *groups = all;
    return;
  }
  box around = box_around_rings(rings + all.first, all.count);
  int half = count / 2, rank = (int)((int64_t)all.count * half / count);
  select_lowest(rings + all.first, all.count, rank, around.half_width > around.half_length);
  part_rings(rings, (span){all.first, rank}, groups, half);
  part_rings(rings, (span){all.first + rank, all.count - rank}, groups + half, count - half);
}

// Fills `groups` for more than LAM_GROUP rings, and returns how many there are.
static int group_rings(placed_ring *rings, span all, span *groups) {
  enum { MOST_ALONE = 4, MOST_GROUPS = LAM_GROUP - MOST_ALONE, RINGS_A_GROUP = 4 };
  // A ring about as large as the whole, such as the rim of a sieve, would spoil the box of any group that it joined.
  box around = box_around_rings(rings + all.first, all.count);
  double large = lam_max(around.half_length, around.half_width) / 2;
  int alone = 0;
  for (int i = all.first; i < all.first + all.count && alone < MOST_ALONE; i++) {
    if (lam_max(rings[i].half_size[0], rings[i].half_size[1]) > large) {
      swap_rings(rings, i, all.first + alone);
      groups[alone] = (span){all.first + alone, 1};
      alone++;
    }
  }
  span rest = {all.first + alone, all.count - alone};
  int count = rest.count / RINGS_A_GROUP < MOST_GROUPS ? rest.count / RINGS_A_GROUP : MOST_GROUPS;
  part_rings(rings, rest, groups + alone, count);
  return alone + count;
}

static int build_rings(builder *build, span all) {
  span parts[LAM_GROUP];
  if (all.count <= LAM_GROUP) {
    for (int i = 0; i < all.count; i++)
      parts[i] = build->rings[all.first + i].edges;
    return build_runs(build, parts, all.count);
  }
  int node = add_node(build);
  if (node == NO_NODE)
    return NO_NODE;
  int count = group_rings(build->rings, all, parts);
  for (int i = 0; i < count; i++) {
    int child = build_rings(build, parts[i]);
    if (child == NO_NODE)
      return NO_NODE;
    add_child(build, node, box_around_rings(build->rings + parts[i].first, parts[i].count), child);
  }
  return node;
}

// Fills the builder's tables, and returns how many rings have edges.
static int survey(builder *build) {
  const lam_outline *outline = build->outline;
  build->travelled[0] = 0;
  for (int i = 0; i < outline->count; i++) {
    lam_vec2 edge = vec_sub(outline->points[outline->next[i]], outline->points[i]);
    build->travelled[i + 1] = build->travelled[i] + vec_dot(edge, outline->directions[i]);
  }
  int count = 0;
  for (int i = 0; i < outline->ring_count; i++) {
    span edges = {outline->rings[i].first, outline->rings[i].count};
    if (edges.count == 0)
      continue;
    box around = box_along(outline, edges, vec(1, 0));
    build->rings[count++] =
        (placed_ring){edges, {around.centre.x, around.centre.y}, {around.half_length, around.half_width}};
  }
  return count;
}

bool lam_edge_tree_build(lam_heap *heap, lam_outline *outline) {
  builder build = {.heap = heap, .outline = outline};
  build.travelled = lam_allocate(heap, (size_t)outline->count + 1, sizeof *build.travelled);
  build.rings = lam_allocate(heap, (size_t)outline->ring_count, sizeof *build.rings);
  if (build.travelled && build.rings && build_rings(&build, (span){0, survey(&build)}) != NO_NODE) {
    // The shape outlives the build, so it should not carry the array's spare room.
    outline->nodes = lam_allocate(heap, (size_t)build.nodes.count, sizeof *outline->nodes);
    if (outline->nodes)
      memcpy(outline->nodes, build.nodes.items, (size_t)build.nodes.count * sizeof *outline->nodes);
  }
  lam_release(heap, build.travelled);
  lam_release(heap, build.rings);
  lam_release_array(heap, build.nodes);
  return outline->nodes != NULL;
}
