// Removing overlap from layouts, with GEOS as the judge.
#include "geometry/oracle.h"
#include "lamina/separate.h"
#include "support/props.h"

#include <string.h>

enum { COUNT = 30 };

static lam_item item_at(const lam_shape *shape, double x, double y) {
  lam_item item = lam_item_defaults();
  item.shape = shape;
  item.pose.position = vec(x, y);
  return item;
}

static void scatter(lam_item items[COUNT], uint64_t seed, double reach) {
  test_random random = {seed};
  for (int i = 0; i < COUNT; i++) {
    items[i] = item_at(prop_of_kind(i % PROP_KINDS, random_between(&random, 0.6, 1.4)), 0, 0);
    items[i].pose.position.x = random_between(&random, -reach, reach);
    items[i].pose.position.y = random_between(&random, -reach, reach);
    items[i].pose.angle = random_between(&random, -3, 3);
  }
}

static void release(const lam_item items[COUNT]) {
  for (int i = 0; i < COUNT; i++)
    lam_shape_release(items[i].shape);
}

// A circle's fine polygon may stand outside it, so it is replaced by one whose corners are on it.
static GEOSGeometry *posed(const lam_shape *shape, lam_pose pose) {
  lam_vec2 x = lam_direction(pose.angle);
  lam_shape *moved;
  if (lam_shape_circle_radius(shape) > 0) {
    lam_vec2 points[256];
    for (int i = 0; i < 256; i++)
      points[i] = vec_step(pose.position, lam_shape_circle_radius(shape), lam_direction(i * LAM_PI / 128));
    assert_int_equal(lam_shape_polygon(points, 256, &moved, NULL), LAM_OK);
  } else {
    assert_int_equal(lam_shape_transform(shape, (lam_affine){x, vec_left(x), pose.position}, &moved, NULL), LAM_OK);
  }
  GEOSGeometry *geometry = shape_geometry(moved);
  lam_shape_release(moved);
  return geometry;
}

static double consume_area(GEOSGeometry *geometry) {
  double area = area_of(geometry);
  GEOSGeom_destroy_r(geos, geometry);
  return area;
}

static void expect_apart(const lam_separate_def *def, const lam_item *items, int count) {
  GEOSGeometry *shapes[COUNT], *container = def->container ? posed(def->container, def->container_pose) : NULL;
  double total = 0, overlap = 0;
  for (int i = 0; i < count; i++) {
    shapes[i] = posed(items[i].shape, items[i].pose);
    total += area_of(shapes[i]);
    if (container && !items[i].pinned)
      overlap += consume_area(GEOSDifference_r(geos, shapes[i], container));
    for (int k = 0; k < i; k++) {
      double distance = NAN;
      if (items[i].pinned && items[k].pinned)
        continue;
      assert_true(GEOSDistance_r(geos, shapes[i], shapes[k], &distance));
      if (!(distance >= def->gap * (1 - 1e-9)))
        fail_msg("items %d and %d are %g apart, with a gap of %g", k, i, distance, def->gap);
      overlap += distance > 0 ? 0 : consume_area(GEOSIntersection_r(geos, shapes[i], shapes[k]));
    }
  }
  assert_near(overlap / total, 0, 1e-9);
  for (int i = 0; i < count; i++)
    GEOSGeom_destroy_r(geos, shapes[i]);
  if (container)
    GEOSGeom_destroy_r(geos, container);
}

static lam_separation solve(const lam_separate_def *def, lam_item *items, int count) {
  lam_separation result;
  lam_error error;
  if (lam_separate(def, items, count, &result, &error) != LAM_OK)
    fail_msg("%s", error.message);
  assert_int_equal(result.conflict_count, 0);
  assert_near(result.overlap_after, 0, 0);
  expect_apart(def, items, count);
  return result;
}

