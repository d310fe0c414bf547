// Queries against brute force on seeded scenes, and their edge cases.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

enum { BODIES = 40 };

typedef struct crowd {
  stage s;
  lam_shape *shapes[BODIES];
  lam_pose poses[BODIES];
} crowd;

static lam_vec2 random_point(test_random *random, double reach) {
  double x = random_between(random, -reach, reach);
  return vec(x, random_between(random, -reach, reach));
}

static lam_pose random_pose(test_random *random) {
  lam_vec2 position = random_point(random, 12);
  return (lam_pose){position, random_between(random, -4, 4)};
}

static lam_shape *random_shape(test_random *random, int turn) {
  double size = random_between(random, 0.5, 4);
  return turn % 9 == 8 ? prop_gear(14, size / 2, size / 6) : prop_of_kind(turn % PROP_KINDS, size);
}

// Half of the bodies are teleported, and there is no step.
static void open_crowd(crowd *c, test_random *random) {
  c->s = stage_in_space();
  for (int i = 0; i < BODIES; i++) {
    c->shapes[i] = random_shape(random, i);
    lam_pose pose = c->poses[i] = random_pose(random);
    lam_body body = (i % 3 ? stage_add : stage_fix)(&c->s, c->shapes[i], pose.position.x, pose.position.y, pose.angle);
    if (i % 2)
      lam_body_set_pose(c->s.world, body, c->poses[i] = random_pose(random));
  }
}

static double shared(const crowd *c, int i, const lam_shape *shape, lam_pose pose) {
  lam_overlap overlap;
  assert_int_equal(lam_shape_overlap(shape, pose, c->shapes[i], c->poses[i], &overlap, NULL), LAM_OK);
  return overlap.area;
}

