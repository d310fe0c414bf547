// Allocation through the user's hooks, and growing arrays.
#ifndef LAM_BASE_MEMORY_H
#define LAM_BASE_MEMORY_H

#include "lamina/base.h"

// An allocator and a count of what it has given out. Zeroed, it uses malloc.
typedef struct lam_heap {
  lam_allocator allocator;
  size_t bytes;
} lam_heap;

// Uninitialised memory aligned to 64 bytes, or NULL.
void *lam_allocate(lam_heap *heap, size_t count, size_t size);
// NULL is allowed.
void lam_release(lam_heap *heap, void *memory);

// Zeroed, an array is empty.
#define LAM_ARRAY(type)                                                                                                \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    int count, capacity;                                                                                               \
  }

// Makes room in a LAM_ARRAY for `wanted` items in all. On failure it is false and nothing has changed.
#define lam_reserve(heap, array, wanted)                                                                               \
  ((wanted) <= (array).capacity || lam_grow_array(heap, &(array), wanted, sizeof *(array).items))
// Gives back an array's room beyond `wanted` items, which is at least its count, and some to spare.
#define lam_trim(heap, array, wanted)                                                                                  \
  lam_shrink(heap, &(array).items, &(array).capacity, (array).count, wanted, sizeof *(array).items)
// Appends an item; false if there is no memory for it.
#define lam_push(heap, array, ...)                                                                                     \
  (lam_reserve(heap, array, (array).count + 1) ? ((array).items[(array).count++] = (__VA_ARGS__), true) : false)
#define lam_release_array(heap, array)                                                                                 \
  (lam_release(heap, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

// Frees each of the pointers that follow the heap.
#define lam_release_all(heap, ...)                                                                                     \
  lam_release_each(heap, (void *[]){__VA_ARGS__}, sizeof((void *[]){__VA_ARGS__}) / sizeof(void *))
void lam_release_each(lam_heap *heap, void *const *blocks, size_t count);

// The work behind lam_reserve. `array` is the address of a LAM_ARRAY.
bool lam_grow_array(lam_heap *heap, void *array, int64_t wanted, size_t size);
// The same for an array that is kept in another way. `items` is the address of its pointer.
bool lam_grow(lam_heap *heap, void *items, int *capacity, int count, int64_t wanted, size_t size);
// The work behind lam_trim. If memory runs out, the array stays as it is.
void lam_shrink(lam_heap *heap, void *items, int *capacity, int count, int wanted, size_t size);

#endif
