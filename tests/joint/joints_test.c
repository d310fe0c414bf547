// Joints, against mechanics.
#include "support/props.h"
#include "support/stage.h"

#include <math.h>

static const lam_body ground;

static lam_joint_def def_of(lam_joint_type type, lam_body a, lam_body b, double x, double y) {
  lam_joint_def def = lam_joint_defaults(type);
  def.bodies[0] = a;
  def.bodies[1] = b;
  def.anchor = (lam_vec2){x, y};
  return def;
}

static lam_joint join(stage *s, lam_joint_def def) {
  lam_joint joint = lam_joint_create(s->world, &def);
  assert_true(lam_joint_exists(s->world, joint));
  return joint;
}

typedef struct swing {
  double period, last_peak;
} swing;

// Times the upward crossings of zero by a joint's angle, or by its translation less `rest`, and takes the last peak.
static swing watch(stage *s, lam_joint joint, bool angle, double rest, double seconds) {
  double first = -1, last = 0, before = 0, peak = 0;
  swing seen = {0};
  int turns = 0;
  for (int i = 1; i * STAGE_DT < seconds; i++) {
    stage_step(s);
    lam_joint_reading now = lam_joint_read(s->world, joint);
    double value = (angle ? now.angle : now.translation) - rest;
    peak = fmax(peak, value);
    if (before < 0 && value >= 0) {
      last = (i - value / (value - before)) * STAGE_DT;
      turns += first >= 0;
      first = first < 0 ? last : first;
      seen.last_peak = peak;
      peak = 0;
    }
    before = value;
  }
  seen.period = (last - first) / turns;
  return seen;
}

static void a_pendulum_keeps_its_period_and_its_height(void **state) {
  (void)state;
  for (int rod = 0; rod < 2; rod++)
    for (int kind = 0; kind < PROP_KINDS; kind++) {
      stage s = stage_on_earth();
      stage_name(&s, "%s on a %s", prop_name(kind), rod ? "rod" : "pin");
      lam_body bob = stage_add(&s, prop_of_kind(kind, 1), 0, 0, 0);
      lam_mass mass = lam_body_mass(s.world, bob);
      lam_vec2 centre = stage_centre(&s, bob);
      double length = 2, start = 1;
      lam_vec2 pivot = {centre.x - length * sin(start), centre.y + length * cos(start)};
      lam_joint_def def = def_of(rod ? LAM_DISTANCE : LAM_REVOLUTE, ground, bob, pivot.x, pivot.y);
      def.second_anchor = centre;
      join(&s, def);
      // A slack joint along x serves as a ruler.
      def = def_of(LAM_DISTANCE, ground, bob, pivot.x - 1e4, centre.y);
      def.second_anchor = centre;
      def.limit = (lam_limit){true, 0, 1e5};
      swing seen = watch(&s, join(&s, def), false, 1e4, 30);
      double inertia = mass.mass * length * length + (rod ? 0 : mass.inertia);
      // The series for an amplitude of one radian.
      assert_within(&s, seen.period / (2 * STAGE_PI * sqrt(inertia / (mass.mass * 10 * length)) * 1.066334), 1, 0.002);
      assert_within(&s, seen.last_peak / (length * sin(start)), 1, 0.01);
      stage_close(&s);
    }
}

static void springs_swing_at_their_frequencies(void **state) {
  (void)state;
  const lam_joint_type types[] = {LAM_REVOLUTE, LAM_PRISMATIC, LAM_DISTANCE, LAM_WHEEL};
  const double rates[] = {0.5, 2, 7};
  for (int i = 0; i < 4 * 3 * 2; i++) {
    lam_joint_type type = types[i % 4];
    double hertz = rates[i / 4 % 3];
    bool free = i / 12 && type != LAM_REVOLUTE;
    stage s = stage_in_space();
    stage_name(&s, "type %d at %g, free %d", type, hertz, free);
    lam_body other = free ? stage_add(&s, prop_box(1, 3), -2, 0, 0) : ground;
    lam_body body = stage_add(&s, prop_box(1, 0.5), 0, 0, 0);
    lam_joint_def def = def_of(type, other, body, type == LAM_DISTANCE || type == LAM_REVOLUTE ? -2 : 0, 0);
    def.axis = (lam_vec2){1, 0};
    def.length = 2.2;
    def.spring = (lam_spring){hertz, 0, 0.2};
    swing seen = watch(&s, join(&s, def), type == LAM_REVOLUTE, type == LAM_DISTANCE ? 2.2 : 0.2, 8 / hertz);
    assert_within(&s, seen.period * hertz, 1, 0.01);
    // At 7 Hz the steps can miss a peak by 7%.
    assert_within(&s, seen.last_peak, 0.2, hertz < 7 ? 0.004 : 0.03);
    stage_close(&s);
  }
}

