// What users own: settings, bodies, parts, joints and what is known to touch. These sections are for good.
//
// A new field goes at the end of its record, as `if (lam_codec_has_field(codec)) LAM_NUMBER(...);`, and is zero in
// older files. A new section goes after the others here, under lam_codec_has_section. Either needs a new
// LAM_SAVED_VERSION once the present one has been released.
#include "saved/sections.h"

// Whether it names something is checked once all are read.
#define INDEX(field) LAM_NUMBER(field, LAM_NONE, INT32_MAX)
#define ID(field) (LAM_BITS((field).index), LAM_BITS((field).generation))

static void code_settings(lam_codec *codec, lam_world *world) {
  LAM_SIGNED(world->gravity, LAM_LARGEST);
  LAM_NUMBER(world->bounce_threshold, -INFINITY, LAM_LARGEST);
  LAM_NUMBER(world->events.hit_threshold, -INFINITY, LAM_LARGEST);
  LAM_FLAG(world->sleep);
  LAM_BITS(world->step_count);
  INDEX(world->free_body);
  INDEX(world->free_part);
  INDEX(world->joints.free);
}

static void code_body(lam_codec *codec, lam_world *world, int index) {
  lam_body_state *body = &world->bodies.items[index];
  LAM_BITS(body->slot.generation);
  INDEX(body->slot.next_free);
  LAM_SMALL(body->type, LAM_DYNAMIC, LAM_STATIC);
  INDEX(body->first_part);
  INDEX(body->first_joint);
  LAM_SIGNED(body->centre, LAM_FURTHEST);
  LAM_SIGNED(body->mass.centre, LAM_FURTHEST);
  lam_code_rotation(codec, &body->rotation);
  LAM_SIGNED(body->angle, LAM_FURTHEST);
  LAM_SIGNED(body->velocity, LAM_STRONGEST);
  LAM_SIGNED(body->spin, LAM_STRONGEST);
  LAM_SIGNED(body->force, LAM_STRONGEST);
  LAM_SIGNED(body->torque, LAM_STRONGEST);
  LAM_SIGNED(body->gravity_scale, LAM_LARGEST);
  LAM_NUMBER(body->linear_damping, 0, LAM_LARGEST);
  LAM_NUMBER(body->angular_damping, 0, LAM_LARGEST);
  LAM_FLAG(body->lock_rotation);
  if (lam_code_flag(codec, "awake", lam_is_awake(world, index)))
    lam_bits_add(&world->awake, index);
  INDEX(body->next_asleep);
  LAM_FLAG(body->disabled);
  LAM_FLAG(body->sleepless);
  LAM_FLAG(body->own_mass);
  // Those that follow from the parts are worked out again.
  LAM_NUMBER(body->mass.mass, body->own_mass ? 1 / LAM_LARGEST : 0, body->own_mass ? LAM_LARGEST : DBL_MAX);
  LAM_NUMBER(body->mass.inertia, body->own_mass ? 1 / LAM_LARGEST : 0, body->own_mass ? LAM_LARGEST : DBL_MAX);
}

static void code_part(lam_codec *codec, lam_part_state *part, const lam_shape_list *shapes, int shape) {
  LAM_BITS(part->slot.generation);
  INDEX(part->slot.next_free);
  INDEX(part->body);
  INDEX(part->next);
  bool live = part->slot.generation % 2;
  LAM_NUMBER(shape, live ? 0 : LAM_NONE, live ? shapes->count - 1 : LAM_NONE);
  if (codec->in && live && lam_codec_ok(codec))
    part->shape = lam_shape_retain(shapes->items[shape]);
  LAM_SIGNED(part->pose, LAM_LARGEST);
  LAM_NUMBER(part->material.density, 0, LAM_LARGEST);
  LAM_NUMBER(part->material.friction, 0, LAM_LARGEST);
  LAM_NUMBER(part->material.restitution, 0, 1);
  LAM_SIGNED(part->material.surface_speed, LAM_LARGEST);
  LAM_NUMBER(part->material.rolling_resistance, 0, LAM_LARGEST);
  LAM_BITS(part->filter.category);
  LAM_BITS(part->filter.mask);
  LAM_NUMBER(part->filter.group, INT32_MIN, INT32_MAX);
  LAM_FLAG(part->sensor);
  LAM_FLAG(part->contact_events);
  LAM_SIGNED(part->one_way, LAM_LARGEST);
  LAM_NUMBER(part->fluid.density, 0, LAM_LARGEST);
  LAM_NUMBER(part->fluid.drag, 0, LAM_LARGEST);
  LAM_SIGNED(part->fluid.current, LAM_LARGEST);
}

