// Pushes between neighbours take as many steps to open the middle of a heap as it has bodies. So the heap also swells
// as one, which parts every pair at once.
#include "continuous/heaps.h"

#include "base/forest.h"

static lam_crowd *crowd_of(lam_continuous *continuous, int body) {
  return &continuous->crowds.items[lam_find_root(continuous->crowd_parents.items, body)];
}

static void gather_heaps(lam_continuous *continuous) {
  const lam_contacts *contacts = continuous->contacts;
  continuous->supports.count = 0;
  for (int i = 0; i < continuous->swells.count; i++) {
    continuous->crowd_parents.items[i] = i;
    continuous->crowds.items[i] = (lam_crowd){.share = 1};
    continuous->swells.items[i] = vec(0, 0);
  }
  LAM_EACH_TOUCHING_PAIR(contacts, pair) {
    const lam_pair_key *key = &contacts->keys.items[pair];
    int side = !lam_is_dynamic(continuous->bodies, key->body[0]);
    if (!lam_is_heaped(continuous, key->body[side]))
      continue;
    if (lam_is_heaped(continuous, key->body[!side]))
      lam_unite(continuous->crowd_parents.items, key->body[0], key->body[1]);
    else if (key->state != LAM_PAIR_BURIED && !lam_is_dynamic(continuous->bodies, key->body[!side]))
      continuous->supports.items[continuous->supports.count++] = pair;
  }
  for (int i = 0; i < continuous->bodies->movers.count; i++) {
    int index = continuous->bodies->movers.items[i];
    if (!lam_is_heaped(continuous, index))
      continue;
    const lam_body_state *body = lam_body_at(continuous->bodies, index);
    lam_crowd *crowd = crowd_of(continuous, index);
    crowd->mass += 1 / body->inverse_mass;
    crowd->buried += (continuous->graves.items[index].moving > 0) / body->inverse_mass;
    crowd->centre = vec_lerp(crowd->centre, body->centre, 1 / (body->inverse_mass * crowd->mass));
  }
}

static lam_vec2 swell_of(const lam_continuous *continuous, const lam_crowd *crowd, int body) {
  double growth = lam_min(SWELL_RATE * continuous->context->dt, MOST_SWELL) * sqrt(crowd->buried / crowd->mass);
  return vec_step(crowd->shift, growth, vec_sub(lam_body_at(continuous->bodies, body)->centre, crowd->centre));
}

// Shifts each heap off the fixed bodies that its swelling would press it into, or in the last round holds it back.
static void support_heaps(lam_continuous *continuous, bool last) {
  const lam_contacts *contacts = continuous->contacts;
  for (int i = 0; i < continuous->supports.count; i++) {
    const lam_pair_key *key = &contacts->keys.items[continuous->supports.items[i]];
    int side = !lam_is_dynamic(continuous->bodies, key->body[0]);
    lam_crowd *crowd = crowd_of(continuous, key->body[side]);
    for (int k = key->first; k < key->first + key->count; k++) {
      const lam_row *row = &contacts->store.rows[k];
      lam_vec2 normal = vec_scale(side ? -1 : 1, vec(row->normal_x, row->normal_y));
      double closing = -vec_dot(normal, swell_of(continuous, crowd, key->body[side]));
      double room = lam_max(lam_min(row->gap[0], row->gap[1]), 0);
      if (closing > room && !last)
        crowd->shift = vec_step(crowd->shift, closing - room, normal);
      else if (closing > room + row->skin)
        crowd->share = lam_min(crowd->share, room / closing);
    }
  }
}

bool lam_swell_heaps(lam_continuous *continuous) {
  const lam_indices *movers = &continuous->bodies->movers;
  bool any = false;
  for (int i = 0; !any && i < movers->count; i++)
    any = lam_is_heaped(continuous, movers->items[i]);
  if (!any)
    return true;
  lam_heap *heap = continuous->context->heap;
  int count = continuous->bodies->states.count;
  if (!lam_reserve(heap, continuous->swells, count) || !lam_reserve(heap, continuous->crowds, count) ||
      !lam_reserve(heap, continuous->crowd_parents, count) ||
      !lam_reserve(heap, continuous->supports, continuous->contacts->active_pairs.count))
    return false;
  continuous->swells.count = count;
  gather_heaps(continuous);
  for (int round = 1; round <= SUPPORT_ROUNDS; round++)
    support_heaps(continuous, round == SUPPORT_ROUNDS);
  for (int i = 0; i < movers->count; i++) {
    const lam_crowd *crowd = crowd_of(continuous, movers->items[i]);
    if (crowd->mass > 0)
      continuous->swells.items[movers->items[i]] =
          vec_scale(crowd->share, swell_of(continuous, crowd, movers->items[i]));
  }
  return true;
}
