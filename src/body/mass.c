// A body's mass: that of its parts, or one that it is given.
#include "body/bodies.h"
#include "body/tuning.h"

static lam_vec2 centroid_on_body(const lam_part_state *part) {
  return vec_add(part->pose.position, vec_rotate(part->rotation, part->shape->centroid));
}

static lam_mass sum_masses(const lam_bodies *bodies, int body) {
  lam_mass sum = {0};
  LAM_EACH_PART(bodies, body, i) {
    const lam_part_state *part = lam_part_at(bodies, i);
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

void lam_weigh_in_place(lam_bodies *bodies, int index) {
  lam_body_state *body = lam_body_at(bodies, index);
  lam_mass mass = body->own_mass ? body->mass : sum_masses(bodies, index);
  body->mass = mass;
  bodies->changed = true;
  bool dynamic = body->type == LAM_DYNAMIC;
  body->inverse_mass = !dynamic ? 0 : mass.mass > 0 ? inverse_of(mass.mass) : 1;
  body->inverse_inertia = dynamic && mass.mass > 0 && !body->lock_rotation ? inverse_of(mass.inertia) : 0;
  body->reach = 0;
  body->skin = body->first_part == LAM_NONE ? 0 : INFINITY;
  LAM_EACH_PART(bodies, index, i) {
    lam_part_state *part = lam_part_at(bodies, i);
    part->arm = vec_sub(centroid_on_body(part), mass.centre);
    body->reach = lam_max(body->reach, vec_length(part->arm) + part->shape->radius);
    body->skin = lam_min(body->skin, part->shape->skin_width);
  }
}

// `before` is the centre of mass that the body's position and velocity are those of.
static void reweigh(lam_bodies *bodies, int index, lam_vec2 before) {
  lam_body_state *body = lam_body_at(bodies, index);
  lam_weigh_in_place(bodies, index);
  lam_vec2 shift = vec_rotate(body->rotation, vec_sub(body->mass.centre, before));
  body->centre = vec_add(body->centre, shift);
  body->velocity = lam_free_axes(body, vec_step(body->velocity, body->spin, vec_left(shift)));
}

void lam_weigh_body(lam_bodies *bodies, int index) { reweigh(bodies, index, lam_body_at(bodies, index)->mass.centre); }

void lam_set_own_mass(lam_bodies *bodies, int index, const lam_mass *mass) {
  lam_body_state *body = lam_body_at(bodies, index);
  lam_vec2 before = body->mass.centre;
  body->own_mass = mass != NULL;
  if (mass)
    body->mass = *mass;
  reweigh(bodies, index, before);
}
