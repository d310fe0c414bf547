// The search for crossings. There is one test at every level of the two trees: a box or an edge against all the
// children of a node. It runs in float and only rules pairs out; the pairs of edges that are left get exact signs.
//
// Which boxes meet cannot be predicted, so it decides what is written to a list of work, and never which way a branch
// goes. The list is read oldest first and in batches, which lets the processor overlap several tests.
#include "overlap/crossings_kernel.h"
#include "geometry/predicates.h"
#include "overlap/tuning.h"
#include <float.h>

enum {
  // Past this many entries the list is read newest first, so that it grows only with the depth of the trees.
  BREADTH = 192,
  BATCH = 8,
  WORK_SIZE = BREADTH + (BATCH + 2 * LAM_TREE_DEPTH + 2) * LAM_GROUP,
  PAIR_BATCH = 48,
  // A box is named by (node * LAM_GROUP + lane) * SOURCES + source. Sources 0 and 1 are the trees of a and b.
  WHOLE = 2, // Added to either, it names the box around that whole outline.
  SOURCES = 4
};

// Where a box comes from, and the motion that takes it to the other outline's frame.
typedef struct source {
  const lam_edge_node *nodes, *other_nodes;
  float x, y, cosine, sine;
  int side; // 0 for a, and 1 for b.
} source;

// The same box in every lane.
typedef struct probe {
  lanes x, y, axis_x, axis_y, half_length, half_width;
} probe;

typedef struct search {
  source sources[SOURCES];
  // Each entry is a box to test against a node of the other outline.
  int32_t work_box[WORK_SIZE], work_node[WORK_SIZE];
  // Edges of a and of b that may cross, each as ~index.
  int32_t pairs[2][PAIR_BATCH + (BATCH + 1) * LAM_GROUP];
} search;

// What one test found: for each child, the entry that would follow from it.
typedef struct outcome {
  _Alignas(64) int32_t box[LAM_GROUP], node[LAM_GROUP];
  unsigned to_open;   // A bit for each child that gives more work.
  unsigned to_cross;  // And for each that is an edge, touched by an edge. `node` then holds it.
  int32_t edge, side; // Of the box that was tested.
} outcome;

static inline lane_mask all_of(int32_t value) { return value + (lane_mask){0}; }
static inline lane_mask choose(lane_mask mask, lane_mask yes, lane_mask no) { return (mask & yes) | (~mask & no); }

