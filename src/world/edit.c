// Making, changing and removing bodies, parts and joints, in every module that knows of them.
#include "world/edit.h"

bool lam_reserve_bodies(lam_world *world, int count) {
  int limit = world->bodies.states.count + count;
  return lam_reserve_body_slots(&world->bodies, limit) && lam_reserve_sleepers(&world->islands, limit) &&
         lam_reserve_joint_lists(&world->joints, limit) && lam_reserve_holds(&world->continuous, limit);
}

int lam_add_body(lam_world *world, const lam_body_def *def) {
  int index = lam_take_body_slot(&world->bodies, def);
  lam_isolate_body(&world->islands, index);
  lam_open_joint_list(&world->joints, index);
  lam_clear_hold(&world->continuous, index);
  return index;
}

void lam_remove_body(lam_world *world, int index) {
  lam_wake(&world->contacts, index);
  while (lam_is_jointed(&world->joints, index))
    lam_remove_joint(world, world->joints.first_ends.items[index] / 2);
  while (lam_body_at(&world->bodies, index)->first_part != LAM_NONE)
    lam_remove_part(world, lam_body_at(&world->bodies, index)->first_part);
  lam_free_body_slot(&world->bodies, index);
}

// What is joined to a body that has no island of its own must hear of a change to it.
static void wake_joined(lam_world *world, int body) {
  LAM_EACH_JOINT_END(&world->joints, body, end) {
    int other = world->joints.keys.items[end / 2].body[!(end % 2)];
    if (other != LAM_NONE)
      lam_wake(&world->contacts, other);
  }
}

bool lam_recast_body(lam_world *world, int index, lam_body_type type, bool disabled) {
  const lam_body_state *body = lam_body_at(&world->bodies, index);
  if (type == body->type && disabled == body->disabled)
    return true;
  int parts = 0;
  LAM_EACH_PART(&world->bodies, index, part) { parts++; }
  if (!lam_reserve_parts(world, lam_proxy_kind_for(type, disabled), parts))
    return false;
  lam_wake(&world->contacts, index);
  wake_joined(world, index);
  lam_outdate_events(&world->events);
  lam_isolate_body(&world->islands, index);
  lam_set_body_kind(&world->bodies, index, type, disabled);
  lam_refresh_mass(world, index);
  LAM_EACH_PART(&world->bodies, index, part) { lam_place_part(world, part); }
  return true;
}

void lam_teleport_body(lam_world *world, int index, lam_pose pose) {
  lam_set_origin(&world->bodies, index, pose);
  LAM_EACH_PART(&world->bodies, index, part) { lam_place_part(world, part); }
  wake_joined(world, index);
  lam_wake(&world->contacts, index);
}

void lam_start_sleepers(lam_world *world) {
  if (!lam_take_drowsiness(&world->bodies))
    return;
  for (int i = 0; i < world->bodies.states.count; i++)
    if (lam_is_body(&world->bodies, i) && lam_body_at(&world->bodies, i)->drowsy) {
      lam_set_drowsy(&world->bodies, i, false);
      lam_lull(&world->contacts, i);
    }
  lam_doubt_meetings(&world->events);
}

void lam_refresh_mass(lam_world *world, int index) {
  lam_weigh_body(&world->bodies, index);
  LAM_EACH_PART(&world->bodies, index, part) {
    LAM_EACH_PAIR_END(&world->contacts, part, end) { lam_outdate_pair(&world->contacts, end / 2); }
  }
  lam_wake(&world->contacts, index);
}

bool lam_reserve_parts(lam_world *world, lam_proxy_kind kind, int count) {
  return lam_reserve_part_slots(&world->bodies, kind, count) &&
         lam_reserve_pair_lists(&world->contacts, world->bodies.parts.count + count);
}

static void review_events(lam_world *world, int index) {
  const lam_part_state *part = lam_part_at(&world->bodies, index);
  if (part->sensor || part->contact_events || part->hit_events)
    lam_outdate_events(&world->events);
}

int lam_add_part(lam_world *world, int body, const lam_part_def *def) {
  int index = lam_take_part_slot(&world->bodies, body, def);
  lam_open_pair_list(&world->contacts, index);
  review_events(world, index);
  return index;
}

void lam_remove_part(lam_world *world, int index) {
  review_events(world, index);
  lam_doubt_meetings(&world->events);
  lam_wake_swimmers(&world->fluids, index);
  lam_forget_pairs(&world->contacts, index);
  lam_free_part_slot(&world->bodies, index);
}

void lam_place_part(lam_world *world, int part) {
  lam_forget_pairs(&world->contacts, part);
  lam_disturb_sensors(&world->events);
  lam_wake_swimmers(&world->fluids, part);
  lam_restart_path(&world->bodies, part);
  lam_wake_swimmers(&world->fluids, part);
}

void lam_wake_joint(lam_world *world, int index) {
  const int *ends = world->joints.keys.items[index].body;
  for (int side = 0; side < 2; side++)
    if (ends[side] != LAM_NONE)
      lam_wake(&world->contacts, ends[side]);
}

// Drops the pairs between a joint's bodies, or has them looked for again.
static void review_pairs(lam_world *world, const int bodies[2]) {
  if (bodies[0] == LAM_NONE)
    return;
  int side = lam_quieter_side(&world->bodies, bodies);
  bool apart = lam_joined_apart(&world->joints, bodies[0], bodies[1]);
  LAM_EACH_PART(&world->bodies, bodies[side], part) {
    if (!apart)
      lam_restart_box(&world->bodies, part);
    for (int end = world->contacts.first_ends.items[part], next; apart && end != LAM_NONE; end = next) {
      next = world->contacts.pairs.items[end / 2].next[end % 2];
      if (world->contacts.keys.items[end / 2].body[!(end % 2)] == bodies[!side])
        lam_destroy_pair(&world->contacts, end / 2);
    }
  }
}

void lam_change_joint(lam_world *world, int index, const lam_joint_def *def) {
  const lam_joint_key *key = &world->joints.keys.items[index];
  bool collided = key->collide;
  lam_take_joint_settings(&world->joints, index, def);
  if (key->collide != collided)
    review_pairs(world, key->body);
  lam_wake_joint(world, index);
}

void lam_pass_joint(lam_world *world, int index, int side, int body) {
  lam_joint_key key = world->joints.keys.items[index];
  lam_wake_joint(world, index);
  lam_move_joint_end(&world->joints, index, side, body);
  if (!key.collide)
    review_pairs(world, key.body);
}

void lam_remove_joint(lam_world *world, int index) {
  lam_joint_key key = world->joints.keys.items[index];
  lam_wake_joint(world, index);
  lam_free_joint_slot(&world->joints, index);
  if (!key.collide)
    review_pairs(world, key.body);
}

bool lam_enrol_loaded(lam_world *world) {
  if (!lam_reserve_bodies(world, 0) || !lam_reserve_parts(world, LAM_IDLE_PROXY, 0))
    return false;
  for (int body = 0; body < world->bodies.states.count; body++)
    lam_clear_hold(&world->continuous, body);
  for (int part = 0; part < world->bodies.parts.count; part++)
    lam_open_pair_list(&world->contacts, part);
  return true;
}
