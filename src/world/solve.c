// Gathering the rows of contacts and joints for the solver.
#include "world/world.h"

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

static bool list_links(lam_world *world) {
  int constraints = lam_list_joints(&world->joints);
  if (constraints < 0 ||
      !lam_reserve(&world->heap, world->links, (int64_t)world->contacts.store.used + constraints + 1))
    return false;
  listing list = {.links = world->links.items};
  const lam_pair_key *keys = world->contacts.keys.items;
  LAM_EACH_TOUCHING_PAIR(&world->contacts, pair) {
    const lam_pair_key *key = &keys[pair];
    for (int row = key->first, end_row = row + key->count; row < end_row; row++) {
      int flags = key->link_flags;
      if (flags & LAM_LINK_CURVED && world->contacts.store.rows[row].centre == 0)
        flags &= ~LAM_LINK_CURVED;
      add_link(&list, (link_words){row, key->body[0], key->body[1], flags});
    }
  }
  world->stats.patches = list.count;
  for (int i = 0; i < world->joints.active.count; i++) {
    const lam_joint_key *key = &world->joints.keys.items[world->joints.active.items[i]];
    int constraint = key->first_constraint;
    for (unsigned roles = key->roles; roles; roles &= roles - 1)
      add_link(&list, (link_words){constraint++, key->body[1], key->body[0], key->link_flags[__builtin_ctz(roles)]});
  }
  for (int i = 0; i < world->joints.locks.count; i++)
    add_link(&list, (link_words){world->joints.first_lock + i, world->joints.locks.items[i] / 2, LAM_NONE,
                                 LAM_LINK_SLIDE | LAM_LINK_RIGID});
  if (list.count != world->links.count || list.changes[0] | list.changes[1] | list.changes[2] | list.changes[3])
    world->rescheduling = true;
  world->links.count = list.count;
  return true;
}

bool lam_solve_world(lam_world *world) {
  if (!list_links(world))
    return false;
  lam_write_constraints(&world->joints);
  lam_resist_rolling(&world->contacts);
  world->rescheduling |= lam_take_body_changes(&world->bodies);
  lam_problem problem = {.motions = world->bodies.motions.items,
                         .body_count = world->bodies.states.count,
                         .swells = world->continuous.swells.count ? world->continuous.swells.items : NULL,
                         .movers = world->bodies.movers.items,
                         .mover_count = world->bodies.movers.count,
                         .rows = world->contacts.store.rows,
                         .constraints = world->joints.constraints.items,
                         .links = world->links.items,
                         .link_count = world->links.count,
                         .pace = world->context.pace,
                         .dt = (float)world->context.dt,
                         .unchanged = !world->rescheduling};
  bool solved = lam_solve(&world->heap, world->solver, world->context.pool, &problem);
  world->rescheduling = !solved;
  return solved;
}
