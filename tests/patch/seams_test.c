// Flush bodies act as one surface, at any angle, for what slides, rolls or lands on them.
#include "support/props.h"
#include "support/stage.h"

static const double angles[] = {0, 0.2, STAGE_PI / 4, -1.1, STAGE_PI / 2, 2.9};

// A stage whose frame and gravity are both turned, so that its floor is level in that frame.
static stage turned(double angle) {
  stage s = stage_on_earth();
  s.frame.angle = angle;
  lam_world_set_gravity(s.world, lam_pose_to_world(s.frame, (lam_vec2){0, -10}));
  return s;
}

// Tiles from x = -3 to `end`, with a seam at x = 0.
static void lay_tiles(stage *s, double width, double end) {
  for (int i = (int)floor(-3 / width); i * width < end; i++)
    stage_fix(s, prop_box(width, 0.5), (i + 0.5) * width, -0.25, 0);
}

// Checks that a body neither slows nor hops for three seconds, and closes the stage.
static void check_glide(stage *s, lam_body body) {
  double speed = stage_velocity(s, body).x;
  double hop = 0;
  stage_run(s, 0.5);
  for (int i = 0; i < 150; i++) {
    stage_step(s);
    hop = fmax(hop, fabs(stage_velocity(s, body).y));
  }
  assert_within(s, stage_velocity(s, body).x / speed, 1, 0.001);
  assert_at_most(s, hop, 0.01);
  stage_close(s);
}

static void cross_tiles(int kind, double width, double speed) {
  for (int i = 0; i < STAGE_COUNT(angles); i++) {
    stage s = turned(angles[i]);
    stage_name(&s, "%s at %g on tiles of %g, turned %g", prop_name(kind), speed, width, angles[i]);
    bool rolls = kind == PROP_DISC;
    s.def.material.friction = rolls ? 0.6 : 0;
    lay_tiles(&s, width, 3 * speed + 2);
    s.def.material.density = 20;
    lam_shape *shape = prop_of_kind(kind, 1);
    double height = -lam_shape_bounds(shape, (lam_pose){0}).lower.y;
    check_glide(&s, stage_throw(&s, stage_add(&s, shape, -0.6, height, 0), speed, 0, rolls ? -speed / height : 0));
  }
}

static void a_crate_slides_over_tiles(void **state) {
  (void)state;
  cross_tiles(PROP_CRATE, 0.5, 5);
  cross_tiles(PROP_CRATE, 2, 0.6);
  cross_tiles(PROP_CRATE, 0.1, 2);
}

// Their skins are cut square at the sharp corners. The triangles meet only at points.
static void bodies_slide_over_slanted_and_pointed_tiles(void **state) {
  (void)state;
  test_random random = {3};
  for (int trial = 0; trial < test_trials(120); trial++) {
    double width = random_between(&random, 0.4, 1.6), speed = random_between(&random, 1, 10);
    double slant = random_between(&random, -1, 1) * width, height = trial % 4 < 2 ? 1 : 0.1;
    stage s = turned(angles[trial % STAGE_COUNT(angles)]);
    stage_name(&s, "trial %d", trial);
    s.def.material.friction = 0;
    const lam_vec2 slanted[] = {{0, 0}, {slant, -1}, {slant + width, -1}, {width, 0}};
    const lam_vec2 pointed[] = {{0, 0}, {width / 2, -0.3}, {width, 0}};
    for (int i = -4; i * width < 3 * speed + 2; i++)
      stage_fix(&s, trial % 2 ? prop_polygon(slanted, 4) : prop_polygon(pointed, 3), i * width, 0, 0);
    check_glide(&s, stage_throw(&s, stage_add(&s, prop_box(2 - height, height), 0, height / 2, 0), speed, 0, 0));
  }
}

static void concave_and_thin_bodies_slide_over_tiles(void **state) {
  (void)state;
  cross_tiles(PROP_ELL, 0.5, 5);
  cross_tiles(PROP_ROD, 0.5, 5);
}

static void a_ball_rolls_over_tiles(void **state) {
  (void)state;
  cross_tiles(PROP_DISC, 0.5, 5);
  cross_tiles(PROP_DISC, 2, 0.6);
  cross_tiles(PROP_DISC, 1, 20);
  cross_tiles(PROP_DISC, 0.1, 2);
}

static void a_crate_slides_over_the_parts_of_one_body(void **state) {
  (void)state;
  for (int i = 0; i < STAGE_COUNT(angles); i++) {
    stage s = turned(angles[i]);
    stage_name(&s, "turned %g", angles[i]);
    s.def.material.friction = 0;
    lam_body ground = stage_fix(&s, NULL, 0, -0.25, 0);
    for (int k = -2; k < 30; k++)
      stage_attach(&s, ground, prop_box(0.5, 0.5), 0.5 * k, 0);
    check_glide(&s, stage_throw(&s, stage_add(&s, prop_box(1, 1), 0, 0.5, 0), 4, 0, 0));
  }
}

// Drops a body near x = 0, on tiles of this width, and returns its velocity after the landing.
static lam_vec2 land(stage *s, int kind, double width, double offset) {
  lay_tiles(s, width, 3);
  lam_body body = stage_add(s, prop_of_kind(kind, 1), offset, 2.5, 0);
  stage_run(s, 0.9);
  assert_within(s, stage_spin(s, body), 0, 0.02);
  return stage_velocity(s, body);
}

