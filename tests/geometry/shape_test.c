// Making shapes, and their mass.
#include "oracle.h"

#include <string.h>

static void check_mass(lam_shape *shape, double area, lam_vec2 centroid, double inertia, double tolerance) {
  assert_near(lam_shape_area(shape), area, tolerance * area);
  assert_near(lam_shape_centroid(shape).x, centroid.x, 1e-15 * (1 + fabs(centroid.x)));
  assert_near(lam_shape_centroid(shape).y, centroid.y, 1e-15 * (1 + fabs(centroid.y)));
  assert_near(lam_shape_inertia(shape), inertia, tolerance * inertia);
  lam_shape_release(shape);
}

// A box less its corners, plus the four quarters of a disc.
static void check_rounded_box(lam_shape *shape, double width, double height, double radius) {
  double x = width / 2 - radius, y = height / 2 - radius, square = radius * radius, disc = LAM_PI * square;
  double corner_x = x + radius / 2, corner_y = y + radius / 2;
  double inertia = width * height * (width * width + height * height) / 12 -
                   4 * square * (square / 6 + corner_x * corner_x + corner_y * corner_y) +
                   disc * (square / 2 + x * x + y * y + 8 * radius / (3 * LAM_PI) * (x + y));
  check_mass(shape, width * height - 4 * square + disc, vec(0, 0), inertia, 1e-4);
}

static void primitives_have_their_textbook_mass(void **state) {
  (void)state;
  lam_shape *shape;
  assert_int_equal(lam_shape_circle(2, &shape, NULL), LAM_OK);
  assert_near(lam_shape_circle_radius(shape), 2, 0);
  assert_int_equal(lam_shape_piece_count(shape), 1);
  check_mass(shape, 4 * LAM_PI, vec(0, 0), 8 * LAM_PI, 1e-15);
  assert_int_equal(lam_shape_box(3, 2, &shape, NULL), LAM_OK);
  assert_int_equal(lam_shape_rings(shape).sizes[0], 4);
  check_mass(shape, 6, vec(0, 0), 6.5, 1e-15);
  assert_int_equal(lam_shape_ellipse(6, 2, &shape, NULL), LAM_OK);
  check_mass(shape, 3 * LAM_PI, vec(0, 0), 7.5 * LAM_PI, 1e-4);
  assert_int_equal(lam_shape_capsule(1, 3, &shape, NULL), LAM_OK);
  check_rounded_box(shape, 1, 3, 0.5);
  assert_int_equal(lam_shape_capsule(2, 2, &shape, NULL), LAM_OK);
  assert_near(lam_shape_circle_radius(shape), 1, 0);
  check_rounded_box(shape, 2, 2, 1);
  for (int i = 0; i <= 20; i++) {
    assert_int_equal(lam_shape_rounded_box(2.1, 2, i * i / 400.0, &shape, NULL), LAM_OK);
    check_rounded_box(shape, 2.1, 2, i * i / 400.0);
  }
}

static void mass_is_exact_at_any_place_and_scale(void **state) {
  (void)state;
  const lam_vec2 corners[6] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};
  const double places[4] = {0, 1e9, 0, 0}, scales[4] = {1, 1, 0x1p-40, 0x1p40};
  for (int i = 0; i < 4; i++) {
    lam_vec2 points[6], origin = {places[i], -places[i]};
    for (int j = 0; j < 6; j++)
      points[j] = vec_step(origin, scales[i], corners[i % 2 ? 5 - j : j]);
    lam_shape *shape;
    assert_int_equal(lam_shape_polygon(points, 6, &shape, NULL), LAM_OK);
    assert_int_equal(shape->skin.count, 6);
    double square = scales[i] * scales[i];
    check_mass(shape, 5 * square, vec_step(origin, scales[i], vec(1.1, 1.1)), 217.0 / 30 * square * square, 1e-14);
  }
}

