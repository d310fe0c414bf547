// The searches and the links, against every pair of edges tried in turn.
#include "base/platform.h"
#include "geometry/predicates.h"
#include "overlap/links.h"
#include "support/check.h"

enum { MOST_POINTS = 4096, MOST_CROSSINGS = 8192 };

static lam_heap heap;

// `rings` wavy rings on a grid.
static lam_outline make_blobs(test_random *random, int rings, int size, double radius, double waviness) {
  static lam_vec2 points[MOST_POINTS];
  static int sizes[MOST_POINTS];
  double phase = random_between(random, 0, 6);
  for (int ring = 0; ring < rings; ring++) {
    int column = ring % 7, row = ring / 7;
    sizes[ring] = size;
    for (int i = 0; i < size; i++) {
      double angle = 2 * LAM_PI * i / size;
      double reach = 1 + waviness * (lam_direction(5 * angle + phase).x + random_between(random, -0.2, 0.2));
      points[ring * size + i] = vec_scale(radius, vec_step(vec(3 * column, 3 * row), reach, lam_direction(angle)));
    }
  }
  lam_outline outline;
  assert_true(lam_outline_create(&heap, &outline, points, sizes, rings, vec(0, 0)));
  return outline;
}

// A jagged skyline with whole coordinates, so that ties are everywhere.
static lam_outline make_skyline(test_random *random, int width) {
  static lam_vec2 points[MOST_POINTS];
  int count = 0;
  points[count++] = vec(0, 0);
  points[count++] = vec(width, 0);
  for (int x = width; x >= 0; x--)
    points[count++] = vec(x, 1 + random_below(random, 3));
  lam_outline outline;
  assert_true(lam_outline_create(&heap, &outline, points, &count, 1, vec(0, 0)));
  return outline;
}

static bool is_left(lam_vec2 from, lam_vec2 to, lam_vec2 point, int nudge) {
  int side = lam_orientation(from, to, point);
  return side != 0 ? side > 0 : lam_tie_is_left(from, to) == (nudge > 0);
}

static double distance_to_edge(lam_vec2 from, lam_vec2 to, lam_vec2 point) {
  return vec_length(vec_sub(point, vec_lerp(from, to, vec_nearest_fraction(from, to, point))));
}

static int count_all_pairs(const lam_outline *a, const lam_outline *b, lam_transform a_in_b, double *distance) {
  int count = 0;
  *distance = INFINITY;
  for (int i = 0; i < a->count; i++) {
    lam_vec2 a0 = transform_apply(a_in_b, a->points[i]), a1 = transform_apply(a_in_b, a->points[a->next[i]]);
    for (int j = 0; j < b->count; j++) {
      lam_vec2 b0 = b->points[j], b1 = b->points[b->next[j]];
      count += is_left(b0, b1, a0, 1) != is_left(b0, b1, a1, 1) && is_left(a0, a1, b0, -1) != is_left(a0, a1, b1, -1);
      *distance = lam_min(*distance, lam_min(distance_to_edge(b0, b1, a0), distance_to_edge(a0, a1, b0)));
    }
  }
  return count;
}

static void check_links(const lam_outline *a, const lam_outline *b, lam_transform a_in_b, const lam_crossing *crossings,
                        int count) {
  static int next[2][MOST_CROSSINGS], order[MOST_CROSSINGS];
  lam_link_crossings(a, b, a_in_b, crossings, count, next[0], next[1], order);
  for (int side = 0; side < 2; side++) {
    const lam_outline *outline = side ? b : a;
    // The links must follow the plain order, or they were only made to alternate by force.
    lam_order_crossings(a, b, a_in_b, crossings, count, side, order);
    for (int i = 0, first = 0; i < count; i++) {
      const lam_crossing *here = &crossings[order[i]];
      int ring = outline->ring_of[here->edge[side]];
      bool is_last = i + 1 == count || outline->ring_of[crossings[order[i + 1]].edge[side]] != ring;
      int following = is_last ? order[first] : order[i + 1];
      assert_int_equal(next[side][order[i]], is_last ? ~following : following);
      assert_true(here->enters != crossings[following].enters);
      if (i == first) {
        lam_vec2 start = outline->points[outline->rings[ring].first];
        int winding =
            side ? lam_outline_winding(a, a_in_b, start, -1) : lam_outline_contains(b, transform_apply(a_in_b, start));
        assert_int_equal(winding, here->enters == side);
      }
      if (is_last)
        first = i + 1;
    }
  }
}

