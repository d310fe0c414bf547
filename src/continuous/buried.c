// Pairs that overlap too deeply for the gradient to show a way out: one shape inside the other, or crossing it.
//
// The nearest clear pose is searched for, and one row eases the pair toward it without giving it any velocity.
#include "body/filter.h"
#include "body/motion.h"
#include "continuous/continuous.h"
#include "continuous/tuning.h"

typedef struct search {
  lam_continuous *continuous;
  int budget;
  int body;                // For a way out of every fixed body; or else
  const lam_pair_key *key; // for side 0's way out of side 1.
  // Within one trial.
  int part;
  lam_vec2 point;
  double distance;
} search;

// Whether `other` cannot move, and is in the way of `part`.
static bool bars(const lam_continuous *continuous, int part, int other) {
  const lam_part_state *state = lam_part_at(continuous->bodies, other);
  return !lam_is_dynamic(continuous->bodies, state->body) && !lam_is_one_way(state) &&
         lam_parts_collide(state, lam_part_at(continuous->bodies, part));
}

static bool bars_body(const search *s, int other) {
  const lam_continuous *continuous = s->continuous;
  LAM_EACH_PART(continuous->bodies, s->body, part) {
    if (bars(continuous, part, other))
      return true;
  }
  return false;
}

static bool visit_fixed(search *s, lam_bounds box, lam_tree_visitor *visit) {
  const lam_continuous *continuous = s->continuous;
  return lam_tree_query(continuous->bodies->broadphase->trees[LAM_STATIC_TREE], box, visit, s) &&
         lam_tree_query(continuous->bodies->broadphase->trees[LAM_MOVING_TREE], box, visit, s);
}

static bool is_clear_of(void *context, int other) {
  const search *s = context;
  const lam_continuous *continuous = s->continuous;
  return !bars(continuous, s->part, other) || lam_parts_are_clear(continuous->contacts, s->part, s->point, other);
}

static bool is_clear(search *s, lam_vec2 offset) {
  const lam_continuous *continuous = s->continuous;
  s->budget--;
  if (s->key)
    return lam_parts_are_clear(continuous->contacts, s->key->part[0], offset, s->key->part[1]);
  LAM_EACH_PART(continuous->bodies, s->body, part) {
    lam_transform frame = lam_path_of(continuous->bodies, part)->from.transform;
    frame.position = vec_add(frame.position, offset);
    s->part = part;
    s->point = offset;
    if (!visit_fixed(s, lam_frame_bounds(lam_part_at(continuous->bodies, part)->shape, frame), is_clear_of))
      return false;
  }
  return true;
}

