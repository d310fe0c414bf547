// Keeping a pair's contacts: their memory, and the impulses that pass from old ones to new.
#ifndef LAM_WORLD_CONTACTS_H
#define LAM_WORLD_CONTACTS_H

#include "overlap/walk.h"
#include "world/state.h"

// Contacts are reused until their pair has moved this many skins. The idea is Erin Catto's, from Box2D.
#define LAM_REUSE 2.0

// A walker and all that it refers to. It must stay where it is.
typedef struct lam_pursuer {
  lam_walker walker;
  lam_pairing pairing;
  const lam_world *world;
  const lam_pair_key *key;
} lam_pursuer;

// Brings a pair that is stale or afar up to date. `start` is its pose at the start of the step.
void lam_ready_pair(lam_world *world, int index, lam_pose start);
// Starts a walker at the pair's clear pose, with the patches that were found there.
void lam_resume_walker(const lam_world *world, int index, lam_prober *prober, lam_pursuer *pursuer);
// The side of a pair that gives way more easily.
int lam_lighter_side(const lam_world *world, const lam_pair_key *key);

typedef struct lam_renewal {
  lam_pose seen;  // The pose that the walker's patches stand for.
  lam_pose start; // The pair's pose at the start of the step.
  float time;     // When in the step the walker's pose is reached.
  bool keep_old;  // Whether contacts that hold at `start` and have no successor last for this step.
  bool calm;      // Whether the pair is all but at rest.
} lam_renewal;

// Makes the walker's pose the pair's clear pose, and its patches the pair's contacts. False, with nothing changed, if
// the store is full. Safe for different pairs at once.
bool lam_renew_contacts(lam_world *world, int index, const lam_walker *walker, const lam_renewal *renewal);
// Gives a pair room for this many contacts, keeping none. False if the store is full.
bool lam_claim_contacts(lam_world *world, int index, int count);
// Packs or grows the store until it has room for `count` more. False if memory runs out.
bool lam_reserve_contacts(lam_world *world, int count);

// The pose that a contact was found at.
static inline lam_pose lam_contact_pose(const lam_pair *pair, const lam_contact *contact) {
  return (lam_pose){vec_add(pair->seen.position, vec(contact->x, contact->y)), pair->seen.angle + contact->angle};
}

// A contact kept from an earlier pose.
enum { LAM_PATCH_OLD = 8 };

#endif
