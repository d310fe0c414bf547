// Solids at rest: what they hold, what they share and how far apart they are.
#include "query/solid.h"

#include "base/error.h"
#include "base/platform.h"
#include "geometry/predicates.h"
#include "overlap/area.h"
#include "query/descent.h"
#include "world/access.h"

lam_bounds lam_solid_bounds(const lam_solid *solid, double room) {
  lam_vec2 centre = solid->frame.position, half = vec(lam_solid_rounding(solid), lam_solid_rounding(solid));
  if (lam_solid_core(solid)) {
    const lam_bounds *own = &solid->shape->bounds;
    lam_vec2 size = vec_scale(0.5, vec_sub(own->upper, own->lower));
    double along = fabs(solid->frame.rotation.x), across = fabs(solid->frame.rotation.y);
    centre = transform_apply(solid->frame, vec_add(own->lower, size));
    half = vec(along * size.x + across * size.y, across * size.x + along * size.y);
  }
  half = vec_add(half, vec(room, room));
  return (lam_bounds){vec_sub(centre, half), vec_add(centre, half)};
}

bool lam_solid_contains(const lam_solid *solid, lam_vec2 point) {
  const lam_outline *core = lam_solid_core(solid);
  if (core)
    return lam_outline_winding(core, solid->frame, point, 1) > 0;
  return vec_length(vec_sub(point, solid->frame.position)) <= lam_solid_rounding(solid);
}

typedef struct box_test {
  lam_transform frame;
  lam_bounds box;
} box_test;

static void visit_box(lam_descent *descent, int unused, int index) {
  (void)unused;
  const box_test *test = descent->context;
  lam_segment edge = lam_descent_edge_b(descent, index);
  lam_vec2 from = transform_apply(test->frame, edge.from), to = transform_apply(test->frame, edge.to);
  lam_vec2 lower = test->box.lower, upper = test->box.upper;
  if (lam_max(from.x, to.x) < lower.x || lam_min(from.x, to.x) > upper.x || lam_max(from.y, to.y) < lower.y ||
      lam_min(from.y, to.y) > upper.y)
    return;
  int sides = lam_orientation(from, to, lower) + lam_orientation(from, to, vec(upper.x, lower.y)) +
              lam_orientation(from, to, upper) + lam_orientation(from, to, vec(lower.x, upper.y));
  if (sides != 4 && sides != -4)
    descent->best = -1;
}

bool lam_solid_meets_box(const lam_solid *solid, lam_bounds box) {
  lam_vec2 centre = solid->frame.position;
  lam_vec2 nearest = vec(lam_clamp(centre.x, box.lower.x, box.upper.x), lam_clamp(centre.y, box.lower.y, box.upper.y));
  if (lam_solid_contains(solid, nearest))
    return true;
  if (!lam_solid_core(solid))
    return false;
  lam_transform frame = {vec_lerp(box.lower, box.upper, 0.5), {1, 0}};
  lam_descent descent = {.b = lam_solid_core(solid),
                         .a_in_b = transform_relative(frame, solid->frame),
                         .half_size = vec_sub(box.upper, frame.position),
                         .visit = visit_box,
                         .context = &(box_test){solid->frame, box}};
  lam_descend(&descent);
  return descent.best < 0;
}

bool lam_solid_overlap(lam_allocator allocator, const lam_solid *a, const lam_solid *b, lam_overlap *overlap) {
  // A heap of its own, so that a query writes nothing in the world.
  lam_heap heap = {.allocator = allocator};
  if (!lam_measure_overlap(&heap, lam_widest_lanes(), a->shape, b->shape, transform_relative(a->frame, b->frame),
                           overlap))
    return false;
  lam_vec2 gradient = vec_rotate(b->frame.rotation, vec(overlap->gradient[0], overlap->gradient[1]));
  *overlap = (lam_overlap){overlap->area, transform_apply(b->frame, overlap->centroid), {gradient.x, gradient.y}};
  return true;
}

static void offer_points(lam_descent *descent, lam_vec2 on_a, lam_vec2 on_b) {
  lam_closest *closest = descent->context;
  double distance = vec_length(vec_sub(on_a, on_b));
  if (distance <= descent->best && distance < closest->distance) {
    *closest = (lam_closest){distance, on_a, on_b};
    descent->best = distance > 0 ? distance : -1;
  }
}