static void land_on_seams(int kind, double restitution) {
  const double offsets[] = {0, 0.004, -0.04, 0.3};
  for (int i = 0; i < STAGE_COUNT(angles); i += 2)
    for (int k = 0; k < STAGE_COUNT(offsets); k++) {
      stage s = turned(angles[i]);
      stage_name(&s, "%s, restitution %g, %g off, turned %g", prop_name(kind), restitution, offsets[k], angles[i]);
      s.def.material.restitution = restitution;
      double impact = sqrt(20 * (kind == PROP_DISC ? 2 : 2.15));
      double rising = restitution > 0 ? restitution * impact - (9 - impact) : 0;
      lam_vec2 velocity = land(&s, kind, 1, offsets[k]);
      assert_within(&s, velocity.x, 0, 0.01);
      assert_within(&s, velocity.y, rising, 0.1);
      stage_close(&s);
    }
}

static void a_ball_lands_on_a_seam_as_on_a_slab(void **state) {
  (void)state;
  land_on_seams(PROP_DISC, 0);
  land_on_seams(PROP_DISC, 0.8);
}

static void a_crate_lands_on_a_seam_as_on_a_slab(void **state) {
  (void)state;
  land_on_seams(PROP_CRATE, 0);
  land_on_seams(PROP_CRATE, 0.8);
}

static void a_crate_slides_over_flush_loose_ones(void **state) {
  (void)state;
  const double densities[] = {0.2, 1, 5};
  for (int i = 0; i < 2 * STAGE_COUNT(densities); i++) {
    stage s = turned(angles[i % 2]);
    stage_name(&s, "density %g, turned %g", densities[i / 2], angles[i % 2]);
    stage_floor(&s);
    for (int k = -1; k < 14; k++)
      stage_add(&s, prop_box(1, 1), k, 0.5, 0);
    s.def.material = (lam_material){.density = densities[i / 2]};
    check_glide(&s, stage_throw(&s, stage_add(&s, prop_box(1, 1), 0, 1.5, 0), 4, 0, 0));
  }
}

static void a_point_slides_over_tiles(void **state) {
  (void)state;
  for (int i = 0; i < STAGE_COUNT(angles); i++) {
    stage s = turned(angles[i]);
    stage_name(&s, "turned %g", angles[i]);
    s.def.material.friction = 0;
    lay_tiles(&s, 0.5, 6);
    s.def.lock_rotation = true;
    check_glide(&s, stage_throw(&s, stage_add(&s, prop_box(1, 1), -0.3, sqrt(0.5), STAGE_PI / 4), 1.3, 0, 0));
  }
}

static void a_tip_does_not_wedge_into_a_seam(void **state) {
  (void)state;
  for (int i = 0; i < STAGE_COUNT(angles); i++) {
    stage s = turned(angles[i]);
    stage_name(&s, "turned %g", angles[i]);
    s.def.material.friction = 0;
    lay_tiles(&s, 1, 3);
    s.def.lock_rotation = true;
    lam_body dart = stage_add(&s, prop_polygon((lam_vec2[]){{0, 0}, {0.1, 1}, {-0.1, 1}}, 3), 0, 2, 0);
    stage_run(&s, 1.5);
    assert_within(&s, stage_centre(&s, dart).y, 2.0 / 3, 0.005);
    check_glide(&s, stage_throw(&s, dart, 0.5, 0, 0));
  }
}

static void a_ball_that_lands_just_before_a_seam_does_not_sink(void **state) {
  (void)state;
  for (int i = 0; i < 400; i++) {
    stage s = stage_on_earth();
    stage_name(&s, "variant %d", i);
    stage_fix(&s, prop_box(1.2, 1.4), -0.6, -0.7, 0);
    stage_fix(&s, prop_box(1.1, 1.4), 0.55, -0.7, 0);
    // Unchecked, it would end the step this deep, and just past the seam.
    int row = i / 20;
    double depth = 0.25 + 0.008 * row, past = 0.004 * (i % 20);
    lam_body ball = stage_add(&s, prop_disc(1), past - 0.33, 1.05, 0);
    stage_throw(&s, ball, 0.33 / STAGE_DT, -(0.05 + depth) / STAGE_DT, 0);
    stage_step(&s);
    assert_at_least(&s, stage_centre(&s, ball).y, 0.97);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_crate_slides_over_tiles),
      cmocka_unit_test(concave_and_thin_bodies_slide_over_tiles),
      cmocka_unit_test(bodies_slide_over_slanted_and_pointed_tiles),
      cmocka_unit_test(a_ball_rolls_over_tiles),
      cmocka_unit_test(a_crate_slides_over_the_parts_of_one_body),
      cmocka_unit_test(a_ball_lands_on_a_seam_as_on_a_slab),
      cmocka_unit_test(a_crate_lands_on_a_seam_as_on_a_slab),
      cmocka_unit_test(a_crate_slides_over_flush_loose_ones),
      cmocka_unit_test(a_point_slides_over_tiles),
      cmocka_unit_test(a_tip_does_not_wedge_into_a_seam),
      cmocka_unit_test(a_ball_that_lands_just_before_a_seam_does_not_sink),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
