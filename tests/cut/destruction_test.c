// Anchors, joints, reports, cuts of whole worlds, shattering and tiling.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

static double mass_of(stage *s, lam_body body) { return lam_body_mass(s->world, body).mass; }

static void dig(stage *s, lam_body body, lam_shape *shape, double x, double y) {
  assert_int_equal(body.generation ? lam_body_subtract(s->world, body, shape, (lam_pose){{x, y}, 0}, NULL)
                                   : lam_world_subtract(s->world, shape, (lam_pose){{x, y}, 0}, NULL, NULL),
                   LAM_OK);
  lam_shape_release(shape);
}

static lam_joint pin(stage *s, lam_body first, lam_body second, double x, double y) {
  lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
  def.bodies[0] = first, def.bodies[1] = second, def.anchor = vec(x, y);
  return lam_joint_create(s->world, &def);
}

// A floor of area 10 and a cap of 100 on a stalk, with so many points that it can be tiled.
static void the_anchored_floor_stays_and_the_larger_overhang_falls(void **state) {
  (void)state;
  for (int variant = 0; variant < 4; variant++) {
    stage s = stage_on_earth();
    stage_name(&s, "variant %d", variant);
    lam_vec2 points[1011] = {{-5, 13}, {-5, 3}, {-0.5, 3}, {-0.5, 0}, {-5, 0}, {-5, -1},
                             {5, -1},  {5, 0},  {0.5, 0},  {0.5, 3},  {5, 3}};
    for (int i = 0; i < 1000; i++)
      points[11 + i] = vec(5 - 0.01 * i, 13 + 1e-4 * (i % 2));
    lam_body rock = stage_fix(&s, prop_polygon(points, 1011), 20, 0, 0);
    const lam_bounds anchors[] = {{{-5, -1}, {5, -0.9}}, {{4, 12}, {4, 12}}};
    assert_int_equal(lam_body_set_anchors(s.world, rock, anchors, 1 + variant / 2), LAM_OK);
    assert_int_equal(lam_body_anchors(s.world, rock, NULL, 0), 1 + variant / 2);
    if (variant % 2)
      lam_body_tile(s.world, rock);
    dig(&s, rock, prop_box(2, 1), 20, 1.5);
    assert_within(&s, mass_of(&s, rock), variant / 2 ? 112 : 11, 0.01);
    assert_int_equal(lam_world_cut_report(s.world).piece_count, variant < 2);
    stage_close(&s);
  }
}

static void a_bridge_that_is_sliced_through_falls(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body planks[11] = {0};
  for (int i = 1; i <= 10; i++) {
    planks[i] = stage_add(&s, prop_box(0.9, 0.2), i - 0.5, 0, 0);
    pin(&s, planks[i - 1], planks[i], i - 1, 0);
  }
  lam_joint last = pin(&s, planks[0], planks[10], 10, 0);
  stage_run(&s, 1);
  assert_int_equal(lam_world_slice(s.world, vec(4.7, -5), vec(4.7, 5), NULL, NULL), LAM_OK);
  lam_cut_report report = lam_world_cut_report(s.world);
  assert_true(report.piece_count == 1 && report.broken_count == 0 && lam_body_equal(report.pieces->parent, planks[5]));
  assert_int_equal(lam_body_joints(s.world, report.pieces->body, NULL, 0), 1);
  assert_int_equal(lam_body_joints(s.world, planks[5], NULL, 0), 1);
  stage_run(&s, 1.2);
  assert_at_most(&s, stage_centre(&s, planks[5]).y, -3);
  assert_at_most(&s, stage_centre(&s, planks[6]).y, -3);
  assert_within(&s, lam_joint_read(s.world, last).anchors[1].x, 10, 1e-3);
  stage_close(&s);
}

static void a_gear_falls_once_its_hub_is_dug_out(void **state) {
  (void)state;
  for (int bored = 0; bored < 2; bored++) {
    stage s = stage_on_earth();
    lam_body gear = stage_add(&s, prop_gear(16, 1, 0.2 * bored), 3, 4, 1);
    lam_joint axle = pin(&s, (lam_body){0}, gear, 3, 4);
    dig(&s, gear, prop_box(2, 0.1), 4.1, 4);
    assert_true(lam_joint_exists(s.world, axle));
    dig(&s, gear, prop_disc(0.4), 3, 4);
    lam_cut_report report = lam_world_cut_report(s.world);
    assert_true(report.broken_count == 1 && lam_joint_equal(report.broken->joint, axle));
    stage_run(&s, 1);
    assert_within(&s, stage_velocity(&s, gear).y, -10, 1e-9);
    stage_close(&s);
  }
}

