#include "world/buried.h"

#include "world/contacts.h"
#include "world/filter.h"
#include "world/motion.h"
#include "world/narrow.h"
#include "world/pairs.h"
#include "world/pursuit.h"
#include "world/rows.h"

enum {
  DIRECTIONS = 16,
  MOST_RINGS = 120,
  // Searches stop for the step once they have tried this many poses.
  STEP_BUDGET = 4000,
  // Steps between searches, on the way out and with none.
  SEARCH_PERIOD = 12,
  TRAPPED_PERIOD = 60,
  // A body buried in more moving ones than this is in a crowd.
  MOST_ALONE = 2,
  // It stays one of that heap until it has been clear for this many steps.
  HEAP_STEPS = 30
};

typedef struct search {
  lam_world *world;
  int budget;
  int body;                // For a way out of every fixed body; or else
  const lam_pair_key *key; // for side 0's way out of side 1.
  // Within one trial.
  int part;
  lam_vec2 point;
  double distance;
} search;

static bool parts_are_clear(lam_world *world, int part, lam_vec2 offset, int other) {
  lam_frame frames[2] = {world->paths.items[part].from, world->paths.items[other].from};
  const lam_shape *shapes[2] = {world->parts.items[part].shape, world->parts.items[other].shape};
  frames[0].transform.position = vec_add(frames[0].transform.position, offset);
  int a = shapes[1]->radius < shapes[0]->radius;
  lam_fit fit = lam_fit_shapes(shapes[a], shapes[!a]);
  lam_pairing pairing;
  lam_pair_shapes(shapes[a], shapes[!a], &fit, &pairing);
  lam_pose pose = lam_relative_pose(&frames[a], &frames[!a]);
  lam_walker walker;
  // The answer must not depend on how much room earlier steps left in the prober, or a restored world could differ.
  do {
    lam_start_walker(&walker, &pairing, world->probers, &pose, 1);
    bool clear = lam_walker_jump(&walker, pose, pairing.skin);
    if (!world->probers->starved)
      return clear;
    world->probers->starved = false;
  } while (lam_grow_probers(world));
  return false;
}

// Whether `other` cannot move, and is in the way of `part`.
static bool bars(const lam_world *world, int part, int other) {
  const lam_part_state *state = &world->parts.items[other];
  return !lam_is_dynamic(world, state->body) && !lam_is_one_way(state) &&
         lam_parts_collide(state, &world->parts.items[part]);
}

static bool bars_body(const search *s, int other) {
  LAM_EACH_PART(s->world, s->body, part) {
    if (bars(s->world, part, other))
      return true;
  }
  return false;
}

static bool visit_fixed(search *s, lam_bounds box, lam_tree_visitor *visit) {
  return lam_tree_query(s->world->trees[LAM_STATIC_TREE], box, visit, s) &&
         lam_tree_query(s->world->trees[LAM_MOVING_TREE], box, visit, s);
}

static bool is_clear_of(void *context, int other) {
  const search *s = context;
  return !bars(s->world, s->part, other) || parts_are_clear(s->world, s->part, s->point, other);
}

static bool is_clear(search *s, lam_vec2 offset) {
  s->budget--;
  if (s->key)
    return parts_are_clear(s->world, s->key->part[0], offset, s->key->part[1]);
  LAM_EACH_PART(s->world, s->body, part) {
    lam_transform frame = s->world->paths.items[part].from.transform;
    frame.position = vec_add(frame.position, offset);
    s->part = part;
    s->point = offset;
    if (!visit_fixed(s, lam_frame_bounds(s->world->parts.items[part].shape, frame), is_clear_of))
      return false;
  }
  return true;
}

static bool keeps_away(void *context, int other) {
  const search *s = context;
  const lam_shape *shape = s->world->parts.items[other].shape;
  lam_vec2 local = transform_undo(s->world->paths.items[other].from.transform, s->point);
  if (!bars_body(s, other))
    return true;
  if (shape->circle > 0)
    return vec_length(local) > shape->circle + s->distance;
  const lam_outline *outline = lam_true_outline(shape);
  return !lam_outline_contains(outline, local) &&
         vec_length(vec_sub(lam_outline_nearest(outline, local, NULL), local)) > s->distance;
}

// Whether no fixed body comes within `distance` of the body's centre, once that has moved by `offset`.
static bool is_in_the_open(search *s, lam_vec2 offset, double distance) {
  s->point = vec_add(s->world->bodies.items[s->body].centre, offset);
  s->distance = distance;
  lam_vec2 half = {distance, distance};
  return visit_fixed(s, (lam_bounds){vec_sub(s->point, half), vec_add(s->point, half)}, keeps_away);
}

