// An outline that stands for a curve acts as that curve, and a hexagon as a hexagon.
#include "support/props.h"
#include "support/stage.h"

enum { FINE = 512 };

static int draw_ellipse(lam_vec2 *points, double width, double height, int sides) {
  for (int i = 0; i < sides; i++)
    points[i] = (lam_vec2){width * cos(2 * STAGE_PI * i / sides), height * sin(2 * STAGE_PI * i / sides)};
  return sides;
}

// With no sides, an exact circle.
static lam_shape *make_ball(double radius, int sides) {
  lam_vec2 points[FINE];
  return sides ? prop_polygon(points, draw_ellipse(points, radius, radius, sides)) : prop_disc(radius);
}

// A block with an elliptical hole.
static lam_shape *make_loop(double width, double height, int sides) {
  lam_vec2 points[FINE + 4] = {[0] = {-9, -9}, {9, -9}, {9, 9}, {-9, 9}};
  int sizes[2] = {4, draw_ellipse(points + 4, width, height, sides)};
  lam_shape *shape;
  assert_int_equal(lam_shape_from_rings(&(lam_rings){.points = points, .sizes = sizes, .count = 2}, &shape, NULL),
                   LAM_OK);
  return shape;
}

// Runs for a time, and returns the highest that a body's centre gets.
static double highest_of(stage *s, lam_body body, double seconds, int rate) {
  double highest = -INFINITY;
  for (int i = 0; i < seconds * rate; i++) {
    assert_int_equal(lam_world_step(s->world, 1.0 / rate), LAM_OK);
    highest = fmax(highest, stage_centre(s, body).y);
  }
  return highest;
}

static void a_drawn_wheel_rolls_without_hopping(void **state) {
  (void)state;
  test_random random = {1};
  for (int i = 0; i < test_trials(12); i++) {
    int sides = 32 << i % 5, rate = i % 3 ? 60 : 30;
    double speed = random_between(&random, 3, 40);
    stage s = stage_on_earth();
    stage_name(&s, "%d sides at %g m/s and %d Hz, tiled %d", sides, speed, rate, i % 2);
    for (int tile = -1; i % 2 && tile < 45; tile++)
      stage_fix(&s, prop_box(1, 1), tile, -0.5, 0);
    if (i % 2 == 0)
      stage_floor(&s);
    lam_body wheel = stage_throw(&s, stage_add(&s, make_ball(0.5, sides), 0, 0.5, 0), speed, 0, -2 * speed);
    assert_at_most(&s, highest_of(&s, wheel, 1, rate), 0.502);
    assert_within(&s, stage_velocity(&s, wheel).x, speed, 0.005 * speed);
    stage_close(&s);
  }
}

static void a_hexagon_stands_on_a_slope_and_tumbles_to_a_stop(void **state) {
  (void)state;
  stage s = stage_on_earth();
  s.frame.angle = 0.3;
  stage_floor(&s);
  lam_body nut = stage_add(&s, make_ball(0.5, 6), 0, 0.4331, 0);
  stage_run(&s, 2);
  assert_within(&s, stage_centre(&s, nut).x, 0, 0.005);
  stage_throw(&s, nut, 3, 0, -6);
  stage_run(&s, 0.5);
  assert_at_most(&s, stage_velocity(&s, nut).x, 1.2);
  stage_close(&s);
}

static void a_ball_keeps_its_speed_round_a_loop(void **state) {
  (void)state;
  const struct {
    double width, height;
    int sides;
  } loops[] = {{2, 2, FINE}, {4, 4, 128}, {6, 3, FINE}};
  for (int i = 0; i < 8 * STAGE_COUNT(loops); i++) {
    int loop = i / 8, rate = i & 1 ? 60 : 30, sides = i & 2 ? 128 : 0;
    double speed = i & 4 ? 35 : 8;
    stage s = stage_in_space();
    stage_name(&s, "loop %d, %d sides, %g m/s, %d Hz", loop, sides, speed, rate);
    s.def.material.friction = 0;
    stage_fix(&s, make_loop(loops[loop].width, loops[loop].height, loops[loop].sides), 0, 0, 0);
    lam_body ball =
        stage_throw(&s, stage_add(&s, make_ball(0.25, sides), 0, 0.2505 - loops[loop].height, 0), speed, 0, 0);
    double lap = STAGE_PI * (loops[loop].width + loops[loop].height) / speed;
    assert_at_least(&s, highest_of(&s, ball, lap, rate), loops[loop].height - 0.5);
    assert_within(&s, stage_speed(&s, ball), speed, 0.01 * speed);
    stage_close(&s);
  }
}

