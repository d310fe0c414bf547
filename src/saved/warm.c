// What the solver carries from step to step. Any change here needs a new REVISION, and then older files start cold.
#include "saved/sections.h"
#include "world/contacts.h"

enum { REVISION = 1, MOST_CONTACTS = 2 * LAM_MAX_PATCHES };

#define INDEX(field) LAM_NUMBER(field, LAM_NONE, INT32_MAX)
#define FINITE(field) LAM_SIGNED(field, FLT_MAX)
#define NOT_NAN(field) LAM_SIGNED(field, INFINITY)

static void code_world(lam_codec *codec, lam_world *world) {
  LAM_NUMBER(world->dt, 0, 1e9);
  lam_codec_require(codec, world->dt == 0 || world->dt >= 1e-9, "dt is too small");
  INDEX(world->free_pair);
  LAM_NUMBER(world->escaping, 0, world->bodies.count);
  LAM_FLAG(world->any_moved);
  LAM_FLAG(world->events.disturbed);
}

static void code_body(lam_codec *codec, lam_world *world, int index) {
  lam_body_state *body = &world->bodies.items[index];
  LAM_NUMBER(body->rest, 0, FLT_MAX);
  LAM_FLAG(body->supported);
  LAM_FLAG(body->escaping);
  LAM_FLAG(body->trapped);
  LAM_SMALL(body->search_wait, 0, INT8_MAX);
  LAM_SIGNED(body->exit, LAM_FURTHEST);
  LAM_SIGNED(body->place, LAM_FURTHEST);
  LAM_BITS(world->holds.items[index].last_ride);
  LAM_BITS(world->holds.items[index].heaped_until);
}

static void code_frame(lam_codec *codec, lam_frame *frame) {
  LAM_SIGNED(frame->transform.position, LAM_FURTHEST);
  lam_code_rotation(codec, &frame->transform.rotation);
  LAM_SIGNED(frame->angle, LAM_FURTHEST);
}

static void code_part(lam_codec *codec, lam_world *world, int index) {
  lam_path *path = &world->paths.items[index];
  lam_gauge *gauge = &world->gauges.items[index];
  lam_proxy *proxy = &world->proxies.items[index];
  INDEX(world->parts.items[index].first_pair);
  code_frame(codec, &path->from);
  code_frame(codec, &path->to);
  LAM_SIGNED(path->arm, LAM_FURTHEST);
  LAM_SIGNED(path->turn, LAM_FURTHEST);
  LAM_NUMBER(path->links, 0, INT32_MAX);
  LAM_NUMBER(gauge->odometer, 0, LAM_STRONGEST);
  LAM_NUMBER(gauge->box_until, 0, LAM_STRONGEST);
  LAM_SIGNED(proxy->box.lower, LAM_FURTHEST);
  LAM_NUMBER(proxy->box.upper.x, proxy->box.lower.x, LAM_FURTHEST);
  LAM_NUMBER(proxy->box.upper.y, proxy->box.lower.y, LAM_FURTHEST);
  NOT_NAN(proxy->paired.lower);
  NOT_NAN(proxy->paired.upper);
  LAM_FLAG(proxy->moved);
  LAM_FLAG(proxy->placed);
}

static void code_joint(lam_codec *codec, lam_world *world, int index) {
  lam_joint_key *key = &world->joints.keys.items[index];
  lam_joint_state *joint = &world->joints.states.items[index];
  LAM_BITS(key->strain);
  LAM_FLAG(key->fresh);
  for (int role = 0; role <= LAM_TIE_ROLES; role++)
    FINITE(joint->impulse[role]);
  FINITE(joint->force[0]);
  FINITE(joint->force[1]);
  FINITE(joint->torque);
}

static void code_pair(lam_codec *codec, lam_pair_key *key, lam_pair *pair) {
  for (int side = 0; side < 2; side++) {
    INDEX(key->part[side]);
    INDEX(pair->next[side]);
  }
  LAM_NUMBER(key->count, 0, key->part[0] == LAM_NONE ? 0 : MOST_CONTACTS);
  LAM_NUMBER(key->flags, 0, 2 * LAM_PAIR_STALE - 1);
  NOT_NAN(key->margin);
  NOT_NAN(key->until);
  LAM_SIGNED(pair->seen, LAM_FURTHEST);
  LAM_SIGNED(pair->clear, LAM_FURTHEST);
  LAM_SIGNED(pair->clear_before, LAM_FURTHEST);
  FINITE(pair->reach);
  FINITE(pair->lag);
  FINITE(pair->clearance);
  NOT_NAN(pair->least_gap);
  LAM_NUMBER(pair->limit, 0, FLT_MAX);
  LAM_BITS(pair->renewed);
  pair->wait = (int8_t)lam_code_small(codec, "wait", pair->wait, INT8_MIN, INT8_MAX);
  LAM_FLAG(pair->hidden);
  LAM_FLAG(pair->easing);
}

