// The changes of a pair's state that only the narrow phase makes. Each is safe for different pairs at once.
#ifndef LAM_CONTACT_PAIR_STATE_H
#define LAM_CONTACT_PAIR_STATE_H

#include "contact/contacts.h"

static inline double lam_pair_odometer(const lam_contacts *contacts, const lam_pair_key *key) {
  const lam_gauge *gauges = contacts->bodies->gauges.items;
  return gauges[key->part[0]].odometer + gauges[key->part[1]].odometer;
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
// For one with no manifold, whose parts cannot meet before the odometers get to `until`.
void lam_pass_pair(lam_pair_key *key, double until);
void lam_part_pair(lam_pair_key *key);
// Lets a pair be until the odometers get to `until`; and after the solver, for `margin` more.
void lam_hold_pair(lam_pair_key *key, double until, float margin);
// Has the next sweep look at it.
void lam_expire_pair(lam_pair_key *key);
// Its state, flags and readings in a saved world.
void lam_code_pair_state(lam_codec *codec, lam_pair_key *key);

#endif
