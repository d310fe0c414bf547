// The stress program must see faults that are planted for it, and must plant none itself.
#include "lamina/scene.h"
#include "stress/invent.h"
#include "stress/solid.h"
#include "stress/trial.h"
#include "support/mechanism.h"
#include "support/props.h"

#include <string.h>

static stress_plan world;

static fault judge(const stress_drawing *first, const stress_drawing *second) {
  GEOSContextHandle_t geos = GEOS_init_r();
  lam_shape *shapes[2] = {drawing_shape(first), drawing_shape(second)};
  stress_solid solids[2] = {solid_create(geos, shapes[0]), solid_create(geos, shapes[1])};
  lam_pose pose = {{1e5, -3e4}, 0.7};
  fault found = judge_overlap(&solids[0], pose, &solids[1], pose);
  assert_int_equal(judge_overlap(&solids[1], pose, &solids[0], pose).kind, found.kind);
  for (int i = 0; i < 2; i++) {
    solid_destroy(&solids[i]);
    lam_shape_release(shapes[i]);
  }
  GEOS_finish_r(geos);
  return found;
}

// Against a square with a thickness of 1.
static fault judge_box(double left, double bottom, double right, double top) {
  stress_drawing square = {0}, box = {0};
  draw_box(&square, -1, -1, 1, 1);
  draw_box(&box, left, bottom, right, top);
  return judge(&square, &box);
}

static void overlaps_are_told_apart(void **state) {
  (void)state;
  assert_int_equal(judge_box(2, -1, 4, 1).kind, FAULT_NONE);
  assert_int_equal(judge_box(0.8, -2, 4, 2).kind, FAULT_NONE);
  fault deep = judge_box(0.6, -2, 4, 2);
  assert_int_equal(deep.kind, FAULT_DEEP);
  assert_near(deep.figure, 2 * 0.8 / 4.8, 1e-9);
  assert_int_equal(judge_box(0, 0, 0.1, 0.1).kind, FAULT_SWALLOWED);
  assert_int_equal(judge_box(-2, 0, 2, 0.01).kind, FAULT_POKED);
}

static void whiskers_are_followed(void **state) {
  (void)state;
  stress_drawing hairy = {0}, block = {0}, hoop = {0};
  draw_box(&hairy, -1, -1, 1, 1);
  draw_box(&hairy, 1, 0, 3, 0.002);
  draw_box(&block, 2, -2, 6, 2);
  assert_int_equal(judge(&hairy, &block).kind, FAULT_STABBED);
  draw_box(&hoop, -2.01, -2.01, 2.01, 2.01);
  draw_box(&hoop, -2, -2, 2, 2);
  assert_int_equal(judge(&hairy, &hoop).kind, FAULT_POKED);
}

static planned_body *add_body(lam_body_type type, lam_vec2 position) {
  planned_body *body = &world.bodies[world.count++];
  *body = (planned_body){.drawing.family = "body", .def = lam_body_defaults()};
  body->def.type = type;
  body->def.position = position;
  return body;
}

// Three discs in a fence that has a floor and no other walls.
static void plan_open_yard(void) {
  memset(&world, 0, sizeof world);
  world.steps = 120;
  world.scale = 2;
  world.wall_count = 1;
  draw_box(&world.fence, -10, -10, 10, 10);
  draw_box(&add_body(LAM_STATIC, vec(0, 0))->drawing, -10, -10, 10, -9);
  for (int i = 0; i < 3; i++)
    add_body(LAM_DYNAMIC, vec(0.1, 3 * i))->drawing.circle = 1;
}

static uint64_t replay(void) {
  lam_scene *scene = load_plan(&world);
  for (int step = 0; step < lam_scene_steps(scene); step++)
    assert_int_equal(lam_world_step(lam_scene_world(scene), lam_scene_dt(scene)), LAM_OK);
  uint64_t hash = lam_world_hash(lam_scene_world(scene));
  lam_scene_destroy(scene);
  return hash;
}

static void an_escape_is_found_shrunk_and_replayed(void **state) {
  (void)state;
  plan_open_yard();
  assert_int_equal(try_plan(&world).kind, FAULT_NONE);
  world.bodies[2].def.velocity.x = 10.1;
  fault found = shrink_plan(&world, try_plan(&world));
  assert_int_equal(found.kind, FAULT_ESCAPE);
  assert_int_equal(found.bodies[0], 2);
  assert_int_equal(world.steps, 59);
  for (int i = 0; i < world.count; i++)
    assert_int_equal(world.bodies[i].removed, i % 2);
  assert_int_equal(replay(), found.hash);
}

// Only the pull along y has a potential, so a sideways one is energy from nowhere.
static void a_gain_of_energy_is_found(void **state) {
  (void)state;
  plan_open_yard();
  world.steps = 60;
  world.gravity = vec(0, -10);
  assert_int_equal(try_plan(&world).kind, FAULT_NONE);
  world.gravity.x = 5;
  assert_int_equal(try_plan(&world).kind, FAULT_ENERGY);
}