static int check_pair(const lam_outline *a, const lam_outline *b, lam_transform a_in_b, double horizon) {
  static lam_crossing narrow[MOST_CROSSINGS], wide[MOST_CROSSINGS];
  double distance, clearance, wide_clearance;
  int count = count_all_pairs(a, b, a_in_b, &distance);
  assert_in_range(count, 0, MOST_CROSSINGS);
  assert_int_equal(lam_find_crossings(4, a, b, a_in_b, horizon, narrow, MOST_CROSSINGS, &clearance), count);
  double size = a->radius + b->radius + vec_length(a_in_b.position);
  if (count > 0) {
    assert_near(clearance, 0, 0);
  } else {
    assert_true(clearance >= 0 && clearance <= distance);
    assert_true(clearance >= lam_min(0.1 * distance, horizon) - 4 * LAM_BOX_MARGIN * size);
  }
  for (int i = 0; i < count; i++) {
    int edge = narrow[i].edge[1];
    lam_vec2 on_b = vec_lerp(b->points[edge], b->points[b->next[edge]], narrow[i].along[1]);
    assert_near(vec_length(vec_sub(on_b, narrow[i].point)), 0, 1e-10 * size);
  }
  for (int width = 8; width <= lam_widest_lanes(); width *= 2) {
    assert_int_equal(lam_find_crossings(width, a, b, a_in_b, horizon, wide, MOST_CROSSINGS, &wide_clearance), count);
    assert_near(wide_clearance, clearance, 0);
    for (int i = 0; i < count; i++)
      assert_memory_equal(&narrow[i], &wide[i], offsetof(lam_crossing, enters) + sizeof(bool));
  }
  assert_int_equal(lam_find_crossings(4, a, b, a_in_b, horizon, NULL, 0, &clearance), count);
  check_links(a, b, a_in_b, narrow, count);
  return count;
}

static void finds_what_all_pairs_find(void **state) {
  (void)state;
  test_random random = {1};
  int crossing = 0, apart = 0;
  for (int trial = 0; trial < test_trials(400); trial++) {
    double unit = trial % 3 == 0 ? 1e-6 : trial % 3 == 1 ? 1 : 1e6;
    bool many = trial % 10 == 0;
    lam_outline a = make_blobs(&random, 1 + random_below(&random, 2), 3 + random_below(&random, 150), unit, 0.3);
    lam_outline b = make_blobs(&random, many ? 40 : 1, 3 + random_below(&random, many ? 20 : 400), unit, 0.3);
    lam_transform pose = {vec_scale(unit * random_between(&random, 0, 4), lam_direction(trial)),
                          lam_direction(random_between(&random, -4, 4))};
    *(check_pair(&a, &b, pose, trial % 2 ? unit : 0) ? &crossing : &apart) += 1;
    lam_outline_destroy(&heap, &a);
    lam_outline_destroy(&heap, &b);
  }
  assert_true(crossing > test_trials(100) && apart > test_trials(50));
}

static void ties_alternate(void **state) {
  (void)state;
  test_random random = {2};
  static const lam_vec2 turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (int trial = 0; trial < test_trials(2000); trial++) {
    lam_outline a = make_skyline(&random, 1 + random_below(&random, 20));
    lam_outline b = make_skyline(&random, 1 + random_below(&random, 20));
    lam_vec2 position = vec(random_below(&random, 8), random_below(&random, 7) - 2);
    // Inexact quarter turns leave near ties in place of exact ones.
    check_pair(&a, &b, (lam_transform){position, trial % 8 < 4 ? turns[trial % 4] : lam_direction(trial * LAM_PI / 2)},
               0);
    assert_true(check_pair(&a, &a, (lam_transform){.rotation = {1, 0}}, 0) >= 2);
    lam_outline_destroy(&heap, &a);
    lam_outline_destroy(&heap, &b);
  }
}

static void thousands_of_crossings(void **state) {
  (void)state;
  test_random random = {3};
  lam_outline a = make_blobs(&random, 1, 2000, 1, 0.3);
  assert_true(check_pair(&a, &a, (lam_transform){{0.001, 0}, lam_direction(0.002)}, INFINITY) > 1000);
  lam_outline_destroy(&heap, &a);
}

