// Writing a plan as a scene file.
#include "stress/plan.h"

#include <stdlib.h>

void give_up(const char *reason) {
  (void)fprintf(stderr, "lamina_stress: %s\n", reason);
  exit(2);
}

void begin_ring(stress_drawing *drawing) {
  if (drawing->ring_count == MAX_RINGS)
    give_up("a drawing has too many rings");
  drawing->sizes[drawing->ring_count++] = 0;
}

void draw_point(stress_drawing *drawing, lam_vec2 point) {
  if (drawing->point_count == MAX_POINTS)
    give_up("a drawing has too many points");
  drawing->points[drawing->point_count++] = point;
  drawing->sizes[drawing->ring_count - 1]++;
}

void draw_box(stress_drawing *drawing, double left, double bottom, double right, double top) {
  begin_ring(drawing);
  draw_point(drawing, vec(left, bottom));
  draw_point(drawing, vec(right, bottom));
  draw_point(drawing, vec(right, top));
  draw_point(drawing, vec(left, top));
}

bool drawing_contains(const stress_drawing *drawing, lam_vec2 point) {
  bool inside = false;
  const lam_vec2 *points = drawing->points;
  for (int ring = 0; ring < drawing->ring_count; points += drawing->sizes[ring++])
    for (int i = 0; i < drawing->sizes[ring]; i++) {
      lam_vec2 from = vec_sub(points[i], point), to = vec_sub(points[(i + 1) % drawing->sizes[ring]], point);
      inside ^= (from.y > 0) != (to.y > 0) && (vec_cross(from, to) > 0) == (to.y > 0);
    }
  return inside;
}

lam_shape *drawing_shape(const stress_drawing *drawing) {
  lam_rings rings = {.points = drawing->points, .sizes = drawing->sizes, .count = drawing->ring_count};
  lam_shape *shape;
  lam_error error;
  lam_status status = drawing->circle > 0 ? lam_shape_circle(drawing->circle, &shape, &error)
                                          : lam_shape_from_rings(&rings, &shape, &error);
  if (status != LAM_OK)
    give_up(error.message);
  return shape;
}

int kept_bodies(const stress_plan *plan) {
  int kept = 0;
  for (int i = 0; i < plan->count; i++)
    kept += !plan->bodies[i].removed;
  return kept;
}

bool joint_is_kept(const stress_plan *plan, const planned_joint *joint) {
  return !joint->removed && !plan->bodies[joint->bodies[1]].removed &&
         (joint->bodies[0] < 0 || !plan->bodies[joint->bodies[0]].removed);
}

int kept_joints(const stress_plan *plan) {
  int kept = 0;
  for (int i = 0; i < plan->joint_count; i++)
    kept += joint_is_kept(plan, &plan->joints[i]);
  return kept;
}

bool joint_drives(const planned_joint *joint) {
  return joint->def.motor.speed != 0 || vec_length(joint->def.velocity) > 0 ||
         vec_length(vec_sub(joint->target, joint->def.anchor)) > 0;
}

static void write_vector(FILE *stream, const char *before, lam_vec2 vector) {
  (void)fprintf(stream, "%s[%.17g, %.17g]", before, vector.x, vector.y);
}

static void write_drawing(const stress_drawing *drawing, FILE *stream) {
  if (drawing->circle > 0) {
    (void)fprintf(stream, "{\"circle\": %.17g}", drawing->circle);
    return;
  }
  const lam_vec2 *point = drawing->points;
  (void)fputs("{\"rings\": [[", stream);
  for (int ring = 0; ring < drawing->ring_count; ring++)
    for (int i = 0; i < drawing->sizes[ring]; i++)
      write_vector(stream, i ? ", " : ring ? "], [" : "", *point++);
  (void)fputs("]]}", stream);
}

