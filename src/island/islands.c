// Putting islands to sleep, and waking them.
#include "island/islands.h"

#include "island/tuning.h"

void lam_start_islands(lam_islands *islands, lam_bodies *bodies) {
  *islands = (lam_islands){.context = bodies->context, .bodies = bodies};
}

void lam_allow_sleep(lam_islands *islands, bool sleep) { islands->sleep = sleep; }

void lam_release_islands(lam_heap *heap, lam_islands *islands) { lam_release(heap, islands->sleepers.items); }

void lam_copy_islands(lam_copy *copy, lam_islands *to, const lam_islands *from) {
  LAM_COPY_ARRAY(sleepers);
  LAM_COPY_VALUE(sleep);
}

bool lam_reserve_sleepers(lam_islands *islands, int limit) {
  return lam_reserve(islands->context->heap, islands->sleepers, limit);
}

void lam_isolate_body(lam_islands *islands, int body) {
  islands->sleepers.count += body == islands->sleepers.count;
  islands->sleepers.items[body] = (lam_sleeper){.next = body};
}

void lam_keep_awake(lam_islands *islands, int body) { islands->sleepers.items[body].rest = 0; }

bool lam_wake_island(lam_islands *islands, int first) {
  lam_keep_awake(islands, first);
  if (!lam_is_asleep(islands->bodies, first))
    return false;
  int body = first;
  do {
    lam_set_awake(islands->bodies, body, true);
    lam_keep_awake(islands, body);
    body = islands->sleepers.items[body].next;
  } while (body != first);
  return true;
}

bool lam_lull_body(lam_islands *islands, int body, int before) {
  if (body == LAM_NONE || !lam_is_dynamic(islands->bodies, body) || !lam_is_awake(islands->bodies, body))
    return false;
  lam_sleeper *sleepers = islands->sleepers.items;
  sleepers[body].next = body == before ? body : sleepers[before].next;
  sleepers[before].next = body;
  lam_set_awake(islands->bodies, body, false);
  return true;
}

// The solver has found the islands. A body that it did not see is one by itself.
static int first_of_island(const lam_islands *islands, int body) {
  const lam_motion *motion = &islands->bodies->motions.items[body];
  return motion->rows ? motion->island : body;
}

// Sleep stands in for what would stop a slow body anyway. With no weight and no damping, only a fixed thing can.
static bool is_adrift(const lam_islands *islands, const lam_body_state *body) {
  double speed = body->linear_damping > 0 ? 0 : vec_length(body->velocity);
  double spin = body->angular_damping > 0 ? 0 : fabs(body->spin);
  return body->gravity_scale * vec_rough_length(islands->context->gravity) == 0 &&
         speed + spin * body->reach > DRIFT_SPEED * body->skin;
}

// An island is restless if any of its bodies is, or a kinematic body that it is linked to; or if it is adrift.
static void find_restless(lam_islands *islands, const lam_link *links, int count) {
  const lam_bodies *bodies = islands->bodies;
  lam_sleeper *sleepers = islands->sleepers.items;
  for (int i = 0; i < bodies->movers.count; i++) {
    int body = bodies->movers.items[i];
    sleepers[body] = (lam_sleeper){.rest = sleepers[body].rest, .next = body};
  }
  for (int i = 0; i < bodies->movers.count; i++)
    sleepers[first_of_island(islands, bodies->movers.items[i])].restless |=
        sleepers[bodies->movers.items[i]].rest < REST_TIME;
  for (const lam_link *link = links; link < links + count; link++)
    for (int side = 0; side < 2; side++) {
      int body = side ? link->a : link->b, other = side ? link->b : link->a;
      if (body == LAM_NONE || (other != LAM_NONE && lam_is_dynamic(bodies, other)))
        continue;
      lam_sleeper *first = &sleepers[first_of_island(islands, body)];
      first->held = true;
      first->restless |= other != LAM_NONE && lam_is_awake(bodies, other) && sleepers[other].restless;
    }
  for (int i = 0; i < bodies->movers.count; i++) {
    lam_sleeper *first = &sleepers[first_of_island(islands, bodies->movers.items[i])];
    first->restless |= !first->held && is_adrift(islands, lam_body_at(bodies, bodies->movers.items[i]));
  }
}

// Returns whether it has rested long enough.
static bool time_rest(const lam_islands *islands, int index, float elapsed) {
  const lam_body_state *body = lam_body_at(islands->bodies, index);
  lam_sleeper *sleeper = &islands->sleepers.items[index];
  // A kinematic body has the speed it was given, however small.
  double most = body->type == LAM_DYNAMIC ? STILL_SPEED * body->skin : 0;
  bool still = vec_length(body->velocity) + fabs(body->spin) * body->reach <= most && (body->reach > 0 || !body->spin);
  still &= body->burial != LAM_TRAPPED && !body->sleepless;
  for (int part = body->first_part; still && part != LAM_NONE; part = lam_part_at(islands->bodies, part)->next) {
    // Being eased out of an overlap is no rest, though it gives no velocity.
    const lam_path *path = lam_path_of(islands->bodies, part);
    still &= vec_length(vec_sub(path->to.transform.position, path->from.transform.position)) <=
             2 * most * islands->context->dt;
  }
  sleeper->rest = still ? sleeper->rest + elapsed : 0;
  return sleeper->rest >= REST_TIME;
}

bool lam_settle(lam_islands *islands, const lam_link *links, int count) {
  const lam_indices *movers = &islands->bodies->movers;
  lam_sleeper *sleepers = islands->sleepers.items;
  bool rested = false;
  for (int i = 0; islands->sleep && i < movers->count; i++)
    rested |= time_rest(islands, movers->items[i], (float)islands->context->dt);
  if (!rested || islands->context->step_count % ISLAND_PERIOD)
    return false;
  find_restless(islands, links, count);
  bool any = false;
  for (int i = 0; i < movers->count; i++) {
    int body = movers->items[i];
    int first = first_of_island(islands, body);
    lam_sleeper *root = &sleepers[first];
    if (root->restless)
      continue;
    sleepers[body].next = root->next;
    root->next = body == first ? root->next : body;
    lam_set_awake(islands->bodies, body, false);
    any = true;
  }
  return any;
}
