// A character's casts, and its recovery from overlap.
#include "character/mover.h"
#include "character/tuning.h"

// The side from which a part blocks, or zero if it blocks from all.
static lam_vec2 blocking_side(const lam_world *world, int index) {
  const lam_part_state *part = lam_part_at(&world->bodies, index);
  return vec_rotate(lam_body_at(&world->bodies, part->body)->rotation, part->one_way);
}

static bool is_zero(lam_vec2 v) { return v.x == 0 && v.y == 0; }

static bool is_left_out(const lam_mover *mover, int part) {
  return (mover->carrier.generation &&
          mover->carrier.index == (uint32_t)lam_part_at(&mover->world->bodies, part)->body) ||
         (mover->drop_through && !is_zero(blocking_side(mover->world, part)));
}

static lam_overlap overlap_with(lam_mover *mover, const lam_solid *solid) {
  lam_overlap overlap = {0};
  mover->starved |= !lam_solid_overlap(mover->world->heap.allocator, &mover->solid, solid, &overlap);
  return overlap;
}

typedef struct advance {
  lam_mover *mover;
  lam_cast cast;
  lam_hit best;
} advance;

static void visit_obstacle(void *context, int part, const lam_solid *solid) {
  advance *a = context;
  const lam_world *world = a->mover->world;
  lam_vec2 side = blocking_side(world, part);
  lam_hit hit;
  if (!is_left_out(a->mover, part) && lam_solid_cast(&a->cast, solid, side, a->best.fraction, &hit) &&
      (is_zero(side) || overlap_with(a->mover, solid).area == 0))
    lam_keep_first_hit(world, part, hit, &a->best);
}

bool lam_mover_advance(lam_mover *mover, lam_vec2 translation, lam_hit *hit) {
  advance a = {mover, {mover->solid, translation, mover->gap, SLOP * mover->gap}, {.fraction = 1}};
  if (!is_zero(translation))
    lam_search_along(mover->world, &mover->filter, &mover->solid, mover->gap, translation, &a.best.fraction,
                     visit_obstacle, &a);
  mover->solid.frame.position = vec_step(mover->solid.frame.position, a.best.fraction, translation);
  *hit = a.best;
  return hit->part.generation;
}

typedef struct catching {
  lam_mover *mover;
  int part;
  lam_vec2 lift;
} catching;

// As the part sees it, the character has made the opposite move.
static void visit_riser(void *context, int part, const lam_solid *solid) {
  catching *c = context;
  const lam_bodies *bodies = &c->mover->world->bodies;
  lam_vec2 side = blocking_side(c->mover->world, part);
  lam_vec2 travel = vec_scale(c->mover->dt, lam_velocity_at(lam_body_at(bodies, lam_part_at(bodies, part)->body),
                                                            c->mover->solid.frame.position));
  if (is_left_out(c->mover, part) || vec_dot(travel, side) <= 0)
    return;
  lam_mover before = *c->mover;
  before.solid.frame.position = vec_add(before.solid.frame.position, travel);
  lam_cast cast = {before.solid, vec_scale(-1, travel), before.gap, SLOP * before.gap};
  lam_hit hit;
  if (!lam_solid_cast(&cast, solid, side, 1, &hit) || overlap_with(&before, solid).area > 0)
    return;
  c->mover->starved |= before.starved;
  lam_vec2 lift = vec_scale((1 - hit.fraction) * vec_dot(travel, hit.normal), hit.normal);
  double gain = vec_dot(lift, lift) - vec_dot(c->lift, c->lift);
  if (gain > 0 || (gain == 0 && part < c->part))
    *c = (catching){c->mover, part, lift};
}

// A part's box still holds the whole of its last path.
void lam_mover_catch(lam_mover *mover) {
  catching c = {mover, LAM_NONE, {0, 0}};
  lam_search(mover->world, &mover->filter, lam_solid_bounds(&mover->solid, mover->gap), visit_riser, &c);
  lam_hit hit;
  lam_mover_advance(mover, c.lift, &hit);
}

typedef struct feeler {
  const lam_mover *mover;
  lam_vec2 origin, translation;
  int part;
  lam_hit best;
} feeler;

