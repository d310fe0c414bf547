// The narrow phase: sweeps over the active pairs. Most need nothing, which their keys and their parts' gauges show.
#include "contact/narrow.h"

#include "body/motion.h"
#include "contact/manifold.h"
#include "contact/pair_state.h"
#include "contact/time_of_impact.h"

enum { GRAIN = 128, PREFETCH = 3, PATHS_AHEAD = 8 };

typedef struct sweep {
  lam_contacts *contacts;
  const int *pairs;
  bool again; // Whether the pairs have been looked at in this step, and must not be dropped now.
  atomic_bool starved;
} sweep;

// Settles a pair with no contacts whose circles stay apart on the way, without a look at the rest of it.
static bool passes_by(lam_contacts *contacts, lam_pair_key *key, bool may_part) {
  if (key->count || (key->state != LAM_PAIR_AFAR && key->state != LAM_PAIR_TRACKED))
    return false;
  const lam_path *a = lam_path_of(contacts->bodies, key->part[0]);
  const lam_path *b = lam_path_of(contacts->bodies, key->part[1]);
  lam_vec2 from = vec_sub(a->from.transform.position, b->from.transform.position);
  lam_vec2 to = vec_sub(a->to.transform.position, b->to.transform.position);
  double radius = a->radius + b->radius + lam_bulge(a) + lam_bulge(b);
  if (vec_dot(to, to) < radius * radius)
    return false;
  double gap = vec_length(vec_lerp(from, to, vec_nearest_fraction(from, to, vec(0, 0)))) - radius;
  if (gap <= 0)
    return false;
  lam_pass_pair(contacts, key, gap);
  if (may_part && lam_boxes_have_parted(contacts, key))
    lam_part_pair(key);
  return true;
}

static bool is_astray(const lam_pair_key *key) {
  return key->state == LAM_PAIR_BURIED || key->state == LAM_PAIR_STRAYED;
}

static bool is_sleeper(const lam_bodies *bodies, int body) {
  return !lam_is_awake(bodies, body) && lam_is_dynamic(bodies, body);
}

static bool needs_review(const lam_contacts *contacts, const lam_pair_key *key) {
  return key->state == LAM_PAIR_PARTED || is_astray(key) ||
         (key->count && (is_sleeper(contacts->bodies, key->body[0]) || is_sleeper(contacts->bodies, key->body[1])));
}

// False if it runs short of memory.
static inline bool check_pair(lam_contacts *contacts, int pair, lam_prober *prober, bool ahead, bool together) {
  if (!(ahead ? lam_find_impact(contacts, pair, prober) : lam_retrace_path(contacts, pair, prober, together)))
    return false;
  if (needs_review(contacts, &contacts->keys.items[pair]))
    lam_bits_set_shared(&contacts->reviewed, pair, true);
  if (ahead && contacts->keys.items[pair].blocked)
    lam_bits_set_shared(&contacts->blocked, pair, true);
  return true;
}

static inline __attribute__((always_inline)) void prefetch_pair(const lam_contacts *contacts, int index) {
  const lam_pair_key *key = &contacts->keys.items[index];
  for (size_t offset = 0; offset < sizeof(lam_pair) + 63; offset += 64)
    __builtin_prefetch((const char *)&contacts->pairs.items[index] + offset);
  for (int side = 0; side < 2; side++)
    __builtin_prefetch(&lam_part_at(contacts->bodies, key->part[side])->shape);
  if (key->count) {
    __builtin_prefetch(&contacts->store.contacts[key->first]);
    __builtin_prefetch(&contacts->store.rows[key->first].normal_x);
    __builtin_prefetch(&contacts->store.rows[key->first].ease);
  }
}

static inline __attribute__((always_inline)) void prefetch_paths(const lam_contacts *contacts, int index) {
  for (int side = 0; side < 2; side++) {
    const lam_path *path = lam_path_of(contacts->bodies, contacts->keys.items[index].part[side]);
    __builtin_prefetch(&path->from);
    __builtin_prefetch(&path->to.angle);
    __builtin_prefetch(&path->radius);
  }
}

// Sifts a run of pairs twice before it works on them, which gives their memory time to arrive.
static inline void sweep_pairs(sweep *job, int begin, int end, int worker, bool ahead) {
  lam_contacts *contacts = job->contacts;
  lam_prober *prober = &contacts->probers[worker];
  for (int pairs[GRAIN] = {0}; begin < end; begin += GRAIN) {
    int due = 0;
    for (int i = begin, last = end < begin + GRAIN ? end : begin + GRAIN; i < last; i++) {
      const lam_pair_key *key = &contacts->keys.items[pairs[due] = job->pairs[i]];
      due += (int)(lam_pair_reading(contacts, key) >= key->until + (ahead ? 0 : key->margin)) &
             (ahead | !lam_are_jostled(contacts->bodies, key) | key->lost | (key->state == LAM_PAIR_STRAYED));
    }
    for (int i = 0; i < due && i < PATHS_AHEAD; i++)
      prefetch_paths(contacts, pairs[i]);
    int near = 0;
    for (int i = 0; i < due; i++) {
      lam_pair_key *key = &contacts->keys.items[pairs[i]];
      if (i + PATHS_AHEAD < due)
        prefetch_paths(contacts, pairs[i + PATHS_AHEAD]);
      if (passes_by(contacts, key, ahead && !job->again)) {
        if (key->state == LAM_PAIR_PARTED)
          lam_bits_set_shared(&contacts->reviewed, pairs[i], true);
        continue;
      }
      if (near < PREFETCH)
        prefetch_pair(contacts, pairs[i]);
      pairs[near++] = pairs[i];
    }
    for (int i = 0; i < near; i++) {
      lam_pair_key *key = &contacts->keys.items[pairs[i]];
      if (i + PREFETCH < near)
        prefetch_pair(contacts, pairs[i + PREFETCH]);
      if (job->again)
        lam_rewind_pair(contacts, pairs[i]);
      if (!check_pair(contacts, pairs[i], prober, ahead, false)) {
        prober->starved = false;
        key->starved = true;
        atomic_store_explicit(&job->starved, true, memory_order_relaxed);
      }
    }
  }
}

