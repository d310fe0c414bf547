#include "world/pursuit.h"

#include "world/contacts.h"
#include "world/motion.h"
#include "world/one_way.h"
#include "world/pairs.h"
#include "world/rows.h"
#include "world/untangle.h"

// A pair is calm under this many skins a second.
#define CALM_SPEED 8.0
// The solver keeps the gaps of a calm pair's rows up to date, and they are written afresh after this many skins of
// travel.
#define ROW_REUSE 0.25

typedef struct way {
  lam_walk_end end;
  double time; // How much of the step was covered.
} way;

// Walks to the end of the parts' paths, in straight stages where those swing.
static way walk_paths(const lam_world *world, const lam_pair_key *key, lam_walker *walker, lam_pose end, bool stop,
                      bool straight) {
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  int stages = straight ? 1 : 1 + (int)lam_min(lam_swing(a, b) / LAM_STRAIGHT_SWING, 63);
  double radius = walker->pairing->shape[0]->radius;
  for (int stage = 1;; stage++) {
    lam_pose goal = end;
    if (stage < stages) {
      lam_frame frames[2] = {lam_frame_on_path(a, (double)stage / stages),
                             lam_frame_on_path(b, (double)stage / stages)};
      goal = lam_relative_pose(&frames[0], &frames[1]);
    }
    lam_pose from = walker->pose;
    lam_walk_end result = lam_walk(walker, goal, stop);
    if (result == LAM_WALK_ARRIVED && stage < stages &&
        lam_pose_distance(walker->pose, goal, radius) > walker->pairing->stride)
      result = LAM_WALK_MET;
    if (result == LAM_WALK_ARRIVED && stage == stages)
      return (way){result, 1};
    if (result != LAM_WALK_ARRIVED) {
      double done = lam_pose_distance(from, walker->pose, radius);
      double left = lam_pose_distance(walker->pose, goal, radius);
      return (way){result, (stage - (left > 0 ? left / (done + left) : 0)) / stages};
    }
  }
}

// Whether the correction can really open every patch: opposed ones that cannot be mean that the shapes are wedged.
static bool has_room(const lam_walker *walker) {
  double skin = walker->pairing->skin;
  lam_pose open = lam_walker_correct(walker, walker->pose, skin);
  for (int i = 0; i < walker->count; i++)
    if (lam_patch_gap(&walker->patches[i], vec_sub(open.position, walker->pose.position),
                      open.angle - walker->pose.angle) < -LAM_MOST_SINK * skin)
      return false;
  return true;
}

// A body on its way out of fixed bodies passes through any more of them that are in the way.
static bool bars_escape(const lam_world *world, const lam_pair_key *key, const lam_walker *walker) {
  if (!world->escaping)
    return false;
  int side = lam_lighter_side(world, key);
  const lam_body_state *body = &world->bodies.items[key->body[side]];
  if (!body->escaping || lam_is_dynamic(world, key->body[!side]))
    return false;
  lam_vec2 way_out =
      vec_unrotate(world->paths.items[key->part[1]].from.transform.rotation, vec_sub(body->exit, body->centre));
  for (int i = 0; i < walker->count; i++) {
    double gap = lam_patch_gap(&walker->patches[i], vec_scale(side ? -1 : 1, way_out), 0);
    if (gap < -lam_clear_depth(walker->pairing) - 0.2 * vec_length(way_out))
      return true;
  }
  return false;
}

void lam_bury_pair(lam_world *world, int index) {
  if (world->pairs.items[index].one_way) {
    lam_let_pass(world, index);
    return;
  }
  lam_pair_key *key = &world->keys.items[index];
  if (!(key->flags & LAM_PAIR_BURIED))
    world->pairs.items[index].wait = 0;
  key->count = 0;
  key->flags = LAM_PAIR_BURIED;
  world->pairs.items[index].reach = -1;
}

