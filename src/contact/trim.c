// Giving back the memory of pairs that are gone.
#include "contact/manifold.h"
#include "contact/pairs.h"
#include "contact/tuning.h"

// While the pairs are being moved down, each key's `next_hashed` holds its new index.
static int moved_end(const lam_contacts *contacts, int end) {
  return end == LAM_NONE ? end : 2 * contacts->keys.items[end / 2].next_hashed + end % 2;
}

// The pairs keep their order.
static void close_up_pairs(lam_contacts *contacts) {
  lam_pair_key *keys = contacts->keys.items;
  for (int i = 0, count = 0; i < contacts->keys.count; i++) {
    keys[i].next_hashed = count;
    count += keys[i].part[0] != LAM_NONE;
  }
  for (int part = 0; part < contacts->first_ends.count; part++)
    contacts->first_ends.items[part] = moved_end(contacts, contacts->first_ends.items[part]);
  for (int i = 0; i < contacts->keys.count; i++)
    for (int side = 0; side < 2 && keys[i].part[0] != LAM_NONE; side++) {
      lam_pair *pair = &contacts->pairs.items[i];
      pair->next[side] = moved_end(contacts, pair->next[side]);
      pair->previous[side] = moved_end(contacts, pair->previous[side]);
    }
  for (int i = 0; i < contacts->keys.count; i++) {
    int to = keys[i].next_hashed;
    if (keys[i].part[0] == LAM_NONE || to == i)
      continue;
    keys[to] = keys[i];
    contacts->pairs.items[to] = contacts->pairs.items[i];
    lam_bits_set(&contacts->active, to, lam_bits_has(&contacts->active, i));
    lam_bits_remove(&contacts->active, i);
    lam_bits_set(&contacts->touching, to, keys[to].count);
    lam_bits_remove(&contacts->touching, i);
    for (int k = 0; k < keys[to].capacity; k++)
      contacts->store.owners[keys[to].first + k] = to;
  }
  contacts->keys.count = contacts->pairs.count = contacts->live_pairs;
  contacts->free_pair = LAM_NONE;
  contacts->destroyed_pairs++;
}

bool lam_trim_contacts(lam_contacts *contacts) {
  lam_heap *heap = contacts->context->heap;
  int count = contacts->live_pairs;
  if (contacts->keys.count <= LEAST_TRIMMED || contacts->keys.count / SPARSE_PAIRS < count)
    return false;
  lam_trim_store(contacts);
  close_up_pairs(contacts);
  lam_trim(heap, contacts->keys, count);
  lam_trim(heap, contacts->pairs, count);
  contacts->active_pairs.count = contacts->buckets.count = 0;
  lam_trim(heap, contacts->active_pairs, count);
  lam_trim(heap, contacts->buckets, 2 * count);
  contacts->buckets.count = contacts->buckets.capacity;
  lam_rehash_pairs(contacts);
  lam_release_array(heap, contacts->buried_pairs);
  lam_release_array(heap, contacts->shock_pairs);
  return true;
}
