// Contact, sensor and body events, and a body's contacts.
#include "support/props.h"
#include "support/stage.h"

typedef struct tally {
  int begins, ends, hits, entries, exits, sleeps;
  lam_contact_event hit;
  uint64_t digest; // Of the events, in their order.
} tally;

static void mix(tally *t, lam_part a, lam_part b, double number) {
  t->digest = (t->digest * 31 + a.index) * 8191 + b.index + (uint64_t)(number * 1e9);
}

static tally watch(stage *s, int steps) {
  tally t = {0};
  while (steps--) {
    stage_step(s);
    lam_contact_events contacts = lam_world_contact_events(s->world);
    lam_sensor_events sensors = lam_world_sensor_events(s->world);
    lam_body_events bodies = lam_world_body_events(s->world);
    t.begins += contacts.begin_count;
    t.ends += contacts.end_count;
    t.hits += contacts.hit_count;
    t.entries += sensors.begin_count;
    t.exits += sensors.end_count;
    if (contacts.hit_count)
      t.hit = contacts.hit[0];
    for (int i = 0; i < bodies.moved_count; i++)
      t.sleeps += bodies.moved[i].fell_asleep;
    for (int i = 0; i < contacts.begin_count; i++)
      mix(&t, contacts.begin[i].touch.part, contacts.begin[i].touch.other_part, contacts.begin[i].touch.impulse);
    for (int i = 0; i < sensors.current_count; i++)
      mix(&t, sensors.current[i].sensor, sensors.current[i].visitor, sensors.current[i].area);
  }
  return t;
}

static void a_landing_is_one_begin_and_one_hit(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  s.def.contact_events = true;
  lam_body crate = stage_add(&s, prop_box(1, 1), 3, 2.4, 0);
  tally t = watch(&s, 240);
  assert_true(t.begins == 1 && t.hits == 1 && t.ends == 0 && t.sleeps == 1);
  assert_near(t.hit.approach_speed, sqrt(38), 0.2);
  assert_near(t.hit.touch.point.x, 3, 0.01);
  assert_near(t.hit.touch.point.y, 0, 0.02);
  assert_near(t.hit.touch.normal.y, 1, 1e-4);
  assert_int_equal(lam_world_body_events(s.world).moved_count, 0);
  lam_body_set_pose(s.world, crate, (lam_pose){{0, 1}, 0});
  assert_int_equal(watch(&s, 1).ends, 1);
  assert_int_equal(watch(&s, 60).begins, 1);
  lam_body_destroy(s.world, crate);
  stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  t = watch(&s, 5);
  assert_true(t.ends == 1 && t.begins == 1);
  stage_close(&s);
}

static void a_bounce_reports_its_impulse(void **state) {
  (void)state;
  stage s = stage_in_space();
  s.def.material.restitution = 1;
  s.def.contact_events = true;
  stage_floor(&s);
  stage_throw(&s, stage_add(&s, prop_disc(0.5), 0, 3, 0), 0, -100, 0);
  tally t = watch(&s, 10);
  assert_true(t.begins == 1 && t.hits == 1 && t.ends == 1);
  assert_near(t.hit.approach_speed, 100, 0.01);
  assert_near(t.hit.touch.impulse, 200 * STAGE_PI / 4, 1);
  assert_near(t.hit.touch.normal.y, -1, 1e-4);
  stage_close(&s);
}

static void rolling_and_sliding_do_not_flicker(void **state) {
  (void)state;
  for (int kind = PROP_CRATE; kind <= PROP_DISC; kind++) {
    stage s = stage_on_earth();
    s.def.contact_events = true;
    stage_floor(&s);
    stage_throw(&s, stage_add(&s, kind == PROP_DISC ? prop_disc(0.5) : prop_box(1, 1), 0, 0.5, 0), 10, 0, 0);
    tally t = watch(&s, 300);
    assert_true(t.begins == 1 && t.ends == 0 && t.hits == 0);
    stage_close(&s);
  }
}

static void ten_crates_press_with_their_weight(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body floor = stage_floor(&s);
  for (int i = 0; i < 10; i++)
    stage_add(&s, prop_box(1, 1), 0, 0.5 + i, 0);
  for (int i = 0; i < 4; i++) {
    stage_run(&s, 2);
    lam_touch touch;
    assert_int_equal(lam_body_contacts(s.world, floor, &touch, 1), 1);
    assert_near(touch.impulse / STAGE_DT, 100, 1);
    assert_near(touch.normal.y, -1, 1e-4);
  }
  stage_close(&s);
}

static void a_sensor_measures_a_sleeper_and_leaves_it_be(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  lam_body crate = stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  stage_run(&s, 2);
  s.def.sensor = true;
  stage_fix(&s, prop_box(2, 4), 1.25, 0, 0);
  tally t = watch(&s, 5);
  assert_true(t.entries == 1 && t.exits == 0 && !lam_body_awake(s.world, crate));
  lam_sensor_events events = lam_world_sensor_events(s.world);
  assert_int_equal(events.current_count, 1);
  assert_near(events.current[0].area, 0.25, 1e-4);
  assert_near(events.current[0].centroid.x, 0.375, 1e-4);
  lam_body_destroy(s.world, crate);
  assert_int_equal(watch(&s, 1).exits, 1);
  stage_close(&s);
}

