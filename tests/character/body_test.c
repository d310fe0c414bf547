// Characters with a mass. Each is 1.8 tall and weighs 80.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

#include <stdlib.h>

typedef struct walk {
  stage s;
  lam_character_def def;
  lam_character hero;
  int airborne;
} walk;

enum { CAPSULE, BOX, FORMS };

static walk begin(int form, double x, double y) {
  walk w = {stage_on_earth(), lam_character_defaults(), {.pose.position = {x, y + 0.91}}, 0};
  lam_shape *shape;
  lam_shape_from_primitive(&(lam_primitive){.type = form == BOX ? LAM_BOX : LAM_CAPSULE, .width = 0.6, .height = 1.8},
                           &shape, NULL);
  w.def.shape = shape, w.def.mass = 80;
  stage_name(&w.s, "form %d", form);
  return w;
}

static void end(walk *w) {
  lam_shape_release(w->def.shape);
  stage_close(&w->s);
}

static void run(walk *w, double speed, int steps) {
  for (int i = 0; i < steps; i++) {
    stage_step(&w->s);
    w->hero.velocity = vec(speed, w->hero.velocity.y - 10 * STAGE_DT);
    assert_int_equal(lam_character_move(w->s.world, &w->def, &w->hero, STAGE_DT), LAM_OK);
    w->airborne += !w->hero.grounded;
  }
}

static void settle(walk *w) {
  run(w, 0, 30);
  assert_true(w->hero.grounded);
  w->airborne = 0;
}

static lam_body weigh(walk *w, lam_shape *shape, double x, double y, double mass) {
  lam_body body = stage_add(&w->s, shape, x, y, 0);
  assert_int_equal(lam_body_set_mass(w->s.world, body, mass), LAM_OK);
  return body;
}

static void it_starts_stops_and_jumps_as_told(void **state) {
  (void)state;
  for (int form = 0; form < FORMS; form++) {
    walk w = begin(form, 0, 0);
    stage_floor(&w.s);
    settle(&w);
    run(&w, 5, 60), run(&w, 0, 30);
    assert_within(&w.s, w.hero.pose.position.x, 5, 0.005);
    assert_int_equal(w.airborne, 0);
    w.hero.velocity.y = 6 + 5 * STAGE_DT;
    run(&w, 0, 37);
    assert_within(&w.s, w.hero.pose.position.y, 0.9 + 1.8, 0.01);
    stage_fix(&w.s, prop_box(2, 1), 10, 2.8, 0);
    w.hero.pose.position = vec(10, 0.9);
    run(&w, 0, 20);
    w.hero.velocity.y = 6;
    bool bumped = false;
    for (int i = 0; i < 12; i++)
      run(&w, 0, 1), bumped |= w.hero.hit_ceiling;
    assert_true(bumped);
    assert_at_most(&w.s, w.hero.velocity.y, -0.5);
    end(&w);
  }
}

// Friction holds a crate with 6 times its mass, and the character's strength is 800.
static void it_pushes_what_its_strength_can_move(void **state) {
  (void)state;
  const double masses[] = {0.6, 20, 100, 150, 2000};
  for (int i = 0; i < FORMS * STAGE_COUNT(masses); i++) {
    walk w = begin(i % FORMS, 0, 0);
    double mass = masses[i / FORMS];
    stage_name(&w.s, "form %d, mass %g", i % FORMS, mass);
    stage_floor(&w.s);
    w.s.def.lock_rotation = true;
    lam_body crate = weigh(&w, prop_box(1, 1), 1, 0.5, mass);
    settle(&w);
    run(&w, 2, 240);
    double before = stage_centre(&w.s, crate).x;
    run(&w, 2, 60);
    assert_within(&w.s, stage_centre(&w.s, crate).x - before, 6 * mass < 800 ? 2 : 0, 0.01);
    assert_within(&w.s, stage_centre(&w.s, crate).x - w.hero.pose.position.x, 0.8, 0.02);
    assert_true(w.hero.hit_wall || 6 * mass < 800);
    assert_at_most(&w.s, w.airborne, 0);
    end(&w);
  }
}

static void a_light_crate_passes_on_no_more_than_its_strength(void **state) {
  (void)state;
  walk w = begin(CAPSULE, 0, 0);
  stage_floor(&w.s);
  w.def.strength = 300;
  weigh(&w, prop_box(1, 1), 1, 0.5, 1);
  lam_body heavy = weigh(&w, prop_box(1, 1), 3, 0.5, 200);
  settle(&w);
  run(&w, 3, 120);
  double before = stage_centre(&w.s, heavy).x, force = 0;
  run(&w, 3, 120);
  assert_within(&w.s, stage_centre(&w.s, heavy).x, before, 0.002);
  lam_touch touches[8];
  for (int i = lam_body_contacts(w.s.world, w.hero.body, touches, 8); i-- > 0;)
    force -= touches[i].normal.x * touches[i].impulse / STAGE_DT;
  assert_within(&w.s, force, 300, 6);
  end(&w);
}

