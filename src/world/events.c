// The life of the arrays of events, and the calls that read them.
#include "world/events.h"

#include "world/access.h"

bool lam_begin_events(lam_world *world) {
  lam_event_state *events = &world->events;
  events->contact_begins.count = events->contact_ends.count = events->hits.count = 0;
  events->sensor_begins.count = events->sensor_ends.count = events->moves.count = 0;
  if (!events->outdated)
    return true;
  events->watched.count = 0;
  for (int i = 0; i < world->parts.count; i++) {
    const lam_part_state *part = &world->parts.items[i];
    if ((part->sensor || part->contact_events) && !lam_is_part_disabled(world, i) &&
        !lam_push(&world->heap, events->watched, i))
      return false;
  }
  events->outdated = false;
  return true;
}

bool lam_report_moves(lam_world *world) {
  int count = world->movers.count;
  if (!lam_reserve(&world->heap, world->events.moves, count))
    return false;
  lam_body_event *moves = world->events.moves.items;
  for (int i = 0; i < count; i++) {
    int body = world->movers.items[i];
    moves[i].body = lam_body_id(world, body);
    moves[i].fell_asleep = !lam_is_awake(world, body);
  }
  world->events.moves.count = count;
  return true;
}

void lam_release_events(lam_world *world) {
  const lam_event_state *events = &world->events;
  void *arrays[] = {events->meetings.items,      events->next_meetings.items, events->overlaps.items,
                    events->next_overlaps.items, events->watched.items,       events->contact_begins.items,
                    events->contact_ends.items,  events->hits.items,          events->sensor_begins.items,
                    events->sensor_ends.items,   events->moves.items};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
    lam_release(&world->heap, arrays[i]);
}

static const lam_event_state *events_of(const lam_world *world) {
  static const lam_event_state none;
  return world && !world->stepping ? &world->events : &none;
}

lam_contact_events lam_world_contact_events(const lam_world *world) {
  const lam_event_state *events = events_of(world);
  return (lam_contact_events){events->contact_begins.items, events->contact_ends.items, events->hits.items,
                              events->contact_begins.count, events->contact_ends.count, events->hits.count};
}

lam_sensor_events lam_world_sensor_events(const lam_world *world) {
  const lam_event_state *events = events_of(world);
  return (lam_sensor_events){events->sensor_begins.items, events->sensor_ends.items, events->overlaps.items,
                             events->sensor_begins.count, events->sensor_ends.count, events->overlaps.count};
}

lam_body_events lam_world_body_events(const lam_world *world) {
  const lam_event_state *events = events_of(world);
  return (lam_body_events){events->moves.items, events->moves.count};
}

bool lam_part_contact_events(lam_world *world, lam_part part) {
  const lam_part_state *state = lam_read_part(world, __func__, part);
  return state && state->contact_events;
}

lam_status lam_part_set_contact_events(lam_world *world, lam_part part, bool report) {
  lam_part_state *state = lam_edit_part(world, __func__, part);
  if (!state)
    return lam_failure(world);
  state->contact_events = report;
  world->events.outdated = true;
  return LAM_OK;
}
