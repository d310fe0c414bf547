// Contacts as the user sees them: one by one for a body, and summed for a pair.
#include "body/motion.h"
#include "event/events.h"
#include "event/tuning.h"

static lam_touch touch_between(const lam_events *events, int end) {
  const lam_pair_key *key = &events->contacts->keys.items[end / 2];
  int side = end % 2;
  return (lam_touch){.part = lam_part_id(events->bodies, key->part[side]),
                     .other_part = lam_part_id(events->bodies, key->part[!side]),
                     .body = lam_body_id(events->bodies, key->body[side]),
                     .other_body = lam_body_id(events->bodies, key->body[!side]),
                     .point = lam_path_of(events->bodies, key->part[0])->to.transform.position};
}

// Describes one of a pair's contacts as the part at `end` sees it. Returns its gap in skins, or 0 if it pushed.
static double describe(const lam_events *events, int end, int index, lam_touch *touch) {
  const lam_pair_key *key = &events->contacts->keys.items[end / 2];
  const lam_pair *pair = &events->contacts->pairs.items[end / 2];
  const lam_contact *contact = &events->contacts->store.contacts[index];
  const lam_row *row = &events->contacts->store.rows[index];
  double sign = end % 2 ? -1 : 1;
  *touch = touch_between(events, end);
  if (key->state == LAM_PAIR_BURIED) {
    touch->normal = vec_scale(sign, vec(row->normal_x, row->normal_y));
    return 0;
  }
  const lam_patch *patch = &contact->patch;
  const lam_frame *frame = &lam_path_of(events->bodies, key->part[1])->to;
  lam_pose found = lam_contact_pose(pair, contact);
  lam_vec2 normal = lam_patch_normal(patch);
  lam_vec2 point = vec_step(vec_step(found.position, patch->height, normal), (patch->along[0] + patch->along[1]) / 2,
                            vec_right(normal));
  touch->point = transform_apply(frame->transform, point);
  touch->normal = vec_scale(sign, vec_rotate(frame->transform.rotation, normal));
  touch->impulse = row->total;
  if (row->total > 0)
    return 0;
  lam_pose now = lam_relative_pose(&lam_path_of(events->bodies, key->part[0])->to, frame);
  return lam_patch_gap(patch, vec_sub(now.position, found.position), now.angle - found.angle) / pair->fit.skin;
}

int lam_list_touches(const lam_events *events, int body, lam_touch *touches, int capacity) {
  int count = 0;
  LAM_EACH_PART(events->bodies, body, part) {
    LAM_EACH_PAIR_END(events->contacts, part, end) {
      const lam_pair_key *key = &events->contacts->keys.items[end / 2];
      for (int i = key->first; i < key->first + key->count; i++) {
        lam_touch touch;
        if (describe(events, end, i, &touch) > TOUCH_GAP)
          continue;
        if (touches && count < capacity)
          touches[count] = touch;
        count++;
      }
    }
  }
  return count;
}

// How fast a body moved along a row before the solver changed that.
static double speed_before(const lam_events *events, int index, const lam_row *row, double arm) {
  const lam_body_state *body = lam_body_at(events->bodies, index);
  const lam_motion *motion = &events->bodies->motions.items[index];
  quad change = body->type == LAM_DYNAMIC ? motion->velocity : (quad){0};
  return row->normal_x * (body->velocity.x - change[0]) + row->normal_y * (body->velocity.y - change[1]) +
         arm * (body->spin - change[2]);
}

static double approach_speed(const lam_events *events, const lam_pair_key *key, const lam_row *row) {
  double fastest = 0;
  for (int k = 0; k < 2; k++) {
    double lever = k ? row->lever : 0;
    fastest = lam_max(fastest, speed_before(events, key->body[1], row, row->arm_b + lever) -
                                   speed_before(events, key->body[0], row, row->arm_a + lever));
  }
  return fastest;
}

bool lam_pair_hits(const lam_events *events, int index, double *speed) {
  const lam_pair_key *key = &events->contacts->keys.items[index];
  *speed = 0;
  if (key->state == LAM_PAIR_BURIED || !lam_bits_has(&events->contacts->active, index))
    return false;
  const lam_row *rows = &events->contacts->store.rows[key->first];
  for (const lam_row *row = rows; row < rows + key->count; row++)
    if (row->total > 0)
      *speed = lam_max(*speed, approach_speed(events, key, row));
  return key->count && *speed > (events->hit_threshold < 0 ? HIT_SPEED * rows->skin : events->hit_threshold);
}

double lam_sum_touches(const lam_events *events, int end, lam_touch *sum) {
  const lam_pair_key *key = &events->contacts->keys.items[end / 2];
  if (!key->count) {
    *sum = touch_between(events, end);
    return key->state == LAM_PAIR_BURIED ? 0 : INFINITY;
  }
  double least_gap = describe(events, end, key->first, sum), impulse = sum->impulse;
  for (int i = key->first + 1; i < key->first + key->count; i++) {
    lam_touch touch;
    double gap = describe(events, end, i, &touch);
    if (touch.impulse > sum->impulse || (impulse == 0 && gap < least_gap))
      *sum = touch;
    least_gap = lam_min(least_gap, gap);
    impulse += touch.impulse;
  }
  sum->impulse = impulse;
  return least_gap;
}
