// Fills a container with bodies.
#include "stress/invent.h"

#include <string.h>

enum { STEPS = 120, FEW_MOVERS = 16, PLACING_TRIES = 200 };
#define TOP_PACE 500.0 // Body lengths a second.
#define CALM_PACE 20.0 // The same, of crowds and of most worlds with joints.
#define TOP_SPIN 200.0 // Radians a second.

typedef struct stress_site {
  lam_pose pose;
  double radius;
  stress_drawing room;
  lam_shape *shapes[MAX_BODIES];
} stress_site;

// What the bodies of one world have in common.
typedef struct stress_temper {
  double pace, density_ratio;
  int surface;
} stress_temper;

enum { DEAD, ELASTIC, MIXED, SURFACES };

static lam_pose pose_of(const lam_body_def *def) { return (lam_pose){def->position, def->angle}; }

static bool fits(const stress_site *site, const stress_plan *plan, const stress_drawing *drawing, lam_pose pose) {
  // A separate piece could lie beyond a thin wall and overlap nothing.
  for (int i = 0; i < drawing->point_count; i++)
    if (!drawing_contains(&site->room, lam_pose_to_local(site->pose, lam_pose_to_world(pose, drawing->points[i]))))
      return false;
  for (int i = 0; i < plan->count; i++) {
    lam_overlap overlap;
    lam_error error;
    if (lam_shape_overlap(site->shapes[plan->count], pose, site->shapes[i], pose_of(&plan->bodies[i].def), &overlap,
                          &error) != LAM_OK)
      give_up(error.message);
    if (overlap.area > 0)
      return false;
  }
  return true;
}

static bool place(test_random *random, const stress_site *site, const stress_plan *plan, planned_body *body) {
  for (int i = 0; i < PLACING_TRIES; i++) {
    double distance = site->radius * sqrt(random_between(random, 0, 1));
    lam_vec2 local = vec_scale(distance, lam_direction(random_between(random, -LAM_PI, LAM_PI)));
    body->def.position = lam_pose_to_world(site->pose, local);
    // Square to the container, faces land flat on each other.
    body->def.angle = one_in(random, 4) ? site->pose.angle : random_between(random, -LAM_PI, LAM_PI);
    if (drawing_contains(&site->room, local) && fits(site, plan, &body->drawing, pose_of(&body->def)))
      return true;
  }
  return false;
}

static void set_going(test_random *random, stress_temper temper, double length, lam_body_def *def) {
  double speed = length * temper.pace * random_between(random, 0, 1);
  def->velocity = vec_scale(speed, lam_direction(random_between(random, -LAM_PI, LAM_PI)));
  def->spin = one_in(random, 3) ? 0 : lam_min(2 * temper.pace, TOP_SPIN) * random_between(random, -1, 1);
  def->material.density = random_ratio(random, 1, temper.density_ratio);
  def->material.friction = temper.surface == ELASTIC || one_in(random, 5) ? 0 : random_between(random, 0, 1.2);
  def->material.restitution = temper.surface == MIXED ? random_between(random, 0, 1) : temper.surface == ELASTIC;
}

static void fill(test_random *random, stress_site *site, stress_plan *plan, const double *lengths, int count,
                 double top_pace) {
  stress_temper temper;
  temper.pace = one_in(random, 8) ? top_pace : random_ratio(random, 0.5, top_pace);
  plan->violent = temper.pace > CALM_PACE;
  temper.density_ratio = one_in(random, 2) ? 1 : random_ratio(random, 1, 100);
  temper.surface = one_in(random, 3) ? DEAD : random_below(random, SURFACES);
  for (int i = 0; i < count; i++) {
    planned_body *body = &plan->bodies[plan->count];
    *body = (planned_body){.def = lam_body_defaults()};
    invent_shape(random, lengths[i], &body->drawing);
    set_going(random, temper, lengths[i], &body->def);
    site->shapes[plan->count] = drawing_shape(&body->drawing);
    if (place(random, site, plan, body))
      plan->count++;
    else
      lam_shape_release(site->shapes[plan->count]);
  }
}

void invent_plan(uint64_t seed, stress_plan *plan) {
  test_random stream = {seed}, *random = &stream;
  // Neighbouring seeds would otherwise start with related numbers.
  stream.state = random_bits(random);
  memset(plan, 0, sizeof *plan);
  plan->steps = STEPS;

  // The kind of world, and its joints, come from a stream of their own.
  test_random kind = {~stream.state};
  bool jointed = one_in(&kind, 3), crowd = one_in(&kind, 20), calm = crowd || (jointed && !one_in(&kind, 4));

  double scale = plan->scale = random_ratio(random, 1e-2, 1e3);
  double size_ratio = random_ratio(random, 1, one_in(random, 4) && !crowd ? 100 : 4);
  double lengths[MAX_MOVERS], squares = 0;
  int count = 2 + random_below(random, FEW_MOVERS - 1);
  if (crowd)
    count = one_in(&kind, 8) ? MAX_MOVERS : (int)random_ratio(&kind, FEW_MOVERS + 1, MAX_MOVERS);
  for (int i = 0; i < count; i++) {
    lengths[i] = i ? scale / random_ratio(random, 1, size_ratio) : scale;
    squares += lengths[i] * lengths[i];
  }
  if (!one_in(random, 3))
    plan->gravity.y = -scale * random_ratio(random, 3, 30);

  stress_site site = {.radius = sqrt(squares) * random_between(random, 0.75, 1.4)};
  site.pose.angle = one_in(random, 2) ? 0 : random_between(random, -LAM_PI, LAM_PI);
  if (one_in(random, 4)) {
    double distance = scale * random_ratio(random, 1e2, 1e6);
    site.pose.position = vec_scale(distance, lam_direction(random_between(random, -LAM_PI, LAM_PI)));
  }
  invent_container(random, site.radius, site.pose, plan, &site.room);
  for (int i = 0; i < plan->count; i++)
    site.shapes[i] = drawing_shape(&plan->bodies[i].drawing);
  fill(random, &site, plan, lengths, count, calm ? CALM_PACE : TOP_PACE);
  if (jointed)
    invent_joints(&kind, plan);
  for (int i = 0; i < plan->count; i++)
    lam_shape_release(site.shapes[i]);
}
