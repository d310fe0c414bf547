#include "world/links.h"

#include "world/joints.h"

typedef int32_t link_words __attribute__((vector_size(sizeof(lam_link)), aligned(4), may_alias));

typedef struct listing {
  lam_link *links;
  int count;
  link_words changes; // From the last step's list, in any bit.
} listing;

// What lies past the end of the last list does not matter, since a longer list is a change anyway.
static inline void add_link(listing *list, link_words link) {
  link_words *place = (link_words *)&list->links[list->count++];
  list->changes |= *place ^ link;
  *place = link;
}

bool lam_list_links(lam_world *world) {
  int ties = lam_list_joints(world);
  if (ties < 0 || !lam_reserve(&world->heap, world->links, (int64_t)world->store.used + ties + 1))
    return false;
  listing list = {.links = world->links.items};
  const lam_pair_key *keys = world->keys.items;
  const int *pairs = world->active_pairs.items;
  for (int i = 0, count = world->active_pairs.count; i < count; i++) {
    const lam_pair_key *key = &keys[pairs[i]];
    for (int row = key->first, end_row = row + key->count; row < end_row; row++)
      add_link(&list, (link_words){row, key->body[0], key->body[1], key->flags & LAM_PAIR_LINK_FLAGS});
  }
  world->stats.patches = list.count;
  for (int i = 0; i < world->joints.active.count; i++) {
    const lam_joint_key *key = &world->joints.keys.items[world->joints.active.items[i]];
    int tie = key->first_tie;
    for (unsigned roles = key->roles; roles; roles &= roles - 1)
      add_link(&list, (link_words){tie++, key->body[1], key->body[0], lam_tie_flags(__builtin_ctz(roles))});
  }
  if (list.count != world->links.count || list.changes[0] | list.changes[1] | list.changes[2] | list.changes[3])
    world->rescheduling = true;
  world->links.count = list.count;
  return true;
}
