// Rays and moving solids against one solid.
#include "geometry/predicates.h"
#include "query/descent.h"
#include "query/solid.h"

// When a point that starts at `apart` from a circle's centre comes to the circle: 0 if it starts inside, and infinite
// unless it heads for a place more than `slop` inside.
static double circle_time(lam_vec2 apart, lam_vec2 motion, double radius, double slop) {
  double length = vec_length(motion), ahead = -vec_dot(apart, motion) / length;
  double aside = fabs(vec_cross(apart, motion)) / length;
  if (!(ahead > 0) || aside >= radius - slop)
    return INFINITY;
  return lam_max(ahead - sqrt((radius - aside) * (radius + aside)), 0) / length;
}

static lam_vec2 unit(lam_vec2 v) { return vec_scale(1 / vec_length(v), v); }

typedef struct ray {
  lam_transform frame;
  lam_vec2 from, to;
  lam_hit_visitor *visit;
  void *context;
} ray;

// Signs are taken in the world's frame, where abutting parts agree on them. A vertex on the ray counts as right of it.
static void visit_ray(lam_descent *descent, int unused, int index) {
  (void)unused;
  const ray *r = descent->context;
  lam_segment edge = lam_descent_edge_b(descent, index);
  lam_vec2 from = transform_apply(r->frame, edge.from), to = transform_apply(r->frame, edge.to);
  if (lam_orientation(r->from, r->to, from) <= 0 || lam_orientation(r->from, r->to, to) > 0)
    return;
  double start = -lam_turn(from, to, r->from), end = -lam_turn(from, to, r->to);
  if (start < 0 || end > 0 || start == end)
    return;
  lam_hit hit = {.normal = vec_rotate(r->frame.rotation, vec_right(descent->b->directions[index])),
                 .fraction = fabs(start / (start - end))};
  hit.point = vec_lerp(r->from, r->to, hit.fraction);
  if (hit.fraction <= descent->best)
    descent->best = r->visit(r->context, hit);
}

void lam_solid_ray(const lam_solid *solid, lam_vec2 origin, lam_vec2 translation, double limit, lam_hit_visitor *visit,
                   void *context) {
  if (lam_solid_core(solid)) {
    lam_descend(&(lam_descent){.b = lam_solid_core(solid),
                               .a_in_b = {transform_undo(solid->frame, origin), {1, 0}},
                               .moving = true,
                               .translation = vec_unrotate(solid->frame.rotation, translation),
                               .best = limit,
                               .visit = visit_ray,
                               .context = &(ray){solid->frame, origin, vec_add(origin, translation), visit, context}});
    return;
  }
  lam_vec2 apart = vec_sub(origin, solid->frame.position);
  double radius = lam_solid_rounding(solid), time = circle_time(apart, translation, radius, 0);
  if (time <= limit && vec_length(apart) >= radius)
    visit(context, (lam_hit){.point = vec_step(origin, time, translation),
                             .normal = unit(vec_step(apart, time, translation)),
                             .fraction = time});
}

// Two cores first come within a distance at a vertex of one, and a vertex or an edge of the other.
typedef struct sweep {
  double radius, slop; // The first is that distance.
  double depth;        // How far behind a face a corner may start, and still be stopped by it.
  lam_vec2 side;
  bool found;
  lam_vec2 point, normal; // On and out of b's core.
} sweep;

// A vertex, and the directions in which its two edges leave it. Those of a lone point are zero.
typedef struct corner {
  lam_vec2 point, arms[2];
} corner;

static corner corner_of(const lam_outline *outline, int index, lam_vec2 point, lam_vec2 rotation) {
  if (!outline)
    return (corner){.point = point};
  const lam_ring *ring = &outline->rings[outline->ring_of[index]];
  int before = index > ring->first ? index - 1 : ring->first + ring->count - 1;
  return (corner){point,
                  {vec_rotate(rotation, outline->directions[index]),
                   vec_rotate(rotation, vec_scale(-1, outline->directions[before]))}};
}

// Whether nothing next to a corner comes before it, as it goes against `normal`.
static bool leads(const corner *c, lam_vec2 normal) {
  const double level = -1e-7;
  return vec_dot(c->arms[0], normal) >= level && vec_dot(c->arms[1], normal) >= level;
}

