#include "world/untangle.h"

#include "world/contacts.h"
#include "world/motion.h"
#include "world/pairs.h"

// A pair that cannot be put back for this many steps is crushed, and its clear pose is given up.
enum { MOST_STRAYING = 30 };

static bool has_moved(const lam_world *world, int part) { return world->paths.items[part].surprise > 0; }

static void move_body(lam_world *world, int body, lam_vec2 centre, double angle) {
  lam_move_end(world, body, centre, angle);
  lam_list_moved(world, &body, 1);
}

// The lighter body takes the pair to its clear pose, and then both shift so that their common centre stays put.
static void put_back(lam_world *world, int index) {
  lam_pair_key *key = &world->keys.items[index];
  const lam_pair *pair = &world->pairs.items[index];
  const lam_frame *a = &world->paths.items[key->part[0]].to;
  const lam_frame *b = &world->paths.items[key->part[1]].to;
  int side = lam_lighter_side(world, key);
  const lam_body_state *light = &world->bodies.items[key->body[side]];
  const lam_body_state *heavy = &world->bodies.items[key->body[!side]];
  // Moving b is the reverse of moving a. Either turns about a's centroid.
  lam_vec2 target = transform_apply(b->transform, pair->clear.position);
  lam_vec2 from = side ? target : a->transform.position;
  lam_vec2 to = side ? a->transform.position : target;
  double turn = light->inverse_inertia > 0 ? (side ? -1 : 1) * (pair->clear.angle - (a->angle - b->angle)) : 0;
  lam_vec2 centre = vec_add(to, vec_rotate(lam_direction(turn), vec_sub(light->centre, from)));
  double share =
      lam_is_awake(world, key->body[!side]) ? heavy->inverse_mass / (heavy->inverse_mass + light->inverse_mass) : 0;
  lam_vec2 shift = vec_scale(share, vec_sub(light->centre, centre));
  move_body(world, key->body[side], vec_add(centre, shift), light->angle + turn);
  if (share > 0)
    move_body(world, key->body[!side], vec_add(heavy->centre, shift), heavy->angle);
}

int lam_put_back(lam_world *world, bool fixed_only) {
  int strays = 0;
  for (int i = 0; i < world->active_pairs.count; i++)
    strays += (world->keys.items[world->active_pairs.items[i]].flags & LAM_PAIR_STRAYED) != 0;
  if (!strays)
    return 0;
  for (int i = 0; i < world->movers.count; i++)
    LAM_EACH_PART(world, world->movers.items[i], part) { world->paths.items[part].surprise = 0; }
  for (int fixed = 1; fixed >= fixed_only; fixed--)
    for (int i = 0; i < world->active_pairs.count; i++) {
      int index = world->active_pairs.items[i];
      lam_pair_key *key = &world->keys.items[index];
      if (!(key->flags & LAM_PAIR_STRAYED))
        continue;
      int side = lam_lighter_side(world, key);
      key->flags |= LAM_PAIR_UNSURE;
      if (lam_is_dynamic(world, key->body[!side]) == fixed || !lam_is_awake(world, key->body[side]) ||
          has_moved(world, key->part[0]) || has_moved(world, key->part[1]))
        continue;
      if (fixed && world->bodies.items[key->body[side]].escaping)
        world->pairs.items[index].wait = MOST_STRAYING;
      else
        put_back(world, index);
    }
  return strays;
}

void lam_age_strays(lam_world *world) {
  for (int i = 0; i < world->active_pairs.count; i++) {
    int index = world->active_pairs.items[i];
    lam_pair_key *key = &world->keys.items[index];
    lam_pair *pair = &world->pairs.items[index];
    if (key->flags & LAM_PAIR_STRAYED && ++pair->wait > MOST_STRAYING) {
      key->flags = LAM_PAIR_UNCHECKED;
      key->count = 0;
      pair->reach = -1;
    }
  }
}
