// Filling and digesting the world with some of everything.
#include "support/yard.h"

#include "base/codec.h"

#include <stdlib.h>

enum { MOST = 2048 };

static lam_body add(lam_world *world, lam_body_def def, const lam_shape *shape, double x, double y) {
  def.shape = shape;
  def.position = (lam_vec2){x, y};
  return lam_body_create(world, &def);
}

static void add_joints(lam_world *world, lam_body_def def, const lam_shape *shape) {
  lam_body last = {0};
  for (int i = 0; i < 4 + LAM_TARGET + 1; i++) {
    bool chain = i < 4;
    lam_joint_def joint = lam_joint_defaults(chain ? LAM_REVOLUTE : (lam_joint_type)(i - 4));
    joint.anchor = (lam_vec2){-40 + (chain ? 1 : 3) * i, 8};
    joint.second_anchor = (lam_vec2){joint.anchor.x + 0.5, 8};
    def.material.density = i == 3 ? 200 : 1;
    joint.bodies[0] = chain ? last : (lam_body){0};
    joint.bodies[1] = last = add(world, def, shape, joint.anchor.x + 0.5, 8);
    if (i == 4)
      joint.break_force = 12;
    lam_joint_create(world, &joint);
  }
}

void yard_fill(lam_world *world, int count) {
  static const lam_vec2 ell[] = {{-0.4, -0.4}, {0.5, -0.4}, {0.5, 0}, {0, 0}, {0, 0.5}, {-0.4, 0.5}};
  lam_shape *ground, *shapes[4];
  lam_shape_box(120, 6, &ground, NULL);
  lam_shape_box(0.9, 0.9, &shapes[0], NULL);
  lam_shape_circle(0.45, &shapes[1], NULL);
  lam_shape_polygon(ell, 6, &shapes[2], NULL);
  lam_shape_box(1, 0.4, &shapes[3], NULL);
  lam_body_def def = lam_body_defaults(), fixed = def;
  fixed.type = LAM_STATIC;
  add(world, fixed, ground, 0, -3);
  fixed.one_way = (lam_vec2){0, 1};
  fixed.material.surface_speed = 1;
  add(world, fixed, shapes[3], 3, 0.6);
  fixed.sensor = true;
  add(world, fixed, shapes[1], 0.2, 0.7);
  add(world, fixed, shapes[2], -50, 0.7);
  add(world, def, shapes[0], -50, 0.45);
  add(world, def, shapes[0], -55, -2.5);
  add_joints(world, def, shapes[3]);
  for (int i = 0, columns = count < 100 ? 4 : 50; i < count; i++) {
    int row = i / columns;
    def.contact_events = i % 3 == 0;
    def.hit_events = i % 2 == 0;
    def.material.restitution = i % 5 ? 0 : 0.4;
    def.material.rolling_resistance = i % 4 == 1 ? 0.05 : 0;
    def.angle = 0.05 * (i % 7);
    add(world, def, shapes[i % 3], i % columns + 0.2 * (row % 2), 1.4 + 1.1 * row);
  }
  lam_shape_release(ground);
  for (int i = 0; i < 4; i++)
    lam_shape_release(shapes[i]);
}

// For structs with no padding.
static uint64_t mix(uint64_t hash, const void *items, int count, size_t size) {
  return (hash ^ lam_saved_checksum(items, (size_t)count * size)) * 0x9e3779b97f4a7c15U + 1;
}

uint64_t yard_state(lam_world *world) {
  static lam_body bodies[MOST];
  static lam_joint joints[MOST];
  static lam_touch touches[MOST];
  uint64_t hash = lam_world_hash(world);
  for (int i = 0, count = lam_world_bodies(world, bodies, MOST); i < count && i < MOST; i++) {
    int touching = lam_body_contacts(world, bodies[i], touches, MOST);
    hash = mix(hash + lam_body_awake(world, bodies[i]), &bodies[i], 1, sizeof *bodies);
    hash = mix(hash, touches, touching < MOST ? touching : MOST, sizeof *touches);
  }
  for (int i = 0, count = lam_world_joints(world, joints, MOST); i < count && i < MOST; i++) {
    lam_vec2 force = lam_joint_read(world, joints[i]).force;
    hash = mix(mix(hash, &joints[i], 1, sizeof *joints), &force, 1, sizeof force);
  }
  lam_sensor_events sensors = lam_world_sensor_events(world);
  return mix(hash, sensors.current, sensors.current_count, sizeof *sensors.current);
}

uint64_t yard_digest(lam_world *world) {
  lam_contact_events contacts = lam_world_contact_events(world);
  lam_sensor_events sensors = lam_world_sensor_events(world);
  int breaks = lam_world_joint_events(world).broken_count;
  uint64_t hash = yard_state(world) + (uint64_t)(breaks + 64 * lam_world_body_events(world).moved_count);
  hash = mix(hash, contacts.begin, contacts.begin_count, sizeof *contacts.begin);
  hash = mix(hash, contacts.end, contacts.end_count, sizeof *contacts.end);
  hash = mix(hash, contacts.hit, contacts.hit_count, sizeof *contacts.hit);
  hash = mix(hash, sensors.begin, sensors.begin_count, sizeof *sensors.begin);
  return mix(hash, sensors.end, sensors.end_count, sizeof *sensors.end);
}

yard_bytes yard_save(lam_world *world) {
  size_t size = lam_world_save(world, NULL, 0);
  uint8_t *bytes = malloc(size + 1);
  return (yard_bytes){bytes, lam_world_save(world, bytes, size) == size ? size : 0};
}

void yard_seal(uint8_t *bytes, size_t size) {
  if (size < LAM_SAVED_HEADER + LAM_SAVED_CHECKSUM)
    return;
  for (int i = 0; i < 8; i++)
    bytes[LAM_SAVED_HEADER - 8 + i] = (uint8_t)((uint64_t)size >> 8 * i);
  uint64_t sum = lam_saved_checksum(bytes, size - LAM_SAVED_CHECKSUM);
  for (int i = 0; i < 8; i++)
    bytes[size - LAM_SAVED_CHECKSUM + i] = (uint8_t)(sum >> 8 * i);
}
