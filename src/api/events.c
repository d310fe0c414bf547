// The calls that read events and contacts.
#include "world/access.h"

static const lam_events *events_of(const lam_world *world) {
  static const lam_events none;
  return world && !world->context.stepping ? &world->events : &none;
}

lam_contact_events lam_world_contact_events(const lam_world *world) {
  const lam_events *events = events_of(world);
  return (lam_contact_events){events->contact_begins.items, events->contact_ends.items, events->hits.items,
                              events->contact_begins.count, events->contact_ends.count, events->hits.count};
}

lam_sensor_events lam_world_sensor_events(const lam_world *world) {
  const lam_events *events = events_of(world);
  return (lam_sensor_events){events->sensor_begins.items, events->sensor_ends.items, events->overlaps.items,
                             events->sensor_begins.count, events->sensor_ends.count, events->overlaps.count};
}

lam_body_events lam_world_body_events(const lam_world *world) {
  const lam_events *events = events_of(world);
  return (lam_body_events){events->moves.items, events->moves.count};
}

int lam_body_contacts(lam_world *world, lam_body body, lam_touch *touches, int capacity) {
  return lam_edit_body(world, __func__, body) ? lam_list_touches(&world->events, (int)body.index, touches, capacity)
                                              : 0;
}