static void code_contact(lam_codec *codec, lam_contact *contact, lam_row *row) {
  lam_patch *patch = &contact->patch;
  LAM_SIGNED(patch->normal_x, 2);
  LAM_SIGNED(patch->normal_y, 2);
  for (int k = 0; k < 2; k++) {
    FINITE(patch->along[k]);
    FINITE(patch->gap[k]);
    FINITE(row->gap[k]);
    FINITE(row->impulse[k]);
  }
  FINITE(patch->height);
  FINITE(patch->share);
  FINITE(patch->radius);
  FINITE(patch->bend);
  LAM_NUMBER(patch->flags, 0, 2 * LAM_PATCH_OLD - 1);
  FINITE(contact->x);
  FINITE(contact->y);
  FINITE(contact->angle);
  LAM_SIGNED(contact->time, 1);
  FINITE(contact->torque);
  FINITE(row->normal_x);
  FINITE(row->normal_y);
  FINITE(row->arm_a);
  FINITE(row->arm_b);
  FINITE(row->lever);
  FINITE(row->tangent_arm_a);
  FINITE(row->tangent_arm_b);
  LAM_NUMBER(row->friction, 0, FLT_MAX);
  LAM_NUMBER(row->softness, 0, FLT_MAX);
  FINITE(row->surface_speed);
  FINITE(row->tangent_impulse);
  FINITE(row->total);
  LAM_NUMBER(row->restitution, 0, 1);
  FINITE(row->bounce_threshold);
  FINITE(row->slack);
  FINITE(row->ease);
  FINITE(row->skew);
}

// Each pair's in turn, so that the bytes do not depend on where threads put them.
static void code_contacts(lam_codec *codec, lam_world *world) {
  int64_t total = 0;
  for (int i = 0; i < world->keys.count; i++)
    total += world->keys.items[i].count;
  lam_codec_section(codec, "cont", (int)total);
  if (!lam_codec_require(codec, codec->count == total && (uint64_t)total <= (codec->in ? codec->size / 64 : INT32_MAX),
                         "the pairs and their contacts differ in number") ||
      (codec->in && !lam_codec_allocated(codec, lam_reserve_contacts(world, codec->count))))
    return;
  for (int i = 0; i < world->keys.count; i++) {
    const lam_pair_key *key = &world->keys.items[i];
    if (codec->in)
      lam_claim_contacts(world, i, key->count);
    for (int k = key->first; k < key->first + key->count && lam_codec_next(codec); k++) {
      if (codec->in) {
        world->store.contacts[k] = (lam_contact){0};
        world->store.rows[k] = (lam_row){0};
      }
      code_contact(codec, &world->store.contacts[k], &world->store.rows[k]);
    }
  }
  lam_codec_next(codec);
}

static void code_each(lam_codec *codec, lam_world *world, const char *tag, int count,
                      void (*code)(lam_codec *, lam_world *, int)) {
  lam_codec_section(codec, tag, count);
  lam_codec_require(codec, codec->count == count, "section %s must have %d records", tag, count);
  while (lam_codec_next(codec))
    code(codec, world, codec->record);
}

bool lam_code_warm(lam_codec *codec, lam_world *world) {
  lam_codec_section(codec, "WARM", 1);
  if (!lam_codec_require(codec, codec->count == 1, "section WARM must have one record") || !lam_codec_next(codec))
    return false;
  if (lam_code_bits(codec, REVISION, 4) != REVISION) {
    codec->at = codec->size;
    return false;
  }
  code_world(codec, world);
  lam_codec_next(codec);
  code_each(codec, world, "body", world->bodies.count, code_body);
  code_each(codec, world, "part", world->parts.count, code_part);
  code_each(codec, world, "join", world->joints.keys.count, code_joint);

  lam_codec_section(codec, "move", world->moved.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(world->moved))
    lam_code_int(codec, "part", &world->moved.items[codec->record], 0, world->parts.count - 1);

  lam_codec_section(codec, "pair", world->keys.count);
  while (lam_codec_next(codec) && LAM_MAKE_ITEM(world->keys) && LAM_MAKE_ITEM(world->pairs))
    code_pair(codec, &world->keys.items[codec->record], &world->pairs.items[codec->record]);
  code_contacts(codec, world);
  return true;
}
