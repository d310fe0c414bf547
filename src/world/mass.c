// A body's mass: that of its parts, or one that it is given.
#include "world/mass.h"

#include "world/access.h"
#include "world/pairs.h"
#include "world/sleep.h"

// Mass and inertia stay within this factor of 1, so that the solver's single precision can hold their inverses.
#define MASS_RANGE 1e30

static lam_vec2 centroid_on_body(const lam_part_state *part) {
  return vec_add(part->pose.position, vec_rotate(part->rotation, part->shape->centroid));
}

static lam_mass sum_masses(const lam_world *world, int body) {
  lam_mass sum = {0};
  LAM_EACH_PART(world, body, i) {
    const lam_part_state *part = &world->parts.items[i];
    double mass = part->material.density * part->shape->area;
    if (mass == 0)
      continue;
    // Each part joins the sum so far as a second body would, which stays exact far from the origin.
    lam_vec2 apart = vec_sub(centroid_on_body(part), sum.centre);
    double share = mass / (sum.mass + mass);
    sum.inertia += part->material.density * part->shape->inertia + sum.mass * share * vec_dot(apart, apart);
    sum.centre = vec_step(sum.centre, share, apart);
    sum.mass += mass;
  }
  return sum;
}

static double inverse_of(double mass) { return 1 / lam_clamp(mass, 1 / MASS_RANGE, MASS_RANGE); }

void lam_weigh_body(lam_world *world, int index) {
  lam_body_state *body = &world->bodies.items[index];
  lam_mass mass = body->own_mass ? body->mass : sum_masses(world, index);
  body->mass = mass;
  world->rescheduling = true;
  bool dynamic = body->type == LAM_DYNAMIC;
  body->inverse_mass = !dynamic ? 0 : mass.mass > 0 ? inverse_of(mass.mass) : 1;
  body->inverse_inertia = dynamic && mass.mass > 0 && !body->lock_rotation ? inverse_of(mass.inertia) : 0;
  body->reach = 0;
  body->skin = body->first_part == LAM_NONE ? 0 : INFINITY;
  LAM_EACH_PART(world, index, i) {
    lam_part_state *part = &world->parts.items[i];
    part->arm = vec_sub(centroid_on_body(part), mass.centre);
    body->reach = lam_max(body->reach, vec_length(part->arm) + part->shape->radius);
    body->skin = lam_min(body->skin, part->shape->skin_width);
  }
}

// `before` is the centre of mass that the body's position and velocity are those of.
static void reweigh(lam_world *world, int index, lam_vec2 before) {
  lam_body_state *body = &world->bodies.items[index];
  lam_weigh_body(world, index);
  lam_vec2 shift = vec_rotate(body->rotation, vec_sub(body->mass.centre, before));
  body->centre = vec_add(body->centre, shift);
  body->velocity = vec_step(body->velocity, body->spin, vec_left(shift));
  LAM_EACH_PART(world, index, i) {
    LAM_EACH_PAIR_END(world, i, end) { lam_outdate_pair(world, end / 2); }
  }
  lam_wake(world, index);
}

void lam_refresh_mass(lam_world *world, int index) { reweigh(world, index, world->bodies.items[index].mass.centre); }

static bool check_mass(lam_world *world, const char *call, const char *name, double mass) {
  return lam_check_range(world, call, name, mass, 1 / LAM_LARGEST, LAM_LARGEST);
}

static lam_status override_mass(lam_world *world, const char *call, int index, const lam_mass *mass) {
  if (mass && !(check_mass(world, call, "mass", mass->mass) && lam_check_vector(world, call, "centre", mass->centre) &&
                check_mass(world, call, "inertia", mass->inertia)))
    return lam_failure(world);
  lam_body_state *body = &world->bodies.items[index];
  lam_vec2 before = body->mass.centre;
  body->own_mass = mass != NULL;
  if (mass)
    body->mass = *mass;
  reweigh(world, index, before);
  return LAM_OK;
}

lam_status lam_body_override_mass(lam_world *world, lam_body body, const lam_mass *mass) {
  return lam_edit_body(world, __func__, body) ? override_mass(world, __func__, (int)body.index, mass)
                                              : lam_failure(world);
}

bool lam_body_mass_overridden(lam_world *world, lam_body body) {
  const lam_body_state *state = lam_read_body(world, __func__, body);
  return state && state->own_mass;
}

lam_status lam_body_set_mass(lam_world *world, lam_body body, double mass) {
  const lam_body_state *state = lam_edit_body(world, __func__, body);
  if (!state || !check_mass(world, __func__, "mass", mass))
    return lam_failure(world);
  if (state->mass.mass == 0)
    return lam_fail(&world->error, LAM_ERROR_ARGUMENT, "%s: the body has no part with a density", __func__);
  int index = (int)body.index;
  double scale = mass / state->mass.mass;
  if (state->own_mass)
    return override_mass(world, __func__, index, &(lam_mass){mass, state->mass.centre, scale * state->mass.inertia});
  LAM_EACH_PART(world, index, i) {
    if (!lam_check_number(world, __func__, "density", scale * world->parts.items[i].material.density))
      return lam_failure(world);
  }
  LAM_EACH_PART(world, index, i) { world->parts.items[i].material.density *= scale; }
  lam_refresh_mass(world, index);
  return LAM_OK;
}
