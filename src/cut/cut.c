// The calls that cut, each of which makes a plan and carries it out.
#include "cut/fragments.h"
#include "cut/tuning.h"
#include "overlap/area.h"
#include "world/access.h"
#include "world/edit.h"

// Rings in the body's coordinates, and the same in those of one of its parts.
typedef struct tool {
  lam_operand rings;
  lam_vec2 *on_body, *on_part;
  int count;
  lam_bounds box;
} tool;

lam_cut lam_cut_defaults(void) { return (lam_cut){.release = true}; }

static lam_operand tool_rings(const lam_shape *shape, lam_vec2 circle[CIRCLE_POINTS]) {
  static const int size = CIRCLE_POINTS;
  for (int i = 0; shape->circle > 0 && i < size; i++)
    circle[i] = shape->rings.points[i * shape->rings.sizes[0] / size];
  return shape->circle > 0 ? (lam_operand){circle, &size, 1, LAM_WIND_POSITIVE} : lam_shape_operand(shape);
}

static bool open_tool(lam_plan *plan, lam_operand rings, lam_transform in_body, tool *t) {
  *t = (tool){.rings = rings};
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

static lam_transform frame_of_body(const lam_body_state *body) {
  return (lam_transform){lam_origin_of(body).position, body->rotation};
}
static lam_transform frame_of_part(const lam_part_state *part) {
  return (lam_transform){part->pose.position, part->rotation};
}

static lam_transform in_body(const lam_body_state *body, lam_pose pose) {
  return (lam_transform){transform_undo(frame_of_body(body), pose.position), lam_direction(pose.angle - body->angle)};
}

static lam_operand tool_on(const tool *t, const lam_part_state *part) {
  for (int i = 0; i < t->count; i++)
    t->on_part[i] = transform_undo(frame_of_part(part), t->on_body[i]);
  return t->rings;
}

static lam_fragment as_it_is(const lam_plan *plan, int part) {
  return (lam_fragment){lam_part_at(&plan->world->bodies, part)->shape, part, false, LAM_NONE, LAM_NONE, false};
}

static bool is_near(const lam_plan *plan, const tool *t, int part) {
  lam_fragment whole = as_it_is(plan, part);
  lam_bounds box = lam_frame_bounds(whole.shape, lam_fragment_frame(plan->world, &whole));
  return lam_bounds_meet(&box, &t->box);
}

static int count_points(const lam_shape *shape) {
  int count = 0;
  for (int i = 0; i < shape->rings.count; i++)
    count += shape->rings.sizes[i];
  return count;
}

// The area of a shape's polygon, which for an exact circle is a little less than its own.
static double area_of(lam_operand rings) {
  double area = 0;
  for (int i = 0; i < rings.count; rings.points += rings.sizes[i++])
    area += lam_ring_mass(rings.points, rings.sizes[i], rings.points[0]).area;
  return area;
}

// Cuts each of a part's pieces by itself, so that its fragments know where they came from.
static void cut_pieces(lam_plan *plan, int part, lam_operand cutter) {
  lam_heap *heap = &plan->world->heap;
  lam_region whole = {0};
  lam_plan_combine(plan, lam_shape_operand(lam_part_at(&plan->world->bodies, part)->shape), LAM_UNION, (lam_operand){0},
                   &whole);
  for (int ring = 0; ring < whole.sizes.count; ring++) {
    lam_region piece = {0};
    lam_region left = {0};
    lam_shape *before = whole.owners.items[ring] == ring && lam_copy_piece(plan, &whole, ring, &piece)
                            ? lam_plan_shape(plan, &piece)
                            : NULL;
    if (before && !lam_plan_check(plan, lam_push(heap, plan->origins,
                                                 (lam_fragment){before, part, true, LAM_NONE, LAM_NONE, false})))
      lam_shape_release(before);
    if (before && lam_plan_combine(plan, lam_region_operand(&piece), LAM_DIFFERENCE, cutter, &left))
      lam_plan_region(plan, &left, part, plan->origins.count - 1, true);
    lam_region_release(heap, &piece);
    lam_region_release(heap, &left);
  }
  lam_region_release(heap, &whole);
}

static void cut_part(lam_plan *plan, const tool *t, int part, lam_cut *cut) {
  lam_heap *heap = &plan->world->heap;
  lam_fragment whole = as_it_is(plan, part);
  lam_operand cutter = tool_on(t, lam_part_at(&plan->world->bodies, part));
  lam_region left = {0};
  if (!lam_plan_combine(plan, lam_shape_operand(whole.shape), LAM_DIFFERENCE, cutter, &left))
    return;
  double lost = area_of(lam_shape_operand(whole.shape)) - area_of(lam_region_operand(&left));
  bool changed = left.points.count != count_points(whole.shape) || lost > 1e-13 * whole.shape->area;
  bool several = changed && cut->release && lam_shape_piece_count(whole.shape) > 1;
  if (!several && lam_plan_check(plan, lam_push(heap, plan->origins, whole)))
    whole.origin = plan->origins.count - 1;
  lam_plan_check(plan, changed ? lam_push(heap, plan->replaced, part) : lam_push(heap, plan->fragments, whole));
  if (several)
    cut_pieces(plan, part, cutter);
  else if (changed)
    lam_plan_region(plan, &left, part, whole.origin, cut->release);
  cut->area += changed ? lost : 0;
  lam_region_release(heap, &left);
}

static lam_status finish(lam_plan *plan, const char *call) {
  lam_plan_close(plan);
  return plan->status == LAM_OK ? LAM_OK
                                : lam_fail(&plan->world->error, plan->status, "%s: %.400s", call, plan->error.message);
}

static lam_status subtract(lam_world *world, const char *call, int body, lam_operand rings, lam_transform frame,
                           lam_cut *given) {
  lam_cut cut = given ? *given : lam_cut_defaults();
  if (!lam_check_range(world, call, "least_area", cut.least_area, 0, INFINITY) ||
      !lam_check_range(world, call, "capacity", cut.capacity, 0, cut.bodies ? INT32_MAX : 0))
    return lam_failure(world);
  cut.count = 0;
  cut.area = 0;
  lam_plan plan = {.world = world, .body = body};
  tool t;
  if (open_tool(&plan, rings, frame, &t)) {
    LAM_EACH_PART(&world->bodies, body, part) {
      if (is_near(&plan, &t, part))
        cut_part(&plan, &t, part, &cut);
      else if (cut.release)
        lam_plan_check(&plan, lam_push(&world->heap, plan.fragments, as_it_is(&plan, part)));
    }
    if (cut.release && plan.replaced.count)
      lam_find_loose(&plan);
    lam_carry_out(&plan, &cut);
  }
  lam_release(&world->heap, t.on_body);
  if (given && plan.status == LAM_OK)
    *given = cut;
  return finish(&plan, call);
}

static const lam_body_state *check_call(lam_world *world, const char *call, lam_body body, const lam_shape *shape,
                                        lam_pose pose) {
  const lam_body_state *state = lam_edit_body(world, call, body);
  return state && lam_check_shape(world, call, shape) && lam_check_pose(world, call, pose) ? state : NULL;
}

lam_status lam_body_subtract(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose, lam_cut *cut) {
  const lam_body_state *state = check_call(world, __func__, body, shape, pose);
  lam_vec2 circle[CIRCLE_POINTS];
  return state ? subtract(world, __func__, (int)body.index, tool_rings(shape, circle), in_body(state, pose), cut)
               : lam_failure(world);
}

lam_status lam_body_slice(lam_world *world, lam_body body, lam_vec2 from, lam_vec2 to, lam_cut *cut) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !lam_check_vector(world, __func__, "from", from) || !lam_check_vector(world, __func__, "to", to) ||
      !lam_check_range(world, __func__, "the length", vec_length(vec_sub(to, from)), 1 / LAM_LARGEST, INFINITY))
    return lam_failure(world);
  // Only the stretch near the body is kept, since a far end would cost the cut its precision.
  double length = vec_length(vec_sub(to, from));
  lam_vec2 way = vec_scale(1 / length, vec_sub(to, from));
  double nearest = vec_dot(vec_sub(state->centre, from), way);
  double first = lam_clamp(nearest - 2 * state->reach, 0, length);
  double span = lam_clamp(nearest + 2 * state->reach, 0, length) - first;
  double half = 5 * lam_touch_distance(state);
  const lam_vec2 corners[4] = {{0, -half}, {span, -half}, {span, half}, {0, half}};
  lam_transform frame = transform_relative((lam_transform){vec_step(from, first, way), way}, frame_of_body(state));
  return subtract(world, __func__, (int)body.index, (lam_operand){corners, &(int){4}, 1, LAM_WIND_POSITIVE}, frame,
                  cut);
}