static void a_motor_gives_no_more_than_its_strength(void **state) {
  (void)state;
  for (int type = 0; type < 2; type++) {
    stage s = stage_in_space();
    lam_body body = stage_add(&s, prop_hoop(0.8, 1, 40), 0, 0, 0);
    lam_mass mass = lam_body_mass(s.world, body);
    lam_joint_def def = def_of(type ? LAM_PRISMATIC : LAM_REVOLUTE, ground, body, 0, 0);
    def.motor = (lam_motor){3, type ? mass.mass : mass.inertia};
    lam_joint joint = join(&s, def);
    stage_run(&s, 2);
    lam_joint_reading now = lam_joint_read(s.world, joint);
    assert_within(&s, type ? now.speed : now.spin, 2, 1e-3);
    assert_within(&s, (type ? now.force.x : now.torque) / def.motor.strength, 1, 1e-4);
    stage_run(&s, 2);
    now = lam_joint_read(s.world, joint);
    assert_within(&s, type ? now.speed : now.spin, 3, 1e-3);
    stage_close(&s);
  }
}

static void a_motor_lifts_an_arm_only_if_strong_enough(void **state) {
  (void)state;
  for (int strong = 0; strong < 2; strong++) {
    stage s = stage_on_earth();
    lam_joint_def def = def_of(LAM_REVOLUTE, ground, stage_add(&s, prop_box(2, 0.5), 1, 0, 0), 0, 0);
    def.motor = (lam_motor){0.01, strong ? 10.2 : 9.8};
    lam_joint joint = join(&s, def);
    stage_run(&s, 1);
    assert_within(&s, lam_joint_read(s.world, joint).angle, strong ? 0.01 : -0.07, strong ? 0.002 : 0.02);
    stage_close(&s);
  }
}

static void limits_hold(void **state) {
  (void)state;
  const lam_joint_type types[] = {LAM_REVOLUTE, LAM_PRISMATIC, LAM_WHEEL, LAM_DISTANCE};
  for (int i = 0; i < 8; i++) {
    stage s = stage_on_earth();
    stage_name(&s, "type %d, way %d", types[i / 2], i % 2);
    lam_world_set_gravity(s.world, (lam_vec2){0, i % 2 ? 10 : -10});
    lam_body body = stage_add(&s, prop_box(2, 0.5), 1, 0, 0);
    lam_joint_def def = def_of(types[i / 2], ground, body, 0, 0);
    def.axis = (lam_vec2){0, 1};
    def.spring.hertz = 0;
    def.limit = (lam_limit){true, -0.3, 0.6};
    if (def.type == LAM_DISTANCE || def.type == LAM_WHEEL) {
      def.second_anchor = (lam_vec2){1, 0};
      def.anchor = (lam_vec2){1, def.type == LAM_WHEEL ? 0 : -1};
    }
    if (def.type == LAM_DISTANCE)
      def.limit = (lam_limit){true, 0.7, 1.6};
    lam_joint joint = join(&s, def);
    stage_run(&s, 2);
    lam_joint_reading now = lam_joint_read(s.world, joint);
    assert_within(&s, def.type == LAM_REVOLUTE ? now.angle : now.translation, i % 2 ? def.limit.upper : def.limit.lower,
                  0.005);
    assert_within(&s, fabs(now.force.y), 10, 0.05);
    stage_close(&s);
  }
}

// Returns the greatest stretch of a chain of 100 links, as a fraction.
static double stretch_of_chain(double link, double ratio, lam_vec2 way, lam_joint_type type) {
  enum { LINKS = 100 };
  stage s = stage_on_earth();
  lam_joint joints[LINKS + 1];
  lam_body last = ground;
  for (int i = 0; i <= LINKS; i++) {
    s.def.material.density = i < LINKS ? 1 : ratio;
    lam_body body = stage_add(&s, prop_box(link, link / 4), way.x * link * (i + 0.5), way.y * link * (i + 0.5),
                              atan2(way.y, way.x));
    joints[i] = join(&s, def_of(type, last, body, way.x * link * i, way.y * link * i));
    last = body;
  }
  double most = 0;
  for (int step = 0; step < 300; step++) {
    stage_step(&s);
    double sum = 0;
    for (int i = 0; i <= LINKS; i++) {
      lam_joint_reading now = lam_joint_read(s.world, joints[i]);
      sum += hypot(now.anchors[1].x - now.anchors[0].x, now.anchors[1].y - now.anchors[0].y);
    }
    assert_true(isfinite(sum));
    most = fmax(most, sum / (LINKS * link));
  }
  if (way.x == 0)
    assert_within(&s, lam_joint_read(s.world, joints[0]).force.y / (10 * (LINKS + ratio) * link * link / 4), 1, 0.01);
  stage_close(&s);
  return most;
}

