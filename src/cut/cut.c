// The calls that take material away, each of which makes a plan for every body and carries them out.
#include "base/index_sort.h"
#include "cut/tool.h"
#include "query/search.h"

lam_cut lam_cut_defaults(void) { return (lam_cut){.release = true}; }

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

static void cut_part(lam_plan *plan, const lam_tool *t, int part, lam_cut *cut) {
  lam_heap *heap = &plan->world->heap;
  lam_fragment whole = lam_whole_part(plan, part);
  lam_operand cutter = lam_tool_on(t, lam_part_at(&plan->world->bodies, part));
  lam_region left = {0};
  if (!lam_plan_combine(plan, lam_shape_operand(whole.shape), LAM_DIFFERENCE, cutter, &left))
    return;
  double lost = area_of(lam_shape_operand(whole.shape)) - area_of(lam_region_operand(&left));
  bool changed = left.points.count != lam_count_points(whole.shape) || lost > 1e-13 * whole.shape->area;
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

static bool is_chosen(const lam_plan *plan, int part) {
  for (int i = 0; i < plan->chosen_count; i++)
    if (plan->chosen[i] == part)
      return true;
  return !plan->chosen;
}

void lam_plan_subtraction(lam_plan *plan, lam_operand rings, lam_transform frame, lam_cut *cut) {
  lam_world *world = plan->world;
  lam_tool t;
  if (lam_open_tool(plan, rings, frame, &t))
    LAM_EACH_PART(&world->bodies, plan->body, part) {
      if (lam_is_near(plan, &t, part) && is_chosen(plan, part))
        cut_part(plan, &t, part, cut);
      else
        lam_plan_check(plan, lam_push(&world->heap, plan->fragments, lam_whole_part(plan, part)));
    }
  lam_release(&world->heap, t.on_body);
  if (!plan->replaced.count || plan->status != LAM_OK)
    return;
  if (cut->release)
    lam_find_loose(plan);
  lam_find_partings(plan);
}

lam_status lam_cut_bodies(lam_world *world, const char *call, lam_plan *plans, int count, lam_cutter *cutter,
                          const void *context, lam_cut *cut) {
  lam_cut own = cut ? *cut : lam_cut_defaults();
  if (!lam_check_range(world, call, "least_area", own.least_area, 0, INFINITY) ||
      !lam_check_range(world, call, "capacity", own.capacity, 0, own.bodies ? INT32_MAX : 0))
    return lam_failure(world);
  own.count = 0;
  own.area = 0;
  for (int i = 0; i < count; i++)
    cutter(&plans[i], context, &own);
  lam_status status = lam_carry_out(world, call, plans, count, &own);
  if (cut && status == LAM_OK)
    *cut = own;
  return status;
}

typedef struct stamp {
  const lam_shape *shape;
  lam_pose pose;
} stamp;

static void plan_stamp(lam_plan *plan, const void *context, lam_cut *cut) {
  const stamp *s = context;
  lam_vec2 circle[CIRCLE_POINTS];
  lam_plan_subtraction(plan, lam_tool_rings(s->shape, circle),
                       lam_in_body(lam_body_at(&plan->world->bodies, plan->body), s->pose), cut);
}

// Only the stretch near the body is kept, since a far end would cost the cut its precision.
static void plan_slice(lam_plan *plan, const void *context, lam_cut *cut) {
  const lam_segment *line = context;
  const lam_body_state *body = lam_body_at(&plan->world->bodies, plan->body);
  double length = vec_length(vec_sub(line->to, line->from));
  lam_vec2 way = vec_scale(1 / length, vec_sub(line->to, line->from));
  double nearest = vec_dot(vec_sub(body->centre, line->from), way);
  double first = lam_clamp(nearest - 2 * body->reach, 0, length);
  double span = lam_clamp(nearest + 2 * body->reach, 0, length) - first;
  double half = 5 * lam_touch_distance(body);
  const lam_vec2 corners[4] = {{0, -half}, {span, -half}, {span, half}, {0, half}};
  lam_transform frame =
      transform_relative((lam_transform){vec_step(line->from, first, way), way}, lam_frame_of_body(body));
  lam_plan_subtraction(plan, (lam_operand){corners, &(int){4}, 1, LAM_WIND_POSITIVE}, frame, cut);
}

static bool check_slice(lam_world *world, const char *call, lam_vec2 from, lam_vec2 to) {
  return lam_check_vector(world, call, "from", from) && lam_check_vector(world, call, "to", to) &&
         lam_check_range(world, call, "the length", vec_length(vec_sub(to, from)), 1 / LAM_LARGEST, INFINITY);
}

lam_status lam_body_subtract(lam_world *world, lam_body body, const lam_shape *shape, lam_pose pose, lam_cut *cut) {
  if (!lam_edit_body(world, __func__, body) || !lam_check_shape(world, __func__, shape) ||
      !lam_check_pose(world, __func__, pose))
    return lam_failure(world);
  return lam_cut_bodies(world, __func__, &(lam_plan){.world = world, .body = (int)body.index}, 1, plan_stamp,
                        &(stamp){shape, pose}, cut);
}

lam_status lam_body_slice(lam_world *world, lam_body body, lam_vec2 from, lam_vec2 to, lam_cut *cut) {
  if (!lam_edit_body(world, __func__, body) || !check_slice(world, __func__, from, to))
    return lam_failure(world);
  return lam_cut_bodies(world, __func__, &(lam_plan){.world = world, .body = (int)body.index}, 1, plan_slice,
                        &(lam_segment){from, to}, cut);
}

typedef struct choice {
  lam_world *world;
  lam_indices parts;
  bool starved;
} choice;

static void choose_part(void *context, int part, const lam_solid *solid) {
  (void)solid;
  choice *c = context;
  if (!lam_tread_of(&c->world->bodies, lam_part_at(&c->world->bodies, part)->body))
    c->starved |= !lam_push(&c->world->heap, c->parts, part);
}

static bool part_precedes(const void *world, int first, int second) {
  return lam_part_precedes(world, (uint32_t)first, (uint32_t)second);
}

static lam_status cut_within(lam_world *world, const char *call, lam_bounds box, const lam_query_filter *filter,
                             lam_cutter *cutter, const void *context, lam_cut *cut) {
  choice c = {.world = world};
  lam_search(world, filter, box, choose_part, &c);
  lam_sort_indices(c.parts.items, c.parts.count, part_precedes, world);
  LAM_ARRAY(lam_plan) plans = {0};
  for (int i = 0, end = 0; i < c.parts.count && !c.starved; i = end) {
    int body = lam_part_at(&world->bodies, c.parts.items[i])->body;
    while (end < c.parts.count && lam_part_at(&world->bodies, c.parts.items[end])->body == body)
      end++;
    c.starved =
        !lam_push(&world->heap, plans,
                  (lam_plan){.world = world, .body = body, .chosen = c.parts.items + i, .chosen_count = end - i});
  }
  lam_status status = c.starved ? lam_out_of_memory(world, call)
                                : lam_cut_bodies(world, call, plans.items, plans.count, cutter, context, cut);
  lam_release_all(&world->heap, c.parts.items, plans.items);
  return status;
}

lam_status lam_world_subtract(lam_world *world, const lam_shape *shape, lam_pose pose, const lam_query_filter *filter,
                              lam_cut *cut) {
  if (!lam_may_change(world, __func__) || !lam_check_query(world, __func__, filter) ||
      !lam_check_shape(world, __func__, shape) || !lam_check_pose(world, __func__, pose))
    return lam_failure(world);
  return cut_within(world, __func__, lam_shape_bounds(shape, pose), filter, plan_stamp, &(stamp){shape, pose}, cut);
}

lam_status lam_world_slice(lam_world *world, lam_vec2 from, lam_vec2 to, const lam_query_filter *filter, lam_cut *cut) {
  if (!lam_may_change(world, __func__) || !lam_check_query(world, __func__, filter) ||
      !check_slice(world, __func__, from, to))
    return lam_failure(world);
  return cut_within(world, __func__, lam_bounds_joined((lam_bounds){from, from}, (lam_bounds){to, to}), filter,
                    plan_slice, &(lam_segment){from, to}, cut);
}

lam_status lam_body_set_anchors(lam_world *world, lam_body body, const lam_bounds *anchors, int count) {
  if (!lam_edit_body(world, __func__, body) || !lam_check_range(world, __func__, "count", count, 0, INT32_MAX) ||
      (count && !lam_check_pointer(world, __func__, "the array", anchors)))
    return lam_failure(world);
  for (int i = 0; i < count; i++)
    if (!lam_check_bounds(world, __func__, anchors[i]))
      return lam_failure(world);
  return lam_set_anchors(&world->bodies, (int)body.index, anchors, count) ? LAM_OK : lam_out_of_memory(world, __func__);
}

int lam_body_anchors(lam_world *world, lam_body body, lam_bounds *anchors, int capacity) {
  if (!lam_read_body(world, __func__, body) || !lam_check_results(world, __func__, anchors, capacity))
    return 0;
  int count = 0;
  for (int i = 0; i < world->bodies.anchors.count; i++)
    if (world->bodies.anchors.items[i].body == (int)body.index && count++ < capacity)
      anchors[count - 1] = world->bodies.anchors.items[i].box;
  return count;
}