// Appends a part's rings, taken through a frame.
static bool gather_rings(lam_plan *plan, const lam_shape *shape, lam_transform frame, lam_region *region) {
  lam_heap *heap = &plan->world->heap;
  int count = count_points(shape);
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
static int find_host(lam_plan *plan, const tool *t, const lam_shape *shape, lam_transform frame) {
  int host = LAM_NONE;
  double most = 0;
  frame.position = transform_apply(frame, shape->centroid);
  LAM_EACH_PART(&plan->world->bodies, plan->body, part) {
    lam_fragment whole = as_it_is(plan, part);
    lam_overlap overlap;
    if (is_near(plan, t, part) &&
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
static void add_to(lam_plan *plan, const tool *t, int host, bool joins) {
  lam_world *world = plan->world;
  const lam_part_state *own = lam_part_at(&world->bodies, host);
  lam_region others = {0};
  lam_region extra = {0};
  lam_region joined = {0};
  LAM_EACH_PART(&world->bodies, plan->body, part) {
    if (part != host && is_near(plan, t, part))
      gather_rings(plan, lam_part_at(&world->bodies, part)->shape,
                   transform_relative(frame_of_part(lam_part_at(&world->bodies, part)), frame_of_part(own)), &others);
  }
  lam_plan_combine(plan, tool_on(t, own), LAM_DIFFERENCE, lam_region_operand(&others), &extra);
  if (joins && lam_plan_combine(plan, lam_shape_operand(own->shape), LAM_UNION, lam_region_operand(&extra), &joined))
    lam_plan_check(plan, lam_push(&world->heap, plan->replaced, host));
  lam_plan_region(plan, joins ? &joined : &extra, host, LAM_NONE, false);
  lam_carry_out(plan, NULL);
  lam_region_release(&world->heap, &others);
  lam_region_release(&world->heap, &extra);
  lam_region_release(&world->heap, &joined);
}

lam_status lam_body_add(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose) {
  const lam_body_state *state = check_call(world, __func__, body, shape, pose);
  if (!state)
    return lam_failure(world);
  lam_transform frame = in_body(state, pose);
  if (state->first_part == LAM_NONE) {
    lam_part_def def = lam_part_defaults();
    def.shape = shape;
    def.pose = (lam_pose){frame.position, pose.angle - state->angle};
    return lam_part_exists(world, lam_part_create(world, body, &def)) ? LAM_OK : lam_failure(world);
  }
  lam_plan plan = {.world = world, .body = (int)body.index};
  tool t;
  lam_vec2 circle[CIRCLE_POINTS];
  if (open_tool(&plan, tool_rings(shape, circle), frame, &t)) {
    int host = find_host(&plan, &t, shape, frame);
    add_to(&plan, &t, host == LAM_NONE ? state->first_part : host, host != LAM_NONE);
  }
  lam_release(&world->heap, t.on_body);
  return finish(&plan, __func__);
}

lam_status lam_body_tile(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state)
    return lam_failure(world);
  lam_plan plan = {.world = world, .body = (int)body.index};
  LAM_EACH_PART(&world->bodies, body.index, part) {
    const lam_shape *shape = lam_part_at(&world->bodies, part)->shape;
    lam_region region = {0};
    if (state->type == LAM_STATIC && shape->circle == 0 && count_points(shape) > LAM_TILE_POINTS &&
        lam_plan_combine(&plan, lam_shape_operand(shape), LAM_UNION, (lam_operand){0}, &region) &&
        lam_plan_check(&plan, lam_push(&world->heap, plan.replaced, part)))
      lam_plan_region(&plan, &region, part, LAM_NONE, true);
    lam_region_release(&world->heap, &region);
  }
  lam_carry_out(&plan, NULL);
  return finish(&plan, __func__);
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
    gather_rings(&plan, lam_part_at(&world->bodies, part)->shape, frame_of_part(lam_part_at(&world->bodies, part)),
                 &parts);
  }
  lam_plan_combine(&plan, lam_region_operand(&parts), LAM_UNION, (lam_operand){0}, &whole);
  *shape = lam_plan_shape(&plan, &whole);
  if (!*shape && plan.status == LAM_OK)
    plan.status = lam_fail(&plan.error, LAM_ERROR_EMPTY, "the body has no parts");
  lam_region_release(&world->heap, &parts);
  lam_region_release(&world->heap, &whole);
  return finish(&plan, __func__);
}
