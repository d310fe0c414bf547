// Outlines: the shape of their trees, and the queries against a plain loop over the edges.
#include "geometry/outline.h"
#include "support/check.h"

enum { MOST_POINTS = 70000, GRID = 40 };

static lam_heap heap;
static lam_vec2 points[MOST_POINTS];

static void fill_star(test_random *random, int count) {
  for (int i = 0; i < count; i++)
    points[i] = vec_scale(random_between(random, 1, 1 + 10.0 / count), lam_direction(2 * LAM_PI * i / count));
}

// A square plate with a grid of unit holes, whose lower corners are at odd coordinates.
static lam_outline make_sieve(lam_heap *from, bool *made) {
  static int sizes[1 + GRID * GRID];
  int count = 0;
  for (int ring = 0; ring <= GRID * GRID; ring++) {
    int x = ring ? 2 * ((ring - 1) % GRID) + 1 : 0, y = ring ? 2 * ((ring - 1) / GRID) + 1 : 0;
    int side = ring ? 1 : 2 * GRID + 1;
    points[count++] = vec(x, y);
    points[count++] = ring ? vec(x, y + side) : vec(x + side, y);
    points[count++] = vec(x + side, y + side);
    points[count++] = ring ? vec(x + side, y) : vec(x, y + side);
    sizes[ring] = 4;
  }
  lam_outline outline;
  *made = lam_outline_create(from, &outline, points, sizes, 1 + GRID * GRID, vec(0, 0));
  return outline;
}

typedef struct lane_of {
  const lam_edge_node *node;
  int lane;
} lane_of;

static void assert_in_box(lane_of box, lam_vec2 point, double margin) {
  lam_vec2 offset = vec_sub(point, vec(box.node->x[box.lane], box.node->y[box.lane]));
  lam_vec2 local = vec_unrotate(vec(box.node->axis_x[box.lane], box.node->axis_y[box.lane]), offset);
  assert_true(fabs(local.x) <= box.node->half_length[box.lane] + margin);
  assert_true(fabs(local.y) <= box.node->half_width[box.lane] + margin);
}

// Checks that every edge under a node is in all the boxes above it, and returns the sum of (index + 1)^2 over them.
static int64_t check_node(const lam_outline *outline, int index, lane_of *path, int depth, int most_levels) {
  assert_true(depth < most_levels);
  const lam_edge_node *node = &outline->nodes[index];
  int64_t sum = 0;
  for (int lane = 0; lane < node->count; lane++) {
    path[depth] = (lane_of){node, lane};
    if (node->child[lane] >= 0) {
      sum += check_node(outline, node->child[lane], path, depth + 1, most_levels);
      continue;
    }
    int edge = ~node->child[lane];
    sum += (int64_t)(edge + 1) * (edge + 1);
    for (int level = 0; level <= depth; level++) {
      assert_in_box(path[level], outline->points[edge], LAM_BOX_MARGIN / 8 * outline->radius);
      assert_in_box(path[level], outline->points[outline->next[edge]], LAM_BOX_MARGIN / 8 * outline->radius);
    }
  }
  return sum;
}

static void check_tree(const lam_outline *outline, int most_levels) {
  lane_of path[LAM_TREE_DEPTH];
  int64_t count = outline->count;
  assert_int_equal(check_node(outline, 0, path, 0, most_levels), count * (count + 1) * (2 * count + 1) / 6);
}

static void check_nearest(const lam_outline *outline, lam_vec2 point) {
  double least = INFINITY;
  int expected = -1, edge;
  for (int i = 0; i < outline->count; i++) {
    lam_vec2 from = outline->points[i], to = outline->points[outline->next[i]];
    lam_vec2 gap = vec_sub(vec_lerp(from, to, vec_nearest_fraction(from, to, point)), point);
    if (vec_dot(gap, gap) < least) {
      least = vec_dot(gap, gap);
      expected = i;
    }
  }
  assert_near(vec_length(vec_sub(lam_outline_nearest(outline, point, &edge), point)), sqrt(least), 0);
  assert_int_equal(edge, expected);
}

static void trees_are_as_shallow_as_can_be(void **state) {
  (void)state;
  test_random random = {1};
  static const int sizes[] = {3, 16, 17, 90, 250, 256, 257, 4096, 4097, MOST_POINTS};
  static const int levels[] = {1, 1, 2, 2, 2, 2, 3, 3, 4, 5};
  for (int i = 0; i < 10; i++) {
    fill_star(&random, sizes[i]);
    lam_outline outline;
    assert_true(lam_outline_create(&heap, &outline, points, &sizes[i], 1, vec(0.25, 0)));
    check_tree(&outline, levels[i]);
    for (int trial = 0; trial < 20; trial++)
      check_nearest(&outline, vec(random_between(&random, -2, 2), random_between(&random, -2, 2)));
    lam_outline_destroy(&heap, &outline);
  }
  assert_int_equal(heap.bytes, 0);
}

static void a_long_edge_sits_in_the_root(void **state) {
  (void)state;
  for (int i = 0; i < 100; i++)
    points[(i + 30) % 100] = lam_direction(LAM_PI * i / 99);
  lam_outline outline;
  assert_true(lam_outline_create(&heap, &outline, points, (int[]){100}, 1, vec(0, 0)));
  int found = 0;
  for (int lane = 0; lane < outline.nodes->count; lane++)
    found += outline.nodes->child[lane] == ~29;
  assert_int_equal(found, 1);
  lam_outline_destroy(&heap, &outline);
}

static void many_rings(void **state) {
  (void)state;
  bool made;
  lam_outline sieve = make_sieve(&heap, &made);
  assert_true(made);
  assert_int_equal(sieve.hole_count, GRID * GRID);
  assert_near(sieve.rings[1].area, -1, 0);
  assert_near(sieve.rings[1].centroid.x, 1.5, 1e-15);
  check_tree(&sieve, 5);
  // A vertex belongs to the cell above it and to its right.
  for (int x = -1; x <= 2 * GRID + 2; x++) {
    for (int y = -1; y <= 2 * GRID + 2; y++) {
      bool solid = x >= 0 && y >= 0 && x <= 2 * GRID && y <= 2 * GRID && (x % 2 == 0 || y % 2 == 0);
      assert_int_equal(lam_outline_contains(&sieve, vec(x, y)), solid);
      assert_int_equal(lam_outline_winding(&sieve, (lam_transform){{5, 0}, {1, 0}}, vec(x + 6, y + 1), -1), solid);
    }
    check_nearest(&sieve, vec(x + 0.5, 0.3 * x));
  }
  lam_outline_destroy(&heap, &sieve);
}

static void failed_allocations_leave_nothing(void **state) {
  (void)state;
  bool made = false;
  for (int failing = 1; !made; failing++) {
    test_memory memory = {.fail_from = failing};
    lam_heap watched = {.allocator = test_allocator(&memory)};
    lam_outline sieve = make_sieve(&watched, &made);
    assert_int_equal(made, memory.allocations < failing);
    if (made)
      lam_outline_destroy(&watched, &sieve);
    assert_int_equal(memory.live, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(trees_are_as_shallow_as_can_be),
                                     cmocka_unit_test(a_long_edge_sits_in_the_root), cmocka_unit_test(many_rings),
                                     cmocka_unit_test(failed_allocations_leave_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
