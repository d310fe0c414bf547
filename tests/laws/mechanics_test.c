// Bodies under gravity that rest, tip, slide and roll as mechanics says they should.
#include "support/props.h"
#include "support/stage.h"

static lam_vec2 tilt(stage *s, double degrees) {
  lam_vec2 gravity = {10 * sin(degrees * STAGE_PI / 180), -10 * cos(degrees * STAGE_PI / 180)};
  lam_world_set_gravity(s->world, gravity);
  return gravity;
}

static double acceleration_along(stage *s, lam_body body) {
  stage_run(s, 1);
  double before = stage_velocity(s, body).x;
  stage_run(s, 2);
  return (stage_velocity(s, body).x - before) / 2;
}

static void dropped_shapes_rest_on_the_surface(void **state) {
  (void)state;
  const int kinds[] = {PROP_CRATE, PROP_ELL, PROP_STAR, PROP_FRAME, PROP_ROD};
  for (int i = 0; i < STAGE_COUNT(kinds); i++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s", prop_name(kinds[i]));
    stage_floor(&s);
    lam_body body = stage_add(&s, prop_of_kind(kinds[i], 1.4), 0, 1.2, 0.07);
    stage_run(&s, 6);
    assert_at_most(&s, stage_speed(&s, body) + fabs(stage_spin(&s, body)), 1e-3);
    assert_within(&s, stage_bottom(&s, body), 0, 0.005);
    assert_false(lam_body_awake(s.world, body));
    stage_close(&s);
  }
}

static void check_stack(int count, double size, bool sleep) {
  lam_world_def def = lam_world_defaults();
  def.sleep = sleep;
  stage s = stage_open(&def);
  stage_name(&s, "%d crates of %g m, sleep %d", count, size, sleep);
  stage_floor(&s);
  lam_body top = {0};
  for (int i = 0; i < count; i++)
    top = stage_add(&s, prop_box(size, size), size * 0.01 * (i % 3 - 1), size * (i + 0.5), 0);
  double start = stage_centre(&s, top).x;
  double sway = 0;
  for (int i = 0; i < 1200; i++) {
    stage_step(&s);
    sway = fmax(sway, fabs(stage_centre(&s, top).x - start));
  }
  assert_at_most(&s, sway, 0.05 * size);
  assert_within(&s, stage_centre(&s, top).y, size * (count - 0.5), 0.1 * size);
  stage_close(&s);
}

static void a_stack_of_15_stands(void **state) {
  (void)state;
  check_stack(15, 1, true);
  check_stack(15, 1, false);
}

static void a_stack_of_25_stands(void **state) {
  (void)state;
  check_stack(25, 1, true);
  check_stack(25, 1, false);
}

static void a_stack_of_25_small_crates_does_not_buckle(void **state) {
  (void)state;
  check_stack(25, 0.5, false);
  check_stack(25, 0.3, false);
}

static void a_plank_tips_only_when_its_centre_is_past_the_edge(void **state) {
  (void)state;
  for (int side = -1; side <= 1; side += 2) {
    stage s = stage_on_earth();
    stage_fix(&s, prop_box(10, 2), -5, -1, 0);
    lam_body plank = stage_add(&s, prop_box(2.4, 0.16), 0.02 * side, 0.08, 0);
    stage_run(&s, 5);
    if (side < 0)
      assert_within(&s, stage_angle(&s, plank), 0, 0.02);
    else
      assert_at_most(&s, stage_centre(&s, plank).y, -1);
    stage_close(&s);
  }
}

// The two frictions have a geometric mean of 0.5, which holds up to 26.6 degrees.
static lam_body ell_on_a_rough_floor(stage *s) {
  s->def.material.friction = 1;
  stage_floor(s);
  s->def.material.friction = 0.25;
  return stage_add(s, prop_of_kind(PROP_ELL, 2), 0, 0.6, 0);
}

static void friction_holds_on_a_gentle_slope(void **state) {
  (void)state;
  lam_world_def def = lam_world_defaults();
  def.sleep = false;
  stage s = stage_open(&def);
  tilt(&s, 25);
  lam_body ell = ell_on_a_rough_floor(&s);
  stage_run(&s, 1);
  double start = stage_centre(&s, ell).x;
  stage_run(&s, 9);
  assert_within(&s, stage_centre(&s, ell).x, start, 0.001);
  stage_close(&s);
}

static void a_steep_slope_gives_coulombs_acceleration(void **state) {
  (void)state;
  for (int degrees = 30; degrees <= 50; degrees += 5) {
    stage s = stage_on_earth();
    stage_name(&s, "%d degrees", degrees);
    lam_vec2 gravity = tilt(&s, degrees);
    lam_body ell = ell_on_a_rough_floor(&s);
    assert_within(&s, acceleration_along(&s, ell) / (gravity.x + 0.5 * gravity.y), 1, 0.01);
    stage_close(&s);
  }
}

static void check_rolling(lam_shape *wheel, double radius, double tolerance) {
  stage s = stage_on_earth();
  double expected = tilt(&s, 10).x / (1 + lam_shape_inertia(wheel) / lam_shape_area(wheel) / (radius * radius));
  stage_floor(&s);
  lam_body body = stage_add(&s, wheel, 0, radius, 0);
  assert_within(&s, acceleration_along(&s, body) / expected, 1, tolerance);
  assert_within(&s, -stage_spin(&s, body) * radius / stage_velocity(&s, body).x, 1, 0.01);
  stage_close(&s);
}

static void wheels_roll_without_slipping(void **state) {
  (void)state;
  check_rolling(prop_disc(0.4), 0.4, 0.01);
  // A polygon loses a little at each corner.
  check_rolling(prop_hoop(0.5, 0.6, 300), 0.6, 0.1);
}

