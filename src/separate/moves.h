// The three ways in which an item moves.
#ifndef LAM_SEPARATE_MOVES_H
#define LAM_SEPARATE_MOVES_H

#include "separate/layout.h"

// The correction formula for one overlap, which moves the item and, with `both`, the other. `boldness`, from 0 to 1, is
// how far to overshoot. Writes the change in x, y and angle for each.
void lam_correct_clash(lam_layout *layout, int item, const lam_place *place, const lam_clash *clash, bool both,
                       double boldness, double change[6]);
// Moves an item that the correction has not freed to the best of some places nearby.
void lam_search_place(lam_layout *layout, int item);
// Takes a free item back toward where it started, as far as it stays free.
void lam_draw_home(lam_layout *layout, int item);

#endif
