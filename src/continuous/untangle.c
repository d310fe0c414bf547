// Untangling: no step ends with two bodies deep in each other, or through each other.
//
// A body that strayed is put back at its pair's clear pose, and its other pairs are checked again. Put-backs can undo
// each other without end, so each body has only a few. After those it rides with the body that it strayed into, in the
// relative pose that the step began with. That pose was sound, and groups of riders only grow, so the work ends. The
// idea is that of the rigid impact zones in Provot's cloth.
#include "body/motion.h"
#include "continuous/mechanism.h"
#include "continuous/tuning.h"

// In `next_queued`.
enum { NOT_QUEUED = -2 };

typedef struct untangler {
  lam_continuous *continuous;
  int first, last; // The queue of pairs to check.
  int ground;      // The leader of all that ride with a body that stays still.
  bool all_convex; // Whether every awake, dynamic part is.
  bool starved;
} untangler;

static void enqueue(untangler *u, int pair) {
  lam_continuous *continuous = u->continuous;
  lam_indices *next = &continuous->next_queued;
  while (next->count <= pair && !u->starved)
    u->starved = !lam_push(continuous->context->heap, *next, NOT_QUEUED);
  if (next->count <= pair || next->items[pair] != NOT_QUEUED)
    return;
  next->items[pair] = LAM_NONE;
  *(u->first == LAM_NONE ? &u->first : &next->items[u->last]) = pair;
  u->last = pair;
}

static bool is_fixed(const lam_continuous *continuous, int body) {
  const lam_hold *hold = &continuous->holds.items[body];
  return !lam_is_dynamic(continuous->bodies, body) || !lam_is_awake(continuous->bodies, body) ||
         (hold->frozen && hold->step == continuous->context->step_count);
}

static lam_hold *hold_of(untangler *u, int body) {
  lam_continuous *continuous = u->continuous;
  lam_hold *hold = &continuous->holds.items[body];
  if (hold->step == continuous->context->step_count)
    return hold;
  *hold = (lam_hold){.step = continuous->context->step_count,
                     .rank = is_fixed(continuous, body),
                     .leader = body,
                     .next = LAM_NONE,
                     .size = 1,
                     .last_ride = hold->last_ride,
                     .account = hold->account};
  if (!lam_is_awake(continuous->bodies, body))
    hold->leader = u->ground = u->ground == LAM_NONE ? body : u->ground;
  return hold;
}

static lam_account *account_of(lam_continuous *continuous, int body) {
  const lam_motion *motion = &continuous->bodies->motions.items[body];
  return &continuous->holds.items[motion->rows ? motion->island : body].account;
}

static void move_body(untangler *u, int body, lam_vec2 centre, double angle) {
  lam_continuous *continuous = u->continuous;
  const lam_body_state *state = lam_body_at(continuous->bodies, body);
  account_of(continuous, body)->work -= state->gravity_scale *
                                        vec_dot(continuous->context->gravity, vec_sub(centre, state->centre)) /
                                        state->inverse_mass;
  lam_move_end(continuous->bodies, body, centre, angle);
  LAM_EACH_PART(continuous->bodies, body, part) { lam_commit_proxy(continuous->bodies->broadphase, part); }
  u->starved |= continuous->bodies->broadphase->moved.count && !lam_find_pairs(continuous->contacts);
  LAM_EACH_PART(continuous->bodies, body, part) {
    LAM_EACH_PAIR_END(continuous->contacts, part, end) { enqueue(u, end / 2); }
  }
}

static bool may_be_put_back(const lam_continuous *continuous, int body) {
  const lam_hold *hold = &continuous->holds.items[body];
  return !is_fixed(continuous, body) && hold->moves < MOST_MOVES && hold->leader == body && hold->size == 1;
}

// Returns how free the body is, and leaves its mechanism listed.
static lam_freedom list_mechanism(untangler *u, int body, int other) {
  lam_freedom freedom = LAM_FIXED;
  u->continuous->members.count = 0;
  if (!is_fixed(u->continuous, body))
    u->starved |= !lam_list_mechanism(u->continuous, body, other, &freedom);
  return freedom;
}

