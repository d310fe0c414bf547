// The overlap of two shapes, against GEOS, finite differences and closed forms.
#include "overlap/area_sums.h"
#include "support/check.h"
#include <stdlib.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

static GEOSContextHandle_t geos;
static lam_heap heap;
static const lam_pose at_origin = {{0, 0}, 0};
static const lam_vec2 ell_corners[] = {{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}};

static lam_shape *from_rings(lam_rings rings) {
  lam_shape *shape;
  assert_int_equal(lam_shape_from_rings(&rings, &shape, NULL), LAM_OK);
  return shape;
}

static lam_shape *polygon(const lam_vec2 *points, int count) {
  return from_rings((lam_rings){.points = points, .sizes = &count, .count = 1});
}

static lam_shape *box(double width, double height) {
  lam_shape *shape;
  assert_int_equal(lam_shape_box(width, height, &shape, NULL), LAM_OK);
  return shape;
}

static lam_shape *circle(double radius) {
  lam_shape *shape;
  assert_int_equal(lam_shape_circle(radius, &shape, NULL), LAM_OK);
  return shape;
}

static lam_shape *regular_polygon(int count, lam_allocator allocator) {
  lam_vec2 *points = malloc(count * sizeof *points);
  assert_non_null(points);
  for (int i = 0; i < count; i++)
    points[i] = lam_direction(2 * LAM_PI * i / count);
  lam_shape *shape = from_rings((lam_rings){.points = points, .sizes = &count, .count = 1, .allocator = allocator});
  free(points);
  return shape;
}

// A jagged star, perhaps with a hole, and perhaps with a separate piece too.
static lam_shape *random_star(test_random *random) {
  static const double centres[] = {0.2, 0.2, 2.2}, radii[] = {1.6, 0.5, 0.3};
  lam_vec2 points[3 * 60];
  int sizes[3], rings = 1 + random_below(random, 3), count = 0;
  for (int ring = 0; ring < rings; ring++) {
    sizes[ring] = 6 + random_below(random, 54);
    for (int i = 0; i < sizes[ring]; i++)
      points[count++] = vec_step(vec(centres[ring], 0.1), radii[ring] * random_between(random, 0.5, 1),
                                 lam_direction(2 * LAM_PI * i / sizes[ring]));
  }
  return from_rings((lam_rings){.points = points, .sizes = sizes, .count = rings});
}

// Columns on a grid, with steps and diagonals at both ends, and perhaps a square hole.
static lam_shape *random_tiles(test_random *random) {
  lam_vec2 points[20];
  int count = 0;
  for (int i = 0; i < 8; i++) {
    int from = i < 4 ? i : 8 - i, to = i < 4 ? from + 1 : from - 1, base = i < 4 ? -1 : 3;
    int height = base + random_below(random, 2);
    points[count++] = vec(from, height);
    points[count++] = vec(to, random_below(random, 4) ? height : base + random_below(random, 2));
  }
  int x = 1 + random_below(random, 2);
  for (int i = 0; i < 4; i++)
    points[count++] = vec(x + (i >= 2), 1 + (i == 1 || i == 2));
  return from_rings((lam_rings){.points = points, .sizes = (int[]){16, 4}, .count = 1 + random_below(random, 2)});
}

static lam_pose random_pose(test_random *random) {
  return (lam_pose){{random_between(random, -1, 1), random_between(random, -1, 1)}, random_between(random, -4, 4)};
}

static lam_overlap overlap_of(const lam_shape *a, lam_pose pose_a, const lam_shape *b, lam_pose pose_b) {
  lam_overlap overlap;
  assert_int_equal(lam_shape_overlap(a, pose_a, b, pose_b, &overlap, NULL), LAM_OK);
  return overlap;
}

