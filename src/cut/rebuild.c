// The calls that add to a body, divide it into tiles or make one shape of it.
#include "cut/tool.h"
#include "overlap/area.h"
#include "world/access.h"

// Appends a part's rings, taken through a frame.
static bool gather_rings(lam_plan *plan, const lam_shape *shape, lam_transform frame, lam_region *region) {
  lam_heap *heap = &plan->world->heap;
  int count = lam_count_points(shape);
  if (!lam_plan_check(plan, lam_reserve(heap, region->points, (int64_t)region->points.count + count) &&
                                lam_reserve(heap, region->sizes, (int64_t)region->sizes.count + shape->rings.count)))
    return false;
  for (int i = 0; i < count; i++)
    region->points.items[region->points.count++] = transform_apply(frame, shape->rings.points[i]);
  for (int i = 0; i < shape->rings.count; i++)
    region->sizes.items[region->sizes.count++] = shape->rings.sizes[i];
  return true;
}

// The part that a shape overlaps most, or LAM_NONE.
static int find_host(lam_plan *plan, const lam_tool *t, const lam_shape *shape, lam_transform frame) {
  int host = LAM_NONE;
  double most = 0;
  frame.position = transform_apply(frame, shape->centroid);
  LAM_EACH_PART(&plan->world->bodies, plan->body, part) {
    lam_fragment whole = lam_whole_part(plan, part);
    lam_overlap overlap;
    if (lam_is_near(plan, t, part) &&
        lam_plan_check(plan, lam_measure_overlap(&plan->world->heap, plan->world->context.lanes, shape, whole.shape,
                                                 transform_relative(frame, lam_fragment_frame(plan->world, &whole)),
                                                 &overlap)) &&
        overlap.area > most) {
      most = overlap.area;
      host = part;
    }
  }
  return host;
}

// What other parts already cover is left out, so that no mass counts twice.
static void add_to(lam_plan *plan, const lam_tool *t, int host, bool joins) {
  lam_world *world = plan->world;
  const lam_part_state *own = lam_part_at(&world->bodies, host);
  lam_region others = {0};
  lam_region extra = {0};
  lam_region joined = {0};
  LAM_EACH_PART(&world->bodies, plan->body, part) {
    if (part != host && lam_is_near(plan, t, part))
      gather_rings(plan, lam_part_at(&world->bodies, part)->shape,
                   transform_relative(lam_frame_of_part(lam_part_at(&world->bodies, part)), lam_frame_of_part(own)),
                   &others);
  }
  lam_plan_combine(plan, lam_tool_on(t, own), LAM_DIFFERENCE, lam_region_operand(&others), &extra);
  if (joins && lam_plan_combine(plan, lam_shape_operand(own->shape), LAM_UNION, lam_region_operand(&extra), &joined))
    lam_plan_check(plan, lam_push(&world->heap, plan->replaced, host));
  lam_plan_region(plan, joins ? &joined : &extra, host, LAM_NONE, false);
  lam_region_release(&world->heap, &others);
  lam_region_release(&world->heap, &extra);
  lam_region_release(&world->heap, &joined);
}

lam_status lam_body_add(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_shape(world, __func__, shape) || !lam_check_pose(world, __func__, pose))
    return lam_failure(world);
  lam_transform frame = lam_in_body(state, pose);
  if (state->first_part == LAM_NONE) {
    lam_part_def def = lam_part_defaults();
    def.shape = shape;
    def.pose = (lam_pose){frame.position, pose.angle - state->angle};
    if (!lam_reserve(&world->heap, world->cut.parts, 1))
      return lam_out_of_memory(world, __func__);
    lam_part part = lam_part_create(world, body, &def);
    if (!part.generation)
      return lam_failure(world);
    lam_forget_cut(&world->cut);
    world->cut.parts.items[world->cut.parts.count++] = part;
    return LAM_OK;
  }
  lam_plan plan = {.world = world, .body = (int)body.index};
  lam_tool t;
  lam_vec2 circle[CIRCLE_POINTS];
  if (lam_open_tool(&plan, lam_tool_rings(shape, circle), frame, &t)) {
    int host = find_host(&plan, &t, shape, frame);
    add_to(&plan, &t, host == LAM_NONE ? state->first_part : host, host != LAM_NONE);
  }
  lam_release(&world->heap, t.on_body);
  return lam_carry_out(world, __func__, &plan, 1, NULL);
}

lam_status lam_body_tile(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  lam_plan plan = {.world = world, .body = (int)body.index};
  LAM_EACH_PART(&world->bodies, body.index, part) {
    const lam_shape *shape = lam_part_at(&world->bodies, part)->shape;
    lam_region region = {0};
    if (state->type == LAM_STATIC && shape->circle == 0 && lam_count_points(shape) > LAM_TILE_POINTS &&
        lam_plan_combine(&plan, lam_shape_operand(shape), LAM_UNION, (lam_operand){0}, &region) &&
        lam_plan_check(&plan, lam_push(&world->heap, plan.replaced, part)))
      lam_plan_region(&plan, &region, part, LAM_NONE, true);
    lam_region_release(&world->heap, &region);
  }
  return lam_carry_out(world, __func__, &plan, 1, NULL);
}

lam_status lam_shape_from_body(lam_world *world, lam_body body, lam_shape **shape) {
  if (shape)
    *shape = NULL;
  if (!lam_read_body(world, __func__, body))
    return lam_failure(world);
  if (!shape)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the place to store the shape is NULL", __func__);
  lam_plan plan = {.world = world, .body = (int)body.index};
  lam_region parts = {0};
  lam_region whole = {0};
  LAM_EACH_PART(&world->bodies, body.index, part) {
    gather_rings(&plan, lam_part_at(&world->bodies, part)->shape, lam_frame_of_part(lam_part_at(&world->bodies, part)),
                 &parts);
  }
  lam_plan_combine(&plan, lam_region_operand(&parts), LAM_UNION, (lam_operand){0}, &whole);
  *shape = lam_plan_shape(&plan, &whole);
  if (!*shape && plan.status == LAM_OK)
    plan.status = lam_fail(&plan.error, LAM_ERROR_EMPTY, "the body has no parts");
  lam_region_release(&world->heap, &parts);
  lam_region_release(&world->heap, &whole);
  return lam_plan_finish(&plan, __func__);
}
