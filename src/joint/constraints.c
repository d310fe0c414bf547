// From joints to the solver's constraints, and back.
#include "joint/joints.h"
#include "joint/tuning.h"

enum { GRAIN = 256 };

#define BIT(role) (1 << LAM_CONSTRAINT_##role)

static int measure_of(lam_joint_type type, int role) {
  if (role == LAM_CONSTRAINT_POINT)
    return LAM_LINK_POINT;
  if (role == LAM_CONSTRAINT_ANGLE || type == LAM_REVOLUTE || (role == LAM_CONSTRAINT_MOTOR && type == LAM_WHEEL))
    return LAM_LINK_ANGLE;
  return type == LAM_DISTANCE ? LAM_LINK_LENGTH : LAM_LINK_SLIDE;
}

static const lam_spring *spring_of(const lam_joint_state *joint, int role) {
  return role == LAM_CONSTRAINT_ANGLE && joint->separate_springs ? &joint->angular_spring : &joint->spring;
}

static int law_of(const lam_joint_state *joint, int role) {
  if (role == LAM_CONSTRAINT_SPRING || role == LAM_CONSTRAINT_MOTOR)
    return role == LAM_CONSTRAINT_MOTOR ? LAM_LINK_MOTOR : 0;
  if (joint->type != LAM_WELD && joint->type != LAM_MOTOR && joint->type != LAM_TARGET)
    return LAM_LINK_RIGID;
  return spring_of(joint, role)->hertz > 0 ? 0 : joint->type == LAM_WELD ? LAM_LINK_RIGID : LAM_LINK_MOTOR;
}

static bool is_locked(const lam_limit *limit) { return limit->lower == limit->upper; }

void lam_choose_constraints(lam_joint_key *key, const lam_joint_state *joint) {
  static const uint8_t holds[] = {[LAM_REVOLUTE] = BIT(POINT), [LAM_PRISMATIC] = BIT(TRACK) | BIT(ANGLE),
                                  [LAM_DISTANCE] = BIT(TRACK), [LAM_WELD] = BIT(POINT) | BIT(ANGLE),
                                  [LAM_WHEEL] = BIT(TRACK),    [LAM_MOTOR] = BIT(POINT) | BIT(ANGLE),
                                  [LAM_TARGET] = BIT(POINT),   [LAM_FILTER] = 0,
                                  [LAM_GEAR] = BIT(ANGLE),     [LAM_RACK] = BIT(ANGLE)};
  int extras = (joint->spring.hertz > 0 ? BIT(SPRING) : 0) | (joint->motor.strength > 0 ? BIT(MOTOR) : 0) |
               (joint->limit.enabled ? BIT(LOWER) | BIT(UPPER) : 0);
  // The upper limit serves for both where they meet.
  if (is_locked(&joint->limit) || (joint->type == LAM_DISTANCE && joint->limit.lower <= 0))
    extras &= ~BIT(LOWER);
  bool whole = joint->type == LAM_MOTOR || joint->type == LAM_TARGET || joint->type == LAM_WELD;
  key->roles = (uint8_t)(whole                                   ? holds[joint->type]
                         : joint->type == LAM_DISTANCE && extras ? extras
                                                                 : holds[joint->type] | extras);
  bool lone = !(key->roles & (key->roles - 1));
  for (int role = 0; role < LAM_CONSTRAINT_ROLES; role++) {
    int law = law_of(joint, role);
    key->link_flags[role] = (uint16_t)(measure_of(joint->type, role) | (lone && !law ? LAM_LINK_SOFT : law));
  }
}

static bool is_moving_mass(const lam_joints *joints, int body) {
  return body != LAM_NONE && lam_is_awake(joints->bodies, body) && joints->bodies->motions.items[body].velocity[3] > 0;
}