static void a_chain_holds_a_hundred_times_a_link(void **state) {
  (void)state;
  const double links[] = {0.1, 0.5, 2};
  for (int i = 0; i < STAGE_COUNT(links); i++) {
    assert_near(stretch_of_chain(links[i], 100, (lam_vec2){0, -1}, LAM_REVOLUTE), 0, 0.002);
    assert_near(stretch_of_chain(links[i], 100, (lam_vec2){1, 0}, LAM_REVOLUTE), 0, 0.02);
  }
  assert_near(stretch_of_chain(0.5, 1000, (lam_vec2){0, -1}, LAM_WELD), 0, 0.005);
}

static void a_weld_bears_its_load_and_breaks_past_its_threshold(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body beam = stage_add(&s, prop_box(4, 0.25), 2, 0, 0);
  lam_joint_def def = def_of(LAM_WELD, ground, beam, 0, 0);
  def.break_torque = 100;
  def.user_data = &s;
  lam_joint joint = join(&s, def);
  stage_run(&s, 2);
  lam_joint_reading now = lam_joint_read(s.world, joint);
  assert_within(&s, now.force.y, 10, 0.02);
  assert_within(&s, now.torque, 20, 0.04);
  assert_within(&s, now.angle, 0, 0.001);
  assert_false(lam_body_awake(s.world, beam));
  lam_body_apply_impulse_at(s.world, beam, (lam_vec2){0, -5}, (lam_vec2){4, 0});
  stage_step(&s);
  const lam_break_event *events = lam_world_joint_events(s.world).broken;
  assert_int_equal(lam_world_joint_events(s.world).broken_count, 1);
  assert_ptr_equal(events->user_data, &s);
  assert_at_least(&s, events->torque, 100);
  assert_false(lam_joint_exists(s.world, joint));
  stage_step(&s);
  assert_int_equal(lam_world_joint_events(s.world).broken_count, 0);
  stage_close(&s);
}

static void free_joined_bodies_keep_their_momenta(void **state) {
  (void)state;
  for (int type = LAM_REVOLUTE; type <= LAM_WHEEL; type++) {
    stage s = stage_in_space();
    stage_name(&s, "type %d", type);
    lam_body a = stage_throw(&s, stage_add(&s, prop_of_kind(PROP_HOOK, 1), 0, 0, 0), 1, 2, 3);
    lam_body b = stage_throw(&s, stage_add(&s, prop_of_kind(PROP_ELL, 1.5), 1, 0.3, 1), -1, 0, -2);
    lam_joint_def def = def_of(type, a, b, 0.4, 0);
    def.second_anchor = (lam_vec2){1.2, 0.5};
    join(&s, def);
    stage_totals before = stage_sum(&s);
    stage_run(&s, 1);
    double energy = stage_sum(&s).energy;
    stage_run(&s, 4);
    stage_totals after = stage_sum(&s);
    assert_within(&s, after.momentum.x, before.momentum.x, 1e-3);
    assert_within(&s, after.angular_momentum, before.angular_momentum, 0.01);
    assert_within(&s, after.energy / energy, 1, 0.02);
    stage_close(&s);
  }
}

static void target_and_motor_joints_drive_within_their_force(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body body = stage_add(&s, prop_box(1, 1), 0, 0, 0);
  lam_joint joint = join(&s, def_of(LAM_TARGET, ground, body, 0, 0));
  stage_run(&s, 2);
  lam_joint_set_target(s.world, joint, (lam_vec2){3, 4});
  stage_run(&s, 1);
  assert_within(&s, stage_centre(&s, body).y, 4 - 10 / pow(10 * STAGE_PI, 2), 1e-3);
  lam_joint_destroy(s.world, joint);
  lam_joint_def def = def_of(LAM_MOTOR, ground, body, 3, 4);
  def.velocity = (lam_vec2){0, 5};
  def.max_force = 12;
  def.motor = (lam_motor){0, 1};
  join(&s, def);
  stage_run(&s, 1);
  assert_within(&s, stage_velocity(&s, body).y, 2, 0.02);
  stage_close(&s);
}

static void joined_bodies_meet_only_if_asked_to(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body floor = stage_floor(&s), crate = stage_add(&s, prop_box(1, 1), 0, 0.5, 0);
  stage_run(&s, 1);
  lam_joint_def def = def_of(LAM_DISTANCE, floor, crate, 0, 1);
  def.second_anchor = (lam_vec2){0, 0.5};
  def.limit = (lam_limit){true, 0, 0.8};
  lam_joint joint = join(&s, def);
  stage_run(&s, 1);
  assert_within(&s, stage_centre(&s, crate).y, 0.2, 0.005);
  def.collide = true;
  assert_int_equal(lam_joint_set_settings(s.world, joint, &def), LAM_OK);
  stage_run(&s, 1);
  assert_within(&s, stage_centre(&s, crate).y, 0.5, 0.005);
  lam_body_destroy(s.world, floor);
  assert_false(lam_joint_exists(s.world, joint));
  assert_int_equal(lam_body_joints(s.world, crate, NULL, 0), 0);
  stage_close(&s);
}

