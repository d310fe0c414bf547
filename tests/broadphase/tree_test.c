// The tree of boxes, against a search of every box.
#include "base/platform.h"
#include "broadphase/nodes.h"
#include "support/check.h"

enum { MAX_IDS = 6000 };

// A tree beside a plain list of the same boxes.
typedef struct fixture {
  test_memory memory;
  lam_heap heap;
  lam_tree *tree;
  test_random random;
  int id_limit;
  bool present[MAX_IDS];
  lam_bounds bounds[MAX_IDS];
} fixture;

typedef lam_bounds box_maker(test_random *random);

static fixture *open_fixture(int width, int id_limit) {
  fixture *f = test_calloc(1, sizeof *f);
  f->heap.allocator = test_allocator(&f->memory);
  f->tree = lam_tree_create(&f->heap, width);
  f->id_limit = id_limit;
  return f;
}

static void close_fixture(fixture *f) {
  lam_tree_destroy(&f->heap, f->tree);
  assert_int_equal(f->memory.live, 0);
  test_free(f);
}

static void put(fixture *f, int id, lam_bounds bounds) {
  (f->present[id] ? lam_tree_move : lam_tree_insert)(f->tree, id, bounds);
  f->present[id] = true;
  f->bounds[id] = bounds;
}

static void fill(fixture *f, box_maker *make) {
  assert_true(lam_tree_reserve(&f->heap, f->tree, f->id_limit, f->id_limit));
  for (int id = 0; id < f->id_limit; id++)
    put(f, id, make(&f->random));
  lam_tree_tidy(f->tree);
}

static bool touch(lam_bounds a, lam_bounds b) {
  return a.lower.x <= b.upper.x && b.lower.x <= a.upper.x && a.lower.y <= b.upper.y && b.lower.y <= a.upper.y;
}

static bool count_visit(void *visits, int id) { return ++((int *)visits)[id]; }

static void check_query(const fixture *f, lam_bounds query) {
  int ids[MAX_IDS], collected[MAX_IDS] = {0}, visited[MAX_IDS] = {0};
  int count = lam_tree_collect(f->tree, query, ids, MAX_IDS);
  for (int i = 0; i < count; i++)
    collected[ids[i]]++;
  assert_true(lam_tree_query(f->tree, query, count_visit, visited));
  for (int id = 0; id < f->id_limit; id++) {
    int expected = f->present[id] && touch(f->bounds[id], query);
    if (collected[id] != expected || visited[id] != expected)
      fail_msg("box %d was collected %d and visited %d times, not %d", id, collected[id], visited[id], expected);
  }
}

static lam_bounds shifted(lam_bounds box, lam_vec2 by) {
  return (lam_bounds){vec_add(box.lower, by), vec_add(box.upper, by)};
}

static lam_vec2 random_point(test_random *random, double low, double high) {
  double x = random_between(random, low, high);
  return vec(x, random_between(random, low, high));
}

static lam_bounds small_box(test_random *random) {
  lam_bounds box = {{0, 0}, random_point(random, 0.5, 1.5)};
  return shifted(box, random_point(random, -40, 40));
}

static lam_bounds mixed_box(test_random *random) {
  lam_bounds box = small_box(random);
  if (random_below(random, 50) == 0)
    box.upper = vec_add(box.upper, random_point(random, 0, 200));
  return box;
}

// Tiles that touch exactly or miss by less than a float can show, in two groups too far apart for one origin.
static lam_bounds distant_tile(test_random *random) {
  lam_vec2 corner = random_point(random, 0, 12);
  corner = vec(floor(corner.x) + (random_below(random, 2) ? 1e9 : 0), floor(corner.y));
  double side = random_below(random, 2) ? 1 : 1 - 1e-12;
  return (lam_bounds){corner, vec_add(corner, vec(side, side))};
}

static lam_bounds extreme_box(test_random *random) {
  const double values[] = {-INFINITY, -DBL_MAX, -1e60, -1, 0, 1e-300, 1e-60, 1, 1e60, DBL_MAX, INFINITY};
  double picks[4];
  for (int i = 0; i < 4; i++)
    picks[i] = values[random_below(random, sizeof values / sizeof *values)];
  return (lam_bounds){{fmin(picks[0], picks[1]), fmin(picks[2], picks[3])},
                      {fmax(picks[0], picks[1]), fmax(picks[2], picks[3])}};
}

static lam_bounds same_point(test_random *random) {
  (void)random;
  return (lam_bounds){{3, 4}, {3, 4}};
}

static void edit(fixture *f, box_maker *make) {
  int id = random_below(&f->random, f->id_limit), choice = random_below(&f->random, 8);
  if (!f->present[id] || choice == 0) {
    put(f, id, make(&f->random));
  } else if (choice == 1) {
    lam_tree_remove(f->tree, id);
    f->present[id] = false;
  } else {
    put(f, id, shifted(f->bounds[id], random_point(&f->random, -1, 1)));
  }
}

