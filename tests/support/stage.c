// Building and watching worlds for tests.
#include "support/stage.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_no_error(const stage *s) {
  const lam_error *error = lam_world_error(s->world);
  if (error->status != LAM_OK)
    fail_msg("%s", error->message);
}

stage stage_open(const lam_world_def *def) {
  stage s = {.world = lam_world_create(def), .def = lam_body_defaults()};
  assert_non_null(s.world);
  return s;
}

stage stage_on_earth(void) { return stage_open(NULL); }

stage stage_in_space(void) {
  lam_world_def def = lam_world_defaults();
  def.gravity = (lam_vec2){0, 0};
  def.bounce_threshold = 0;
  return stage_open(&def);
}

void stage_close(stage *s) {
  assert_no_error(s);
  lam_world_destroy(s->world);
  s->world = NULL;
}

void stage_name(stage *s, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(s->variant, sizeof s->variant, format, arguments);
  va_end(arguments);
}

static lam_body create(stage *s, lam_body_type type, lam_shape *shape, lam_pose pose) {
  lam_body_def def = s->def;
  def.type = type;
  def.shape = shape;
  def.position = lam_pose_to_world(s->frame, pose.position);
  def.angle = s->frame.angle + pose.angle;
  lam_body body = lam_body_create(s->world, &def);
  lam_shape_release(shape);
  assert_no_error(s);
  return body;
}

lam_body stage_add(stage *s, lam_shape *shape, double x, double y, double angle) {
  return create(s, LAM_DYNAMIC, shape, (lam_pose){{x, y}, angle});
}

lam_body stage_fix(stage *s, lam_shape *shape, double x, double y, double angle) {
  return create(s, LAM_STATIC, shape, (lam_pose){{x, y}, angle});
}

lam_part stage_attach(stage *s, lam_body body, lam_shape *shape, double x, double y) {
  lam_part_def def = {.shape = shape,
                      .pose = {{x, y}, 0},
                      .material = s->def.material,
                      .filter = s->def.filter,
                      .sensor = s->def.sensor,
                      .contact_events = s->def.contact_events,
                      .hit_events = s->def.hit_events,
                      .one_way = s->def.one_way};
  lam_part part = lam_part_create(s->world, body, &def);
  lam_shape_release(shape);
  assert_no_error(s);
  return part;
}

lam_body stage_floor(stage *s) {
  lam_shape *slab;
  assert_int_equal(lam_shape_box(200, 2, &slab, NULL), LAM_OK);
  return stage_fix(s, slab, 0, -1, 0);
}

lam_body stage_throw(stage *s, lam_body body, double vx, double vy, double spin) {
  lam_body_set_velocity(s->world, body, lam_pose_to_world((lam_pose){.angle = s->frame.angle}, (lam_vec2){vx, vy}));
  lam_body_set_spin(s->world, body, spin);
  assert_no_error(s);
  return body;
}

lam_body stage_drive(stage *s, lam_body body, double vx, double vy, double spin) {
  lam_body_set_type(s->world, body, LAM_KINEMATIC);
  return stage_throw(s, body, vx, vy, spin);
}

void stage_step(stage *s) {
  lam_world_step(s->world, STAGE_DT);
  assert_no_error(s);
}

void stage_run(stage *s, double seconds) {
  for (long i = lround(seconds / STAGE_DT); i > 0; i--)
    stage_step(s);
}

lam_vec2 stage_centre(stage *s, lam_body body) { return lam_pose_to_local(s->frame, lam_body_centre(s->world, body)); }

lam_vec2 stage_velocity(stage *s, lam_body body) {
  return lam_pose_to_local((lam_pose){.angle = s->frame.angle}, lam_body_velocity(s->world, body));
}

double stage_speed(stage *s, lam_body body) {
  lam_vec2 velocity = lam_body_velocity(s->world, body);
  return hypot(velocity.x, velocity.y);
}

double stage_spin(stage *s, lam_body body) { return lam_body_spin(s->world, body); }
double stage_angle(stage *s, lam_body body) { return lam_body_pose(s->world, body).angle - s->frame.angle; }

static const lam_shape *first_shape(stage *s, lam_body body, lam_pose *placed) {
  lam_part part = {0};
  assert_true(lam_body_parts(s->world, body, &part, 1) > 0);
  lam_pose outer = lam_body_pose(s->world, body);
  lam_pose inner = lam_part_pose(s->world, part);
  *placed = (lam_pose){lam_pose_to_world(outer, inner.position), outer.angle + inner.angle};
  return lam_part_shape(s->world, part);
}

double stage_bottom(stage *s, lam_body body) {
  lam_pose pose;
  const lam_shape *shape = first_shape(s, body, &pose);
  return lam_shape_bounds(shape, pose).lower.y;
}

double stage_overlap(stage *s, lam_body first, lam_body second) {
  lam_pose poses[2];
  const lam_shape *a = first_shape(s, first, &poses[0]);
  const lam_shape *b = first_shape(s, second, &poses[1]);
  lam_overlap overlap;
  assert_int_equal(lam_shape_overlap(a, poses[0], b, poses[1], &overlap, NULL), LAM_OK);
  return overlap.area / fmin(lam_shape_area(a), lam_shape_area(b));
}

stage_totals stage_sum(stage *s) {
  int count = lam_world_bodies(s->world, NULL, 0);
  lam_body *bodies = calloc((size_t)count + 1, sizeof *bodies);
  assert_non_null(bodies);
  lam_world_bodies(s->world, bodies, count);
  stage_totals sum = {0};
  for (int i = 0; i < count; i++) {
    if (lam_body_type_of(s->world, bodies[i]) != LAM_DYNAMIC)
      continue;
    lam_mass mass = lam_body_mass(s->world, bodies[i]);
    lam_vec2 centre = lam_body_centre(s->world, bodies[i]);
    lam_vec2 velocity = lam_body_velocity(s->world, bodies[i]);
    double speed = stage_speed(s, bodies[i]);
    double spin = stage_spin(s, bodies[i]);
    sum.energy += (mass.mass * speed * speed + mass.inertia * spin * spin) / 2;
    sum.angular_momentum += mass.mass * (centre.x * velocity.y - centre.y * velocity.x) + mass.inertia * spin;
    sum.momentum.x += mass.mass * velocity.x;
    sum.momentum.y += mass.mass * velocity.y;
    if (isnan(speed) || speed > sum.top_speed)
      sum.top_speed = speed;
  }
  free(bodies);
  return sum;
}

void stage_check(const stage *s, double actual, double low, double high, const char *text, const char *file, int line) {
  if (actual >= low && actual <= high)
    return;
  print_error("%s%s%s is %.9g, outside %.9g to %.9g\n", s->variant, *s->variant ? ": " : "", text, actual, low, high);
  _fail(file, line);
}
