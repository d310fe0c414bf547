// The list of rows and ties that the solver is given.
#ifndef LAM_WORLD_LINKS_H
#define LAM_WORLD_LINKS_H

#include "world/state.h"

// Lists the links of the active pairs, counted in the statistics' `patches`, and then those of the active joints. Notes
// whether the solver needs a new schedule. False if memory runs out.
bool lam_list_links(lam_world *world);

#endif
