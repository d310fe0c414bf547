// A body that strayed is put back at its pair's clear pose, and its other pairs are checked again. Put-backs can undo
// each other without end, so each body has only a few. After those it rides with the body that it strayed into, in the
// relative pose that the step began with. That pose was sound, and groups of riders only grow, so the work ends. The
// idea is that of the rigid impact zones in Provot's cloth.
#include "world/untangle.h"

#include "world/contacts.h"
#include "world/motion.h"
#include "world/narrow.h"
#include "world/pairs.h"

enum {
  MOST_MOVES = 8,
  // Among many bodies, a step is a crush if more pairs stray than this, or they take more checks.
  MOST_STRAYS = 24,
  MOST_CHECKS = 1000,
  // A body with more rows than this is packed in.
  MOST_LOOSE = 2,
  // A pair that cannot be put back for this many steps is crushed, and its clear pose is given up.
  MOST_STRAYING = 30
};

typedef struct untangler {
  lam_world *world;
  int first, last; // The queue of pairs to check.
  int ground;      // The leader of all that ride with a body that stays still.
  double work;     // Done against gravity.
  bool starved;
  bool crush;
} untangler;

static void enqueue(untangler *u, int pair) {
  lam_pair_key *key = &u->world->keys.items[pair];
  if (key->flags & LAM_PAIR_QUEUED)
    return;
  key->flags |= LAM_PAIR_QUEUED;
  u->world->pairs.items[pair].next_queued = LAM_NONE;
  *(u->first == LAM_NONE ? &u->first : &u->world->pairs.items[u->last].next_queued) = pair;
  u->last = pair;
}

static bool is_fixed(const lam_world *world, int body) {
  return !lam_is_dynamic(world, body) || !lam_is_awake(world, body);
}

static lam_hold *hold_of(untangler *u, int body) {
  lam_world *world = u->world;
  lam_hold *hold = &world->holds.items[body];
  if (hold->step == world->step_count)
    return hold;
  *hold =
      (lam_hold){world->step_count, 0, is_fixed(world, body), body, LAM_NONE, 1, hold->last_ride, hold->heaped_until};
  if (!lam_is_awake(world, body))
    hold->leader = u->ground = u->ground == LAM_NONE ? body : u->ground;
  return hold;
}

static void move_body(untangler *u, int body, lam_vec2 centre, double angle) {
  lam_world *world = u->world;
  const lam_body_state *state = &world->bodies.items[body];
  u->work -= state->gravity_scale * vec_dot(world->gravity, vec_sub(centre, state->centre)) / state->inverse_mass;
  lam_move_end(world, body, centre, angle);
  lam_list_moved(world, &body, 1);
  u->starved |= world->moved.count && !lam_find_pairs(world);
  LAM_EACH_PART(world, body, part) {
    LAM_EACH_PAIR_END(world, part, end) { enqueue(u, end / 2); }
  }
}

// One body takes the pair to its clear pose. If the other may give way, both then shift to keep their common centre.
static void put_back(untangler *u, int index, int side, bool shared) {
  lam_world *world = u->world;
  lam_pair_key key = world->keys.items[index];
  lam_pose clear = world->pairs.items[index].clear;
  const lam_frame *a = &world->paths.items[key.part[0]].to;
  const lam_frame *b = &world->paths.items[key.part[1]].to;
  const lam_body_state *body = &world->bodies.items[key.body[side]];
  const lam_body_state *other = &world->bodies.items[key.body[!side]];
  // Moving b is the reverse of moving a. Either turns about a's centroid.
  lam_vec2 target = transform_apply(b->transform, clear.position);
  lam_vec2 from = side ? target : a->transform.position;
  lam_vec2 to = side ? a->transform.position : target;
  double turn = body->inverse_inertia > 0 ? (side ? -1 : 1) * (clear.angle - (a->angle - b->angle)) : 0;
  lam_vec2 centre = vec_add(to, vec_rotate(lam_direction(turn), vec_sub(body->centre, from)));
  double share = shared ? other->inverse_mass / (other->inverse_mass + body->inverse_mass) : 0;
  lam_vec2 shift = vec_scale(share, vec_sub(body->centre, centre));
  move_body(u, key.body[side], vec_add(centre, shift), body->angle + turn);
  if (shared)
    move_body(u, key.body[!side], vec_add(other->centre, shift), other->angle);
}

