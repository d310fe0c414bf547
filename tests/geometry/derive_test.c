// Shapes derived from other shapes.
#include "oracle.h"

static const lam_pose unmoved = {{0, 0}, 0};

static lam_shape *random_shape(test_random *random, bool on_grid) {
  lam_region rings = {0};
  if (on_grid) {
    add_box(&rings, 7, 0, 8, 1);
    for (int i = 0; i < 5; i++) {
      int x = random_below(random, 4), y = random_below(random, 4);
      add_box(&rings, x, y, x + 1 + random_below(random, 3), y + 1 + random_below(random, 3));
    }
  } else {
    add_star(&rings, random, vec(0, 0), 2, 4, 12);
    add_star(&rings, random, vec(1, 0), 0.5, 2, 7);
  }
  lam_shape *shape = shape_of(&rings, LAM_FILL_EVEN_ODD);
  lam_region_release(&heap, &rings);
  return shape;
}

// The area of `a` that is not in `b`.
static double excess(const GEOSGeometry *a, const GEOSGeometry *b) {
  GEOSGeometry *difference = GEOSDifference_r(geos, a, b);
  double area = area_of(difference);
  GEOSGeom_destroy_r(geos, difference);
  return area;
}

// Takes over the shape, which is NULL if it was empty, and both geometries.
static void check_between(lam_shape *shape, GEOSGeometry *least, GEOSGeometry *most, double tolerance) {
  GEOSGeometry *actual = shape_geometry(shape);
  assert_near(excess(least, actual), 0, tolerance);
  assert_near(excess(actual, most), 0, tolerance);
  GEOSGeom_destroy_r(geos, actual);
  GEOSGeom_destroy_r(geos, least);
  GEOSGeom_destroy_r(geos, most);
  lam_shape_release(shape);
}

