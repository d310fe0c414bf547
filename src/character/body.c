// The move of a character with a mass.
//
// It is a dynamic body that cannot turn, so the solver decides all that passes between it and the world. A move reads
// the last step's contacts, and gives the body its velocity for the next. That is free while nothing resists. Against
// what does, it has only the friction of its tread, which is set to its strength.
#include "character/move.h"
#include "character/tuning.h"
#include "geometry/region.h"
#include "world/edit.h"

typedef struct drive {
  lam_move move;
  lam_world *world;
  int index;
  const lam_body_state *body;
  double mass, weight, strength, dt;
  lam_touch touches[MOST_TOUCHES];
  int count;
  lam_vec2 footing; // The normal of its contact with the ground. On an edge, that is not the ledge's.
} drive;

// A shape that has been saved and loaded is another object.
static bool is_same_shape(const lam_shape *a, const lam_shape *b) {
  return a->area == b->area && a->inertia == b->inertia && lam_same_point(a->centroid, b->centroid) &&
         lam_same_point(a->bounds.lower, b->bounds.lower);
}

// Brings the body into line with the definition, and makes it if there is none. Returns its index.
static int fit_body(lam_world *world, const lam_character_def *def, const lam_character *character) {
  lam_bodies *bodies = &world->bodies;
  lam_body id = character->body;
  if (!id.generation) {
    lam_body_def fresh = lam_body_defaults();
    fresh.shape = def->shape;
    fresh.gravity_scale = 0;
    fresh.lock_rotation = true;
    if (!lam_reserve_tread(bodies) || !(id = lam_body_create(world, &fresh)).generation)
      return LAM_NONE;
    lam_set_tread(bodies, &(lam_tread){.body = (int)id.index, .up = {0, 1}, .least_rise = 1});
  }
  int index = (int)id.index, part = lam_body_at(bodies, index)->first_part;
  lam_part_def own = lam_def_of_part(lam_part_at(bodies, part));
  lam_filter filter = def->filter.filter;
  if (!is_same_shape(own.shape, def->shape))
    lam_part_set_shape(world, lam_part_id(bodies, part), def->shape);
  if (filter.category != own.filter.category || filter.mask != own.filter.mask || filter.group != own.filter.group ||
      (def->drop_through && !lam_tread_of(bodies, index)->drop_through))
    lam_part_set_filter(world, lam_part_id(bodies, part), filter);
  if (!lam_body_at(bodies, index)->own_mass || lam_body_at(bodies, index)->mass.mass != def->mass)
    lam_body_override_mass(world, id, &(lam_mass){def->mass, def->shape->centroid, def->mass});
  if (!character->body.generation || !lam_same_point(character->pose.position, character->last_pose.position) ||
      character->pose.angle != character->last_pose.angle)
    lam_teleport_body(world, index, character->pose);
  return index;
}

static bool is_light(const drive *d, lam_body other) {
  return lam_body_at(&d->world->bodies, (int)other.index)->inverse_mass * d->mass > 1;
}

static void shift_body(drive *d, lam_vec2 by) {
  lam_pose pose = lam_origin_of(d->body);
  lam_teleport_body(d->world, d->index, (lam_pose){vec_add(pose.position, by), pose.angle});
}

static lam_vec2 centroid_of(const drive *d) {
  return lam_solid_at(d->move.mover.solid.shape, lam_origin_of(d->body)).frame.position;
}

// Takes the firmest contact that is ground: one of something heavy before any of debris, and then the most loaded. Two
// walls that hold it up are ground too, or it could never jump out.
static bool stand_on_touches(drive *d) {
  lam_move *m = &d->move;
  lam_hit best = {0}, wedge = {0};
  double load = -1;
  int sides = 0;
  for (const lam_touch *touch = d->touches; touch < d->touches + d->count; touch++) {
    lam_hit hit = {touch->other_body, touch->other_part, touch->point, touch->normal, 0};
    if (!lam_is_support(m, &hit, foot_height(m))) {
      if (rise(m, hit.normal) > 0.01 && touch->impulse > 0) {
        sides |= 1 << (vec_dot(hit.normal, m->right) > 0);
        wedge = hit;
      }
    } else if (load < 0 ||
               (is_light(d, hit.body) != is_light(d, best.body) ? is_light(d, best.body) : touch->impulse > load)) {
      best = hit;
      load = touch->impulse;
      d->footing = touch->normal;
    }
  }
  if (load < 0 && sides != 3)
    return false;
  wedge.normal = m->up;
  lam_stand_on(m, load < 0 ? &wedge : &best);
  return true;
}