// Riding leaves the velocities as they were, so that a bounce is only late. A body that has to ride step after step
// would hang in the air, so it loses half of its speed against the leader each time.
static void slow_rider(lam_body_state *rider, lam_body_state *leader, bool fixed) {
  lam_vec2 arm = vec_sub(rider->centre, leader->centre);
  lam_vec2 slip = vec_sub(rider->velocity, vec_step(leader->velocity, leader->spin, vec_left(arm)));
  double give = fixed ? 0 : leader->inverse_mass;
  double twist = fixed ? 0 : leader->inverse_inertia;
  lam_vec2 impulse = vec_scale(0.5 / (rider->inverse_mass + give + twist * vec_dot(arm, arm)), slip);
  rider->velocity = vec_step(rider->velocity, -rider->inverse_mass, impulse);
  leader->velocity = vec_step(leader->velocity, give, impulse);
  leader->spin += twist * vec_cross(arm, impulse);
  if (rider->inverse_inertia > 0) {
    double torque = 0.5 * (rider->spin - leader->spin) / (rider->inverse_inertia + twist);
    rider->spin -= rider->inverse_inertia * torque;
    leader->spin += twist * torque;
  }
}

static lam_pose start_of(const lam_world *world, int body) {
  const lam_body_state *state = &world->bodies.items[body];
  const lam_path *path = &world->paths.items[state->first_part];
  return (lam_pose){vec_sub(path->from.transform.position, path->arm), state->angle - path->turn};
}

// The group that `first` leads joins that of `leader`.
static void ride(untangler *u, int first, int leader) {
  lam_world *world = u->world;
  lam_hold *holds = world->holds.items;
  lam_body_state *lead = &world->bodies.items[leader];
  bool still = leader == u->ground;
  lam_pose origin = start_of(world, leader);
  // A group that turned with its leader would fling its furthest riders about.
  if (!is_fixed(world, leader) && lead->angle != origin.angle && holds[leader].size == 1)
    move_body(u, leader, lead->centre, origin.angle);
  double turn = still || !is_fixed(world, leader) ? 0 : lead->angle - origin.angle;
  for (int body = first, next; body != LAM_NONE; body = next) {
    lam_hold *hold = &holds[body];
    lam_body_state *rider = &world->bodies.items[body];
    next = hold->next;
    hold->leader = leader;
    hold->next = holds[leader].next;
    holds[leader].next = body;
    holds[leader].size++;
    lam_pose start = start_of(world, body);
    lam_vec2 arm = vec_rotate(lam_direction(turn), vec_sub(start.position, origin.position));
    move_body(u, body, still ? start.position : vec_add(lead->centre, arm),
              start.angle + (rider->lock_rotation ? 0 : turn));
    if (hold->last_ride + 1 == world->step_count)
      slow_rider(rider, lead, is_fixed(world, leader));
    hold->last_ride = world->step_count;
  }
}

static void give_up(lam_world *world, int index) {
  lam_pair_key *key = &world->keys.items[index];
  key->flags = LAM_PAIR_UNCHECKED | (key->flags & LAM_PAIR_QUEUED);
  key->count = 0;
  key->until = -INFINITY;
  world->pairs.items[index].reach = -1;
}

static bool may_be_put_back(const lam_world *world, int body) {
  const lam_hold *hold = &world->holds.items[body];
  return !is_fixed(world, body) && hold->moves < MOST_MOVES && hold->leader == body && hold->size == 1;
}

static bool is_slight(const lam_world *world, int index) {
  const lam_pair_key *key = &world->keys.items[index];
  const lam_pair *pair = &world->pairs.items[index];
  lam_pose end = lam_relative_pose(&world->paths.items[key->part[0]].to, &world->paths.items[key->part[1]].to);
  return lam_pose_distance(pair->clear, end, pair->radius) < 1.5 * pair->fit.stride;
}

// Putting a body back beside one that has spun far would carry it all the way round, so the spinner gives up the
// turning that it did after they met.
static void unwind(untangler *u, int index, int side) {
  lam_world *world = u->world;
  const lam_pair_key *key = &world->keys.items[index];
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  double turned = (a->to.angle - a->from.angle) - (b->to.angle - b->from.angle);
  double excess = a->to.angle - b->to.angle - world->pairs.items[index].clear.angle;
  const lam_path *own = side ? b : a;
  double turn = turned != 0 ? lam_clamp(excess / turned, 0, 1) * (own->to.angle - own->from.angle) : 0;
  const lam_body_state *body = &world->bodies.items[key->body[side]];
  if (fabs(turn) > LAM_STRAIGHT_SWING) {
    world->holds.items[key->body[side]].moves++;
    move_body(u, key->body[side], body->centre, body->angle - turn);
  }
}

