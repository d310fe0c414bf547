#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

// Sits just before the memory that is handed out.
typedef struct header {
  void *block;
  size_t bytes;
} header;

void *lam_allocate(lam_heap *heap, size_t count, size_t size) {
  size_t extra = sizeof(header) + ALIGNMENT - 1;
  if (size && count > (SIZE_MAX - extra) / size)
    return NULL;
  size_t bytes = count * size + extra;
  char *block = heap->allocator.allocate ? heap->allocator.allocate(heap->allocator.user, bytes) : malloc(bytes);
  if (!block)
    return NULL;
  char *memory = block + extra - ((uintptr_t)block + extra) % ALIGNMENT;
  memcpy(memory - sizeof(header), &(header){block, bytes}, sizeof(header));
  heap->bytes += bytes;
  return memory;
}

void lam_release(lam_heap *heap, void *memory) {
  if (!memory)
    return;
  header head;
  memcpy(&head, (char *)memory - sizeof head, sizeof head);
  heap->bytes -= head.bytes;
  if (!heap->allocator.allocate)
    free(head.block);
  else if (heap->allocator.release)
    heap->allocator.release(heap->allocator.user, head.block);
}

bool lam_grow(lam_heap *heap, void *items, int *capacity, int count, int64_t wanted, size_t size) {
  // Room to spare, so that a count that hovers near its peak does not allocate again.
  int64_t roomy = wanted + wanted / 2 + 4;
  if (roomy > INT_MAX)
    return false;
  void *grown = lam_allocate(heap, (size_t)roomy, size);
  if (!grown)
    return false;
  void *old;
  memcpy(&old, items, sizeof old);
  if (count)
    memcpy(grown, old, (size_t)count * size);
  lam_release(heap, old);
  memcpy(items, &grown, sizeof grown);
  *capacity = (int)roomy;
  return true;
}