// Whether a corner that meets the very end of an edge goes into the material there, as against slipping past.
static bool catches(const corner *c, lam_vec2 motion, lam_vec2 normal, lam_vec2 inward) {
  double tiny = 1e-9 * vec_rough_length(motion), drift = vec_dot(motion, inward), sink = -vec_dot(motion, normal);
  bool caught = drift > tiny;
  for (int i = 0; i < 2; i++)
    caught |= vec_dot(c->arms[i], inward) * sink + vec_dot(c->arms[i], normal) * drift > tiny;
  return caught;
}

// When a moving corner comes to the face of an edge; infinite if it does not.
static double face_time(const sweep *s, const corner *c, lam_vec2 motion, lam_segment edge, lam_vec2 direction) {
  lam_vec2 normal = vec_right(direction), apart = vec_sub(c->point, edge.from);
  double sink = -vec_dot(motion, normal), height = vec_dot(apart, normal) - s->radius;
  if (sink <= 1e-12 * vec_rough_length(motion) || height - sink >= -s->slop || height < -s->radius - s->depth ||
      !leads(c, normal))
    return INFINITY;
  double time = lam_max(height / sink, 0), along = vec_dot(vec_step(apart, time, motion), direction);
  double left = vec_dot(vec_sub(edge.to, edge.from), direction) - along;
  if (s->radius > 0)
    return along >= 0 && left >= 0 ? time : INFINITY;
  if (along < -s->slop || left < -s->slop || (along <= s->slop && !catches(c, motion, normal, direction)) ||
      (left <= s->slop && !catches(c, motion, normal, vec_scale(-1, direction))))
    return INFINITY;
  return time;
}

static void offer_hit(lam_descent *descent, double time, lam_vec2 point, lam_vec2 normal) {
  sweep *s = descent->context;
  if (time > descent->best || (s->found && time == descent->best) ||
      vec_dot(normal, s->side) < 0.1 * vec_length(s->side))
    return;
  descent->best = time;
  s->found = true;
  s->point = point;
  s->normal = normal;
}

static void visit_cast(lam_descent *descent, int edge_a, int edge_b) {
  const sweep *s = descent->context;
  lam_vec2 motion = descent->translation;
  lam_segment a = lam_descent_edge_a(descent, edge_a), b = lam_descent_edge_b(descent, edge_b);
  corner of_a = corner_of(descent->a, edge_a, a.from, descent->a_in_b.rotation);
  corner of_b = corner_of(descent->b, edge_b, b.from, vec(1, 0));
  if (descent->b) {
    lam_vec2 direction = descent->b->directions[edge_b];
    double time = face_time(s, &of_a, motion, b, direction);
    if (time <= 1)
      offer_hit(descent, time, vec_step(vec_step(a.from, time, motion), s->radius, vec_left(direction)),
                vec_right(direction));
  }
  if (descent->a) {
    lam_vec2 direction = of_a.arms[0];
    offer_hit(descent, face_time(s, &of_b, vec_scale(-1, motion), a, direction), b.from, vec_left(direction));
  }
  lam_vec2 apart = vec_sub(a.from, b.from);
  double time = s->radius > 0 ? circle_time(apart, motion, s->radius, s->slop) : INFINITY;
  if (time <= 1) {
    lam_vec2 normal = unit(vec_step(apart, time, motion));
    if (leads(&of_a, normal) && leads(&of_b, vec_scale(-1, normal)))
      offer_hit(descent, time, b.from, normal);
  }
}

bool lam_solid_cast(const lam_cast *cast, const lam_solid *target, lam_vec2 side, double limit, lam_hit *hit) {
  lam_vec2 rotation = target->frame.rotation;
  sweep s = {.radius = lam_solid_rounding(&cast->solid) + lam_solid_rounding(target) + cast->gap,
             .slop = cast->slop,
             .depth = cast->gap > 0 ? 0 : sqrt(cast->slop * cast->solid.shape->perimeter),
             .side = vec_unrotate(rotation, side)};
  lam_descent descent = {.a = lam_solid_core(&cast->solid),
                         .b = lam_solid_core(target),
                         .a_in_b = transform_relative(cast->solid.frame, target->frame),
                         .moving = true,
                         .translation = vec_unrotate(rotation, cast->translation),
                         .reach = s.radius + s.slop,
                         .best = limit,
                         .visit = visit_cast,
                         .context = &s};
  lam_descend(&descent);
  if (s.found)
    *hit = (lam_hit){.point = transform_apply(target->frame, vec_step(s.point, lam_solid_rounding(target), s.normal)),
                     .normal = vec_rotate(rotation, s.normal),
                     .fraction = descent.best};
  return s.found;
}
