// Fast, thin and spinning bodies stay on their own side of whatever they hit.
#include "support/props.h"
#include "support/stage.h"

static const char *const type_names[] = {"dynamic", "kinematic", "static"};

// Shoots every kind of shape at a thin plate, and checks the side of it that each ends on.
static void shoot_at_plate(lam_body_type type, double size, double speed, double spin, double heading) {
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s of %g at %g, spin %g, heading %g, %s plate", prop_name(kind), size, speed, spin, heading,
               type_names[type]);
    lam_vec2 aim = lam_direction(heading);
    lam_body shot = stage_add(&s, prop_of_kind(kind, size), -7.3 * aim.x, -7.3 * aim.y, 0);
    stage_throw(&s, shot, speed * aim.x, speed * aim.y, spin);
    s.def.material.density = 20;
    lam_body plate = stage_add(&s, prop_box(0.04, 400), 0, 0, 0);
    lam_body_set_type(s.world, plate, type);
    if (type == LAM_KINEMATIC)
      stage_throw(&s, plate, -2, 0, 0);
    stage_run(&s, 0.4);
    assert_at_most(&s, lam_pose_to_local(lam_body_pose(s.world, plate), stage_centre(&s, shot)).x, 0);
    stage_close(&s);
  }
}

static void shoot_in_every_way(lam_body_type type) {
  shoot_at_plate(type, 0.1, 300, 20, 0);
  shoot_at_plate(type, 0.1, 50, 0, 0.3);
  shoot_at_plate(type, 1, 500, 0, 0);
  shoot_at_plate(type, 1, 500, 45, 0.5);
  shoot_at_plate(type, 1, 500, -200, -1.1);
}

static void a_static_plate_stops_every_shot(void **state) {
  (void)state;
  shoot_in_every_way(LAM_STATIC);
}

static void a_kinematic_plate_stops_every_shot(void **state) {
  (void)state;
  shoot_in_every_way(LAM_KINEMATIC);
}

static void a_loose_plate_stops_every_shot(void **state) {
  (void)state;
  shoot_in_every_way(LAM_DYNAMIC);
}

static void a_fast_bat_sweeps_up_a_resting_body(void **state) {
  (void)state;
  for (int type = LAM_DYNAMIC; type <= LAM_KINEMATIC; type++)
    for (int kind = 0; kind < PROP_KINDS; kind++) {
      stage s = stage_in_space();
      stage_name(&s, "%s, %s bat", prop_name(kind), type_names[type]);
      lam_body target = stage_add(&s, prop_of_kind(kind, 1), 0, 0, 0.3);
      stage_run(&s, 1);
      s.def.material.density = 100;
      lam_body bat = stage_throw(&s, stage_add(&s, prop_box(0.05, 60), -11, 0, 0), 500, 0, 0);
      lam_body_set_type(s.world, bat, type);
      stage_run(&s, 0.15);
      assert_at_least(&s, stage_centre(&s, target).x - stage_centre(&s, bat).x, 0);
      stage_close(&s);
    }
}

static void shots_that_meet_head_on_collide(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    lam_body left = stage_throw(&s, stage_add(&s, prop_of_kind(kind, 1), -13, 0, STAGE_PI / 2), 500, 0, 0);
    stage_throw(&s, stage_add(&s, prop_of_kind(kind, 1), 12, 0, -STAGE_PI / 2), -500, 0, 0);
    stage_run(&s, 0.1);
    assert_at_most(&s, stage_velocity(&s, left).x, 400);
    assert_within(&s, stage_sum(&s).momentum.x, 0, 1e-3);
    stage_close(&s);
  }
}

static void a_shot_that_just_misses_flies_on(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    stage_fix(&s, prop_box(1, 1), 0, -1.05, 0);
    lam_body shot = stage_throw(&s, stage_add(&s, prop_of_kind(kind, 1), -13, 0, 0), 500, 0, 10);
    stage_run(&s, 0.1);
    assert_within(&s, stage_centre(&s, shot).x, 37, 0.2);
    assert_within(&s, stage_velocity(&s, shot).x, 500, 1e-6);
    stage_close(&s);
  }
}

static void a_spinning_rod_does_not_pass_a_pin(void **state) {
  (void)state;
  for (int spin = 20; spin <= 320; spin *= 2) {
    stage s = stage_in_space();
    stage_name(&s, "spin %d", spin);
    stage_fix(&s, prop_disc(0.03), 0, 0.8, 0);
    lam_body rod = stage_throw(&s, stage_add(&s, prop_box(2, 0.03), 0, 0, 0), 0, 0, spin);
    stage_run(&s, 0.25);
    // The blow sends it off sideways.
    assert_at_least(&s, stage_speed(&s, rod), 0.1);
    stage_close(&s);
  }
}

