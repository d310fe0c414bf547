#include "world/links.h"

#include "world/joints.h"

#include <string.h>

typedef struct listing {
  lam_link *links;
  int count, before;
  bool same; // As the last step's, so far.
} listing;

static inline void add_link(listing *list, lam_link link) {
  list->same = list->same && list->count < list->before && !memcmp(&list->links[list->count], &link, sizeof link);
  list->links[list->count++] = link;
}

bool lam_list_links(lam_world *world) {
  int ties = lam_list_joints(world);
  if (ties < 0 || !lam_reserve(&world->heap, world->links, (int64_t)world->store.used + ties + 1))
    return false;
  listing list = {world->links.items, 0, world->links.count, !world->rescheduling};
  for (int i = 0; i < world->active_pairs.count; i++) {
    const lam_pair_key *key = &world->keys.items[world->active_pairs.items[i]];
    lam_link link = {key->first, key->body[0], key->body[1], key->flags & LAM_PAIR_LINK_FLAGS};
    if (!list.same) {
      // The first is written even for a pair with none, which spares a branch that cannot be predicted.
      list.links[list.count] = link;
      list.count += key->count > 0;
      link.row++;
    }
    for (; link.row < key->first + key->count; link.row++)
      add_link(&list, link);
  }
  world->stats.patches = list.count;
  for (int i = 0; i < world->joints.active.count; i++) {
    const lam_joint_key *key = &world->joints.keys.items[world->joints.active.items[i]];
    int tie = key->first_tie;
    for (unsigned roles = key->roles; roles; roles &= roles - 1)
      add_link(&list, (lam_link){tie++, key->body[1], key->body[0], lam_tie_flags(__builtin_ctz(roles))});
  }
  world->links.count = list.count;
  world->rescheduling = !list.same || list.count != list.before;
  return true;
}
