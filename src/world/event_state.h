// What a world holds for its events.
#ifndef LAM_WORLD_EVENT_STATE_H
#define LAM_WORLD_EVENT_STATE_H

#include "base/memory.h"
#include "lamina/events.h"

// Two parts that touch, and whether they hit in the step.
typedef struct lam_meeting {
  lam_contact_event event;
  bool hit;
} lam_meeting;

typedef LAM_ARRAY(lam_meeting) lam_meetings;
typedef LAM_ARRAY(lam_sensor_overlap) lam_sensor_overlaps;

// Events are the differences between one step's lists and the next's.
typedef struct lam_event_state {
  // Only these two and the threshold pass from step to step. Both are in order of their first part, then their second.
  lam_meetings meetings;
  lam_sensor_overlaps overlaps;
  double hit_threshold;

  LAM_ARRAY(int) watched; // The sensors and the parts with contact events, in order.
  bool outdated;          // Whether that list must be made again.
  bool disturbed;         // Whether any part has been placed since the sensors were measured.

  lam_meetings next_meetings;
  lam_sensor_overlaps next_overlaps;
  LAM_ARRAY(lam_contact_event) contact_begins, contact_ends, hits;
  lam_sensor_overlaps sensor_begins, sensor_ends;
  LAM_ARRAY(lam_body_event) moves;
} lam_event_state;

#endif