int lam_list_joints(lam_joints *joints) {
  int constraints = 0;
  joints->active.count = joints->breaks.count = 0;
  for (int i = 0; i < joints->keys.count && joints->bodies->movers.count; i++) {
    lam_joint_key *key = &joints->keys.items[i];
    key->first_constraint = LAM_NONE;
    if (key->generation % 2 && key->roles &&
        (is_moving_mass(joints, key->body[1]) || is_moving_mass(joints, key->body[0])) &&
        !lam_is_joint_idle(joints, i)) {
      joints->active.items[joints->active.count++] = i;
      key->first_constraint = constraints;
      for (int roles = key->roles; roles; roles &= roles - 1)
        constraints++;
    }
  }
  constraints = lam_list_locks(joints, constraints);
  return lam_reserve(joints->context->heap, joints->constraints, constraints) &&
                 lam_reserve(joints->context->heap, joints->breaks, joints->active.count)
             ? constraints
             : -1;
}

// A joint as this step finds it.
typedef struct stance {
  const lam_joint_key *key;
  const lam_joint_state *joint;
  const lam_body_state *body[2];
  lam_vec2 arm[2], apart;
  double h, size;
  lam_spring_rates rigid;
} stance;

static void set_vector(float to[2], lam_vec2 v) {
  to[0] = (float)v.x;
  to[1] = (float)v.y;
}

// `give` is the inverse of the mass that the constraint acts on.
static void make_rigid(const stance *s, double give, lam_constraint *constraint) {
  double mass = give > 0 ? 1 / give : 0;
  constraint->stiffness[0] = constraint->stiffness[1] = (float)(mass * s->rigid.stiffness);
  constraint->damping = (float)(mass * s->rigid.damping);
}

// The spring's force is that of the sub-step's start, which loses no energy. Only one too fast for that gets damping of
// its own, as an implicit step would give.
// `give` is the inverse of the mass that its frequency is meant for, and `most_give` that of the least that it can
// move.
static void make_spring(const stance *s, const lam_spring *spring, double give, double most_give,
                        lam_constraint *constraint) {
  double turn = lam_min(2 * LAM_PI * spring->hertz * s->h, FASTEST_SPRING);
  double mass = give > 0 ? 1 / give : 0;
  double implicit = lam_min(turn * turn * mass * most_give, 1);
  constraint->stiffness[0] = constraint->stiffness[1] = (float)(mass * turn * turn / s->h);
  constraint->damping = (float)(mass * turn * (2 * lam_min(spring->damping_ratio, MOST_DAMPING) + turn * implicit));
}

static void make_motor(double give, lam_constraint *constraint) {
  constraint->damping = give > 0 ? (float)(MOTOR_GRIP / give) : 0;
}

