// From joints to the solver's ties, and back.
#include "world/access.h"
#include "world/joints.h"
#include "world/sleep.h"

// In steps: how long a rigid tie takes to close a gap, in the ordinary pass and in an exact tree.
#define RELAXATION 3.0
#define EXACT_RELAXATION 12.0
// An exact tie is this many times stiffer.
#define EXACT_STIFFNESS 200.0
// A motor's damping, in masses.
#define MOTOR_GRIP 1e5
#define UNBOUNDED 1e30

enum { GRAIN = 256 };

#define BIT(role) (1 << LAM_TIE_##role)

void lam_choose_ties(lam_joint_key *key, const lam_joint_state *joint) {
  static const uint8_t holds[] = {[LAM_REVOLUTE] = BIT(POINT), [LAM_PRISMATIC] = BIT(TRACK) | BIT(ANGLE),
                                  [LAM_DISTANCE] = BIT(TRACK), [LAM_WELD] = BIT(POINT) | BIT(ANGLE),
                                  [LAM_WHEEL] = BIT(TRACK),    [LAM_MOTOR] = BIT(POINT) | BIT(ANGLE),
                                  [LAM_TARGET] = BIT(POINT)};
  int extras = (joint->spring.hertz > 0 ? BIT(SPRING) : 0) | (joint->motor.strength > 0 ? BIT(MOTOR) : 0) |
               (joint->limit.enabled ? BIT(LOWER) | BIT(UPPER) : 0);
  if (joint->type == LAM_DISTANCE && joint->limit.lower <= 0)
    extras &= ~BIT(LOWER);
  key->roles = key->rigid = holds[joint->type];
  if (joint->type == LAM_MOTOR || joint->type == LAM_TARGET || (joint->type == LAM_WELD && extras))
    key->rigid = 0;
  else if (joint->type == LAM_DISTANCE && extras)
    key->roles = (uint8_t)extras, key->rigid = 0;
  else
    key->roles |= extras;
}

void lam_wake_joined(lam_world *world) {
  for (int i = 0; world->joints.count && i < world->movers.count; i++)
    if (world->bodies.items[world->movers.items[i]].type == LAM_KINEMATIC)
      LAM_EACH_JOINT_END(world, world->movers.items[i], end) {
        int other = world->joints.keys.items[end / 2].body[!(end % 2)];
        if (lam_joined_body(world, other)->type == LAM_DYNAMIC && !lam_is_awake(world, other))
          lam_wake(world, other);
      }
}

static bool is_moving_mass(const lam_world *world, int body) {
  return body != LAM_NONE && lam_is_awake(world, body) && world->motions.items[body].velocity[3] > 0;
}

int lam_list_joints(lam_world *world) {
  lam_joints *joints = &world->joints;
  int ties = 0;
  joints->active.count = 0;
  for (int i = 0; i < joints->keys.count && world->movers.count; i++) {
    lam_joint_key *key = &joints->keys.items[i];
    key->first_tie = LAM_NONE;
    key->exact = false;
    if (key->generation % 2 && (is_moving_mass(world, key->body[1]) || is_moving_mass(world, key->body[0])) &&
        !lam_is_joint_idle(world, i)) {
      joints->active.items[joints->active.count++] = i;
      key->first_tie = ties;
      for (int roles = key->roles; roles; roles &= roles - 1)
        ties++;
    }
  }
  return lam_reserve(&world->heap, joints->ties, ties) &&
                 lam_reserve(&world->heap, joints->breaks, joints->active.count)
             ? ties
             : -1;
}

// A joint as this step finds it.
typedef struct stance {
  const lam_joint_key *key;
  const lam_joint_state *joint;
  const lam_body_state *body[2];
  lam_vec2 arm[2], apart;
  double h;
} stance;

static void set_vector(float to[2], lam_vec2 v) {
  to[0] = (float)v.x;
  to[1] = (float)v.y;
}

// `give` is the inverse of the mass that the tie acts on.
static void make_rigid(const stance *s, double give, bool exact, lam_tie *tie) {
  double stiffness = give > 0 ? LAM_STIFFNESS * (exact ? EXACT_STIFFNESS : 1) / give : 0;
  tie->stiffness[0] = tie->stiffness[1] = (float)(stiffness / s->h);
  tie->damping = (float)(stiffness * (exact ? EXACT_RELAXATION : RELAXATION) * LAM_SUBSTEPS);
  tie->exact = exact;
}

// The spring's force is that of the sub-step's start, which loses no energy. Only one too fast for that gets damping of
// its own, as an implicit step would give.
static void make_spring(const stance *s, double give, lam_tie *tie) {
  double turn = lam_min(2 * LAM_PI * s->joint->spring.hertz * s->h, 10);
  double mass = give > 0 ? 1 / give : 0;
  tie->stiffness[0] = tie->stiffness[1] = (float)(mass * turn * turn / s->h);
  tie->damping =
      (float)(mass * turn * (2 * lam_min(s->joint->spring.damping_ratio, 1e4) + turn * lam_min(turn * turn, 1)));
}

