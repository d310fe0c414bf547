#include "world/sleep.h"

// A body is still while no point of it moves more than this many skins a second, and may sleep after this many seconds.
#define STILL_SPEED 4.0
#define REST_TIME 0.5F
// Islands are found afresh, and only once in this many steps.
enum { ISLAND_PERIOD = 8 };

void lam_activate_pair(lam_world *world, int pair) {
  if (lam_bits_has(&world->active, pair))
    return;
  lam_bits_add(&world->active, pair);
  world->keys.items[pair].until = -INFINITY;
  if (world->stepping)
    world->active_pairs.items[world->active_pairs.count++] = pair;
}

void lam_wake(lam_world *world, int first) {
  world->bodies.items[first].rest = 0;
  if (!lam_can_move(&world->bodies.items[first]) || lam_is_awake(world, first))
    return;
  int body = first;
  do {
    lam_bits_add(&world->awake, body);
    world->bodies.items[body].rest = 0;
    world->rescheduling = true;
    if (world->stepping)
      world->movers.items[world->movers.count++] = body;
    LAM_EACH_PART(world, body, part) {
      LAM_EACH_PAIR_END(world, part, end) { lam_activate_pair(world, end / 2); }
    }
    body = world->bodies.items[body].next_asleep;
  } while (body != first);
}

static void put_to_sleep(lam_world *world, int index) {
  lam_body_state *body = &world->bodies.items[index];
  body->velocity = vec(0, 0);
  body->spin = 0;
  world->motions.items[index] = (lam_motion){0};
  lam_bits_remove(&world->awake, index);
  LAM_EACH_PART(world, index, part) {
    lam_path *path = &world->paths.items[part];
    *path = (lam_path){.from = path->to, .to = path->to, .radius = path->radius, .links = path->links};
    LAM_EACH_PAIR_END(world, part, end) {
      if (!lam_is_awake(world, world->keys.items[end / 2].body[!(end % 2)]))
        lam_bits_remove(&world->active, end / 2);
    }
  }
}

// While islands are being found, a mover's `slot` leads toward its island's root, and the root's `rows` says whether
// the island is restless.
static int root_of(lam_motion *motions, int body) {
  while (motions[body].slot != body)
    body = motions[body].slot = motions[motions[body].slot].slot;
  return body;
}

static void join_islands(lam_world *world, int a, int b) {
  lam_motion *motions = world->motions.items;
  if (!lam_is_dynamic(world, a) || !lam_is_dynamic(world, b)) {
    int mover = lam_is_dynamic(world, a) ? a : b;
    int other = a + b - mover;
    motions[root_of(motions, mover)].rows |= lam_is_awake(world, other) && motions[other].rows;
    return;
  }
  a = root_of(motions, a);
  b = root_of(motions, b);
  int root = a < b ? a : b;
  motions[root].rows = motions[a].rows || motions[b].rows;
  motions[a + b - root].slot = root;
}

static void find_islands(lam_world *world) {
  lam_motion *motions = world->motions.items;
  for (int i = 0; i < world->movers.count; i++) {
    int index = world->movers.items[i];
    lam_body_state *body = &world->bodies.items[index];
    motions[index].slot = body->next_asleep = index;
    motions[index].rows = body->rest < REST_TIME;
  }
  for (int i = 0; i < world->links.count; i++)
    if (world->links.items[i].b != LAM_NONE)
      join_islands(world, world->links.items[i].a, world->links.items[i].b);
}

// Returns whether it has rested long enough.
static bool time_rest(const lam_world *world, int index, float elapsed) {
  lam_body_state *body = &world->bodies.items[index];
  // A kinematic body has the speed it was given, however small.
  double most = body->type == LAM_DYNAMIC ? STILL_SPEED * body->skin : 0;
  bool still = vec_length(body->velocity) + fabs(body->spin) * body->reach <= most && (body->reach > 0 || !body->spin);
  still &= !body->trapped && !body->sleepless;
  LAM_EACH_PART(world, index, part) {
    // Being eased out of an overlap is no rest, though it gives no velocity.
    const lam_path *path = &world->paths.items[part];
    still &= vec_length(vec_sub(path->to.transform.position, path->from.transform.position)) <= 2 * most * world->dt;
  }
  body->rest = still ? body->rest + elapsed : 0;
  return body->rest >= REST_TIME;
}

void lam_settle(lam_world *world) {
  if (!world->sleep)
    return;
  bool any = false;
  for (int i = 0; i < world->movers.count; i++)
    any |= time_rest(world, world->movers.items[i], (float)world->dt);
  if (!any || world->step_count % ISLAND_PERIOD)
    return;
  world->rescheduling = true;
  find_islands(world);
  for (int i = 0; i < world->movers.count; i++) {
    int body = world->movers.items[i];
    int root = root_of(world->motions.items, body);
    if (body != root && !world->motions.items[root].rows) {
      world->bodies.items[body].next_asleep = world->bodies.items[root].next_asleep;
      world->bodies.items[root].next_asleep = body;
    }
  }
  for (int i = 0; i < world->movers.count; i++) {
    int root = world->movers.items[i];
    if (!lam_is_awake(world, root) || world->motions.items[root].slot != root || world->motions.items[root].rows)
      continue;
    for (int body = root; lam_is_awake(world, body); body = world->bodies.items[body].next_asleep)
      put_to_sleep(world, body);
  }
}
