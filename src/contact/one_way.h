// One-way parts. A pair with one is judged when it first touches, and is an ordinary pair for as long as it then does.
//
// A pair that is passing has no clear pose, like one that has just been placed, and is tried again in every step.
#ifndef LAM_CONTACT_ONE_WAY_H
#define LAM_CONTACT_ONE_WAY_H

#include "contact/contacts.h"
#include "patch/walk.h"

// Whether the walker has patches, and none of them is on the solid side.
bool lam_meets_open_side(const lam_contacts *contacts, const lam_pair_key *key, const lam_walker *walker);
// Whether another part of the same body is passing through the one-way part. It overwrites the prober's patches.
bool lam_sibling_is_passing(const lam_contacts *contacts, const lam_pair_key *key, lam_prober *prober);

#endif