static void write_body(const planned_body *body, int index, FILE *stream) {
  static const char *const types[] = {
      [LAM_DYNAMIC] = "dynamic", [LAM_KINEMATIC] = "kinematic", [LAM_STATIC] = "static"};
  const lam_body_def *def = &body->def;
  (void)fprintf(stream, "  {\"name\": \"%s%d\", \"type\": \"%s\"", body->drawing.family, index, types[def->type]);
  write_vector(stream, ", \"position\": ", def->position);
  (void)fprintf(stream, ", \"angle\": %.17g,\n", def->angle);
  write_vector(stream, "   \"velocity\": ", def->velocity);
  (void)fprintf(stream, ", \"spin\": %.17g,\n   \"density\": %.17g, \"friction\": %.17g, \"restitution\": %.17g,\n",
                def->spin, def->material.density, def->material.friction, def->material.restitution);
  (void)fputs("   \"shape\": ", stream);
  write_drawing(&body->drawing, stream);
  (void)fputc('}', stream);
}

static void write_drives(const planned_joint *joint, FILE *stream) {
  const lam_joint_def *def = &joint->def;
  if (def->limit.enabled)
    write_vector(stream, ", \"limit\": ", vec(def->limit.lower, def->limit.upper));
  if (def->motor.strength > 0)
    (void)fprintf(stream, ", \"motor\": {\"speed\": %.17g, \"strength\": %.17g}", def->motor.speed,
                  def->motor.strength);
  // A wheel has a spring unless the file says otherwise.
  if (def->spring.hertz > 0 || def->type == LAM_WHEEL)
    (void)fprintf(stream, ", \"spring\": {\"hertz\": %.17g, \"damping_ratio\": %.17g}", def->spring.hertz,
                  def->spring.damping_ratio);
  if (def->type == LAM_MOTOR)
    write_vector(stream, ", \"velocity\": ", def->velocity);
  if (def->type == LAM_MOTOR || def->type == LAM_TARGET)
    write_vector(stream, ", \"target\": ", joint->target);
  if (isfinite(def->max_force))
    (void)fprintf(stream, ", \"max_force\": %.17g", def->max_force);
}

static void write_joint(const stress_plan *plan, const planned_joint *joint, FILE *stream) {
  static const char *const types[] = {
      [LAM_REVOLUTE] = "revolute", [LAM_PRISMATIC] = "prismatic", [LAM_DISTANCE] = "distance", [LAM_WELD] = "weld",
      [LAM_WHEEL] = "wheel",       [LAM_MOTOR] = "motor",         [LAM_TARGET] = "target"};
  const lam_joint_def *def = &joint->def;
  (void)fprintf(stream, "  {\"type\": \"%s\", \"bodies\": [", types[def->type]);
  for (int side = joint->bodies[0] < 0; side < 2; side++)
    (void)fprintf(stream, "\"%s%d\"%s", plan->bodies[joint->bodies[side]].drawing.family, joint->bodies[side],
                  side ? "]" : ", ");
  write_vector(stream, ", \"anchor\": ", def->anchor);
  if (def->type == LAM_DISTANCE)
    write_vector(stream, ", \"second_anchor\": ", def->second_anchor);
  if (def->type == LAM_PRISMATIC || def->type == LAM_WHEEL)
    write_vector(stream, ", \"axis\": ", def->axis);
  (void)fprintf(stream, ",\n   \"collide\": %s", def->collide ? "true" : "false");
  write_drives(joint, stream);
  (void)fputc('}', stream);
}

void write_plan(const stress_plan *plan, FILE *stream) {
  (void)fprintf(stream, "{\"lamina\": 1, \"steps\": %d", plan->steps);
  write_vector(stream, ", \"gravity\": ", plan->gravity);
  (void)fputs(", \"bodies\": [", stream);
  for (int i = 0, written = 0; i < plan->count; i++) {
    if (plan->bodies[i].removed)
      continue;
    (void)fputs(written++ ? ",\n" : "\n", stream);
    write_body(&plan->bodies[i], i, stream);
  }
  for (int i = 0, written = 0; i < plan->joint_count; i++) {
    if (!joint_is_kept(plan, &plan->joints[i]))
      continue;
    (void)fputs(written++ ? ",\n" : "\n], \"joints\": [\n", stream);
    write_joint(plan, &plan->joints[i], stream);
  }
  (void)fputs("\n]}\n", stream);
}
