// One array's part in a copy of lasting state.
#include "base/copy.h"

#include <string.h>

void lam_copy_items(lam_copy *copy, void *items, int *capacity, int kept, const void *from, int count, int wanted,
                    size_t size) {
  if (!copy->writing) {
    copy->failed = copy->failed || (wanted > *capacity && !lam_grow(copy->heap, items, capacity, kept, wanted, size));
  } else if (count) {
    void *to;
    memcpy(&to, items, sizeof to);
    memcpy(to, from, (size_t)count * size);
  }
}