// Tries rings of growing radius, and narrows down the first that has a clear pose. `first` is the direction that wins
// ties. With `enclosed`, the centre stays in the open all the way.
static bool find_way_out(search *s, double stride, lam_vec2 first, bool enclosed, lam_vec2 *best) {
  bool barred[DIRECTIONS] = {false};
  double shortest = INFINITY;
  double inner = 0;
  for (int ring = 0, open = DIRECTIONS; ring < MOST_RINGS && open && shortest == INFINITY; ring++) {
    double outer = inner + lam_max(stride, enclosed ? 0 : inner / 8);
    for (int k = 0; k < DIRECTIONS; k++) {
      lam_vec2 direction = vec_rotate(first, lam_direction(2 * LAM_PI * k / DIRECTIONS));
      if (barred[k])
        continue;
      if (enclosed && !is_in_the_open(s, vec_scale(outer, direction), stride / 2)) {
        barred[k] = true;
        open--;
      } else if (is_clear(s, vec_scale(outer, direction))) {
        double low = inner;
        double high = outer;
        for (int round = 0; round < 5; round++)
          *(is_clear(s, vec_scale((low + high) / 2, direction)) ? &high : &low) = (low + high) / 2;
        if (high < shortest) {
          shortest = high;
          *best = vec_scale(high, direction);
        }
      }
    }
    inner = outer;
  }
  return shortest < INFINITY;
}

// Gives a pair the one row that moves side 0 by `way`, in the world's axes.
static bool write_row(lam_world *world, int index, lam_vec2 way) {
  double distance = vec_length(way);
  if (distance == 0)
    return true;
  if (!lam_reserve_contacts(world, 1) || !lam_claim_contacts(world, index, 1))
    return false;
  lam_pair_key *key = &world->keys.items[index];
  double skin = world->pairs.items[index].fit.skin;
  double masses = world->bodies.items[key->body[0]].inverse_mass + world->bodies.items[key->body[1]].inverse_mass;
  key->count = 1;
  key->flags |= LAM_LINK_EASED;
  world->store.contacts[key->first] = (lam_contact){.patch.flags = LAM_PATCH_OLD};
  world->store.rows[key->first] =
      (lam_row){.normal_x = (float)(way.x / distance),
                .normal_y = (float)(way.y / distance),
                .gap = {0, LAM_NO_ROW},
                .softness = (float)lam_softness(masses),
                .ease = (float)lam_min(distance, lam_max(LAM_EASE_SPEED * skin, 3 * distance) * world->dt)};
  return true;
}

static bool leave_fixed(search *s, int index) {
  lam_world *world = s->world;
  const lam_pair_key *key = &world->keys.items[index];
  int side = lam_lighter_side(world, key);
  lam_body_state *body = &world->bodies.items[key->body[side]];
  bool arrived = body->escaping && vec_length(vec_sub(body->exit, body->centre)) < body->skin;
  if ((body->search_wait <= 0 || (arrived && body->search_wait < SEARCH_PERIOD)) && s->budget > 0) {
    s->body = key->body[side];
    s->key = NULL;
    lam_vec2 way = {0, 0};
    // No body leaves a container through its wall. A hollow in something of its own size is no container.
    double stride = world->pairs.items[index].fit.stride;
    bool enclosed = is_in_the_open(s, vec(0, 0), stride);
    bool small = world->parts.items[key->part[!side]].shape->radius < 3 * body->reach;
    body->escaping = find_way_out(s, stride, vec(0, 1), enclosed, &way) ||
                     (enclosed && small && find_way_out(s, stride, vec(0, 1), false, &way));
    body->trapped = !body->escaping;
    body->exit = vec_add(body->centre, way);
    body->search_wait = body->trapped ? TRAPPED_PERIOD : SEARCH_PERIOD;
  }
  if (body->escaping)
    return write_row(world, index, vec_scale(side ? -1 : 1, vec_sub(body->exit, body->centre)));
  // With no way out, or none looked for yet, it keeps still.
  body->trapped = true;
  body->velocity = vec(0, 0);
  body->spin = 0;
  world->motions.items[key->body[side]].velocity *= (quad){0, 0, 0, 1};
  world->motions.items[key->body[side]].acceleration *= (quad){0, 0, 0, 1};
  return true;
}

// A different point for every body, evenly spread, to part those that are in the very same place.
static lam_vec2 scatter_of(int body) {
  return vec(fmod(body * 0.7548776662466927, 1), fmod(body * 0.5698402909980532, 1));
}

