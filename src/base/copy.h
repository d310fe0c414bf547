// Copying a module's lasting state between a world and a snapshot.
//
// A module lists that state once, in a function with a `copy`, a `to` and a `from`. The function is run twice: to find
// all the memory, and then, if there was enough, to copy.
#ifndef LAM_BASE_COPY_H
#define LAM_BASE_COPY_H

#include "base/memory.h"

typedef struct lam_copy {
  lam_heap *heap; // That of `to`.
  bool restoring; // Whether `to` is in a world, which also needs its workspace.
  bool writing;   // False in the first run.
  bool failed;
} lam_copy;

// Makes room for `wanted` items in the first run, and copies `count` in the second.
void lam_copy_items(lam_copy *copy, void *items, int *capacity, int kept, const void *from, int count, int wanted,
                    size_t size);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments name members.
#define LAM_COPY_VALUE(field) (copy->writing ? (void)(to->field = from->field) : (void)0)
#define LAM_COPY_ARRAY(field)                                                                                          \
  (lam_copy_items(copy, &to->field.items, &to->field.capacity, to->field.count, from->field.items, from->field.count,  \
                  from->field.count, sizeof *to->field.items),                                                         \
   LAM_COPY_VALUE(field.count))
// An array that a step fills without asking for memory.
#define LAM_COPY_ROOM(field, wanted)                                                                                   \
  lam_copy_items(copy, &to->field.items, &to->field.capacity, to->field.count, NULL, 0,                                \
                 copy->restoring ? (wanted) : 0, sizeof *to->field.items)
// NOLINTEND(bugprone-macro-parentheses)

#endif