static GEOSGeometry *to_geos(const lam_shape *shape, lam_transform transform) {
  lam_rings rings = lam_shape_rings(shape);
  GEOSGeometry *whole = GEOSGeom_createEmptyPolygon_r(geos);
  for (int ring = 0; ring < rings.count; rings.points += rings.sizes[ring++]) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, rings.sizes[ring] + 1, 2);
    for (int i = 0; i <= rings.sizes[ring]; i++) {
      lam_vec2 point = transform_apply(transform, rings.points[i % rings.sizes[ring]]);
      GEOSCoordSeq_setXY_r(geos, sequence, i, point.x, point.y);
    }
    GEOSGeometry *piece = GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, sequence), NULL, 0);
    GEOSGeometry *joined = GEOSSymDifference_r(geos, whole, piece);
    assert_non_null(joined);
    GEOSGeom_destroy_r(geos, piece);
    GEOSGeom_destroy_r(geos, whole);
    whole = joined;
  }
  return whole;
}

static void check_against_geos(lam_overlap overlap, const lam_shape *a, lam_transform place_a, const lam_shape *b,
                               lam_transform place_b) {
  GEOSGeometry *first = to_geos(a, place_a), *second = to_geos(b, place_b);
  GEOSGeometry *shared = GEOSIntersection_r(geos, first, second);
  double area;
  assert_true(GEOSArea_r(geos, shared, &area));
  assert_near(overlap.area, area, area > 0 ? 1e-9 : 0);
  if (area > 1e-4) {
    GEOSGeometry *centroid = GEOSGetCentroid_r(geos, shared);
    lam_vec2 expected;
    assert_true(GEOSGeomGetX_r(geos, centroid, &expected.x) && GEOSGeomGetY_r(geos, centroid, &expected.y));
    assert_near(vec_length(vec_sub(overlap.centroid, expected)), 0, 1e-9);
    GEOSGeom_destroy_r(geos, centroid);
  }
  GEOSGeom_destroy_r(geos, first);
  GEOSGeom_destroy_r(geos, second);
  GEOSGeom_destroy_r(geos, shared);
}

static lam_transform transform_of(lam_pose pose) { return (lam_transform){pose.position, lam_direction(pose.angle)}; }

static void known_values(void **state) {
  (void)state;
  lam_shape *ell = polygon(ell_corners, 6), *disc = circle(1);
  lam_overlap overlap = overlap_of(ell, (lam_pose){{0.5, 0.5}, 0}, ell, at_origin);
  assert_near(overlap.area, 2.25, 1e-14);
  const double expected[] = {-2.5, -2.5, 0, 2.5, 2.5, 0};
  for (int i = 0; i < 6; i++)
    assert_near(overlap.gradient[i], expected[i], 1e-14);
  overlap = overlap_of(disc, (lam_pose){{1, 0}, 0}, disc, at_origin);
  assert_near(overlap.area, 1.228370, 5e-7);
  assert_near(overlap.centroid.x, 0.5, 1e-15);
  assert_near(overlap.gradient[0], -sqrt(3), 1e-15);
  lam_shape_release(ell);
  lam_shape_release(disc);
}

static void random_shapes_match_geos(void **state) {
  (void)state;
  test_random random = {1};
  for (int trial = 0; trial < 300; trial++) {
    lam_shape *a = random_star(&random), *b = random_star(&random);
    lam_pose pose_a = random_pose(&random), pose_b = random_pose(&random);
    check_against_geos(overlap_of(a, pose_a, b, pose_b), a, transform_of(pose_a), b, transform_of(pose_b));
    assert_near(overlap_of(a, pose_a, a, pose_a).area, lam_shape_area(a), 1e-12);
    lam_shape_release(a);
    lam_shape_release(b);
  }
}

