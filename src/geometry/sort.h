// A stable merge sort of points with tags. qsort may call malloc, and orders ties differently between platforms.
#ifndef LAM_GEOMETRY_SORT_H
#define LAM_GEOMETRY_SORT_H

#include "geometry/region.h"
#include <string.h>

typedef struct lam_tagged {
  lam_vec2 point;
  int tag;
} lam_tagged;

typedef LAM_ARRAY(lam_tagged) lam_tagged_list;
typedef bool lam_tagged_order(const lam_tagged *a, const lam_tagged *b, const void *context);

// The order of the sweep: by x, then by y.
static inline bool lam_point_precedes(lam_vec2 a, lam_vec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

static inline void lam_insertion_sort(lam_tagged *items, int count, lam_tagged_order *precedes, const void *context) {
  for (int i = 1; i < count; i++) {
    lam_tagged item = items[i];
    int place = i;
    for (; place > 0 && precedes(&item, &items[place - 1], context); place--)
      items[place] = items[place - 1];
    items[place] = item;
  }
}

static inline void lam_merge_runs(lam_tagged *items, int middle, int count, lam_tagged *spare,
                                  lam_tagged_order *precedes, const void *context) {
  if (!precedes(&items[middle], &items[middle - 1], context))
    return;
  memcpy(spare, items + middle, (size_t)(count - middle) * sizeof *items);
  for (int low = middle - 1, high = count - middle - 1; high >= 0;)
    items[--count] = low >= 0 && precedes(&spare[high], &items[low], context) ? items[low--] : spare[high--];
}

// It is inline so that the comparison is too. False if memory runs out.
static inline bool lam_sort(lam_heap *heap, lam_tagged_list *list, lam_tagged_order *precedes, const void *context) {
  const int run = 8, count = list->count;
  if (count > run && !lam_reserve(heap, *list, count + count / 2))
    return false;
  lam_tagged *items = list->items;
  for (int first = 0; first < count; first += run)
    lam_insertion_sort(items + first, count - first < run ? count - first : run, precedes, context);
  for (int width = run; width < count; width *= 2)
    for (int first = 0; first + width < count; first += 2 * width)
      lam_merge_runs(items + first, width, count - first < 2 * width ? count - first : 2 * width, items + count,
                     precedes, context);
  return true;
}

#endif