static planned_joint *add_joint(lam_joint_type type, int first, int second, lam_vec2 anchor) {
  planned_joint *joint = &world.joints[world.joint_count++];
  *joint = (planned_joint){.bodies = {first, second}, .def = lam_joint_defaults(type), .target = anchor};
  joint->def.anchor = anchor;
  joint->def.second_anchor = world.bodies[second].def.position;
  return joint;
}

// Among other joints, the first disc is welded to the world, and has a joint whose limit may contradict the weld.
static fault try_limit(lam_joint_type type, double lower) {
  plan_open_yard();
  add_joint(LAM_REVOLUTE, 2, 3, vec(0.1, 4.5));
  add_joint(LAM_WELD, -1, 1, vec(0.1, 0));
  add_joint(LAM_REVOLUTE, -1, 1, vec(0.1, 0));
  add_joint(type, -1, 1, vec(0.1, 0))->def.limit = (lam_limit){true, lower, 2};
  return try_plan(&world);
}

static void a_joint_that_gives_is_found_shrunk_and_replayed(void **state) {
  (void)state;
  for (int angular = 0; angular < 2; angular++) {
    lam_joint_type type = angular ? LAM_REVOLUTE : LAM_PRISMATIC;
    assert_int_equal(try_limit(type, -1).kind, FAULT_NONE);
    fault found = shrink_plan(&world, try_limit(type, 1.9));
    assert_int_equal(found.kind, angular ? FAULT_BENT : FAULT_GAP);
    assert_int_equal(found.bodies[0], 1);
    assert_int_equal(kept_bodies(&world), 1);
    assert_in_range(kept_joints(&world), 1, 2);
    assert_true(joint_is_kept(&world, &world.joints[3]));
    assert_int_equal(replay(), found.hash);
    world.violent = true;
    assert_int_not_equal(try_plan(&world).kind, found.kind);
  }
}

// The second body is carried off by (0.3, 0.4) and turned by 0.25, and no step is taken.
static void each_type_of_joint_is_measured(void **state) {
  (void)state;
  const struct {
    lam_joint_type type;
    bool limited;
    joint_error expected;
  } cases[] = {{LAM_REVOLUTE, true, {0.5, 0, 0, 0.15}}, {LAM_PRISMATIC, true, {0.4, 0.25, 0.2, 0}},
               {LAM_DISTANCE, false, {0.5, 0, 0, 0}},   {LAM_DISTANCE, true, {0, 0, 1.4, 0}},
               {LAM_WELD, false, {0.5, 0.25, 0, 0}},    {LAM_WHEEL, true, {0.3, 0, 0.3, 0}},
               {LAM_MOTOR, false, {0, 0, 0, 0}},        {LAM_TARGET, false, {0, 0, 0, 0}}};
  for (int i = 0; i < STAGE_COUNT(cases); i++) {
    stage s = stage_in_space();
    lam_body body = stage_add(&s, prop_disc(1), 0, 0, 0);
    lam_vec2 anchor = cases[i].type == LAM_DISTANCE ? vec(-0.6, -0.8) : vec(0, 0);
    lam_joint_def def = mechanism_joint(cases[i].type, (lam_body){0}, body, anchor);
    def.limit = (lam_limit){cases[i].limited, 0, 0.1};
    lam_joint joint = lam_joint_create(s.world, &def);
    lam_body_set_pose(s.world, body, (lam_pose){{0.3, 0.4}, 0.25});
    joint_error error = measure_joint(s.world, joint);
    assert_near(error.gap, cases[i].expected.gap, 1e-6);
    assert_near(error.twist, cases[i].expected.twist, 1e-6);
    assert_near(error.past_length, cases[i].expected.past_length, 1e-6);
    assert_near(error.past_angle, cases[i].expected.past_angle, 1e-6);
    stage_close(&s);
  }
}

static void only_a_joint_that_drives_excuses_a_gain(void **state) {
  (void)state;
  plan_open_yard();
  world.steps = 60;
  world.gravity = vec(5, -10);
  planned_joint *joint = add_joint(LAM_REVOLUTE, 1, 2, vec(0.1, 1.5));
  joint->def.motor.strength = 1;
  assert_int_equal(try_plan(&world).kind, FAULT_ENERGY);
  joint->def.motor.speed = 1;
  assert_int_equal(try_plan(&world).kind, FAULT_NONE);
  joint->removed = true;
  assert_int_equal(try_plan(&world).kind, FAULT_ENERGY);
}

static void only_bodies_that_do_not_collide_may_overlap(void **state) {
  (void)state;
  plan_open_yard();
  world.bodies[2].def.position.y = 0.5;
  planned_joint *joint = add_joint(LAM_WELD, 1, 2, vec(0.1, 0.25));
  assert_int_equal(try_plan(&world).kind, FAULT_NONE);
  joint->def.collide = true;
  assert_int_equal(try_plan(&world).kind, FAULT_DEEP);
}

// Small discs at rest, well apart.
static void plan_crowd(int steps) {
  plan_open_yard();
  world.count = 1;
  world.steps = steps;
  for (int i = 0; i < MAX_MOVERS; i++) {
    int column = i % 25, row = i / 25;
    add_body(LAM_DYNAMIC, vec(0.5 * column - 6, 0.5 * row - 5))->drawing.circle = 0.1;
  }
}

