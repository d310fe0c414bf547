// From a pair's contacts to the solver's rows.
#ifndef LAM_CONTACT_ROWS_H
#define LAM_CONTACT_ROWS_H

#include "contact/contacts.h"
#include "contact/tuning.h"

// How much deeper a patch's rows end than they begin, past touching, if its bodies move apart by `travel` and turn so.
static inline double lam_row_closing(const lam_row *row, lam_vec2 travel, double turn_a, double turn_b) {
  double opened = vec_dot(vec(row->normal_x, row->normal_y), travel) + row->arm_a * turn_a - row->arm_b * turn_b;
  return -opened - lam_min(lam_max(row->gap[0], 0), lam_max(row->gap[1], 0) + row->lever * (turn_a - turn_b));
}

// The contacts that a pair began the step with, if its outlines have curves. They show where its rows start from.
typedef struct lam_forerunners {
  int count;
  struct {
    lam_patch patch;
    lam_pose found;
  } items[MOST_FORERUNNERS];
} lam_forerunners;

void lam_note_forerunners(const lam_contacts *contacts, int index, lam_forerunners *before);
// Writes the rows of a pair that is expected to go from `start` to `end`, and its link flags.
void lam_write_rows(lam_contacts *contacts, int index, lam_pose start, lam_pose end, const lam_forerunners *before);

#endif