static lam_vec2 foot_on(lam_segment edge, lam_vec2 point) {
  return vec_lerp(edge.from, edge.to, vec_nearest_fraction(edge.from, edge.to, point));
}

// Every vertex starts some edge, so the ends of these two need no test.
static void visit_closest(lam_descent *descent, int edge_a, int edge_b) {
  lam_segment a = lam_descent_edge_a(descent, edge_a), b = lam_descent_edge_b(descent, edge_b);
  if (descent->a && descent->b && lam_orientation(a.from, a.to, b.from) * lam_orientation(a.from, a.to, b.to) < 0 &&
      lam_orientation(b.from, b.to, a.from) * lam_orientation(b.from, b.to, a.to) < 0) {
    double start = lam_turn(b.from, b.to, a.from), end = lam_turn(b.from, b.to, a.to);
    lam_vec2 crossing = vec_lerp(a.from, a.to, start / (start - end));
    offer_points(descent, crossing, crossing);
  }
  offer_points(descent, a.from, foot_on(b, a.from));
  offer_points(descent, foot_on(a, b.from), b.from);
}

// Where outlines do not cross, a ring is wholly in the other's material or wholly out of it.
static bool find_inner_point(const lam_solid *inner, const lam_solid *outer, lam_vec2 *point) {
  const lam_outline *core = lam_solid_core(inner);
  for (int ring = 0; ring < (core ? core->ring_count : 1); ring++) {
    *point = core ? transform_apply(inner->frame, core->points[core->rings[ring].first]) : inner->frame.position;
    if (lam_solid_contains(outer, *point))
      return true;
  }
  return false;
}

bool lam_solid_closest(const lam_solid *a, const lam_solid *b, double limit, lam_closest *closest) {
  lam_vec2 shared;
  if (find_inner_point(a, b, &shared) || find_inner_point(b, a, &shared)) {
    *closest = (lam_closest){0, shared, shared};
    return true;
  }
  double round_a = lam_solid_rounding(a), round_b = lam_solid_rounding(b);
  lam_closest cores = {.distance = INFINITY};
  lam_descend(&(lam_descent){.a = lam_solid_core(a),
                             .b = lam_solid_core(b),
                             .a_in_b = transform_relative(a->frame, b->frame),
                             .best = (limit + round_a + round_b) * (1 + 1e-12),
                             .visit = visit_closest,
                             .context = &cores});
  double distance = lam_max(cores.distance - round_a - round_b, 0);
  if (cores.distance == INFINITY || distance > limit)
    return false;
  lam_vec2 first = cores.first, second = cores.second;
  if (distance > 0) {
    first = vec_lerp(cores.first, cores.second, round_a / cores.distance);
    second = vec_lerp(cores.second, cores.first, round_b / cores.distance);
  } else if (round_a + round_b > 0)
    first = second = vec_lerp(first, second, round_a / (round_a + round_b));
  *closest = (lam_closest){distance, transform_apply(b->frame, first), transform_apply(b->frame, second)};
  return true;
}

static bool pose_is_in_range(lam_pose pose) {
  return fabs(pose.position.x) <= LAM_LARGEST && fabs(pose.position.y) <= LAM_LARGEST &&
         fabs(pose.angle) <= LAM_LARGEST;
}

lam_status lam_shape_closest(const lam_shape *first, lam_pose first_pose, const lam_shape *second, lam_pose second_pose,
                             lam_closest *closest, lam_error *error) {
  if (!closest)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "closest is null");
  *closest = (lam_closest){0};
  if (!first || !second)
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the %s shape is null", first ? "second" : "first");
  if (!pose_is_in_range(first_pose) || !pose_is_in_range(second_pose))
    return lam_fail(error, LAM_ERROR_ARGUMENT, "the %s pose is NaN or beyond %g",
                    pose_is_in_range(first_pose) ? "second" : "first", LAM_LARGEST);
  lam_solid a = lam_solid_at(first, first_pose), b = lam_solid_at(second, second_pose);
  lam_solid_closest(&a, &b, INFINITY, closest);
  return LAM_OK;
}
