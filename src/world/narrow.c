#include "world/narrow.h"

#include "world/contacts.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/rows.h"
#include "world/untangle.h"

enum { GRAIN = 64 };

// A pair is calm under this many skins a second.
#define CALM_SPEED 20.0

typedef bool pair_work(lam_world *world, int pair, lam_prober *prober);

typedef struct way {
  lam_walk_end end;
  double time; // How much of the step was covered.
} way;

// Walks to the end of the parts' paths, in straight stages where those swing.
static way walk_paths(const lam_world *world, const lam_pair_key *key, lam_walker *walker, lam_pose end, bool stop, bool straight) {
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
        lam_pose_distance(walker->pose, goal, radius) > walker->pairing->stride) result = LAM_WALK_MET;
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

static void bury(lam_world *world, int index) {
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
  lam_seam_query seams = {world, key};
  lam_pairing pairing = lam_pairing_of(&seams);
  if (key->flags & LAM_PAIR_BURIED)
    key->count = 0;
  lam_walker walker = lam_resume_walker(world, index, &pairing, prober);
  double travel = lam_pose_distance(start, end, pair->radius);
  lam_renewal renewal = {end, start, 1, travel > pair->skin, travel < CALM_SPEED * pair->skin * world->dt};
  if (key->flags & (LAM_PAIR_UNCHECKED | LAM_PAIR_BURIED)) {
    bool clear = lam_walker_jump(&walker, start, lam_clear_depth(&pairing)) && has_room(&walker);
    if (prober->starved)
      return false;
    if (!clear || bars_escape(world, key, &walker)) {
      bury(world, index);
      return true;
    }
    if (!lam_renew_contacts(world, index, &walker, &(lam_renewal){start, start, 0, false, renewal.calm}))
      return false;
    key->flags = pair->wait = 0;
    pair->clear_before = start;
 pair->easing = key->count > 0;
 pair->limit = lam_max(pair->limit, 2 * pair->lag);
    pair->least_gap = -INFINITY;
    if (travel <= pair->reach)
      return true;
  }
  way result = walk_paths(world, key, &walker, end, true, false);
  if (prober->starved)
    return false;
  if (bars_escape(world, key, &walker)) {
    bury(world, index);
    return true;
  }
  bool sure = result.end == LAM_WALK_ARRIVED && lam_pose_distance(walker.pose, end, pair->radius) < pair->stride; renewal.time = (float)result.time;
  renewal.seen = sure ? end : walker.pose;
  if (!lam_renew_contacts(world, index, &walker, &renewal))
    return false;
  key->flags = 0;
  return true;
}

static bool look_ahead(lam_world *world, int index, lam_prober *prober) {
  lam_pair_key *key = &world->keys.items[index];
  lam_pair *pair = &world->pairs.items[index];
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  lam_pose start = lam_relative_pose(&a->from, &b->from);
  lam_pose end = lam_relative_pose(&a->to, &b->to);
  // All of a body's pairs must see it take the same way, so a walk starts from the real pose whenever that is clear.
 double room = pair->clearance > 0 ? pair->clearance - lam_pose_distance(pair->clear, start, pair->radius) : 0;
 pair->clear_before = room > 0 ? start : pair->clear;
  pair->least_gap = -INFINITY;
  double moved = lam_pose_distance(pair->seen, end, pair->radius);
  if (moved >= pair->reach || lam_swing(a, b) > LAM_STRAIGHT_SWING) {
    if (!lam_bounds_meet(&world->proxies.items[key->part[0]].box, &world->proxies.items[key->part[1]].box) &&
        !(key->flags & LAM_PAIR_STRAYED)) {
      key->flags = LAM_PAIR_PARTED;
      return true;
    }
    if (room > 0) {pair->clear = start; pair->clearance = (float)room;}
 if (!renew_ahead(world, index, prober, start, end)) return false;
 moved = lam_pose_distance(pair->seen, end, pair->radius);
 }
 key->margin = (float)(pair->limit - pair->lag - moved);
 if (key->margin > pair->stride && lam_pose_distance(pair->seen, start, pair->radius) > pair->clearance) key->margin = pair->stride - (float)moved;
 if (key->count)
    lam_write_rows(world, index, start, end);
  return true;
}

// Whether the overlap at `end` is known to be within the pair's limit, from what was found at its clear pose.
static bool is_shallow(const lam_world *world, int index, lam_pose end) {
  const lam_pair_key *key = &world->keys.items[index];
  const lam_pair *pair = &world->pairs.items[index];
  if (lam_pose_distance(pair->clear, end, pair->radius) > pair->limit + pair->clearance)
    return false;
  for (int i = key->first; i < key->first + key->count; i++) {
    const lam_patch *patch = &world->store.contacts[i].patch;
    if (!(patch->flags & LAM_PATCH_OLD) &&
        lam_patch_gap(patch, vec_sub(end.position, pair->clear.position), end.angle - pair->clear.angle) < -pair->limit)
      return false;
  }
  return true;
}

