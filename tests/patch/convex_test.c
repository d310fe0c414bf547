// The closed forms for simple convex shapes give the patches that the general path does.
#include "patch/probe.h"
#include "support/check.h"

typedef struct result {
  lam_patch patches[LAM_MAX_PATCHES];
  int count;
  double clearance;
} result;

static void run(lam_shape *a, lam_shape *b, lam_pose pose, bool closed_form, lam_prober *prober, result *out) {
  lam_fit fit = lam_fit_shapes(a, b);
  lam_pairing pairing;
  lam_pair_shapes(a, b, &fit, &pairing);
  int corners[2] = {a->hull.count, b->hull.count};
  if (!closed_form)
    a->hull.count = b->hull.count = 0;
  lam_probe probe = {.pairing = &pairing, .prober = prober, .pose = pose, .horizon = 1, .patches = out->patches};
  lam_run_probe(&probe);
  a->hull.count = corners[0];
  b->hull.count = corners[1];
  out->count = probe.count;
  out->clearance = probe.clearance;
}

static lam_shape *random_quadrilateral(test_random *random, double size) {
  double x = size * random_between(random, 0.7, 1), y = size * random_between(random, 0.5, 1);
  double lean = random_below(random, 2) * random_between(random, -0.2, 0.2) * x;
  lam_shape *shape;
  assert_int_equal(lam_shape_polygon((lam_vec2[]){{-x, -y}, {x, -y}, {x + lean, y}, {-x - lean, y}}, 4, &shape, NULL),
                   LAM_OK);
  assert_int_equal(shape->hull.count, 4);
  return shape;
}

static void a_shape_on_a_face_has_the_same_patch_either_way(void **state) {
  (void)state;
  static lam_prober prober = {.width = 4};
  static result closed, general;
  lam_heap heap = {0};
  assert_true(lam_prober_grow(&heap, &prober));
  test_random random = {3};
  for (int i = 0; i < 400; i++) {
    lam_shape *a = random_quadrilateral(&random, 0.3), *b = random_quadrilateral(&random, 2);
    double skin = a->skin_width;
    double gap = skin * random_between(&random, -5, 0.5);
    lam_pose pose = {.angle = i % 2 ? random_between(&random, -3, 3) : random_between(&random, -0.005, 0.005)};
    double lowest =
        lam_shape_bounds(a, (lam_pose){vec_rotate(lam_direction(pose.angle), vec_scale(-1, a->centroid)), pose.angle})
            .lower.y;
    pose.position = vec(random_between(&random, -0.5, 0.5), b->bounds.upper.y - lowest + gap);
    run(a, b, pose, true, &prober, &closed);
    run(a, b, pose, false, &prober, &general);
    assert_int_equal(closed.count, 1);
    assert_int_equal(general.count, 1);
    const lam_patch *one = closed.patches, *other = general.patches;
    assert_near(one->normal_x, other->normal_x, 0.006);
    assert_near(one->normal_y, other->normal_y, 1e-4);
    assert_near(lam_patch_gap(one, vec(0, 0), 0), gap, 0.02 * skin);
    // Rocking either way, the same point bears.
    for (int way = -1; way <= 1; way++)
      assert_near(lam_patch_gap(one, vec(0, 0), way * skin), lam_patch_gap(other, vec(0, 0), way * skin), 0.1 * skin);

    pose.position.y += 20 * skin;
    run(a, b, pose, true, &prober, &closed);
    assert_int_equal(closed.count, 0);
    assert_near(closed.clearance, gap + 19 * skin, 0.02 * skin);
    lam_shape_release(a);
    lam_shape_release(b);
  }
  lam_prober_destroy(&heap, &prober);
}

// A polygon, a capsule, a rounded box, a rounded polygon or a disc.
static lam_shape *simple_shape(test_random *random, int kind, double size) {
  lam_shape *shape, *rounded;
  double share = random_between(random, 0.4, 1.2);
  lam_primitive primitives[] = {{.type = LAM_CAPSULE, .width = 2 * size, .height = size * share},
                                {.type = LAM_BOX, .width = 2 * size, .height = size, .radius = size * share / 3},
                                {.type = LAM_CIRCLE, .radius = size}};
  if (kind >= 2) {
    assert_int_equal(lam_shape_from_primitive(&primitives[kind - 2], &shape, NULL), LAM_OK);
    return shape;
  }
  lam_vec2 points[LAM_HULL_CORNERS];
  int count = 3 + random_below(random, LAM_HULL_CORNERS - 2);
  for (int i = 0; i < count; i++)
    points[i] = vec_scale(size, lam_direction(2 * LAM_PI * (i + random_between(random, 0, 0.3)) / count));
  assert_int_equal(lam_shape_polygon(points, count, &shape, NULL), LAM_OK);
  if (kind == 0)
    return shape;
  assert_int_equal(lam_shape_offset(shape, 0.2 * size, &rounded, NULL), LAM_OK);
  lam_shape_release(shape);
  return rounded;
}

static const lam_patch *deepest(const result *found) {
  const lam_patch *best = found->patches;
  for (int i = 1; i < found->count; i++)
    best =
        lam_patch_gap(&found->patches[i], vec(0, 0), 0) < lam_patch_gap(best, vec(0, 0), 0) ? &found->patches[i] : best;
  return best;
}

static void simple_shapes_touch_alike_either_way(void **state) {
  (void)state;
  static lam_prober prober = {.width = 4};
  static result closed, general;
  lam_heap heap = {0};
  assert_true(lam_prober_grow(&heap, &prober));
  test_random random = {5};
  for (int i = 0; i < test_trials(2000); i++) {
    lam_shape *a = simple_shape(&random, i % 5, 0.5), *b = simple_shape(&random, i / 5 % 4, 1);
    assert_true(b->hull.count > 0 && (a->hull.count > 0 || a->circle > 0));
    double skin = lam_min(a->skin_width, b->skin_width), near = 0, far = 3;
    lam_vec2 way = lam_direction(random_between(&random, -4, 4));
    lam_pose pose = {.angle = a->circle > 0 ? 0 : random_between(&random, -4, 4)};
    // Closes in on where the two are half a skin deep.
    for (int round = 0; round < 30; round++) {
      pose.position = vec_scale((near + far) / 2, way);
      run(a, b, pose, true, &prober, &closed);
      bool deep = closed.count ? lam_patch_gap(deepest(&closed), vec(0, 0), 0) < -skin / 2
                               : closed.clearance <= 0 && far - near > 0.1;
      *(deep ? &near : &far) = (near + far) / 2;
    }
    run(a, b, pose, false, &prober, &general);
    if (closed.count) {
      assert_true(general.count > 0);
      const lam_patch *one = deepest(&closed), *other = deepest(&general);
      assert_near(vec_dot(lam_patch_normal(one), lam_patch_normal(other)), 1, 0.02);
      assert_near(lam_patch_gap(one, vec(0, 0), 0), lam_patch_gap(other, vec(0, 0), 0), 0.5 * skin);
    } else {
      assert_int_equal(general.count, 0);
    }
    lam_shape_release(a);
    lam_shape_release(b);
  }
  lam_prober_destroy(&heap, &prober);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_shape_on_a_face_has_the_same_patch_either_way),
                                     cmocka_unit_test(simple_shapes_touch_alike_either_way)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
