// The changes of a pair's state that only the narrow phase makes. Each is safe for different pairs at once.
#ifndef LAM_CONTACT_PAIR_STATE_H
#define LAM_CONTACT_PAIR_STATE_H

#include "contact/contacts.h"

// It rises by at least as much as any gap between the two parts has changed since the pair was last held. Parts that
// only travel together, or shake where they are, do not raise it.
static inline double lam_pair_reading(const lam_contacts *contacts, const lam_pair_key *key) {
  const lam_gauge *a = &contacts->bodies->gauges.items[key->part[0]],
                  *b = &contacts->bodies->gauges.items[key->part[1]];
  return a->turning + b->turning +
         vec_rough_length(vec_sub(vec_sub(a->place, b->place), vec(key->apart[0], key->apart[1])));
}

static inline bool lam_boxes_have_parted(const lam_contacts *contacts, const lam_pair_key *key) {
  return !lam_bounds_meet(lam_box_of(contacts->bodies, key->part[0]), lam_box_of(contacts->bodies, key->part[1]));
}

// For a new pair. Unless a part was `placed` there, their boxes were apart when the step began.
void lam_start_pair(lam_pair_key *key, bool placed);
// Works out what a pair takes from its shapes, materials and masses.
void lam_take_pair_constants(const lam_contacts *contacts, const lam_pair_key *key, lam_pair *pair);
// Brings a pair that is new, stale or afar up to date. `start` is its pose at the start of the step.
void lam_ready_pair(lam_contacts *contacts, int index, lam_pose start);
// Takes the clear pose of one with no manifold back to where this step found it.
void lam_rewind_pair(lam_contacts *contacts, int index);
// For one that has a clear pose.
void lam_track_pair(lam_pair_key *key, bool strayed);
// For one with no manifold, whose parts are `gap` apart.
void lam_pass_pair(const lam_contacts *contacts, lam_pair_key *key, double gap);
void lam_part_pair(lam_pair_key *key);
// Lets a pair be until its reading has risen by `slack`; and after the solver, by `margin` more.
void lam_hold_pair(const lam_contacts *contacts, lam_pair_key *key, double slack, float margin);
// Sets the size of its manifold.
void lam_count_contacts(lam_contacts *contacts, int index, int count);
// Has the next sweep look at it.
void lam_expire_pair(lam_pair_key *key);
// Its state, flags and readings in a saved world.
void lam_code_pair_state(lam_codec *codec, lam_pair_key *key);

#endif