static lam_pose start_of(const lam_continuous *continuous, int body) {
  const lam_body_state *state = lam_body_at(continuous->bodies, body);
  // Of a body with no parts, only its velocity tells.
  if (state->first_part == LAM_NONE)
    return (lam_pose){vec_step(state->centre, -continuous->context->dt, state->velocity),
                      state->angle - continuous->context->dt * state->spin};
  const lam_path *path = lam_path_of(continuous->bodies, state->first_part);
  return (lam_pose){vec_sub(path->from.transform.position, path->arm), state->angle - path->turn};
}

// A body that is moved by itself would pull its joints apart, so the listed mechanism follows it.
static void move_mechanism(untangler *u, lam_pose goal) {
  lam_follow_first(u->continuous, goal);
  for (int i = 0; i < u->continuous->members.count; i++) {
    const lam_member *member = &u->continuous->members.items[i];
    move_body(u, member->body, member->goal.position, member->goal.angle);
  }
}

// One that cannot follow goes back along its path, to this share of it.
static void rewind_mechanism(untangler *u, double share) {
  lam_continuous *continuous = u->continuous;
  for (int i = 0; i < continuous->members.count; i++) {
    int body = continuous->members.items[i].body;
    const lam_body_state *state = lam_body_at(continuous->bodies, body);
    lam_pose pose = lam_pose_between(start_of(continuous, body), (lam_pose){state->centre, state->angle}, share);
    move_body(u, body, pose.position, pose.angle);
  }
}

// Whether a body's joints would stay closed part of the way back along the chords of the paths. A joint opens by about
// a quarter of the turn times how far its two bodies have moved from each other.
static bool chord_keeps_joints(const lam_continuous *continuous, int index) {
  const lam_joints *joints = continuous->contacts->joints;
  const lam_body_state *body = lam_body_at(continuous->bodies, index);
  lam_pose start = start_of(continuous, index);
  LAM_EACH_JOINT_END(joints, index, end) {
    int other = joints->keys.items[end / 2].body[!(end % 2)];
    lam_vec2 travel = vec_sub(body->centre, start.position);
    if (other != LAM_NONE && lam_is_awake(continuous->bodies, other))
      travel = vec_sub(travel,
                       vec_sub(lam_body_at(continuous->bodies, other)->centre, start_of(continuous, other).position));
    double turn = fabs(body->angle - start.angle);
    if (turn * (turn * body->reach + vec_length(travel)) > 2 * LAM_STRAIGHT_SWING * LAM_STRAIGHT_SWING * body->reach)
      return false;
  }
  return true;
}

static bool may_move_mechanism(untangler *u, bool rewound) {
  lam_continuous *continuous = u->continuous;
  bool may = continuous->members.count > 0;
  for (int i = 0; may && i < continuous->members.count; i++) {
    int body = continuous->members.items[i].body;
    hold_of(u, body);
    may = may_be_put_back(continuous, body) && (!rewound || chord_keeps_joints(continuous, body));
  }
  return may;
}

// One body takes the pair to its clear pose. If the other may give way, both then shift to keep their common centre.
static void put_back(untangler *u, int index, int side, bool shared) {
  lam_continuous *continuous = u->continuous;
  lam_pair_key key = continuous->contacts->keys.items[index];
  lam_pose clear = continuous->contacts->pairs.items[index].clear;
  const lam_frame *a = &lam_path_of(continuous->bodies, key.part[0])->to;
  const lam_frame *b = &lam_path_of(continuous->bodies, key.part[1])->to;
  const lam_body_state *body = lam_body_at(continuous->bodies, key.body[side]);
  const lam_body_state *other = lam_body_at(continuous->bodies, key.body[!side]);
  // Moving b is the reverse of moving a. Either turns about a's centroid.
  lam_vec2 target = transform_apply(b->transform, clear.position);
  lam_vec2 from = side ? target : a->transform.position;
  lam_vec2 to = side ? a->transform.position : target;
  double turn = body->inverse_inertia > 0 ? (side ? -1 : 1) * (clear.angle - (a->angle - b->angle)) : 0;
  lam_vec2 centre = vec_add(to, vec_rotate(lam_direction(turn), vec_sub(body->centre, from)));
  double share = shared ? other->inverse_mass / (other->inverse_mass + body->inverse_mass) : 0;
  lam_vec2 shift = vec_scale(share, vec_sub(body->centre, centre));
  move_mechanism(u, (lam_pose){vec_add(centre, shift), body->angle + turn});
  if (shared)
    move_body(u, key.body[!side], vec_add(other->centre, shift), other->angle);
}

