// Rolling resistance, as a torque that is chosen before the solver runs.
//
// A normal row moved ahead of the contact would give the same torque, but would also lift a fast wheel off the ground.
#include "body/motion.h"
#include "contact/contacts.h"
#include "contact/tuning.h"

static void resist(lam_contacts *contacts, const lam_pair_key *key) {
  const lam_body_state *a = lam_body_at(contacts->bodies, key->body[0]);
  const lam_body_state *b = lam_body_at(contacts->bodies, key->body[1]);
  double length = lam_max(lam_part_at(contacts->bodies, key->part[0])->material.rolling_resistance,
                          lam_part_at(contacts->bodies, key->part[1])->material.rolling_resistance);
  double inverse_inertias = a->inverse_inertia + b->inverse_inertia;
  if (length == 0 || inverse_inertias == 0)
    return;
  double stop = (b->spin - a->spin) * contacts->context->rate / (inverse_inertias * key->count);
  double torque = 0;
  for (int i = key->first; i < key->first + key->count; i++) {
    lam_contact *contact = &contacts->store.contacts[i];
    const lam_row *row = &contacts->store.rows[i];
    // A flat face does not roll.
    if (contact->patch.flags & LAM_PATCH_TWO_ROWS)
      continue;
    double most = length * (row->force[0] + row->force[1]);
    contact->torque = (float)lam_clamp(contact->torque + REMEMBERED * stop, -most, most);
    torque += lam_clamp(contact->torque + APPLIED * stop, -most, most);
  }
  lam_add_predicted_torque(contacts->bodies, key->body[0], torque);
  lam_add_predicted_torque(contacts->bodies, key->body[1], -torque);
}

void lam_resist_rolling(lam_contacts *contacts) {
  for (int i = 0; contacts->bodies->resists_rolling && i < contacts->active_pairs.count; i++) {
    int index = contacts->active_pairs.items[i];
    if (contacts->keys.items[index].count && contacts->pairs.items[index].special)
      resist(contacts, &contacts->keys.items[index]);
  }
}