static void make_motor(double give, lam_tie *tie) { tie->damping = give > 0 ? (float)(MOTOR_GRIP / give) : 0; }

static void bound(const stance *s, double most, lam_tie *tie) {
  tie->most = (float)lam_min(most * s->h, UNBOUNDED);
  tie->least = -tie->most;
}

// The inverse of the bodies' inertia about the joint.
static double give_about_anchors(const stance *s) {
  double sum = 0;
  for (int side = 0; side < 2; side++) {
    const lam_body_state *body = s->body[side];
    if (body->inverse_inertia > 0)
      sum += 1 / (1 / body->inverse_inertia + vec_dot(s->arm[side], s->arm[side]) / body->inverse_mass);
  }
  return sum;
}

// Points a line tie along the joint's axis or across it, or at its angle. `sense` is 1 or -1.
static void aim(const stance *s, bool angular, bool across, double sense, double rest, lam_tie *tie) {
  if (angular) {
    tie->twist = (float)sense;
    rest -= s->body[1]->angle - s->body[0]->angle - s->joint->angle;
  } else {
    lam_vec2 axis = vec_scale(sense, vec_rotate(s->body[0]->rotation, s->joint->axis));
    set_vector(tie->axis, across ? vec_left(axis) : axis);
    tie->radial = s->joint->type == LAM_DISTANCE ? (float)sense : 0;
  }
  tie->rest = (float)(sense * rest);
}

// The point or the angle of a joint that holds or drives the whole of it.
static void write_hold(const stance *s, bool angular, double give, lam_tie *tie) {
  const lam_joint_state *joint = s->joint;
  if (angular)
    aim(s, true, false, 1, s->key->rigid ? 0 : joint->spring.rest, tie);
  if (s->key->rigid)
    make_rigid(s, give, s->key->exact, tie);
  else if (joint->spring.hertz > 0)
    make_spring(s, angular ? give_about_anchors(s) : give, tie);
  else
    make_motor(give, tie);
  if (joint->type != LAM_MOTOR && joint->type != LAM_TARGET)
    return;
  bound(s, angular ? joint->motor.strength : joint->max_force, tie);
  if (angular)
    tie->speed = (float)joint->motor.speed;
  else
    set_vector(tie->axis, joint->velocity);
}

static void write_tie(const stance *s, int role, lam_tie *tie) {
  const lam_joint_state *joint = s->joint;
  bool angular = role == LAM_TIE_ANGLE || (role > LAM_TIE_ANGLE && joint->type == LAM_REVOLUTE) ||
                 (role == LAM_TIE_MOTOR && joint->type == LAM_WHEEL);
  double give = angular ? s->body[0]->inverse_inertia + s->body[1]->inverse_inertia
                        : s->body[0]->inverse_mass + s->body[1]->inverse_mass;
  *tie = (lam_tie){.least = (float)-UNBOUNDED,
                   .most = (float)UNBOUNDED,
                   .impulse = {joint->impulse[role], role == LAM_TIE_POINT ? joint->impulse[LAM_TIE_ROLES] : 0}};
  set_vector(tie->arm_a, s->arm[1]);
  set_vector(tie->arm_b, s->arm[0]);
  set_vector(tie->apart, s->apart);
  if (role == LAM_TIE_POINT || role == LAM_TIE_ANGLE) {
    write_hold(s, angular, give, tie);
  } else if (role == LAM_TIE_TRACK) {
    aim(s, false, joint->type != LAM_DISTANCE, 1, joint->length, tie);
    make_rigid(s, give, s->key->exact, tie);
  } else if (role == LAM_TIE_SPRING) {
    aim(s, angular, false, 1, joint->type == LAM_DISTANCE ? joint->length : joint->spring.rest, tie);
    make_spring(s, angular ? give_about_anchors(s) : give, tie);
  } else if (role == LAM_TIE_MOTOR) {
    aim(s, angular, false, 1, 0, tie);
    make_motor(give, tie);
    bound(s, joint->motor.strength, tie);
    tie->speed = (float)joint->motor.speed;
  } else {
    bool lower = role == LAM_TIE_LOWER;
    aim(s, angular, false, lower ? 1 : -1, lower ? joint->limit.lower : joint->limit.upper, tie);
    make_rigid(s, give, false, tie);
    // An open gap may close within the sub-step.
    tie->stiffness[1] = (float)(tie->damping / s->h);
    tie->least = 0;
  }
}

