// From a pair's contacts to the solver's rows.
#ifndef LAM_CONTACT_ROWS_H
#define LAM_CONTACT_ROWS_H

#include "contact/contacts.h"

// How much deeper a patch's rows end than they begin, past touching, if its bodies move apart by `travel` and turn so.
static inline double lam_row_closing(const lam_row *row, lam_vec2 travel, double turn_a, double turn_b) {
  double opened = vec_dot(vec(row->normal_x, row->normal_y), travel) + row->arm_a * turn_a - row->arm_b * turn_b;
  return -opened - lam_min(lam_max(row->gap[0], 0), lam_max(row->gap[1], 0) + row->lever * (turn_a - turn_b));
}

// Writes the rows of a pair that is expected to go from `start` to `end`, and its link flags.
void lam_write_rows(lam_contacts *contacts, int index, lam_pose start, lam_pose end);

#endif
