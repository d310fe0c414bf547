// Bodies that are created, teleported or reshaped into overlap ease apart, or stay calm if they cannot.
#include "support/props.h"
#include "support/stage.h"

// Returns the highest speed that any body had on the way.
static double run_watching_speed(stage *s, int steps) {
  double top = 0;
  for (int i = 0; i < steps; i++) {
    stage_step(s);
    top = fmax(top, stage_sum(s).top_speed);
  }
  return top;
}

// Checks that the second body leaves the first by a way no longer than `reach`, and closes the stage.
static void check_parting(stage *s, lam_body first, lam_body second, double reach) {
  assert_at_least(s, stage_overlap(s, first, second), 0.01);
  lam_vec2 start = stage_centre(s, second);
  double top_speed = run_watching_speed(s, 240);
  lam_vec2 end = stage_centre(s, second);
  assert_at_most(s, stage_overlap(s, first, second), 0.01);
  assert_at_most(s, top_speed, 5);
  assert_at_most(s, stage_sum(s).top_speed, 1);
  assert_at_most(s, hypot(end.x - start.x, end.y - start.y), reach);
  assert_at_most(s, lam_world_stats(s->world).buried, 0);
  stage_close(s);
}

static void a_body_born_inside_leaves_by_the_near_side(void **state) {
  (void)state;
  for (int type = LAM_DYNAMIC; type <= LAM_STATIC; type++)
    for (int kind = 0; kind < PROP_KINDS; kind++) {
      stage s = stage_in_space();
      stage_name(&s, "%s in type %d", prop_name(kind), type);
      lam_body block = stage_add(&s, prop_box(12, 8), 0, 0, 0);
      lam_body_set_type(s.world, block, type);
      check_parting(&s, block, stage_add(&s, prop_of_kind(kind, 1), 1, 2.5, 0.2), 2.5);
    }
}

static void a_body_leaves_the_middle_of_a_concave_island(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    lam_body island = stage_fix(&s, prop_star(7, 2.2, 4), 0, 0, 0);
    check_parting(&s, island, stage_add(&s, prop_of_kind(kind, 1.4), 0.3, 0.1, 0), 4.5);
  }
}

static void identical_bodies_part(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    lam_body first = stage_add(&s, prop_of_kind(kind, 1), 0, 0, 0);
    check_parting(&s, first, stage_add(&s, prop_of_kind(kind, 1), 0, 0, 0), 1.5);
  }
}

static void crossed_bars_part(void **state) {
  (void)state;
  const lam_pose poses[] = {{{0, 0}, STAGE_PI / 2}, {{0.4, 0.15}, STAGE_PI / 2}, {{0.1, 0}, 0.5}};
  for (int i = 0; i < STAGE_COUNT(poses); i++)
    for (int thin = 0; thin < 2; thin++) {
      stage s = stage_in_space();
      stage_name(&s, "pose %d, thin %d", i, thin);
      double width = thin ? 0.04 : 0.25;
      lam_body first = stage_add(&s, prop_box(3, width), 0, 0, 0);
      lam_pose at = poses[i];
      check_parting(&s, first, stage_add(&s, prop_box(3, width), at.position.x, at.position.y, at.angle), 3);
    }
}

static void tangled_bodies_part(void **state) {
  (void)state;
  for (int first = PROP_ELL; first <= PROP_FRAME; first++)
    for (int second = first; second <= PROP_FRAME; second++) {
      stage s = stage_in_space();
      stage_name(&s, "%s and %s", prop_name(first), prop_name(second));
      lam_body body = stage_add(&s, prop_of_kind(first, 1), 0, 0, 0);
      check_parting(&s, body, stage_add(&s, prop_of_kind(second, 1), 0.12, 0.05, 1), 1.5);
    }
}