enum { MOST_PARTS = 2000 };

// The areas that a painter would hold, who draws only what the reports name.
static void redraw(stage *s, double drawn[MOST_PARTS]) {
  lam_cut_report report = lam_world_cut_report(s->world);
  for (int i = 0; i < report.removed_count; i++) {
    assert_false(lam_part_exists(s->world, report.removed[i]));
    drawn[report.removed[i].index] = 0;
  }
  for (int i = 0; i < report.changed_count; i++)
    drawn[report.changed[i].index] = lam_shape_area(lam_part_shape(s->world, report.changed[i]));
  lam_body bodies[MOST_PARTS];
  double difference = 0;
  for (int i = lam_world_bodies(s->world, bodies, MOST_PARTS); i-- > 0;)
    difference += mass_of(s, bodies[i]);
  for (int i = 0; i < MOST_PARTS; i++)
    difference -= drawn[i];
  assert_within(s, difference, 0, 1e-9);
}

static lam_body add_ripples(stage *s, double height, double angle) {
  static lam_vec2 points[2003] = {[2001] = {500, -30}, {0, -30}};
  for (int i = 0; i <= 2000; i++)
    points[i] = vec(i * 0.25, height * sin(i * 1.825));
  lam_shape *flat = prop_polygon(points, 2003), *turned;
  lam_shape_transform(flat, (lam_affine){lam_direction(angle), vec_left(lam_direction(angle)), {0, 0}}, &turned, NULL);
  lam_shape_release(flat);
  return stage_fix(s, turned, 0, 0, -angle);
}

static void reports_keep_a_picture_up_to_date(void **state) {
  (void)state;
  stage s = stage_on_earth();
  static double drawn[MOST_PARTS];
  lam_body ground = add_ripples(&s, 0.1, 0);
  lam_body_tile(s.world, ground);
  redraw(&s, drawn);
  dig(&s, ground, prop_disc(1), 100, 0);
  assert_in_range(lam_world_cut_report(s.world).changed_count, 1, 2);
  redraw(&s, drawn);
  test_random random = {2};
  for (int i = 0; i < 60; i++) {
    lam_vec2 at = {random_between(&random, 20, 40), random_between(&random, -4, 0)};
    lam_shape *disc = prop_disc(1);
    if (i % 4 == 0)
      lam_body_add(s.world, ground, disc, (lam_pose){at, 0});
    else if (i % 4 == 1)
      lam_body_shatter(s.world, ground, &(lam_shatter){at, 2, 6, (uint32_t)i}, NULL);
    else
      lam_world_subtract(s.world, disc, (lam_pose){at, 0}, NULL, &(lam_cut){.release = true, .least_area = 0.05});
    lam_shape_release(disc);
    redraw(&s, drawn);
    stage_step(&s);
  }
  stage_close(&s);
}