static void a_sensor_sees_what_crosses_at_any_speed(void **state) {
  (void)state;
  for (int i = 0; i < 8; i++) {
    stage s = stage_in_space();
    s.def.sensor = i % 2;
    stage_fix(&s, prop_box(0.05, 4), 0, 0, 0);
    s.def.sensor = !s.def.sensor;
    double speed = 5 << i;
    lam_body ball = stage_throw(&s, stage_add(&s, prop_disc(0.1), -3.1, 0, 0), speed, 0, 0);
    tally t = watch(&s, 60);
    assert_true(t.entries == 1 && t.exits == 1);
    assert_near(stage_speed(&s, ball), speed, 0);
    stage_close(&s);
  }
}

static stage pile(const lam_world_def *def, int count) {
  stage s = stage_open(def);
  stage_floor(&s);
  s.def.sensor = true;
  stage_fix(&s, prop_star(5, 3, 8), 10, 2, 0);
  s.def.sensor = false;
  s.def.contact_events = true;
  for (int i = 0, row = 0; i < count; i++, row = i / 20)
    stage_add(&s, prop_of_kind(i % PROP_KINDS, 1), 1.5 * (i % 20), 1 + 1.5 * row, i);
  return s;
}

static void events_do_not_depend_on_threads(void **state) {
  (void)state;
  uint64_t digests[2];
  for (int i = 0; i < 2; i++) {
    lam_world_def def = lam_world_defaults();
    def.threads = 1 + 2 * i;
    stage s = pile(&def, 200);
    digests[i] = watch(&s, 100).digest;
    stage_close(&s);
  }
  assert_int_equal(digests[0], digests[1]);
}

static void events_survive_failed_allocations_and_then_need_none(void **state) {
  (void)state;
  for (int failing = 1, failed = 1; failed; failing++) {
    test_memory memory = {0};
    lam_world_def def = lam_world_defaults();
    def.allocator = test_allocator(&memory);
    def.sleep = false;
    stage s = pile(&def, 6);
    memory.fail_from = memory.allocations + failing;
    failed = 0;
    for (int i = 0; i < 60 && !failed; i++)
      failed = lam_world_step(s.world, STAGE_DT) == LAM_ERROR_MEMORY;
    memory.fail_from = 0;
    lam_world_clear_error(s.world);
    stage_run(&s, failed ? 0.1 : 5);
    int allocations = memory.allocations;
    stage_run(&s, 0.5);
    assert_true(failed || memory.allocations == allocations);
    stage_close(&s);
    assert_int_equal(memory.live, 0);
  }
}

// Rains bodies into a cup, and keeps count of the parts that the events say are touching.
static tally rain(bool all) {
  enum { DROPS = 60 };
  bool touching[DROPS + 1][DROPS + 1] = {0};
  test_random random = {8};
  stage s = stage_on_earth();
  stage_fix(&s, prop_cup(6, 20, 1), 0, 0, 0);
  s.def.contact_events = all;
  s.def.hit_events = true;
  lam_body drops[DROPS] = {0};
  tally t = {0};
  for (int step = 0; step < 900; step++) {
    if (step < 500 && step % 5 == 0) {
      lam_body *drop = &drops[random_below(&random, DROPS)];
      if (lam_body_exists(s.world, *drop))
        lam_body_destroy(s.world, *drop);
      *drop = stage_throw(&s, stage_add(&s, prop_box(0.7, 0.5), random_between(&random, -2, 2), 12, step), 0, -12, 0);
    }
    stage_step(&s);
    lam_contact_events events = lam_world_contact_events(s.world);
    for (int i = 0; i < events.end_count + events.begin_count; i++) {
      bool begins = i >= events.end_count;
      const lam_touch *touch = begins ? &events.begin[i - events.end_count].touch : &events.end[i].touch;
      assert_true(touching[touch->part.index][touch->other_part.index] != begins);
      touching[touch->part.index][touch->other_part.index] = begins;
    }
    for (int i = 0; i < events.hit_count; i++)
      mix(&t, events.hit[i].touch.part, events.hit[i].touch.other_part, events.hit[i].approach_speed);
    t.begins += events.begin_count;
    t.hits += events.hit_count;
  }
  for (int i = 0; all && i < DROPS; i++) {
    lam_touch touches[32];
    int count = lam_body_exists(s.world, drops[i]) ? lam_body_contacts(s.world, drops[i], touches, 32) : 0;
    for (const lam_touch *touch = touches; touch < touches + count; touch++)
      assert_true(touching[touch->part.index][touch->other_part.index] ||
                  touching[touch->other_part.index][touch->part.index]);
  }
  stage_close(&s);
  return t;
}

static void hits_alone_are_the_same_hits(void **state) {
  (void)state;
  tally all = rain(true), alone = rain(false);
  assert_true(all.begins > 100 && all.hits > 100);
  assert_int_equal(alone.begins, 0);
  assert_int_equal(alone.hits, all.hits);
  assert_int_equal(alone.digest, all.digest);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_landing_is_one_begin_and_one_hit),
                                     cmocka_unit_test(hits_alone_are_the_same_hits),
                                     cmocka_unit_test(a_bounce_reports_its_impulse),
                                     cmocka_unit_test(rolling_and_sliding_do_not_flicker),
                                     cmocka_unit_test(ten_crates_press_with_their_weight),
                                     cmocka_unit_test(a_sensor_measures_a_sleeper_and_leaves_it_be),
                                     cmocka_unit_test(a_sensor_sees_what_crosses_at_any_speed),
                                     cmocka_unit_test(events_do_not_depend_on_threads),
                                     cmocka_unit_test(events_survive_failed_allocations_and_then_need_none)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