static bool keeps_away(void *context, int other) {
  const search *s = context;
  const lam_continuous *continuous = s->continuous;
  const lam_shape *shape = lam_part_at(continuous->bodies, other)->shape;
  lam_vec2 local = transform_undo(lam_path_of(continuous->bodies, other)->from.transform, s->point);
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
  const lam_continuous *continuous = s->continuous;
  s->point = vec_add(lam_body_at(continuous->bodies, s->body)->centre, offset);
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

static bool leave_fixed(search *s, int index) {
  lam_continuous *continuous = s->continuous;
  const lam_pair_key *key = &continuous->contacts->keys.items[index];
  int side = lam_lighter_side(continuous->bodies, key);
  const lam_body_state *body = lam_body_at(continuous->bodies, key->body[side]);
  lam_grave *grave = &continuous->graves.items[key->body[side]];
  bool arrived = body->burial == LAM_ESCAPING && vec_length(vec_sub(body->exit, body->centre)) < body->skin;
  if ((grave->search_wait <= 0 || (arrived && grave->search_wait < SEARCH_PERIOD)) && s->budget > 0) {
    s->body = key->body[side];
    s->key = NULL;
    lam_vec2 way = {0, 0};
    // No body leaves a container through its wall. A hollow in something of its own size is no container.
    double stride = continuous->contacts->pairs.items[index].fit.stride;
    bool enclosed = is_in_the_open(s, vec(0, 0), stride);
    bool small = lam_part_at(continuous->bodies, key->part[!side])->shape->radius < 3 * body->reach;
    bool found = find_way_out(s, stride, vec(0, 1), enclosed, &way) ||
                 (enclosed && small && find_way_out(s, stride, vec(0, 1), false, &way));
    lam_set_burial(continuous->bodies, s->body, found ? LAM_ESCAPING : LAM_TRAPPED, vec_add(body->centre, way));
    grave->search_wait = found ? SEARCH_PERIOD : TRAPPED_PERIOD;
  }
  if (body->burial == LAM_ESCAPING)
    return lam_ease_pair(continuous->contacts, index, vec_scale(side ? -1 : 1, vec_sub(body->exit, body->centre)));
  // With no way out, or none looked for yet, it keeps still.
  lam_set_burial(continuous->bodies, key->body[side], LAM_TRAPPED, body->exit);
  lam_hold_still(continuous->bodies, key->body[side]);
  return true;
}

// A different point for every body, evenly spread, to part those that are in the very same place.
static lam_vec2 scatter_of(int body) {
  return vec(fmod(body * 0.7548776662466927, 1), fmod(body * 0.5698402909980532, 1));
}

static bool leave_moving(search *s, int index, bool crowded) {
  lam_continuous *continuous = s->continuous;
  const lam_pair_key *key = &continuous->contacts->keys.items[index];
  const lam_pair *pair = &continuous->contacts->pairs.items[index];
  const lam_frame *a = &lam_path_of(continuous->bodies, key->part[0])->from;
  const lam_frame *b = &lam_path_of(continuous->bodies, key->part[1])->from;
  lam_vec2 apart = vec_step(vec_sub(lam_body_at(continuous->bodies, key->body[0])->centre,
                                    lam_body_at(continuous->bodies, key->body[1])->centre),
                            0.01 * pair->fit.skin, vec_sub(scatter_of(key->body[0]), scatter_of(key->body[1])));
  apart = vec_length(apart) > 0 ? vec_scale(1 / vec_length(apart), apart) : vec(0, 1);
  // Each pair's shortest way would work against the others' in a crowd. Spreading from the centres never does.
  if (crowded) {
    lam_set_way_out(continuous->contacts, index, pair->clear.position, 0);
    return lam_ease_pair(continuous->contacts, index, vec_scale(pair->fit.stride, apart));
  }
  lam_vec2 way = vec_sub(transform_apply(b->transform, pair->clear.position), a->transform.position);
  lam_set_way_out(continuous->contacts, index, pair->clear.position, pair->wait - 1);
  if (pair->wait <= 0 || vec_length(way) < pair->fit.skin) {
    s->key = key;
    bool found = s->budget > 0 && find_way_out(s, pair->fit.stride, apart, false, &way);
    way = found ? way : vec_scale(pair->fit.stride, apart);
    lam_set_way_out(continuous->contacts, index, transform_undo(b->transform, vec_add(a->transform.position, way)),
                    found ? SEARCH_PERIOD : 0);
  }
  return lam_ease_pair(continuous->contacts, index, way);
}

static bool is_heaped(const lam_continuous *continuous, int body) {
  return continuous->graves.items[body].heaped_until - continuous->context->step_count - 1 < HEAP_STEPS;
}

static bool are_heaped(const lam_continuous *continuous, const int bodies[2]) {
  return is_heaped(continuous, bodies[0]) && is_heaped(continuous, bodies[1]);
}

// Returns how many bodies are buried.
static int count_burials(lam_continuous *continuous) {
  lam_grave *graves = continuous->graves.items;
  for (int i = 0; i < continuous->bodies->movers.count; i++)
    graves[continuous->bodies->movers.items[i]].moving = graves[continuous->bodies->movers.items[i]].fixed = 0;
  for (int i = 0; i < continuous->contacts->buried_pairs.count; i++) {
    const int *ends = continuous->contacts->keys.items[continuous->contacts->buried_pairs.items[i]].body;
    for (int side = 0; side < 2; side++)
      if (lam_is_dynamic(continuous->bodies, ends[side]))
        ++*(lam_is_dynamic(continuous->bodies, ends[!side]) ? &graves[ends[side]].moving : &graves[ends[side]].fixed);
  }
  int count = 0;
  for (int i = 0; i < continuous->bodies->movers.count; i++) {
    int body = continuous->bodies->movers.items[i];
    lam_grave *grave = &graves[body];
    count += grave->moving || grave->fixed;
    grave->search_wait = (int8_t)(grave->fixed && grave->search_wait > 0 ? grave->search_wait - 1 : 0);
    if (grave->moving > MOST_ALONE || (grave->moving && is_heaped(continuous, body)))
      grave->heaped_until = continuous->context->step_count + HEAP_STEPS;
    if (!grave->fixed)
      lam_set_burial(continuous->bodies, body, LAM_IN_THE_OPEN, vec(0, 0));
    continuous->escaping += grave->fixed > 0;
  }
  return count;
}

static bool is_crowded(const lam_continuous *continuous, const int bodies[2]) {
  int first = continuous->graves.items[bodies[0]].moving, second = continuous->graves.items[bodies[1]].moving;
  return first > MOST_ALONE || second > MOST_ALONE || (are_heaped(continuous, bodies) && first + second > 2);
}

// Bodies that have come clear of each other in a heap are often hooked together, and would hold the rest in a knot. So
// they go on spreading, through each other, while either is still buried.
static bool loosen_heaps(search *s) {
  lam_continuous *continuous = s->continuous;
  for (int i = 0; i < continuous->contacts->active_pairs.count; i++) {
    int index = continuous->contacts->active_pairs.items[i];
    const lam_pair_key *key = &continuous->contacts->keys.items[index];
    const int *bodies = key->body;
    if (!key->count || key->state == LAM_PAIR_BURIED || !are_heaped(continuous, bodies) ||
        !lam_is_dynamic(continuous->bodies, bodies[0]) || !lam_is_dynamic(continuous->bodies, bodies[1]) ||
        continuous->contacts->pairs.items[index].one_way ||
        !(continuous->graves.items[bodies[0]].moving || continuous->graves.items[bodies[1]].moving))
      continue;
    lam_bury_pair(continuous->contacts, index);
    if (!leave_moving(s, index, true))
      return false;
  }
  return true;
}

bool lam_unbury(lam_continuous *continuous, int *count) {
  if (!continuous->contacts->buried_pairs.count && !continuous->escaping)
    return true;
  continuous->escaping = 0;
  *count = count_burials(continuous);
  search s = {.continuous = continuous, .budget = STEP_BUDGET};
  for (int i = 0; i < continuous->contacts->buried_pairs.count; i++) {
    int index = continuous->contacts->buried_pairs.items[i];
    const int *bodies = continuous->contacts->keys.items[index].body;
    bool moving = lam_is_dynamic(continuous->bodies, bodies[0]) && lam_is_dynamic(continuous->bodies, bodies[1]);
    if (!(moving ? leave_moving(&s, index, is_crowded(continuous, bodies)) : leave_fixed(&s, index)))
      return false;
  }
  return loosen_heaps(&s);
}
