// Once the array is full it is a heap, with the item that comes last on top.
#include "query/ranking.h"

#include <string.h>

static char *item_at(const lam_ranking *ranking, int index) {
  return (char *)ranking->items + (size_t)index * ranking->size;
}

static bool precedes(const lam_ranking *ranking, int first, int second) {
  return ranking->precedes(ranking->context, item_at(ranking, first), item_at(ranking, second));
}

static void exchange(const lam_ranking *ranking, int first, int second) {
  char *a = item_at(ranking, first), *b = item_at(ranking, second);
  for (size_t i = 0; i < ranking->size; i++) {
    char kept = a[i];
    a[i] = b[i];
    b[i] = kept;
  }
}

static void sift_down(const lam_ranking *ranking, int index, int count) {
  while (index < count / 2) {
    int child = 2 * index + 1;
    child += child + 1 < count && precedes(ranking, child, child + 1);
    if (!precedes(ranking, index, child))
      return;
    exchange(ranking, index, child);
    index = child;
  }
}

static void make_heap(const lam_ranking *ranking, int count) {
  for (int index = count / 2 - 1; index >= 0; index--)
    sift_down(ranking, index, count);
}

void lam_ranking_offer(lam_ranking *ranking, const void *item) {
  if (ranking->count < ranking->capacity) {
    memcpy(item_at(ranking, ranking->count), item, ranking->size);
    if (ranking->count + 1 == ranking->capacity)
      make_heap(ranking, ranking->capacity);
  } else if (ranking->capacity > 0 && ranking->precedes(ranking->context, item, ranking->items)) {
    memcpy(ranking->items, item, ranking->size);
    sift_down(ranking, 0, ranking->capacity);
  }
  ranking->count++;
}

int lam_ranking_finish(lam_ranking *ranking) {
  int kept = ranking->count < ranking->capacity ? ranking->count : ranking->capacity;
  make_heap(ranking, kept);
  while (--kept > 0) {
    exchange(ranking, 0, kept);
    sift_down(ranking, 0, kept);
  }
  return ranking->count;
}
