// From a pair's contacts to the solver's rows.
#ifndef LAM_CONTACT_ROWS_H
#define LAM_CONTACT_ROWS_H

#include "contact/contacts.h"

// Writes the rows of a pair that is expected to go from `start` to `end`, and its link flags.
void lam_write_rows(lam_contacts *contacts, int index, lam_pose start, lam_pose end);

#endif
