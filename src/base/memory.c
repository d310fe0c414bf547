// Aligned memory from the user's allocator or malloc.
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

// Sits just before the memory that is handed out.
typedef struct header {
  size_t offset; // From the start of the block.
  size_t bytes;
} header;

enum { EXTRA = sizeof(header) + ALIGNMENT - 1 };

static char *aligned_in(char *block) { return block + EXTRA - ((uintptr_t)block + EXTRA) % ALIGNMENT; }

static void *hand_out(lam_heap *heap, char *block, size_t bytes) {
  char *memory = aligned_in(block);
  memcpy(memory - sizeof(header), &(header){(size_t)(memory - block), bytes}, sizeof(header));
  heap->bytes += bytes;
  return memory;
}

void *lam_allocate(lam_heap *heap, size_t count, size_t size) {
  if (size && count > (SIZE_MAX - EXTRA) / size)
    return NULL;
  size_t bytes = count * size + EXTRA;
  char *block = heap->allocator.allocate ? heap->allocator.allocate(heap->allocator.user, bytes) : malloc(bytes);
  return block ? hand_out(heap, block, bytes) : NULL;
}

void lam_release(lam_heap *heap, void *memory) {
  if (!memory)
    return;
  header head;
  memcpy(&head, (char *)memory - sizeof head, sizeof head);
  heap->bytes -= head.bytes;
  if (!heap->allocator.allocate)
    free((char *)memory - head.offset);
  else if (heap->allocator.release)
    heap->allocator.release(heap->allocator.user, (char *)memory - head.offset);
}

void lam_release_each(lam_heap *heap, void *const *blocks, size_t count) {
  for (size_t i = 0; i < count; i++)
    lam_release(heap, blocks[i]);
}

// realloc can move a large block by its pages, with no copy and no second block. WebAssembly has no such pages.
#ifdef __wasm__
enum { USE_REALLOC = false };
#else
enum { USE_REALLOC = true };
#endif

// Keeps the first `kept` bytes.
static void *resize(lam_heap *heap, void *old, size_t kept, size_t count, size_t size) {
  if (!USE_REALLOC || !old || heap->allocator.allocate) {
    void *memory = lam_allocate(heap, count, size);
    if (memory && old) {
      memcpy(memory, old, kept);
      lam_release(heap, old);
    }
    return memory;
  }
  header head;
  memcpy(&head, (char *)old - sizeof head, sizeof head);
  size_t offset = head.offset;
  char *block = count <= (SIZE_MAX - EXTRA) / size ? realloc((char *)old - offset, count * size + EXTRA) : NULL;
  if (!block)
    return NULL;
  if (aligned_in(block) != block + offset)
    memmove(aligned_in(block), block + offset, kept);
  heap->bytes -= head.bytes;
  return hand_out(heap, block, count * size + EXTRA);
}

bool lam_grow(lam_heap *heap, void *items, int *capacity, int count, int64_t wanted, size_t size) {
  // Room to spare, so that a count that hovers near its peak does not allocate again.
  int64_t roomy = wanted + wanted / 2 + 4;
  if (roomy > INT_MAX)
    return false;
  void *old;
  memcpy(&old, items, sizeof old);
  void *grown = resize(heap, old, (size_t)count * size, (size_t)roomy, size);
  if (!grown)
    return false;
  memcpy(items, &grown, sizeof grown);
  *capacity = (int)roomy;
  return true;
}

void lam_shrink(lam_heap *heap, void *items, int *capacity, int count, int wanted, size_t size) {
  if (2 * (int64_t)wanted + 4 < *capacity)
    lam_grow(heap, items, capacity, count, wanted, size);
}

// Out of line, so that each of its many calls has few arguments.
__attribute__((noinline)) bool lam_grow_array(lam_heap *heap, void *array, int64_t wanted, size_t size) {
  LAM_ARRAY(void) copy;
  memcpy(&copy, array, sizeof copy);
  if (!lam_grow(heap, &copy.items, &copy.capacity, copy.count, wanted, size))
    return false;
  memcpy(array, &copy, sizeof copy);
  return true;
}
