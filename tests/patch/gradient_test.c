// A patch's normal is the gradient of the overlap's area, as finite differences measure it.
#include "lamina/overlap.h"
#include "patch/probe.h"
#include "support/check.h"
#include "support/props.h"

typedef struct meeting {
  lam_shape *a, *b;
  lam_fit fit;
  lam_pose pose;
  lam_patch patches[LAM_MAX_PATCHES];
  int count;
} meeting;

static lam_prober prober = {.width = 4};

static double probe_depth(meeting *m) {
  lam_pairing pairing;
  lam_pair_shapes(m->a, m->b, &m->fit, &pairing);
  lam_probe probe = {.pairing = &pairing, .prober = &prober, .pose = m->pose, .thorough = true, .patches = m->patches};
  lam_run_probe(&probe);
  m->count = probe.count;
  return probe.depth;
}

// Brings a in from a random side, until it is so many skins deep.
static void meet(meeting *m, test_random *random, double skins) {
  m->fit = lam_fit_shapes(m->a, m->b);
  lam_vec2 way = lam_direction(random_between(random, 0, 7));
  m->pose.angle = random_between(random, 0, 7);
  for (int i = 0; i == 0 || probe_depth(m) < skins * m->fit.skin; i++)
    m->pose.position = vec_scale(m->a->radius + m->b->radius - 0.5 * i * m->fit.skin, way);
}

static double area_at(const lam_shape *a, lam_pose pose, const lam_shape *b, lam_vec2 b_centroid, lam_vec2 a_centroid) {
  lam_overlap overlap;
  pose.position = vec_sub(pose.position, vec_rotate(lam_direction(pose.angle), a_centroid));
  assert_int_equal(lam_shape_overlap(a, pose, b, (lam_pose){vec_scale(-1, b_centroid), 0}, &overlap, NULL), LAM_OK);
  return overlap.area;
}

static lam_shape *skin_of(const lam_shape *shape) { return prop_polygon(shape->skin.points, shape->skin.count); }

// The way in which the area shrinks fastest. With `skinned`, it is that of a's skin.
static lam_vec2 descent_of(const meeting *m, bool skinned) {
  lam_shape *a = skinned ? skin_of(m->a) : m->a;
  double slopes[2], step = 0.01 * m->fit.skin;
  for (int k = 0; k < 2; k++) {
    slopes[k] = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
      lam_pose pose = {vec_step(m->pose.position, sign * step, vec(!k, k)), m->pose.angle};
      slopes[k] -= sign * area_at(a, pose, m->b, m->b->centroid, skinned ? vec(0, 0) : a->centroid);
    }
  }
  if (skinned)
    lam_shape_release(a);
  return vec_scale(1 / hypot(slopes[0], slopes[1]), vec(slopes[0], slopes[1]));
}

static lam_shape *make_ellipse(double width, double height) {
  lam_shape *shape;
  assert_int_equal(lam_shape_ellipse(width, height, &shape, NULL), LAM_OK);
  return shape;
}

// Returns the share of the single patches that are within `tolerance` of the gradient. None is further than `most`.
static double share_along_gradient(lam_shape *a, lam_shape *b, bool skinned, double tolerance, double most) {
  static meeting m;
  test_random random = {11};
  int singles = 0, along = 0;
  m.a = a, m.b = b;
  for (int i = 0; i < 120; i++) {
    meet(&m, &random, random_between(&random, 1, 4));
    if (m.count != 1)
      continue;
    lam_vec2 descent = descent_of(&m, skinned), normal = lam_patch_normal(m.patches);
    double angle = atan2(vec_cross(descent, normal), vec_dot(descent, normal));
    assert_near(angle, 0, most);
    singles++;
    along += fabs(angle) <= tolerance;
  }
  lam_shape_release(a);
  lam_shape_release(b);
  assert_true(singles > 60);
  return (double)along / singles;
}

// The rest are slivers with end walls, and needles.
static void corners_and_faces_push_along_the_gradient(void **state) {
  (void)state;
  assert_near(share_along_gradient(prop_star(5, 0.3, 0.5), prop_star(7, 1, 1.6), true, 1e-4, 1), 1, 0.1);
  assert_near(share_along_gradient(prop_of_kind(PROP_ELL, 1), prop_star(3, 1.5, 1.6), true, 1e-4, 1), 1, 0.1);
}

static void two_boxes_in_closed_form_push_along_it(void **state) {
  (void)state;
  assert_near(share_along_gradient(prop_box(1, 0.6), prop_box(3, 2), true, 1e-4, 1), 1, 0.1);
}

static void a_disc_in_closed_form_pushes_along_it(void **state) {
  (void)state;
  assert_near(share_along_gradient(prop_disc(0.3), prop_disc(1), false, 1e-4, 1e-4), 1, 0);
  assert_near(share_along_gradient(prop_disc(0.3), make_ellipse(2, 1.5), false, 0.02, 0.02), 1, 0);
}

static void arcs_push_along_it(void **state) {
  (void)state;
  assert_near(share_along_gradient(make_ellipse(0.5, 0.3), make_ellipse(2, 1.5), false, 0.02, 0.05), 1, 0.05);
}

// The first is exact, and the second is found from the facets of a drawn circle.
static void a_drawn_circle_has_the_patch_of_an_exact_one(void **state) {
  (void)state;
  static meeting exact, drawn;
  test_random random = {4};
  exact.a = prop_disc(0.3);
  drawn.a = prop_star(128, 0.3, 0.3);
  drawn.b = exact.b = make_ellipse(2, 1.5);
  drawn.fit = lam_fit_shapes(drawn.a, drawn.b);
  for (int i = 0; i < 100; i++) {
    meet(&exact, &random, 0);
    drawn.pose = exact.pose;
    probe_depth(&drawn);
    assert_int_equal(drawn.count, 1);
    assert_near(vec_cross(lam_patch_normal(drawn.patches), lam_patch_normal(exact.patches)), 0, 0.003);
    assert_near(drawn.patches->gap[0], exact.patches->gap[0], 0.05 * exact.fit.skin);
    assert_near(drawn.patches->along[0], 0, 0.05 * exact.fit.skin);
    assert_near(drawn.patches->radius, exact.patches->radius, 0.05 * exact.patches->radius);
  }
  lam_shape_release(exact.a);
  lam_shape_release(drawn.a);
  lam_shape_release(exact.b);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(corners_and_faces_push_along_the_gradient),
      cmocka_unit_test(two_boxes_in_closed_form_push_along_it),
      cmocka_unit_test(a_disc_in_closed_form_pushes_along_it),
      cmocka_unit_test(arcs_push_along_it),
      cmocka_unit_test(a_drawn_circle_has_the_patch_of_an_exact_one),
  };
  lam_heap heap = {0};
  int failures = lam_prober_grow(&heap, &prober) ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
  lam_prober_destroy(&heap, &prober);
  return failures;
}