// Two quarter circles of radius 3, with a flat between them at y = 0.
static lam_shape *make_half_pipe(double flat) {
  enum { QUARTER = 128 };
  lam_vec2 points[2 * QUARTER + 6] = {[0] = {6, 3}, {6, -1}, {-6, -1}, {-6, 3}};
  for (int i = 0; i <= 2 * QUARTER + 1; i++) {
    bool right = i > QUARTER;
    double angle = STAGE_PI * (1 + (i - right) / (2.0 * QUARTER));
    points[4 + i] = (lam_vec2){3 * cos(angle) + (right ? flat : -flat) / 2, 3 + 3 * sin(angle)};
  }
  return prop_polygon(points, STAGE_COUNT(points));
}

static void a_half_pipe_gives_back_the_same_height(void **state) {
  (void)state;
  for (int i = 0; i < 8; i++) {
    stage s = stage_on_earth();
    stage_name(&s, "variant %d", i);
    double rolls = i & 1;
    s.def.material.friction = rolls;
    stage_fix(&s, make_half_pipe(i & 2 ? 4 : 0), 0, 0, 0);
    lam_body ball = stage_throw(&s, stage_add(&s, make_ball(0.25, i & 4 ? 128 : 0), 0, 0.25, 0), 5, 0, -20 * rolls);
    double height = 0.25 + 1.25 * (1 + rolls / 2);
    assert_at_most(&s, highest_of(&s, ball, 25, 60), height + 0.005);
    assert_within(&s, highest_of(&s, ball, 5, 60), height, 0.005);
    stage_close(&s);
  }
}

static void a_crate_slides_round_a_half_pipe_on_its_corners(void **state) {
  (void)state;
  stage s = stage_on_earth();
  s.def.material.friction = 0;
  stage_fix(&s, make_half_pipe(0), 0, 0, 0);
  lam_body crate = stage_throw(&s, stage_add(&s, prop_box(0.5, 0.3), 0, 0.161, 0), 5, 0, 5 / 2.84);
  double first = highest_of(&s, crate, 4, 60);
  highest_of(&s, crate, 12, 60);
  assert_within(&s, highest_of(&s, crate, 4, 60), first, 0.02);
  stage_close(&s);
}

// The wheels are solved directly, since the load on their pins is far heavier.
static void a_cart_on_drawn_wheels_coasts_through_a_half_pipe(void **state) {
  (void)state;
  stage s = stage_on_earth();
  s.def.material.friction = 1;
  stage_fix(&s, make_half_pipe(4), 0, 0, 0);
  lam_body wheels[2];
  for (int k = 0; k < 2; k++)
    wheels[k] = stage_throw(&s, stage_add(&s, make_ball(0.25, 128), k - 0.5, 0.25, 0), 5, 0, -20);
  s.def.material.density = 500;
  lam_body cart = stage_throw(&s, stage_add(&s, prop_box(1, 0.1), 0, 0.3, 0), 5, 0, 0);
  for (int k = 0; k < 2; k++) {
    lam_joint_def pin = lam_joint_defaults(LAM_REVOLUTE);
    pin.bodies[0] = cart;
    pin.bodies[1] = wheels[k];
    pin.anchor = (lam_vec2){k - 0.5, 0.25};
    lam_joint_create(s.world, &pin);
  }
  double first = highest_of(&s, cart, 5, 60);
  highest_of(&s, cart, 10, 60);
  assert_within(&s, first, 1.55, 0.03);
  assert_within(&s, highest_of(&s, cart, 5, 60), first, 0.04);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_drawn_wheel_rolls_without_hopping),
      cmocka_unit_test(a_hexagon_stands_on_a_slope_and_tumbles_to_a_stop),
      cmocka_unit_test(a_ball_keeps_its_speed_round_a_loop),
      cmocka_unit_test(a_half_pipe_gives_back_the_same_height),
      cmocka_unit_test(a_crate_slides_round_a_half_pipe_on_its_corners),
      cmocka_unit_test(a_cart_on_drawn_wheels_coasts_through_a_half_pipe),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
