// A pair's manifold: its contacts' memory, and the forces that pass from old ones to new.
#ifndef LAM_CONTACT_MANIFOLD_H
#define LAM_CONTACT_MANIFOLD_H

#include "contact/contacts.h"
#include "patch/walk.h"

// A walker and all that it refers to. It must stay where it is.
typedef struct lam_pair_walker {
  lam_walker walker;
  lam_pairing pairing;
  const lam_contacts *contacts;
  const lam_pair_key *key;
} lam_pair_walker;

// Whether two parts begin the step no deeper in each other than so many skins, with the first moved by `offset`. It
// overwrites the prober's patches, and may starve it.
bool lam_parts_are_shallow(const lam_bodies *bodies, lam_prober *prober, int part, lam_vec2 offset, int other,
                           double skins);
// Starts a walker at the pair's clear pose, with the patches that were found there.
void lam_resume_walker(const lam_contacts *contacts, int index, lam_prober *prober, lam_pair_walker *pair_walker);

typedef struct lam_renewal {
  lam_pose seen;  // The pose that the walker's patches stand for.
  lam_pose start; // The pair's pose at the start of the step.
  float time;     // When in the step the walker's pose is reached.
  bool keep_old;  // Whether contacts that hold at `start` and have no successor last for this step.
} lam_renewal;

// Makes the walker's pose the pair's clear pose, and its patches the pair's contacts. False, with nothing changed, if
// the store is full. Safe for different pairs at once.
bool lam_renew_contacts(lam_contacts *contacts, int index, const lam_walker *walker, const lam_renewal *renewal);
// Gives a pair room for this many contacts, keeping none. False if the store is full.
bool lam_claim_contacts(lam_contacts *contacts, int index, int count);
// Packs or grows the store until it has room for `count` more. False if memory runs out.
bool lam_reserve_contacts(lam_contacts *contacts, int count);

// Gives the store memory for `wanted` in all.
// Packs the store, and gives back the memory that it is not using.
void lam_trim_store(lam_contacts *contacts);
bool lam_grow_store(lam_heap *heap, lam_contact_store *store, int wanted);

#endif
