// Ordering boxes so that each aligned run of 16, 256, 4,096 and so on is compact.
#ifndef LAM_BROADPHASE_ORDER_H
#define LAM_BROADPHASE_ORDER_H

enum { ORDER_X, ORDER_Y, ORDER_SIZE, ORDER_KEYS };

typedef struct lam_order_entry {
  float keys[ORDER_KEYS]; // The box's centre, and its width plus height. None is NaN.
  int id;
} lam_order_entry;

// Reorders entries[begin] to entries[end - 1]. Runs are aligned to the start of the array, not to `begin`.
void lam_order_boxes(lam_order_entry *entries, int begin, int end);

#endif