// Riding leaves the velocities as they were, so that a bounce is only late. A body that has to ride step after step
// would hang in the air, so it loses half of its speed against the leader each time.
static void slow_rider(lam_bodies *bodies, int index, int leader_index, bool fixed) {
  const lam_body_state *rider = lam_body_at(bodies, index), *leader = lam_body_at(bodies, leader_index);
  lam_vec2 arm = vec_sub(rider->centre, leader->centre);
  lam_vec2 slip = vec_sub(rider->velocity, vec_step(leader->velocity, leader->spin, vec_left(arm)));
  double give = fixed ? 0 : leader->inverse_mass;
  double twist = fixed ? 0 : leader->inverse_inertia;
  lam_vec2 impulse = vec_scale(0.5 / (rider->inverse_mass + give + twist * vec_dot(arm, arm)), slip);
  double spin = leader->spin + twist * vec_cross(arm, impulse);
  double torque = rider->inverse_inertia > 0 ? 0.5 * (rider->spin - spin) / (rider->inverse_inertia + twist) : 0;
  lam_set_velocity(bodies, index, vec_step(rider->velocity, -rider->inverse_mass, impulse),
                   rider->spin - rider->inverse_inertia * torque);
  lam_set_velocity(bodies, leader_index, vec_step(leader->velocity, give, impulse), spin + twist * torque);
}

// The group that `first` leads joins that of `leader`. A `fixed` leader goes its own way, and takes no share of a blow.
static void ride(untangler *u, int first, int leader, bool fixed) {
  lam_continuous *continuous = u->continuous;
  lam_hold *holds = continuous->holds.items;
  const lam_body_state *lead = lam_body_at(continuous->bodies, leader);
  bool still = leader == u->ground;
  lam_pose origin = start_of(continuous, leader);
  // A group that turned with its leader would fling its furthest riders about.
  if (!fixed && lead->angle != origin.angle && holds[leader].size == 1)
    move_body(u, leader, lead->centre, origin.angle);
  double turn = still || !fixed ? 0 : lead->angle - origin.angle;
  for (int body = first, next; body != LAM_NONE; body = next) {
    lam_hold *hold = &holds[body];
    const lam_body_state *rider = lam_body_at(continuous->bodies, body);
    next = hold->next;
    hold->leader = leader;
    hold->next = holds[leader].next;
    holds[leader].next = body;
    holds[leader].size++;
    lam_pose start = start_of(continuous, body);
    lam_vec2 arm = vec_rotate(lam_direction(turn), vec_sub(start.position, origin.position));
    move_body(u, body, still ? start.position : vec_add(lead->centre, arm),
              start.angle + (rider->lock_rotation ? 0 : turn));
    if (hold->last_ride + 1 == continuous->context->step_count)
      slow_rider(continuous->bodies, body, leader, fixed);
    hold->last_ride = continuous->context->step_count;
  }
}

// Has the rest of a body's mechanism ride with it.
static void gather_mechanism(untangler *u, int body, bool fixed) {
  lam_continuous *continuous = u->continuous;
  list_mechanism(u, body, LAM_NONE);
  for (int i = 1; i < continuous->members.count; i++) {
    int first = hold_of(u, continuous->members.items[i].body)->leader, leader = continuous->holds.items[body].leader;
    if (first != leader && !is_fixed(continuous, first))
      ride(u, first, leader, fixed);
  }
}