static bool renew_ahead(lam_world *world, int index, lam_prober *prober, lam_pose start, lam_pose end) {
  lam_pair_key *key = &world->keys.items[index];
  lam_pair *pair = &world->pairs.items[index];
  if (key->flags & LAM_PAIR_BURIED)
    key->count = 0;
  if (pair->one_way && !key->count && lam_sibling_is_passing(world, key, prober) && !prober->starved) {
    lam_let_pass(world, index);
    return true;
  }
  lam_pursuer pursuer;
  lam_resume_walker(world, index, prober, &pursuer);
  lam_walker *walker = &pursuer.walker;
  double travel = lam_pose_distance(start, end, pair->radius);
  lam_renewal renewal = {end, start, 1, travel > pair->fit.skin, travel < CALM_SPEED * pair->fit.skin * world->dt};
  if (key->flags & (LAM_PAIR_UNCHECKED | LAM_PAIR_BURIED)) {
    double depth = pair->one_way ? LAM_ONE_WAY_DEPTH * pair->fit.skin : lam_clear_depth(walker->pairing);
    bool clear = lam_walker_jump(walker, start, depth) && has_room(walker) &&
                 !(pair->one_way && lam_meets_open_side(world, key, walker));
    if (prober->starved)
      return false;
    if (!clear || bars_escape(world, key, walker)) {
      lam_bury_pair(world, index);
      return true;
    }
    if (!lam_renew_contacts(world, index, walker, &(lam_renewal){start, start, 0, false, renewal.calm}))
      return false;
    key->flags = 0;
    pair->wait = 0;
    pair->clear_before = start;
    pair->easing = key->count > 0;
    pair->limit = (float)lam_max(pair->limit, 2 * pair->lag);
    pair->least_gap = -INFINITY;
    if (travel <= pair->reach)
      return true;
  }
  way result = walk_paths(world, key, walker, end, true, false);
  if (prober->starved)
    return false;
  if (bars_escape(world, key, walker) || (pair->one_way && !key->count && lam_meets_open_side(world, key, walker))) {
    lam_bury_pair(world, index);
    return true;
  }
  bool sure = result.end == LAM_WALK_ARRIVED && lam_pose_distance(walker->pose, end, pair->radius) < pair->fit.stride;
  renewal.time = (float)result.time;
  renewal.seen = sure ? end : walker->pose;
  if (!lam_renew_contacts(world, index, walker, &renewal))
    return false;
  key->flags = 0;
  return true;
}

// Notes where this step's walks start. All of a body's pairs must see it take the same way, so that is the real pose
// whenever it is known to be clear.
static void begin_renewal(const lam_world *world, lam_pair *pair, lam_pose start) {
  if (pair->renewed == world->step_count)
    return;
  double room = pair->clearance > 0 ? pair->clearance - lam_pose_distance(pair->clear, start, pair->radius) : 0;
  if (room > 0) {
    pair->lag += (float)(pair->clearance - room);
    pair->clear = start;
    pair->clearance = (float)room;
  }
  pair->clear_before = pair->clear;
  pair->renewed = world->step_count;
}

// Convex shapes cannot tangle, so among many bodies two moving ones are allowed as deep as their gradient is good.
static double limit_of(const lam_world *world, const lam_pair *pair) {
  return pair->fit.convex && !pair->statics && world->movers.count > LAM_FEW_BODIES ? 3 * pair->limit : pair->limit;
}

bool lam_pursue_ahead(lam_world *world, int index, lam_prober *prober) {
  lam_pair_key *key = &world->keys.items[index];
  lam_pair *pair = &world->pairs.items[index];
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  lam_pose start = lam_relative_pose(&a->from, &b->from);
  lam_pose end = lam_relative_pose(&a->to, &b->to);
  if (key->flags & (LAM_PAIR_STALE | LAM_PAIR_AFAR))
    lam_ready_pair(world, index, start);
  pair->least_gap = -INFINITY;
  double moved = lam_pose_distance(pair->seen, end, pair->radius);
  bool renews = moved >= pair->reach || lam_swing(a, b) > LAM_STRAIGHT_SWING;
  if (renews) {
    if (!key->count && !(key->flags & LAM_PAIR_STRAYED) && lam_boxes_have_parted(world, key)) {
      key->flags = LAM_PAIR_PARTED;
      return true;
    }
    begin_renewal(world, pair, start);
    if (!renew_ahead(world, index, prober, start, end))
      return false;
    moved = lam_pose_distance(pair->seen, end, pair->radius);
  }
  double margin = limit_of(world, pair) - pair->lag - moved;
  // Another way to the same end is only known to be clear if it stays in the room round that end.
  if (renews && pair->clearance > pair->fit.stride &&
      lam_pose_distance(pair->seen, start, pair->radius) > pair->clearance)
    margin = lam_min(margin, pair->fit.stride - moved);
  double slack = pair->reach - moved;
  if (key->count) {
    lam_write_rows(world, index, start, end);
    double reuse = ROW_REUSE * pair->fit.skin;
    bool calm = !renews && !(key->flags & LAM_LINK_EASED) && lam_pose_distance(start, end, pair->radius) < reuse;
    slack = calm ? lam_min(slack, reuse) : 0;
  }
  bool settled = slack > 0 && !(key->flags & ~LAM_PAIR_LINK_FLAGS);
  slack = settled ? slack : -0.01 * pair->fit.skin;
  key->until = lam_pair_odometer(world, key) + slack;
  key->margin = key->flags & LAM_PAIR_STRAYED ? -1 : (float)(margin - slack);
  return true;
}

