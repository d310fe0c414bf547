// The table of pairs, for the rest of this module.
#ifndef LAM_CONTACT_PAIRS_H
#define LAM_CONTACT_PAIRS_H

#include "contact/contacts.h"

// The same for either order, and below 2^32.
static inline uint64_t lam_hash_parts(int a, int b) {
  uint64_t hash = ((uint64_t)(a + b) << 32 | (uint32_t)(a ^ b)) * 0x9e3779b97f4a7c15U;
  return (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U >> 32;
}

// smother.c: whether two parts must wait for their pair.
bool lam_is_postponed(const lam_contacts *contacts, int a, int b);

// Makes the table afresh, if it is too small for this many pairs. False if memory runs out.
bool lam_reserve_buckets(lam_contacts *contacts, int pairs);
void lam_rehash_pairs(lam_contacts *contacts);

#endif
