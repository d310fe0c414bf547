// Fluids: Archimedes' force at the centroid of an overlap, and drag.
#ifndef LAM_FLUID_FLUIDS_H
#define LAM_FLUID_FLUIDS_H

#include "event/events.h"

typedef LAM_OF_FLUID struct lam_fluids {
  const lam_context *context;
  lam_bodies *bodies;
  lam_contacts *contacts;
  const lam_events *events;
  lam_indices pools; // The parts that are fluids, within a step.
} lam_fluids;

void lam_start_fluids(lam_fluids *fluids, lam_contacts *contacts, const lam_events *events);
void lam_release_fluids(lam_heap *heap, lam_fluids *fluids);

// If a part is a fluid, wakes what is in its box.
void lam_wake_swimmers(lam_fluids *fluids, int part);
// Lists the step's fluids, and wakes what is in those that move. Both return false if memory runs out.
bool lam_list_fluids(lam_fluids *fluids);
// Adds the fluids' push to the forces on the movers from `first` on.
bool lam_float_movers(lam_fluids *fluids, int first);

#endif