static void a_kinematic_body_wakes_and_carries_what_hangs_from_it(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body crane = stage_drive(&s, stage_add(&s, prop_box(1, 1), 0, 3, 0), 0, 0, 0);
  lam_body load = stage_add(&s, prop_box(1, 1), 0, 0, 0);
  join(&s, def_of(LAM_REVOLUTE, crane, load, 0, 3));
  stage_run(&s, 2);
  assert_false(lam_body_awake(s.world, load));
  lam_body_set_velocity(s.world, crane, (lam_vec2){0, 1});
  stage_run(&s, 2);
  assert_within(&s, stage_centre(&s, load).y, 2, 0.005);
  stage_close(&s);
}

static void bad_definitions_are_refused(void **state) {
  (void)state;
  stage s = stage_on_earth();
  lam_body body = stage_add(&s, prop_box(1, 1), 0, 0, 0);
  lam_joint_def defs[6];
  for (int i = 0; i < 6; i++)
    defs[i] = def_of(LAM_WELD, ground, body, 0, 0);
  defs[0].bodies[0] = body;
  defs[1].bodies[1] = ground;
  defs[2].anchor.x = NAN;
  defs[3].limit.enabled = true;
  defs[4].axis.x = 0;
  defs[5].break_force = NAN;
  for (int i = 0; i < 6; i++) {
    assert_false(lam_joint_exists(s.world, lam_joint_create(s.world, &defs[i])));
    assert_int_equal(lam_world_error(s.world)->status, i == 1 ? LAM_ERROR_STALE : LAM_ERROR_ARGUMENT);
  }
  assert_int_equal(lam_world_joints(s.world, NULL, 0), 0);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

// A net, a loaded chain and sliders, among contacts.
static uint64_t hash_of_rig(int threads, int lanes) {
  enum { SIDE = 22 };
  lam_world_def world = lam_world_defaults();
  world.threads = threads;
  world.max_lanes = lanes;
  stage s = stage_open(&world);
  stage_fix(&s, prop_disc(3), 8, -SIDE - 3, 0);
  lam_body knots[SIDE * SIDE];
  for (int i = 0; i < SIDE * SIDE; i++) {
    int x = i % SIDE, y = i / SIDE;
    s.def.material.density = x == 0 && y == SIDE - 1 ? 500 : 1;
    knots[i] = stage_throw(&s, stage_add(&s, prop_of_kind(i % PROP_KINDS, 0.7), x, -y, 0), 1, 0, 0);
    lam_joint_def def = def_of(x ? i % 5 : LAM_REVOLUTE, y ? knots[i - SIDE] : ground, knots[i], x, 0.5 - y);
    def.second_anchor = (lam_vec2){x, -y};
    join(&s, def);
    if (x > 1 && y)
      join(&s, def_of(LAM_REVOLUTE, knots[i - 1], knots[i], x - 0.5, -y));
  }
  stage_run(&s, 1);
  uint64_t hash = lam_world_hash(s.world);
  assert_at_most(&s, stage_sum(&s).top_speed, 30);
  stage_close(&s);
  return hash;
}

static void threads_and_lanes_change_nothing(void **state) {
  (void)state;
  uint64_t hash = hash_of_rig(1, 16);
  assert_int_equal(hash_of_rig(3, 8), hash);
  assert_int_equal(hash_of_rig(2, 4), hash);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pendulum_keeps_its_period_and_its_height),
      cmocka_unit_test(springs_swing_at_their_frequencies),
      cmocka_unit_test(a_motor_gives_no_more_than_its_strength),
      cmocka_unit_test(a_motor_lifts_an_arm_only_if_strong_enough),
      cmocka_unit_test(limits_hold),
      cmocka_unit_test(a_chain_holds_a_hundred_times_a_link),
      cmocka_unit_test(a_weld_bears_its_load_and_breaks_past_its_threshold),
      cmocka_unit_test(free_joined_bodies_keep_their_momenta),
      cmocka_unit_test(target_and_motor_joints_drive_within_their_force),
      cmocka_unit_test(joined_bodies_meet_only_if_asked_to),
      cmocka_unit_test(a_kinematic_body_wakes_and_carries_what_hangs_from_it),
      cmocka_unit_test(bad_definitions_are_refused),
      cmocka_unit_test(threads_and_lanes_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