static void a_teleport_into_overlap_is_undone_gently(void **state) {
  (void)state;
  for (int moved = 0; moved < 2; moved++)
    for (int kind = 0; kind < PROP_KINDS; kind++) {
      stage s = stage_in_space();
      stage_name(&s, "%s, %s moved", prop_name(kind), moved ? "body" : "block");
      lam_body block = stage_fix(&s, prop_box(6, 6), 0, 0, 0);
      lam_body body = stage_add(&s, prop_of_kind(kind, 1), -3.5, 0, 0);
      stage_run(&s, 1);
      // The near side is now the opposite one from where the two last touched.
      lam_body_set_pose(s.world, moved ? body : block, (lam_pose){{moved ? 2 : -5.5, 0}, 0});
      check_parting(&s, block, body, 2);
    }
}

static void a_teleport_crosses_a_wall(void **state) {
  (void)state;
  stage s = stage_in_space();
  stage_fix(&s, prop_box(0.1, 6), 0, 0, 0);
  lam_body crate = stage_add(&s, prop_box(1, 1), -0.55, 0, 0);
  stage_run(&s, 0.1);
  lam_body_set_pose(s.world, crate, (lam_pose){{0.56, 0}, 0});
  stage_run(&s, 1);
  assert_near(stage_centre(&s, crate).x, 0.56, 1e-3);
  stage_close(&s);
}

static void a_body_that_grows_into_the_floor_rises_out(void **state) {
  (void)state;
  for (int kind = 0; kind <= PROP_STAR; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s", prop_name(kind));
    lam_body ground = stage_floor(&s);
    lam_body body = stage_add(&s, prop_box(0.4, 0.04), 0, 0.02, 0);
    stage_run(&s, 1);
    lam_part part;
    lam_body_parts(s.world, body, &part, 1);
    lam_shape *larger = prop_of_kind(kind, 2);
    lam_part_set_shape(s.world, part, larger);
    lam_shape_release(larger);
    check_parting(&s, ground, body, 1.5);
  }
}

// An S, whose two hooks catch on others.
static lam_shape *serpent(void) {
  static const lam_vec2 half[] = {{0.4, -0.5},  {0.4, 0.07},  {-0.26, 0.07}, {-0.26, 0.36},
                                  {0.26, 0.36}, {0.26, 0.24}, {0.4, 0.24},   {0.4, 0.5}};
  lam_vec2 points[16];
  for (int i = 0; i < 8; i++) {
    points[i] = half[i];
    points[i + 8] = (lam_vec2){-half[i].x, -half[i].y};
  }
  return prop_polygon(points, 16);
}

// The kind after the last of the props is the serpent.
static void check_crowd(int first_kind, int kinds, double twist) {
  enum { CROWD = 100 };
  stage s = stage_in_space();
  stage_name(&s, "%d kinds from %d, twist %g", kinds, first_kind, twist);
  lam_body crowd[CROWD];
  for (int i = 0; i < CROWD; i++) {
    int kind = first_kind + i % kinds;
    crowd[i] = stage_add(&s, kind < PROP_KINDS ? prop_of_kind(kind, 1) : serpent(), 0, 0, twist * i);
  }
  double top_speed = run_watching_speed(&s, 300);
  double overlap = 0;
  double spread = 0;
  for (int i = 0; i < CROWD; i++) {
    spread = fmax(spread, hypot(stage_centre(&s, crowd[i]).x, stage_centre(&s, crowd[i]).y));
    for (int k = 0; k < i; k++)
      overlap = fmax(overlap, stage_overlap(&s, crowd[i], crowd[k]));
  }
  assert_at_most(&s, overlap, 0.01);
  assert_at_most(&s, top_speed, 2);
  // Packed tight, they would reach about 5.
  assert_at_most(&s, spread, 12);
  stage_close(&s);
}

