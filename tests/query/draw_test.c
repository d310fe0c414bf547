// What lam_world_draw gives.
#include "base/vec.h"
#include "support/props.h"
#include "support/stage.h"

// By kind.
typedef struct tally {
  int polygons[LAM_DRAW_JOINT + 1], lines[LAM_DRAW_JOINT + 1];
  double area[LAM_DRAW_JOINT + 1], length[LAM_DRAW_JOINT + 1];
  lam_vec2 way[LAM_DRAW_JOINT + 1];
} tally;

static void count_polygon(void *user, const lam_vec2 *points, int count, lam_draw_kind kind) {
  tally *t = user;
  t->polygons[kind]++;
  for (int i = 0; i < count; i++)
    t->area[kind] += vec_cross(points[i], points[(i + 1) % count]) / 2;
}

static void count_line(void *user, lam_vec2 from, lam_vec2 to, lam_draw_kind kind) {
  tally *t = user;
  t->lines[kind]++;
  t->length[kind] += vec_length(vec_sub(to, from));
  t->way[kind] = vec_add(t->way[kind], vec_sub(to, from));
}

static tally draw(stage *s, lam_bounds view) {
  tally t = {0};
  lam_draw_def def = lam_draw_defaults();
  def.polygon = count_polygon, def.line = count_line, def.user = &t, def.view = view;
  def.patches = def.gradients = def.boxes = true;
  assert_int_equal(lam_world_draw(s->world, &def), LAM_OK);
  return t;
}

static void draws_a_patch_under_each_foot(void **state) {
  (void)state;
  stage s = stage_on_earth();
  stage_floor(&s);
  stage_add(&s, prop_cup(1, 1, 0.25), 0, 1.01, STAGE_PI);
  stage_add(&s, prop_disc(0.5), 5, 0.51, 0);
  stage_run(&s, 3);
  tally t = draw(&s, (lam_bounds){0});
  assert_int_equal(t.polygons[LAM_DRAW_ASLEEP], 2);
  assert_int_equal(t.polygons[LAM_DRAW_BOX], 3);
  assert_int_equal(t.polygons[LAM_DRAW_PATCH], 3);
  t = draw(&s, (lam_bounds){{-1, -1}, {1, 1}});
  assert_near(t.area[LAM_DRAW_ASLEEP], 0.875, 1e-9);
  assert_between(&s, t.area[LAM_DRAW_PATCH], 0.001, 0.005);
  assert_near(t.way[LAM_DRAW_GRADIENT].y, 0.5, 0.03);
  assert_int_equal(lam_world_draw(s.world, NULL), LAM_ERROR_ARGUMENT);
  lam_world_clear_error(s.world);
  stage_close(&s);
}

static void draws_joints_through_their_anchors(void **state) {
  (void)state;
  stage s = stage_in_space();
  lam_joint_def def = lam_joint_defaults(LAM_REVOLUTE);
  def.bodies[1] = stage_add(&s, prop_box(1, 1), 3, 4, 0);
  def.anchor = vec(1, 1);
  lam_joint joint = lam_joint_create(s.world, &def);
  tally t = draw(&s, (lam_bounds){0});
  assert_int_equal(t.lines[LAM_DRAW_JOINT], 2);
  assert_near(t.way[LAM_DRAW_JOINT].y, 3, 1e-12);
  assert_near(t.length[LAM_DRAW_JOINT], sqrt(13), 1e-12);
  lam_joint_destroy(s.world, joint);
  assert_int_equal(draw(&s, (lam_bounds){0}).lines[LAM_DRAW_JOINT], 0);
  stage_close(&s);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(draws_a_patch_under_each_foot),
                                     cmocka_unit_test(draws_joints_through_their_anchors)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