static void rattle(lam_body_type type, double restitution) {
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s, restitution %g, %s room", prop_name(kind), restitution, type_names[type]);
    s.def.material.restitution = restitution;
    lam_body shot = stage_throw(&s, stage_add(&s, prop_of_kind(kind, 1), 0.3, 0.2, 0), 400, 300, 30);
    s.def.material.density = 10;
    lam_body room = stage_add(&s, prop_room(7, 5, 0.05), 0, 0, 0);
    lam_body_set_type(s.world, room, type);
    if (type == LAM_KINEMATIC)
      stage_throw(&s, room, 20, 0, 3);
    double furthest = 0;
    for (int i = 0; i < 60; i++) {
      stage_step(&s);
      lam_vec2 at = lam_pose_to_local(lam_body_pose(s.world, room), stage_centre(&s, shot));
      furthest = fmax(furthest, fmax(fabs(at.x) - 3.5, fabs(at.y) - 2.5));
    }
    assert_at_most(&s, furthest, 0);
    stage_close(&s);
  }
}

static void a_ricochet_stays_in_a_static_room(void **state) {
  (void)state;
  rattle(LAM_STATIC, 0);
  rattle(LAM_STATIC, 1);
}

static void a_ricochet_stays_in_a_kinematic_room(void **state) {
  (void)state;
  rattle(LAM_KINEMATIC, 0);
  rattle(LAM_KINEMATIC, 1);
}

static void a_ricochet_stays_in_a_loose_room(void **state) {
  (void)state;
  rattle(LAM_DYNAMIC, 0);
  rattle(LAM_DYNAMIC, 1);
}

static void a_heavy_shot_does_not_push_a_body_through_a_wall(void **state) {
  (void)state;
  for (int kind = 0; kind < PROP_KINDS; kind++) {
    stage s = stage_in_space();
    stage_name(&s, "%s", prop_name(kind));
    stage_fix(&s, prop_box(0.04, 400), 0, 0, 0);
    lam_body between = stage_add(&s, prop_of_kind(kind, 1), -0.6, 0, 0.5);
    s.def.material.density = 20;
    lam_body shot = stage_throw(&s, stage_add(&s, prop_box(1, 1), -9, 0, 0), 300, 0, 0);
    stage_run(&s, 0.5);
    assert_at_most(&s, stage_centre(&s, between).x, 0);
    assert_at_most(&s, stage_centre(&s, shot).x, 0);
    assert_at_most(&s, stage_overlap(&s, between, shot), 0.02);
    stage_close(&s);
  }
}

static void a_thrown_drum_keeps_its_contents(void **state) {
  (void)state;
  for (int speed = 6; speed <= 24; speed *= 2) {
    stage s = stage_on_earth();
    stage_floor(&s);
    lam_body inside[PROP_KINDS];
    for (int kind = 0; kind < PROP_KINDS; kind++)
      inside[kind] = stage_add(&s, prop_of_kind(kind, 0.2), 0.22 * (kind - 3), 1.5, 0);
    s.def.material.density = 5;
    lam_body drum = stage_throw(&s, stage_add(&s, prop_hoop(1.05, 1.1, 80), 0, 1.8, 0), speed, 0, -speed);
    stage_run(&s, 4);
    for (int kind = 0; kind < PROP_KINDS; kind++) {
      stage_name(&s, "%s at %d", prop_name(kind), speed);
      lam_vec2 at = lam_pose_to_local(lam_body_pose(s.world, drum), stage_centre(&s, inside[kind]));
      assert_at_most(&s, hypot(at.x, at.y), 1.05);
    }
    stage_close(&s);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_static_plate_stops_every_shot),
      cmocka_unit_test(a_kinematic_plate_stops_every_shot),
      cmocka_unit_test(a_loose_plate_stops_every_shot),
      cmocka_unit_test(a_fast_bat_sweeps_up_a_resting_body),
      cmocka_unit_test(shots_that_meet_head_on_collide),
      cmocka_unit_test(a_shot_that_just_misses_flies_on),
      cmocka_unit_test(a_spinning_rod_does_not_pass_a_pin),
      cmocka_unit_test(a_ricochet_stays_in_a_static_room),
      cmocka_unit_test(a_ricochet_stays_in_a_kinematic_room),
      cmocka_unit_test(a_ricochet_stays_in_a_loose_room),
      cmocka_unit_test(a_heavy_shot_does_not_push_a_body_through_a_wall),
      cmocka_unit_test(a_thrown_drum_keeps_its_contents),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
