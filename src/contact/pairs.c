// Making and destroying pairs, and waking them with their bodies.
#include "contact/pairs.h"

#include "body/filter.h"
#include "contact/pair_state.h"

bool lam_reserve_pair_lists(lam_contacts *contacts, int part_limit) {
  return lam_reserve(contacts->context->heap, contacts->first_ends, part_limit);
}

bool lam_reserve_pair_sets(lam_contacts *contacts, int limit) {
  lam_heap *heap = contacts->context->heap;
  return lam_bits_reserve(heap, &contacts->active, limit) && lam_bits_reserve(heap, &contacts->touching, limit) &&
         lam_bits_reserve(heap, &contacts->reviewed, limit) && lam_bits_reserve(heap, &contacts->blocked, limit);
}

void lam_open_pair_list(lam_contacts *contacts, int part) {
  contacts->first_ends.count += part == contacts->first_ends.count;
  contacts->first_ends.items[part] = LAM_NONE;
}

static void activate_pair(lam_contacts *contacts, int pair) {
  if (lam_bits_has(&contacts->active, pair))
    return;
  lam_bits_add(&contacts->active, pair);
  lam_expire_pair(&contacts->keys.items[pair]);
  if (contacts->context->stepping)
    contacts->active_pairs.items[contacts->active_pairs.count++] = pair;
}

void lam_wake(lam_contacts *contacts, int first) {
  if (!lam_wake_island(contacts->islands, first))
    return;
  int body = first;
  do {
    LAM_EACH_PART(contacts->bodies, body, part) {
      LAM_EACH_PAIR_END(contacts, part, end) { activate_pair(contacts, end / 2); }
    }
    body = contacts->islands->sleepers.items[body].next;
  } while (body != first);
}

static void rest_pair(lam_contacts *contacts, int pair) {
  const int *ends = contacts->keys.items[pair].body;
  if (!lam_is_awake(contacts->bodies, ends[0]) && !lam_is_awake(contacts->bodies, ends[1]))
    lam_bits_remove(&contacts->active, pair);
}

// The ring of sleepers grows behind the body that is being visited, so it is also the queue.
void lam_lull(lam_contacts *contacts, int first) {
  bool may = contacts->islands->sleep;
  if (!lam_lull_body(contacts->islands, first, first))
    return;
  int body = first;
  do {
    may &= !lam_body_at(contacts->bodies, body)->sleepless;
    LAM_EACH_JOINT_END(contacts->joints, body, end) {
      if (contacts->joints->keys.items[end / 2].roles)
        lam_lull_body(contacts->islands, contacts->joints->keys.items[end / 2].body[!(end % 2)], body);
    }
    LAM_EACH_PART(contacts->bodies, body, part) LAM_EACH_PAIR_END(contacts, part, end) {
      if (contacts->keys.items[end / 2].count)
        lam_lull_body(contacts->islands, contacts->keys.items[end / 2].body[!(end % 2)], body);
      rest_pair(contacts, end / 2);
    }
    body = contacts->islands->sleepers.items[body].next;
  } while (body != first);
  if (!may)
    lam_wake(contacts, first);
}

void lam_rest_pairs(lam_contacts *contacts) {
  for (int i = 0; i < contacts->active_pairs.count; i++)
    rest_pair(contacts, contacts->active_pairs.items[i]);
}

static int *bucket_of(const lam_contacts *contacts, int a, int b) {
  return &contacts->buckets.items[lam_hash_parts(a, b) * (uint64_t)contacts->buckets.count >> 32];
}

// Adds a pair to the table.
static void hash_pair(lam_contacts *contacts, int index) {
  lam_pair_key *key = &contacts->keys.items[index];
  int *bucket = bucket_of(contacts, key->part[0], key->part[1]);
  key->next_hashed = *bucket;
  *bucket = index;
}

int lam_pair_of(const lam_contacts *contacts, int a, int b) {
  for (int i = contacts->buckets.count ? *bucket_of(contacts, a, b) : LAM_NONE; i != LAM_NONE;
       i = contacts->keys.items[i].next_hashed) {
    const int *parts = contacts->keys.items[i].part;
    if ((parts[0] == a && parts[1] == b) || (parts[0] == b && parts[1] == a))
      return i;
  }
  return LAM_NONE;
}

static bool wants_pair(const void *user, int part, int other) {
  const lam_contacts *contacts = user;
  if (contacts->any_smothered && lam_is_postponed(contacts, part, other))
    return false;
  const lam_part_state *a = lam_part_at(contacts->bodies, part), *b = lam_part_at(contacts->bodies, other);
  return a->body != b->body && lam_pair_of(contacts, part, other) == LAM_NONE &&
         !(contacts->joints->count && lam_joined_apart(contacts->joints, a->body, b->body)) && lam_parts_collide(a, b);
}

void lam_rehash_pairs(lam_contacts *contacts) {
  memset(contacts->buckets.items, LAM_NONE, (size_t)contacts->buckets.count * sizeof(int));
  for (int i = 0; i < contacts->keys.count; i++)
    if (contacts->keys.items[i].part[0] != LAM_NONE)
      hash_pair(contacts, i);
}

