// Events: touches, sensors and moves. The calls that return bool are false if memory runs out.
#ifndef LAM_EVENT_EVENTS_H
#define LAM_EVENT_EVENTS_H

#include "contact/contacts.h"
#include "lamina/events.h"

// Two parts that touch, as they were last measured.
typedef struct lam_meeting {
  lam_contact_event event;
  int end; // Of their pair, on the side of `touch.part`; or LAM_NONE.
  bool hit;
  bool quiet; // Whether only hits were asked for. It then lasts as long as the hit.
} lam_meeting;

// A look at a pair's end, at its meeting, or at both.
typedef struct lam_visit {
  int meeting, end;
  int changes;
  uint64_t order;
} lam_visit;

typedef LAM_ARRAY(lam_meeting) lam_meetings;
typedef LAM_ARRAY(lam_sensor_overlap) lam_sensor_overlaps;

// Events are the differences between one step's lists and the next's.
typedef LAM_OF_EVENT struct lam_events {
  const lam_context *context;
  const lam_bodies *bodies;
  const lam_contacts *contacts;

  // Only these two and the threshold pass from step to step.
  lam_meetings meetings;
  lam_sensor_overlaps overlaps; // In order of their sensor, then their visitor.
  double hit_threshold;

  LAM_ARRAY(int) watched; // The sensors, in order.
  bool reporting;         // Whether any part asks for the events of contacts.
  bool outdated;          // Whether those two must be found again.
  bool disturbed;         // Whether any part has been placed since the sensors were measured.

  lam_indices meeting_of;   // For each pair. It holds only if that meeting names the pair in turn.
  bool doubted;             // Whether that, or any pair that sleeps, may be out of date.
  uint32_t destroyed_pairs; // The contacts' count when the meetings last found their pairs.

  LAM_ARRAY(lam_visit) visits;
  lam_sensor_overlaps next_overlaps;
  LAM_ARRAY(lam_contact_event) contact_begins, contact_ends, hits;
  lam_sensor_overlaps sensor_begins, sensor_ends;
  LAM_ARRAY(lam_body_event) moves;
} lam_events;

void lam_start_events(lam_events *events, const lam_contacts *contacts);
void lam_set_hit_threshold(lam_events *events, double speed);
void lam_release_events(lam_heap *heap, lam_events *events);
// Frees the workspace that follows the number of pairs, and the last step's events of contacts.
void lam_trim_events(lam_events *events);
void lam_copy_events(lam_copy *copy, lam_events *to, const lam_events *from);
// After a change to which parts are sensors, have contact events or are disabled.
void lam_outdate_events(lam_events *events);
// After a part has been removed, or a pair has fallen asleep.
void lam_doubt_meetings(lam_events *events);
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
// Sums a pair's contacts as the part at `end` sees them, and returns their least gap in skins.
double lam_sum_touches(const lam_events *events, int end, lam_touch *sum);
// Whether a pair hit in this step. Sets `speed` to its fastest approach at a contact that pushed.
bool lam_pair_hits(const lam_events *events, int index, double *speed);

// saving.c
void lam_code_hit_threshold(lam_codec *codec, lam_events *events);
void lam_code_events(lam_codec *codec, lam_events *events);
void lam_code_disturbed(lam_codec *codec, lam_events *events);

#endif
