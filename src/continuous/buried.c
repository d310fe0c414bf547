// Pairs that overlap too deeply for the gradient to show a way out: one shape inside the other, or crossing it.
//
// The nearest clear pose is searched for, and one row eases the pair toward it without giving it any velocity.
#include "body/motion.h"
#include "continuous/heaps.h"
#include "continuous/tuning.h"
#include "continuous/way_out.h"

static bool leave_fixed(lam_continuous *continuous, int index) {
  const lam_pair_key *key = &continuous->contacts->keys.items[index];
  int side = lam_lighter_side(continuous->bodies, key);
  const lam_body_state *body = lam_body_at(continuous->bodies, key->body[side]);
  lam_grave *grave = &continuous->graves.items[key->body[side]];
  bool arrived = body->burial == LAM_ESCAPING && vec_length(vec_sub(body->exit, body->centre)) < body->skin;
  int *trials = &continuous->graves.items[key->body[!side]].trials;
  if ((grave->search_wait <= 0 || (arrived && grave->search_wait < SEARCH_PERIOD)) && *trials < MOST_TRIALS) {
    lam_vec2 way = {0, 0};
    bool found = lam_find_way_from_fixed(continuous, index, key->body[side], &way, trials);
    lam_set_burial(continuous->bodies, key->body[side], found ? LAM_ESCAPING : LAM_TRAPPED, vec_add(body->centre, way));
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
  lam_vec2 point = vec_scale(body, vec(0.7548776662466927, 0.5698402909980532));
  return vec(point.x - (int)point.x, point.y - (int)point.y);
}

static bool joins(const lam_pair_key *key, const int bodies[2]) {
  return (key->body[0] == bodies[0] && key->body[1] == bodies[1]) ||
         (key->body[0] == bodies[1] && key->body[1] == bodies[0]);
}

// Two bodies are buried in each other as wholes. The first of their buried pairs speaks for the rest.
static bool speaks_for_bodies(const lam_contacts *contacts, int index) {
  const int *bodies = contacts->keys.items[index].body;
  if (!contacts->pairs.items[index].seams)
    return true;
  LAM_EACH_PART(contacts->bodies, bodies[0], part) LAM_EACH_PAIR_END(contacts, part, end) {
    const lam_pair_key *key = &contacts->keys.items[end / 2];
    if (end / 2 < index && key->state == LAM_PAIR_BURIED && joins(key, bodies))
      return false;
  }
  return true;
}

// The other pairs of the two bodies stand aside.
static bool part_bodies(lam_contacts *contacts, int index, lam_vec2 way) {
  const int *bodies = contacts->keys.items[index].body;
  if (contacts->pairs.items[index].seams)
    LAM_EACH_PART(contacts->bodies, bodies[0], part) LAM_EACH_PAIR_END(contacts, part, end) {
      const lam_pair_key *key = &contacts->keys.items[end / 2];
      if (key->count && key->state != LAM_PAIR_BURIED && joins(key, bodies))
        lam_uncheck_pair(contacts, end / 2);
    }
  return lam_ease_pair(contacts, index, way);
}

static bool leave_moving(lam_continuous *continuous, int index, bool crowded) {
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
    double cores = lam_part_at(continuous->bodies, key->part[0])->shape->thickness +
                   lam_part_at(continuous->bodies, key->part[1])->shape->thickness;
    double depth = cores - vec_length(vec_sub(a->transform.position, b->transform.position));
    return part_bodies(continuous->contacts, index, vec_scale(lam_max(depth, pair->fit.stride), apart));
  }
  lam_vec2 way = vec_sub(transform_apply(b->transform, pair->clear.position), a->transform.position);
  lam_set_way_out(continuous->contacts, index, pair->clear.position, pair->wait - 1);
  if (pair->wait <= 0 || vec_length(way) < pair->fit.skin) {
    bool found = lam_find_way_apart(continuous, index, apart, &way);
    way = found ? way : vec_scale(pair->fit.stride, apart);
    lam_set_way_out(continuous->contacts, index, transform_undo(b->transform, vec_add(a->transform.position, way)),
                    found ? SEARCH_PERIOD : 0);
  }
  return part_bodies(continuous->contacts, index, way);
}

