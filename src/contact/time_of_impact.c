// Walking a pair's clear pose along its path, as far as the time of impact.
#include "contact/time_of_impact.h"

#include "body/motion.h"
#include "contact/manifold.h"
#include "contact/one_way.h"
#include "contact/pair_state.h"
#include "contact/rows.h"
#include "contact/tuning.h"

typedef struct way {
  lam_walk_end end;
  double time; // How much of the step was covered.
} way;

// Walks to the end of the parts' paths, in straight stages where those swing.
static way walk_paths(const lam_contacts *contacts, const lam_pair_key *key, lam_walker *walker, lam_pose end,
                      bool stop, bool straight) {
  const lam_path *a = lam_path_of(contacts->bodies, key->part[0]);
  const lam_path *b = lam_path_of(contacts->bodies, key->part[1]);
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

static bool renew_ahead(lam_contacts *contacts, int index, lam_prober *prober, lam_pose start, lam_pose end) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  if (key->state == LAM_PAIR_BURIED)
    lam_count_contacts(contacts, index, 0);
  if (pair->one_way && !key->count && lam_sibling_is_passing(contacts, key, prober) && !prober->starved) {
    lam_uncheck_pair(contacts, index);
    return true;
  }
  lam_pair_walker pair_walker;
  lam_resume_walker(contacts, index, prober, &pair_walker);
  lam_walker *walker = &pair_walker.walker;
  double travel = lam_pose_distance(start, end, pair->radius);
  lam_renewal renewal = {end, start, 1, travel > pair->fit.skin};
  if (key->state == LAM_PAIR_UNCHECKED || key->state == LAM_PAIR_BURIED) {
    double depth = pair->one_way ? LAM_ONE_WAY_DEPTH * pair->fit.skin : lam_clear_depth(walker->pairing);
    bool clear =
        lam_walker_jump(walker, start, depth) && !(pair->one_way && lam_meets_open_side(contacts, key, walker));
    if (prober->starved)
      return false;
    if (!clear) {
      lam_bury_pair(contacts, index);
      return true;
    }
    if (!lam_renew_contacts(contacts, index, walker, &(lam_renewal){start, start, 0, false}))
      return false;
    lam_track_pair(key, false);
    pair->wait = 0;
    pair->clear_before = start;
    pair->easing = key->count > 0;
    pair->limit = (float)lam_max(pair->limit, 2 * pair->lag);
    pair->least_gap = -INFINITY;
    if (travel <= pair->reach)
      return true;
  }
  // A pair that follows a curve slides on along it, where a straight path would run into it.
  way result = walk_paths(contacts, key, walker, end, !(key->count && key->link_flags & LAM_LINK_CURVED), false);
  if (prober->starved)
    return false;
  if (pair->one_way && !key->count && lam_meets_open_side(contacts, key, walker)) {
    lam_bury_pair(contacts, index);
    return true;
  }
  bool sure = result.end == LAM_WALK_ARRIVED && lam_pose_distance(walker->pose, end, pair->radius) < pair->fit.stride;
  renewal.time = (float)result.time;
  renewal.seen = sure ? end : walker->pose;
  if (!lam_renew_contacts(contacts, index, walker, &renewal))
    return false;
  lam_track_pair(key, false);
  return true;
}

// Notes where this step's walks start. All of a body's pairs must see it take the same way, so that is the real pose
// whenever it is known to be clear.
static void begin_renewal(const lam_contacts *contacts, lam_pair *pair, lam_pose start) {
  if (pair->renewed == contacts->context->step_count)
    return;
  double room = pair->clearance > 0 ? pair->clearance - lam_pose_distance(pair->clear, start, pair->radius) : 0;
  if (room > 0) {
    pair->lag += (float)(pair->clearance - room);
    pair->clear = start;
    pair->clearance = (float)room;
  }
  pair->clear_before = pair->clear;
  pair->renewed = contacts->context->step_count;
}

bool lam_find_impact(lam_contacts *contacts, int index, lam_prober *prober) {
  lam_pair_key *key = &contacts->keys.items[index];
  lam_pair *pair = &contacts->pairs.items[index];
  const lam_path *a = lam_path_of(contacts->bodies, key->part[0]);
  const lam_path *b = lam_path_of(contacts->bodies, key->part[1]);
  lam_pose start = lam_relative_pose(&a->from, &b->from);
  lam_pose end = lam_relative_pose(&a->to, &b->to);
  if (key->stale || key->state != LAM_PAIR_TRACKED)
    lam_ready_pair(contacts, index, start);
  pair->least_gap = -INFINITY;
  key->blocked = false;
  double moved = lam_pose_distance(pair->seen, end, pair->radius);
  bool renews = moved >= pair->reach || lam_swing(a, b) > LAM_STRAIGHT_SWING;
  lam_forerunners before;
  before.count = 0;
  if (renews) {
    if (!key->count && key->state != LAM_PAIR_STRAYED && lam_boxes_have_parted(contacts, key)) {
      lam_part_pair(key);
      return true;
    }
    begin_renewal(contacts, pair, start);
    lam_note_forerunners(contacts, index, &before);
    if (!renew_ahead(contacts, index, prober, start, end))
      return false;
    moved = lam_pose_distance(pair->seen, end, pair->radius);
  }
  key->lost = moved > pair->fit.stride && lam_pose_distance(pair->seen, start, pair->radius) > pair->fit.stride;
  double margin = pair->limit - pair->lag - moved;
  // Another way to the same end is only known to be clear if it stays in the room round that end.
  if (renews && pair->clearance > pair->fit.stride &&
      lam_pose_distance(pair->seen, start, pair->radius) > pair->clearance)
    margin = lam_min(margin, pair->fit.stride - moved);
  double slack = pair->reach - moved;
  if (key->count) {
    lam_write_rows(contacts, index, start, end, &before);
    double reuse = ROW_REUSE * pair->fit.skin;
    bool calm = !renews && !(key->link_flags & (LAM_LINK_EASED | LAM_LINK_CURVED)) &&
                lam_pose_distance(start, end, pair->radius) < reuse;
    slack = calm ? lam_min(slack, reuse) : 0;
  }
  bool settled = slack > 0 && key->state == LAM_PAIR_TRACKED;
  slack = settled ? slack : -0.01 * pair->fit.skin;
  lam_hold_pair(contacts, key, slack, key->state == LAM_PAIR_STRAYED ? -1 : (float)(margin - slack));
  return true;
}