// It stays on stairs and over crests by being put down on them.
static void find_ground(drive *d, bool was_grounded) {
  lam_move *m = &d->move;
  lam_hit hit;
  if (stand_on_touches(d) || !lam_mover_recover(&m->mover, m->up) ||
      !lam_settle_down(m, was_grounded ? m->snap_distance : 0, INFINITY, &hit))
    return;
  lam_stand_on(m, &hit);
  d->footing = hit.normal;
  double drop = rise(m, vec_sub(centroid_of(d), m->mover.solid.frame.position)) + (1 - 2 * SLOP) * m->mover.gap;
  if (drop > 0)
    shift_body(d, vec_scale(-drop, m->up));
}

typedef struct resistance {
  bool firm;    // Whether only its strength may be used against it.
  bool sloping; // Whether pushing would climb it.
} resistance;

// What it met in the last step, going along a unit vector: walls if that is level, and otherwise ceilings.
static resistance feel(const drive *d, lam_vec2 way) {
  const lam_move *m = &d->move;
  resistance found = {0};
  double impulse = 0;
  for (const lam_touch *touch = d->touches; touch < d->touches + d->count; touch++) {
    double against = -vec_dot(touch->normal, way), lean = rise(m, touch->normal);
    bool wall = fabs(lean) < m->least_rise && !lam_same_point(touch->normal, d->footing);
    if (against <= 0 || wall != (rise(m, way) < 0.5))
      continue;
    impulse += against * touch->impulse;
    found.firm |= !is_light(d, touch->other_body);
    found.sloping |= lean > 0.01;
  }
  found.firm |= impulse > RESISTING * d->strength * d->dt;
  return found;
}

// Lifts it onto a ledge that is in the way of the next step, and returns whether it did. Otherwise `*speed` is left at
// what takes it up to a wall, which it would hop up if that sloped.
static bool climb(drive *d, double *speed, bool resisted) {
  lam_move *m = &d->move;
  lam_vec2 way = along_ground(m, vec_scale(*speed * d->dt, m->right), m->next.ground_normal);
  lam_hit hit;
  if (*speed * d->dt == 0 || !lam_mover_recover(&m->mover, m->up) || !lam_mover_advance(&m->mover, way, &hit) ||
      is_walkable(m, hit.normal) || (is_light(d, hit.body) && !resisted))
    return false;
  way = vec_scale(1 - hit.fraction, way);
  if (m->step_height > 0 && lam_step_up(m, &way)) {
    shift_body(d, vec_scale(lam_max(rise(m, vec_sub(m->mover.solid.frame.position, centroid_of(d))), 0), m->up));
    return true;
  }
  if (lam_body_at(&d->world->bodies, (int)hit.body.index)->type == LAM_STATIC) {
    *speed *= hit.fraction;
    m->next.hit_wall = true;
  }
  return false;
}

// The part of `change` that lies between 0 and `bound`.
static double toward(double change, double bound) { return lam_clamp(change, lam_min(bound, 0), lam_max(bound, 0)); }

static lam_vec2 walk(drive *d, double wanted, double last_wanted, lam_tread *tread) {
  lam_move *m = &d->move;
  lam_vec2 own = d->body->velocity, ground = m->next.ground_velocity, normal = m->next.ground_normal;
  double pace = vec_dot(vec_sub(own, ground), m->right), speed = wanted;
  bool resisted = feel(d, vec_scale(wanted < pace ? -1 : 1, m->right)).firm;
  if (climb(d, &speed, resisted)) {
    m->next.velocity = vec_scale(wanted, m->right);
    return vec_add(ground, m->next.velocity);
  }
  // Its weight is on it, and it has the grip to hold that on a slope and to push besides.
  double rising = lam_max(rise(m, d->footing), 0.1);
  lam_add_force(&d->world->bodies, d->index, vec_scale(-d->weight, m->up), 0);
  tread->least_rise = lam_min(m->least_rise, 0.95 * rising);
  tread->grip = d->weight > 0
                    ? lam_min((d->strength / d->weight + fabs(vec_dot(d->footing, m->right))) / rising, LAM_LARGEST)
                    : 0;
  tread->speed = speed;
  m->next.hit_wall |= resisted && wanted * (wanted - pace) > 0;
  m->next.velocity = vec_scale(resisted ? pace : speed, m->right);
  if (resisted)
    return own;
  if (!is_light(d, m->next.ground_body))
    return vec_add(ground, along_ground(m, m->next.velocity, normal));
  // What is lighter than itself moves as it is trodden on, so it is no guide. Only a change of mind is free there.
  double change = toward(toward(speed - last_wanted, speed - pace), speed - vec_dot(own, m->right));
  return vec_add(own, along_ground(m, vec_scale(change, m->right), normal));
}