// An anchored mechanism can ride with nothing, and so stays where the step found it.
static void freeze_mechanism(untangler *u, int body) {
  lam_continuous *continuous = u->continuous;
  list_mechanism(u, body, LAM_NONE);
  rewind_mechanism(u, 0);
  for (int i = 0; i < continuous->members.count; i++) {
    lam_hold *hold = hold_of(u, continuous->members.items[i].body);
    if (hold->last_ride + 1 == continuous->context->step_count) {
      const lam_body_state *state = lam_body_at(continuous->bodies, continuous->members.items[i].body);
      lam_set_velocity(continuous->bodies, continuous->members.items[i].body, vec_scale(0.5, state->velocity),
                       state->spin / 2);
    }
    hold->last_ride = continuous->context->step_count;
    hold->frozen = true;
    for (int rider = hold->next; rider != LAM_NONE; rider = continuous->holds.items[rider].next) {
      lam_pose start = start_of(continuous, rider);
      move_body(u, rider, start.position, start.angle);
    }
  }
}

// Whether a pair's bodies have been made to end this step as they began it, with respect to each other.
static bool ride_together(const lam_continuous *continuous, const lam_pair_key *key) {
  const lam_hold *a = &continuous->holds.items[key->body[0]];
  const lam_hold *b = &continuous->holds.items[key->body[1]];
  return a->step == continuous->context->step_count && b->step == continuous->context->step_count &&
         a->leader == b->leader;
}

// How far a pair has ended from its clear pose, in strides.
static double stray_of(const lam_continuous *continuous, int index) {
  const lam_pair_key *key = &continuous->contacts->keys.items[index];
  const lam_pair *pair = &continuous->contacts->pairs.items[index];
  lam_pose end = lam_relative_pose(&lam_path_of(continuous->bodies, key->part[0])->to,
                                   &lam_path_of(continuous->bodies, key->part[1])->to);
  return lam_pose_distance(pair->clear, end, pair->radius) / pair->fit.stride;
}

static bool is_slight(const lam_continuous *continuous, int index) { return stray_of(continuous, index) < 1; }

// Makes the group of one of two bodies ride with the other's. `side` is the lighter.
static void join_groups(untangler *u, const int bodies[2], int side) {
  lam_hold *holds = u->continuous->holds.items;
  int leaders[2] = {holds[bodies[0]].leader, holds[bodies[1]].leader};
  if (leaders[0] == leaders[1])
    return;
  lam_freedom freedoms[2] = {list_mechanism(u, leaders[0], LAM_NONE), list_mechanism(u, leaders[1], LAM_NONE)};
  int sizes[2] = {holds[leaders[0]].size, holds[leaders[1]].size};
  side = freedoms[0] != freedoms[1] ? freedoms[1] < freedoms[0] : sizes[0] != sizes[1] ? sizes[1] < sizes[0] : side;
  if (freedoms[side] == LAM_ANCHORED) {
    freeze_mechanism(u, leaders[side]);
  } else if (freedoms[side] != LAM_FIXED) {
    ride(u, leaders[side], leaders[!side], freedoms[!side] >= LAM_ANCHORED);
    for (int i = 0; i < 2; i++)
      if (!i || freedoms[!side] < LAM_ANCHORED)
        gather_mechanism(u, bodies[side ^ i], freedoms[!side] >= LAM_ANCHORED);
  } else {
    // Caught between a kinematic body and the ground, it stays with the ground.
    side = leaders[0] == u->ground;
    if (leaders[!side] == u->ground && !is_fixed(u->continuous, bodies[side])) {
      holds[bodies[side]].next = LAM_NONE;
      ride(u, bodies[side], u->ground, true);
    }
  }
}

// A body that is packed into a pile has no room to be put back, and trying would spread the trouble. It rides at once.
static bool is_packed(const lam_continuous *continuous, int body) {
  return !is_fixed(continuous, body) && lam_is_packed(&continuous->bodies->motions.items[body]);
}

// Whether every loose part near a loose one is convex.
static bool is_among_convex(const untangler *u, int part, int body) {
  const lam_continuous *continuous = u->continuous;
  if (is_fixed(continuous, body))
    return false;
  if (u->all_convex)
    return true;
  LAM_EACH_PAIR_END(continuous->contacts, part, end) {
    const lam_pair_key *key = &continuous->contacts->keys.items[end / 2];
    int other = key->body[!(end % 2)];
    if (!lam_part_at(continuous->bodies, key->part[!(end % 2)])->shape->convex &&
        lam_is_dynamic(continuous->bodies, other) && lam_is_awake(continuous->bodies, other))
      return false;
  }
  return true;
}

