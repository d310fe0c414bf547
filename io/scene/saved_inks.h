// The vector form of a look, as a saved scene holds it.
#ifndef LAM_IO_SCENE_SAVED_INKS_H
#define LAM_IO_SCENE_SAVED_INKS_H

#include <jansson.h>

#include "art/look.h"

// NULL if memory ran out.
json_t *lam_saved_inks_write(const lam_inks *inks);
// To be released. NULL if the description is damaged.
lam_inks *lam_saved_inks_read(json_t *description);

#endif