static void code_joint(lam_codec *codec, lam_joint_key *key, lam_joint_state *joint) {
  LAM_BITS(key->generation);
  for (int side = 0; side < 2; side++) {
    INDEX(key->body[side]);
    INDEX(key->next[side]);
    LAM_SIGNED(joint->anchor[side], LAM_FURTHEST);
  }
  LAM_SMALL(joint->type, LAM_REVOLUTE, LAM_TARGET);
  LAM_FLAG(key->collide);
  lam_code_rotation(codec, &joint->axis);
  LAM_SIGNED(joint->angle, LAM_FURTHEST);
  LAM_NUMBER(joint->length, 0, LAM_FURTHEST);
  LAM_FLAG(joint->limit.enabled);
  LAM_SIGNED(joint->limit.lower, LAM_LARGEST);
  LAM_NUMBER(joint->limit.upper, joint->limit.lower, LAM_LARGEST);
  LAM_SIGNED(joint->motor.speed, LAM_LARGEST);
  LAM_NUMBER(joint->motor.strength, 0, INFINITY);
  LAM_NUMBER(joint->spring.hertz, 0, LAM_LARGEST);
  LAM_NUMBER(joint->spring.damping_ratio, 0, LAM_LARGEST);
  LAM_SIGNED(joint->spring.rest, LAM_LARGEST);
  LAM_SIGNED(joint->velocity, LAM_LARGEST);
  LAM_NUMBER(joint->max_force, 0, INFINITY);
  LAM_NUMBER(joint->break_force, 0, INFINITY);
  LAM_NUMBER(joint->break_torque, 0, INFINITY);
}

// The ids of these two are only ever compared, and may be of things since destroyed.
static void code_meeting(lam_codec *codec, lam_meeting *meeting) {
  lam_touch *touch = &meeting->event.touch;
  ID(touch->part);
  ID(touch->other_part);
  ID(touch->body);
  ID(touch->other_body);
  LAM_SIGNED(touch->point, DBL_MAX);
  LAM_SIGNED(touch->normal, DBL_MAX);
  LAM_SIGNED(touch->impulse, DBL_MAX);
  LAM_NUMBER(meeting->event.approach_speed, 0, DBL_MAX);
  LAM_FLAG(meeting->hit);
}

static void code_overlap(lam_codec *codec, lam_sensor_overlap *overlap) {
  ID(overlap->sensor);
  ID(overlap->visitor);
  ID(overlap->sensor_body);
  ID(overlap->visitor_body);
  LAM_NUMBER(overlap->area, 0, DBL_MAX);
  LAM_SIGNED(overlap->centroid, DBL_MAX);
}

void lam_code_owned(lam_codec *codec, lam_world *world, const lam_shape_list *shapes, const int *shape_of) {
  lam_codec_section(codec, "WRLD", 1);
  lam_codec_require(codec, codec->count == 1, "section WRLD must have one record");
  while (lam_codec_next(codec))
    code_settings(codec, world);

  lam_codec_section(codec, "BODY", world->bodies.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(world->bodies) && LAM_MAKE_ITEM(world->motions) &&
         LAM_MAKE_ITEM(world->holds) &&
         lam_codec_allocated(codec, lam_bits_reserve(codec->heap, &world->awake, codec->record + 1)))
    code_body(codec, world, codec->record);

  lam_codec_section(codec, "PART", world->parts.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(world->parts) && LAM_MAKE_ITEM(world->paths) &&
         LAM_MAKE_ITEM(world->gauges) && LAM_MAKE_ITEM(world->proxies))
    code_part(codec, &world->parts.items[codec->record], shapes, shape_of ? shape_of[codec->record] : 0);

  lam_joints *joints = &world->joints;
  lam_codec_section(codec, "JOIN", joints->keys.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(joints->keys) && LAM_MAKE_ITEM(joints->states))
    code_joint(codec, &joints->keys.items[codec->record], &joints->states.items[codec->record]);

  lam_codec_section(codec, "MEET", world->events.meetings.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(world->events.meetings))
    code_meeting(codec, &world->events.meetings.items[codec->record]);

  lam_codec_section(codec, "SENS", world->events.overlaps.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(world->events.overlaps))
    code_overlap(codec, &world->events.overlaps.items[codec->record]);
}