static void booleans_agree_with_geos(void **state) {
  (void)state;
  lam_status (*const ours[])(const lam_shape *, lam_pose, const lam_shape *, lam_pose, lam_shape **,
                             lam_error *) = {lam_shape_union, lam_shape_difference, lam_shape_intersection};
  GEOSGeometry *(*const theirs[])(GEOSContextHandle_t, const GEOSGeometry *,
                                  const GEOSGeometry *) = {GEOSUnion_r, GEOSDifference_r, GEOSIntersection_r};
  const lam_vec2 quarters[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  test_random random = {5};
  for (int trial = 0; trial < test_trials(600); trial++) {
    bool on_grid = trial % 4 != 0;
    int turns = random_below(&random, 4), operation = trial % 3;
    lam_pose pose = {{random_below(&random, 5), random_below(&random, 5)}, on_grid ? turns * LAM_PI / 2 : trial};
    lam_vec2 axis = on_grid ? quarters[turns] : lam_direction(pose.angle);
    lam_shape *a = random_shape(&random, on_grid), *b = random_shape(&random, on_grid), *placed, *result;
    assert_int_equal(lam_shape_transform(b, (lam_affine){axis, vec_left(axis), pose.position}, &placed, NULL), LAM_OK);
    GEOSGeometry *first = shape_geometry(a), *second = shape_geometry(placed);
    GEOSGeometry *mixed = theirs[operation](geos, first, second);
    lam_status status = ours[operation](a, unmoved, b, pose, &result, NULL);
    assert_int_equal(status, area_of(mixed) > 0 ? LAM_OK : LAM_ERROR_EMPTY);
    // A buffer of nothing drops the lines and points where shapes only touch.
    check_between(result, GEOSBuffer_r(geos, mixed, 0, 1), GEOSBuffer_r(geos, mixed, 0, 1), on_grid ? 0 : 1e-10);
    GEOSGeom_destroy_r(geos, mixed);
    GEOSGeom_destroy_r(geos, first);
    GEOSGeom_destroy_r(geos, second);
    lam_shape_release(a);
    lam_shape_release(b);
    lam_shape_release(placed);
  }
}

// A mitre reaches 1.57 times the distance at most.
static void offsets_lie_between_round_buffers(void **state) {
  (void)state;
  test_random random = {6};
  for (int trial = 0; trial < test_trials(300); trial++) {
    lam_shape *source = random_shape(&random, trial % 3 != 0), *result;
    double distance = (trial % 2 ? 0.125 : -0.125) * (1 + random_below(&random, 8));
    lam_status status = lam_shape_offset(source, distance, &result, NULL);
    assert_true(status == LAM_OK || (status == LAM_ERROR_EMPTY && distance < 0));
    GEOSGeometry *geometry = shape_geometry(source);
    GEOSGeometry *near = GEOSBuffer_r(geos, geometry, 0.95 * distance, 16);
    GEOSGeometry *far = GEOSBuffer_r(geos, geometry, 1.62 * distance, 16);
    check_between(result, distance > 0 ? near : far, distance > 0 ? far : near, 1e-9);
    GEOSGeom_destroy_r(geos, geometry);
    lam_shape_release(source);
  }
}

static void check_made(lam_status status, lam_shape *const *shape, double area, double radius) {
  assert_int_equal(status, LAM_OK);
  assert_near(lam_shape_area(*shape), area, 1e-4 * area);
  assert_near(lam_shape_circle_radius(*shape), radius, 1e-15);
  lam_shape_release(*shape);
}

static void boxes_stay_square_and_circles_exact(void **state) {
  (void)state;
  lam_shape *box, *circle, *shape;
  assert_int_equal(lam_shape_box(4, 2, &box, NULL), LAM_OK);
  assert_int_equal(lam_shape_circle(2, &circle, NULL), LAM_OK);
  check_made(lam_shape_offset(box, 1, &shape, NULL), &shape, 24, 0);
  check_made(lam_shape_offset(box, 0, &shape, NULL), &shape, 8, 0);
  check_made(lam_shape_offset(box, -0.5, &shape, NULL), &shape, 3, 0);
  check_made(lam_shape_offset(circle, -1, &shape, NULL), &shape, LAM_PI, 1);
  check_made(lam_shape_transform(box, (lam_affine){.x = {-2, 0}, .y = {1, 1}}, &shape, NULL), &shape, 16, 0);
  check_made(lam_shape_transform(circle, (lam_affine){.x = {3, 4}, .y = {4, -3}}, &shape, NULL), &shape, 100 * LAM_PI,
             10);
  check_made(lam_shape_transform(circle, (lam_affine){.x = {2, 0}, .y = {0, 1}}, &shape, NULL), &shape, 8 * LAM_PI, 0);
  check_made(lam_shape_transform(circle, (lam_affine){{1, 0}, {0, 1}, {1, 0}}, &shape, NULL), &shape, 4 * LAM_PI, 0);
  assert_int_equal(lam_shape_offset(box, -1, &shape, NULL), LAM_ERROR_EMPTY);
  assert_int_equal(lam_shape_offset(circle, -2, &shape, NULL), LAM_ERROR_EMPTY);
  assert_int_equal(lam_shape_offset(box, NAN, &shape, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_offset(box, 1e300, &shape, NULL), LAM_ERROR_LIMIT);
  assert_int_equal(lam_shape_transform(circle, (lam_affine){0}, &shape, NULL), LAM_ERROR_EMPTY);
  assert_int_equal(lam_shape_difference(box, unmoved, box, unmoved, &shape, NULL), LAM_ERROR_EMPTY);
  assert_int_equal(lam_shape_union(box, unmoved, NULL, unmoved, &shape, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_union(box, unmoved, box, (lam_pose){.angle = NAN}, &shape, NULL), LAM_ERROR_ARGUMENT);
  lam_shape_release(box);
  lam_shape_release(circle);
}

static void pieces_are_those_that_geos_finds(void **state) {
  (void)state;
  test_random random = {7};
  for (int trial = 0; trial < test_trials(100); trial++) {
    lam_shape *source = random_shape(&random, trial % 3 != 0), *pieces[32];
    int count = lam_shape_piece_count(source);
    assert_int_equal(lam_shape_split(source, pieces, count - 1, NULL), LAM_ERROR_ARGUMENT);
    assert_int_equal(lam_shape_split(source, pieces, 32, NULL), LAM_OK);
    assert_null(pieces[count]);
    GEOSGeometry *whole = shape_geometry(source);
    assert_int_equal(GEOSGetNumGeometries_r(geos, whole), count);
    for (int i = 0; i < count; i++) {
      const GEOSGeometry *piece = GEOSGetGeometryN_r(geos, whole, i);
      check_between(pieces[i], GEOSGeom_clone_r(geos, piece), GEOSGeom_clone_r(geos, piece), 0);
    }
    GEOSGeom_destroy_r(geos, whole);
    lam_shape_release(source);
  }
}

static lam_status derive(const lam_shape *source, int call, lam_shape **results) {
  if (call == 0)
    return lam_shape_union(source, unmoved, source, (lam_pose){.angle = 1}, results, NULL);
  if (call == 1)
    return lam_shape_transform(source, (lam_affine){.x = {-1, 0}, .y = {0, 2}}, results, NULL);
  return call == 2 ? lam_shape_split(source, results, 2, NULL)
                   : lam_shape_offset(source, call == 3 ? 0.1 : -0.1, results, NULL);
}

static void failed_allocations_leak_nothing(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_rings bow_tie = {.points = (lam_vec2[]){{0, 0}, {2, 2}, {2, 0}, {0, 2}},
                       .sizes = (int[]){4},
                       .count = 1,
                       .allocator = test_allocator(&memory)};
  lam_shape *source;
  assert_int_equal(lam_shape_from_rings(&bow_tie, &source, NULL), LAM_OK);
  for (int call = 0, live = memory.live; call < 5; call++) {
    lam_status status = LAM_ERROR_MEMORY;
    for (int allowed = 0; status == LAM_ERROR_MEMORY; allowed++) {
      memory.fail_from = memory.allocations + allowed + 1;
      lam_shape *results[2] = {0};
      status = derive(source, call, results);
      assert_true(status == LAM_OK || (!results[0] && !results[1]));
      lam_shape_release(results[0]);
      lam_shape_release(results[1]);
      assert_int_equal(memory.live, live);
    }
    assert_int_equal(status, LAM_OK);
  }
  lam_shape_release(source);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(booleans_agree_with_geos),
      cmocka_unit_test(offsets_lie_between_round_buffers),
      cmocka_unit_test(boxes_stay_square_and_circles_exact),
      cmocka_unit_test(pieces_are_those_that_geos_finds),
      cmocka_unit_test(failed_allocations_leak_nothing),
  };
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
