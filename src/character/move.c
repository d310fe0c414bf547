// The move of a character with no mass: follow the ground, get clear, slide, and find the ground again.
#include "character/move.h"

#include "character/tuning.h"
#include "geometry/region.h"

bool lam_is_support(const lam_move *m, lam_hit *hit, double foot) {
  double gap = m->mover.gap, lean = vec_dot(hit->normal, m->right);
  if (rise(m, hit->normal) > 0.01 && lean != 0 && rise(m, hit->point) - foot <= m->step_height + gap) {
    lam_vec2 above = vec_step(vec_step(hit->point, lean > 0 ? -gap / 4 : gap / 4, m->right), 4 * gap, m->up);
    lam_vec2 surface = lam_mover_feel(&m->mover, above, vec_scale(-8 * gap, m->up));
    if (rise(m, surface) > rise(m, hit->normal) && is_walkable(m, surface))
      hit->normal = surface;
  }
  return is_walkable(m, hit->normal);
}

static lam_vec2 belt_velocity(const lam_world *world, lam_part part, lam_vec2 normal) {
  double speed =
      lam_part_exists(world, part) ? lam_part_at(&world->bodies, (int)part.index)->material.surface_speed : 0;
  return vec_scale(lam_clockwise(&world->context, speed), vec_right(normal));
}

void lam_stand_on(lam_move *m, const lam_hit *hit) {
  const lam_body_state *body = lam_body_at(&m->mover.world->bodies, hit->body.index);
  lam_character *next = &m->next;
  next->grounded = true;
  next->ground_body = hit->body;
  next->ground_part = hit->part;
  next->ground_point = hit->point;
  next->ground_normal = hit->normal;
  next->ground_velocity =
      vec_add(lam_velocity_at(body, hit->point), belt_velocity(m->mover.world, hit->part, hit->normal));
  next->ground_anchor = vec_add(vec_unrotate(body->rotation, vec_sub(hit->point, body->centre)), body->mass.centre);
  next->velocity = level(m, next->velocity);
}

bool lam_settle_down(lam_move *m, double distance, double foot, lam_hit *hit) {
  lam_solid before = m->mover.solid;
  if (lam_mover_advance(&m->mover, vec_scale(-distance - m->mover.gap, m->up), hit) &&
      lam_is_support(m, hit, lam_min(foot, foot_height(m))))
    return true;
  m->mover.solid = before;
  return false;
}

bool lam_step_up(lam_move *m, lam_vec2 *way) {
  lam_solid before = m->mover.solid;
  double foot = foot_height(m), gap = m->mover.gap;
  lam_vec2 ahead = level(m, *way);
  // A longer stride could pass right over the ledge.
  double share = lam_min(1, m->mover.solid.shape->thickness / vec_length(ahead));
  lam_hit hit;
  lam_mover_advance(&m->mover, vec_scale(m->step_height, m->up), &hit);
  double lift = foot_height(m) - foot;
  lam_mover_advance(&m->mover, vec_scale(share, ahead), &hit);
  double done = share * hit.fraction;
  if (hit.fraction > 0.01 && lam_settle_down(m, lift, foot, &hit) &&
      rise(m, hit.point) - foot <= m->step_height + gap) {
    *way = vec_scale(1 - done, ahead);
    return true;
  }
  m->mover.solid = before;
  return false;
}

static lam_vec2 clip(lam_vec2 v, lam_vec2 normal) { return vec_step(v, -lam_min(vec_dot(v, normal), 0), normal); }

// What is left of `v` against a wall or a ceiling. Pushing at a steep slope does not climb it.
static lam_vec2 deflect(const lam_move *m, lam_vec2 v, lam_vec2 normal) {
  lam_vec2 clipped = clip(v, normal);
  if (rise(m, normal) > 0 && rise(m, clipped) > lam_max(rise(m, v), 0))
    return clip(vec_scale(rise(m, v), m->up), normal);
  return clipped;
}

