// The life of the arrays of events, and the events of moves.
#include "event/events.h"

void lam_start_events(lam_events *events, const lam_contacts *contacts) {
  *events = (lam_events){.context = contacts->context, .bodies = contacts->bodies, .contacts = contacts};
}

void lam_set_hit_threshold(lam_events *events, double speed) { events->hit_threshold = speed; }

void lam_release_events(lam_heap *heap, lam_events *events) {
  lam_release_all(heap, events->meetings.items, events->meeting_of.items, events->visits.items, events->overlaps.items,
                  events->next_overlaps.items, events->watched.items, events->contact_begins.items,
                  events->contact_ends.items, events->hits.items, events->sensor_begins.items,
                  events->sensor_ends.items, events->moves.items);
}

static void forget_events(lam_events *events) {
  events->contact_begins.count = events->contact_ends.count = events->hits.count = 0;
  events->sensor_begins.count = events->sensor_ends.count = events->moves.count = 0;
}

void lam_trim_events(lam_events *events) {
  lam_heap *heap = events->context->heap;
  lam_trim(heap, events->meetings, events->meetings.count);
  lam_release_array(heap, events->meeting_of);
  lam_release_array(heap, events->visits);
  lam_release_array(heap, events->contact_begins);
  lam_release_array(heap, events->contact_ends);
  lam_release_array(heap, events->hits);
  lam_doubt_meetings(events);
}

void lam_copy_events(lam_copy *copy, lam_events *to, const lam_events *from) {
  LAM_COPY_ARRAY(meetings);
  LAM_COPY_ARRAY(overlaps);
  LAM_COPY_VALUE(hit_threshold);
  LAM_COPY_VALUE(disturbed);
  if (copy->writing) {
    lam_outdate_events(to);
    forget_events(to);
  }
}

void lam_outdate_events(lam_events *events) { events->outdated = events->doubted = true; }
void lam_doubt_meetings(lam_events *events) { events->doubted = true; }
void lam_disturb_sensors(lam_events *events) { events->disturbed = true; }

bool lam_begin_events(lam_events *events) {
  forget_events(events);
  if (!events->outdated)
    return true;
  events->watched.count = 0;
  events->reporting = false;
  for (int i = 0; i < events->bodies->parts.count; i++) {
    const lam_part_state *part = lam_part_at(events->bodies, i);
    events->reporting |= part->contact_events || part->hit_events;
    if (part->sensor && !lam_is_part_disabled(events->bodies, i) &&
        !lam_push(events->context->heap, events->watched, i))
      return false;
  }
  events->outdated = false;
  return true;
}

bool lam_report_moves(lam_events *events) {
  int count = events->bodies->movers.count;
  if (!lam_reserve(events->context->heap, events->moves, count))
    return false;
  lam_body_event *moves = events->moves.items;
  for (int i = 0; i < count; i++) {
    int body = events->bodies->movers.items[i];
    moves[i].body = lam_body_id(events->bodies, body);
    moves[i].fell_asleep = !lam_is_awake(events->bodies, body);
  }
  events->moves.count = count;
  return true;
}
