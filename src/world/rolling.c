#include "world/rolling.h"

// Of the torque that would stop the rolling in one step: the share that is applied, and the share that is remembered.
// What is remembered holds a ball still on a slope.
#define APPLIED 0.6
#define REMEMBERED 0.15

static void resist(lam_world *world, const lam_pair_key *key) {
  const lam_body_state *a = &world->bodies.items[key->body[0]];
  const lam_body_state *b = &world->bodies.items[key->body[1]];
  double length = lam_max(world->parts.items[key->part[0]].material.rolling_resistance,
                          world->parts.items[key->part[1]].material.rolling_resistance);
  double inverse_inertias = a->inverse_inertia + b->inverse_inertia;
  if (length == 0 || inverse_inertias == 0)
    return;
  double stop = (b->spin - a->spin) * world->rate / (inverse_inertias * key->count);
  double torque = 0;
  for (int i = key->first; i < key->first + key->count; i++) {
    lam_contact *contact = &world->store.contacts[i];
    const lam_row *row = &world->store.rows[i];
    // A flat face does not roll.
    if ((contact->patch.flags & (LAM_PATCH_TWO_ROWS | LAM_PATCH_ROUND)) == LAM_PATCH_TWO_ROWS)
      continue;
    double most = length * (row->impulse[0] + row->impulse[1]) * LAM_SUBSTEPS * world->rate;
    contact->torque = (float)lam_clamp(contact->torque + REMEMBERED * stop, -most, most);
    torque += lam_clamp(contact->torque + APPLIED * stop, -most, most);
  }
  world->motions.items[key->body[0]].acceleration[2] += (float)(a->inverse_inertia * torque);
  world->motions.items[key->body[1]].acceleration[2] -= (float)(b->inverse_inertia * torque);
}

void lam_resist_rolling(lam_world *world) {
  for (int i = 0; world->resists_rolling && i < world->active_pairs.count; i++) {
    int index = world->active_pairs.items[i];
    if (world->keys.items[index].count && world->pairs.items[index].special)
      resist(world, &world->keys.items[index]);
  }
}
