// What happened in the last step, and what touches what.
//
// The arrays are owned by the world and last until its next step, so the world may be changed while they are read.
// Their order does not depend on the number of threads. An id in them may be that of something since destroyed.
#ifndef LAMINA_EVENTS_H
#define LAMINA_EVENTS_H

#include "lamina/body.h"

// Where two parts touch, in world coordinates.
typedef struct lam_touch {
  lam_part part, other_part; // The two parts.
  lam_body body, other_body; // Their bodies.
  lam_vec2 point;            // The middle of the overlap patch.
  lam_vec2 normal;           // The unit vector along which `part` is pushed. Zero if it is buried with no way out.
  double impulse;            // Along the normal, over the step. Divide by dt for the force.
} lam_touch;

// Two parts, of which `touch.part` asks for the event. Their patches are summed, and placed at the most loaded.
typedef struct lam_contact_event {
  lam_touch touch;       // Where, and how hard.
  double approach_speed; // Along the normal, at the start of the step. Not negative.
} lam_contact_event;

// What happened to contacts in the last step.
typedef struct lam_contact_events {
  const lam_contact_event *begin; // Parts that came to touch.
  const lam_contact_event *end;   // Those that no longer do, as they last touched, with no impulse or speed.
  const lam_contact_event *hit;   // Those that met faster than the world's `hit_threshold`, touching before or not.
  int begin_count, end_count, hit_count; // The lengths of those arrays.
} lam_contact_events;

// A part that overlaps a sensor.
typedef struct lam_sensor_overlap {
  lam_part sensor, visitor;           // The two parts.
  lam_body sensor_body, visitor_body; // Their bodies.
  double area;                        // That their true outlines share.
  lam_vec2 centroid;                  // Of that area, in world coordinates.
} lam_sensor_overlap;

// What sensors saw in the last step. A part that crossed one within it is in both `begin` and `end`.
typedef struct lam_sensor_events {
  const lam_sensor_overlap *begin;           // Overlaps that are new.
  const lam_sensor_overlap *end;             // Those that are over, as they were last measured.
  const lam_sensor_overlap *current;         // All that the step ended with. Those of one sensor are together.
  int begin_count, end_count, current_count; // The lengths of those arrays.
} lam_sensor_events;

// A body that was awake in the last step.
typedef struct lam_body_event {
  lam_body body;    // Its pose may have changed.
  bool fell_asleep; // If so, it is not listed again until it wakes.
} lam_body_event;

// What happened to bodies in the last step.
typedef struct lam_body_events {
  const lam_body_event *moved; // Every body that was awake in the step.
  int moved_count;             // The length of that array.
} lam_body_events;

// How two parts act on each other where they touch.
typedef struct lam_surface {
  double friction;    // Not negative.
  double restitution; // From 0 to 1.
  double speed;       // The sum of their surface speeds.
} lam_surface;

// Asked in each step, before the solver, about two awake parts that touch or are about to, of which `touch->part` has
// `pre_solve` set. It may change `surface` for this step, or return false to let them pass through each other. The
// impulse is the last step's, and the normal is zero once they are deep in each other. It is called as the filter
// callback is. A surface that is out of range is not used, and leaves an error in the world.
typedef bool lam_pre_solve_callback(void *user, const lam_touch *touch, lam_surface *surface);

// NULL, the default, asks nothing.
LAM_API lam_status lam_world_set_pre_solve_callback(lam_world *world, lam_pre_solve_callback *callback, void *user);
// Whether that callback is asked about a part's contacts.
LAM_API bool lam_part_pre_solve(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_pre_solve(lam_world *world, lam_part part, bool ask);

// The last step's events. These are empty for a NULL world, and during a step.
LAM_API lam_contact_events lam_world_contact_events(const lam_world *world);
LAM_API lam_sensor_events lam_world_sensor_events(const lam_world *world);
LAM_API lam_body_events lam_world_body_events(const lam_world *world);

// Whether the contacts of a part make events. It is enough that one of two parts asks for them.
LAM_API bool lam_part_contact_events(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_contact_events(lam_world *world, lam_part part, bool report);
// The same for hits alone.
LAM_API bool lam_part_hit_events(lam_world *world, lam_part part);
LAM_API lam_status lam_part_set_hit_events(lam_world *world, lam_part part, bool report);

// Writes up to `capacity` of the places where a body touches others, one for each patch, and returns how many there
// are. It needs no `contact_events`, and a sleeping body keeps its impulses. During a step it is LAM_ERROR_BUSY.
LAM_API int lam_body_contacts(lam_world *world, lam_body body, lam_touch *touches, int capacity);

#endif