static void check_random_edits(int width, int id_limit, box_maker *make, bool tidy) {
  fixture *f = open_fixture(width, id_limit);
  check_query(f, make(&f->random));
  fill(f, make);
  int allocations = f->memory.allocations;
  for (int round = 0; round < 30; round++) {
    for (int edits = 1 + random_below(&f->random, id_limit / 4 + 8); edits; edits--)
      edit(f, make);
    if (tidy)
      lam_tree_tidy(f->tree);
    for (int i = 0; i < 4; i++)
      check_query(f, make(&f->random));
    lam_bounds everything = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    assert_int_equal(lam_tree_collect(f->tree, everything, NULL, 0), lam_tree_count(f->tree));
  }
  assert_int_equal(f->memory.allocations, allocations);
  close_fixture(f);
}

static void queries_match_brute_force_at_every_width(void **state) {
  (void)state;
  box_maker *const makers[] = {small_box, mixed_box, distant_tile, extreme_box, same_point};
  const int sizes[] = {1, 17, 256, 700, 4500};
  for (int width = 4; width <= lam_widest_lanes(); width *= 2)
    for (size_t maker = 0; maker < sizeof makers / sizeof *makers; maker++)
      for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++)
        check_random_edits(width, sizes[size], makers[maker], true);
}

static void queries_are_right_without_tidying(void **state) {
  (void)state;
  check_random_edits(4, 20, distant_tile, false);
  check_random_edits(4, 1000, mixed_box, false);
}

static bool stop_at_third(void *visits, int id) {
  (void)id;
  return ++*(int *)visits < 3;
}

static void queries_can_be_cut_short(void **state) {
  (void)state;
  fixture *f = open_fixture(4, 100);
  fill(f, same_point);
  int visits = 0, ids[3] = {-1, -1, -1};
  assert_false(lam_tree_query(f->tree, f->bounds[0], stop_at_third, &visits));
  assert_int_equal(visits, 3);
  assert_int_equal(lam_tree_collect(f->tree, f->bounds[0], ids, 2), 100);
  assert_true(ids[0] >= 0 && ids[1] >= 0 && ids[2] == -1);
  close_fixture(f);
}

static void growth_keeps_the_boxes_even_when_it_fails(void **state) {
  (void)state;
  fixture *f = open_fixture(4, 600);
  int failures = 0;
  for (int id = 0; id < f->id_limit; id++) {
    for (int allowed = 0;; allowed++, failures++) {
      f->memory.fail_from = f->memory.allocations + 1 + allowed;
      if (lam_tree_reserve(&f->heap, f->tree, id + 1, id + 1))
        break;
      check_query(f, (lam_bounds){{-20, -20}, {20, 20}});
    }
    put(f, id, small_box(&f->random));
    put(f, id / 2, small_box(&f->random));
  }
  assert_true(failures > 20);
  assert_null(lam_tree_create(&(lam_heap){.allocator = test_allocator(&(test_memory){.fail_from = 1})}, 4));
  close_fixture(f);
}

// The work of a query, without a clock: how many leaves lie over a box, on average.
static double leaves_opened(const fixture *f) {
  int opened = 0, queries = 0;
  for (int id = 0; id < f->id_limit; id += 10, queries++) {
    quad box = tree_sides(f->tree, f->bounds[id]);
    for (int leaf = 0; leaf < tree_nodes_for(f->tree->used); leaf++) {
      quad sides = tree_get(f->tree->levels[1], leaf);
      opened += sides[0] <= -box[2] && sides[1] <= -box[3] && sides[2] <= -box[0] && sides[3] <= -box[1];
    }
  }
  return (double)opened / queries;
}

static lam_bounds distant_box(test_random *random) { return shifted(small_box(random), vec(1e9, -1e9)); }

static void the_tree_stays_tight_as_distant_boxes_mingle(void **state) {
  (void)state;
  fixture *f = open_fixture(4, MAX_IDS);
  fill(f, distant_box);
  put(f, 1, (lam_bounds){{0, 0}, {1, 1}});
  for (int step = 0; step < 100; step++) {
    for (int id = 0; id < f->id_limit; id++)
      put(f, id, shifted(f->bounds[id], random_point(&f->random, -0.5, 0.5)));
    lam_tree_tidy(f->tree);
  }
  assert_true(leaves_opened(f) < 5);
  close_fixture(f);
}

static void large_boxes_and_late_arrivals_do_not_loosen_the_tree(void **state) {
  (void)state;
  fixture *f = open_fixture(4, MAX_IDS);
  fill(f, mixed_box);
  assert_true(leaves_opened(f) < 10);
  for (int id = 0; id < 300; id++) {
    put(f, id, small_box(&f->random));
    lam_tree_tidy(f->tree);
  }
  assert_true(leaves_opened(f) < 14);
  close_fixture(f);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(queries_match_brute_force_at_every_width),
      cmocka_unit_test(queries_are_right_without_tidying),
      cmocka_unit_test(queries_can_be_cut_short),
      cmocka_unit_test(growth_keeps_the_boxes_even_when_it_fails),
      cmocka_unit_test(the_tree_stays_tight_as_distant_boxes_mingle),
      cmocka_unit_test(large_boxes_and_late_arrivals_do_not_loosen_the_tree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
