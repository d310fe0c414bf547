// Asking the user about contacts before they are solved.
#include "world/access.h"

static bool check_surface(lam_world *world, lam_surface surface) {
  const char *call = "the pre-solve callback";
  return lam_check_range(world, call, "friction", surface.friction, 0, LAM_LARGEST) &&
         lam_check_range(world, call, "restitution", surface.restitution, 0, 1) &&
         lam_check_range(world, call, "speed", surface.speed, -2 * LAM_LARGEST, 2 * LAM_LARGEST);
}

static void ask(lam_world *world, int pair) {
  const lam_pair_key *key = &world->contacts.keys.items[pair];
  int side = !lam_part_at(&world->bodies, key->part[0])->pre_solve;
  if (!lam_part_at(&world->bodies, key->part[side])->pre_solve)
    return;
  lam_touch touch;
  lam_sum_touches(&world->events, 2 * pair + side, &touch);
  lam_surface usual = lam_surface_of(&world->contacts, key), surface = usual;
  if (!world->pre_solve(world->pre_solve_user, &touch, &surface))
    lam_uncheck_pair(&world->contacts, pair);
  else if ((surface.friction != usual.friction || surface.restitution != usual.restitution ||
            surface.speed != usual.speed) &&
           check_surface(world, surface))
    lam_resurface_pair(&world->contacts, pair, surface);
}

void lam_pre_solve(lam_world *world) {
  if (!world->pre_solve)
    return;
  LAM_EACH_TOUCHING_PAIR(&world->contacts, pair) { ask(world, pair); }
  for (int i = 0; i < world->contacts.buried_pairs.count; i++)
    if (!world->contacts.keys.items[world->contacts.buried_pairs.items[i]].count)
      ask(world, world->contacts.buried_pairs.items[i]);
  lam_relist_buried(&world->contacts);
}

lam_status lam_world_set_pre_solve_callback(lam_world *world, lam_pre_solve_callback *callback, void *user) {
  if (!lam_may_change(world, __func__))
    return lam_failure(world);
  world->pre_solve = callback;
  world->pre_solve_user = user;
  return LAM_OK;
}
