// The life of a world's contacts, and what a step does to all of them at once.
#include "contact/manifold.h"
#include "contact/pair_state.h"

void lam_start_contacts(lam_contacts *contacts, lam_joints *joints) {
  *contacts = (lam_contacts){.context = joints->context,
                             .bodies = joints->bodies,
                             .islands = joints->islands,
                             .joints = joints,
                             .free_pair = LAM_NONE};
}

static void release_probers(lam_heap *heap, lam_prober *probers, int count) {
  for (int i = 0; i < count; i++)
    lam_prober_destroy(heap, &probers[i]);
  lam_release(heap, probers);
}

bool lam_make_probers(lam_contacts *contacts, int threads, int width) {
  lam_heap *heap = contacts->context->heap;
  lam_prober *probers = lam_allocate(heap, (size_t)threads, sizeof *probers);
  if (!probers)
    return false;
  for (int i = 0; i < threads; i++) {
    memset(&probers[i], 0, sizeof *probers);
    probers[i].width = width;
    if (!lam_prober_grow(heap, &probers[i])) {
      release_probers(heap, probers, i);
      return false;
    }
  }
  release_probers(heap, contacts->probers, contacts->prober_count);
  contacts->probers = probers;
  contacts->prober_count = threads;
  return true;
}

void lam_release_contacts(lam_heap *heap, lam_contacts *contacts) {
  release_probers(heap, contacts->probers, contacts->prober_count);
  lam_release_all(heap, contacts->keys.items, contacts->pairs.items, contacts->first_ends.items, contacts->active.items,
                  contacts->buckets.items, contacts->store.contacts, contacts->store.rows, contacts->store.owners,
                  contacts->active_pairs.items, contacts->buried_pairs.items, contacts->touching.items,
                  contacts->reviewed.items, contacts->blocked.items, contacts->shocked.items,
                  contacts->shock_front.items, contacts->shock_pairs.items);
}

void lam_copy_contacts(lam_copy *copy, lam_contacts *to, const lam_contacts *from) {
  LAM_COPY_ARRAY(keys);
  LAM_COPY_ARRAY(pairs);
  LAM_COPY_ARRAY(first_ends);
  LAM_COPY_ARRAY(active);
  LAM_COPY_ARRAY(touching);
  LAM_COPY_ARRAY(reviewed);
  LAM_COPY_ARRAY(blocked);
  LAM_COPY_ARRAY(buckets);
  LAM_COPY_VALUE(free_pair);
  LAM_COPY_VALUE(live_pairs);
  LAM_COPY_VALUE(any_smothered);
  LAM_COPY_VALUE(placed_pairs);
  LAM_COPY_VALUE(store.used);
  LAM_COPY_VALUE(store.capacity);
  LAM_COPY_ROOM(active_pairs, from->pairs.count);
  size_t used = (size_t)from->store.used;
  if (!copy->writing) {
    copy->failed = copy->failed || !lam_grow_store(copy->heap, &to->store, from->store.capacity);
  } else if (used) {
    memcpy(to->store.contacts, from->store.contacts, used * sizeof *to->store.contacts);
    memcpy(to->store.rows, from->store.rows, used * sizeof *to->store.rows);
    memcpy(to->store.owners, from->store.owners, used * sizeof *to->store.owners);
  }
}

void lam_begin_contacts(lam_contacts *contacts) {
  for (int i = 0; i < contacts->prober_count; i++)
    contacts->probers[i].probes = 0;
  contacts->active_pairs.count = lam_bits_list(&contacts->active, contacts->active_pairs.items);
  contacts->buried_pairs.count = 0;
  lam_bits_clear(&contacts->blocked);
}

void lam_forget_contact_forces(lam_contacts *contacts) {
  for (int i = 0; i < contacts->active_pairs.count; i++) {
    lam_pair_key *key = &contacts->keys.items[contacts->active_pairs.items[i]];
    lam_expire_pair(key);
    for (int k = key->first; k < key->first + key->count; k++)
      contacts->store.rows[k] = (lam_row){0};
  }
}

int lam_count_probes(const lam_contacts *contacts) {
  int probes = 0;
  for (int i = 0; i < contacts->prober_count; i++)
    probes += contacts->probers[i].probes;
  return probes;
}