bool lam_reserve_buckets(lam_contacts *contacts, int pairs) {
  if (2 * (int64_t)pairs <= contacts->buckets.count)
    return true;
  if (!lam_reserve(contacts->context->heap, contacts->buckets, 2 * (int64_t)pairs))
    return false;
  contacts->buckets.count = contacts->buckets.capacity;
  lam_rehash_pairs(contacts);
  return true;
}

static bool reserve_pairs(lam_contacts *contacts, int more) {
  lam_heap *heap = contacts->context->heap;
  int limit = contacts->pairs.count + more;
  return lam_reserve(heap, contacts->pairs, limit) && lam_reserve(heap, contacts->keys, limit) &&
         lam_reserve(heap, contacts->active_pairs, limit) && lam_reserve_pair_sets(contacts, limit) &&
         lam_reserve_buckets(contacts, limit);
}

static void create_pair(lam_contacts *contacts, int part, int other) {
  int index = contacts->free_pair;
  if (index == LAM_NONE)
    index = contacts->pairs.count++;
  else
    contacts->free_pair = contacts->pairs.items[index].next[0];
  contacts->keys.count = contacts->pairs.count;
  contacts->live_pairs++;
  double larger =
      lam_part_at(contacts->bodies, other)->shape->radius - lam_part_at(contacts->bodies, part)->shape->radius;
  bool first = larger != 0 ? larger > 0 : part > other;
  int parts[2] = {first ? part : other, first ? other : part};
  const lam_part_state *a = lam_part_at(contacts->bodies, parts[0]);
  const lam_part_state *b = lam_part_at(contacts->bodies, parts[1]);
  const lam_proxy *proxies = contacts->bodies->broadphase->proxies.items;
  bool placed = proxies[part].placed || proxies[other].placed;
  contacts->keys.items[index] = (lam_pair_key){.part = {parts[0], parts[1]}, .body = {a->body, b->body}};
  lam_start_pair(&contacts->keys.items[index], placed);
  hash_pair(contacts, index);
  contacts->placed_pairs += placed;
  lam_pair *pair = &contacts->pairs.items[index];
  *pair = (lam_pair){0};
  for (int side = 0; side < 2; side++) {
    int *head = &contacts->first_ends.items[parts[side]];
    pair->next[side] = *head;
    pair->previous[side] = LAM_NONE;
    if (*head != LAM_NONE)
      contacts->pairs.items[*head / 2].previous[*head % 2] = 2 * index + side;
    *head = 2 * index + side;
  }
  // A sleeper that is newly placed has been put to sleep on purpose.
  bool meant = (proxies[parts[0]].placed && lam_is_dynamic(contacts->bodies, a->body)) ||
               (proxies[parts[1]].placed && lam_is_dynamic(contacts->bodies, b->body));
  if (lam_is_awake(contacts->bodies, a->body) || lam_is_awake(contacts->bodies, b->body))
    activate_pair(contacts, index);
  else if (!meant)
    lam_wake(contacts, lam_is_dynamic(contacts->bodies, a->body) ? a->body : b->body);
}

static bool make_pairs(void *user, int part, const int *others, int count) {
  lam_contacts *contacts = user;
  if (!reserve_pairs(contacts, count))
    return false;
  for (int i = 0; i < count; i++)
    if (lam_user_lets_meet(contacts->bodies, part, others[i]))
      create_pair(contacts, part, others[i]);
  return true;
}

bool lam_find_pairs(lam_contacts *contacts) {
  return lam_offer_pairs(contacts->bodies->broadphase, (lam_pair_maker){wants_pair, make_pairs, contacts});
}

void lam_destroy_pair(lam_contacts *contacts, int index) {
  lam_pair *pair = &contacts->pairs.items[index];
  lam_pair_key *key = &contacts->keys.items[index];
  for (int side = 0; side < 2; side++) {
    int *head = &contacts->first_ends.items[key->part[side]];
    int next = pair->next[side];
    int previous = pair->previous[side];
    *(previous == LAM_NONE ? head : &contacts->pairs.items[previous / 2].next[previous % 2]) = next;
    if (next != LAM_NONE)
      contacts->pairs.items[next / 2].previous[next % 2] = previous;
  }
  int *link = bucket_of(contacts, key->part[0], key->part[1]);
  while (*link != index)
    link = &contacts->keys.items[*link].next_hashed;
  *link = key->next_hashed;
  key->part[0] = LAM_NONE;
  key->count = key->capacity = 0;
  lam_bits_remove(&contacts->touching, index);
  pair->next[0] = contacts->free_pair;
  contacts->free_pair = index;
  contacts->destroyed_pairs++;
  contacts->live_pairs--;
  lam_bits_remove(&contacts->active, index);
}

void lam_forget_pairs(lam_contacts *contacts, int part) {
  while (contacts->first_ends.items[part] != LAM_NONE) {
    int end = contacts->first_ends.items[part];
    const lam_pair_key *key = &contacts->keys.items[end / 2];
    if (key->count || key->state == LAM_PAIR_BURIED || key->state == LAM_PAIR_PLACED)
      lam_wake(contacts, key->body[!(end % 2)]);
    lam_destroy_pair(contacts, end / 2);
  }
}
