// Events: touches, sensors and moves. The calls that return bool are false if memory runs out.
#ifndef LAM_EVENT_EVENTS_H
#define LAM_EVENT_EVENTS_H

#include "contact/contacts.h"
#include "lamina/events.h"

// Two parts that touch, and whether they hit in the step.
typedef struct lam_meeting {
  lam_contact_event event;
  bool hit;
} lam_meeting;

typedef LAM_ARRAY(lam_meeting) lam_meetings;
typedef LAM_ARRAY(lam_sensor_overlap) lam_sensor_overlaps;

// Events are the differences between one step's lists and the next's.
typedef LAM_OF_EVENT struct lam_events {
  const lam_context *context;
  const lam_bodies *bodies;
  const lam_contacts *contacts;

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
} lam_events;

void lam_start_events(lam_events *events, const lam_contacts *contacts, double hit_threshold);
void lam_release_events(lam_heap *heap, lam_events *events);
void lam_copy_events(lam_copy *copy, lam_events *to, const lam_events *from);
// After a change to which parts are sensors, have contact events or are disabled.
void lam_outdate_events(lam_events *events);
// After a part has been placed.
void lam_disturb_sensors(lam_events *events);

// Forgets the last step's events, and lists the parts that make any.
bool lam_begin_events(lam_events *events);
// Straight after the bodies have advanced, while the rows are still those that were solved.
bool lam_report_contacts(lam_events *events);
// Once the bodies are where they end the step, and before any falls asleep. The overlaps that it leaves in the world
// are those that the next step starts with.
bool lam_report_sensors(lam_events *events);
// Last of all.
bool lam_report_moves(lam_events *events);

// Writes up to `capacity` of a body's contacts, and returns how many there are.
int lam_list_touches(const lam_events *events, int body, lam_touch *touches, int capacity);

// saving.c
void lam_code_hit_threshold(lam_codec *codec, lam_events *events);
void lam_code_events(lam_codec *codec, lam_events *events);
void lam_code_disturbed(lam_codec *codec, lam_events *events);

#endif