// Whether the overlap at `end` is known to be within the pair's limit, from what was found at its clear pose.
static bool is_shallow(const lam_world *world, int index, lam_pose end) {
  const lam_pair_key *key = &world->keys.items[index];
  const lam_pair *pair = &world->pairs.items[index];
  double limit = limit_of(world, pair);
  if (lam_pose_distance(pair->clear, end, pair->radius) > limit + pair->clearance)
    return false;
  for (int i = key->first; i < key->first + key->count; i++) {
    const lam_patch *patch = &world->store.contacts[i].patch;
    if (!(patch->flags & LAM_PATCH_OLD) &&
        lam_patch_gap(patch, vec_sub(end.position, pair->clear.position), end.angle - pair->clear.angle) < -limit)
      return false;
  }
  return true;
}

// Whether the real way of a one-way pair with no contacts first meets an open side.
static bool came_to_pass(const lam_world *world, int index, lam_prober *prober, lam_pose end) {
  const lam_pair_key *key = &world->keys.items[index];
  const lam_pair *pair = &world->pairs.items[index];
  if (lam_sibling_is_passing(world, key, prober))
    return !prober->starved;
  lam_pursuer pursuer;
  lam_resume_walker(world, index, prober, &pursuer);
  lam_start_walker(&pursuer.walker, &pursuer.pairing, prober, &pair->clear_before, pair->lever);
  walk_paths(world, key, &pursuer.walker, end, true, false);
  return !prober->starved && lam_meets_open_side(world, key, &pursuer.walker);
}

bool lam_pursue_end(lam_world *world, int index, lam_prober *prober) {
  lam_pair_key *key = &world->keys.items[index];
  if (key->flags & (LAM_PAIR_BURIED | LAM_PAIR_UNCHECKED | LAM_PAIR_PARTED))
    return true;
  lam_pair *pair = &world->pairs.items[index];
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  lam_pose end = lam_relative_pose(&a->to, &b->to);
  lam_pose start = lam_relative_pose(&a->from, &b->from);
  lam_ready_pair(world, index, start);
  begin_renewal(world, pair, start);
  key->until = -INFINITY;
  bool together = lam_ride_together(world, key);
  // What the look-ahead found counts if the bodies took its way, or never left the room round its pose.
  double room = lam_swing(a, b) > LAM_STRAIGHT_SWING ? 0 : pair->clearance + pair->fit.stride;
  bool afresh = (pair->reach < 0 || lam_pose_distance(pair->seen, end, pair->radius) > pair->fit.stride) &&
                lam_max(lam_pose_distance(pair->clear, pair->clear_before, pair->radius),
                        lam_pose_distance(pair->clear, end, pair->radius)) >= room;
  bool strayed = afresh || key->flags & LAM_PAIR_STRAYED || !is_shallow(world, index, end);
  if (strayed && pair->one_way && !key->count && came_to_pass(world, index, prober, end)) {
    lam_let_pass(world, index);
    return true;
  }
  if (strayed) {
    lam_pursuer pursuer;
    lam_resume_walker(world, index, prober, &pursuer);
    lam_walker *walker = &pursuer.walker;
    if (afresh)
      lam_start_walker(walker, walker->pairing, prober, &pair->clear_before, pair->lever);
    walk_paths(world, key, walker, end, false, together || !afresh);
    bool deflected =
        lam_pose_distance(walker->pose, end, pair->radius) > lam_max(pair->fit.stride, limit_of(world, pair));
    lam_pose seen = deflected ? walker->pose : end;
    if (prober->starved || !lam_renew_contacts(world, index, walker, &(lam_renewal){seen, end, -1, false, false}))
      return false;
    strayed = !together && (deflected || !is_shallow(world, index, end));
  }
  key->flags = (key->flags & ~LAM_PAIR_STRAYED) | (strayed ? LAM_PAIR_STRAYED : 0);
  if (!strayed)
    pair->wait = 0;
  return true;
}