static lam_vec2 fly(drive *d, lam_vec2 wanted) {
  lam_move *m = &d->move;
  double across = vec_dot(wanted, m->right), upward = rise(m, wanted), own = vec_dot(d->body->velocity, m->right);
  resistance wall = feel(d, vec_scale(across < own ? -1 : 1, m->right));
  if (wall.firm) {
    double most = wall.sloping ? 0 : d->strength * d->dt / d->mass;
    m->next.hit_wall = across * (across - own) > 0;
    across = lam_clamp(across, own - most, own + most);
  }
  m->next.hit_ceiling = upward > lam_max(rise(m, d->body->velocity), 0) && feel(d, m->up).firm;
  upward = m->next.hit_ceiling ? lam_max(rise(m, d->body->velocity), 0) : upward;
  return m->next.velocity = vec_step(vec_scale(across, m->right), upward, m->up);
}

// The ground takes the reaction of a jump, or as much of it as would move that as fast.
static void push_off(drive *d, const lam_character *last, double speed) {
  if (!lam_body_exists(d->world, last->ground_body) || speed <= 0)
    return;
  double mass = lam_min(d->mass, lam_body_mass(d->world, last->ground_body).mass);
  lam_body_apply_impulse_at(d->world, last->ground_body, vec_scale(-lam_min(mass * speed, LAM_LARGEST), d->move.up),
                            last->ground_point);
}

static void start_drive(drive *d, const lam_character_def *def, const lam_character *last) {
  lam_character_def own = *def;
  lam_character now = {.pose = lam_origin_of(d->body)};
  own.filter.part = lam_part_id(&d->world->bodies, d->body->first_part);
  own.filter.callback = true;
  d->move = lam_start_move(d->world, &own, &now, d->dt);
  d->footing = d->move.up;
  d->count = (int)lam_min(lam_list_touches(&d->world->events, d->index, d->touches, MOST_TOUCHES), MOST_TOUCHES);
  // Where the world's gravity does not press it down, the caller's own does.
  double gravity = -rise(&d->move, d->world->context.gravity);
  double pull = gravity <= 0 && last->grounded && d->dt > 0 ? -rise(&d->move, last->velocity) / d->dt : gravity;
  d->weight = d->mass * lam_clamp(pull, 0, LAM_LARGEST);
  d->strength = def->strength >= 0 ? def->strength : d->weight > 0 ? d->weight : USUAL_GRAVITY * d->mass;
}

lam_status lam_drive_character(lam_world *world, const char *call, const lam_character_def *def,
                               lam_character *character, double dt) {
  drive d = {.world = world, .index = fit_body(world, def, character), .mass = def->mass, .dt = dt};
  if (d.index == LAM_NONE)
    return lam_out_of_memory(world, call);
  d.body = lam_body_at(&world->bodies, d.index);
  start_drive(&d, def, character);
  lam_move *m = &d.move;
  lam_vec2 wanted = vec_add(character->velocity, lam_tread_of(&world->bodies, d.index)->shove);
  lam_tread tread = {.body = d.index, .drop_through = def->drop_through, .up = m->up, .least_rise = m->least_rise};
  if (rise(m, wanted) <= 0)
    find_ground(&d, character->grounded);
  else if (character->grounded)
    push_off(&d, character, rise(m, vec_sub(character->velocity, character->ground_velocity)));
  // It is reported where it stands, and not where it is lifted to for the next step.
  m->next.pose = m->next.last_pose = lam_origin_of(d.body);
  m->next.last_speed = lam_clamp(vec_dot(wanted, m->right), -LAM_LARGEST, LAM_LARGEST);
  lam_vec2 velocity = m->next.grounded ? walk(&d, m->next.last_speed, character->last_speed, &tread) : fly(&d, wanted);
  lam_set_velocity(&world->bodies, d.index, velocity, 0);
  lam_set_tread(&world->bodies, &tread);
  LAM_EACH_PART(&world->bodies, d.index, part) {
    LAM_EACH_PAIR_END(&world->contacts, part, end) { lam_outdate_pair(&world->contacts, end / 2); }
  }
  lam_wake(&world->contacts, d.index);
  m->next.stuck = d.body->burial == LAM_TRAPPED;
  m->next.body = lam_body_id(&world->bodies, d.index);
  // Memory that ran out in a cast has cost it only a step up or down.
  *character = m->next;
  return LAM_OK;
}