static void write_joints(void *context, int begin, int end, int worker) {
  (void)worker;
  const lam_world *world = context;
  const lam_joints *joints = &world->joints;
  stance s;
  s.h = world->dt / LAM_SUBSTEPS;
  for (int i = begin; i < end; i++) {
    s.key = &joints->keys.items[joints->active.items[i]];
    s.joint = &joints->states.items[joints->active.items[i]];
    lam_vec2 centres[2];
    for (int side = 0; side < 2; side++) {
      const lam_body_state *body = s.body[side] = lam_joined_body(world, s.key->body[side]);
      lam_vec2 arm = lam_arm_to(body, s.joint->anchor[side]);
      // A static body never turns, so its arm is left out, which may be too long for single precision.
      s.arm[side] = body->type == LAM_STATIC ? vec(0, 0) : arm;
      centres[side] = body->type == LAM_STATIC ? vec_add(body->centre, arm) : body->centre;
    }
    s.apart = vec_sub(centres[1], centres[0]);
    lam_tie *tie = &joints->ties.items[s.key->first_tie];
    for (unsigned roles = s.key->roles; roles; roles &= roles - 1)
      write_tie(&s, __builtin_ctz(roles), tie++);
  }
}

// A great pull on a light link is a stiff spring on its angle, which would swing faster than the sub-steps can follow.
// For this step the link is made hard enough to turn. The idea is that of Andrews, Teichmann and Kry.
static void steady_link(lam_world *world, const lam_joint_key *key, const lam_joint_state *joint) {
  double h = world->dt / LAM_SUBSTEPS;
  for (int side = 0; side < 2; side++) {
    if (!is_moving_mass(world, key->body[side]))
      continue;
    double spring = h * h * vec_length(vec(joint->force[0], joint->force[1])) *
                    vec_length(lam_arm_to(&world->bodies.items[key->body[side]], joint->anchor[side]));
    quad *inverse = &world->motions.items[key->body[side]].acceleration;
    if (spring * (*inverse)[3] > 0.2)
      (*inverse)[3] = (float)(0.2 / spring);
  }
}

void lam_write_ties(lam_world *world) {
  lam_joints *joints = &world->joints;
  lam_pool_run(world->pool, joints->active.count, GRAIN, write_joints, world);
  for (int i = 0; joints->braces.count && i < joints->active.count; i++)
    if (joints->keys.items[joints->active.items[i]].exact)
      steady_link(world, &joints->keys.items[joints->active.items[i]], &joints->states.items[joints->active.items[i]]);
}

typedef struct reading {
  lam_world *world;
  atomic_bool noteworthy; // Whether any joint broke, or has a motor running.
} reading;

static bool is_driven(const lam_joint_key *key, const lam_joint_state *joint) {
  return (key->roles & BIT(MOTOR) || joint->type == LAM_MOTOR) &&
         ((joint->motor.strength > 0 && joint->motor.speed != 0) || joint->velocity.x != 0 || joint->velocity.y != 0);
}

static void read_joints(void *context, int begin, int end, int worker) {
  (void)worker;
  reading *job = context;
  const lam_world *world = job->world;
  const lam_joints *joints = &world->joints;
  for (int i = begin; i < end; i++) {
    lam_joint_key *key = &joints->keys.items[joints->active.items[i]];
    lam_joint_state *joint = &joints->states.items[joints->active.items[i]];
    const lam_tie *tie = &joints->ties.items[key->first_tie];
    lam_vec2 impulse = {0, 0};
    double twist = 0;
    for (unsigned roles = key->roles; roles; roles &= roles - 1, tie++) {
      int role = __builtin_ctz(roles);
      joint->impulse[role] = tie->impulse[0];
      if (role == LAM_TIE_POINT)
        joint->impulse[LAM_TIE_ROLES] = tie->impulse[1];
      if (tie->twist != 0)
        twist += tie->total[0];
      else
        impulse = vec_add(impulse, vec(tie->total[0], tie->total[1]));
    }
    set_vector(joint->force, vec_scale(world->rate, impulse));
    joint->torque = (float)(world->rate * twist);
    double force = world->rate * vec_length(impulse);

    key->broken = force > joint->break_force || fabsf(joint->torque) > joint->break_torque;
    if (key->broken || is_driven(key, joint))
      atomic_store_explicit(&job->noteworthy, true, memory_order_relaxed);
  }
}

void lam_read_ties(lam_world *world) {
  lam_joints *joints = &world->joints;
  reading job = {world, false};
  lam_pool_run(world->pool, joints->active.count, GRAIN, read_joints, &job);
  for (int i = 0; job.noteworthy && i < joints->active.count; i++) {
    int index = joints->active.items[i];
    const lam_joint_key *key = &joints->keys.items[index];
    // However slowly a motor turns, it must not be put to sleep.
    for (int side = 0; side < 2 && is_driven(key, &joints->states.items[index]); side++)
      if (key->body[side] != LAM_NONE)
        world->bodies.items[key->body[side]].rest = 0;
    if (!key->broken)
      continue;
    lam_joint id = {(uint32_t)index, key->generation};
    lam_joint_reading last = lam_joint_read(world, id);
    joints->breaks.items[joints->breaks.count++] =
        (lam_break_event){id,          {last.bodies[0], last.bodies[1]},     last.anchors[1], last.force,
                          last.torque, joints->states.items[index].user_data};
    lam_remove_joint(world, index);
  }
}
