// The narrow phase, for the rest of this module.
#ifndef LAM_CONTACT_NARROW_H
#define LAM_CONTACT_NARROW_H

#include "contact/contacts.h"

// Looks ahead afresh for pairs of awake bodies that have no manifold, after a path has changed. False if memory runs
// out.
bool lam_look_again(lam_contacts *contacts, const int *pairs, int count);

#endif
