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

// For a set that other threads are changing too.
static inline void lam_bits_set_shared(lam_bits *bits, int i, bool member) {
  if (member)
    __atomic_fetch_or(&bits->items[i >> 6], (uint64_t)1 << (i & 63), __ATOMIC_RELAXED);
  else
    __atomic_fetch_and(&bits->items[i >> 6], ~((uint64_t)1 << (i & 63)), __ATOMIC_RELAXED);
}

static inline void lam_bits_clear(lam_bits *bits) {
  for (int i = 0, count = bits->count; i < count; i++)
    bits->items[i] = 0;
}

typedef struct lam_bit_cursor {
  int word, member;
  uint64_t left;
} lam_bit_cursor;

static inline bool lam_next_in_both(const lam_bits *a, const lam_bits *b, lam_bit_cursor *at) {
  while (!at->left) {
    if (++at->word >= a->count || at->word >= b->count)
      return false;
    at->left = a->items[at->word] & b->items[at->word];
  }
  at->member = 64 * at->word + __builtin_ctzll(at->left);
  at->left &= at->left - 1;
  return true;
}

// Visits in rising order. The loop's body may take out the member that it has, and must not `break`.
// NOLINTBEGIN(bugprone-macro-parentheses): the last argument is declared.
#define LAM_EACH_IN_BOTH(a, b, i)                                                                                      \
  for (lam_bit_cursor i##_at = {.word = -1}; lam_next_in_both(a, b, &i##_at);)                                         \
    for (int i = i##_at.member, i##_once = 1; i##_once; i##_once = 0)
#define LAM_EACH_IN(bits, i) LAM_EACH_IN_BOTH(bits, bits, i)
// NOLINTEND(bugprone-macro-parentheses)

// Writes the members in rising order, and returns how many there are.
static inline int lam_bits_list(const lam_bits *bits, int *members) {
  int count = 0;
  for (int i = 0; i < bits->count; i++)
    for (uint64_t word = bits->items[i]; word; word &= word - 1)
      members[count++] = 64 * i + __builtin_ctzll(word);
  return count;
}

#endif