// Convex shapes cannot tangle, so two in a large pile may end a step as deep as their gradient is good.
static double limit_of(const lam_contacts *contacts, const lam_pair_key *key, const lam_pair *pair) {
  for (int side = 0; side < 2 && pair->fit.convex && !pair->statics; side++)
    if (lam_is_awake(contacts->bodies, key->body[side]) && contacts->bodies->motions.items[key->body[side]].piled)
      return PILED_LIMIT * pair->limit;
  return pair->limit;
}

// Whether the overlap at `end` is known to be within the pair's limit, from what was found at its clear pose.
static bool is_shallow(const lam_contacts *contacts, int index, lam_pose end) {
  const lam_pair_key *key = &contacts->keys.items[index];
  const lam_pair *pair = &contacts->pairs.items[index];
  double limit = limit_of(contacts, key, pair);
  if (lam_pose_distance(pair->clear, end, pair->radius) > limit + pair->clearance)
    return false;
  for (int i = key->first; i < key->first + key->count; i++) {
    const lam_patch *patch = &contacts->store.contacts[i].patch;
    if (!(patch->flags & LAM_PATCH_OLD) &&
        lam_patch_gap(patch, vec_sub(end.position, pair->clear.position), end.angle - pair->clear.angle) < -limit)
      return false;
  }
  return true;
}

// Whether the real way of a one-way pair with no contacts first meets an open side.
static bool came_to_pass(const lam_contacts *contacts, int index, lam_prober *prober, lam_pose end) {
  const lam_pair_key *key = &contacts->keys.items[index];
  const lam_pair *pair = &contacts->pairs.items[index];
  if (lam_sibling_is_passing(contacts, key, prober))
    return !prober->starved;
  lam_pair_walker pair_walker;
  lam_resume_walker(contacts, index, prober, &pair_walker);
  lam_start_walker(&pair_walker.walker, &pair_walker.pairing, prober, &pair->clear_before, pair->lever);
  walk_paths(contacts, key, &pair_walker.walker, end, true, false);
  return !prober->starved && lam_meets_open_side(contacts, key, &pair_walker.walker);
}

bool lam_retrace_path(lam_contacts *contacts, int index, lam_prober *prober, bool together) {
  lam_pair_key *key = &contacts->keys.items[index];
  if (key->state != LAM_PAIR_AFAR && key->state != LAM_PAIR_TRACKED && key->state != LAM_PAIR_STRAYED)
    return true;
  lam_pair *pair = &contacts->pairs.items[index];
  const lam_path *a = lam_path_of(contacts->bodies, key->part[0]);
  const lam_path *b = lam_path_of(contacts->bodies, key->part[1]);
  lam_pose end = lam_relative_pose(&a->to, &b->to);
  lam_pose start = lam_relative_pose(&a->from, &b->from);
  lam_ready_pair(contacts, index, start);
  begin_renewal(contacts, pair, start);
  lam_expire_pair(key);
  // What the look-ahead found counts if the bodies took its way, or never left the room round its pose.
  double room = lam_swing(a, b) > LAM_STRAIGHT_SWING ? 0 : pair->clearance + pair->fit.stride;
  bool afresh = (pair->reach < 0 || lam_pose_distance(pair->seen, end, pair->radius) > pair->fit.stride) &&
                lam_max(lam_pose_distance(pair->clear, pair->clear_before, pair->radius),
                        lam_pose_distance(pair->clear, end, pair->radius)) >= room;
  bool strayed = afresh || key->state == LAM_PAIR_STRAYED || !is_shallow(contacts, index, end);
  if (strayed && pair->one_way && !key->count && came_to_pass(contacts, index, prober, end)) {
    lam_uncheck_pair(contacts, index);
    return true;
  }
  if (strayed) {
    lam_pair_walker pair_walker;
    lam_resume_walker(contacts, index, prober, &pair_walker);
    lam_walker *walker = &pair_walker.walker;
    if (afresh)
      lam_start_walker(walker, walker->pairing, prober, &pair->clear_before, pair->lever);
    walk_paths(contacts, key, walker, end, false, together || !afresh);
    bool deflected =
        lam_pose_distance(walker->pose, end, pair->radius) > lam_max(pair->fit.stride, limit_of(contacts, key, pair));
    lam_pose seen = deflected ? walker->pose : end;
    if (prober->starved || !lam_renew_contacts(contacts, index, walker, &(lam_renewal){seen, end, -1, false}))
      return false;
    strayed = !together && (deflected || !is_shallow(contacts, index, end));
  }
  lam_track_pair(key, strayed);
  if (!strayed)
    pair->wait = 0;
  return true;
}
