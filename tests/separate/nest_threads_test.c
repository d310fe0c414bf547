// Nesting, measured by the closest points of the shapes as given.
#include "support/check.h"

#include <stdlib.h>

#include "lamina/lamina.h"

#define PI 3.14159265358979323846

static const double upright[] = {0}, quarters[] = {0, PI / 2, PI, 3 * PI / 2};

static lam_shape *polygon(const lam_vec2 *points, int count) {
  lam_shape *shape;
  assert_int_equal(lam_shape_polygon(points, count, &shape, NULL), LAM_OK);
  return shape;
}

static lam_shape *box(double width, double height) {
  return polygon((lam_vec2[]){{0, 0}, {width, 0}, {width, height}, {0, height}}, 4);
}

static lam_shape *ell(double side) {
  return polygon((lam_vec2[]){{0, 0}, {2 * side, 0}, {2 * side, side}, {side, side}, {side, 2 * side}, {0, 2 * side}},
                 6);
}

static lam_shape *frame(double side, double hole) {
  lam_vec2 points[8];
  for (int i = 0; i < 8; i++) {
    double half = (i < 4 ? side : hole) / 2;
    points[i] = (lam_vec2){i % 4 % 3 ? half : -half, i % 4 < 2 ? -half : half};
  }
  lam_shape *shape;
  assert_int_equal(
      lam_shape_from_rings(&(lam_rings){.points = points, .sizes = (int[]){4, 4}, .count = 2}, &shape, NULL), LAM_OK);
  return shape;
}

static lam_nest_def strip(double height) {
  lam_nest_def def = lam_nest_defaults();
  def.height = height;
  def.effort = 0.03;
  return def;
}

static void check_clear(const lam_shape *a, lam_pose at, const lam_shape *b, lam_pose there, double least) {
  lam_closest closest;
  lam_overlap overlap;
  assert_int_equal(
      lam_shape_closest(a, at, b, there, &closest, NULL) | lam_shape_overlap(a, at, b, there, &overlap, NULL), LAM_OK);
  assert_true(closest.distance >= least - 1e-9);
  assert_near(overlap.area, 0, 1e-9);
}

// Nests, and checks the result.
static lam_nesting nest(lam_nest_def def, lam_nest_item *items, int count) {
  lam_nesting found;
  lam_error error;
  if (lam_nest(&def, items, count, &found, &error) != LAM_OK)
    fail_msg("%s", error.message);
  const lam_pose origin = {{0, 0}, 0};
  lam_shape *all = box(400, 400), *outside;
  lam_shape *sheet = def.sheet ? lam_shape_retain(def.sheet) : box(def.width ? def.width : found.length, def.height);
  assert_int_equal(lam_shape_difference(all, (lam_pose){{-200, -200}, 0}, sheet, origin, &outside, NULL), LAM_OK);
  for (const lam_nest_item *item = items; item < items + count; item++) {
    assert_true(item->sheet >= 0 && item->sheet < found.sheets);
    if (!item->pinned)
      check_clear(item->shape, item->pose, outside, origin, def.margin);
    for (const lam_nest_item *other = items; other < item; other++)
      if (other->sheet == item->sheet)
        check_clear(item->shape, item->pose, other->shape, other->pose, def.gap + item->padding + other->padding);
  }
  lam_shape_release(all), lam_shape_release(outside), lam_shape_release(sheet);
  return found;
}

static lam_nesting nest_copies(lam_nest_def def, lam_shape *shape, int count) {
  lam_nest_item items[40];
  for (int i = 0; i < count; i++)
    items[i] = (lam_nest_item){.shape = shape};
  lam_nesting found = nest(def, items, count);
  for (int i = 0; i < count && def.angle_count; i++)
    assert_near(remainder(items[i].pose.angle, PI / 2), 0, 0);
  lam_shape_release(shape);
  return found;
}

static void ells_interlock(void **state) {
  (void)state;
  lam_nest_def def = strip(3.03);
  def.angles = quarters, def.angle_count = 4;
  assert_near(nest_copies(def, ell(1), 4).length, 4, 0.03);
}

static void an_exact_fit_is_found(void **state) {
  (void)state;
  lam_nest_def def = strip(2);
  def.width = 3;
  assert_int_equal(nest_copies(def, box(2, 3), 3).sheets, 3);
  def = strip(2);
  def.angles = upright, def.angle_count = 1;
  assert_near(nest_copies(def, box(1, 1), 2).length, 1, 1e-6);
}

static void a_long_item_leans_as_far_as_it_can(void **state) {
  (void)state;
  assert_near(nest_copies(strip(3), box(5, 0.001), 1).length, 4, 0.005);
}

static void sheets_are_as_few_as_will_do(void **state) {
  (void)state;
  lam_nest_def def = strip(3.5);
  def.width = 3.5, def.gap = 0.1, def.margin = 0.1;
  lam_nesting found = nest_copies(def, box(1, 1), 19);
  assert_int_equal(found.sheets, 3);
  assert_near(found.length, 1.2, 0.01);
  assert_near(found.fill, 19 / (3 * 3.5 * 3.5), 1e-12);
}