// Negative inside, from every edge in turn.
static double signed_distance(const lam_shape *shape, lam_pose pose, lam_vec2 point) {
  lam_vec2 p = lam_pose_to_local(pose, point);
  if (lam_shape_circle_radius(shape) > 0)
    return vec_length(p) - lam_shape_circle_radius(shape);
  lam_rings rings = lam_shape_rings(shape);
  double least = INFINITY;
  bool inside = false;
  for (int ring = 0; ring < rings.count; rings.points += rings.sizes[ring++])
    for (int i = 0; i < rings.sizes[ring]; i++) {
      lam_vec2 a = rings.points[i], b = rings.points[(i + 1) % rings.sizes[ring]];
      least = fmin(least, vec_length(vec_sub(p, vec_lerp(a, b, vec_nearest_fraction(a, b, p)))));
      inside ^= (a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
  return inside ? -least : least;
}

static double vertex_distance(const lam_shape *a, lam_pose at_a, const lam_shape *b, lam_pose at_b) {
  if (lam_shape_circle_radius(a) > 0)
    return signed_distance(b, at_b, at_a.position) - lam_shape_circle_radius(a);
  lam_rings rings = lam_shape_rings(a);
  double least = INFINITY;
  for (int ring = 0; ring < rings.count; rings.points += rings.sizes[ring++])
    for (int i = 0; i < rings.sizes[ring]; i++)
      least = fmin(least, signed_distance(b, at_b, lam_pose_to_world(at_a, rings.points[i])));
  return least;
}

static void regions_match_brute_force(void **state) {
  (void)state;
  test_random random = {1};
  crowd c;
  open_crowd(&c, &random);
  for (int turn = 0; turn < test_trials(500); turn++) {
    lam_pose pose = {random_point(&random, 12), 0};
    lam_vec2 half = {0.1 + turn % 7, 0.1 + turn % 3};
    lam_bounds bounds = {vec_sub(pose.position, half), vec_add(pose.position, half)};
    lam_shape *box = prop_box(2 * half.x, 2 * half.y);
    lam_part at[BODIES], in[BODIES], few[2];
    lam_share shares[BODIES];
    int points = lam_world_query_point(c.s.world, pose.position, NULL, at, BODIES);
    int boxes = lam_world_query_box(c.s.world, bounds, NULL, in, BODIES), held = 0, met = 0;
    assert_int_equal(lam_world_query_shape(c.s.world, box, pose, NULL, shares, BODIES), boxes);
    assert_int_equal(lam_world_query_box(c.s.world, bounds, NULL, few, 2), boxes);
    assert_memory_equal(few, in, (size_t)(boxes < 2 ? boxes : 2) * sizeof *few);
    for (int i = 0; i < BODIES; i++) {
      if (signed_distance(c.shapes[i], c.poses[i], pose.position) < 0)
        assert_int_equal(at[held++].index, i);
      if (shared(&c, i, box, pose) > 0) {
        assert_near(shares[met].area, shared(&c, i, box, pose), 1e-10);
        assert_int_equal(in[met++].index, i);
      }
    }
    assert_int_equal(points, held);
    assert_int_equal(boxes, met);
    lam_shape_release(box);
  }
  stage_close(&c.s);
}

static void rays_find_every_entry(void **state) {
  (void)state;
  test_random random = {2};
  crowd c;
  open_crowd(&c, &random);
  for (int turn = 0; turn < test_trials(100); turn++) {
    lam_vec2 origin = random_point(&random, 12), way = random_point(&random, 20);
    lam_hit hits[99], first;
    int count = lam_world_cast_ray_all(c.s.world, origin, way, NULL, hits, 99);
    assert_int_equal(lam_world_cast_ray(c.s.world, origin, way, NULL, &first), count > 0);
    assert_near(first.fraction, count ? hits[0].fraction : 0, 0);
    for (int k = 0; k < count; k++) {
      uint32_t i = hits[k].body.index;
      assert_near(signed_distance(c.shapes[i], c.poses[i], vec_step(hits[k].point, 1e-7, hits[k].normal)), 1e-7, 1e-9);
      assert_true(vec_dot(hits[k].normal, way) < 0 && (k == 0 || hits[k - 1].fraction <= hits[k].fraction));
    }
    for (int i = 0; i < BODIES; i++)
      for (int step = 0; step < 50; step++) {
        double from = step / 50.0, to = (step + 1) / 50.0;
        bool found = signed_distance(c.shapes[i], c.poses[i], vec_step(origin, from, way)) < 0 ||
                     signed_distance(c.shapes[i], c.poses[i], vec_step(origin, to, way)) > 0;
        for (int k = 0; k < count; k++)
          found |= hits[k].body.index == (uint32_t)i && hits[k].fraction >= from && hits[k].fraction <= to;
        assert_true(found);
      }
  }
  stage_close(&c.s);
}

static void casts_and_distances_match_brute_force(void **state) {
  (void)state;
  test_random random = {3};
  crowd c;
  open_crowd(&c, &random);
  for (int turn = 0; turn < test_trials(300); turn++) {
    lam_shape *shape = random_shape(&random, turn % PROP_KINDS);
    lam_pose pose = random_pose(&random);
    lam_vec2 way = random_point(&random, 15);
    double least = INFINITY;
    for (int i = 0; i < BODIES; i++) {
      double distance = shared(&c, i, shape, pose) > 0 ? 0
                                                       : fmin(vertex_distance(shape, pose, c.shapes[i], c.poses[i]),
                                                              vertex_distance(c.shapes[i], c.poses[i], shape, pose));
      lam_closest closest;
      assert_int_equal(lam_shape_closest(shape, pose, c.shapes[i], c.poses[i], &closest, NULL), LAM_OK);
      assert_near(closest.distance, distance, 1e-10);
      assert_true(signed_distance(shape, pose, closest.first) < 1e-9);
      assert_true(signed_distance(c.shapes[i], c.poses[i], closest.second) < 1e-9);
      least = fmin(least, distance);
    }
    lam_nearest nearest;
    assert_true(lam_world_query_nearest(c.s.world, shape, pose, INFINITY, NULL, &nearest));
    assert_near(nearest.closest.distance, least, 1e-10);
    lam_hit hit;
    bool met = lam_world_cast_shape(c.s.world, shape, pose, way, NULL, &hit);
    assert_int_equal(met && hit.fraction == 0, least == 0);
    for (int step = 0; least > 0 && step <= 100; step++) {
      lam_pose on = {vec_step(pose.position, (met ? hit.fraction - 1e-9 : 1) * step / 100, way), pose.angle};
      assert_int_equal(lam_world_query_shape(c.s.world, shape, on, NULL, NULL, 0), 0);
    }
    if (met && least > 0) {
      pose.position = vec_step(pose.position, hit.fraction, way);
      assert_near(signed_distance(shape, pose, hit.point), 0, 1e-9);
      assert_near(signed_distance(c.shapes[hit.body.index], c.poses[hit.body.index], hit.point), 0, 1e-9);
      assert_false(lam_world_cast_shape(c.s.world, shape, pose, vec_scale(1e-5, hit.normal), NULL, NULL));
      assert_true(lam_world_cast_shape(c.s.world, shape, pose, way, NULL, NULL));
    }
    lam_shape_release(shape);
  }
  stage_close(&c.s);
}

static void shared_edges_neither_snag_nor_leak(void **state) {
  (void)state;
  stage s = stage_in_space();
  for (int i = 0; i < 8; i++)
    stage_fix(&s, prop_box(1, 1), i, 0, 0);
  lam_shape *shapes[] = {prop_box(1, 1), prop_disc(0.5)};
  for (int i = 0; i < 2; i++) {
    lam_hit hit;
    assert_false(lam_world_cast_shape(s.world, shapes[i], (lam_pose){{-2, 1}, 0}, vec(12, 0), NULL, NULL));
    assert_true(lam_world_cast_shape(s.world, shapes[i], (lam_pose){{-2, 0}, 0}, vec(4, 0), NULL, &hit));
    assert_near(hit.fraction, 0.25, 1e-14);
    assert_true(lam_world_cast_shape(s.world, shapes[i], (lam_pose){{2, 3}, 0}, vec(0, -4), NULL, &hit));
    assert_near(hit.normal.y, 1, 1e-14);
    lam_shape_release(shapes[i]);
  }
  assert_int_equal(lam_world_cast_ray_all(s.world, vec(2.5, 3), vec(0, -9), NULL, NULL, 0), 1);
  assert_int_equal(lam_world_query_point(s.world, vec(2.5, 0), NULL, NULL, 0), 1);
  assert_false(lam_world_cast_ray(s.world, vec(2, 0), vec(0, 9), NULL, NULL));
  assert_false(lam_world_cast_ray(s.world, vec(2, 0.5), vec(0, 0), NULL, NULL));
  stage_close(&s);
}

static void filters_apply_and_bad_input_is_refused(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body body = stage_add(&s, prop_disc(1), 0, 0, 0);
  s.def.sensor = true;
  stage_add(&s, prop_disc(1), 0, 0, 0);
  lam_query_filter filter = lam_query_filter_defaults();
  assert_int_equal(lam_world_query_point(s.world, vec(0, 0), &filter, NULL, 0), 1);
  filter.sensors = true;
  assert_int_equal(lam_world_query_point(s.world, vec(0, 0), &filter, NULL, 0), 2);
  filter.ignore = body;
  assert_int_equal(lam_world_query_point(s.world, vec(0, 0), &filter, NULL, 0), 1);
  filter.filter.mask = 2;
  assert_false(lam_world_query_nearest(s.world, NULL, (lam_pose){0}, INFINITY, &filter, NULL));
  assert_int_equal(lam_world_error(s.world)->status, LAM_OK);
  lam_body_destroy(s.world, body);
  assert_int_equal(lam_world_query_point(s.world, vec(0, 0), &filter, NULL, 0), 0);
  assert_int_equal(lam_world_error(s.world)->status, LAM_ERROR_STALE);
  assert_false(lam_world_cast_ray(s.world, vec(NAN, 0), vec(1, 0), NULL, NULL));
  assert_int_equal(lam_world_error(s.world)->status, LAM_ERROR_ARGUMENT);
  assert_false(lam_world_cast_ray(NULL, vec(0, 0), vec(1, 0), NULL, NULL));
  lam_world_clear_error(s.world);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(regions_match_brute_force), cmocka_unit_test(rays_find_every_entry),
      cmocka_unit_test(casts_and_distances_match_brute_force), cmocka_unit_test(shared_edges_neither_snag_nor_leak),
      cmocka_unit_test(filters_apply_and_bad_input_is_refused)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