static void a_blast_cuts_every_body_that_its_filter_finds(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_body left = stage_add(&s, prop_box(2, 2), -1, 0, 0), right = stage_fix(&s, prop_box(2, 2), 1, 0, 0);
  s.def.filter.category = 2;
  stage_attach(&s, right, prop_box(4, 1), -1, 1.5);
  lam_part parts[2];
  lam_body_parts(s.world, right, parts, 2);
  lam_part_set_filter(s.world, parts[1], s.def.filter);
  lam_query_filter soft = lam_query_filter_defaults();
  soft.filter.mask = 1;
  lam_shape *tool = prop_box(2, 2);
  lam_cut cut = lam_cut_defaults();
  assert_int_equal(lam_world_subtract(s.world, tool, (lam_pose){{0, 1}, 0}, &soft, &cut), LAM_OK);
  assert_within(&s, cut.area, 2, 1e-12);
  assert_within(&s, mass_of(&s, left), 3, 1e-12);
  assert_within(&s, mass_of(&s, right), 7, 1e-12);
  assert_int_equal(lam_world_subtract(s.world, tool, (lam_pose){{NAN, 1}, 0}, NULL, NULL), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_world_subtract(s.world, tool, (lam_pose){{50, 1}, 0}, NULL, &cut), LAM_OK);
  assert_true(cut.area == 0 && lam_world_cut_report(s.world).changed_count == 0);
  lam_world_subtract(s.world, tool, (lam_pose){{-1, 0}, 0}, NULL, NULL);
  lam_cut_report report = lam_world_cut_report(s.world);
  assert_true(report.emptied_count == 1 && lam_body_equal(report.emptied[0], left));
  lam_shape_release(tool);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

static void a_blast_that_runs_out_of_memory_cuts_no_body(void **state) {
  (void)state;
  test_memory memory = {0};
  lam_world_def def = lam_world_defaults();
  def.allocator = test_allocator(&memory);
  stage s = stage_open(&def);
  lam_body bars[3];
  for (int i = 0; i < 3; i++)
    pin(&s, (lam_body){0}, bars[i] = stage_add(&s, prop_box(4, 0.5), 0, i, 0), 1 - i, i);
  uint64_t hash = lam_world_hash(s.world);
  lam_shape *tool = prop_box(0.5, 9);
  lam_status status = LAM_ERROR_MEMORY;
  for (int allowed = 1; status == LAM_ERROR_MEMORY; allowed++) {
    assert_true(lam_world_hash(s.world) == hash && lam_world_joints(s.world, NULL, 0) == 3);
    memory.fail_from = memory.allocations + allowed;
    status = lam_world_subtract(s.world, tool, (lam_pose){{0.1, 0}, 0}, NULL, NULL);
  }
  assert_true(lam_world_bodies(s.world, NULL, 0) == 6 && lam_world_joints(s.world, NULL, 0) == 2);
  lam_shape_release(tool);
  lam_world_clear_error(s.world);
  stage_close(&s);
  assert_int_equal(memory.live, 0);
}

static void shards_keep_mass_and_momenta_and_lie_still(void **state) {
  (void)state;
  for (int trial = 0; trial < test_trials(4 * PROP_KINDS); trial++) {
    stage s = stage_in_space();
    stage_name(&s, "trial %d", trial);
    lam_body body = stage_throw(&s, stage_add(&s, prop_of_kind(trial % PROP_KINDS, 2), 7, 3, trial), 1, -2, 0);
    stage_totals before = stage_sum(&s);
    lam_cut cut = lam_cut_defaults();
    int pieces = 5 + 3 * (trial % 28);
    assert_int_equal(lam_body_shatter(s.world, body, &(lam_shatter){{7.3, 3.1}, 0, pieces, (uint32_t)trial}, &cut),
                     LAM_OK);
    assert_between(&s, cut.count + 1, pieces, 2 * pieces);
    stage_run(&s, 0.5);
    stage_totals after = stage_sum(&s);
    assert_within(&s, after.momentum.y / before.momentum.y, 1, 1e-4);
    assert_within(&s, after.angular_momentum / before.angular_momentum, 1, 1e-4);
    assert_within(&s, after.energy / before.energy, 1, 1e-3);
    assert_int_equal(lam_body_shatter(s.world, body, &(lam_shatter){.pieces = LAM_MAX_SHARDS + 1}, NULL),
                     LAM_ERROR_ARGUMENT);
    lam_world_clear_error(s.world);
    stage_close(&s);
  }
}

// Whichever way the surface lies in the body's coordinates.
static void tiling_changes_no_roll(void **state) {
  (void)state;
  const double heights[] = {1e-4, 1e-3, 3e-3}, angles[] = {0, STAGE_PI / 2, 0.02, 0.7};
  for (int i = 0; i < 12; i++) {
    double rolled[2];
    int probes[2] = {0, 0};
    for (int tiled = 0; tiled < 2; tiled++) {
      stage s = stage_on_earth();
      stage_name(&s, "ripple %g at %g", heights[i % 3], angles[i / 3]);
      lam_body ground = add_ripples(&s, heights[i % 3], angles[i / 3]);
      if (tiled)
        lam_body_tile(s.world, ground);
      lam_body ball = stage_throw(&s, stage_add(&s, prop_disc(0.45), 10, 0.46, 0), 10, 0, -10 / 0.45);
      for (int step = 0; step < 600; step++)
        stage_step(&s), probes[tiled] += lam_world_stats(s.world).probes;
      rolled[tiled] = stage_centre(&s, ball).x - 10;
      if (tiled) {
        assert_within(&s, rolled[1] / rolled[0], 1, 0.03);
        assert_at_most(&s, probes[1], 3 * probes[0]);
      }
      stage_close(&s);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_anchored_floor_stays_and_the_larger_overhang_falls),
      cmocka_unit_test(a_bridge_that_is_sliced_through_falls),
      cmocka_unit_test(a_gear_falls_once_its_hub_is_dug_out),
      cmocka_unit_test(reports_keep_a_picture_up_to_date),
      cmocka_unit_test(a_blast_cuts_every_body_that_its_filter_finds),
      cmocka_unit_test(a_blast_that_runs_out_of_memory_cuts_no_body),
      cmocka_unit_test(shards_keep_mass_and_momenta_and_lie_still),
      cmocka_unit_test(tiling_changes_no_roll),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