static void it_weighs_down_a_seesaw(void **state) {
  (void)state;
  for (int mass = 70; mass <= 90; mass += 20) {
    walk w = begin(CAPSULE, 2, 0.1);
    lam_joint_def pin = lam_joint_defaults(LAM_REVOLUTE);
    pin.bodies[1] = weigh(&w, prop_box(6, 0.2), 0, 0, 10);
    pin.limit = (lam_limit){true, -0.2, 0.2};
    lam_joint_create(w.s.world, &pin);
    weigh(&w, prop_box(0.5, 0.5), -2, 0.35, mass);
    run(&w, 0, 240);
    assert_within(&w.s, stage_angle(&w.s, pin.bodies[1]), mass < 80 ? -0.2 : 0.2, 0.005);
    assert_within(&w.s, w.hero.pose.position.x, 2, 0.25);
    end(&w);
  }
}

static void a_pebble_does_not_carry_it(void **state) {
  (void)state;
  for (int form = 0; form < FORMS; form++)
    for (int under = 0; under < 2; under++) {
      walk w = begin(form, 0, under * 0.1);
      stage_floor(&w.s);
      stage_throw(&w.s, weigh(&w, prop_disc(0.05), under ? 0 : -3, 0.05, 0.008), 4, 0, -80);
      run(&w, 0, 600);
      assert_within(&w.s, w.hero.pose.position.x, 0, 0.02);
      end(&w);
    }
}

static void debris_does_not_trap_it_in_a_crater(void **state) {
  (void)state;
  const lam_vec2 crater[] = {{-20, -3}, {20, -3},   {20, 0},   {2.5, 0}, {1.3, -1},
                             {0, -1.3}, {-1.3, -1}, {-2.5, 0}, {-20, 0}};
  test_random random = {5};
  for (int trial = 0; trial < test_trials(40); trial++) {
    walk w = begin(trial % FORMS, 0, -0.5);
    stage_name(&w.s, "trial %d", trial);
    stage_fix(&w.s, prop_polygon(crater, STAGE_COUNT(crater)), 0, 0, 0);
    for (int i = 0; i < 5 + trial % 4 * 5; i++)
      stage_add(&w.s, prop_of_kind(random_below(&random, PROP_KINDS), random_between(&random, 0.1, 0.6)),
                random_between(&random, -2, 2), 1.8 + 0.6 * i, random_between(&random, 0, 6));
    run(&w, 0, 150);
    run(&w, trial % 3 ? 3 : -3, 180);
    assert_between(&w.s, fabs(w.hero.pose.position.x), 6, 9.6);
    end(&w);
  }
}

static void it_keeps_to_stairs_and_slopes(void **state) {
  (void)state;
  const lam_vec2 course[] = {{-9, -1}, {30, -1}, {30, 8},  {22, 8},  {18, 0},  {15, 0},  {12, 3},  {11, 3}, {8, 0},
                             {6, 0},   {6, 0.3}, {5, 0.3}, {5, 0.6}, {3, 0.6}, {3, 0.3}, {2, 0.3}, {2, 0},  {-9, 0}};
  const double speeds[] = {0.3, 2, 8};
  for (int i = 0; i < 3 * FORMS; i++) {
    walk w = begin(i % FORMS, 0, 0);
    double speed = speeds[i / FORMS];
    stage_name(&w.s, "form %d at %g", i % FORMS, speed);
    stage_fix(&w.s, prop_polygon(course, STAGE_COUNT(course)), 0, 0, 0);
    settle(&w);
    run(&w, speed, (int)(60 * 10 / speed));
    assert_within(&w.s, w.hero.pose.position.x, 9.9, 0.35);
    run(&w, 0, 2);
    double held = w.hero.pose.position.x;
    run(&w, 0, 120);
    assert_within(&w.s, w.hero.pose.position.x, held, 0.005);
    run(&w, speed, (int)(60 * 12 / speed));
    assert_between(&w.s, w.hero.pose.position.x, 17.6, 17.9);
    assert_within(&w.s, w.hero.pose.position.y, 0.9, 0.02);
    assert_true(w.hero.hit_wall);
    assert_at_most(&w.s, w.airborne, 0);
    end(&w);
  }
}

static void conveyors_and_carts_carry_it(void **state) {
  (void)state;
  for (int mass = 0; mass <= 80; mass += 80) {
    walk w = begin(CAPSULE, 0, 0);
    w.def.mass = mass;
    w.s.def.material.surface_speed = 2;
    stage_floor(&w.s);
    settle(&w);
    double before = w.hero.pose.position.x;
    run(&w, 0, 60);
    assert_within(&w.s, w.hero.pose.position.x - before, 2, 0.01);
    assert_within(&w.s, w.hero.ground_velocity.x, 2, 1e-6);
    end(&w);
  }
  walk w = begin(CAPSULE, 0, 0.2);
  w.s.def.material.friction = 0;
  stage_floor(&w.s);
  lam_body cart = stage_throw(&w.s, weigh(&w, prop_box(8, 0.2), 0, 0.1, 20), 5, 0, 0);
  run(&w, 0, 180);
  assert_within(&w.s, stage_velocity(&w.s, cart).x, 1, 0.01);
  assert_within(&w.s, stage_velocity(&w.s, w.hero.body).x, 1, 0.01);
  end(&w);
}

