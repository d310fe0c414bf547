// The calls that read events, contacts and many poses.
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
  return lam_may_query(world, __func__) && lam_read_body(world, __func__, body)
             ? lam_list_touches(&world->events, (int)body.index, touches, capacity)
             : 0;
}

int lam_world_poses(lam_world *world, lam_body *bodies, lam_pose *poses, int capacity) {
  if (!world || !lam_check_results(world, __func__, poses, capacity))
    return 0;
  for (int i = 0, count = 0; i < world->bodies.states.count && count < capacity; i++) {
    if (!lam_is_body(&world->bodies, i))
      continue;
    if (bodies)
      bodies[count] = lam_body_id(&world->bodies, i);
    poses[count++] = lam_origin_of(lam_body_at(&world->bodies, i));
  }
  return world->bodies.count;
}

int lam_world_moved_poses(lam_world *world, lam_body *bodies, lam_pose *poses, int capacity) {
  if (!world || !lam_check_results(world, __func__, poses, capacity) ||
      !lam_check_results(world, __func__, bodies, capacity))
    return 0;
  lam_body_events events = lam_world_body_events(world);
  int count = 0;
  for (int i = 0; i < events.moved_count; i++) {
    lam_body body = events.moved[i].body;
    if (!lam_has_body(&world->bodies, body) || count++ >= capacity)
      continue;
    bodies[count - 1] = body;
    poses[count - 1] = lam_origin_of(lam_body_at(&world->bodies, (int)body.index));
  }
  return count;
}