static void small_items_go_in_holes(void **state) {
  (void)state;
  lam_shape *large = frame(5, 3), *small = box(1, 1);
  lam_nest_item items[] = {{.shape = small}, {.shape = small}, {.shape = large}, {.shape = small}, {.shape = small}};
  lam_nest_def def = strip(5);
  def.gap = 0.2;
  assert_near(nest(def, items, 5).length, 5, 0.01);
  lam_shape_release(large), lam_shape_release(small);
}

static void a_sheet_may_be_any_outline_and_have_clamps(void **state) {
  (void)state;
  lam_shape *sheet = ell(4), *oval, *clamp = box(1, 1), *disc;
  assert_int_equal(
      lam_shape_from_primitive(&(lam_primitive){.type = LAM_ELLIPSE, .width = 3, .height = 1.5}, &oval, NULL), LAM_OK);
  assert_int_equal(lam_shape_circle(0.7, &disc, NULL), LAM_OK);
  lam_nest_item items[14] = {{.shape = clamp, .pose = {{2, 2}, 0.5}, .pinned = true},
                             {.shape = oval, .pose.angle = 1, .lock_rotation = true}};
  for (int i = 2; i < 14; i++)
    items[i] = (lam_nest_item){.shape = i % 2 ? oval : disc, .padding = 0.01 * i};
  lam_nest_def def = strip(0);
  def.sheet = sheet, def.gap = 0.1, def.margin = 0.2;
  assert_int_equal(nest(def, items, 14).sheets, 2);
  assert_near(items[0].pose.position.x + items[0].pose.angle + items[1].pose.angle, 3.5, 0);
  lam_shape_release(sheet), lam_shape_release(oval), lam_shape_release(clamp), lam_shape_release(disc);
}

static void an_item_that_fits_no_sheet_is_named(void **state) {
  (void)state;
  lam_shape *small = box(1, 1), *rod = box(5, 0.1);
  lam_nest_item items[] = {{.shape = small}, {.shape = rod}};
  lam_nest_def def = strip(4);
  def.width = 4;
  assert_int_equal(nest(def, items, 2).sheets, 1); // On the diagonal.
  lam_pose before = items[0].pose;
  def.angles = quarters, def.angle_count = 4;
  lam_nesting found;
  assert_int_equal(lam_nest(&def, items, 2, &found, NULL), LAM_ERROR_UNSOLVED);
  assert_int_equal(found.misfit, 1);
  assert_memory_equal(&items[0].pose, &before, sizeof before);
  def.height = NAN;
  assert_int_equal(lam_nest(&def, items, 2, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_nest(NULL, items, 2, NULL, NULL), LAM_ERROR_ARGUMENT);
  lam_shape_release(small), lam_shape_release(rod);
}

static bool stop_at_third(void *user, double fill) {
  double *calls = user;
  assert_true(fill >= calls[1]);
  calls[1] = fill;
  return ++calls[0] < 3;
}

static void stopping_gives_the_best_so_far_and_threads_repeat(void **state) {
  (void)state;
  double fills[2];
  for (int i = 0; i < 2; i++) {
    double calls[2] = {0};
    lam_nest_def def = strip(6.5);
    def.effort = INFINITY, def.threads = 3, def.progress = stop_at_third, def.user = calls;
    fills[i] = nest_copies(def, ell(1), 20).fill;
    assert_near(calls[0], 3, 0);
    assert_near(fills[i], calls[1], 0);
  }
  assert_near(fills[0], fills[1], 0);
}

static void *allocate(void *user, size_t size) { return (*(int *)user)-- == 0 ? NULL : malloc(size); }

static void release(void *user, void *memory) {
  (void)user;
  free(memory);
}

static void each_allocation_may_fail(void **state) {
  (void)state;
  lam_shape *shape = ell(1);
  lam_nest_item items[] = {{.shape = shape}, {.shape = shape}};
  lam_status status = LAM_ERROR_MEMORY;
  for (int limit = 0; status == LAM_ERROR_MEMORY; limit++) {
    lam_nest_def def = strip(4);
    def.gap = 0.1, def.effort = 1e-9;
    def.allocator = (lam_allocator){allocate, release, &(int){limit}};
    status = lam_nest(&def, items, 2, NULL, NULL);
  }
  assert_int_equal(status, LAM_OK);
  lam_shape_release(shape);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(ells_interlock),
      cmocka_unit_test(an_exact_fit_is_found),
      cmocka_unit_test(a_long_item_leans_as_far_as_it_can),
      cmocka_unit_test(sheets_are_as_few_as_will_do),
      cmocka_unit_test(small_items_go_in_holes),
      cmocka_unit_test(a_sheet_may_be_any_outline_and_have_clamps),
      cmocka_unit_test(an_item_that_fits_no_sheet_is_named),
      cmocka_unit_test(stopping_gives_the_best_so_far_and_threads_repeat),
      cmocka_unit_test(each_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