static void check_rocker(double swing) {
  enum { POINTS = 241 };
  lam_vec2 points[POINTS];
  for (int i = 0; i < POINTS; i++)
    points[i] = lam_direction(-STAGE_PI * i / (POINTS - 1));
  stage s = stage_on_earth();
  stage_floor(&s);
  stage_name(&s, "swing %g", swing);
  lam_body rocker = stage_add(&s, prop_polygon(points, POINTS), 0, 1, swing);
  int crossings = 0;
  int first = 0;
  int last = 0;
  double late_swing = 0;
  for (int i = 0; i < 600; i++) {
    double before = stage_angle(&s, rocker);
    stage_step(&s);
    if (before * stage_angle(&s, rocker) < 0) {
      first = crossings++ ? first : i;
      last = i;
    }
    late_swing = i < 450 ? 0 : fmax(late_swing, fabs(before));
  }
  // Per unit mass: the inertia about the point of contact, against the weight at `drop` below the circle's centre.
  double drop = 4 / (3 * STAGE_PI);
  double period = 2 * STAGE_PI * sqrt((1.5 - 2 * drop) / (10 * drop));
  assert_within(&s, 2 * STAGE_DT * (last - first) / (crossings - 1) / period, 1, 0.02);
  assert_within(&s, late_swing / swing, 1, 0.2);
  stage_close(&s);
}

static void a_half_disc_rocks_at_its_natural_period(void **state) {
  (void)state;
  check_rocker(0.08);
  check_rocker(0.15);
}

static void check_load(double ratio, double offset, double drop) {
  stage s = stage_on_earth();
  stage_name(&s, "%g:1, %g off centre, dropped %g", ratio, offset, drop);
  stage_floor(&s);
  stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  s.def.material.density = ratio;
  lam_body load = stage_add(&s, prop_box(1, 1), offset, 1.5 + drop, 0);
  stage_run(&s, 5);
  lam_vec2 centre = stage_centre(&s, load);
  assert_at_most(&s, hypot(centre.x - offset, centre.y - 1.5), 0.03);
  assert_at_most(&s, stage_speed(&s, load), 0.01);
  stage_close(&s);
}

static void a_crate_carries_100_times_its_mass(void **state) {
  (void)state;
  check_load(100, 0, 0);
  check_load(100, 0.1, 0);
  check_load(100, -0.3, 0);
}

static void a_crate_carries_1000_times_its_mass(void **state) {
  (void)state;
  check_load(1000, 0, 0);
  check_load(1000, 0.1, 0);
  check_load(1000, -0.3, 0);
}

// It loses only the speed that is across the ramp.
static void a_corner_slides_onto_a_ramp(void **state) {
  (void)state;
  for (int i = 0; i < 12; i++) {
    stage s = stage_on_earth();
    double slope = 0.4 + 0.25 * (i % 4), speed = 0.3 * (1 << (i - i % 4) / 2);
    stage_name(&s, "slope %g at %g", slope, speed);
    s.def.material.friction = 0, s.def.lock_rotation = true;
    lam_vec2 ground[] = {{-9, -1}, {9, -1}, {9, 9 * tan(slope)}, {0, 0}, {-9, 0}};
    stage_fix(&s, prop_polygon(ground, 5), 0, 0, 0);
    s.def.gravity_scale = speed * speed / 10;
    lam_body crate = stage_throw(&s, stage_add(&s, prop_box(1, 1), -0.6, 0.5, 0), speed, 0, 0);
    double highest = 0;
    for (int step = 0; step < 150 / speed; step++)
      stage_step(&s), highest = fmax(highest, stage_bottom(&s, crate));
    assert_within(&s, highest, cos(slope) * cos(slope) / 2, 0.02);
    stage_close(&s);
  }
}

static void a_capsule_stops_end_on_at_every_wall(void **state) {
  (void)state;
  for (int i = 0; i < 8; i++) {
    stage s = stage_in_space();
    stage_name(&s, "case %d", i);
    lam_vec2 way = {i % 2 ? 0 : 1 - (i & 2), i % 2 ? 1 - (i & 2) : 0};
    lam_shape *capsule;
    lam_shape_capsule(i % 2 ? 0.5 : 2, i % 2 ? 2 : 0.5, &capsule, NULL);
    stage_fix(&s, i < 4 ? prop_box(4, 4) : prop_box(i % 2 ? 1 : 4, i % 2 ? 4 : 1), 5 * way.x, 5 * way.y, 0);
    lam_body body = stage_throw(&s, stage_add(&s, capsule, 0, 0, 0), 4 * way.x, 4 * way.y, 0);
    stage_run(&s, 1);
    assert_within(&s, stage_centre(&s, body).x * way.x + stage_centre(&s, body).y * way.y, 2, 0.01);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(dropped_shapes_rest_on_the_surface),
      cmocka_unit_test(a_stack_of_15_stands),
      cmocka_unit_test(a_stack_of_25_stands),
      cmocka_unit_test(a_stack_of_25_small_crates_does_not_buckle),
      cmocka_unit_test(a_plank_tips_only_when_its_centre_is_past_the_edge),
      cmocka_unit_test(friction_holds_on_a_gentle_slope),
      cmocka_unit_test(a_steep_slope_gives_coulombs_acceleration),
      cmocka_unit_test(wheels_roll_without_slipping),
      cmocka_unit_test(a_half_disc_rocks_at_its_natural_period),
      cmocka_unit_test(a_crate_carries_100_times_its_mass),
      cmocka_unit_test(a_crate_carries_1000_times_its_mass),
      cmocka_unit_test(a_corner_slides_onto_a_ramp),
      cmocka_unit_test(a_capsule_stops_end_on_at_every_wall),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