static void grid_shapes_match_geos(void **state) {
  (void)state;
  test_random random = {2};
  static const lam_vec2 turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (int trial = 0; trial < 120; trial++) {
    lam_shape *a = random_tiles(&random), *b = trial % 3 ? random_tiles(&random) : lam_shape_retain(a);
    for (int turn = 0; turn < 8; turn++) {
      lam_vec2 shift = vec_scale(trial % 2 ? 1 : 0.5, vec(random_below(&random, 6) - 1, random_below(&random, 6) - 1));
      lam_pose pose = {shift, turn % 4 * LAM_PI / 2};
      lam_overlap overlap = overlap_of(a, pose, b, at_origin);
      check_against_geos(overlap, a, (lam_transform){shift, turns[turn % 4]}, b, transform_of(at_origin));
      // Turned as a whole, the same ties become near ties.
      lam_pose whole = random_pose(&random), turned = {lam_pose_to_world(whole, shift), whole.angle + pose.angle};
      assert_near(overlap_of(b, whole, a, turned).area, overlap.area, 1e-12);
    }
    lam_shape_release(a);
    lam_shape_release(b);
  }
}

// Unit squares that touch along sides and at corners, wherever a bit is set. They are left as separate rings.
static lam_outline loose_cells(unsigned cells) {
  lam_vec2 points[4 * 16];
  int sizes[16], rings = 0;
  for (int cell = 0; cell < 16; cell++) {
    if (!(cells >> cell & 1))
      continue;
    int x = cell % 4, y = cell / 4;
    for (int i = 0; i < 4; i++)
      points[4 * rings + i] = vec(x + (i == 1 || i == 2), y + (i >= 2));
    sizes[rings++] = 4;
  }
  lam_outline outline;
  assert_true(lam_outline_create(&heap, &outline, points, sizes, rings, vec(0, 0)));
  return outline;
}

static void rings_may_touch(void **state) {
  (void)state;
  test_random random = {5};
  for (int trial = 0; trial < 1000; trial++) {
    unsigned cells_a = 1 + random_below(&random, 0xffff), cells_b = 1 + random_below(&random, 0xffff);
    lam_outline a = loose_cells(cells_a), b = loose_cells(cells_b);
    lam_transform nearly_still = {{0, 0}, lam_direction(2 * LAM_PI * (trial % 4))};
    lam_area_sums sums = {0};
    assert_true(lam_sum_outlines(&heap, 4, &a, &b, nearly_still, &sums));
    assert_near(sums.area, __builtin_popcount(cells_a & cells_b), 1e-12);
    lam_outline_destroy(&heap, &a);
    lam_outline_destroy(&heap, &b);
  }
}

// The pose after a step in one coordinate, where the angle turns the shape about its centroid.
static lam_pose stepped(const lam_shape *shape, lam_pose pose, int coordinate, double step) {
  lam_vec2 centre = lam_pose_to_world(pose, lam_shape_centroid(shape));
  centre = vec_step(centre, step, vec(coordinate == 0, coordinate == 1));
  double angle = pose.angle + (coordinate == 2 ? step : 0);
  return (lam_pose){vec_sub(centre, vec_rotate(lam_direction(angle), lam_shape_centroid(shape))), angle};
}

static void gradient_matches_finite_differences(void **state) {
  (void)state;
  test_random random = {3};
  const double step = 1e-7;
  for (int trial = 0; trial < 300; trial++) {
    lam_shape *a = trial % 2 ? random_star(&random) : circle(random_between(&random, 0.2, 2));
    lam_shape *b = trial / 2 % 2 ? random_star(&random) : circle(random_between(&random, 0.2, 2));
    lam_pose pose_a = random_pose(&random), pose_b = random_pose(&random);
    lam_overlap overlap = overlap_of(a, pose_a, b, pose_b);
    for (int i = 0; i < 3; i++) {
      double by_a = overlap_of(a, stepped(a, pose_a, i, step), b, pose_b).area -
                    overlap_of(a, stepped(a, pose_a, i, -step), b, pose_b).area;
      double by_b = overlap_of(a, pose_a, b, stepped(b, pose_b, i, step)).area -
                    overlap_of(a, pose_a, b, stepped(b, pose_b, i, -step)).area;
      assert_near(overlap.gradient[i], by_a / (2 * step), 1e-6);
      assert_near(overlap.gradient[3 + i], by_b / (2 * step), 1e-6);
    }
    lam_shape_release(a);
    lam_shape_release(b);
  }
}

