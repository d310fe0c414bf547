// The table of pairs, for the rest of this module.
#ifndef LAM_CONTACT_PAIRS_H
#define LAM_CONTACT_PAIRS_H

#include "contact/contacts.h"

// Makes the table afresh, if it is too small for this many pairs. False if memory runs out.
bool lam_reserve_buckets(lam_contacts *contacts, int pairs);

#endif