// The discs that overlap are kinematic, so that nothing parts them but their own speed.
static void a_crowd_may_overlap_briefly_but_not_with_a_wall(void **state) {
  (void)state;
  plan_crowd(60);
  world.bodies[1].def.type = world.bodies[2].def.type = LAM_KINEMATIC;
  world.bodies[1].def.position.x = world.bodies[2].def.position.x - 0.01;
  fault found = try_plan(&world);
  assert_int_equal(found.kind, FAULT_DEEP);
  assert_int_equal(found.step, CROWD_PERIOD * CROWD_LOOKS);
  world.bodies[1].def.velocity.x = -0.4;
  assert_int_equal(try_plan(&world).kind, FAULT_NONE);
  world.bodies[1].def.position.y = -9;
  assert_int_equal(try_plan(&world).kind, FAULT_NONE);
  world.bodies[1].def.position.y = -9.08;
  found = try_plan(&world);
  assert_int_equal(found.kind, FAULT_DEEP);
  assert_int_equal(found.step, 1);
}

static void a_crowd_is_shrunk_to_its_culprit(void **state) {
  (void)state;
  enum { CULPRIT = 321 };
  plan_crowd(5);
  world.bodies[CULPRIT].def.position.x = 9.9;
  world.bodies[CULPRIT].def.velocity.x = 5;
  fault found = shrink_plan(&world, try_plan(&world));
  assert_int_equal(found.kind, FAULT_ESCAPE);
  assert_int_equal(found.bodies[0], CULPRIT);
  assert_int_equal(kept_bodies(&world), 2);
}

static void worlds_have_joints_of_every_type_that_start_met(void **state) {
  (void)state;
  int jointed = 0, crowds = 0, types = 0;
  for (uint64_t seed = 1; seed <= 90; seed++) {
    invent_plan(seed, &world);
    jointed += world.joint_count > 0;
    crowds += world.count - world.wall_count > 100;
    lam_scene *scene = load_plan(&world);
    lam_joint joints[MAX_JOINTS];
    assert_int_equal(lam_world_joints(lam_scene_world(scene), joints, MAX_JOINTS), world.joint_count);
    for (int i = 0; i < world.joint_count; i++) {
      assert_int_equal(lam_joint_read(lam_scene_world(scene), joints[i]).type, world.joints[i].def.type);
      types |= 1 << world.joints[i].def.type;
      joint_error error = measure_joint(lam_scene_world(scene), joints[i]);
      assert_near((error.gap + error.past_length) / world.scale + error.twist + error.past_angle, 0, 1e-6);
    }
    lam_scene_destroy(scene);
  }
  assert_in_range(jointed, 20, 40);
  assert_true(crowds > 0);
  assert_int_equal(types, (1 << (LAM_TARGET + 1)) - 1);
}

static void worlds_start_inside_their_fences_and_clear(void **state) {
  (void)state;
  GEOSContextHandle_t geos = GEOS_init_r();
  for (uint64_t seed = 1; seed <= 40; seed++) {
    invent_plan(seed, &world);
    assert_true(world.wall_count > 0 && world.count > world.wall_count);
    stress_solid solids[MAX_BODIES];
    lam_pose poses[MAX_BODIES];
    for (int i = 0; i < world.count; i++) {
      solids[i] = solid_create(geos, drawing_shape(&world.bodies[i].drawing));
      poses[i] = (lam_pose){world.bodies[i].def.position, world.bodies[i].def.angle};
      lam_vec2 middle = lam_pose_to_world(poses[i], solids[i].pieces[0].middle);
      assert_true(drawing_contains(&world.fence, lam_pose_to_local(poses[0], middle)));
      for (int j = 0; j < i; j++)
        assert_int_equal(judge_overlap(&solids[i], poses[i], &solids[j], poses[j]).kind, FAULT_NONE);
    }
    for (int i = 0; i < world.count; i++) {
      solid_destroy(&solids[i]);
      lam_shape_release(solids[i].shape);
    }
  }
  GEOS_finish_r(geos);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(overlaps_are_told_apart),
      cmocka_unit_test(whiskers_are_followed),
      cmocka_unit_test(an_escape_is_found_shrunk_and_replayed),
      cmocka_unit_test(a_gain_of_energy_is_found),
      cmocka_unit_test(a_joint_that_gives_is_found_shrunk_and_replayed),
      cmocka_unit_test(each_type_of_joint_is_measured),
      cmocka_unit_test(only_a_joint_that_drives_excuses_a_gain),
      cmocka_unit_test(only_bodies_that_do_not_collide_may_overlap),
      cmocka_unit_test(a_crowd_may_overlap_briefly_but_not_with_a_wall),
      cmocka_unit_test(a_crowd_is_shrunk_to_its_culprit),
      cmocka_unit_test(worlds_have_joints_of_every_type_that_start_met),
      cmocka_unit_test(worlds_start_inside_their_fences_and_clear),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