static void circles_match_fine_polygons(void **state) {
  (void)state;
  test_random random = {4};
  lam_shape *disc = circle(1), *fine = regular_polygon(20000, (lam_allocator){0});
  double shortfall = LAM_PI - lam_shape_area(fine) + 1e-12;
  for (int trial = 0; trial < 900; trial++) {
    lam_shape *other = trial % 3 == 0   ? random_star(&random)
                       : trial % 3 == 1 ? random_tiles(&random)
                                        : circle(random_between(&random, 0.1, 2));
    // On the grid the circle is tangent to edges and passes through vertices.
    lam_pose pose =
        trial % 3 == 1 ? (lam_pose){{random_below(&random, 5), random_below(&random, 5)}, 0} : random_pose(&random);
    lam_overlap exact = overlap_of(other, at_origin, disc, pose), close = overlap_of(other, at_origin, fine, pose);
    assert_near(exact.area, close.area, shortfall);
    assert_near(exact.area * exact.centroid.x, close.area * close.centroid.x, 6 * shortfall);
    assert_near(exact.area * exact.centroid.y, close.area * close.centroid.y, 6 * shortfall);
    lam_shape_release(other);
  }
  lam_shape_release(disc);
  lam_shape_release(fine);
}

static void containment_and_holes(void **state) {
  (void)state;
  const lam_vec2 points[] = {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}, {-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  lam_shape *frame = from_rings((lam_rings){.points = points, .sizes = (int[]){4, 4}, .count = 2});
  lam_shape *shapes[] = {box(2, 2), circle(1), box(4, 4), circle(2)};
  for (int i = 0; i < 2; i++) {
    // Each small shape fits the hole exactly, and each large one covers it.
    assert_near(overlap_of(shapes[i], at_origin, frame, at_origin).area, 0, 0);
    assert_near(overlap_of(frame, at_origin, shapes[i + 2], at_origin).area, lam_shape_area(shapes[i + 2]) - 4, 1e-13);
    assert_near(overlap_of(shapes[i], at_origin, shapes[i], at_origin).area, lam_shape_area(shapes[i]), 1e-14);
    assert_near(overlap_of(shapes[i], (lam_pose){{6, 0}, 0}, frame, at_origin).area, 0, 0);
    lam_overlap buried = overlap_of(shapes[i], (lam_pose){{3, 1}, 0.3}, frame, at_origin);
    assert_near(buried.area, lam_shape_area(shapes[i]), 1e-14);
    assert_near(vec_length(vec_sub(buried.centroid, vec(3, 1))), 0, 1e-14);
    for (int j = 0; j < 6; j++)
      assert_near(buried.gradient[j], 0, 0);
  }
  for (int i = 0; i < 4; i++)
    lam_shape_release(shapes[i]);
  lam_shape_release(frame);
}

static void far_away_and_far_apart_in_size(void **state) {
  (void)state;
  lam_shape *ell = polygon(ell_corners, 6), *ground = box(1e4, 1e4), *planet = circle(5e3);
  lam_shape *chip = box(0.01, 0.01), *bead = circle(0.005);
  assert_near(overlap_of(ell, (lam_pose){{1e12 + 0.5, 0.5 - 1e12}, 0}, ell, (lam_pose){{1e12, -1e12}, 0}).area, 2.25,
              1e-14);
  assert_near(overlap_of(ell, (lam_pose){{1e308, 1e308}, 1}, ell, (lam_pose){{-1e308, 0}, 0}).area, 0, 0);
  lam_pose on_top = {{1234, 5e3}, 0.4};
  assert_near(overlap_of(chip, on_top, ground, at_origin).area, 0.5e-4, 1e-13);
  assert_near(overlap_of(ground, at_origin, chip, on_top).area, 0.5e-4, 1e-13);
  assert_near(overlap_of(bead, on_top, ground, at_origin).area, lam_shape_area(bead) / 2, 1e-13);
  // The planet's surface falls away by x^2 / 2r under each of them.
  lam_pose on_pole = {{0, 5e3}, 0};
  double fall = 2 * 0.005 * 0.005 * 0.005 / (6 * 5e3);
  assert_near(overlap_of(chip, on_pole, planet, at_origin).area, 0.5e-4 - fall, 1e-13);
  assert_near(overlap_of(bead, on_pole, planet, at_origin).area, lam_shape_area(bead) / 2 - fall, 1e-13);
  lam_shape *shapes[] = {ell, ground, planet, chip, bead};
  for (int i = 0; i < 5; i++)
    lam_shape_release(shapes[i]);
}

static void a_million_vertices(void **state) {
  (void)state;
  lam_shape *fine = regular_polygon(1000000, (lam_allocator){0}), *disc = circle(1);
  double lens = 2 * LAM_PI / 3 - sqrt(3) / 2;
  assert_near(overlap_of(fine, (lam_pose){{1, 0}, 1}, fine, at_origin).area, lens, 1e-9);
  assert_near(overlap_of(disc, (lam_pose){{1, 0}, 1}, fine, at_origin).area, lens, 1e-9);
  lam_shape_release(fine);
  lam_shape_release(disc);
}

static void memory_is_needed_only_for_many_crossings(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_shape *fine = regular_polygon(1000, test_allocator(&memory)), *disc = circle(0.999999);
  int before = memory.allocations, live = memory.live;
  assert_true(overlap_of(fine, (lam_pose){{1, 0}, 0}, fine, at_origin).area > 1);
  assert_int_equal(memory.allocations, before);
  for (int i = 0; i < 6; i++) {
    memory.fail_from = memory.allocations + 1 + i / 2;
    lam_overlap overlap;
    lam_status status =
        lam_shape_overlap(fine, (lam_pose){{0, 0}, 0.003}, i % 2 ? fine : disc, at_origin, &overlap, NULL);
    assert_int_equal(status, i < 4 ? LAM_ERROR_MEMORY : LAM_OK);
    assert_near(overlap.area, i < 4 ? 0 : lam_shape_area(fine), 1e-5);
    assert_int_equal(memory.live, live);
  }
  lam_shape_release(fine);
  lam_shape_release(disc);
}

static void bad_arguments_are_reported(void **state) {
  (void)state;
  lam_shape *disc = circle(1);
  lam_overlap overlap = {.area = 1};
  lam_error error;
  assert_int_equal(lam_shape_overlap(disc, at_origin, disc, (lam_pose){{0, 0}, NAN}, &overlap, &error),
                   LAM_ERROR_ARGUMENT);
  assert_string_equal(error.message, "the second pose is not finite");
  assert_near(overlap.area, 0, 0);
  assert_int_equal(lam_shape_overlap(NULL, at_origin, disc, at_origin, &overlap, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_overlap(disc, at_origin, disc, at_origin, NULL, NULL), LAM_ERROR_ARGUMENT);
  lam_shape_release(disc);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(known_values),
      cmocka_unit_test(random_shapes_match_geos),
      cmocka_unit_test(grid_shapes_match_geos),
      cmocka_unit_test(gradient_matches_finite_differences),
      cmocka_unit_test(circles_match_fine_polygons),
      cmocka_unit_test(rings_may_touch),
      cmocka_unit_test(containment_and_holes),
      cmocka_unit_test(far_away_and_far_apart_in_size),
      cmocka_unit_test(a_million_vertices),
      cmocka_unit_test(memory_is_needed_only_for_many_crossings),
      cmocka_unit_test(bad_arguments_are_reported),
  };
  geos = GEOS_init_r();
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  GEOS_finish_r(geos);
  return failures;
}
