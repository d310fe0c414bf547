// Joins the bodies of a plan. Every joint is met as the bodies stand, and every spring starts slack.
#include "stress/invent.h"

// The bodies before `index` that are nearest to it and next nearest, or -1.
static void find_neighbours(const stress_plan *plan, int index, int nearest[2]) {
  double least[2] = {INFINITY, INFINITY};
  nearest[0] = nearest[1] = -1;
  for (int i = plan->wall_count; i < index; i++) {
    double distance = vec_length(vec_sub(plan->bodies[i].def.position, plan->bodies[index].def.position));
    int rank = distance < least[0] ? 0 : 1;
    if (distance >= least[rank])
      continue;
    least[1] = least[0];
    nearest[1] = nearest[0];
    least[rank] = distance;
    nearest[rank] = i;
  }
}

static double mass_of(const planned_body *body) {
  lam_shape *shape = drawing_shape(&body->drawing);
  double mass = lam_shape_area(shape) * body->def.material.density;
  lam_shape_release(shape);
  return mass;
}

// One in six is locked.
static void invent_limit(test_random *random, double scale, lam_joint_def *def) {
  double now = def->type == LAM_DISTANCE ? vec_length(vec_sub(def->second_anchor, def->anchor)) : 0;
  double play = def->type == LAM_REVOLUTE ? 2 : def->type == LAM_DISTANCE ? now / 2 : scale;
  play *= !one_in(random, 6);
  def->limit.enabled = true;
  def->limit.lower = now - play * random_between(random, 0, 1);
  def->limit.upper = now + play * random_between(random, 0, 1);
  if (def->type == LAM_DISTANCE && def->motor.speed == 0 && one_in(random, 2))
    def->limit.lower = 0;
}

static void invent_motor(test_random *random, double scale, double force, bool running, lam_joint_def *def) {
  bool linear = def->type == LAM_PRISMATIC || def->type == LAM_DISTANCE;
  def->motor.strength = linear ? force : force * scale;
  if (running)
    def->motor.speed = (linear ? scale / 4 : 1) * random_between(random, -10, 10);
}

// `first` is -1 for the fixed world.
static void add_joint(test_random *random, stress_plan *plan, int first, int second, bool driven) {
  lam_joint_type type = one_in(random, 4) ? LAM_REVOLUTE : random_below(random, LAM_TARGET + 1);
  planned_joint *joint = &plan->joints[plan->joint_count++];
  *joint = (planned_joint){.bodies = {first, second}, .def = lam_joint_defaults(type)};
  lam_joint_def *def = &joint->def;
  lam_vec2 to = plan->bodies[second].def.position;
  lam_vec2 from = first >= 0 ? plan->bodies[first].def.position
                             : vec_step(to, plan->scale, lam_direction(random_between(random, -LAM_PI, LAM_PI)));
  def->anchor = joint->target = vec_lerp(from, to, random_between(random, 0, type == LAM_DISTANCE ? 0.4 : 1));
  def->second_anchor = to;
  def->axis = lam_direction(random_between(random, -LAM_PI, LAM_PI));
  def->collide = one_in(random, 3);

  // Up to ten times the lighter body's weight in the strongest gravity, which is too little to crush anything.
  double mass = lam_min(mass_of(&plan->bodies[second]), first >= 0 ? mass_of(&plan->bodies[first]) : INFINITY);
  double force = mass * plan->scale * random_ratio(random, 1, 300);
  bool running = driven && one_in(random, 2), free = type == LAM_MOTOR || type == LAM_TARGET;
  if (type == LAM_MOTOR || (type != LAM_WELD && !free && (running || one_in(random, 4))))
    invent_motor(random, plan->scale, force, running, def);
  if (type != LAM_WELD && !free && (one_in(random, 2) || (type == LAM_DISTANCE && running)))
    invent_limit(random, plan->scale, def);
  if (type == LAM_TARGET || one_in(random, type == LAM_WHEEL ? 2 : 4)) {
    def->spring.hertz = random_ratio(random, 0.5, 10);
    def->spring.damping_ratio = one_in(random, 4) ? 0 : random_between(random, 0, 1);
  } else {
    def->spring.hertz = 0;
  }
  if (free)
    def->max_force = force;
  if (free && running) {
    lam_vec2 pull = vec_scale(plan->scale * random_between(random, 0.2, 2), def->axis);
    if (type == LAM_MOTOR)
      def->velocity = pull;
    else
      joint->target = vec_add(def->anchor, pull);
  }
}

void invent_joints(test_random *random, stress_plan *plan) {
  // A drum would crush what is tied to the fixed world.
  bool anchored = plan->bodies[0].def.type == LAM_STATIC && one_in(random, 2);
  bool loops = one_in(random, 3), driven = one_in(random, 3);
  double share = random_between(random, 0.4, 1);
  for (int i = plan->wall_count; i < plan->count; i++) {
    int nearest[2];
    find_neighbours(plan, i, nearest);
    if (nearest[0] >= 0 && (plan->joint_count == 0 || random_between(random, 0, 1) < share))
      add_joint(random, plan, nearest[0], i, driven);
    if (anchored && one_in(random, 6))
      add_joint(random, plan, -1, i, driven);
    else if (loops && nearest[1] >= 0 && one_in(random, 2))
      add_joint(random, plan, nearest[1], i, driven);
  }
}
