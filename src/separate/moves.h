// Moves by the correction formula, and along a line.
#ifndef LAM_SEPARATE_MOVES_H
#define LAM_SEPARATE_MOVES_H

#include "separate/layout.h"

// The correction formula for one overlap, which moves the item and, with `both`, the other. `boldness`, from 0 to 1, is
// how far to overshoot. Writes the change in x, y and angle for each.
void lam_correct_clash(lam_layout *layout, int item, const lam_place *place, const lam_clash *clash, bool both,
                       double boldness, double change[6]);
// Takes from the neighbours the one that is likeliest to overlap a place by much, since the first such often settles a
// question about it.
int lam_take_nearest(lam_layout *layout, const lam_place *place);
bool lam_is_free(lam_layout *layout, int item, const lam_place *place);
// Takes a free item back toward where it started, as far as it stays free.
void lam_draw_home(lam_layout *layout, int item);

#endif