// Moves along `way`. Returns whether the character is now walking, as it is once it has landed.
static bool slide(lam_move *m, lam_vec2 way, bool walking) {
  lam_vec2 before = {0, 0}, *velocity = &m->next.velocity;
  lam_hit hit;
  for (int i = 0; i < MOST_SLIDES && lam_mover_advance(&m->mover, way, &hit); i++) {
    way = vec_scale(1 - hit.fraction, way);
    lam_hit ground = hit;
    if (is_walkable(m, hit.normal)) {
      walking |= rise(m, *velocity) <= 0;
      way = along_ground(m, way, hit.normal);
    } else if (!walking && rise(m, *velocity) <= 0 && lam_is_support(m, &ground, foot_height(m))) {
      walking = true;
      way = level(m, way);
    } else if (walking && m->step_height > 0 && vec_dot(way, m->right) != 0 && lam_step_up(m, &way)) {
      hit.normal = vec(0, 0);
    } else {
      bool ceiling = rise(m, hit.normal) <= -m->least_rise;
      m->next.hit_ceiling |= ceiling;
      m->next.hit_wall |= !ceiling;
      if (walking) {
        *velocity = vec_scale(rise(m, *velocity), m->up);
        break;
      }
      way = deflect(m, way, hit.normal);
      // Callers set the level speed afresh in each move, so a fall that was turned into it would be lost.
      bool falling = rise(m, *velocity) < 0 && rise(m, hit.normal) > 0;
      *velocity = falling ? vec_scale(rise(m, *velocity), m->up) : deflect(m, *velocity, hit.normal);
      if (vec_dot(way, before) < 0 && hit.fraction < 0.5) {
        // Wedged between two surfaces. If they hold it up they are ground, or it could never jump out.
        if (rise(m, way) < 0 && vec_dot(before, m->right) * vec_dot(hit.normal, m->right) < 0) {
          hit.normal = m->up;
          lam_stand_on(m, &hit);
        }
        *velocity = vec(0, 0);
        break;
      }
    }
    before = hit.normal;
  }
  return walking;
}

// Goes where the point that it stood on has gone, as far as other bodies allow.
static void follow_ground(lam_move *m, const lam_character *last) {
  const lam_body_state *body = lam_body_at(&m->mover.world->bodies, last->ground_body.index);
  lam_vec2 anchor = vec_add(body->centre, vec_rotate(body->rotation, vec_sub(last->ground_anchor, body->mass.centre)));
  lam_vec2 way = vec_step(vec_sub(anchor, last->ground_point), m->mover.dt,
                          belt_velocity(m->mover.world, last->ground_part, last->ground_normal));
  if (vec_length(way) < 1e-9 * m->mover.gap)
    return;
  lam_hit hit;
  m->mover.carrier = last->ground_body;
  for (int i = 0; i < MOST_SLIDES && lam_mover_advance(&m->mover, way, &hit); i++)
    way = clip(vec_scale(1 - hit.fraction, way), hit.normal);
  m->mover.carrier = (lam_body){0};
}

static void travel(lam_move *m, const lam_character *last, double dt) {
  lam_vec2 way = vec_scale(dt, last->velocity), fall = vec_scale(rise(m, way), m->up);
  bool rising = rise(m, last->velocity) > 0, walking = last->grounded && !rising;
  if (walking) {
    bool downhill = is_walkable(m, last->ground_normal) && vec_dot(level(m, way), last->ground_normal) > 0;
    slide(m, downhill ? along_ground(m, way, last->ground_normal) : level(m, way), true);
  }
  lam_hit hit;
  bool settled = walking && lam_settle_down(m, m->snap_distance, INFINITY, &hit);
  if (!settled) {
    bool landed = slide(m, walking ? fall : way, false);
    settled = !rising && lam_settle_down(m, landed ? m->snap_distance : 0, INFINITY, &hit);
  }
  if (settled)
    lam_stand_on(m, &hit);
}

// How far a solid reaches from its centroid along a unit vector.
static double extent(const lam_solid *solid, lam_vec2 direction) {
  const lam_outline *core = lam_solid_core(solid);
  lam_vec2 local = vec_unrotate(solid->frame.rotation, direction);
  double most = lam_solid_rounding(solid);
  for (int i = 0; core && i < core->count; i++)
    most = lam_max(most, vec_dot(core->points[i], local));
  return most;
}

lam_move lam_start_move(const lam_world *world, const lam_character_def *def, const lam_character *last, double dt) {
  lam_move m = {.mover = {world, def->filter, lam_solid_at(def->shape, last->pose), def->shape->skin_width, dt,
                          .drop_through = def->drop_through},
                .next = {.pose = last->pose, .velocity = last->velocity},
                .up = vec_scale(1 / vec_length(def->up), def->up),
                .least_rise = lam_direction(def->max_slope).x - 1e-9};
  if (world->context.y_down && lam_same_point(def->up, lam_character_defaults().up))
    m.up.y = -m.up.y;
  m.right = vec_right(m.up);
  m.sole = extent(&m.mover.solid, vec_scale(-1, m.up));
  double quarter = (m.sole + extent(&m.mover.solid, m.up)) / 4;
  m.step_height = def->step_height < 0 ? quarter : def->step_height;
  m.snap_distance = def->snap_distance < 0 ? quarter : def->snap_distance;
  return m;
}

void lam_glide(lam_move *m, const lam_character *last) {
  lam_vec2 start = m->mover.solid.frame.position;
  if (last->grounded && lam_body_exists(m->mover.world, last->ground_body))
    follow_ground(m, last);
  lam_mover_catch(&m->mover);
  m->next.stuck = !lam_mover_recover(&m->mover, m->up);
  if (m->next.stuck)
    m->next.velocity = vec(0, 0);
  else
    travel(m, last, m->mover.dt);
  m->next.pose.position = vec_add(last->pose.position, vec_sub(m->mover.solid.frame.position, start));
}