static void a_fast_one_way_platform_catches_it_until_it_drops_through(void **state) {
  (void)state;
  for (int trial = 0; trial < 80; trial++) {
    walk w = begin(trial % FORMS, 0, 5 + 0.013 * trial);
    w.def.mass = trial / 2 % 2 * 80;
    stage_name(&w.s, "trial %d", trial);
    w.s.def.one_way = vec(0, 1);
    lam_body lift = stage_drive(&w.s, stage_add(&w.s, prop_box(3, 0.1), 0, 0, 0), 0, trial < 60 ? 16 : 150, 0);
    run(&w, 0, 60);
    assert_within(&w.s, w.hero.pose.position.y - stage_centre(&w.s, lift).y, 0.955, 0.01);
    w.def.drop_through = true;
    run(&w, 0, 60);
    assert_at_most(&w.s, w.hero.pose.position.y, stage_centre(&w.s, lift).y - 1);
    end(&w);
  }
}

static void it_sets_off_sensors_and_is_knocked_back_by_blasts(void **state) {
  (void)state;
  walk w = begin(CAPSULE, 0, 0);
  stage_floor(&w.s);
  w.s.def.sensor = true;
  stage_fix(&w.s, prop_disc(0.2), 3, 1, 0);
  int begun = 0, ended = 0;
  for (int i = 0; i < 120; i++) {
    run(&w, 3, 1);
    lam_sensor_events events = lam_world_sensor_events(w.s.world);
    begun += events.begin_count && lam_body_equal(events.begin->visitor_body, w.hero.body), ended += events.end_count;
  }
  assert_true(begun == 1 && ended == 1);
  lam_body_apply_impulse(w.s.world, w.hero.body, vec(0, 400));
  run(&w, 0, 30);
  assert_within(&w.s, w.hero.pose.position.y, 0.9 + 1.25, 0.05);
  end(&w);
}

static void it_resumes_exactly_from_a_saved_world(void **state) {
  (void)state;
  walk w = begin(CAPSULE, 0, 0);
  stage_floor(&w.s);
  weigh(&w, prop_box(1, 1), 1, 0.5, 50);
  run(&w, 2, 50);
  size_t size = lam_world_save(w.s.world, NULL, 0);
  void *bytes = malloc(size);
  lam_world_save(w.s.world, bytes, size);
  walk other = {stage_on_earth(), w.def, w.hero, 0};
  assert_int_equal(lam_world_load(other.s.world, bytes, size), LAM_OK);
  run(&w, 2, 50), run(&other, 2, 50);
  assert_true(lam_world_hash(w.s.world) == lam_world_hash(other.s.world));
  free(bytes);
  stage_close(&other.s);
  end(&w);
}

static void bad_arguments_change_nothing_and_no_mass_takes_the_body_away(void **state) {
  (void)state;
  walk w = begin(CAPSULE, 0, 0);
  lam_body floor = stage_floor(&w.s);
  settle(&w);
  uint64_t hash = lam_world_hash(w.s.world);
  lam_character_def bad[3] = {w.def, w.def, w.def};
  bad[0].mass = -1, bad[1].strength = NAN, bad[2].filter.ignore = floor;
  for (int i = 0; i < 3; i++)
    assert_int_equal(lam_character_move(w.s.world, &bad[i], &w.hero, STAGE_DT), LAM_ERROR_ARGUMENT);
  assert_int_equal(lam_character_move(w.s.world, &w.def, &(lam_character){.body = floor}, STAGE_DT),
                   LAM_ERROR_ARGUMENT);
  assert_true(lam_world_hash(w.s.world) == hash);
  lam_world_clear_error(w.s.world);
  w.def.mass = 0;
  run(&w, 1, 60);
  assert_int_equal(lam_world_bodies(w.s.world, NULL, 0), 1);
  assert_within(&w.s, w.hero.pose.position.x, 1, 0.01);
  end(&w);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_starts_stops_and_jumps_as_told),
      cmocka_unit_test(it_pushes_what_its_strength_can_move),
      cmocka_unit_test(a_light_crate_passes_on_no_more_than_its_strength),
      cmocka_unit_test(it_weighs_down_a_seesaw),
      cmocka_unit_test(a_pebble_does_not_carry_it),
      cmocka_unit_test(debris_does_not_trap_it_in_a_crater),
      cmocka_unit_test(it_keeps_to_stairs_and_slopes),
      cmocka_unit_test(conveyors_and_carts_carry_it),
      cmocka_unit_test(a_fast_one_way_platform_catches_it_until_it_drops_through),
      cmocka_unit_test(it_sets_off_sensors_and_is_knocked_back_by_blasts),
      cmocka_unit_test(it_resumes_exactly_from_a_saved_world),
      cmocka_unit_test(bad_arguments_change_nothing_and_no_mass_takes_the_body_away),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