static void resolve(untangler *u, int index) {
  lam_world *world = u->world;
  int bodies[2] = {world->keys.items[index].body[0], world->keys.items[index].body[1]};
  lam_hold *holds[2] = {hold_of(u, bodies[0]), hold_of(u, bodies[1])};
  bool free[2] = {may_be_put_back(world, bodies[0]), may_be_put_back(world, bodies[1])};
  int side = lam_lighter_side(world, &world->keys.items[index]);
  if (world->bodies.items[bodies[side]].escaping && !lam_is_dynamic(world, bodies[!side])) {
    give_up(world, index);
  } else if (free[0] || free[1]) {
    // A body that was put back against a wall must not be pushed into it again, so the push passes outward.
    unsigned ranks[2] = {(unsigned)holds[0]->rank - 1, (unsigned)holds[1]->rank - 1};
    side = free[0] != free[1] ? free[1] : ranks[0] != ranks[1] ? ranks[1] > ranks[0] : side;
    holds[side]->moves++;
    holds[side]->rank = holds[!side]->rank || !free[!side] ? holds[!side]->rank + 1 : 0;
    // The body's other pairs will check the straight way to its new place. This one must agree with them, or the body
    // could pass between two tiles, each of which saw it go by the other.
    if (!is_slight(world, index))
      world->pairs.items[index].reach = -1;
    if (free[!side])
      unwind(u, index, !side);
    put_back(u, index, side, !holds[side]->rank);
  } else {
    int leaders[2] = {holds[0]->leader, holds[1]->leader};
    bool fixed[2] = {is_fixed(world, leaders[0]), is_fixed(world, leaders[1])};
    int sizes[2] = {world->holds.items[leaders[0]].size, world->holds.items[leaders[1]].size};
    side = fixed[0] != fixed[1] ? fixed[0] : sizes[0] != sizes[1] ? sizes[1] < sizes[0] : side;
    if (leaders[0] == leaders[1])
      return;
    if (!fixed[side]) {
      ride(u, leaders[side], leaders[!side]);
      return;
    }
    // Caught between a kinematic body and the ground, it stays with the ground.
    side = leaders[0] == u->ground;
    if (leaders[!side] == u->ground && !is_fixed(world, bodies[side])) {
      holds[side]->next = LAM_NONE;
      ride(u, bodies[side], u->ground);
    }
  }
}

// In a crush there is no room to put bodies back in, and trying would spread the trouble through the pile. Then bodies
// are kept out of fixed ones, and get one try against each other. The rows of their clear poses do the rest.
static bool is_let_be(const untangler *u, int index) {
  const lam_world *world = u->world;
  const int *bodies = world->keys.items[index].body;
  if (!u->crush || is_slight(world, index))
    return u->crush;
  if (is_fixed(world, bodies[0]) || is_fixed(world, bodies[1]))
    return false;
  if (world->motions.items[bodies[0]].rows > MOST_LOOSE && world->motions.items[bodies[1]].rows > MOST_LOOSE)
    return true;
  return world->holds.items[bodies[0]].step == world->step_count ||
         world->holds.items[bodies[1]].step == world->step_count;
}

// The bodies that strayed pay for their lift out of their speed, or a box of bouncing things would gain energy.
static void pay_for_work(lam_world *world, double work) {
  double energy = 0;
  for (int paying = 0; paying < 2; paying++)
    for (int i = 0; i < world->movers.count; i++) {
      int index = world->movers.items[i];
      lam_body_state *body = &world->bodies.items[index];
      if (world->holds.items[index].step != world->step_count || body->type != LAM_DYNAMIC)
        continue;
      if (paying) {
        double kept = work < energy ? sqrt(1 - work / energy) : 0;
        body->velocity = vec_scale(kept, body->velocity);
        body->spin *= kept;
      } else {
        energy += (vec_dot(body->velocity, body->velocity) / body->inverse_mass +
                   body->mass.inertia * body->spin * body->spin) /
                  2;
      }
    }
}

bool lam_untangle(lam_world *world) {
  if (!world->noteworthy)
    return true;
  int strays = 0;
  for (int i = 0; i < world->active_pairs.count; i++)
    strays += (world->keys.items[world->active_pairs.items[i]].flags & LAM_PAIR_STRAYED) != 0;
  if (!strays)
    return true;
  bool many = world->movers.count > LAM_FEW_BODIES;
  untangler u = {world, LAM_NONE, LAM_NONE, LAM_NONE, 0, false, many && strays > MOST_STRAYS};
  for (int i = 0; i < world->active_pairs.count; i++) {
    int index = world->active_pairs.items[i];
    if (world->keys.items[index].flags & LAM_PAIR_STRAYED && !is_let_be(&u, index))
      enqueue(&u, index);
  }
  for (int checks = 0; u.first != LAM_NONE; checks++) {
    int index = u.first;
    u.first = world->pairs.items[index].next_queued;
    world->keys.items[index].flags &= ~LAM_PAIR_QUEUED;
    u.starved = u.starved || !lam_check_end(world, index);
    u.crush |= many && checks > MOST_CHECKS;
    if (!u.starved && world->keys.items[index].flags & LAM_PAIR_STRAYED && !is_let_be(&u, index))
      resolve(&u, index);
  }
  if (u.work > 0)
    pay_for_work(world, u.work);
  // What is left is caught between bodies that cannot give way.
  for (int i = 0; i < world->active_pairs.count; i++) {
    int index = world->active_pairs.items[i];
    if (world->keys.items[index].flags & LAM_PAIR_STRAYED && !(u.crush && is_slight(world, index)) &&
        ++world->pairs.items[index].wait > MOST_STRAYING)
      give_up(world, index);
  }
  return !u.starved;
}