static bool leave_moving(search *s, int index, bool crowded) {
  lam_world *world = s->world;
  const lam_pair_key *key = &world->keys.items[index];
  lam_pair *pair = &world->pairs.items[index];
  const lam_frame *a = &world->paths.items[key->part[0]].from;
  const lam_frame *b = &world->paths.items[key->part[1]].from;
  lam_vec2 apart = vec_step(vec_sub(world->bodies.items[key->body[0]].centre, world->bodies.items[key->body[1]].centre),
                            0.01 * pair->fit.skin, vec_sub(scatter_of(key->body[0]), scatter_of(key->body[1])));
  apart = vec_length(apart) > 0 ? vec_scale(1 / vec_length(apart), apart) : vec(0, 1);
  // Each pair's shortest way would work against the others' in a crowd. Spreading from the centres never does.
  if (crowded) {
    pair->wait = 0;
    return write_row(world, index, vec_scale(pair->fit.stride, apart));
  }
  lam_vec2 way = vec_sub(transform_apply(b->transform, pair->clear.position), a->transform.position);
  if (--pair->wait <= 0 || vec_length(way) < pair->fit.skin) {
    s->key = key;
    bool found = s->budget > 0 && find_way_out(s, pair->fit.stride, apart, false, &way);
    way = found ? way : vec_scale(pair->fit.stride, apart);
    pair->wait = found ? SEARCH_PERIOD : 0;
    pair->clear.position = transform_undo(b->transform, vec_add(a->transform.position, way));
  }
  return write_row(world, index, way);
}

static bool is_heaped(const lam_world *world, int body) {
  return world->holds.items[body].heaped_until - world->step_count - 1 < HEAP_STEPS;
}

static bool are_heaped(const lam_world *world, const int bodies[2]) {
  return is_heaped(world, bodies[0]) && is_heaped(world, bodies[1]);
}

// Until the solver runs, a motion's `rows` counts the moving bodies that it is buried in, and `slot` the fixed ones.
static void count_burials(lam_world *world) {
  lam_motion *motions = world->motions.items;
  for (int i = 0; i < world->movers.count; i++)
    motions[world->movers.items[i]].rows = motions[world->movers.items[i]].slot = 0;
  for (int i = 0; i < world->buried_pairs.count; i++) {
    const lam_pair_key *key = &world->keys.items[world->buried_pairs.items[i]];
    for (int side = 0; side < 2; side++)
      if (lam_is_dynamic(world, key->body[side]))
        (*(lam_is_dynamic(world, key->body[!side]) ? &motions[key->body[side]].rows
                                                   : &motions[key->body[side]].slot))++;
  }
  for (int i = 0; i < world->movers.count; i++) {
    lam_body_state *body = &world->bodies.items[world->movers.items[i]];
    const lam_motion *motion = &motions[world->movers.items[i]];
    world->stats.buried += motion->rows || motion->slot;
    body->search_wait = (int8_t)(motion->slot && body->search_wait > 0 ? body->search_wait - 1 : 0);
    if (motion->rows > MOST_ALONE || (motion->rows && is_heaped(world, world->movers.items[i])))
      world->holds.items[world->movers.items[i]].heaped_until = world->step_count + HEAP_STEPS;
    body->escaping &= motion->slot > 0;
    body->trapped &= motion->slot > 0;
    world->escaping += motion->slot > 0;
  }
}

static bool is_crowded(const lam_world *world, const int bodies[2]) {
  int first = world->motions.items[bodies[0]].rows, second = world->motions.items[bodies[1]].rows;
  return first > MOST_ALONE || second > MOST_ALONE || (are_heaped(world, bodies) && first + second > 2);
}

// Bodies that have come clear of each other in a heap are often hooked together, and would hold the rest in a knot. So
// they go on spreading, through each other, while either is still buried.
static bool loosen_heaps(search *s) {
  lam_world *world = s->world;
  for (int i = 0; i < world->active_pairs.count; i++) {
    int index = world->active_pairs.items[i];
    lam_pair_key *key = &world->keys.items[index];
    const int *bodies = key->body;
    if (!key->count || key->flags & LAM_PAIR_BURIED || !are_heaped(world, bodies) ||
        !lam_is_dynamic(world, bodies[0]) || !lam_is_dynamic(world, bodies[1]) || world->pairs.items[index].one_way ||
        !(world->motions.items[bodies[0]].rows || world->motions.items[bodies[1]].rows))
      continue;
    lam_bury_pair(world, index);
    key->until = -INFINITY;
    if (!leave_moving(s, index, true))
      return false;
  }
  return true;
}

bool lam_unbury(lam_world *world) {
  if (!world->buried_pairs.count && !world->escaping)
    return true;
  world->escaping = 0;
  world->rescheduling = true;
  count_burials(world);
  search s = {.world = world, .budget = STEP_BUDGET};
  for (int i = 0; i < world->buried_pairs.count; i++) {
    int index = world->buried_pairs.items[i];
    const int *bodies = world->keys.items[index].body;
    bool moving = lam_is_dynamic(world, bodies[0]) && lam_is_dynamic(world, bodies[1]);
    if (!(moving ? leave_moving(&s, index, is_crowded(world, bodies)) : leave_fixed(&s, index)))
      return false;
  }
  return loosen_heaps(&s);
}