static void a_bow_tie_is_two_triangles(void **state) {
  (void)state;
  lam_shape *shape;
  assert_int_equal(lam_shape_polygon((lam_vec2[]){{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 4, &shape, NULL), LAM_OK);
  assert_int_equal(lam_shape_piece_count(shape), 2);
  check_mass(shape, 2, vec(1, 1), 4.0 / 3, 1e-15);
}

static void fill_rules_decide_holes(void **state) {
  (void)state;
  for (int i = 0; i < 8; i++) {
    bool flip_outer = i & 1, flip_inner = i & 2, nonzero = i & 4, hole = !nonzero || flip_outer != flip_inner;
    lam_region rings = {0};
    add_box(&rings, 0, flip_outer ? 4 : 0, 4, flip_outer ? 0 : 4);
    add_box(&rings, 1, flip_inner ? 3 : 1, 2, flip_inner ? 1 : 3);
    lam_shape *shape = shape_of(&rings, nonzero ? LAM_FILL_NONZERO : LAM_FILL_EVEN_ODD);
    assert_near(lam_shape_area(shape), hole ? 14 : 16, 0);
    assert_near(lam_shape_centroid(shape).x, hole ? 29.0 / 14 : 2, 1e-15);
    assert_int_equal(lam_shape_hole_count(shape), hole);
    lam_shape_release(shape);
    lam_region_release(&heap, &rings);
  }
}

static void repeats_spikes_and_straight_runs_vanish(void **state) {
  (void)state;
  const lam_vec2 points[] = {{0, 0}, {1, 0}, {1, 0}, {2, 0}, {5, 0}, {2, 0}, {2, 2}, {1, 1}, {2, 2}, {0, 2}, {0, 0}};
  lam_shape *shape;
  assert_int_equal(lam_shape_polygon(points, 11, &shape, NULL), LAM_OK);
  lam_rings rings = lam_shape_rings(shape);
  assert_int_equal(rings.count, 1);
  assert_int_equal(rings.sizes[0], 4);
  assert_memory_equal(rings.points, ((lam_vec2[]){{0, 0}, {2, 0}, {2, 2}, {0, 2}}), 4 * sizeof(lam_vec2));
  lam_bounds bounds = lam_shape_bounds(shape, (lam_pose){{10, 0}, LAM_PI / 4});
  assert_near(bounds.lower.x, 10 - sqrt(2), 1e-14);
  assert_near(bounds.upper.y, 2 * sqrt(2), 1e-14);
  lam_shape_release(shape);
}

static void thickness_is_that_of_the_thinnest_piece(void **state) {
  (void)state;
  lam_region rings = {0};
  add_box(&rings, 0, 0, 10, 10);
  add_box(&rings, 0.5, 0.5, 9.5, 9.5);
  add_box(&rings, 2, 2, 8, 8);
  add_box(&rings, 4, 4, 4.1, 4.1);
  lam_shape *shape = shape_of(&rings, LAM_FILL_EVEN_ODD);
  assert_int_equal(lam_shape_piece_count(shape), 2);
  assert_int_equal(lam_shape_hole_count(shape), 2);
  assert_near(shape->thickness, 0.5, 1e-14);
  lam_shape_release(shape);
  lam_region_release(&heap, &rings);
}

static void check_refused(lam_rings rings, lam_status status, const char *text) {
  lam_error error;
  lam_shape *shape = (lam_shape *)&error;
  assert_int_equal(lam_shape_from_rings(&rings, &shape, &error), status);
  assert_null(shape);
  if (!strstr(error.message, text))
    fail_msg("\"%s\" lacks \"%s\"", error.message, text);
}

static lam_rings rings_of(const lam_vec2 *points, const int *sizes, int count) {
  return (lam_rings){.points = points, .sizes = sizes, .count = count};
}

static void bad_rings_are_explained(void **state) {
  (void)state;
  lam_vec2 points[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}};
  const int sizes[2] = {3, 3};
  check_refused(rings_of(points, sizes, 2), LAM_ERROR_EMPTY, "cancel");
  check_refused(rings_of((lam_vec2[]){{0, 0}, {1, 1}, {2, 2}}, sizes, 1), LAM_ERROR_EMPTY, "one line");
  check_refused(rings_of((lam_vec2[]){{0, 0}, {0.1, 0.3}, {0.3, 0.9}}, sizes, 1), LAM_ERROR_EMPTY, "one line");
  check_refused(rings_of((lam_vec2[]){{1, 1}, {1, 1}, {1, 1}}, sizes, 1), LAM_ERROR_EMPTY, "one line");
  check_refused(rings_of((lam_vec2[]){{0, 0}, {1e-20, 0}, {0, 1e-20}}, sizes, 1), LAM_ERROR_LIMIT, "across");
  check_refused(rings_of(NULL, NULL, 0), LAM_ERROR_EMPTY, "no points");
  check_refused(rings_of(NULL, sizes, 1), LAM_ERROR_ARGUMENT, "NULL");
  check_refused(rings_of(points, NULL, 1), LAM_ERROR_ARGUMENT, "NULL");
  check_refused(rings_of(points, (int[]){3, -1}, 2), LAM_ERROR_ARGUMENT, "ring 1");
  check_refused(rings_of(points, (int[]){3, INT32_MAX}, 2), LAM_ERROR_LIMIT, "limit of 2000000 points");
  points[5].y = NAN;
  check_refused(rings_of(points, sizes, 2), LAM_ERROR_ARGUMENT, "ring 1, point 2");
  points[1].x = 1e200;
  check_refused(rings_of(points, sizes, 2), LAM_ERROR_LIMIT, "ring 0, point 1");
}

static void bad_primitives_are_explained(void **state) {
  (void)state;
  lam_shape *shape;
  lam_error error;
  assert_int_equal(lam_shape_box(1, -1, &shape, &error), LAM_ERROR_ARGUMENT);
  assert_non_null(strstr(error.message, "height"));
  assert_int_equal(lam_shape_rounded_box(1, 2, 0.6, &shape, &error), LAM_ERROR_ARGUMENT);
  assert_non_null(strstr(error.message, "radius"));
  assert_int_equal(lam_shape_circle(NAN, &shape, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_circle(1e100, &shape, NULL), LAM_ERROR_LIMIT);
  assert_int_equal(lam_shape_circle(1, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_from_primitive(NULL, &shape, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_from_rings(NULL, &shape, NULL), LAM_ERROR_ARGUMENT);
}

static void the_last_reference_frees(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_primitive box = {.type = LAM_BOX, .width = 1, .height = 2, .allocator = test_allocator(&memory)};
  lam_shape *shape;
  assert_int_equal(lam_shape_from_primitive(&box, &shape, NULL), LAM_OK);
  assert_ptr_equal(lam_shape_retain(shape), shape);
  lam_shape_release(shape);
  assert_true(memory.live > 0);
  lam_shape_release(shape);
  assert_int_equal(memory.live, 0);
}

// Fails one call only, so that a failure that is overlooked cannot hide behind the next.
static void *allocate_but_one(void *user, size_t size) {
  test_memory *memory = user;
  if (++memory->allocations == memory->fail_from)
    return NULL;
  memory->live++;
  return malloc(size);
}

static void release_counted(void *user, void *block) {
  ((test_memory *)user)->live--;
  free(block);
}

static void each_allocation_may_fail(void **state) {
  (void)state;
  test_random random = {11};
  lam_region region = {0};
  add_star(&region, &random, vec(0, 0), 1, 1, 300);
  add_star(&region, &random, vec(1, 0), 0.1, 0.3, 20);
  add_star(&region, &random, vec(0, 0), 0.49999, 0.49999, 200);
  add_star(&region, &random, vec(0, 0), 0.5, 0.5, 700);
  add_box(&region, 0, 0, 2, 0.1);
  add_box(&region, 1.5, 0, 3, -0.1);
  for (int kind = 0; kind < 3; kind++) {
    lam_status status = LAM_ERROR_MEMORY;
    for (int call = 1; status != LAM_OK; call++) {
      test_memory memory = {.fail_from = call};
      lam_allocator allocator = {allocate_but_one, release_counted, &memory};
      lam_rings rings = {region.points.items, region.sizes.items, region.sizes.count, LAM_FILL_EVEN_ODD, allocator};
      lam_primitive primitive = {kind == 1 ? LAM_CIRCLE : LAM_CAPSULE, 2, 1, 1, allocator};
      lam_shape *shape;
      status = kind ? lam_shape_from_primitive(&primitive, &shape, NULL) : lam_shape_from_rings(&rings, &shape, NULL);
      assert_int_equal(status, memory.allocations >= call ? LAM_ERROR_MEMORY : LAM_OK);
      assert_int_equal(shape != NULL, status == LAM_OK);
      lam_shape_release(shape);
      assert_int_equal(memory.live, 0);
    }
  }
  lam_region_release(&heap, &region);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(primitives_have_their_textbook_mass),
      cmocka_unit_test(mass_is_exact_at_any_place_and_scale),
      cmocka_unit_test(a_bow_tie_is_two_triangles),
      cmocka_unit_test(fill_rules_decide_holes),
      cmocka_unit_test(repeats_spikes_and_straight_runs_vanish),
      cmocka_unit_test(thickness_is_that_of_the_thinnest_piece),
      cmocka_unit_test(bad_rings_are_explained),
      cmocka_unit_test(bad_primitives_are_explained),
      cmocka_unit_test(the_last_reference_frees),
      cmocka_unit_test(each_allocation_may_fail),
  };
  return cmocka_run_group_tests(tests, start_oracle, finish_oracle);
}
