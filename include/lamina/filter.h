// Which parts meet: filters, sensors and one-way platforms. The fields are described in lam_part_def.
//
// Each setter has the parts' neighbours looked at afresh. Bodies that then overlap ease apart. Calls fail as those
// of body.h do.
#ifndef LAMINA_FILTER_H
#define LAMINA_FILTER_H

#include "lamina/body.h"

// Whether two parts that their filters let meet really may. It is called during a step, on the thread that steps, in
// an order that does not depend on the number of threads. It may read the world; a change is LAM_ERROR_BUSY.
//
// The answer stands while the parts stay near each other. To be asked again, set the filter of either. A sensor
// asks in every step, about each part that overlaps it.
typedef bool lam_filter_callback(void *user, lam_part first, lam_part second);

// NULL, the default, lets all meet. Wakes every body.
LAM_API lam_status lam_world_set_filter_callback(lam_world *world, lam_filter_callback *callback, void *user);

// The part's category, mask and group.
LAM_API lam_filter lam_part_filter(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_filter(lam_world *world, lam_part part, lam_filter filter);
// Whether the part reports overlap and pushes nothing.
LAM_API bool lam_part_sensor(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_sensor(lam_world *world, lam_part part, bool sensor);
// The side from which the part is solid, along its body's axes. Zero is all sides.
LAM_API lam_vec2 lam_part_one_way(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_one_way(lam_world *world, lam_part part, lam_vec2 side);

#endif
