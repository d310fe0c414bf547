// Sweeps over the active pairs. Most need nothing, which their keys and their parts' odometers show.
#include "world/narrow.h"

#include "world/contacts.h"
#include "world/motion.h"
#include "world/pairs.h"
#include "world/pursuit.h"

enum { GRAIN = 128, PREFETCH = 3 };

typedef bool pair_work(lam_world *world, int pair, lam_prober *prober);

typedef struct sweep {
  lam_world *world;
  const int *pairs;
  atomic_bool starved, noteworthy;
} sweep;

// Settles a pair with no contacts whose circles stay apart on the way, without a look at the rest of it.
static bool passes_by(lam_world *world, lam_pair_key *key, bool may_part) {
  const lam_path *a = &world->paths.items[key->part[0]];
  const lam_path *b = &world->paths.items[key->part[1]];
  lam_vec2 from = vec_sub(a->from.transform.position, b->from.transform.position);
  lam_vec2 to = vec_sub(a->to.transform.position, b->to.transform.position);
  double radius = a->radius + b->radius + lam_bulge(a) + lam_bulge(b);
  if (key->count || key->flags & ~(LAM_PAIR_AFAR | LAM_PAIR_STALE | LAM_PAIR_LINK_FLAGS) ||
      vec_dot(to, to) < radius * radius)
    return false;
  double gap = vec_length(vec_lerp(from, to, vec_nearest_fraction(from, to, vec(0, 0)))) - radius;
  if (gap <= 0)
    return false;
  key->flags |= LAM_PAIR_AFAR | (may_part && lam_boxes_have_parted(world, key) ? LAM_PAIR_PARTED : 0);
  key->until = lam_pair_odometer(world, key) + gap;
  key->margin = 0;
  return true;
}

static bool is_noteworthy(const lam_world *world, const lam_pair_key *key) {
  return key->flags & (LAM_PAIR_PARTED | LAM_PAIR_BURIED | LAM_PAIR_STRAYED) ||
         (key->count && !world->pairs.items[key - world->keys.items].statics &&
          !(lam_is_awake(world, key->body[0]) && lam_is_awake(world, key->body[1])));
}

static inline __attribute__((always_inline)) void prefetch_pair(const lam_world *world, int index) {
  const lam_pair_key *key = &world->keys.items[index];
  for (size_t offset = 0; offset < sizeof(lam_pair) + 63; offset += 64)
    __builtin_prefetch((const char *)&world->pairs.items[index] + offset);
  if (key->count) {
    __builtin_prefetch(&world->store.contacts[key->first]);
    __builtin_prefetch(&world->store.rows[key->first].normal_x);
    __builtin_prefetch(&world->store.rows[key->first].ease);
  }
}

// Sifts a run of pairs twice before it works on them, which gives their memory time to arrive.
static inline void sweep_pairs(sweep *job, int begin, int end, int worker, bool ahead) {
  lam_world *world = job->world;
  lam_prober *prober = &world->probers[worker];
  bool noteworthy = false;
  for (int pairs[GRAIN] = {0}; begin < end; begin += GRAIN) {
    int due = 0;
    for (int i = begin, last = end < begin + GRAIN ? end : begin + GRAIN; i < last; i++) {
      const lam_pair_key *key = &world->keys.items[pairs[due] = job->pairs[i]];
      due += lam_pair_odometer(world, key) >= key->until + (ahead ? 0 : key->margin);
    }
    int near = 0;
    for (int i = 0; i < due; i++) {
      lam_pair_key *key = &world->keys.items[pairs[i]];
      if (passes_by(world, key, ahead)) {
        noteworthy |= (key->flags & LAM_PAIR_PARTED) != 0;
        continue;
      }
      if (near < PREFETCH)
        prefetch_pair(world, pairs[i]);
      pairs[near++] = pairs[i];
    }
    for (int i = 0; i < near; i++) {
      lam_pair_key *key = &world->keys.items[pairs[i]];
      if (i + PREFETCH < near)
        prefetch_pair(world, pairs[i + PREFETCH]);
      if (!(ahead ? lam_pursue_ahead : lam_pursue_end)(world, pairs[i], prober)) {
        prober->starved = false;
        key->flags |= LAM_PAIR_STARVED;
        atomic_store_explicit(&job->starved, true, memory_order_relaxed);
      }
      noteworthy = noteworthy || is_noteworthy(world, key);
    }
  }
  if (noteworthy)
    atomic_store_explicit(&job->noteworthy, true, memory_order_relaxed);
}

static void sweep_ahead(void *job, int begin, int end, int worker) { sweep_pairs(job, begin, end, worker, true); }
static void sweep_after(void *job, int begin, int end, int worker) { sweep_pairs(job, begin, end, worker, false); }

bool lam_grow_probers(lam_world *world) {
  for (int i = world->threads - 1; i >= 0; i--)
    if (world->probers[i].capacity <= world->probers->capacity && !lam_prober_grow(&world->heap, &world->probers[i]))
      return false;
  return true;
}

// Does a pair again, alone, with more memory each time that it runs short.
static bool feed(lam_world *world, int pair, pair_work *work) {
  while (!work(world, pair, world->probers)) {
    bool prober_starved = world->probers->starved;
    world->probers->starved = false;
    if (!(prober_starved ? lam_grow_probers(world) : lam_reserve_contacts(world, 2 * LAM_MAX_PATCHES)))
      return false;
  }
  return true;
}

static bool run_sweep(lam_world *world, int first, lam_job *job, pair_work *work) {
  int count = world->active_pairs.count - first;
  world->noteworthy = false;
  if (!count)
    return true;
  sweep context = {world, world->active_pairs.items + first, false, false};
  // Bodies that were placed side by side are likely to touch.
  if (!lam_reserve_contacts(world, count / 16 + world->placed_pairs + 16))
    return false;
  world->placed_pairs = 0;
  lam_pool_run(world->pool, count, GRAIN, job, &context);
  world->noteworthy = context.noteworthy || context.starved;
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

bool lam_look_ahead(lam_world *world, int first) { return run_sweep(world, first, sweep_ahead, lam_pursue_ahead); }
bool lam_follow_up(lam_world *world) { return run_sweep(world, 0, sweep_after, lam_pursue_end); }

bool lam_check_end(lam_world *world, int pair) {
  return passes_by(world, &world->keys.items[pair], false) || feed(world, pair, lam_pursue_end);
}