static int depth_of(const lam_continuous *continuous, const int bodies[2]) {
  int depth = 0;
  for (int side = 0; side < 2; side++) {
    const lam_hold *hold = &continuous->holds.items[bodies[side]];
    if (hold->step == continuous->context->step_count && hold->depth > depth && !is_fixed(continuous, bodies[side]))
      depth = hold->depth;
  }
  return depth;
}

// A close cloud has no rows, but moves run through it as they do through a pile.
static bool is_in_crowd(const lam_continuous *continuous, const int bodies[2]) {
  const lam_motion *motions = continuous->bodies->motions.items;
  return (motions[bodies[0]].piled && motions[bodies[1]].piled) || depth_of(continuous, bodies) >= CROWD_DEPTH;
}

// Moving a body in a pile costs many more moves. So while a pair there cannot have tangled, the rows of its clear pose
// are left to part it: if it has strayed only slightly, or is convex and too stout for one part to run through the
// other. A concave neighbour could make those ride, and so keep them deep.
static bool is_left_to_rows(const untangler *u, int index) {
  const lam_continuous *continuous = u->continuous;
  const lam_pair_key *key = &continuous->contacts->keys.items[index];
  const lam_pair *pair = &continuous->contacts->pairs.items[index];
  return (pair->radius < STOUT * pair->fit.stride && is_in_crowd(continuous, key->body) &&
          is_among_convex(u, key->part[0], key->body[0]) && is_among_convex(u, key->part[1], key->body[1])) ||
         ((is_packed(continuous, key->body[0]) || is_packed(continuous, key->body[1])) && is_slight(continuous, index));
}

// Whether a body has itself travelled as far in this step as one of its pairs has strayed.
static bool has_come_as_far(const lam_continuous *continuous, int index, int pair) {
  const lam_body_state *body = lam_body_at(continuous->bodies, index);
  double travel = lam_pose_distance(start_of(continuous, index), (lam_pose){body->centre, body->angle}, body->reach);
  return stray_of(continuous, pair) < 1 + travel / continuous->contacts->pairs.items[pair].fit.stride;
}

static void resolve(untangler *u, int index) {
  lam_continuous *continuous = u->continuous;
  int bodies[2] = {continuous->contacts->keys.items[index].body[0], continuous->contacts->keys.items[index].body[1]};
  int depth = depth_of(continuous, bodies) + 1;
  lam_hold *holds[2] = {hold_of(u, bodies[0]), hold_of(u, bodies[1])};
  lam_freedom freedoms[2];
  bool free[2];
  for (int side = 0; side < 2; side++) {
    holds[side]->depth = holds[side]->depth ? holds[side]->depth : depth;
    freedoms[side] = list_mechanism(u, bodies[side], bodies[!side]);
    free[side] = may_move_mechanism(u, freedoms[side] >= LAM_CLOSED) &&
                 !(freedoms[side] == LAM_LOOSE && is_packed(continuous, bodies[side]));
  }
  // A looser body always gives way to a mechanism.
  free[freedoms[1] > freedoms[0]] &= freedoms[0] == freedoms[1];
  int side = lam_lighter_side(continuous->bodies, &continuous->contacts->keys.items[index]);
  // A twig that whips round must not shove a boulder aside.
  if (freedoms[0] == freedoms[1])
    free[!side] = free[!side] && has_come_as_far(continuous, bodies[!side], index);
  // A body on its way out of fixed bodies passes through any more of them that are in the way.
  if (lam_body_at(continuous->bodies, bodies[side])->burial == LAM_ESCAPING &&
      !lam_is_dynamic(continuous->bodies, bodies[!side])) {
    lam_uncheck_pair(continuous->contacts, index);
  } else if (free[0] || free[1]) {
    // A body that was put back against a wall must not be pushed into it again, so the push passes outward.
    unsigned ranks[2] = {(unsigned)holds[0]->rank - 1, (unsigned)holds[1]->rank - 1};
    side = free[0] != free[1] ? free[1] : ranks[0] != ranks[1] ? ranks[1] > ranks[0] : side;
    list_mechanism(u, bodies[side], bodies[!side]);
    for (int i = 0; i < continuous->members.count; i++)
      continuous->holds.items[continuous->members.items[i].body].moves++;
    holds[side]->rank = holds[!side]->rank || !free[!side] ? holds[!side]->rank + 1 : 0;
    // The body's other pairs will check the straight way to its new place. This one must agree with them, or the body
    // could pass between two tiles, each of which saw it go by the other.
    if (!is_slight(continuous, index))
      lam_doubt_pair(continuous->contacts, index);
    if (freedoms[side] >= LAM_CLOSED)
      rewind_mechanism(u, 0.5);
    else if (!u->starved)
      put_back(u, index, side, !holds[side]->rank && freedoms[side] == LAM_LOOSE);
  } else {
    join_groups(u, bodies, side);
  }
}