// Bit i is set where values[i] < 0.
static inline unsigned negative_lanes(lane_mask values) {
#ifdef LAM_X86
  return (unsigned)LAM_X86(_movemask_ps)((lanes)values);
#else
  lane_mask bits = (values < 0) & (lane_mask){1, 2, 4, 8};
  return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

static inline lane_mask lane_numbers(void) {
  _Alignas(64) static const int32_t numbers[LAM_GROUP] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return *(const lane_mask *)numbers;
}

static inline float least_lane(lanes values) {
  float least = values[0];
  for (int lane = 1; lane < LAM_LANES; lane++)
    least = values[lane] < least ? values[lane] : least;
  return least;
}

static inline probe load_probe(const source *from, const lam_edge_node *node, unsigned lane) {
  float x = node->x[lane], y = node->y[lane], axis_x = node->axis_x[lane], axis_y = node->axis_y[lane];
  return (probe){lanes_all(from->cosine * x - from->sine * y + from->x),
                 lanes_all(from->sine * x + from->cosine * y + from->y),
                 lanes_all(from->cosine * axis_x - from->sine * axis_y),
                 lanes_all(from->sine * axis_x + from->cosine * axis_y),
                 lanes_all(node->half_length[lane]),
                 lanes_all(node->half_width[lane])};
}

// The widest gap along the four axes of two boxes. It is positive only if they are apart, and then it is between 0.7
// and 1 times their distance.
static inline lanes separation(const probe *box, const lam_edge_node *node, int lane) {
  lanes x = lanes_load(node->x + lane) - box->x, y = lanes_load(node->y + lane) - box->y;
  lanes axis_x = lanes_load(node->axis_x + lane), axis_y = lanes_load(node->axis_y + lane);
  lanes length = lanes_load(node->half_length + lane), width = lanes_load(node->half_width + lane);
  lanes cosine = lanes_abs(axis_x * box->axis_x + axis_y * box->axis_y);
  lanes sine = lanes_abs(axis_x * box->axis_y - axis_y * box->axis_x);
  lanes along = lanes_abs(x * axis_x + y * axis_y) - length - (box->half_length * cosine + box->half_width * sine);
  lanes across = lanes_abs(y * axis_x - x * axis_y) - width - (box->half_length * sine + box->half_width * cosine);
  lanes along_box = lanes_abs(x * box->axis_x + y * box->axis_y) - box->half_length - (length * cosine + width * sine);
  lanes across_box = lanes_abs(y * box->axis_x - x * box->axis_y) - box->half_width - (length * sine + width * cosine);
  return lanes_max(lanes_max(along, across), lanes_max(along_box, across_box));
}

// Whether a point with this turn is on the left. The edge, given as for lam_tie_is_left, settles a tie.
static inline bool is_left(double turn, lam_vec2 from, lam_vec2 to) {
  if (__builtin_expect(turn == 0, 0))
    return lam_tie_is_left(from, to);
  return turn > 0;
}

// Whether two edges cross, and if so where.
static inline bool cross_edges(const lam_outline *a, const lam_outline *b, const lam_transform *a_in_b, int edge_a,
                               int edge_b, lam_crossing *crossing) {
  lam_vec2 a0 = transform_apply(*a_in_b, a->points[edge_a]), a1 = transform_apply(*a_in_b, a->points[a->next[edge_a]]);
  lam_vec2 b0 = b->points[edge_b], b1 = b->points[b->next[edge_b]];
  double turn_a0 = lam_turn(b0, b1, a0), turn_a1 = lam_turn(b0, b1, a1);
  bool enters = is_left(turn_a1, b0, b1);
  if (is_left(turn_a0, b0, b1) == enters)
    return false;
  // Seen from a, it is b that moves, the opposite way.
  double turn_b0 = lam_turn(a0, a1, b0), turn_b1 = lam_turn(a0, a1, b1);
  if (is_left(turn_b0, a1, a0) == is_left(turn_b1, a1, a0))
    return false;
  double along_a = turn_a0 / (turn_a0 - turn_a1), along_b = turn_b0 / (turn_b0 - turn_b1);
  *crossing = (lam_crossing){vec_lerp(a0, a1, along_a), {along_a, along_b}, {edge_a, edge_b}, enters};
  return true;
}

// Adds the crossings among the listed pairs to the `found` so far, and returns the total.
static int cross_pairs(const search *lists, int pair_count, const lam_outline *a, const lam_outline *b,
                       const lam_transform *a_in_b, lam_crossing *crossings, int capacity, int found) {
  lam_crossing spare;
  for (int i = 0; i < pair_count; i++) {
    bool crosses = cross_edges(a, b, a_in_b, ~lists->pairs[0][i], ~lists->pairs[1][i],
                               found < capacity ? crossings + found : &spare);
    // Two combs can cross more often than an int can count.
    found += crosses && found < INT32_MAX;
  }
  return found;
}

// Sets the first entries, which test the smaller outline against the root of the larger, and returns how many.
static inline int start_search(search *lists, lam_edge_node *whole, const lam_outline *a, const lam_outline *b,
                               const lam_transform *a_in_b) {
  lam_vec2 position = a_in_b->position, rotation = a_in_b->rotation, back = vec_unrotate(rotation, position);
  for (int first = 0; first < SOURCES; first += WHOLE) {
    lists->sources[first] = (source){a->nodes, b->nodes, position.x, position.y, rotation.x, rotation.y, 0};
    lists->sources[first + 1] = (source){b->nodes, a->nodes, -back.x, -back.y, rotation.x, -rotation.y, 1};
  }
  // Testing each edge of a box at once is quicker than waiting to learn which of them matter.
  if (a->count == 4 && b->count <= LAM_GROUP) {
    for (int lane = 0; lane < 4; lane++) {
      lists->work_box[lane] = lane * SOURCES;
      lists->work_node[lane] = 0;
    }
    return 4;
  }
  int side = a->radius > b->radius;
  const lam_bounds *bounds = side ? &b->bounds : &a->bounds;
  whole->x[0] = (float)((bounds->lower.x + bounds->upper.x) / 2);
  whole->y[0] = (float)((bounds->lower.y + bounds->upper.y) / 2);
  whole->axis_x[0] = 1;
  whole->axis_y[0] = 0;
  whole->half_length[0] = (float)((bounds->upper.x - bounds->lower.x) / 2);
  whole->half_width[0] = (float)((bounds->upper.y - bounds->lower.y) / 2);
  whole->child[0] = 0;
  lists->sources[WHOLE + side].nodes = whole;
  lists->work_box[0] = WHOLE + side;
  lists->work_node[0] = 0;
  return 1;
}

// Two edges count as near within `margin`, and other pairs within `reach` at most. Returns the gaps of those that are
// not.
static inline lanes test_entry(const search *lists, int entry, lanes margin, lanes reach, outcome *found) {
  unsigned name = (unsigned)lists->work_box[entry], node_index = (unsigned)lists->work_node[entry];
  const source *from = &lists->sources[name % SOURCES];
  const lam_edge_node *home = &from->nodes[name / SOURCES / LAM_GROUP], *node = &from->other_nodes[node_index];
  unsigned home_lane = name / SOURCES % LAM_GROUP, near = 0, edges = 0;
  probe box = load_probe(from, home, home_lane);
  lane_mask box_child = all_of(home->child[home_lane]);
  lanes least = lanes_all((float)LAM_FAR);
  int lane = 0;
  do {
    lanes gap = separation(&box, node, lane);
    lane_mask child = *(const lane_mask *)(node->child + lane);
    lanes limit = lanes_min(
        reach, margin + CLOSE * (lanes_max(lanes_load(node->half_width + lane), lanes_all(0)) + box.half_width));
    least = lanes_select(gap <= limit, least, lanes_min(least, gap));
    near |= lanes_at_most(gap, limit) << lane;
    edges |= negative_lanes(child & box_child) << lane;

    // Of two boxes the larger is opened, and the other is tested against what it holds.
    lanes child_size = lanes_load(node->half_length + lane) + lanes_load(node->half_width + lane);
    lane_mask opens_child = (box_child < 0) | ((child >= 0) & (child_size > box.half_length + box.half_width));
    lane_mask child_name =
        lane_numbers() * SOURCES + (int32_t)((node_index * LAM_GROUP + lane) * SOURCES + 1 - from->side);
    *(lane_mask *)(found->box + lane) = choose(opens_child, all_of((int32_t)name), child_name);
    *(lane_mask *)(found->node + lane) = choose(opens_child, child, box_child);
  } while ((lane += LAM_LANES) < node->count);
  found->to_open = near & ~edges;
  found->to_cross = near & edges;
  found->edge = home->child[home_lane];
  found->side = from->side;
  return least;
}

// Adds what a test found to the ends of the two lists.
static inline void record(search *lists, const outcome *found, int *tail, int *pair_count) {
  int32_t *own = lists->pairs[found->side], *other = lists->pairs[1 - found->side];
  for (unsigned left = found->to_open; left; left &= left - 1, ++*tail) {
    lists->work_box[*tail] = found->box[__builtin_ctz(left)];
    lists->work_node[*tail] = found->node[__builtin_ctz(left)];
  }
  for (unsigned left = found->to_cross; left; left &= left - 1, ++*pair_count) {
    own[*pair_count] = found->edge;
    other[*pair_count] = found->node[__builtin_ctz(left)];
  }
}

int LAM_KERNEL(lam_find_crossings)(const lam_outline *a, const lam_outline *b, const lam_transform *a_in_b,
                                   double horizon, lam_crossing *crossings, int capacity, double *clearance) {
  search lists;
  lam_edge_node whole;
  int head = 0, tail = start_search(&lists, &whole, a, b, a_in_b), pair_count = 0, found = 0;
  double size = a->radius + b->radius + fabs(a_in_b->position.x) + fabs(a_in_b->position.y);
  float margin = (float)(LAM_BOX_MARGIN * size) + FLT_MIN;
  // How near two boxes must be for one to be opened. Once two edges touch, the clearance is 0 and the horizon is moot.
  const float reaches[2] = {margin + (float)lam_clamp(horizon, 0, LAM_FAR), margin};
  lanes nearest = lanes_all((float)LAM_FAR);
  bool touched = false;

  while (head < tail) {
    int first = head, count = 1;
    if (tail > BREADTH) {
      first = --tail;
    } else {
      count = tail - head < BATCH ? tail - head : BATCH;
      head += count;
    }
    // All the tests come first, since a load has to wait for earlier stores whose addresses are not yet known.
    outcome outcomes[BATCH];
    for (int i = 0; i < count; i++)
      nearest = lanes_min(nearest,
                          test_entry(&lists, first + i, lanes_all(margin), lanes_all(reaches[touched]), &outcomes[i]));
    for (int i = 0; i < count; i++)
      record(&lists, &outcomes[i], &tail, &pair_count);

    touched |= pair_count > 0;
    if (pair_count > PAIR_BATCH) {
      found = cross_pairs(&lists, pair_count, a, b, a_in_b, crossings, capacity, found);
      pair_count = 0;
    }
  }
  *clearance = touched ? 0 : (double)least_lane(nearest) - margin;
  return cross_pairs(&lists, pair_count, a, b, a_in_b, crossings, capacity, found);
}

int LAM_KERNEL(lam_find_edges_near)(const lam_outline *outline, lam_vec2 centre, double radius, double horizon,
                                    int *edges, int capacity, double *clearance) {
  // Distances are in units of `size`, so that their squares fit a float whatever the user's units are.
  double size = outline->radius + radius + fabs(centre.x) + fabs(centre.y) + FLT_MIN;
  lanes scale = lanes_all((float)(1 / size)), centre_x = lanes_all((float)centre.x),
        centre_y = lanes_all((float)centre.y);
  float touch = (float)(radius / size + LAM_BOX_MARGIN), reach = touch + (float)lam_clamp(horizon / size, 0, 2);
  // Nothing is further than 1. Gaps are cut off here, beyond the reach, to keep those of unused boxes finite.
  const lanes furthest = lanes_all((float)(4 * size));
  lanes nearest = lanes_all(4);
  int32_t stack[LAM_TREE_DEPTH * LAM_GROUP];
  int waiting = 1, found = 0;
  stack[0] = 0;
  while (waiting > 0) {
    int32_t top = stack[--waiting];
    if (top < 0) {
      if (found < capacity)
        edges[found] = ~top;
      found++;
      continue;
    }
    const lam_edge_node *node = &outline->nodes[top];
    unsigned near = 0;
    for (int lane = 0; lane < node->count; lane += LAM_LANES) {
      lanes x = lanes_load(node->x + lane) - centre_x, y = lanes_load(node->y + lane) - centre_y;
      lanes axis_x = lanes_load(node->axis_x + lane), axis_y = lanes_load(node->axis_y + lane);
      lanes along = lanes_abs(x * axis_x + y * axis_y) - lanes_load(node->half_length + lane);
      lanes across = lanes_abs(y * axis_x - x * axis_y) - lanes_load(node->half_width + lane);
      along = lanes_min(lanes_max(along, lanes_all(0)), furthest) * scale;
      across = lanes_min(lanes_max(across, lanes_all(0)), furthest) * scale;
      lanes square = along * along + across * across;
      lanes width = lanes_max(lanes_load(node->half_width + lane), lanes_all(0));
      lanes limit = lanes_min(lanes_all(reach), touch + CLOSE * width * scale);
      limit *= limit;
      nearest = lanes_min(nearest, lanes_select(square <= limit, nearest, square));
      near |= lanes_at_most(square, limit) << lane;
    }
    // The last child goes on first, so that the edges come off in order.
    while (near) {
      int lane = 31 - __builtin_clz(near);
      stack[waiting++] = node->child[lane];
      near ^= 1U << lane;
    }
  }
  *clearance = lam_max((sqrt((double)least_lane(nearest)) - LAM_BOX_MARGIN) * size - radius, 0);
  return found;
}
