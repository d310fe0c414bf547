// The friction, restitution and surface speed of a pair.
#include "contact/pair_state.h"

static double mix(lam_mixing rule, lam_mixing usual, double a, double b) {
  switch (rule == LAM_MIX_USUAL ? usual : rule) {
  case LAM_MIX_GEOMETRIC:
    return sqrt(a * b);
  case LAM_MIX_MEAN:
    return (a + b) / 2;
  case LAM_MIX_PRODUCT:
    return lam_min(a * b, LAM_LARGEST);
  case LAM_MIX_LEAST:
    return lam_min(a, b);
  default:
    return lam_max(a, b);
  }
}

lam_surface lam_surface_of(const lam_contacts *contacts, const lam_pair_key *key) {
  const lam_context *context = contacts->context;
  const lam_material *a = &lam_part_at(contacts->bodies, key->part[0])->material;
  const lam_material *b = &lam_part_at(contacts->bodies, key->part[1])->material;
  // Two surfaces that run clockwise run against each other where they meet.
  lam_surface surface = {.speed = a->surface_speed + b->surface_speed};
  if (lam_tread_of(contacts->bodies, key->body[0]) || lam_tread_of(contacts->bodies, key->body[1]))
    return surface;
  surface.friction = mix(context->friction_mixing, LAM_MIX_GEOMETRIC, a->friction, b->friction);
  surface.restitution = mix(context->restitution_mixing, LAM_MIX_GREATEST, a->restitution, b->restitution);
  return surface;
}

void lam_resurface_pair(lam_contacts *contacts, int index, lam_surface surface) {
  lam_pair_key *key = &contacts->keys.items[index];
  if (key->state == LAM_PAIR_BURIED)
    return;
  for (int i = key->first; i < key->first + key->count; i++) {
    lam_row *row = &contacts->store.rows[i];
    row->friction = (float)surface.friction;
    row->restitution = (float)surface.restitution;
    row->surface_speed = (float)lam_clockwise(contacts->context, surface.speed);
    lam_tread_on_row(contacts, key, row);
  }
  key->link_flags = (uint8_t)((key->link_flags & ~LAM_LINK_BOUNCY) | (surface.restitution > 0 ? LAM_LINK_BOUNCY : 0));
  lam_expire_pair(key);
}

// Its sole runs like a conveyor's belt, so that the ground takes the reaction to all that it pushes.
void lam_tread_on_row(const lam_contacts *contacts, const lam_pair_key *key, lam_row *row) {
  for (int side = 0; side < 2; side++) {
    const lam_tread *tread = lam_tread_of(contacts->bodies, key->body[side]);
    double rise = tread ? (side ? -1 : 1) * vec_dot(tread->up, vec(row->normal_x, row->normal_y)) : 0;
    if (tread && rise > 0 && rise >= tread->least_rise) {
      row->friction = (float)tread->grip;
      row->surface_speed += (float)(tread->speed / rise);
    }
  }
}