// Returns how many bodies are buried.
static int count_burials(lam_continuous *continuous) {
  lam_grave *graves = continuous->graves.items;
  for (int i = 0; i < continuous->bodies->movers.count; i++)
    graves[continuous->bodies->movers.items[i]].moving = graves[continuous->bodies->movers.items[i]].fixed = 0;
  for (int i = 0; i < continuous->contacts->buried_pairs.count; i++) {
    int index = continuous->contacts->buried_pairs.items[i];
    const int *ends = continuous->contacts->keys.items[index].body;
    graves[ends[0]].trials = graves[ends[1]].trials = 0;
    for (int side = 0; side < 2; side++)
      if (lam_is_dynamic(continuous->bodies, ends[side]) && speaks_for_bodies(continuous->contacts, index))
        ++*(lam_is_dynamic(continuous->bodies, ends[!side]) ? &graves[ends[side]].moving : &graves[ends[side]].fixed);
  }
  int count = 0;
  for (int i = 0; i < continuous->bodies->movers.count; i++) {
    int body = continuous->bodies->movers.items[i];
    lam_grave *grave = &graves[body];
    count += grave->moving || grave->fixed;
    grave->search_wait = (int8_t)(grave->fixed && grave->search_wait > 0 ? grave->search_wait - 1 : 0);
    if (grave->moving > MOST_ALONE || (grave->moving && lam_is_heaped(continuous, body)))
      grave->heaped_until = continuous->context->step_count + HEAP_STEPS;
    if (!grave->fixed)
      lam_set_burial(continuous->bodies, body, LAM_IN_THE_OPEN, vec(0, 0));
    continuous->escaping += grave->fixed > 0;
  }
  return count;
}

static bool is_crowded(const lam_continuous *continuous, const int bodies[2]) {
  int first = continuous->graves.items[bodies[0]].moving, second = continuous->graves.items[bodies[1]].moving;
  return first > MOST_ALONE || second > MOST_ALONE || (lam_are_heaped(continuous, bodies) && first + second > 2);
}

// Bodies that have come clear of each other in a heap are often hooked together, and would hold the rest in a knot. So
// they go on spreading, through each other, while they have two burials between them. With one, a last buried pair
// would spread its trouble through a pile that has landed.
static bool loosen_heaps(lam_continuous *continuous) {
  LAM_EACH_TOUCHING_PAIR(continuous->contacts, index) {
    const lam_pair_key *key = &continuous->contacts->keys.items[index];
    const int *bodies = key->body;
    if (!key->count || key->state == LAM_PAIR_BURIED || !lam_are_heaped(continuous, bodies) ||
        continuous->contacts->pairs.items[index].one_way ||
        continuous->graves.items[bodies[0]].moving + continuous->graves.items[bodies[1]].moving < 2)
      continue;
    lam_bury_pair(continuous->contacts, index);
    if (!leave_moving(continuous, index, true))
      return false;
  }
  return true;
}

bool lam_unbury(lam_continuous *continuous, int *count) {
  continuous->swells.count = 0;
  if (!continuous->contacts->buried_pairs.count && !continuous->escaping)
    return true;
  continuous->escaping = 0;
  *count = count_burials(continuous);
  for (int i = 0; i < continuous->contacts->buried_pairs.count; i++) {
    int index = continuous->contacts->buried_pairs.items[i];
    const int *bodies = continuous->contacts->keys.items[index].body;
    bool moving = lam_is_dynamic(continuous->bodies, bodies[0]) && lam_is_dynamic(continuous->bodies, bodies[1]);
    if (moving ? speaks_for_bodies(continuous->contacts, index) &&
                     !leave_moving(continuous, index, is_crowded(continuous, bodies))
               : !leave_fixed(continuous, index))
      return false;
  }
  return loosen_heaps(continuous) && lam_swell_heaps(continuous);
}