static void sweep_ahead(void *job, int begin, int end, int worker) { sweep_pairs(job, begin, end, worker, true); }
static void sweep_after(void *job, int begin, int end, int worker) { sweep_pairs(job, begin, end, worker, false); }

static bool grow_probers(lam_contacts *contacts) {
  for (int i = contacts->context->threads - 1; i >= 0; i--)
    if (contacts->probers[i].capacity <= contacts->probers->capacity &&
        !lam_prober_grow(contacts->context->heap, &contacts->probers[i]))
      return false;
  return true;
}

// Does a pair again, alone, with more memory each time that it runs short.
static bool feed(lam_contacts *contacts, int pair, bool ahead, bool together) {
  while (!check_pair(contacts, pair, contacts->probers, ahead, together)) {
    bool prober_starved = contacts->probers->starved;
    contacts->probers->starved = false;
    if (!(prober_starved ? grow_probers(contacts) : lam_reserve_contacts(contacts, 2 * LAM_MAX_PATCHES)))
      return false;
  }
  return true;
}

static bool run_sweep(lam_contacts *contacts, const int *pairs, int count, bool ahead, bool again) {
  if (!again)
    lam_bits_clear(&contacts->reviewed);
  if (!count)
    return true;
  sweep context = {contacts, pairs, again, false};
  // Bodies that were placed side by side are likely to touch.
  if (!lam_reserve_contacts(contacts, count / 16 + contacts->placed_pairs + 16))
    return false;
  contacts->placed_pairs = 0;
  lam_pool_run(contacts->context->pool, count, GRAIN, ahead ? sweep_ahead : sweep_after, &context);
  bool fed = true;
  for (int i = 0; context.starved && i < count; i++) {
    lam_pair_key *key = &contacts->keys.items[context.pairs[i]];
    if (key->starved) {
      key->starved = false;
      fed = fed && feed(contacts, context.pairs[i], ahead, false);
    }
  }
  return fed;
}

// Drops the pairs from `first` on that have parted, wakes what the others touch, and notes the buried ones. Returns
// where the pairs of the woken bodies start, or -1 if memory runs out.
static int sort_out_pairs(lam_contacts *contacts, int first) {
  int *pairs = contacts->active_pairs.items;
  int end = contacts->active_pairs.count;
  bool parted = false;
  LAM_EACH_IN(&contacts->reviewed, pair) {
    const lam_pair_key *key = &contacts->keys.items[pair];
    if (key->state == LAM_PAIR_PARTED) {
      lam_destroy_pair(contacts, pair);
      parted = true;
      continue;
    }
    if (key->state == LAM_PAIR_BURIED && !lam_push(contacts->context->heap, contacts->buried_pairs, pair))
      return -1;
    for (int side = 0; side < 2; side++)
      if (is_sleeper(contacts->bodies, key->body[side]))
        lam_wake(contacts, key->body[side]);
  }
  if (!parted)
    return end;
  int kept = first;
  for (int i = first; i < end; i++)
    kept += lam_bits_has(&contacts->active, pairs[kept] = pairs[i]);
  int woken = kept;
  for (int i = end; i < contacts->active_pairs.count; i++)
    pairs[kept++] = pairs[i];
  contacts->active_pairs.count = kept;
  return woken;
}

int lam_look_ahead(lam_contacts *contacts, int first) {
  int count = contacts->active_pairs.count - first;
  return run_sweep(contacts, count ? contacts->active_pairs.items + first : NULL, count, true, false)
             ? sort_out_pairs(contacts, first)
             : -1;
}

bool lam_look_again(lam_contacts *contacts, const int *pairs, int count) {
  return run_sweep(contacts, pairs, count, true, true);
}

bool lam_follow_up(lam_contacts *contacts) {
  return run_sweep(contacts, contacts->active_pairs.items, contacts->active_pairs.count, false, false);
}

bool lam_check_end(lam_contacts *contacts, int pair, bool together) {
  return passes_by(contacts, &contacts->keys.items[pair], false) || feed(contacts, pair, false, together);
}

// The answer must not depend on how much room earlier steps left in the prober, or a restored world could differ.
bool lam_parts_are_clear(lam_contacts *contacts, int part, lam_vec2 offset, int other, bool passing) {
  do {
    bool clear =
        lam_parts_are_shallow(contacts->bodies, contacts->probers, part, offset, other, passing ? INFINITY : 1);
    if (!contacts->probers->starved)
      return clear;
    contacts->probers->starved = false;
  } while (grow_probers(contacts));
  return false;
}