static bool check_end(lam_world *world, int index, lam_prober *prober) {
  lam_pair_key *key = &world->keys.items[index];
  if (key->flags & (LAM_PAIR_BURIED | LAM_PAIR_UNCHECKED | LAM_PAIR_PARTED))
    return true;
  lam_pair *pair = &world->pairs.items[index];
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  lam_pose end = lam_relative_pose(&a->to, &b->to);
  bool together = lam_ride_together(world, key);
  // What the look-ahead found counts if the bodies took its way, or never left the room round its pose.
  double room = lam_swing(a, b) > LAM_STRAIGHT_SWING ? 0 : pair->clearance + pair->stride;
  bool afresh = (pair->reach < 0 || lam_pose_distance(pair->seen, end, pair->radius) > pair->stride) &&
     lam_max(lam_pose_distance(pair->clear, pair->clear_before, pair->radius), lam_pose_distance(pair->clear, end, pair->radius)) >= room;
  bool strayed = afresh || key->flags & LAM_PAIR_STRAYED || !is_shallow(world, index, end);
  if (strayed) {
    lam_seam_query seams = {world, key};
    lam_pairing pairing = lam_pairing_of(&seams);
    lam_walker walker = lam_resume_walker(world, index, &pairing, prober);
    if (afresh)
      walker = lam_walker_at(&pairing, prober, pair->clear_before, walker.lever);
    walk_paths(world, key, &walker, end, false, together || !afresh);
    bool deflected = lam_pose_distance(walker.pose, end, pair->radius) > pair->stride;
 lam_pose seen = deflected ? walker.pose : end;
    if (prober->starved || !lam_renew_contacts(world, index, &walker, &(lam_renewal){seen, end, -1, false, false}))
      return false;
    strayed = !together && (deflected || !is_shallow(world, index, end));
  }
    key->flags = (key->flags & ~LAM_PAIR_STRAYED) | (strayed ? LAM_PAIR_STRAYED : 0);
  pair->wait *= strayed;
  return true;
}

static bool follow_up(lam_world *world, int index, lam_prober *prober) {
  const lam_pair_key *key = &world->keys.items[index];
  float surprise = world->paths.items[key->part[0]].surprise + world->paths.items[key->part[1]].surprise;
  return (surprise <= key->margin && !(key->flags & LAM_PAIR_STRAYED)) || check_end(world, index, prober);
}

typedef struct sweep {
  lam_world *world;
  const int *pairs;
  atomic_bool starved;
} sweep;

static inline void sweep_pairs(sweep *job, int begin, int end, int worker, pair_work *work) {
  lam_prober *prober = &job->world->probers[worker];
  for (int i = begin; i < end; i++)
    if (!work(job->world, job->pairs[i], prober)) {
      prober->starved = false;
      job->world->keys.items[job->pairs[i]].flags |= LAM_PAIR_STARVED;
      atomic_store_explicit(&job->starved, true, memory_order_relaxed);
    }
}

static void sweep_ahead(void *job, int begin, int end, int worker) { sweep_pairs(job, begin, end, worker, look_ahead); }
static void sweep_after(void *job, int begin, int end, int worker) { sweep_pairs(job, begin, end, worker, follow_up); }

// Does a pair again, alone, with more memory each time that it runs short.
static bool feed(lam_world *world, int pair, pair_work *work) {
  while (!work(world, pair, world->probers)) {
    bool prober_starved = world->probers->starved;
    world->probers->starved = false;
    for (int i = world->threads - 1; i >= 0 && prober_starved; i--)
      if (world->probers[i].capacity <= world->probers->capacity && !lam_prober_grow(&world->heap, &world->probers[i]))
        return false;
    if (!prober_starved && !lam_reserve_contacts(world, 4 * LAM_MAX_PATCHES))
      return false;
  }
  return true;
}

static bool run_sweep(lam_world *world, int first, lam_job *job, pair_work *work) {
  int count = world->active_pairs.count - first;
  if (!count) return true;
 sweep context = {world, world->active_pairs.items + first, false};
  if (!lam_reserve_contacts(world, count / 8 + 16))
    return false;
  lam_pool_run(world->pool, count, GRAIN, job, &context);
  bool fed = true;
  for (int i = 0; context.starved && i < count; i++) {
    lam_pair_key *key = &world->keys.items[context.pairs[i]];
    if (key->flags & LAM_PAIR_STARVED) {
      key->flags &= ~LAM_PAIR_STARVED;
      fed = fed && feed(world, context.pairs[i], work);
    }
  }
  return fed;
}

bool lam_look_ahead(lam_world *world, int first) { return run_sweep(world, first, sweep_ahead, look_ahead); }
bool lam_follow_up(lam_world *world) { return run_sweep(world, 0, sweep_after, follow_up); }
bool lam_check_end(lam_world *world, int pair) { return feed(world, pair, check_end); }