static void tiny_body_on_vast_terrain(void **state) {
  (void)state;
  test_random random = {4};
  lam_outline terrain = make_blobs(&random, 1, 3000, 5000, 0.1), body = make_blobs(&random, 1, 20, 0.005, 0.2);
  for (int trial = 0; trial < 20; trial++) {
    int edge = random_below(&random, terrain.count);
    lam_vec2 spot = vec_lerp(terrain.points[edge], terrain.points[terrain.next[edge]], trial % 2 ? 0.3 : 0);
    assert_true(check_pair(&body, &terrain, (lam_transform){spot, lam_direction(trial)}, 0) >= 2);
    lam_transform back =
        transform_relative((lam_transform){.rotation = {1, 0}}, (lam_transform){spot, lam_direction(trial)});
    assert_true(check_pair(&terrain, &body, back, 0) >= 2);
  }
  lam_outline_destroy(&heap, &terrain);
  lam_outline_destroy(&heap, &body);
}

static void rings_that_touch_still_alternate(void **state) {
  (void)state;
  // The hole's tip is on the outer ring, and so is a corner or an edge of the wedge.
  static const lam_vec2 holed[] = {{-3, -1}, {3, 1}, {0, 5}, {0.3, 0.1}, {-1, 2}, {1, 2}};
  lam_outline a;
  assert_true(lam_outline_create(&heap, &a, holed, (int[]){3, 3}, 2, vec(0, 0)));
  for (int trial = 0; trial < test_trials(2000); trial++) {
    lam_transform pose = {{0.1 * trial, 0.7}, lam_direction(trial)};
    lam_vec2 tip = transform_apply(pose, holed[3]);
    lam_vec2 wedge[] = {tip, vec_add(tip, lam_direction(3 * trial)), vec_add(tip, lam_direction(3 * trial + 2))};
    lam_outline b;
    assert_true(lam_outline_create(&heap, &b, wedge, (int[]){3}, 1, vec(0, 0)));
    lam_crossing crossings[18];
    int next[2][18], scratch[18];
    double clearance;
    int count = lam_find_crossings(4, &a, &b, pose, 0, crossings, 18, &clearance);
    lam_link_crossings(&a, &b, pose, crossings, count, next[0], next[1], scratch);
    for (int i = 0; i < 2 * count; i++) {
      int link = next[i % 2][i / 2];
      assert_true(crossings[i / 2].enters != crossings[link < 0 ? ~link : link].enters);
    }
    lam_outline_destroy(&heap, &b);
  }
  lam_outline_destroy(&heap, &a);
}

static void check_disc(const lam_outline *outline, lam_vec2 centre, double radius, double horizon) {
  static int edges[MOST_POINTS], wide[MOST_POINTS];
  double clearance, wide_clearance, others = INFINITY;
  int count = lam_find_edges_near(4, outline, centre, radius, horizon, edges, MOST_POINTS, &clearance), listed = 0;
  for (int i = 0; i < outline->count; i++) {
    double gap = distance_to_edge(outline->points[i], outline->points[outline->next[i]], centre) - radius;
    if (listed < count && edges[listed] == i) {
      assert_true(gap < 1e-3);
      listed++;
    } else {
      others = lam_min(others, gap);
    }
  }
  assert_int_equal(listed, count);
  assert_true(clearance >= 0 && clearance <= others);
  assert_true(clearance >= lam_min(0.1 * others, horizon) - 1e-3);
  for (int width = 8; width <= lam_widest_lanes(); width *= 2) {
    assert_int_equal(lam_find_edges_near(width, outline, centre, radius, horizon, wide, MOST_POINTS, &wide_clearance),
                     count);
    assert_near(wide_clearance, clearance, 0);
    assert_memory_equal(edges, wide, count * sizeof *edges);
  }
}

static void discs_reach_their_edges(void **state) {
  (void)state;
  test_random random = {5};
  for (int trial = 0; trial < test_trials(500); trial++) {
    bool many = trial % 4 == 0;
    lam_outline outline = make_blobs(&random, many ? 40 : 1, 3 + random_below(&random, many ? 30 : 500), 1, 0.3);
    lam_vec2 centre = {random_between(&random, -2, 2), random_between(&random, -2, 2)};
    check_disc(&outline, centre, random_between(&random, 0, many ? 9 : 1.5), trial % 3 * 0.2);
    lam_outline_destroy(&heap, &outline);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(finds_what_all_pairs_find),        cmocka_unit_test(ties_alternate),
      cmocka_unit_test(thousands_of_crossings),           cmocka_unit_test(tiny_body_on_vast_terrain),
      cmocka_unit_test(rings_that_touch_still_alternate), cmocka_unit_test(discs_reach_their_edges),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