static void two_ells_nest_and_share_the_move(void **state) {
  (void)state;
  lam_shape *ell;
  lam_shape_polygon((lam_vec2[]){{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}, 6, &ell, NULL);
  lam_item items[] = {item_at(ell, 0, 0), item_at(ell, 0.5, 0.5)};
  lam_separate_def def = lam_separate_defaults();
  def.rotate = false;
  assert_near(solve(&def, items, 2).overlap_before, 2.25, 1e-12);
  lam_vec2 first = items[0].pose.position, second = items[1].pose.position;
  assert_near(second.x - first.x, 1, 0.01);
  assert_near(second.y - first.y, 1, 0.01);
  assert_near(vec_length(vec_sub(first, vec(-0.25, -0.25))), 0, 0.005);
  assert_near(vec_length(vec_sub(second, vec(0.75, 0.75))), 0, 0.005);
  lam_shape_release(ell);
}

static void the_heavier_item_moves_less(void **state) {
  (void)state;
  lam_shape *box = prop_box(1, 1);
  lam_item items[] = {item_at(box, 0, 0), item_at(box, 0.6, 0)};
  items[0].weight = 3;
  lam_separate_def def = lam_separate_defaults();
  def.rotate = false;
  solve(&def, items, 2);
  assert_near(items[0].pose.position.x, -0.1, 0.005);
  assert_near(items[1].pose.position.x, 0.9, 0.005);
  lam_shape_release(box);
}

static void random_layouts_come_apart_with_every_mix_of_options(void **state) {
  (void)state;
  enum { GAP = 1, CONTAINER = 2, PINS = 4, WEIGHTS = 8, NO_TURNS = 16, MIXES = 32 };
  lam_shape *container;
  lam_shape_polygon((lam_vec2[]){{-4, -4}, {4, -4}, {4, 1}, {1, 1}, {1, 4}, {-4, 4}}, 6, &container, NULL);
  for (int seed = 0; seed < test_trials(2 * MIXES); seed++) {
    lam_item items[COUNT], before[COUNT];
    scatter(items, (uint64_t)seed, 3);
    for (int i = 0; i < COUNT; i++) {
      items[i].pinned = seed & PINS && i % 7 == 0;
      items[i].weight = seed & WEIGHTS ? pow(10, i % 5 - 2) : 1;
      items[i].lock_rotation = i % 4 == 1;
    }
    memcpy(before, items, sizeof items);
    lam_separate_def def = lam_separate_defaults();
    def.gap = seed & GAP ? 0.1 : 0;
    def.container = seed & CONTAINER ? container : NULL;
    def.container_pose = (lam_pose){{0.5, -0.25}, 0.3};
    def.rotate = !(seed & NO_TURNS);
    assert_true(solve(&def, items, COUNT).overlap_before > 0);
    for (int i = 0; i < COUNT; i++) {
      if (items[i].pinned)
        assert_memory_equal(&items[i].pose, &before[i].pose, sizeof(lam_pose));
      if (!def.rotate || items[i].lock_rotation)
        assert_near(items[i].pose.angle, before[i].pose.angle, 0);
    }
    release(items);
  }
  lam_shape_release(container);
}

static void results_repeat_and_a_clear_layout_is_unchanged(void **state) {
  (void)state;
  for (int seed = 0; seed < 8; seed++) {
    lam_item items[COUNT], twins[COUNT];
    scatter(items, (uint64_t)seed, 2);
    scatter(twins, (uint64_t)seed, 2);
    lam_separate_def def = lam_separate_defaults();
    def.gap = seed % 2 * 0.05;
    solve(&def, items, COUNT);
    solve(&def, twins, COUNT);
    assert_int_equal(solve(&def, twins, COUNT).moved, 0);
    for (int i = 0; i < COUNT; i++)
      assert_memory_equal(&items[i].pose, &twins[i].pose, sizeof(lam_pose));
    release(items);
    release(twins);
  }
}

static void identical_shapes_at_one_point_come_apart(void **state) {
  (void)state;
  for (int kind = 0; kind < 2 * PROP_KINDS; kind++) {
    lam_shape *shape = prop_of_kind(kind / 2, 1);
    lam_item items[12];
    for (int i = 0; i < 12; i++)
      items[i] = item_at(shape, 5, 5);
    lam_separate_def def = lam_separate_defaults();
    def.rotate = kind % 2;
    assert_true(solve(&def, items, 12).most_move < 6);
    lam_shape_release(shape);
  }
}

static void walls_of_small_blocks_keep_items_in(void **state) {
  (void)state;
  lam_shape *block = prop_box(1, 0.1), *bar = prop_box(2, 0.3);
  lam_separate_def def = lam_separate_defaults();
  for (uint64_t seed = 0; seed < 10; seed++) {
    test_random random = {seed};
    lam_item items[21];
    for (int i = 0; i < 21; i++) {
      int side = i / 3;
      lam_pose wall = {.angle = side * LAM_PI / 2};
      wall.position = lam_pose_to_world(wall, vec(i % 3 - 1, 1.55));
      items[i] = item_at(i < 12 ? block : bar, random_between(&random, -1.4, 1.4), 0);
      items[i].pose.position.y = random_between(&random, -1.4, 1.4);
      items[i].pose = i < 12 ? wall : items[i].pose;
      items[i].pinned = i < 12;
    }
    solve(&def, items, 21);
    for (int i = 12; i < 21; i++)
      assert_near(fmax(fabs(items[i].pose.position.x), fabs(items[i].pose.position.y)), 0, 1.5);
  }
  lam_shape_release(block);
  lam_shape_release(bar);
}

static void an_impossible_container_reports_conflicts(void **state) {
  (void)state;
  lam_shape *box = prop_box(1, 1), *container = prop_box(1.8, 1.8);
  for (int count = 2; count <= 4; count += 2) {
    lam_item items[] = {item_at(box, 0, 0), item_at(box, 0.1, 0), item_at(box, 0, 0.1), item_at(box, 0.1, 0.1)};
    lam_conflict conflicts[10];
    lam_separate_def def = lam_separate_defaults();
    def.container = container;
    def.effort = 0.002;
    def.conflicts = conflicts;
    def.conflict_capacity = 10;
    lam_separation result;
    lam_error error;
    assert_int_equal(lam_separate(&def, items, count, &result, &error), LAM_ERROR_UNSOLVED);
    assert_non_null(strstr(error.message, count == 2 ? "no layout" : "container's area"));
    assert_in_range(result.conflict_count, 1, 10);
    double sum = 0;
    for (const lam_conflict *c = conflicts; c < conflicts + result.conflict_count; c++) {
      GEOSGeometry *first = posed(box, items[c->items[0]].pose);
      bool outside = c->items[1] < 0;
      GEOSGeometry *second = outside ? posed(container, def.container_pose) : posed(box, items[c->items[1]].pose);
      assert_near(c->area, consume_area((outside ? GEOSDifference_r : GEOSIntersection_r)(geos, first, second)), 1e-9);
      sum += c->area;
      GEOSGeom_destroy_r(geos, first);
      GEOSGeom_destroy_r(geos, second);
    }
    assert_near(result.overlap_after, sum, 1e-12);
  }
  lam_shape_release(box);
  lam_shape_release(container);
}

static bool count_down(void *user, double overlap) {
  assert_true(overlap >= 0 && overlap <= 1);
  return --*(int *)user > 0;
}

static void progress_can_cancel(void **state) {
  (void)state;
  lam_item items[COUNT];
  scatter(items, 1, 1);
  int rounds = 2;
  lam_separate_def def = lam_separate_defaults();
  def.progress = count_down;
  def.user = &rounds;
  lam_separation result;
  assert_int_equal(lam_separate(&def, items, COUNT, &result, NULL), LAM_ERROR_CANCELLED);
  assert_int_equal(rounds, 0);
  assert_true(result.conflict_count > 0 && result.overlap_after < result.overlap_before);
  release(items);
}

static void bad_arguments_are_refused(void **state) {
  (void)state;
  lam_shape *box = prop_box(1, 1);
  const lam_item bad_items[] = {{.weight = 1},
                                {.shape = box},
                                {.shape = box, .weight = NAN},
                                {.shape = box, .weight = 1, .pose.angle = INFINITY},
                                {.shape = box, .weight = 1, .pose.position.y = NAN}};
  const lam_separate_def bad_defs[] = {{.effort = 0},
                                       {.effort = 1, .gap = -1},
                                       {.effort = 1, .gap = NAN},
                                       {.effort = 1, .conflict_capacity = 1},
                                       {.effort = 1, .container_pose.angle = NAN}};
  for (int i = 0; i < 5; i++) {
    lam_item items[] = {item_at(box, 0, 0), item_at(box, 0.5, 0), bad_items[i]};
    lam_error error;
    assert_int_equal(lam_separate(NULL, items, 3, NULL, &error), LAM_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "items[2]"));
    assert_int_equal(lam_separate(&bad_defs[i], items, 2, NULL, NULL), LAM_ERROR_ARGUMENT);
    assert_near(items[0].pose.position.x, 0, 0);
  }
  assert_int_equal(lam_separate(NULL, NULL, 1, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_separate(NULL, NULL, -1, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_separate(NULL, NULL, LAM_MAX_ITEMS + 1, NULL, NULL), LAM_ERROR_LIMIT);
  assert_int_equal(lam_separate(NULL, NULL, 0, NULL, NULL), LAM_OK);
  lam_shape_release(box);
}

static void each_allocation_may_fail(void **state) {
  (void)state;
  lam_item before[COUNT];
  scatter(before, 3, 1);
  lam_status status = LAM_ERROR_MEMORY;
  for (int failing = 1; status != LAM_OK; failing++) {
    lam_item items[PROP_KINDS];
    memcpy(items, before, sizeof items);
    test_memory memory = {.fail_from = failing};
    lam_separate_def def = lam_separate_defaults();
    def.gap = 0.05;
    def.allocator = test_allocator(&memory);
    status = lam_separate(&def, items, PROP_KINDS, NULL, NULL);
    assert_int_equal(memory.live, 0);
    if (status == LAM_OK) {
      expect_apart(&def, items, PROP_KINDS);
    } else {
      assert_int_equal(status, LAM_ERROR_MEMORY);
      assert_memory_equal(items, before, sizeof items);
    }
  }
  release(before);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(two_ells_nest_and_share_the_move),
                                     cmocka_unit_test(the_heavier_item_moves_less),
                                     cmocka_unit_test(random_layouts_come_apart_with_every_mix_of_options),
                                     cmocka_unit_test(results_repeat_and_a_clear_layout_is_unchanged),
                                     cmocka_unit_test(identical_shapes_at_one_point_come_apart),
                                     cmocka_unit_test(walls_of_small_blocks_keep_items_in),
                                     cmocka_unit_test(an_impossible_container_reports_conflicts),
                                     cmocka_unit_test(progress_can_cancel),
                                     cmocka_unit_test(bad_arguments_are_refused),
                                     cmocka_unit_test(each_allocation_may_fail)};
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
