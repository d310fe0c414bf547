// The correction and the bounce: what they conserve, and what they refuse.
#include "base/vec.h"
#include "lamina/overlap.h"
#include "lamina/response.h"
#include "support/check.h"
#include <string.h>

typedef struct totals {
  double momentum_x, momentum_y, angular_momentum, energy;
} totals;

static double dot(int count, const double *a, const double *b) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

static totals totals_of(const lam_vec2 *centres, const double *inverse_mass, const double *velocity) {
  totals sum = {0};
  for (int body = 0; body < 2; body++) {
    int i = 3 * body;
    lam_vec2 momentum = vec(velocity[i] / inverse_mass[i], velocity[i + 1] / inverse_mass[i + 1]);
    sum.momentum_x += momentum.x;
    sum.momentum_y += momentum.y;
    sum.angular_momentum += vec_cross(centres[body], momentum) + velocity[i + 2] / inverse_mass[i + 2];
  }
  for (int i = 0; i < 6; i++)
    sum.energy += velocity[i] * velocity[i] / inverse_mass[i] / 2;
  return sum;
}

static void assert_same_momenta(totals after, totals before) {
  assert_near(after.momentum_x, before.momentum_x, 1e-10);
  assert_near(after.momentum_y, before.momentum_y, 1e-10);
  assert_near(after.angular_momentum, before.angular_momentum, 1e-10);
}

static void check_conservation(const lam_overlap *overlap, const lam_vec2 *centres, const double *inverse_mass,
                               const double *velocity) {
  double growth = dot(6, overlap->gradient, velocity), energy = -1, after[6];
  totals before = totals_of(centres, inverse_mass, velocity);
  for (int tenths = 0; tenths <= 10; tenths++) {
    memcpy(after, velocity, sizeof after);
    assert_int_equal(lam_bounce(6, overlap->gradient, inverse_mass, tenths / 10.0, after, NULL), LAM_OK);
    if (growth <= 0) {
      assert_memory_equal(after, velocity, sizeof after);
      return;
    }
    totals now = totals_of(centres, inverse_mass, after);
    assert_same_momenta(now, before);
    assert_near(dot(6, overlap->gradient, after), -tenths / 10.0 * growth, 1e-12);
    assert_true(now.energy > energy);
    energy = now.energy;
  }
  assert_near(energy, before.energy, 1e-10);
}

