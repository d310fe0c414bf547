// Placing a tool on a body and its parts.
#include "cut/tool.h"

lam_operand lam_tool_rings(const lam_shape *shape, lam_vec2 circle[CIRCLE_POINTS]) {
  static const int size = CIRCLE_POINTS;
  for (int i = 0; shape->circle > 0 && i < size; i++)
    circle[i] = shape->rings.points[i * shape->rings.sizes[0] / size];
  return shape->circle > 0 ? (lam_operand){circle, &size, 1, LAM_WIND_POSITIVE} : lam_shape_operand(shape);
}

bool lam_open_tool(lam_plan *plan, lam_operand rings, lam_transform in_body, lam_tool *t) {
  *t = (lam_tool){.rings = rings};
  for (int i = 0; i < rings.count; i++)
    t->count += rings.sizes[i];
  t->on_body = lam_allocate(&plan->world->heap, 2 * (size_t)t->count, sizeof(lam_vec2));
  if (!t->on_body)
    return lam_plan_check(plan, false);
  t->on_part = t->on_body + t->count;
  for (int i = 0; i < t->count; i++)
    t->on_body[i] = transform_apply(in_body, rings.points[i]);
  t->box = lam_points_bounds(t->on_body, t->count);
  t->rings.points = t->on_part;
  return true;
}

lam_transform lam_frame_of_part(const lam_part_state *part) {
  return (lam_transform){part->pose.position, part->rotation};
}

lam_transform lam_in_body(const lam_body_state *body, lam_pose pose) {
  return (lam_transform){transform_undo(lam_frame_of_body(body), pose.position),
                         lam_direction(pose.angle - body->angle)};
}

lam_operand lam_tool_on(const lam_tool *t, const lam_part_state *part) {
  for (int i = 0; i < t->count; i++)
    t->on_part[i] = transform_undo(lam_frame_of_part(part), t->on_body[i]);
  return t->rings;
}

bool lam_is_near(const lam_plan *plan, const lam_tool *t, int part) {
  lam_fragment whole = lam_whole_part(plan, part);
  lam_bounds box = lam_frame_bounds(whole.shape, lam_fragment_frame(plan->world, &whole));
  return lam_bounds_meet(&box, &t->box);
}