static double take_surface(void *context, lam_hit hit) {
  feeler *f = context;
  lam_keep_first_hit(f->mover->world, f->part, hit, &f->best);
  return f->best.fraction;
}

static void visit_surface(void *context, int part, const lam_solid *solid) {
  feeler *f = context;
  f->part = part;
  if (!is_left_out(f->mover, part))
    lam_solid_ray(solid, f->origin, f->translation, f->best.fraction, take_surface, f);
}

lam_vec2 lam_mover_feel(const lam_mover *mover, lam_vec2 origin, lam_vec2 translation) {
  feeler f = {mover, origin, translation, .best.fraction = 1};
  lam_solid point = lam_solid_at(NULL, (lam_pose){origin, 0});
  lam_search(mover->world, &mover->filter, lam_solid_bounds(&point, vec_length(translation)), visit_surface, &f);
  return f.best.normal;
}

// Areas add, so the gradients at a seam cancel and abutting parts push as one. The sums are in fixed point, which keeps
// them free of the order in which the parts are found.
typedef struct survey {
  lam_mover *mover;
  double unit; // Of length.
  int64_t area, gradient[2];
  bool overlaps, touches;
  int part; // The nearest that it does not overlap, or LAM_NONE.
  lam_closest closest;
} survey;

static void visit_neighbour(void *context, int part, const lam_solid *solid) {
  survey *s = context;
  lam_mover *mover = s->mover;
  lam_closest closest;
  if (is_left_out(mover, part) || !lam_solid_closest(&mover->solid, solid, mover->gap, &closest))
    return;
  lam_vec2 side = blocking_side(mover->world, part);
  if (closest.distance > 1e-6 * mover->gap) {
    if (vec_dot(vec_sub(closest.first, closest.second), side) >= 0.1 * closest.distance * vec_length(side) &&
        (closest.distance < s->closest.distance ||
         (closest.distance == s->closest.distance && s->part != LAM_NONE &&
          lam_part_precedes(mover->world, (uint32_t)part, (uint32_t)s->part)))) {
      s->part = part;
      s->closest = closest;
    }
    return;
  }
  lam_overlap overlap = overlap_with(mover, solid);
  s->touches |= overlap.area == 0;
  if (overlap.area > 0 && is_zero(side)) {
    s->overlaps = true;
    s->area += (int64_t)(overlap.area / (s->unit * mover->solid.shape->radius));
    for (int i = 0; i < 2; i++)
      s->gradient[i] += (int64_t)(overlap.gradient[i] / s->unit);
  }
}

bool lam_mover_recover(lam_mover *mover, lam_vec2 up) {
  const lam_shape *shape = mover->solid.shape;
  lam_vec2 clear = mover->solid.frame.position, *position = &mover->solid.frame.position;
  bool found = false;
  for (int round = 0; round < RECOVERY_ROUNDS; round++) {
    survey s = {mover, 0x1p-36 * shape->perimeter, .part = LAM_NONE, .closest.distance = (1 - SLOP / 2) * mover->gap};
    lam_search(mover->world, &mover->filter, lam_solid_bounds(&mover->solid, mover->gap), visit_neighbour, &s);
    if (s.overlaps) {
      // The correction formula, in strides that pass through nothing.
      lam_vec2 gradient = vec((double)s.gradient[0], (double)s.gradient[1]);
      double width = vec_length(gradient);
      if (width * s.unit < 1e-6 * mover->gap)
        break;
      double depth = lam_min((double)s.area * shape->radius / width + mover->gap / 2, shape->thickness / 2);
      *position = vec_step(*position, -depth / width, gradient);
      continue;
    }
    found = true;
    clear = *position;
    if (s.touches) {
      // A bare touch has neither a gradient nor a line of approach. A nudge, off both axes, gives it one or the other.
      *position = vec_step(*position, 0.01 * mover->gap, vec_step(up, 0.25, vec_right(up)));
      continue;
    }
    if (s.part == LAM_NONE)
      break;
    *position = vec_step(*position, mover->gap / s.closest.distance - 1, vec_sub(s.closest.first, s.closest.second));
  }
  *position = clear;
  return found;
}
