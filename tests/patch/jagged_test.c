// Rough outlines, hairline inlets and hair-thin parts behave like smooth ones.
#include "support/props.h"
#include "support/stage.h"

// An island about 1 across, rough at every scale.
static lam_shape *coastline(test_random *random) {
  enum { POINTS = 300 };
  lam_vec2 points[POINTS];
  double phase = random_between(random, 0, 6);
  for (int i = 0; i < POINTS; i++) {
    double angle = 2 * STAGE_PI * i / POINTS;
    double radius = 0.4 + 0.07 * lam_direction(3 * angle + phase).x + 0.03 * lam_direction(11 * angle - phase).y +
                    random_between(random, -0.025, 0.025);
    points[i] = (lam_vec2){radius * lam_direction(angle).x, radius * lam_direction(angle).y};
  }
  return prop_polygon(points, POINTS);
}

// Columns of pixels, as a traced sprite has.
static lam_shape *sprite(test_random *random) {
  enum { COLUMNS = 20 };
  const double pixel = 0.04;
  lam_vec2 points[4 * COLUMNS];
  for (int i = 0; i < COLUMNS; i++) {
    double low = -pixel * (4 + random_below(random, 5));
    double high = pixel * (4 + random_below(random, 5));
    for (int side = 0; side < 2; side++) {
      double x = pixel * (i + side - COLUMNS / 2.0);
      points[2 * i + side] = (lam_vec2){x, low};
      points[4 * COLUMNS - 1 - 2 * i - side] = (lam_vec2){x, high};
    }
  }
  return prop_polygon(points, 4 * COLUMNS);
}

// A bar 0.5 high, with its origin on its top, which is cut by slits 0.4 deep.
static lam_shape *slit_bar(double length, int slits, double slit) {
  lam_vec2 points[512] = {{length / 2, 0}, {length / 2, -0.5}, {-length / 2, -0.5}, {-length / 2, 0}};
  int count = 4;
  assert_true(count + 4 * slits <= STAGE_COUNT(points));
  for (int i = 0; i < slits; i++) {
    double x = length * ((i + 0.5) / slits - 0.5);
    for (int k = 0; k < 4; k++)
      points[count++] = (lam_vec2){x + (k < 2 ? -slit : slit) / 2, k % 3 ? -0.4 : 0};
  }
  return prop_polygon(points, count);
}

static void check_pile(lam_shape *(*make)(test_random *random), uint64_t seed) {
  enum { BODIES = 12 };
  test_random random = {seed};
  stage s = stage_on_earth();
  stage_name(&s, "seed %d", (int)seed);
  lam_body bodies[BODIES + 1];
  bodies[BODIES] = stage_fix(&s, prop_cup(3.6, 8, 0.5), 0, 0, 0);
  for (int i = 0; i < BODIES; i++) {
    int row = i / 3;
    double angle = random_between(&random, -3, 3);
    bodies[i] = stage_add(&s, make(&random), 1.15 * (i % 3 - 1), 0.7 + 1.2 * row, angle);
  }
  // A round body can rock between two close feet for some seconds.
  stage_run(&s, 12);
  double overlap = 0;
  for (int i = 0; i < BODIES; i++) {
    assert_at_least(&s, stage_bottom(&s, bodies[i]), -0.02);
    for (int k = i + 1; k <= BODIES; k++)
      overlap = fmax(overlap, stage_overlap(&s, bodies[i], bodies[k]));
  }
  assert_at_most(&s, overlap, 0.002);
  assert_at_most(&s, stage_sum(&s).top_speed, 1e-3);
  assert_at_most(&s, lam_world_stats(s.world).buried, 0);
  stage_close(&s);
}

static void coastlines_pile_up_and_rest(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= 3; seed++)
    check_pile(coastline, seed);
}

static void sprites_pile_up_and_rest(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed <= 3; seed++)
    check_pile(sprite, seed);
}

static void slide_on_slits(bool floor_has_slits, bool slider_has_slits) {
  const double slits[] = {1e-5, 5e-4, 2e-3};
  for (int i = 0; i < STAGE_COUNT(slits); i++) {
    stage s = stage_on_earth();
    stage_name(&s, "slits of %g, in floor %d, in slider %d", slits[i], floor_has_slits, slider_has_slits);
    s.def.material.friction = 0;
    stage_fix(&s, slit_bar(12, floor_has_slits ? 100 : 0, slits[i]), 0, 0, 0);
    lam_body slider = stage_add(&s, slit_bar(2, slider_has_slits ? 15 : 0, slits[i]), -4, 0, STAGE_PI);
    stage_throw(&s, slider, 3, 0, 0);
    stage_run(&s, 2.5);
    assert_within(&s, stage_velocity(&s, slider).x, 3, 0.003);
    assert_within(&s, stage_bottom(&s, slider), 0, 0.005);
    stage_close(&s);
  }
}

