// Triangles for drawing, and solids from lines.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

#include <stdlib.h>

// Triangles that all turn one way and add up to the area, and cover each sample as often as the outline does.
static void check_cover(lam_shape *shape, test_random *random) {
  int capacity = lam_shape_most_triangles(shape), count;
  int *corners = calloc((size_t)capacity, sizeof(int[3]));
  assert_int_equal(lam_shape_triangulate(shape, corners, capacity, &count, NULL), LAM_OK);
  const lam_vec2 *points = lam_shape_rings(shape).points;
  stage s = stage_in_space();
  stage_fix(&s, lam_shape_retain(shape), 0, 0, 0);
  lam_bounds box = lam_shape_bounds(shape, (lam_pose){0});
  for (int sample = 0; sample < 30; sample++) {
    lam_vec2 p = {random_between(random, box.lower.x, box.upper.x), random_between(random, box.lower.y, box.upper.y)};
    double area = 0;
    int covers = 0;
    for (const int *c = corners; c < corners + 3 * (size_t)count; c += 3) {
      double twice = vec_cross(vec_sub(points[c[1]], points[c[0]]), vec_sub(points[c[2]], points[c[0]]));
      assert_true(twice > -1e-13 * lam_shape_area(shape));
      area += twice / 2;
      bool inside = true;
      for (int k = 0; k < 3; k++)
        inside &= vec_cross(vec_sub(points[c[(k + 1) % 3]], points[c[k]]), vec_sub(p, points[c[k]])) > 0;
      covers += inside;
    }
    assert_near(area / lam_shape_area(shape), 1, lam_shape_circle_radius(shape) > 0 ? 3e-5 : 1e-11);
    assert_int_equal(covers, lam_world_query_point(s.world, p, NULL, NULL, 0));
  }
  stage_close(&s);
  free(corners);
  lam_shape_release(shape);
}

static void triangles_cover_props_and_scribbles(void **state) {
  (void)state;
  test_random random = {3};
  for (int kind = 0; kind < PROP_KINDS; kind++)
    check_cover(prop_of_kind(kind, 2), &random);
  check_cover(prop_gear(20, 1, 0.3), &random);
  for (int trial = 0; trial < test_trials(300); trial++) {
    lam_vec2 points[40];
    // On a coarse grid, edges share points and lines.
    for (int i = 0; i < 40; i++)
      points[i] = trial % 2 ? vec(random_below(&random, 7), random_below(&random, 7))
                            : vec(random_between(&random, 0, 7), random_between(&random, 0, 7));
    check_cover(prop_polygon(points, 10 + trial % 31), &random);
  }
}

static void triangles_cover_holes_and_pieces_that_touch(void **state) {
  (void)state;
  test_random random = {4};
  for (int trial = 0; trial < test_trials(200); trial++) {
    uint8_t solid[144] = {1};
    for (int i = 1; i < 144; i++)
      solid[i] = random_below(&random, 10) < 3 + trial % 7;
    lam_shape *shape;
    assert_int_equal(lam_shape_from_tiles(&(lam_tiles){.solid = solid, .columns = 12, .rows = 12}, &shape, NULL),
                     LAM_OK);
    check_cover(shape, &random);
  }
}

static void triangles_need_room_and_memory(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_shape *shape;
  lam_primitive oval = {LAM_ELLIPSE, 2, 1, 0, test_allocator(&memory)};
  assert_int_equal(lam_shape_from_primitive(&oval, &shape, NULL), LAM_OK);
  int corners[3 * 512], count = 1, live = memory.live;
  lam_error error;
  assert_int_equal(lam_shape_triangulate(shape, corners, 9, &count, &error), LAM_ERROR_ARGUMENT);
  assert_string_equal(error.message, "there is room for 9 triangles, and the shape may need 510");
  lam_status status = LAM_ERROR_MEMORY;
  for (int allowed = 1; status == LAM_ERROR_MEMORY; allowed++) {
    assert_int_equal(count, 0);
    memory.fail_from = memory.allocations + allowed;
    status = lam_shape_triangulate(shape, corners, 512, &count, NULL);
    assert_int_equal(memory.live, live);
  }
  assert_int_equal(count, 510);
  lam_shape_release(shape);
}

static double area_of_line(lam_polyline line, int holes) {
  lam_shape *shape;
  assert_int_equal(lam_shape_from_polyline(&line, &shape, NULL), LAM_OK);
  assert_int_equal(lam_shape_piece_count(shape), 1);
  assert_int_equal(lam_shape_hole_count(shape), holes);
  double area = lam_shape_area(shape);
  lam_shape_release(shape);
  return area;
}

static void a_polyline_becomes_a_pipe_or_a_band_of_ground(void **state) {
  (void)state;
  const lam_vec2 square[] = {{0, 0}, {4, 0}, {4, 0}, {4, 4}, {0, 4}}, hill[] = {{0, 0}, {1, 2}, {3, 1}, {7, 1.5}};
  assert_near(area_of_line((lam_polyline){square, 2, .thickness = 1}, 0), 4 + STAGE_PI / 4, 0.003);
  assert_near(area_of_line((lam_polyline){square, 4, .thickness = 1}, 0), 7.75 + 5 * STAGE_PI / 16, 0.004);
  assert_near(area_of_line((lam_polyline){square, 5, true, .thickness = 1}, 1), 15 + STAGE_PI / 4, 0.003);
  assert_near(area_of_line((lam_polyline){square, 5, true, .thickness = 6}, 0), 64 + 9 * STAGE_PI, 0.1);
  assert_near(area_of_line((lam_polyline){hill, 4, .depth = {0, -3}}, 0), 21, 1e-12);
  assert_near(area_of_line((lam_polyline){hill, 4, .depth = {0, 3}}, 0), 21, 1e-12);
  lam_vec2 ring[500];
  for (int i = 0; i < 500; i++)
    ring[i] = vec_scale(5, lam_direction(2 * STAGE_PI * i / 500));
  assert_near(area_of_line((lam_polyline){ring, 500, true, .thickness = 2}, 1), 20 * STAGE_PI, 0.01);

  lam_shape *shape;
  const lam_polyline bad[] = {{hill, 1, .thickness = 1},
                              {hill, 4, .thickness = 0},
                              {hill, 4, .thickness = 1, .depth = {0, 1}},
                              {hill, 4, .thickness = NAN},
                              {(lam_vec2[]){{0, 0}, {NAN, 0}}, 2, .thickness = 1}};
  for (int i = 0; i < STAGE_COUNT(bad); i++)
    assert_int_equal(lam_shape_from_polyline(&bad[i], &shape, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_shape_from_polyline(&(lam_polyline){square + 1, 2, .thickness = 1}, &shape, NULL),
                   LAM_ERROR_EMPTY);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(triangles_cover_props_and_scribbles),
      cmocka_unit_test(triangles_cover_holes_and_pieces_that_touch),
      cmocka_unit_test(triangles_need_room_and_memory),
      cmocka_unit_test(a_polyline_becomes_a_pipe_or_a_band_of_ground),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
