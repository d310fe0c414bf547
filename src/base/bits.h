// A set of small integers, one bit each. Listing it in order costs little however few members it has.
#ifndef LAM_BASE_BITS_H
#define LAM_BASE_BITS_H

#include "base/memory.h"

typedef LAM_ARRAY(uint64_t) lam_bits;

// Makes room for members below `limit`. False if memory runs out.
static inline bool lam_bits_reserve(lam_heap *heap, lam_bits *bits, int limit) {
  int words = limit / 64 + 1;
  if (!lam_reserve(heap, *bits, words))
    return false;
  while (bits->count < words)
    bits->items[bits->count++] = 0;
  return true;
}

static inline bool lam_bits_has(const lam_bits *bits, int i) { return bits->items[i >> 6] >> (i & 63) & 1; }
static inline void lam_bits_add(lam_bits *bits, int i) { bits->items[i >> 6] |= (uint64_t)1 << (i & 63); }
static inline void lam_bits_remove(lam_bits *bits, int i) { bits->items[i >> 6] &= ~((uint64_t)1 << (i & 63)); }

static inline void lam_bits_set(lam_bits *bits, int i, bool member) {
  (member ? lam_bits_add : lam_bits_remove)(bits, i);
}

// Writes the members in rising order, and returns how many there are.
static inline int lam_bits_list(const lam_bits *bits, int *members) {
  int count = 0;
  for (int i = 0; i < bits->count; i++)
    for (uint64_t word = bits->items[i]; word; word &= word - 1)
      members[count++] = 64 * i + __builtin_ctzll(word);
  return count;
}

#endif
