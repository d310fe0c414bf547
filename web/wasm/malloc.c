// malloc and free in a tenth of the C library's code. Free blocks are merged with their neighbours, and kept in lists
// by size. Nothing else may grow the memory, so that the heap is one run of blocks.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct block {
  struct block *below;
  uint32_t size : 31, is_free : 1; // The size includes the header.
  // The header ends here, and only a free block has the rest: its list's next block, and what points to this one.
  struct block *next, **link;
} block;

enum { HEADER = 2 * sizeof(uint32_t), ALIGNMENT = 16, PAGE = 65536, LISTS = 4 * 32 };
_Static_assert(sizeof(block) == ALIGNMENT, "the smallest block must be able to join a list");

static block *lists[LISTS];
// A header that is never free, in the last bytes of the memory.
static block *end;

static block *at(void *base, size_t offset) { return (block *)((char *)base + offset); }
static block *header_of(void *memory) { return (block *)((char *)memory - HEADER); }

// Four lists for each power of two.
static int list_for(uint32_t size) {
  int shift = 29 - __builtin_clz(size);
  return 4 * shift + (int)(size >> shift & 3);
}

static void set_size(block *b, uint32_t size) {
  b->size = size;
  at(b, size)->below = b;
}

static void enlist(block *b) {
  b->is_free = true;
  b->link = &lists[list_for(b->size)];
  b->next = *b->link;
  if (b->next)
    b->next->link = &b->next;
  *b->link = b;
}

static void delist(block *b) {
  b->is_free = false;
  *b->link = b->next;
  if (b->next)
    b->next->link = b->link;
}

static void release(block *b) {
  block *above = at(b, b->size), *below = b->below;
  if (above->is_free) {
    delist(above);
    set_size(b, b->size + above->size);
  }
  if (below && below->is_free) {
    delist(below);
    set_size(below, below->size + b->size);
    b = below;
  }
  enlist(b);
}

// A free block of at least `size`, at the top of the heap, or NULL.
static block *grow(uint32_t size) {
  uint32_t spare = end && end->below->is_free ? end->below->size : 0;
  if (!end || spare < size) {
    // The first block has no old end to use as its header.
    size_t unused = end ? 0 : ALIGNMENT, pages = (size - spare + unused + PAGE - 1) / PAGE;
    size_t first_page = __builtin_wasm_memory_grow(0, pages);
    if (first_page == SIZE_MAX)
      return NULL;
    block *b = header_of((void *)(first_page * PAGE + unused)); // NOLINT(performance-no-int-to-ptr)
    set_size(b, pages * PAGE - unused);
    end = at(b, b->size);
    release(b);
  }
  return end->below;
}

// Only the first of each list is looked at. In every list but the size's own, it is large enough.
static block *find(uint32_t size) {
  for (int i = list_for(size); i < LISTS; i++)
    if (lists[i] && lists[i]->size >= size)
      return lists[i];
  return grow(size);
}

void *malloc(size_t size) {
  if (size > INT32_MAX - PAGE)
    return NULL;
  uint32_t whole = (size + HEADER + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  block *b = find(whole);
  if (!b)
    return NULL;
  delist(b);
  if (b->size > whole) {
    set_size(at(b, whole), b->size - whole);
    set_size(b, whole);
    enlist(at(b, whole));
  }
  return at(b, HEADER);
}

void free(void *ptr) {
  if (ptr)
    release(header_of(ptr));
}