static void bound(const stance *s, double most, lam_constraint *constraint) {
  constraint->most = (float)lam_min(most * s->h, LAM_UNBOUNDED);
  constraint->least = -constraint->most;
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

// Points a line constraint along the joint's axis or across it, or at its angle. `sense` is 1 or -1.
static void aim(const stance *s, bool angular, bool across, double sense, double rest, lam_constraint *constraint) {
  if (angular) {
    constraint->twist = constraint->radial = (float)sense;
    rest -= s->body[1]->angle - s->body[0]->angle - s->joint->angle;
  } else {
    lam_vec2 axis = vec_scale(sense, vec_rotate(s->body[0]->rotation, s->joint->axis));
    set_vector(constraint->axis, across ? vec_left(axis) : axis);
    constraint->radial = s->joint->type == LAM_DISTANCE ? (float)sense : 0;
  }
  constraint->rest = (float)(sense * rest);
}

// Sets what a constraint measures, and the value or speed that it is to have.
static void write_goal(const stance *s, int role, lam_constraint *constraint) {
  const lam_joint_state *joint = s->joint;
  int flags = s->key->link_flags[role];
  bool angular = flags & LAM_LINK_ANGLE;
  if (role == LAM_CONSTRAINT_POINT) {
    set_vector(constraint->axis, joint->velocity);
  } else if (role == LAM_CONSTRAINT_TRACK) {
    aim(s, false, joint->type != LAM_DISTANCE, 1, joint->length, constraint);
  } else if (role == LAM_CONSTRAINT_LOWER || role == LAM_CONSTRAINT_UPPER) {
    bool lower = role == LAM_CONSTRAINT_LOWER;
    aim(s, angular, false, lower ? 1 : -1, lower ? joint->limit.lower : joint->limit.upper, constraint);
  } else {
    aim(s, angular, false, 1,
        flags & LAM_LINK_RIGID        ? 0
        : joint->type == LAM_DISTANCE ? joint->length
                                      : spring_of(joint, role)->rest,
        constraint);
  }
  bool drives = joint->type == LAM_MOTOR || joint->type == LAM_TARGET || role == LAM_CONSTRAINT_MOTOR;
  bound(s, !drives ? INFINITY : role == LAM_CONSTRAINT_POINT ? joint->max_force : joint->motor.strength, constraint);
  constraint->speed = drives ? (float)joint->motor.speed : 0;
}

static void write_constraint(const stance *s, int role, lam_constraint *constraint) {
  const lam_joint_state *joint = s->joint;
  int flags = s->key->link_flags[role];
  double give = flags & LAM_LINK_ANGLE ? s->body[0]->inverse_inertia + s->body[1]->inverse_inertia
                                       : s->body[0]->inverse_mass + s->body[1]->inverse_mass;
  *constraint = (lam_constraint){
      .size = (float)s->size,
      .force = {joint->loads[role], role == LAM_CONSTRAINT_POINT ? joint->loads[LAM_CONSTRAINT_ROLES] : 0}};
  set_vector(constraint->arm_a, s->arm[1]);
  set_vector(constraint->arm_b, s->arm[0]);
  set_vector(constraint->apart, s->apart);
  write_goal(s, role, constraint);
  if (flags & LAM_LINK_RIGID)
    make_rigid(s, give, constraint);
  else if (flags & LAM_LINK_MOTOR)
    make_motor(give, constraint);
  else if (flags & LAM_LINK_ANGLE)
    make_spring(s, spring_of(joint, role), give_about_anchors(s),
                joint->type == LAM_REVOLUTE ? give_about_anchors(s) : give, constraint);
  else
    make_spring(s, spring_of(joint, role), give,
                give + s->body[0]->inverse_inertia * vec_dot(s->arm[0], s->arm[0]) +
                    s->body[1]->inverse_inertia * vec_dot(s->arm[1], s->arm[1]),
                constraint);
  if (role >= LAM_CONSTRAINT_LOWER && !is_locked(&joint->limit)) {
    // An open gap may close within the sub-step.
    constraint->stiffness[1] = (float)(constraint->damping / s->h);
    constraint->least = 0;
  }
}

// Its direction stays as it is for the step, and the next makes good what that misses.
static void write_mesh(const stance *s, lam_mesh mesh, lam_constraint *constraint) {
  *constraint = (lam_constraint){.rest = (float)-mesh.slip,
                                 .twist = mesh.levers[1] != 0 ? (float)mesh.levers[1] : FLT_MIN,
                                 .radial = (float)mesh.levers[0],
                                 .size = (float)s->size,
                                 .force = {s->joint->loads[LAM_CONSTRAINT_ANGLE]}};
  set_vector(constraint->axis, mesh.axis);
  bound(s, INFINITY, constraint);
  double give = 0;
  for (int side = 0; side < 2; side++)
    give += s->body[side]->inverse_mass * vec_dot(mesh.axis, mesh.axis) +
            s->body[side]->inverse_inertia * mesh.levers[side] * mesh.levers[side];
  make_rigid(s, give, constraint);
}

static void write_joints(void *context, int begin, int end, int worker) {
  (void)worker;
  const lam_joints *joints = context;
  stance s;
  s.h = joints->context->pace.substep;
  s.rigid = lam_joint_rates(&joints->context->pace);
  for (int i = begin; i < end; i++) {
    s.key = &joints->keys.items[joints->active.items[i]];
    s.joint = &joints->states.items[joints->active.items[i]];
    lam_vec2 centres[2];
    s.size = s.joint->length;
    for (int side = 0; side < 2; side++) {
      const lam_body_state *body = s.body[side] = lam_joined_body(joints->bodies, s.key->body[side]);
      lam_vec2 arm = lam_arm_to(body, s.joint->anchor[side]);
      // A static body never turns, so its arm is left out, which may be too long for single precision.
      s.arm[side] = body->type == LAM_STATIC ? vec(0, 0) : arm;
      centres[side] = body->type == LAM_STATIC ? vec_add(body->centre, arm) : body->centre;
      s.size += body->type == LAM_DYNAMIC ? body->reach + vec_rough_length(arm) : 0;
    }
    s.apart = vec_sub(centres[1], centres[0]);
    // Bodies with no parts have no other measure.
    s.size = s.size > 0 ? s.size : 1;
    lam_constraint *constraint = &joints->constraints.items[s.key->first_constraint];
    if (lam_is_geared(s.joint->type))
      write_mesh(&s, lam_mesh_of(joints, joints->active.items[i]), constraint);
    else
      for (unsigned roles = s.key->roles; roles; roles &= roles - 1)
        write_constraint(&s, __builtin_ctz(roles), constraint++);
  }
}

void lam_write_constraints(lam_joints *joints) {
  lam_pool_run(joints->context->pool, joints->active.count, GRAIN, write_joints, joints);
  lam_write_locks(joints);
}

void lam_forget_joint_loads(lam_joints *joints) {
  for (int i = 0; i < joints->first_lock + joints->locks.count; i++)
    joints->constraints.items[i] = (lam_constraint){0};
}

typedef struct reading {
  lam_joints *joints;
  atomic_bool needs_review; // Whether any joint broke, or has a motor running.
} reading;

static bool is_driven(const lam_joint_key *key, const lam_joint_state *joint) {
  return (key->roles & BIT(MOTOR) || joint->type == LAM_MOTOR) &&
         ((joint->motor.strength > 0 && joint->motor.speed != 0) || joint->velocity.x != 0 || joint->velocity.y != 0);
}

static void read_joints(void *context, int begin, int end, int worker) {
  (void)worker;
  reading *job = context;
  const lam_joints *joints = job->joints;
  double share = lam_min(joints->context->dt / (SHORTEST_READING * joints->context->pace.grain), 1);
  for (int i = begin; i < end; i++) {
    lam_joint_key *key = &joints->keys.items[joints->active.items[i]];
    lam_joint_state *joint = &joints->states.items[joints->active.items[i]];
    const lam_constraint *constraint = &joints->constraints.items[key->first_constraint];
    lam_vec2 impulse = {0, 0};
    double twist = 0;
    for (unsigned roles = key->roles; roles; roles &= roles - 1, constraint++) {
      int role = __builtin_ctz(roles);
      joint->loads[role] = constraint->force[0];
      if (role == LAM_CONSTRAINT_POINT)
        joint->loads[LAM_CONSTRAINT_ROLES] = constraint->force[1];
      if (constraint->twist != 0)
        twist += constraint->total[0];
      else
        impulse = vec_add(impulse, vec(constraint->total[0], constraint->total[1]));
    }
    lam_vec2 force = vec_lerp(vec(joint->force[0], joint->force[1]), vec_scale(joints->context->rate, impulse), share);
    set_vector(joint->force, force);
    joint->torque += (float)(share * (joints->context->rate * twist - joint->torque));
    key->broken = vec_length(force) > joint->break_force || fabsf(joint->torque) > joint->break_torque;
    if (key->broken || is_driven(key, joint))
      atomic_store_explicit(&job->needs_review, true, memory_order_relaxed);
  }
}

void lam_read_constraints(lam_joints *joints) {
  reading job = {joints, false};
  lam_pool_run(joints->context->pool, joints->active.count, GRAIN, read_joints, &job);
  lam_read_locks(joints);
  for (int i = 0; job.needs_review && i < joints->active.count; i++) {
    int index = joints->active.items[i];
    const lam_joint_key *key = &joints->keys.items[index];
    // However slowly a motor turns, it must not be put to sleep.
    for (int side = 0; side < 2 && is_driven(key, &joints->states.items[index]); side++)
      if (key->body[side] != LAM_NONE)
        lam_keep_awake(joints->islands, key->body[side]);
    if (key->broken)
      joints->breaks.items[joints->breaks.count++] = lam_break_of(joints, index);
  }
}