static void collisions_conserve_momentum_and_energy(void **state) {
  (void)state;
  test_random random = {1};
  lam_shape *shapes[2];
  assert_int_equal(lam_shape_polygon((lam_vec2[]){{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}, 6, &shapes[0], NULL),
                   LAM_OK);
  assert_int_equal(lam_shape_circle(1.2, &shapes[1], NULL), LAM_OK);
  int collisions = 0;
  for (int trial = 0; trial < 500; trial++) {
    const lam_shape *pair[2] = {shapes[trial % 2], shapes[trial / 2 % 2]};
    lam_pose poses[2];
    lam_vec2 centres[2];
    double inverse_mass[6], velocity[6], correction[6];
    for (int body = 0; body < 2; body++) {
      poses[body] =
          (lam_pose){{random_between(&random, 0, 2), random_between(&random, 0, 2)}, random_between(&random, -3, 3)};
      centres[body] = lam_pose_to_world(poses[body], lam_shape_centroid(pair[body]));
      double density = random_between(&random, 0.1, 10);
      inverse_mass[3 * body] = inverse_mass[3 * body + 1] = 1 / (density * lam_shape_area(pair[body]));
      inverse_mass[3 * body + 2] = 1 / (density * lam_shape_inertia(pair[body]));
    }
    for (int i = 0; i < 6; i++)
      velocity[i] = random_between(&random, -2, 2);
    lam_overlap overlap;
    assert_int_equal(lam_shape_overlap(pair[0], poses[0], pair[1], poses[1], &overlap, NULL), LAM_OK);
    if (overlap.area == 0)
      continue;
    collisions++;
    check_conservation(&overlap, centres, inverse_mass, velocity);
    assert_int_equal(lam_correction(6, overlap.gradient, inverse_mass, overlap.area, correction, NULL), LAM_OK);
    assert_near(dot(6, overlap.gradient, correction), -overlap.area, 1e-12);
    assert_same_momenta(totals_of(centres, inverse_mass, correction), (totals){0});
  }
  assert_true(collisions > 250);
  lam_shape_release(shapes[0]);
  lam_shape_release(shapes[1]);
}

static void correction_has_the_least_action(void **state) {
  (void)state;
  test_random random = {2};
  for (int count = 1; count <= 40; count++) {
    double gradient[40], inverse_mass[40], correction[40];
    for (int i = 0; i < count; i++) {
      gradient[i] = random_between(&random, -1, 1);
      inverse_mass[i] = random_between(&random, 0.1, 10);
    }
    assert_int_equal(lam_correction(count, gradient, inverse_mass, 0.5, correction, NULL), LAM_OK);
    assert_near(dot(count, gradient, correction), -0.5, 1e-14);
    // At the least, trading any coordinate for the first at constant area gains nothing.
    for (int i = 1; i < count; i++)
      assert_near(correction[i] / inverse_mass[i] * gradient[0], correction[0] / inverse_mass[0] * gradient[i], 1e-14);
  }
}

static void infinite_masses_do_not_move(void **state) {
  (void)state;
  const double gradient[] = {2, -2}, inverse_mass[] = {0, 0.5};
  double correction[2], velocity[] = {1, -3};
  assert_int_equal(lam_correction(2, gradient, inverse_mass, 1, correction, NULL), LAM_OK);
  assert_near(correction[0], 0, 0);
  assert_near(correction[1], 0.5, 0);
  // A bat at 1 sends back a ball that came at 3 with 5.
  assert_int_equal(lam_bounce(2, gradient, inverse_mass, 1, velocity, NULL), LAM_OK);
  assert_near(velocity[0], 1, 0);
  assert_near(velocity[1], 5, 0);
}

static void gradients_of_any_size_work(void **state) {
  (void)state;
  static const double sizes[] = {1e-200, 1e200};
  for (int i = 0; i < 2; i++) {
    double correction[2];
    assert_int_equal(lam_correction(2, (double[]){sizes[i], -sizes[i]}, (double[]){1, 1}, sizes[i], correction, NULL),
                     LAM_OK);
    assert_near(correction[0], -0.5, 1e-15);
    assert_near(correction[1], 0.5, 1e-15);
  }
}

static void failures_write_nothing(void **state) {
  (void)state;
  const double ones[] = {1, 1}, zeros[] = {0, 0};
  double out[] = {7, 7};
  lam_error error;
  assert_int_equal(lam_correction(2, zeros, ones, 1, out, &error), LAM_ERROR_ZERO_GRADIENT);
  assert_int_equal(error.status, LAM_ERROR_ZERO_GRADIENT);
  assert_int_equal(lam_bounce(2, ones, zeros, 1, out, NULL), LAM_ERROR_ZERO_GRADIENT);
  assert_int_equal(lam_bounce(2, (double[]){1, 0}, (double[]){0, 1}, 1, out, NULL), LAM_ERROR_ZERO_GRADIENT);
  assert_int_equal(lam_correction(2, (double[]){1, NAN}, ones, 1, out, &error), LAM_ERROR_ARGUMENT);
  assert_string_equal(error.message, "gradient[1] is not finite");
  assert_int_equal(lam_correction(2, ones, (double[]){1, -1}, 1, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_correction(2, ones, ones, INFINITY, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_correction(2, (double[]){0, 1e-300}, ones, 1e300, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_correction(0, ones, ones, 1, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_correction(2, NULL, ones, 1, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_correction(2, ones, ones, 1, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_bounce(2, ones, ones, 1.5, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_bounce(2, ones, ones, NAN, out, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_bounce(2, ones, ones, 1, (double[]){NAN, 0}, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_bounce(2, ones, ones, 1, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_true(out[0] == 7 && out[1] == 7);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(collisions_conserve_momentum_and_energy),
      cmocka_unit_test(correction_has_the_least_action),
      cmocka_unit_test(infinite_masses_do_not_move),
      cmocka_unit_test(gradients_of_any_size_work),
      cmocka_unit_test(failures_write_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
