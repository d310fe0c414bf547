// Keeping the edges of a sweep line in order.
#include "geometry/sweep_line.h"

bool lam_sweep_line_start(lam_heap *heap, lam_sweep_line *line) {
  return lam_push(heap, line->slots, (lam_slot){.edge = {.index = -1}, .priority = UINT32_MAX});
}

static void replace_child(lam_slot *slots, int parent, int old, int child) {
  slots[parent].child[slots[parent].child[1] == old] = child;
  slots[child].parent = parent;
}

static void rotate_up(lam_slot *slots, int slot) {
  int parent = slots[slot].parent, side = slots[parent].child[1] == slot, inner = slots[slot].child[!side];
  replace_child(slots, slots[parent].parent, parent, slot);
  slots[parent].child[side] = inner;
  slots[inner].parent = parent;
  slots[slot].child[!side] = parent;
  slots[parent].parent = slot;
}

int lam_sweep_line_insert(lam_heap *heap, lam_sweep_line *line, int below) {
  int slot = line->spare;
  if (slot)
    line->spare = line->slots.items[slot].above;
  else if (lam_reserve(heap, line->slots, line->slots.count + 1))
    slot = line->slots.count++;
  else
    return 0;
  lam_slot *slots = line->slots.items;
  // Of two neighbours, one always has room for a child on the side that faces the other.
  int above = slots[below].above, side = slots[below].child[1] == 0, parent = side ? below : above;
  line->random = line->random * 6364136223846793005u + 1442695040888963407u;
  slots[slot] = (lam_slot){.below = below, .above = above, .parent = parent, .priority = line->random >> 32};
  slots[below].above = slots[above].below = slots[parent].child[side] = slot;
  while (slots[slot].priority > slots[slots[slot].parent].priority)
    rotate_up(slots, slot);
  return slot;
}

void lam_sweep_line_remove(lam_sweep_line *line, int slot) {
  lam_slot *slots = line->slots.items, *gone = &slots[slot];
  while (gone->child[0] && gone->child[1])
    rotate_up(slots, gone->child[slots[gone->child[1]].priority > slots[gone->child[0]].priority]);
  replace_child(slots, gone->parent, slot, gone->child[0] ? gone->child[0] : gone->child[1]);
  slots[gone->below].above = gone->above;
  slots[gone->above].below = gone->below;
  gone->parent = LAM_FREE_SLOT;
  gone->above = line->spare;
  line->spare = slot;
}
