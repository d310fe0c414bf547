// The stress program must see faults that are planted for it, and must plant none itself.
#include "lamina/scene.h"
#include "stress/invent.h"
#include "stress/solid.h"
#include "stress/trial.h"

#include <stdlib.h>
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
  world.wall_count = 1;
  draw_box(&world.fence, -10, -10, 10, 10);
  draw_box(&add_body(LAM_STATIC, vec(0, 0))->drawing, -10, -10, 10, -9);
  for (int i = 0; i < 3; i++)
    add_body(LAM_DYNAMIC, vec(0.1, 3 * i))->drawing.circle = 1;
}

static uint64_t replay(void) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  write_plan(&world, stream);
  assert_int_equal(fclose(stream), 0);
  lam_scene *scene;
  assert_int_equal(lam_scene_parse("plan", text, size, NULL, &scene, NULL), LAM_OK);
  for (int step = 0; step < lam_scene_steps(scene); step++)
    assert_int_equal(lam_world_step(lam_scene_world(scene), lam_scene_dt(scene)), LAM_OK);
  uint64_t hash = lam_world_hash(lam_scene_world(scene));
  lam_scene_destroy(scene);
  free(text);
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
      cmocka_unit_test(worlds_start_inside_their_fences_and_clear),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