static void a_hundred_bodies_at_one_point_spread_out(void **state) {
  (void)state;
  const int crowds[][3] = {
      {PROP_CRATE, 1, 0}, {PROP_DISC, 1, 0}, {PROP_CRATE, PROP_KINDS, 0}, {PROP_KINDS, 1, 0}, {PROP_KINDS, 1, 1}};
  for (int i = 0; i < STAGE_COUNT(crowds) && i < test_trials(4 * STAGE_COUNT(crowds)); i++)
    check_crowd(crowds[i][0], crowds[i][1], crowds[i][2]);
}

// Checks that the body is counted, and neither shakes nor keeps the world busy, and closes the stage.
static void check_calm(stage *s) {
  int counted = 0;
  int probes = 0;
  double top_speed = 0;
  for (int i = 0; i < 120; i++) {
    top_speed = fmax(top_speed, run_watching_speed(s, 1));
    lam_stats stats = lam_world_stats(s->world);
    counted += stats.buried == 1;
    probes += stats.probes;
  }
  assert_at_least(s, counted, 120);
  assert_at_most(s, top_speed, 1);
  assert_at_most(s, probes / 120.0, 200);
  stage_close(s);
}

static void a_body_leaves_a_fixed_one_whose_hollow_it_is_centred_in(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    lam_body hoop = stage_fix(&s, prop_hoop(0.25, 0.5, 32), 0, 0, 0);
    check_parting(&s, hoop, stage_add(&s, prop_of_kind(kind, 1), 0, 0, 0), 1.3);
  }
}

static void a_body_deep_in_bedrock_stays_calm_and_is_counted(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s", prop_name(kind));
    stage_fix(&s, prop_box(1e4, 1e4), 0, 0, 0);
    stage_add(&s, prop_of_kind(kind, 1), 3, 4, 0.3);
    check_calm(&s);
  }
}

static void a_body_in_a_wall_of_bricks_leaves_or_is_counted(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    for (int row = -3; row <= 3; row++)
      for (int column = -3; column <= 3; column++)
        stage_fix(&s, prop_box(1, 1), column, row, 0);
    lam_body body = stage_add(&s, prop_of_kind(kind, 1), 0.3, 1.2, 0.1);
    assert_at_most(&s, run_watching_speed(&s, 180), 5);
    lam_vec2 before = stage_centre(&s, body);
    stage_run(&s, 0.25);
    lam_vec2 at = stage_centre(&s, body);
    assert_at_most(&s, hypot(at.x - before.x, at.y - before.y), 0.05);
    assert_within(&s, lam_world_stats(s.world).buried, fmax(fabs(at.x), fabs(at.y)) < 3.5, 0);
    stage_close(&s);
  }
}

static void a_body_too_large_for_its_cell_stays_calm_and_is_counted(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_on_earth();
    stage_name(&s, "%s", prop_name(kind));
    stage_fix(&s, prop_room(0.4, 0.4, 5000), 0, 0, 0);
    stage_add(&s, prop_of_kind(kind, 1), 0.02, 0, 0.1);
    check_calm(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_body_born_inside_leaves_by_the_near_side),
      cmocka_unit_test(a_body_leaves_the_middle_of_a_concave_island),
      cmocka_unit_test(identical_bodies_part),
      cmocka_unit_test(crossed_bars_part),
      cmocka_unit_test(tangled_bodies_part),
      cmocka_unit_test(a_teleport_into_overlap_is_undone_gently),
      cmocka_unit_test(a_teleport_crosses_a_wall),
      cmocka_unit_test(a_body_that_grows_into_the_floor_rises_out),
      cmocka_unit_test(a_hundred_bodies_at_one_point_spread_out),
      cmocka_unit_test(a_body_leaves_a_fixed_one_whose_hollow_it_is_centred_in),
      cmocka_unit_test(a_body_deep_in_bedrock_stays_calm_and_is_counted),
      cmocka_unit_test(a_body_in_a_wall_of_bricks_leaves_or_is_counted),
      cmocka_unit_test(a_body_too_large_for_its_cell_stays_calm_and_is_counted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
