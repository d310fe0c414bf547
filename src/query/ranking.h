// Keeps the first few of any number of items, in the caller's array and with no other memory.
#ifndef LAM_QUERY_RANKING_H
#define LAM_QUERY_RANKING_H

#include "lamina/base.h"

typedef struct lam_ranking {
  void *items;
  int capacity;
  size_t size;
  bool (*precedes)(const void *context, const void *first, const void *second);
  const void *context;
  int count; // Of all that were offered.
} lam_ranking;

void lam_ranking_offer(lam_ranking *ranking, const void *item);
// Puts the array in order, and returns how many items were offered.
int lam_ranking_finish(lam_ranking *ranking);

#endif