// The bodies that strayed pay for their island's lift out of their speed, or a box of bouncing things would gain
// energy.
static void pay_for_work(lam_continuous *continuous) {
  for (int paying = 0; paying < 2; paying++)
    for (int i = 0; i < continuous->bodies->movers.count; i++) {
      int index = continuous->bodies->movers.items[i];
      const lam_body_state *body = lam_body_at(continuous->bodies, index);
      if (continuous->holds.items[index].step != continuous->context->step_count || body->type != LAM_DYNAMIC)
        continue;
      lam_account *account = account_of(continuous, index);
      if (!paying) {
        account->energy += (vec_dot(body->velocity, body->velocity) / body->inverse_mass +
                            body->mass.inertia * body->spin * body->spin) /
                           2;
      } else if (account->work > 0) {
        double kept = account->work < account->energy ? sqrt(1 - account->work / account->energy) : 0;
        lam_set_velocity(continuous->bodies, index, vec_scale(kept, body->velocity), kept * body->spin);
      }
    }
}

bool lam_untangle(lam_continuous *continuous) {
  lam_contacts *contacts = continuous->contacts;
  untangler u = {continuous, LAM_NONE, LAM_NONE, LAM_NONE, true, false};
  LAM_EACH_IN(&contacts->reviewed, pair) {
    if (contacts->keys.items[pair].state == LAM_PAIR_STRAYED)
      enqueue(&u, pair);
  }
  if (u.first == LAM_NONE)
    return !u.starved;
  for (int i = 0; i < continuous->bodies->movers.count; i++) {
    int body = continuous->bodies->movers.items[i];
    continuous->holds.items[body].account = (lam_account){0};
    if (u.all_convex && lam_is_dynamic(continuous->bodies, body))
      LAM_EACH_PART(continuous->bodies, body, part) {
        u.all_convex &= lam_part_at(continuous->bodies, part)->shape->convex;
      }
  }
  while (u.first != LAM_NONE) {
    int index = u.first;
    u.first = continuous->next_queued.items[index];
    continuous->next_queued.items[index] = NOT_QUEUED;
    u.starved = u.starved || !lam_check_end(contacts, index, ride_together(continuous, &contacts->keys.items[index]));
    if (!u.starved && contacts->keys.items[index].state == LAM_PAIR_STRAYED && !is_left_to_rows(&u, index))
      resolve(&u, index);
  }
  if (u.starved)
    return false;
  pay_for_work(continuous);
  for (int i = 0; i < continuous->bodies->movers.count; i++)
    if (continuous->holds.items[continuous->bodies->movers.items[i]].last_ride == continuous->context->step_count)
      lam_note_rider(continuous->bodies, continuous->bodies->movers.items[i]);
  // What is left is caught between bodies that cannot give way. Its forces would grow without end, and shoot it off.
  LAM_EACH_IN(&contacts->reviewed, index) {
    if (contacts->keys.items[index].state != LAM_PAIR_STRAYED)
      continue;
    bool left = is_left_to_rows(&u, index);
    if (!left)
      lam_unload_pair(contacts, index);
    if (!(left && is_slight(continuous, index)) && lam_count_straying(contacts, index) > MOST_STRAYING)
      lam_uncheck_pair(contacts, index);
  }
  return true;
}
