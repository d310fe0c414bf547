// Median splits, which unlike a grid or a space-filling curve are not upset by a few boxes far from the rest.
#include "broadphase/order.h"

#include "base/simd.h"
#include "broadphase/tuning.h"

// Moves to the front the entries whose key is below `limit`, or also equal to it, and returns where they end. The
// comparisons cannot be predicted, so they are gathered as bits instead of being branched on.
static inline int partition(lam_order_entry *entries, int begin, int end, int key, float limit, bool or_equal) {
  int front = begin;
  for (int block = begin; block < end; block += 64) {
    uint64_t chosen = 0;
    for (int i = end - block < 64 ? end : block + 64; i-- > block;)
      chosen = 2 * chosen + (or_equal ? entries[i].keys[key] <= limit : entries[i].keys[key] < limit);
    for (; chosen; chosen &= chosen - 1) {
      lam_order_entry *place = &entries[block + __builtin_ctzll(chosen)], entry = *place;
      *place = entries[front];
      entries[front++] = entry;
    }
  }
  return front;
}

// The median of three keys, from scattered places so that regular scenes do not give bad pivots time after time.
static float choose_pivot(const lam_order_entry *entries, int begin, int end, int key) {
  float keys[3];
  uint32_t place = (uint32_t)(begin + end);
  for (int i = 0; i < 3; i++) {
    place = (place + 1) * 0x9e3779b1U;
    keys[i] = entries[begin + (int)((uint64_t)place * (uint64_t)(end - begin) >> 32)].keys[key];
  }
  float low = keys[0] < keys[1] ? keys[0] : keys[1], high = keys[0] > keys[1] ? keys[0] : keys[1];
  high = high < keys[2] ? high : keys[2];
  return low > high ? low : high;
}

// Leaves no key before `middle` greater than any key from there on.
static void split_at(lam_order_entry *entries, int begin, int middle, int end, int key) {
  while (begin < middle && middle < end) {
    float pivot = choose_pivot(entries, begin, end, key);
    int cut = partition(entries, begin, end, key, pivot, false);
    if (cut == begin) {
      cut = partition(entries, begin, end, key, pivot, true);
      if (cut >= middle)
        return;
    }
    if (cut <= middle)
      begin = cut;
    else
      end = cut;
  }
}

static int longer_axis(const lam_order_entry *entries, int begin, int end) {
  lanes low = {entries[begin].keys[ORDER_X], entries[begin].keys[ORDER_Y]}, high = low;
  for (int i = begin + 1; i < end; i++) {
    lanes centre = {entries[i].keys[ORDER_X], entries[i].keys[ORDER_Y]};
    low = lanes_min(low, centre);
    high = lanes_max(high, centre);
  }
  lanes extent = high - low;
  return extent[0] >= extent[1] ? ORDER_X : ORDER_Y;
}

static void order_by_place(lam_order_entry *entries, int begin, int end) {
  if (begin / LAM_GROUP >= (end - 1) / LAM_GROUP)
    return;
  // Cut between the highest nodes that the range spans, as near to its middle as may be.
  int64_t span = LAM_GROUP;
  while (begin / (span * LAM_GROUP) != (end - 1) / (span * LAM_GROUP))
    span *= LAM_GROUP;
  int middle = (int)((begin / span + (end - 1) / span + 1) / 2 * span);
  split_at(entries, begin, middle, end, longer_axis(entries, begin, end));
  order_by_place(entries, begin, middle);
  order_by_place(entries, middle, end);
}

// Moves to the front the boxes that are not much larger than the median, and returns where they end.
static int gather_small(lam_order_entry *entries, int begin, int end) {
  int middle = begin + (end - begin) / 2;
  split_at(entries, begin, middle, end, ORDER_SIZE);
  float median = 0;
  for (int i = begin; i < middle; i++)
    median = entries[i].keys[ORDER_SIZE] > median ? entries[i].keys[ORDER_SIZE] : median;
  return partition(entries, middle, end, ORDER_SIZE, SIZE_CLASS_RATIO * median, true);
}

// A large box among small ones would draw every query near it into their leaf, so sizes are kept apart.
void lam_order_boxes(lam_order_entry *entries, int begin, int end) {
  for (int size_class = 1; size_class < SIZE_CLASSES && end - begin > LAM_GROUP; size_class++) {
    int large = gather_small(entries, begin, end);
    order_by_place(entries, begin, large);
    begin = large;
  }
  order_by_place(entries, begin, end);
}
