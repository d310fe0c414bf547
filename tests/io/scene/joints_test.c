// Joints in scene files.
#include "support/check.h"

#include <string.h>

#include "lamina/io.h"
#include "lamina/joint.h"

static lam_status parse(const char *joints, lam_scene **scene, lam_error *error) {
  char text[1024];
  (void)snprintf(text, sizeof text,
                 "{\"joints\": [%s], \"bodies\": [{\"name\": \"a\", \"shape\": {\"circle\": 0.5}},"
                 "{\"name\": \"b\", \"shape\": {\"circle\": 0.5}, \"position\": [3, 4]}]}",
                 joints);
  for (char *c = text; *c; c++)
    *c = (char)(*c == '\'' ? '"' : *c);
  return lam_scene_parse("s.json", text, strlen(text), NULL, scene, error);
}

static void every_key_reaches_the_joint(void **state) {
  (void)state;
  lam_scene *scene;
  assert_int_equal(
      parse("{'type': 'wheel', 'bodies': ['a', 'b'], 'anchor': [1, 2], 'axis': [3, 4], 'limit': [-1, 2],"
            "'motor': {'speed': 5, 'strength': 6}, 'spring': {'hertz': 7}, 'break_force': 8, 'collide': true},"
            "{'type': 'distance', 'bodies': ['a', 'b']},"
            "{'type': 'target', 'bodies': ['b'], 'target': [9, 9], 'max_force': 50}",
            &scene, NULL),
      LAM_OK);
  lam_world *world = lam_scene_world(scene);
  lam_joint joints[3];
  assert_int_equal(lam_world_joints(world, joints, 3), 3);
  lam_joint_def wheel = lam_joint_settings(world, joints[0]);
  const double read[] = {wheel.anchor.y,       wheel.axis.x,       wheel.limit.upper,          wheel.motor.speed,
                         wheel.motor.strength, wheel.spring.hertz, wheel.spring.damping_ratio, wheel.break_force,
                         wheel.collide};
  const double written[] = {2, 0.6, 2, 5, 6, 7, 0.7, 8, 1};
  for (size_t i = 0; i < sizeof read / sizeof *read; i++)
    assert_near(read[i], written[i], 1e-12);
  assert_near(lam_joint_settings(world, joints[1]).length, 5, 1e-12);
  lam_joint_reading target = lam_joint_read(world, joints[2]);
  assert_false(lam_body_exists(world, target.bodies[0]));
  assert_near(target.anchors[0].x, 9, 0);
  assert_near(target.anchors[1].x, 3, 1e-12);
  lam_scene_destroy(scene);
}

static void gears_frames_and_angular_springs_reach_the_joint(void **state) {
  (void)state;
  lam_scene *scene;
  assert_int_equal(
      parse("{'type': 'gear', 'bodies': ['a', 'b'], 'ratio': -2},"
            "{'type': 'weld', 'bodies': ['a', 'b'], 'frames': [[1, 0, 0.5], [0, 2, 0]],"
            " 'angular_spring': {'hertz': 3}},"
            "{'type': 'rack', 'bodies': ['a', 'b'], 'axis': [0, 1]}, {'type': 'filter', 'bodies': ['a', 'b']}",
            &scene, NULL),
      LAM_OK);
  lam_world *world = lam_scene_world(scene);
  lam_joint joints[4];
  assert_int_equal(lam_world_joints(world, joints, 4), 4);
  lam_joint_def gear = lam_joint_settings(world, joints[0]), weld = lam_joint_settings(world, joints[1]);
  assert_true(gear.ratio == -2 && gear.anchor.x == 0 && gear.second_anchor.x == 3);
  assert_true(weld.angular_spring.hertz == 3 && weld.spring.hertz == 0);
  assert_near(lam_joint_read(world, joints[1]).anchors[1].y, 6, 1e-12);
  assert_near(lam_joint_read(world, joints[1]).angle, -0.5, 1e-12);
  assert_true(lam_joint_settings(world, joints[2]).type == LAM_RACK);
  assert_true(lam_joint_settings(world, joints[3]).type == LAM_FILTER);
  lam_scene_destroy(scene);
}

static void errors_name_the_joint_and_the_cause(void **state) {
  (void)state;
  const char *const cases[][2] = {
      {"{'type': 'weld', 'bodies': ['a', 'c']}", "joints[0].bodies[1]: no body is named \"c\""},
      {"{'type': 'weld', 'bodies': ['a', 'a']}", "both bodies are the same"},
      {"{'type': 'weld', 'bodies': []}", "joints[0].bodies: expected the names"},
      {"{'type': 'revolut', 'bodies': ['a']}", "revolute"},
      {"{'type': 'weld', 'bodies': ['a'], 'axis': [1, 0]}", "joints[0].axis: a weld joint has no axis"},
      {"{'type': 'revolute', 'bodies': ['a'], 'limit': [1, 0]}", "limit.upper"},
      {"{'type': 'revolute', 'bodies': ['a'], 'motor': {'speed': 1}}", "strength"},
      {"{'type': 'weld', 'bodies': ['a'], 'ratio': 2}", "joints[0].ratio: a weld joint has no ratio"},
      {"{'type': 'weld', 'bodies': ['a'], 'frames': [[0, 0, 0]]}", "joints[0].frames: expected a frame on each body"},
      {"{'type': 'weld', 'bodies': ['a'], 'anchor': [0, 0], 'frames': [[0, 0, 0], [0, 0, 0]]}", "not both"},
      {"{'type': 'distance', 'bodies': ['a']}", "anchor"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    lam_scene *scene;
    lam_error error;
    assert_int_not_equal(parse(cases[i][0], &scene, &error), LAM_OK);
    if (!strstr(error.message, cases[i][1]))
      fail_msg("%s", error.message);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_key_reaches_the_joint),
                                     cmocka_unit_test(gears_frames_and_angular_springs_reach_the_joint),
                                     cmocka_unit_test(errors_name_the_joint_and_the_cause)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