static void hairline_inlets_do_not_snag(void **state) {
  (void)state;
  slide_on_slits(true, false);
  slide_on_slits(false, true);
  slide_on_slits(true, true);
}

static void a_hair_thin_cup_holds_what_falls_in(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s", prop_name(kind));
    stage_fix(&s, prop_cup(3, 2, 2e-4), 0, 0, 0);
    lam_body body = stage_add(&s, prop_of_kind(kind, 1), 0.2, 4, 0.4);
    stage_run(&s, 3);
    assert_within(&s, stage_bottom(&s, body), 0, 0.005);
    stage_close(&s);
  }
}

// A block with a whisker of this width on each side.
static lam_shape *whiskered(double width) {
  lam_vec2 points[20];
  lam_vec2 side[] = {{0.25, -0.25}, {0.25, -width / 2}, {0.5, -width / 2}, {0.5, width / 2}, {0.25, width / 2}};
  for (int i = 0; i < 20; i++) {
    points[i] = side[i % 5];
    side[i % 5] = (lam_vec2){-points[i].y, points[i].x};
  }
  return prop_polygon(points, 20);
}

static void a_body_stands_on_its_whiskers(void **state) {
  (void)state;
  const double widths[] = {1e-4, 1e-3, 0.01};
  for (int i = 0; i < STAGE_COUNT(widths); i++) {
    stage s = stage_on_earth();
    stage_name(&s, "width %g", widths[i]);
    stage_floor(&s);
    lam_body body = stage_add(&s, whiskered(widths[i]), 0, 2, 0.6);
    stage_run(&s, 4);
    assert_within(&s, stage_bottom(&s, body), 0, 0.005);
    assert_at_most(&s, stage_speed(&s, body), 1e-3);
    stage_close(&s);
  }
}

// The shelf is far thinner than the skin, which the star's tips therefore go right through.
static void a_star_rests_its_weight_on_a_whisker(void **state) {
  (void)state;
  const lam_vec2 shelf[] = {{-3, -1}, {-1, -1}, {-1, -1e-4}, {2, -1e-4}, {2, 0}, {-1, 0}, {-1, 1}, {-3, 1}};
  for (int trial = 0; trial < 4; trial++) {
    stage s = stage_on_earth();
    stage_name(&s, "trial %d", trial);
    stage_fix(&s, prop_polygon(shelf, STAGE_COUNT(shelf)), 0, 0, 0);
    lam_body star = stage_add(&s, prop_star(5, 0.2, 0.5), 0.5, 0.7, 0.3 * trial);
    stage_run(&s, 3);
    lam_touch touches[8];
    double impulse = 0;
    for (int i = 0, count = lam_body_contacts(s.world, star, touches, 8); i < count && i < 8; i++)
      impulse += touches[i].impulse;
    assert_within(&s, impulse / (10 * lam_body_mass(s.world, star).mass * STAGE_DT), 1, 0.02);
    assert_within(&s, stage_bottom(&s, star), 0, 0.005);
    stage_close(&s);
  }
}

// With no friction, a level floor can only push upward.
static void a_rough_body_lands_without_a_sideways_kick(void **state) {
  (void)state;
  test_random random = {8};
  for (int trial = 0; trial < test_trials(100); trial++) {
    stage s = stage_on_earth();
    stage_name(&s, "trial %d", trial);
    s.def.material.friction = 0;
    for (int i = -8; trial % 2 && i < 8; i++)
      stage_fix(&s, prop_box(0.5, 2), 0.5 * i, -1, 0);
    if (trial % 2 == 0)
      stage_floor(&s);
    lam_shape *shape = trial % 3 ? coastline(&random) : prop_star(5, 0.3, 0.7);
    lam_body body = stage_throw(&s, stage_add(&s, shape, 0, 1.5, trial), 1, -random_between(&random, 2, 20), 0);
    stage_run(&s, 0.7);
    assert_within(&s, stage_velocity(&s, body).x, 1, 0.02);
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(coastlines_pile_up_and_rest),
      cmocka_unit_test(sprites_pile_up_and_rest),
      cmocka_unit_test(hairline_inlets_do_not_snag),
      cmocka_unit_test(a_hair_thin_cup_holds_what_falls_in),
      cmocka_unit_test(a_star_rests_its_weight_on_a_whisker),
      cmocka_unit_test(a_body_stands_on_its_whiskers),
      cmocka_unit_test(a_rough_body_lands_without_a_sideways_kick),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
