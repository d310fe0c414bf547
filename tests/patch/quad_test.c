// The closed form for two quadrilaterals gives the patch that the general path does.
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
  a->quadrilateral = closed_form;
  lam_probe probe = {.pairing = &pairing, .prober = prober, .pose = pose, .horizon = 1, .patches = out->patches};
  lam_run_probe(&probe);
  out->count = probe.count;
  out->clearance = probe.clearance;
}

static lam_shape *random_quadrilateral(test_random *random, double size) {
  double x = size * random_between(random, 0.7, 1), y = size * random_between(random, 0.5, 1);
  double lean = random_below(random, 2) * random_between(random, -0.2, 0.2) * x;
  lam_shape *shape;
  assert_int_equal(lam_shape_polygon((lam_vec2[]){{-x, -y}, {x, -y}, {x + lean, y}, {-x - lean, y}}, 4, &shape, NULL),
                   LAM_OK);
  assert_true(shape->quadrilateral);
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

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_shape_on_a_face_has_the_same_patch_either_way)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
