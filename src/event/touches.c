// Contacts as the user sees them: a body's present ones, and the events of those that begin, end and hit.
#include "body/motion.h"
#include "event/events.h"
#include "event/order.h"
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
  lam_pose now = lam_relative_pose(&lam_path_of(events->bodies, key->part[0])->to, frame);
  lam_vec2 normal = lam_patch_normal(patch);
  lam_vec2 point = vec_step(vec_step(found.position, patch->height, normal), (patch->along[0] + patch->along[1]) / 2,
                            vec_right(normal));
  touch->point = transform_apply(frame->transform, point);
  touch->normal = vec_scale(sign, vec_rotate(frame->transform.rotation, normal));
  touch->impulse = row->total;
  if (row->total > 0)
    return 0;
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

static int compare(const lam_touch *a, const lam_touch *b) {
  int order = lam_compare_parts(a->part, b->part);
  return order ? order : lam_compare_parts(a->other_part, b->other_part);
}

static bool touched_before(const lam_meetings *meetings, const lam_touch *touch) {
  for (int low = 0, high = meetings->count; low < high;) {
    int middle = low + (high - low) / 2;
    int order = compare(&meetings->items[middle].event.touch, touch);
    if (!order)
      return true;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return false;
}

// Sums a pair's contacts, and returns whether its parts touch.
static bool sum_up(const lam_events *events, int end, lam_meeting *meeting) {
  const lam_pair_key *key = &events->contacts->keys.items[end / 2];
  bool buried = key->state == LAM_PAIR_BURIED;
  if (!key->count && !buried)
    return false;
  bool solved = lam_bits_has(&events->contacts->active, end / 2);
  lam_contact_event event = {touch_between(events, end), 0};
  double least_gap = key->count ? INFINITY : 0;
  double impulse = 0;
  for (int i = key->first; i < key->first + key->count; i++) {
    lam_touch touch;
    double gap = describe(events, end, i, &touch);
    if (touch.impulse > event.touch.impulse || (impulse == 0 && gap < least_gap))
      event.touch = touch;
    least_gap = lam_min(least_gap, gap);
    impulse += touch.impulse;
    if (solved && touch.impulse > 0)
      event.approach_speed =
          lam_max(event.approach_speed, approach_speed(events, key, &events->contacts->store.rows[i]));
  }
  event.touch.impulse = impulse;
  double threshold = events->hit_threshold;
  if (threshold < 0)
    threshold = HIT_SPEED * events->contacts->pairs.items[end / 2].fit.skin;
  *meeting = (lam_meeting){event, event.approach_speed > threshold};
  return least_gap <= TOUCH_GAP || (least_gap <= PARTING_GAP && touched_before(&events->meetings, &event.touch));
}

static bool list_meetings(lam_events *events, int part) {
  lam_meetings *list = &events->next_meetings;
  int first = list->count;
  LAM_EACH_PAIR_END(events->contacts, part, end) {
    int other = events->contacts->keys.items[end / 2].part[!(end % 2)];
    lam_meeting meeting;
    bool listed = other < part && lam_part_at(events->bodies, other)->contact_events;
    if (!listed && sum_up(events, end, &meeting) && !lam_push(events->context->heap, *list, meeting))
      return false;
  }
  LAM_SORT_BY_PART(lam_meeting, *list, first, event.touch.other_part)
  return true;
}

static void list_changes(lam_events *events) {
  const lam_meetings *before = &events->meetings;
  const lam_meetings *now = &events->next_meetings;
  for (int i = 0, k = 0; i < before->count || k < now->count;) {
    int order = i == before->count ? 1 : -1;
    if (i < before->count && k < now->count)
      order = compare(&before->items[i].event.touch, &now->items[k].event.touch);
    if (order < 0) {
      lam_contact_event end = {before->items[i++].event.touch, 0};
      end.touch.impulse = 0;
      events->contact_ends.items[events->contact_ends.count++] = end;
      continue;
    }
    // One blow can straddle two steps.
    if (now->items[k].hit && (order > 0 || !before->items[i].hit))
      events->hits.items[events->hits.count++] = now->items[k].event;
    if (order > 0)
      events->contact_begins.items[events->contact_begins.count++] = now->items[k].event;
    i += order == 0;
    k++;
  }
}

bool lam_report_contacts(lam_events *events) {
  lam_heap *heap = events->context->heap;
  events->next_meetings.count = 0;
  for (int i = 0; i < events->watched.count; i++)
    if (!list_meetings(events, events->watched.items[i]))
      return false;
  int count = events->next_meetings.count;
  int most = count > events->meetings.count ? count : events->meetings.count;
  if (!lam_reserve(heap, events->contact_begins, count) || !lam_reserve(heap, events->hits, count) ||
      !lam_reserve(heap, events->contact_ends, most) || !lam_reserve(heap, events->meetings, count))
    return false;
  list_changes(events);
  lam_meetings before = events->meetings;
  events->meetings = events->next_meetings;
  events->next_meetings = before;
  return true;
}
