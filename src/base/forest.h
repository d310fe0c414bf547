// Disjoint sets of integers, as a forest in which each item names its parent. A root is the least of its set.
#ifndef LAM_BASE_FOREST_H
#define LAM_BASE_FOREST_H

static inline int lam_find_root(int *parents, int item) {
  while (parents[item] != item)
    item = parents[item] = parents[parents[item]];
  return item;
}

static inline void lam_unite(int *parents, int a, int b) {
  a = lam_find_root(parents, a);
  b = lam_find_root(parents, b);
  parents[a] = parents[b] = a < b ? a : b;
}

#endif
